"""Gold Fetchers as an `Exercise`."""

from pydantic import BaseModel

from webapp.checking.exercise import Countdown, Exercise
from webapp.exercises.gold.auditing.patterns import ASPECT_WORDS
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.simulations.gold.config import Config


class GoldSettings(BaseModel, frozen=True):
    """What a report or a transcript is judged against."""

    config: Config
    strict: bool = False  # forgive only encoding and line ends
    any_order: bool = False  # accept any schedule that keeps the union's rules


class GoldExercise(Exercise[GoldSettings]):
    """A program that reads a company's config, and writes the report or the transcript of its run."""

    name = "gold"
    settings_type = GoldSettings
    mistakes = MISTAKES
    aspects = ASPECT_WORDS

    def judge(self, settings: GoldSettings, countdown: Countdown) -> GoldJudge:
        return GoldJudge(settings.config, strict=settings.strict, any_order=countdown if settings.any_order else None)


EXERCISE = GoldExercise()
