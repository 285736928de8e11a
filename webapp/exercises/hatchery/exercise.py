"""The fish hatchery as an `Exercise`."""

from collections.abc import Iterator

from pydantic import BaseModel

from webapp.checking.exercise import Countdown, Exercise
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan


class HatcherySettings(BaseModel, frozen=True):
    """What an output is judged against: the hatchery's config, and the decisions typed in each quarter."""

    config: Config
    plans: list[Plan]


class HatcheryExercise(Exercise[HatcherySettings]):
    """A program that asks for each quarter's decisions, and prints the hatchery's cash."""

    name = "hatchery"
    settings_type = HatcherySettings
    mistakes = MISTAKES
    public_details = "first_quarter", "figures"
    figure_title = "Quarter"

    def judge(self, settings: HatcherySettings, countdown: Countdown) -> HatcheryJudge:
        """Make a judge for program outputs with this config and these plans. Raise a Refusal for unplayable plans."""
        return HatcheryJudge(settings.config, settings.plans)

    def evidence(self, result: Result) -> Iterator[str]:
        """Yield terminal lines with each quarter's expected and found cash, and the first wrong quarter's ledger."""
        for number, row in enumerate(result.details.get("taken", ()), 1):
            found = f"{row['found']:>14}  (line {row['line']})" if "found" in row else f"{'nothing':>14}"
            sign = "≠" if row["differs"] else " "
            yield f"{sign} Quarter {number}: expected {row['expected'] or 'nothing':>14}, found {found}"
        if ledger := result.details.get("ledger"):
            yield f"Our ledger for quarter {result.details['first_quarter']}:"
            for label, working, amount, cash in ledger:
                yield f"  {label:<36}{amount:>14}{cash:>14}"
                yield from (f"      {part}" for part in working.split("; ") if part)


EXERCISE = HatcheryExercise()
