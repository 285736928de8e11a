"""The fish hatchery as an `Exercise`."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from webapp.checking.exercise import Countdown, Exercise
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan

_SIGNS = {"wrong": "≠", "unclear": "?"}
_MAX_LATER_LINES = 12


class HatcherySettings(BaseModel, frozen=True):
    """What an output is judged against: the hatchery's config, and the decisions typed in each quarter, if known."""

    config: Config
    plans: list[Plan]


class HatcheryExercise(Exercise[HatcherySettings]):
    """A program that asks for each quarter's decisions, and prints the hatchery's ledger."""

    name = "hatchery"
    settings_type = HatcherySettings
    mistakes = MISTAKES
    aspects = ASPECTS
    public_details = "first_quarter", "figures", "lines"
    figure_title = "Quarter"

    def judge(self, settings: HatcherySettings, countdown: Countdown) -> HatcheryJudge:
        """Make a judge for program outputs with this config and these plans. Raise a Refusal for unplayable plans."""
        return HatcheryJudge(settings.config, settings.plans)

    def evidence(self, result: Result) -> Iterator[str]:
        """Yield terminal lines with both ledgers. For cash alone, they have each quarter's cash, and our ledger."""
        yield from _both_ledgers(result.details.get("lines", []))
        for number, row in enumerate(result.details.get("taken", ()), 1):
            found = f"{row['found']:>14}  (line {row['line']})" if "found" in row else f"{'nothing':>14}"
            sign = "≠" if row["differs"] else " "
            yield f"{sign} Quarter {number}: expected {row['expected'] or 'nothing':>14}, found {found}"
        if ledger := result.details.get("ledger"):
            yield f"Our ledger for quarter {result.details['first_quarter']}:"
            for label, working, amount, cash in ledger:
                yield f"  {label:<36}{amount:>14}{cash:>14}"
                yield from (f"      {part}" for part in working.split("; ") if part)


def _both_ledgers(rows: list[dict[str, Any]]) -> Iterator[str]:
    """Yield the whole of the first quarter that has a fault, and then only the later lines that have one."""
    faults = [row for row in rows if row["status"] == "wrong"] or [row for row in rows if row["status"] == "unclear"]
    if not faults:
        return
    first, shown = faults[0]["quarter"], 0
    later = [row for row in faults if row["quarter"] > first]
    for row in [*(row for row in rows if row["quarter"] == first), *later[:_MAX_LATER_LINES]]:
        if row["quarter"] != shown:
            shown = row["quarter"]
            yield f"{f'Quarter {shown}':<30}{'Yours':>16}{'Right':>16}"
        is_long = max(len(row["yours"]), len(row["right"])) > 15
        source = f"line {row['line']}" if row["line"] else "from your cash" if row["is_from_cash"] else ""
        amounts = " " * 32 if is_long else f"{row['yours'] or '-':>16}{row['right'] or '-':>16}"
        yield f"{_SIGNS.get(row['status'], ' ')} {row['label']:<28}{amounts}  {source}".rstrip()
        yield from (f"      {side}: {row[side]}" for side in ("yours", "right") if is_long)
        yield from (f"      {text}" for text in (row["remark"], " or ".join(row["causes"])) if text)
    if later[_MAX_LATER_LINES:]:
        yield f"…and {len(later) - _MAX_LATER_LINES:,} more such lines. --json has them all."


EXERCISE = HatcheryExercise()
