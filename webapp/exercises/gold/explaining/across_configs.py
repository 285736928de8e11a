"""Find the fewest mistakes that give one program's outputs for all of its configs, the right outputs too.

One config often can't tell two mistakes apart, or doesn't show one of them. Several configs together can.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from webapp.checking.mistakes import Variant, Variants, can_combine
from webapp.checking.search import Explanation, Fit, MistakeSearch, Stage, TooMuchWork, keep_lowest
from webapp.checking.verdicts import Result
from webapp.exercises.gold.explaining.diagnosis import OutputMatcher
from webapp.exercises.gold.explaining.lacking_rules import try_lacking, try_lacking_with_more
from webapp.exercises.gold.explaining.matcher import Budget, TextMatcher
from webapp.exercises.gold.mistakes import HARMLESS, unlikeliness
from webapp.exercises.gold.output_review import Allowances, OutputReview


class JudgedOutput(NamedTuple):
    """One output, with the result that it gets when it is judged alone."""

    review: OutputReview
    result: Result


class JointMatcher:
    """The search's `Matcher` for several outputs of one program. Mistakes fit only if they give every output."""

    harmless = TextMatcher.harmless

    def __init__(self, outputs: Sequence[JudgedOutput], allowances: Allowances, budget: Budget) -> None:
        self._matchers = [each.review.output_matcher(allowances, budget) for each in outputs]
        # An unreadable output may be a few characters, and many mistakes would give such a start.
        self._may_be_cut_short = [each.result.verdict == "mismatch" for each in outputs]
        texts = [matcher.text_matcher for matcher in self._matchers]
        self.common: Sequence[Variant] = list(dict.fromkeys(variant for each in texts for variant in each.common))
        self.further_rules = list(dict.fromkeys(rule for each in texts for rule in each.further_rules))

    def fit(self, variants: Variants) -> Fit:
        """Measure how much of all the outputs together a program with these mistakes prints."""
        fits = [matcher.fit(variants) for matcher in self._matchers]
        is_exact = all(fit.is_exact for fit in fits)
        gives_all = all(
            fit.is_exact or (fit.is_cut_short and may_be)
            for fit, may_be in zip(fits, self._may_be_cut_short, strict=True)
        )
        return Fit(sum(fit.matched for fit in fits), is_exact, is_cut_short=gives_all and not is_exact)

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        """List the variants that are worth adding to `variants`, to explain more of the outputs.

        For a first mistake, every wrong output is asked, because two mistakes can hide each other in one output. For a
        further mistake only one output is asked, to save time.
        """
        fits = [(matcher, matcher.fit(variants)) for matcher in self._matchers]
        fits.sort(key=lambda pair: (pair[1].is_exact, pair[1].is_cut_short))
        asked = fits[:1] if variants else [pair for pair in fits if not pair[1].is_exact]
        return dict.fromkeys(
            variant for each, its in asked for variant in each.text_matcher.suspects((*each.given, *variants), its)
        )


class JointDiagnosis(NamedTuple):
    """The sets of mistakes that fit every output. There are several if the configs can't tell them apart."""

    candidates: list[Variants]
    allowances: Allowances

    def explain(self, output: JudgedOutput) -> Result | None:
        """Return a wrong output's result with those of the joint mistakes that show in it. None if they don't fit."""
        matcher = output.review.output_matcher(self.allowances)
        try:
            diagnosis = matcher.diagnose(
                filter(None, (_explanation_for_one_output(variants, matcher) for variants in self.candidates))
            )
        except TooMuchWork:
            return None
        if not diagnosis or output.result.first_day is None:
            return None
        found = output.review.explained_by(diagnosis, output.result.first_day)
        return found.model_copy(update=output.result.model_dump(include={"file", "format", "notes"}))


def diagnose_jointly(outputs: Sequence[JudgedOutput]) -> JointDiagnosis | None:
    """Search for mistakes that give all of these outputs. Return None if no known mistakes do."""
    outputs = sorted(outputs, key=lambda each: each.result.passes)
    if not outputs:
        return JointDiagnosis([()], Allowances())
    budget = Budget(max(each.review.output_matcher(Allowances()).text_matcher.budget.days for each in outputs) * 2)
    own_teams = {False, any(each.review.has_own_teams() for each in outputs)}
    own_wording = {False, any(each.review.has_own_wording() for each in outputs)}
    choices = [Allowances(*choice) for choice in product(sorted(own_teams), sorted(own_wording))]
    matchers = {allowances: JointMatcher(outputs, allowances, budget) for allowances in choices}
    searches = {allowances: MistakeSearch(matcher) for allowances, matcher in matchers.items()}
    for stages in _stages(matchers[Allowances()].further_rules):
        found = {
            allowances: each for allowances, search in searches.items() if (each := search.run_until_found(*stages))
        }
        if found:
            allowances = min(found, key=lambda allowances: min(map(_unlikeliness, found[allowances])))
            best = keep_lowest(found[allowances], key=_unlikeliness)
            best = keep_lowest([*best, *_with_one_replaced(best[0], matchers[allowances])], key=_unlikeliness)
            return JointDiagnosis(list(dict.fromkeys(each.variants for each in best)), allowances)
    return None


def _stages(further_rules: Sequence[str]) -> list[tuple[Stage, ...]]:
    """List the search's stages in groups. Each group finds more mistakes than the one before, or less likely ones."""
    return [
        (MistakeSearch.try_each_common, try_lacking(further_rules), MistakeSearch.try_each_suspect),
        (MistakeSearch.try_suspects_with_harmless,),
        (MistakeSearch.try_common_pairs,),
        (try_lacking_with_more(further_rules), MistakeSearch.try_adding_suspects, MistakeSearch.try_adding_common),
    ]


def _with_one_replaced(found: Explanation, matcher: JointMatcher) -> Iterator[Explanation]:
    """Yield other explanations that fit, made by replacing or removing one mistake of the one that was found."""
    with suppress(TooMuchWork):
        for variant in [
            variant for variant in found.variants if variant.mistake is not HARMLESS and len(found.variants) > 1
        ]:
            others = tuple(other for other in found.variants if other is not variant)
            for variants in [others, *((*others, new) for new in matcher.suspects(others, matcher.fit(others)))]:
                if can_combine(variants) and matcher.fit(variants).is_exact:
                    yield Explanation(variants)


def _unlikeliness(explanation: Explanation) -> tuple[int, ...]:
    """Return a sort key that is lowest for the likeliest explanation."""
    codes = {variant.mistake.code for variant in explanation.variants if variant.mistake is not HARMLESS}
    return unlikeliness(codes, explanation.variants, is_cut_short=explanation.is_cut_short)


def _explanation_for_one_output(variants: Variants, matcher: OutputMatcher) -> Explanation | None:
    """Reduce a program's mistakes to those that change this one output. Return None if they don't give the output."""
    fit = matcher.fit(variants)
    if not (fit.is_exact or fit.is_cut_short):
        return None
    for variant in variants:
        fewer = tuple(other for other in variants if other is not variant)
        if variant.mistake is not HARMLESS and matcher.fit(fewer) == fit:
            variants = fewer
    return Explanation((*matcher.given, *variants), is_cut_short=fit.is_cut_short)
