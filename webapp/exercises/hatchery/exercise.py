"""The fish hatchery as an `Exercise`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from webapp.checking.exercise import Countdown, RunnableExercise
from webapp.checking.runs import Call, RightOutput
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.exercises.hatchery.handout import right_console, starter_files, write_handout
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.plans import (
    decisions_to_type,
    has_a_first_quarter,
    make_test_plans,
    plan_beyond_the_demand,
    play_plans,
)
from webapp.exercises.hatchery.program_examiner import HatcheryExaminer, PlanJudge
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.problems import Refusal
from webapp.formats.words import listing
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.game import read_plan_file
from webapp.simulations.hatchery.plan import Plan

_SIGNS = {"wrong": "≠", "unclear": "?"}
_MAX_LATER_LINES = 12
_STATUS_MESSAGES = {
    "ignores-config": "It prints the same for every config. Read the answers from standard input.",
    "waits-for-input": (
        "It reads more answers than it is given. Ask in the given order, and never twice. In Java, make one Scanner."
    ),
}


@dataclass(frozen=True)
class HatcheryExercise(RunnableExercise[HatcherySettings]):
    """A program that asks for each quarter's decisions, and prints the hatchery's ledger."""

    name = "hatchery"
    title = "The fish hatchery"
    settings_type = HatcherySettings
    mistakes = MISTAKES
    aspects = ASPECTS
    public_details = "first_quarter", "figures", "lines"
    figure_title = "Quarter"
    status_messages = _STATUS_MESSAGES
    title_pattern = r"\b(?:hatchery|fish)\b"

    config: Config = field(default_factory=lambda: make_config({}))  # the figures that a program has built in

    def judge(self, settings: HatcherySettings, countdown: Countdown) -> HatcheryJudge:
        """Make a judge for program outputs with this config and these plans. Raise a Refusal for unplayable plans."""
        return HatcheryJudge(settings.config, settings.plans)

    def with_rules(self, table: Mapping[str, object]) -> Self:
        """Return the exercise with these figures. The table is a hatchery's config."""
        return replace(self, config=make_config(table))

    def refuse_if_it_has_no_cases(self) -> None:
        """Raise a Refusal if every plan that we try goes bankrupt at once."""
        if not has_a_first_quarter(self.config):
            raise Refusal.because(
                "With these figures, we found no way through the first quarter. Raise the cash, or lower the costs."
            )

    def cases(self, seed: int) -> dict[str, HatcherySettings]:
        """Make the test plans, one that orders too many, and two from the seed. Raises a Refusal if there are none."""
        plans, drawn = self._test_plans(), make_test_plans(self.config, seed + 2)  # never the default seed
        if too_many := plan_beyond_the_demand(self.config, plans["trade"][0]):
            plans["demand"] = [too_many]
        plans |= {f"random {name}": drawn[name] for name in ("trade", "limits") if name in drawn}
        return {name: HatcherySettings(config=self.config, plans=each) for name, each in plans.items()}

    def _test_plans(self) -> dict[str, list[Plan]]:
        """Make the plans that don't depend on the seed. Raises a Refusal if there are none."""
        self.refuse_if_it_has_no_cases()
        return make_test_plans(self.config)

    def read_settings(self, text: str, warn: Callable[[str], None]) -> HatcherySettings:
        """Read a plan file. Raises a Refusal if it can't be played."""
        _, plans = read_plan_file(self.config, text)
        play_plans(self.config, plans)
        return HatcherySettings(config=self.config, plans=plans)

    def read_case(self, text: str, warn: Callable[[str], None]) -> HatcherySettings:
        """Read a plan file. Raises a Refusal if the answers can't express its changes of staff."""
        case = self.read_settings(text, warn)
        for number, (before, after) in enumerate(pairwise(case.plans), 2):
            if any(old != new for old, new in zip(before.technicians, after.technicians, strict=False)):
                raise Refusal.because(
                    f"Quarter {number}. A program can only hire, or let go of those who were hired last. "
                    "List the others as in the quarter before."
                )
        return case

    def call(self, case: HatcherySettings) -> Call:
        """Give a program no arguments, and one answer on each line of its standard input."""
        return Call({}, stdin="".join(f"{answer}\n" for answer in case.answers()))

    def smaller(self, case: HatcherySettings) -> Iterator[HatcherySettings]:
        """Yield the plan's first quarter, its first two, and so on."""
        return (case.model_copy(update={"plans": case.plans[:length]}) for length in range(1, len(case.plans)))

    def describe(self, case: HatcherySettings) -> str:
        """Say which decisions the answers stand for."""
        sentences = ["These are the answers. The first is the number of quarters."]
        for number, each in enumerate(decisions_to_type(case.config, case.plans), 1):
            orders = [f"{n:,} {name}{' (too many)' if is_refused else ''}" for name, n, is_refused in each.orders if n]
            sold = listing(orders) if orders else "nothing"
            sentences.append(f"Quarter {number}: {each.staff}. Sell {sold}. Restock from {each.supplier}.")
        return " ".join(sentences)

    def handout(self, outputs: Sequence[str]) -> str:
        """Write the task with these figures. Its example has a specialist, if the figures allow such a plan."""
        plans = self._test_plans()
        return write_handout(HatcherySettings(config=self.config, plans=plans.get("limits", plans["trade"])[:2]))

    def starters(self) -> dict[str, str]:
        """Give programs that hold these figures, and read all the answers."""
        return starter_files(self.config)

    def right_outputs(self, case: HatcherySettings) -> list[RightOutput]:
        """Give one right console."""
        return [right_console(case)]

    def examiner(self, countdown: Countdown) -> HatcheryExaminer:
        """Make the examiner for hatchery programs."""
        return HatcheryExaminer(lambda case: PlanJudge(case.config, case.plans), self.aspects)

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
