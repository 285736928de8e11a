"""Find the fewest mistakes that give one program's outputs for all of its configs, the right outputs too.

One config often can't tell two mistakes apart, or doesn't show one of them. Several configs together can.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from webapp.checking.mistakes import Variant, Variants, can_combine
from webapp.checking.search import Explanation, Fit, MistakeSearch, TooMuchWork
from webapp.checking.verdicts import Result
from webapp.exercises.gold.explaining.diagnosis import OutputMatcher
from webapp.exercises.gold.explaining.matcher import Budget, TextMatcher
from webapp.exercises.gold.judging import Judging
from webapp.exercises.gold.mistakes import COMMONEST, HARMLESS

# Each group gives more mistakes than the one before it, or less likely ones.
_STAGES = (
    (MistakeSearch.try_each_common, MistakeSearch.try_each_suspect),
    (MistakeSearch.try_suspects_with_harmless,),
    (MistakeSearch.try_common_pairs,),
    (MistakeSearch.try_adding_suspects, MistakeSearch.try_adding_common),
)


class JudgedOutput(NamedTuple):
    """One output, and its result when it is judged alone."""

    judging: Judging
    result: Result


class Reading(NamedTuple):
    """What is taken as given in every output."""

    own_choices: bool
    tidied: bool


class JointMatcher:
    """A trial of several outputs. A program fits if it gives each of them."""

    common, harmless = TextMatcher.common, TextMatcher.harmless

    def __init__(self, outputs: Sequence[JudgedOutput], reading: Reading, budget: Budget) -> None:
        self.witnesses = [each.judging.output_matcher(**reading._asdict(), budget=budget) for each in outputs]
        self._are_right = [each.result.passes for each in outputs]

    def fit(self, variants: Variants) -> Fit:
        fits = [witness.fit(variants) for witness in self.witnesses]
        is_exact = all(fit.is_exact for fit in fits)
        # Only a wrong output can have been cut short.
        gives_all = all(
            fit.is_exact or (fit.is_cut_short and not is_right)
            for fit, is_right in zip(fits, self._are_right, strict=True)
        )
        return Fit(sum(fit.matched for fit in fits), is_exact, is_cut_short=gives_all and not is_exact)

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        """The first mistake may come from any output, as two can hide each other in one. Further ones cost more."""
        fits = [(witness, witness.fit(variants)) for witness in self.witnesses]
        fits.sort(key=lambda pair: (pair[1].is_exact, pair[1].is_cut_short))
        asked = fits[:1] if variants else [pair for pair in fits if not pair[1].is_exact]
        return dict.fromkeys(
            variant for each, its in asked for variant in each.matcher.suspects((*each.given, *variants), its)
        )


class JointDiagnosis(NamedTuple):
    """The sets of mistakes that fit every output. There are several where the configs can't tell them apart."""

    candidates: list[Variants]
    reading: Reading

    def explain(self, output: JudgedOutput) -> Result | None:
        """A wrong output's result, with those of the mistakes that show in it. None if they don't give it."""
        witness = output.judging.output_matcher(**self.reading._asdict())
        try:
            diagnosis = witness.diagnosis(filter(None, (_as_shown(variants, witness) for variants in self.candidates)))
        except TooMuchWork:
            return None
        if not diagnosis or output.result.first_day is None:
            return None
        found = output.judging.explained_by(diagnosis, output.result.first_day)
        return found.model_copy(update=output.result.model_dump(include={"file", "format", "notes"}))


def diagnose_jointly(outputs: Sequence[JudgedOutput]) -> JointDiagnosis | None:
    """Search for mistakes that give all of these outputs. None if no known ones do."""
    outputs = sorted(outputs, key=lambda each: each.result.passes)
    if not outputs:
        return JointDiagnosis([()], Reading(own_choices=False, tidied=False))
    budget = Budget(max(each.judging.output_matcher().matcher.budget.days for each in outputs) * 2)
    own_choices = {False, any(each.judging.has_own_choices() for each in outputs)}
    tidied = {False, any(each.judging.is_untidy for each in outputs)}
    readings = [Reading(*choice) for choice in product(sorted(own_choices), sorted(tidied))]
    matchers = {reading: JointMatcher(outputs, reading, budget) for reading in readings}
    searches = {reading: MistakeSearch(matcher) for reading, matcher in matchers.items()}
    for stages in _STAGES:
        found = {reading: each for reading, search in searches.items() if (each := search.run_until_found(*stages))}
        if found:
            reading = min(found, key=lambda reading: min(map(_unlikeliness, found[reading])))
            best = _likeliest(found[reading])
            best = _likeliest([*best, *_with_one_replaced(best[0], matchers[reading])])
            return JointDiagnosis(list(dict.fromkeys(each.variants for each in best)), reading)
    return None


def _with_one_replaced(found: Explanation, matcher: JointMatcher) -> Iterator[Explanation]:
    """Other sets that fit, with one mistake replaced or left out. The search follows only a few of its leads."""
    with suppress(TooMuchWork):
        for variant in [
            variant for variant in found.variants if variant.mistake is not HARMLESS and len(found.variants) > 1
        ]:
            others = tuple(other for other in found.variants if other is not variant)
            for variants in [others, *((*others, new) for new in matcher.suspects(others, matcher.fit(others)))]:
                if can_combine(variants) and matcher.fit(variants).is_exact:
                    yield Explanation(variants)


def _likeliest(found: list[Explanation]) -> list[Explanation]:
    least = min(map(_unlikeliness, found))
    return [each for each in found if _unlikeliness(each) == least]


def _unlikeliness(explanation: Explanation) -> tuple[int, int, int]:
    codes = {variant.mistake.code for variant in explanation.variants if variant.mistake is not HARMLESS}
    unlikely = sum(variant.is_unlikely for variant in explanation.variants)
    return len(codes) + explanation.is_cut_short, unlikely, len(codes.difference(COMMONEST))


def _as_shown(variants: Variants, witness: OutputMatcher) -> Explanation | None:
    """Leave out each mistake that makes no difference to this output."""
    fit = witness.fit(variants)
    if not (fit.is_exact or fit.is_cut_short):
        return None
    for variant in variants:
        fewer = tuple(other for other in variants if other is not variant)
        if variant.mistake is not HARMLESS and witness.fit(fewer) == fit:
            variants = fewer
    return Explanation((*witness.given, *variants), is_cut_short=fit.is_cut_short)
