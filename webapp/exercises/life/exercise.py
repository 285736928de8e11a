"""The Game of Life as an `Exercise`."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Self

from pydantic import BaseModel

from webapp.checking.exercise import Countdown, Exercise
from webapp.checking.verdicts import Result
from webapp.exercises.life.judge import LifeJudge
from webapp.exercises.life.mistakes import MISTAKES
from webapp.simulations.life.world import World


class LifeSettings(BaseModel, frozen=True):
    """What a saved world is judged against: the world that the program started from, and the steps that it took."""

    world: str  # `World.to_bytes`, in base64
    steps: int

    @classmethod
    def of(cls, world: World, steps: int) -> Self:
        """The settings for a program that took this many steps from this world."""
        return cls(world=b64encode(world.to_bytes()).decode(), steps=steps)


class LifeExercise(Exercise[LifeSettings]):
    """A program that loads a world, takes some steps, and saves the result."""

    name = "life"
    settings_type = LifeSettings
    mistakes = MISTAKES
    public_details = ("differing_cells",)
    figure_title = "Cells"

    def judge(self, settings: LifeSettings, countdown: Countdown) -> LifeJudge:
        """Make a judge for the saves of programs that ran this world for this number of steps."""
        return LifeJudge(World.from_bytes(b64decode(settings.world)), settings.steps)

    def evidence(self, result: Result) -> Iterator[str]:
        """Yield terminal lines that draw the cells in which a save is wrong, and explain one of them."""
        if grid := result.details.get("grid"):
            part = "" if grid["is_whole"] else f" From x = {grid['left']}, y = {grid['top']}:"
            yield f"O is alive in both, + only in yours, and - is missing from yours.{part}"
            yield from (f"  {' '.join(row)}" for row in grid["rows"])
        if cell := result.details.get("cell"):
            yield cell["words"]
            yield from (f"  {' '.join(row)}" for row in cell["rows"])


EXERCISE = LifeExercise()
