"""All that an exercise in another package may import from us. docs/exercises.md describes each name."""

from webapp.checking.mistakes import Mistake, catalogue
from webapp.checking.runs import Call, RightOutput
from webapp.checking.text_exercise import TextExercise
from webapp.checking.verdicts import Result
from webapp.formats.problems import Refusal
from webapp.formats.validation import validate
from webapp.simulations.chance import Chance

__all__ = ["Call", "Chance", "Mistake", "Refusal", "Result", "RightOutput", "TextExercise", "catalogue", "validate"]
