"""How many of a program's cash figures a mistaken hatchery reproduces."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.hatchery.figures import Figure, figures_of
from webapp.exercises.hatchery.mistakes import COMMON, RARER
from webapp.exercises.hatchery.program import Outcome, Program
from webapp.formats.amounts import rounded
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan

MOST_WORK = 400_000  # quarters, each times its species and supplies
_MOST_REMEMBERED = 20_000


def is_within_a_penny(found: Fraction, expected: Fraction) -> bool:
    return abs(found - expected) < 1 and abs(rounded(found) - rounded(expected)) * 100 <= 1


class Runs:
    """What mistaken programs make of some plans. A class's outputs share them, and each is played only as needed."""

    def __init__(self, config: Config, plans: Sequence[Plan]) -> None:
        self.config, self.plans, self.work = config, plans, 0
        self.figures = list(figures_of(config))
        self.slips = [figure.as_variant(value) for figure in self.figures for value in figure.slips()]
        self._played: dict[Variants, tuple[list[Outcome], Iterator[Outcome]]] = {}

    def outcome(self, variants: Variants, place: int) -> Outcome | None:
        if variants not in self._played:
            if len(self._played) > _MOST_REMEMBERED:
                self._played.clear()
            self._played[variants] = [], Program(**replaced_rules(variants)).play(self.config, self.plans)
        so_far, more = self._played[variants]
        while len(so_far) <= place and (outcome := next(more, None)):
            so_far.append(outcome._replace(stocks={}))
            self.work += len(self.config.species) * len(self.config.supplies)
        return so_far[place] if place < len(so_far) else None

    def may_end_anyhow(self, place: int) -> bool:
        """Programs differ in how much they buy of what they can't pay for, so there any cash passes."""
        return bool((right := self.outcome((), place)) and right.unpaid)


class HatcheryMatcher:
    common: Sequence[Variant] = COMMON
    harmless: Sequence[Variant] = ()

    def __init__(self, runs: Runs, found: Sequence[Fraction]) -> None:
        self._runs, self._found, self._most_work = runs, found, runs.work + MOST_WORK

    def fit(self, variants: Variants) -> Fit:
        if self._runs.work > self._most_work:
            raise TooMuchWork
        for place, cash in enumerate(self._found):
            if not (outcome := self._runs.outcome(variants, place)):
                return Fit(place)
            is_free = outcome.unpaid and self._runs.may_end_anyhow(place)
            if not (is_free or any(is_within_a_penny(cash, each) for each in (outcome.cash, *outcome.unpaid))):
                return Fit(place)
        further = self._runs.outcome(variants, reach := len(self._found))
        has_ended = not further or bool(further.unpaid and self._runs.may_end_anyhow(reach))
        return Fit(reach, is_exact=has_ended, is_cut_short=not has_ended)

    def suspects(self, variants: Variants, fit: Fit) -> Iterator[Variant]:
        yield from (*COMMON, *RARER)
        if not variants:
            yield from self._runs.slips
            if len({str(plan.sell) for plan in self._runs.plans[fit.matched : len(self._found)]}) > 1:
                for figure in self._runs.figures:
                    yield from self._solved_for(figure, fit.matched) if figure.is_money else ()

    def _solved_for(self, figure: Figure, place: int) -> Iterator[Variant]:
        """The value that gives this quarter's cash. Any cash could be explained so, unless other quarters agree."""
        right, moved = (
            self._runs.outcome(variants, place)
            for variants in ((), (figure.as_variant(figure.value + Fraction(1, 1000)),))
        )
        if right and moved and (slope := 1000 * (moved.cash - right.cash)):
            value = figure.value + (self._found[place] - right.cash) / slope
            if (value := round(value, 0 if figure.value > 50 else 2)) != figure.value:
                yield figure.as_variant(value)
