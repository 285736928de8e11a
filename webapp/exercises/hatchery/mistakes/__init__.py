"""The catalogue of mistakes that hatchery programs are known to have."""

from webapp.checking.mistakes import Mistake, catalogue
from webapp.exercises.hatchery.mistakes.common import COMMON_MISTAKES
from webapp.exercises.hatchery.mistakes.numbers import NUMBER_MISTAKES
from webapp.exercises.hatchery.mistakes.rarer import RARER_MISTAKES

STOPS_EARLY = Mistake(
    "stops-early",
    "ending",
    "It stops too soon",
    "It is right as far as it goes. See that you gave every quarter, and look at the loop of quarters and at the "
    "condition for bankruptcy.",
)
CRASH = Mistake("crash", "ending", "The program crashes", "Look at the line that the error names.")


COMMON = [variant for mistake in COMMON_MISTAKES for variant in mistake.variants if not variant.is_unlikely]
RARER = [
    variant for mistake in (*COMMON_MISTAKES, *RARER_MISTAKES) for variant in mistake.variants if variant not in COMMON
]
MISTAKES = catalogue([*COMMON_MISTAKES, *RARER_MISTAKES, *NUMBER_MISTAKES, STOPS_EARLY, CRASH])
