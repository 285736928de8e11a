"""The Game of Life as an `Exercise`."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

from webapp.checking.exercise import Countdown, Exercise
from webapp.checking.verdicts import Result
from webapp.exercises.life.evidence import terminal_lines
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

    def evidence(self, result: Result) -> Iterable[str]:
        """Return terminal lines that draw the cells in which a save differs from the right world."""
        return terminal_lines(result)


EXERCISE = LifeExercise()
