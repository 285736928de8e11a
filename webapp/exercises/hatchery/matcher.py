"""Compares the cash that a student's program printed with the cash of hatchery models that have mistakes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.hatchery.mistakes import COMMON, RARER
from webapp.exercises.hatchery.mistakes.numbers import ConfigNumber, list_config_numbers
from webapp.exercises.hatchery.model import HatcheryModel, QuarterEnd
from webapp.formats.amounts import rounded
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan

MAX_WORK = 400_000  # for one search: quarters played × species × supplies
_MAX_CACHED_MODELS = 20_000


def is_within_a_penny(found: Fraction, expected: Fraction) -> bool:
    """Whether two amounts differ by at most one penny after both are rounded to pence."""
    return abs(found - expected) < 1 and abs(rounded(found) - rounded(expected)) * 100 <= 1


class OutcomeCache:
    """Plays one list of plans with each model as far as needed, and keeps the outcomes for a whole class."""

    def __init__(self, config: Config, plans: Sequence[Plan]) -> None:
        self.config, self.plans, self.work = config, plans, 0
        self.numbers = list(list_config_numbers(config))
        self.likely_typos = [number.as_variant(value) for number in self.numbers for value in number.likely_typos()]
        self._played: dict[Variants, tuple[list[QuarterEnd], Iterator[QuarterEnd]]] = {}

    def outcome(self, variants: Variants, index: int) -> QuarterEnd | None:
        """Return the outcome of the quarter at `index` for a model with these variants, or None if it ended before."""
        if variants not in self._played:
            if len(self._played) > _MAX_CACHED_MODELS:
                self._played.clear()
            self._played[variants] = [], HatcheryModel(**replaced_rules(variants)).play(self.config, self.plans)
        so_far, more = self._played[variants]
        while len(so_far) <= index and (outcome := next(more, None)):
            so_far.append(outcome._replace(stocks={}))
            self.work += len(self.config.species) * len(self.config.supplies)
        return so_far[index] if index < len(so_far) else None

    def unpaid_bill(self, index: int) -> tuple[Fraction, Fraction] | None:
        """The right cash before and after the restocking of the quarter at `index`, if that cannot be paid.

        Any cash between the two is right, as right programs differ in how much they buy before they stop.
        """
        right = self.outcome((), index)
        return (right.unpaid[0], right.cash) if right and right.unpaid else None


class CashShown(NamedTuple):
    """All that an output without a ledger shows."""

    closing: tuple[Fraction, ...]
    is_bankrupt_next: bool = False  # it plays one more quarter, and says that it is bankrupt without giving its cash


class HatcheryMatcher:
    """Tells the search for mistakes how well each model reproduces the closing cash that was shown."""

    common: Sequence[Variant] = COMMON
    harmless: Sequence[Variant] = ()

    def __init__(self, outcomes: OutcomeCache, shown: CashShown) -> None:
        self._is_bankrupt_next = shown.is_bankrupt_next
        self._outcomes, self._found, self._work_limit = outcomes, shown.closing, outcomes.work + MAX_WORK

    def fit(self, variants: Variants) -> Fit:
        """Count the quarters, from the first, in which a model with these variants has the cash that was found."""
        if self._outcomes.work > self._work_limit:
            raise TooMuchWork
        for index, cash in enumerate(self._found):
            if not (outcome := self._outcomes.outcome(variants, index)):
                return Fit(index)
            bill = self._outcomes.unpaid_bill(index)
            is_any_cash_right = outcome.unpaid and bill and bill[1] < cash < bill[0]
            if not (
                is_any_cash_right or any(is_within_a_penny(cash, each) for each in (outcome.cash, *outcome.unpaid))
            ):
                return Fit(index)
        further = self._outcomes.outcome(variants, quarters := len(self._found))
        if self._is_bankrupt_next:
            return Fit(quarters, is_exact=bool(further and further.is_bankrupt))
        has_ended = not further or bool(further.unpaid and self._outcomes.unpaid_bill(quarters))
        return Fit(quarters, is_exact=has_ended, is_cut_short=not has_ended)

    def suspects(self, variants: Variants, fit: Fit) -> Iterator[Variant]:
        """Yield the variants to try next: all listed ones, and wrong config numbers if no variant is applied yet."""
        yield from (*COMMON, *RARER)
        if not variants:
            yield from self._outcomes.likely_typos
            if len({str(plan.sell) for plan in self._outcomes.plans[fit.matched : len(self._found)]}) > 1:
                for number in self._outcomes.numbers:
                    yield from self._solve_for(number, fit.matched) if number.is_money else ()

    def _solve_for(self, number: ConfigNumber, index: int) -> Iterator[Variant]:
        """Yield a variant in which this config number has the value that gives the cash found at `index`.

        Such a value exists for any cash, so it is evidence only if other quarters agree with it.
        """
        right, moved = (
            self._outcomes.outcome(variants, index)
            for variants in ((), (number.as_variant(number.value + Fraction(1, 1000)),))
        )
        if right and moved and (slope := 1000 * (moved.cash - right.cash)):
            value = number.value + (self._found[index] - right.cash) / slope
            if (value := round(value, 0 if number.value > 50 else 2)) != number.value:
                yield number.as_variant(value)
