"""The Game of Life as an `Exercise`."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import BaseModel

from webapp.checking.examiner import Examiner
from webapp.checking.exercise import Countdown, RunnableExercise
from webapp.checking.runs import Call, CaseResult, JudgedRun, ProgramSummary, RightOutput
from webapp.checking.verdicts import Result
from webapp.exercises.life import suite
from webapp.exercises.life.handout import write_handout
from webapp.exercises.life.judge import LifeJudge
from webapp.exercises.life.mistakes import MISTAKES
from webapp.formats.problems import Refusal
from webapp.formats.validation import validate
from webapp.formats.words import count
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.world import BORDERS, World
from webapp.templating import render_folder

WORLD_FILE, SAVED_FILE = "world.csv", "saved.csv"


class LifeSettings(BaseModel, frozen=True):
    """What a saved world is judged against: the world that the program started from, and the steps that it took."""

    world: str  # `World.to_bytes`, in base64
    steps: int

    @classmethod
    def of(cls, world: World, steps: int) -> Self:
        """The settings for a program that took this many steps from this world."""
        return cls(world=b64encode(world.to_bytes()).decode(), steps=steps)

    @property
    def start(self) -> World:
        """The world that the program started from."""
        return World.from_bytes(b64decode(self.world))


@dataclass(frozen=True)
class LifeExercise(RunnableExercise[LifeSettings]):
    """A program that loads a world, takes some steps, and saves the result."""

    name = "life"
    title = "The Game of Life"
    settings_type = LifeSettings
    mistakes = MISTAKES
    public_details = ("differing_cells",)
    figure_title = "Cells"
    aspects = suite.ASPECTS
    title_pattern = r"\b(?:(?:game of )?life|conway(?:\Ws)?)\b"

    rules: suite.LifeRules = field(default_factory=suite.LifeRules)

    def judge(self, settings: LifeSettings, countdown: Countdown) -> LifeJudge:
        """Make a judge for the saves of programs that ran this world for this number of steps."""
        return LifeJudge(settings.start, settings.steps)

    def as_json(self, result: Result) -> dict[str, Any]:
        """A result as `--json` prints it. One save alone has no aspects, as those come from a program's cases."""
        return {key: value for key, value in super().as_json(result).items() if key != "aspects"}

    def with_rules(self, table: Mapping[str, object]) -> Self:
        """Return the exercise with this rule and grid."""
        return replace(self, rules=validate(suite.LifeRules, table))

    def cases(self, seed: int) -> dict[str, LifeSettings]:
        """Make the test worlds, and random worlds from the seed."""
        return {name: LifeSettings.of(*each) for name, each in suite.worlds(self.rules, seed).items()}

    def read_case(self, text: str, warn: Callable[[str], None]) -> LifeSettings:
        """Refuse a user's own world, as its file doesn't give the steps."""
        raise Refusal.because(
            "A world’s file doesn’t say how many steps to take. Run the program yourself, and check its save with: "
            "goldfetchers life WORLD --steps N --check SAVED"
        )

    def call(self, case: LifeSettings) -> Call:
        """Give a program the world's file, the steps, the border, the rule and the name of the file to save."""
        world = case.start
        arguments = {"steps": str(case.steps), "border": BORDERS[world.looping], "rule": str(world.rule)}
        files = {WORLD_FILE: "".join(write_world(world))}
        return Call({"world": WORLD_FILE, **arguments, "output": SAVED_FILE}, files, SAVED_FILE)

    def smaller(self, case: LifeSettings) -> Iterator[LifeSettings]:
        """Yield the same world with fewer steps."""
        return (case.model_copy(update={"steps": steps}) for steps in range(1, case.steps))

    def describe(self, case: LifeSettings) -> str:
        """Say how the world is run."""
        world, steps = case.start, count(case.steps, "step")
        return f"This is {WORLD_FILE}. It is run for {steps} of {world.rule}, with a {BORDERS[world.looping]} border."

    def handout(self, outputs: Sequence[str]) -> str:
        """Write the task, with the assignment's rule and grid."""
        return write_handout(self.rules)

    def starters(self) -> dict[str, str]:
        """Give programs that load a world, and save it unchanged."""
        return render_folder("life/starter")

    def right_outputs(self, case: LifeSettings) -> list[RightOutput]:
        """Give the world after the last step."""
        world = case.start
        for _ in range(case.steps):
            world = world.next()
        return [RightOutput(SAVED_FILE, "".join(write_world(world)), is_printed=False)]

    def case_key(self, case: LifeSettings) -> object:
        """Return the arguments and the world's text. The compressed world may differ between machines."""
        call = self.call(case)
        return self.name, call.arguments, call.files

    def examiner(self, countdown: Countdown) -> "LifeExaminer":
        """Make the examiner for Life programs."""
        return LifeExaminer(self, countdown)

    def evidence(self, result: Result) -> Iterator[str]:
        """Yield terminal lines that draw the cells in which a save is wrong, and explain one of them."""
        if grid := result.details.get("grid"):
            part = "" if grid["is_whole"] else f" From x = {grid['left']}, y = {grid['top']}:"
            yield f"O is alive in both, + only in yours, and - is missing from yours.{part}"
            yield from (f"  {' '.join(row)}" for row in grid["rows"])
        if cell := result.details.get("cell"):
            yield cell["words"]
            yield from (f"  {' '.join(row)}" for row in cell["rows"])


class LifeExaminer(Examiner[LifeSettings]):
    """Adds the aspects to the verdict on each save."""

    def __init__(self, exercise: LifeExercise, countdown: Countdown) -> None:
        super().__init__(lambda case: exercise.judge(case, countdown), exercise.aspects, aspects_have_own_cases=True)
        self._rules = exercise.rules

    def judge(self, name: str, case: LifeSettings, output: bytes) -> Result:
        """Judge one save, and say which aspects it gets right."""
        if (result := super().judge(name, case, output)).verdict == "unreadable":
            return result
        aspects = suite.judge_aspects(self._rules, case.start, case.steps, result, output)
        return result.model_copy(update={"aspects": aspects})

    def broken_rules(
        self, runs: Sequence[JudgedRun[LifeSettings]], results: Sequence[CaseResult], summary: ProgramSummary
    ) -> dict[str, list[str]]:
        """Count one known mistake in the step once, though it spoils every aspect. Blank saves show no step."""
        rules = super().broken_rules(runs, results, summary)
        has_one_mistake = ["step"] in rules.values() and summary.explanations and not summary.is_pair
        saves = (run.outcome.output_to_judge() for run in runs if run.result.verdict == "mismatch")
        return {"the step": self.aspects} if has_one_mistake and not all(map(suite.is_blank, saves)) else rules


EXERCISE = LifeExercise()
