"""The verdict on a hatchery program's cash."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise, takewhile
from typing import Any

from cachetools import LRUCache

from webapp.checking.crashes import Crash, refuse_if_not_built, without_trace
from webapp.checking.naming import named
from webapp.checking.search import find_explanations
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.amounts import Reading
from webapp.exercises.hatchery.console import closing_cash, last_run
from webapp.exercises.hatchery.mistakes import CRASH, STOPS_EARLY
from webapp.exercises.hatchery.plans import as_played, offered
from webapp.exercises.hatchery.trial import HatcheryMatcher, Runs, is_within_a_penny
from webapp.formats import kinds
from webapp.formats.amounts import pounds, price, quantity, rounded
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import Quarter

_ANY_CASH = "any"


class HatcheryJudge:
    aspects: Sequence[str] = ()

    def __init__(self, config: Config, plans: Sequence[Plan]) -> None:
        self._config, self._plans, self._runs = config, plans, Runs(config, plans)
        self._right = as_played(config, plans).quarters
        self._named: LRUCache[tuple[Fraction, ...], tuple[list[tuple[str, ...]], dict[str, str]]] = LRUCache(200)

    def judge(self, data: bytes) -> Result:
        refuse_if_not_built(text := decode(data, captured=True))
        text, has_earlier_runs = last_run(text)
        crash, lines = without_trace(text, text.split("\n"))
        taken = self._taken("\n".join(lines), crash)
        notes = ["It goes through quarter 1 more than once, and only the last time is checked."] * has_earlier_runs
        if len(taken) > len(self._right):
            more = taken[len(self._right) :]
            if all(each.cash == taken[len(self._right) - 1].cash for each in more):  # a summary says it again
                taken = taken[: len(self._right)]
            elif not self._right[-1].bankruptcy:
                taken = taken[: len(self._right)]
                notes.append(f"The plan has {count(len(taken), 'quarter')}, so the figures after those are left out.")
        cash = tuple(each.cash for each in taken)
        fit = HatcheryMatcher(self._runs, cash).fit(())
        details: dict[str, Any] = {
            "figures": [str(rounded(each)) for each in cash],
            "taken": list(self._beside_ours(taken, fit.matched)),
            "is_a_console": bool(crash) or any(each.label for each in taken),
        }
        has_no_end = crash or not (cash or "bankrupt" in text.lower())
        if fit.is_exact and has_no_end and self._runs.may_end_anyhow(len(self._right) - 1):
            return self._without_an_end(crash, notes, details)  # any cash passes there, so that shows nothing
        if fit.is_exact:
            notes += [f"{crash.sentence} Its figures were complete by then."] if crash else []
            if self._right[-1].bankruptcy and self._right[-1].reaches_restocking:
                notes.append(f"In quarter {len(self._right)} the restocking can’t be paid, so any cash passes there.")
            message = f"The cash is right in {'its one quarter' if len(self._right) == 1 else 'every quarter'}."
            return Result(verdict="match", message=message, notes=notes, details=details)
        codes, hints = self._diagnosis(cash, crash)
        if fit.matched < len(self._right):
            details["ledger"] = list(_ledger(self._right[fit.matched], self._plans[fit.matched]))
        return Result(
            verdict="mismatch",
            headline=crash.sentence if crash else self._of_another_plan(cash, fit.matched, is_explained=bool(codes)),
            message=self._difference(cash, fit.matched),
            explanations=codes,
            hints=hints,
            patterns=[] if codes else list(self._patterns(cash, fit.matched)),
            notes=notes,
            details=details | {"first_quarter": fit.matched + 1},
        )

    def together(self, results: list[Result]) -> list[Result]:
        """A file of prices or stocks that lies beside the console also reads as figures."""
        consoles = [each for each in results if each.passes or each.explanations or each.details.get("is_a_console")]
        return consoles if consoles and results[0].student is not None else results

    def _without_an_end(self, crash: Crash | None, notes: list[str], details: dict[str, Any]) -> Result:
        return Result(
            verdict="mismatch",
            headline=crash.sentence if crash else "",
            message=f"In quarter {len(self._right)} the restocking can’t be paid, so it should end in bankruptcy.",
            explanations=[((CRASH if crash else STOPS_EARLY).code,)],
            hints={CRASH.code: crash.meaning} if crash and crash.meaning else {},
            notes=notes,
            details=details | {"first_quarter": len(self._right)},
        )

    def _of_another_plan(self, cash: Sequence[Fraction], reach: int, *, is_explained: bool) -> str:
        """Only for the course's figures, as another config's plans may take long to work out."""
        if self._config != make_config({}):
            return ""
        for number, (name, right) in enumerate(_cash_by_plan().items(), 1):
            alike = len(list(takewhile(bool, map(is_within_a_penny, cash, right))))
            if alike > reach and (alike == len(cash) or not is_explained):
                figures = "figure is" if alike == 1 else f"{alike} figures are"
                return f"Your first {figures} right for plan {number} ({name}). Choose the plan that you typed."
        return ""

    def _taken(self, text: str, crash: Crash | None) -> Reading:
        def reach(reading: Reading) -> int:
            return HatcheryMatcher(self._runs, [each.cash for each in reading]).fit(()).matched

        if not crash and ("input(" in text or "System.out" in text):
            raise Refusal.because("This is the program’s source code. Run it, and check what it prints.")
        kind = kinds.kind_of(text)
        is_figures = kind in (kinds.RULE, kinds.AGENTS) or (
            kind is kinds.WORLD and any(map(text.count, "23456789")) and not {*"$!#"} & {*text}
        )
        if (
            kind
            and kind is not kinds.HATCHERY_CONSOLE
            and not is_figures
            and not kinds.HATCHERY_CONSOLE.fits(kinds.FileStart.of(text))
        ):
            raise kinds.OfAnother(kind, "neither a hatchery’s console nor its cash")
        try:
            return closing_cash(text, len(self._right), self._config.cash, reach)
        except Refusal:
            if crash:
                return []
            raise

    def _diagnosis(
        self, cash: tuple[Fraction, ...], crash: Crash | None
    ) -> tuple[list[tuple[str, ...]], dict[str, str]]:
        """The quarter that it crashed in may have no closing cash yet."""
        if crash and HatcheryMatcher(self._runs, cash[:-1]).fit(()).matched == len(cash[:-1]) and len(cash) <= 1:
            cash = cash[: HatcheryMatcher(self._runs, cash).fit(()).matched]
        if cash not in self._named:
            self._named[cash] = named(find_explanations(HatcheryMatcher(self._runs, cash)), STOPS_EARLY)
        codes, hints = self._named[cash]
        if not crash:
            return codes, hints
        crashed = [tuple(CRASH.code if code == STOPS_EARLY.code else code for code in each) for each in codes]
        return crashed, hints | {CRASH.code: crash.meaning or CRASH.hint}

    def _difference(self, cash: Sequence[Fraction], place: int) -> str:
        if place >= len(self._right):
            return f"The hatchery goes bankrupt in quarter {place}, but your program goes on to quarter {place + 1}."
        right = self._right[place].closing_cash
        should = f"After quarter {place + 1} the cash should be {pounds(right)}"
        if place >= len(cash):
            return f"{should}, but no figure was found for it."
        gap = cash[place] - right
        return (
            f"{should}, but yours is {pounds(cash[place])}: {pounds(abs(gap))} too {'much' if gap > 0 else 'little'}."
        )

    def _beside_ours(self, taken: Reading, reach: int) -> Iterator[dict[str, Any]]:
        for place in range(max(len(self._right), min(len(taken), len(self._right) + 3))):
            right = pounds(self._right[place].closing_cash) if place < len(self._right) else ""
            row = {"expected": _ANY_CASH if self._runs.may_end_anyhow(place) else right, "differs": place == reach}
            if place < len(taken):
                row |= {"found": pounds(taken[place].cash), "line": taken[place].line, "text": taken[place].text}
            yield row

    def _patterns(self, cash: Sequence[Fraction], place: int) -> Iterator[str]:
        gaps = [Fraction(0), *(found - right.closing_cash for found, right in zip(cash, self._right, strict=False))]
        steps = {rounded(after - before) for before, after in pairwise(gaps[place:])}
        if len(gaps) > place + 2 and len(steps) == 1:
            yield f"Every quarter is out by {pounds(abs(gaps[place + 1]))}. Look at a cost that never changes."
        elif len(gaps) > place + 2 and len(steps - {0}) == 1:
            yield "It is out by one amount, and only in some quarters. Look at what is different about those."
        elif steps and max(map(abs, steps)) < 50:
            yield "No quarter is out by £50, so look at storage, losses and restocking, and not at sales or wages."


@cache
def _cash_by_plan() -> dict[str, list[Fraction]]:
    config = make_config({})
    games = {name: as_played(config, plans) for name, plans in offered(config).items()}
    return {name: [quarter.closing_cash for quarter in game.quarters] for name, game in games.items()}


def _ledger(quarter: Quarter, asked: Plan) -> Iterator[tuple[str, str, str, str]]:
    """Each line's label, how it is worked out, its amount and the cash after it."""
    cash = quarter.opening_cash
    yield "Opening cash", "", "", pounds(cash)
    for sale in quarter.sales:
        if sale.units:
            cash += (amount := sale.units * sale.price)
            yield sale.species, f"{sale.units:,} at {price(sale.price)}", f"+{pounds(amount)}", pounds(cash)
        elif asked.sell.get(sale.species):
            yield (
                sale.species,
                f"the order of {asked.sell[sale.species]:,} doesn’t fit, and is refused",
                "",
                pounds(cash),
            )
    workings = {
        "storage": "; ".join(
            f"{it.supply.name.lower()} {_both(it.left)} {it.supply.unit} at {price(it.supply.storage)}"
            for it in quarter.flows
        ),
        "restocking": "; ".join(
            f"{it.supply.name.lower()} {quantity(it.bought)} {it.supply.unit}, after losing "
            + _both([left - kept for left, kept in zip(it.left, it.kept, strict=True)])
            for it in quarter.flows
        ),
    }
    for payment, cash in quarter.ledger:
        yield payment.label, workings.get(payment.kind, ""), pounds(-payment.amount), pounds(cash)


def _both(warehouses: Sequence[Fraction]) -> str:
    return " + ".join(quantity(each) or "0" for each in warehouses)
