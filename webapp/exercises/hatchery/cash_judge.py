"""Judges a hatchery program by its closing cash alone, against the plan that was typed into it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import pairwise, takewhile
from typing import Any

from cachetools import LRUCache

from webapp.checking.crashes import Crash
from webapp.checking.naming import name_mistakes
from webapp.checking.search import find_explanations
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.exercises.hatchery.matcher import CashShown, HatcheryMatcher, OutcomeCache, is_within_a_penny
from webapp.exercises.hatchery.mistakes import CRASH, MISTAKES, STOPS_EARLY
from webapp.exercises.hatchery.plans import make_test_plans, play_plans
from webapp.exercises.hatchery.reading.amounts import HEADING, Reading
from webapp.exercises.hatchery.reading.cash import says_bankrupt
from webapp.exercises.hatchery.reading.closing_cash import read_closing_cash
from webapp.formats.amounts import pounds, price, quantity, rounded
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import Quarter

_ASPECT_OF_FAMILY = {"losses": "restocking", "specialists": "sales", "selling": "sales"}
# The family "pay" also has mistakes that may be in another aspect, or in any.
_ASPECT_OF_CODE = {"storage-wrong": "storage"} | dict.fromkeys(
    ["priced-by-the-gram", "priced-by-the-millilitre", "staff-wrong", "cash-overwritten", "pence-lost", CRASH.code], ""
)


class CashJudge:
    """Judges the outputs of programs that were given one config and one list of plans."""

    def __init__(self, config: Config, plans: Sequence[Plan]) -> None:
        self._config, self._plans, self._outcomes = config, plans, OutcomeCache(config, plans)
        self._right = play_plans(config, plans).quarters
        self._diagnoses: LRUCache[CashShown, tuple[list[tuple[str, ...]], dict[str, str]]] = LRUCache(200)

    def is_surely_right(self, text: str) -> bool:
        """Whether a console has the right cash in every quarter of a plan without a bankruptcy."""
        return not self._right[-1].bankruptcy and self._count_right(self._read_balances(text, None)) == len(self._right)

    def judge(self, text: str, crash: Crash | None) -> Result:
        """Compare the cash in a program's output or a typed list with the right cash, and name the likely mistakes."""
        result = self._compare(text, crash)
        shown = ASPECTS.keys() - (set() if self._right[0].reaches_restocking else {"restocking"})
        blamed = [set(map(_aspect_of, codes)) for codes in result.explanations]
        aspects = {
            name: True
            if result.passes and name in shown
            else False
            if blamed and all(name in each for each in blamed)
            else None
            for name in ASPECTS
        }
        return _with_every_cause(result).model_copy(update={"aspects": aspects})

    def _compare(self, text: str, crash: Crash | None) -> Result:
        balances, notes = self._read_balances(text, crash), list[str]()
        planned, extra = balances[: len(self._right)], balances[len(self._right) :]
        if all(each.cash == planned[-1].cash for each in extra):  # a summary may repeat the last cash
            balances = planned
        elif not self._right[-1].bankruptcy:
            balances = planned
            notes.append(f"The plan has {count(len(planned), 'quarter')}, so the figures after those are left out.")
        cash = tuple(each.cash for each in balances)
        is_a_console = bool(crash) or any(each.label for each in balances)
        shown = CashShown(cash, _is_bankrupt_after(text, balances))
        fit = HatcheryMatcher(self._outcomes, shown).fit(())
        details: dict[str, Any] = {
            "figures": [str(rounded(each)) for each in cash],
            "taken": list(self._comparison_rows(balances, fit.matched)),
            "is_a_console": is_a_console,
        }
        has_no_end = crash or not (cash or "bankrupt" in text.lower())
        if fit.is_exact and has_no_end and self._outcomes.unpaid_bill(len(self._right) - 1):
            return self._missing_bankruptcy_result(crash, notes, details)  # matching any cash proves nothing
        if fit.is_exact:
            notes += [f"{crash.sentence} Its figures were complete by then."] if crash else []
            if self._right[-1].bankruptcy and self._right[-1].reaches_restocking:
                notes.append(f"In quarter {len(self._right)} the restocking can’t be paid, so a part of it may be.")
            message = f"The cash is right in {'its one quarter' if len(self._right) == 1 else 'every quarter'}."
            return Result(verdict="match", message=message, notes=notes, details=details)
        # The quarter of a crash may have no closing cash yet.
        codes, hints = self._diagnose(CashShown(cash[: fit.matched]) if crash and len(cash) <= 1 else shown, crash)
        headline = crash.sentence if crash else self._other_plan_headline(cash, fit.matched, is_explained=bool(codes))
        if fit.matched < len(self._right):
            details["ledger"] = list(_ledger_rows(self._right[fit.matched], self._plans[fit.matched]))
        return Result(
            verdict="mismatch",
            headline=headline,
            message=self._describe_difference(cash, fit.matched),
            explanations=codes,
            hints=hints,
            patterns=[] if codes else list(self._describe_patterns(cash, fit.matched)),
            notes=notes,
            details=details | {"first_quarter": fit.matched + 1},
        )

    def _missing_bankruptcy_result(self, crash: Crash | None, notes: list[str], details: dict[str, Any]) -> Result:
        """Make the result for a program that crashes or stops in the quarter where it should report bankruptcy."""
        return Result(
            verdict="mismatch",
            headline=crash.sentence if crash else "",
            message=f"In quarter {len(self._right)} the restocking can’t be paid, so it should end in bankruptcy.",
            explanations=[((CRASH if crash else STOPS_EARLY).code,)],
            hints={CRASH.code: crash.meaning} if crash and crash.meaning else {},
            notes=notes,
            details=details | {"first_quarter": len(self._right)},
        )

    def _other_plan_headline(self, cash: Sequence[Fraction], right_quarters: int, *, is_explained: bool) -> str:
        """Return a headline if the cash fits another test plan better than the chosen one, or else "".

        Only the default config is tried, because making the plans for another config can be slow.
        """
        if self._config != make_config({}):
            return ""
        for number, (name, right) in enumerate(_default_plans_cash().items(), 1):
            alike = len(list(takewhile(bool, map(is_within_a_penny, cash, right))))
            if alike > right_quarters and (alike == len(cash) or not is_explained):
                figures = "figure is" if alike == 1 else f"{alike} figures are"
                return f"Your first {figures} right for plan {number} ({name}). Choose the plan that you typed."
        return ""

    def _read_balances(self, text: str, crash: Crash | None) -> Reading:
        """Read each quarter's closing balance from the text. Raise a Refusal if there is none."""
        try:
            return read_closing_cash(text, len(self._right), self._config.cash, self._count_right)
        except Refusal:
            if crash:
                return []
            raise

    def _count_right(self, balances: Reading) -> int:
        """Count the quarters, from the first, whose closing cash is right."""
        return HatcheryMatcher(self._outcomes, CashShown(tuple(each.cash for each in balances))).fit(()).matched

    def _diagnose(self, shown: CashShown, crash: Crash | None) -> tuple[list[tuple[str, ...]], dict[str, str]]:
        """Find the mistakes that give this cash. Return the codes of each explanation, and a hint for each code."""
        if shown not in self._diagnoses:
            found = find_explanations(HatcheryMatcher(self._outcomes, shown))
            self._diagnoses[shown] = name_mistakes(found, STOPS_EARLY)
        codes, hints = self._diagnoses[shown]
        if not crash:
            return codes, hints
        crashed = [tuple(CRASH.code if code == STOPS_EARLY.code else code for code in each) for each in codes]
        return crashed, hints | {CRASH.code: crash.meaning or CRASH.hint}

    def _describe_difference(self, cash: Sequence[Fraction], index: int) -> str:
        """Say in a sentence how the cash of the quarter at `index` differs from the right cash."""
        if index >= len(self._right):
            return f"The hatchery goes bankrupt in quarter {index}, but your program goes on to quarter {index + 1}."
        right = self._right[index].closing_cash
        should = f"After quarter {index + 1} the cash should be {pounds(right)}"
        if bill := self._outcomes.unpaid_bill(index):
            right, should = bill[0], f"In quarter {index + 1}, {pounds(bill[0])} should be left before the restocking"
        if index >= len(cash):
            return f"{should}, but no figure was found for it."
        gap = cash[index] - right
        return (
            f"{should}, but yours is {pounds(cash[index])}: {pounds(abs(gap))} too {'much' if gap > 0 else 'little'}."
        )

    def _comparison_rows(self, balances: Reading, first_wrong: int) -> Iterator[dict[str, Any]]:
        """Yield a table row for each quarter, with the expected cash and the cash that was found."""
        for index in range(max(len(self._right), min(len(balances), len(self._right) + 3))):
            right = pounds(self._right[index].closing_cash) if index < len(self._right) else ""
            bill = self._outcomes.unpaid_bill(index)
            row = {
                "expected": " to ".join(map(pounds, bill)) if bill else right,
                "differs": index == first_wrong,
            }
            if index < len(balances):
                balance = balances[index]
                row |= {"found": pounds(balance.cash), "line": balance.line, "text": balance.text}
            yield row

    def _describe_patterns(self, cash: Sequence[Fraction], first_wrong: int) -> Iterator[str]:
        """Yield a hint if the errors in the cash follow a pattern, such as the same error in every quarter."""
        gaps = [Fraction(0), *(found - right.closing_cash for found, right in zip(cash, self._right, strict=False))]
        steps = {rounded(after - before) for before, after in pairwise(gaps[first_wrong:])}
        if len(gaps) > first_wrong + 2 and len(steps) == 1:
            yield f"Every quarter is out by {pounds(abs(gaps[first_wrong + 1]))}. Look at a cost that never changes."
        elif len(gaps) > first_wrong + 2 and len(steps - {0}) == 1:
            yield "It is out by one amount, and only in some quarters. Look at what is different about those."
        elif steps and max(map(abs, steps)) < 50:
            yield "No quarter is out by £50, so look at storage, losses and restocking, and not at sales or wages."


def judge_by_the_likeliest_plan(text: str) -> Result | None:
    """Judge cash for the course's figures without a plan. None unless one of the longer test plans explains it all."""
    for number, name in enumerate(("trade", "limits"), 1):
        with suppress(Refusal):
            result = CashJudge(make_config({}), _default_plans()[name]).judge(text, None)
            if (result.passes or result.explanations) and len(result.details["figures"]) > 2:
                note = f"It shows only its cash, which fits plan {number} ({name}). So it is judged for that plan."
                return result.model_copy(update={"notes": [note, *result.notes]})
    return None


def _with_every_cause(result: Result) -> Result:
    """If several sets of mistakes give the cash, name the mistakes of them all, and say which go together."""
    if not (result.is_pair and result.explanations[1:]):
        return result
    sets = "; or ".join(" and ".join(codes) for codes in result.explanations)
    every = tuple(dict.fromkeys(code for codes in result.explanations for code in codes))
    lead = f"Each of these sets gives exactly this cash, so try another plan to be sure: {sets}."
    return result.model_copy(update={"explanations": [every], "lead": lead})


def _is_bankrupt_after(text: str, balances: Reading) -> bool:
    """Whether a console begins one more quarter after its last cash, and says that it is bankrupt there."""
    rest = "\n".join(text.split("\n")[balances[-1].line if balances else 0 :])[-5_000:]
    later = {int(each["quarter"] or each["ordinal"]) for each in HEADING.finditer(rest)}
    return len(balances) + 1 in later and says_bankrupt(rest) and not (balances and balances[-1].cash < 0)


def _aspect_of(code: str) -> str:
    """The aspect that a mistake is in. It is none of ASPECTS if that depends on the mistake's form."""
    family = MISTAKES[code].family
    return _ASPECT_OF_CODE.get(code, _ASPECT_OF_FAMILY.get(family, family))


@cache
def _default_plans() -> dict[str, list[Plan]]:
    return make_test_plans(make_config({}))


@cache
def _default_plans_cash() -> dict[str, list[Fraction]]:
    """Return each quarter's right closing cash for each test plan of the default config."""
    config = make_config({})
    games = {name: play_plans(config, plans) for name, plans in _default_plans().items()}
    return {name: [quarter.closing_cash for quarter in game.quarters] for name, game in games.items()}


def _ledger_rows(quarter: Quarter, asked: Plan) -> Iterator[tuple[str, str, str, str]]:
    """Yield the rows of a quarter's ledger: a label, the calculation, the amount and the cash after it."""
    cash = quarter.opening_cash
    yield "Opening cash", "", "", pounds(cash)
    for sale in quarter.sales:
        if sale.units:
            cash += (amount := sale.units * sale.price)
            yield sale.species, f"{sale.units:,} at {price(sale.price)}", f"+{pounds(amount)}", pounds(cash)
        elif ordered := asked.sell.get(sale.species):
            yield sale.species, f"the order of {ordered:,} doesn’t fit, and is refused", "", pounds(cash)
    workings = {
        "storage": "; ".join(
            f"{it.supply.name.lower()} {_format_sum(it.left)} {it.supply.unit} at {price(it.supply.storage)}"
            for it in quarter.flows
        ),
        "restocking": "; ".join(
            f"{it.supply.name.lower()} {quantity(it.bought)} {it.supply.unit}, after losing "
            + _format_sum([left - kept for left, kept in zip(it.left, it.kept, strict=True)])
            for it in quarter.flows
        ),
    }
    for payment, cash in quarter.ledger:
        yield payment.label, workings.get(payment.kind, ""), pounds(-payment.amount), pounds(cash)


def _format_sum(warehouses: Sequence[Fraction]) -> str:
    """Format the amounts of the two warehouses as a sum, such as "20 + 10"."""
    return " + ".join(quantity(each) or "0" for each in warehouses)
