"""An assignment: what a teacher asks of a class. `exercises/assignment_file.py` reads one from its file."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from webapp.checking.exercise import RunnableExercise, Settings
from webapp.formats import fields
from webapp.formats.problems import expected

MAX_SEED = 999_999_999
MIN_POINTS, MAX_POINTS = Decimal("0.01"), Decimal(100_000)
_MAX_RULES = 100


def _read_points(value: object) -> Decimal:
    """Read the full mark, which may have decimals. Raises ValueError if it is no number or is out of range."""
    try:
        if MIN_POINTS <= (points := Decimal(str(value))) <= MAX_POINTS:
            return points
    except ArithmeticError:
        pass
    raise ValueError(expected(f"the full mark (a number from {MIN_POINTS} to {MAX_POINTS:,})", value))


class Marks(BaseModel, frozen=True, extra="forbid"):
    """The table [marks] of an assignment."""

    points: Annotated[Decimal, BeforeValidator(_read_points)] = Decimal(100)


class Assignment(BaseModel, frozen=True, extra="forbid"):
    """The settings of an assignment file. Marks folders store them, so a new field needs a default."""

    exercise: Annotated[str, fields.name("the exercise’s name")]
    title: Annotated[str, fields.name("the title", optional=True)] = ""
    stage: Annotated[str, fields.name("the stage", optional=True)] = ""
    seed: Annotated[int, fields.number("the seed", 0, MAX_SEED)] = 1  # of the examples, and never of the marking
    rules: Annotated[dict[str, Any], fields.table_of("rules", _MAX_RULES)] = {}
    marks: Marks = Marks()

    def applied_to(self, exercise: RunnableExercise[Settings]) -> RunnableExercise[Settings]:
        """Return the exercise as this assignment sets it. Raises a Refusal for rules that it doesn't accept."""
        exercise = exercise.with_rules(self.rules)
        return exercise.with_flags({"stage": self.stage}) if self.stage else exercise
