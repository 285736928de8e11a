"""Find the fewest mistakes that give one program's outputs for all of its configs, the right outputs too.

One config often can't tell two mistakes apart, or doesn't show one of them. Several configs together can.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from webapp.checking.mistakes import Way, Ways, can_go_together
from webapp.checking.search import Explanation, Fit, Search, TooMuchWork
from webapp.checking.verdicts import Result
from webapp.exercises.gold.explaining.diagnosis import Witness
from webapp.exercises.gold.explaining.trial import Budget, GoldTrial
from webapp.exercises.gold.judging import Judging
from webapp.exercises.gold.mistakes import COMMONEST, HABIT

# Each group gives more mistakes than the one before it, or less likely ones.
_STAGES = (
    (Search.one_common, Search.any_one),
    (Search.one_with_habits,),
    (Search.every_common_pair,),
    (Search.any_more, Search.more_common),
)


class Judged(NamedTuple):
    """One output, and its result when it is judged alone."""

    judging: Judging
    result: Result


class Reading(NamedTuple):
    """What is taken as given in every output."""

    own_choices: bool
    tidied: bool


class JointTrial:
    """A trial of several outputs. A program fits if it gives each of them."""

    common, habits = GoldTrial.common, GoldTrial.habits

    def __init__(self, outputs: Sequence[Judged], reading: Reading, budget: Budget) -> None:
        self.witnesses = [each.judging.witness(**reading._asdict(), budget=budget) for each in outputs]
        self._are_right = [each.result.passes for each in outputs]

    def fit(self, ways: Ways) -> Fit:
        fits = [witness.fit(ways) for witness in self.witnesses]
        is_whole = all(fit.is_whole for fit in fits)
        # Only a wrong output can have been cut short.
        gives_all = all(
            fit.is_whole or (fit.goes_on and not is_right) for fit, is_right in zip(fits, self._are_right, strict=True)
        )
        return Fit(sum(fit.reach for fit in fits), is_whole, goes_on=gives_all and not is_whole)

    def suspects(self, ways: Ways, fit: Fit) -> Iterable[Way]:
        """The first mistake may come from any output, as two can hide each other in one. Further ones cost more."""
        fits = [(witness, witness.fit(ways)) for witness in self.witnesses]
        fits.sort(key=lambda pair: (pair[1].is_whole, pair[1].goes_on))
        asked = fits[:1] if ways else [pair for pair in fits if not pair[1].is_whole]
        return dict.fromkeys(way for each, its in asked for way in each.trial.suspects((*each.given, *ways), its))


class Joint(NamedTuple):
    """The sets of mistakes that fit every output. There are several where the configs can't tell them apart."""

    candidates: list[Ways]
    reading: Reading

    def explained(self, output: Judged) -> Result | None:
        """A wrong output's result, with those of the mistakes that show in it. None if they don't give it."""
        witness = output.judging.witness(**self.reading._asdict())
        try:
            diagnosis = witness.diagnosis(filter(None, (_as_shown(ways, witness) for ways in self.candidates)))
        except TooMuchWork:
            return None
        if not diagnosis or output.result.first_day is None:
            return None
        found = output.judging.explained_by(diagnosis, output.result.first_day)
        return found.model_copy(update=output.result.model_dump(include={"file", "format", "notes"}))


def fitting_all(outputs: Sequence[Judged]) -> Joint | None:
    """Search for mistakes that give all of these outputs. None if no known ones do."""
    outputs = sorted(outputs, key=lambda each: each.result.passes)
    if not outputs:
        return Joint([()], Reading(own_choices=False, tidied=False))
    budget = Budget(max(each.judging.witness().trial.budget.days for each in outputs) * 2)
    own_choices = {False, any(each.judging.has_own_choices() for each in outputs)}
    tidied = {False, any(each.judging.is_untidy for each in outputs)}
    readings = [Reading(*choice) for choice in product(sorted(own_choices), sorted(tidied))]
    trials = {reading: JointTrial(outputs, reading, budget) for reading in readings}
    searches = {reading: Search(trial) for reading, trial in trials.items()}
    for stages in _STAGES:
        found = {reading: each for reading, search in searches.items() if (each := search.first_of(*stages))}
        if found:
            reading = min(found, key=lambda reading: min(map(_unlikeliness, found[reading])))
            best = _likeliest(found[reading])
            best = _likeliest([*best, *_with_one_replaced(best[0], trials[reading])])
            return Joint(list(dict.fromkeys(each.ways for each in best)), reading)
    return None


def _with_one_replaced(found: Explanation, trial: JointTrial) -> Iterator[Explanation]:
    """Other sets that fit, with one mistake replaced or left out. The search follows only a few of its leads."""
    with suppress(TooMuchWork):
        for way in [way for way in found.ways if way.mistake is not HABIT and len(found.ways) > 1]:
            others = tuple(other for other in found.ways if other is not way)
            for ways in [others, *((*others, new) for new in trial.suspects(others, trial.fit(others)))]:
                if can_go_together(ways) and trial.fit(ways).is_whole:
                    yield Explanation(ways)


def _likeliest(found: list[Explanation]) -> list[Explanation]:
    least = min(map(_unlikeliness, found))
    return [each for each in found if _unlikeliness(each) == least]


def _unlikeliness(explanation: Explanation) -> tuple[int, int, int]:
    codes = {way.mistake.code for way in explanation.ways if way.mistake is not HABIT}
    unlikely = sum(way.is_unlikely for way in explanation.ways)
    return len(codes) + explanation.is_cut_short, unlikely, len(codes.difference(COMMONEST))


def _as_shown(ways: Ways, witness: Witness) -> Explanation | None:
    """Leave out each mistake that makes no difference to this output."""
    fit = witness.fit(ways)
    if not (fit.is_whole or fit.goes_on):
        return None
    for way in ways:
        fewer = tuple(other for other in ways if other is not way)
        if way.mistake is not HABIT and witness.fit(fewer) == fit:
            ways = fewer
    return Explanation((*witness.given, *ways), is_cut_short=fit.goes_on)
