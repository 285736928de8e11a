"""Search for the known mistakes that give exactly one output.

The common mistakes are tried first, alone and in every pair. Any other mistake gets a second one only if it gives more
of the output than the right program does, and only the best of those pairs get a third. So the work grows with the
number of mistakes, and not with the number of their pairs.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations, groupby
from typing import Any, NamedTuple, Protocol, TypeVar

from webapp.checking.mistakes import Mistake, Variant, Variants, can_combine

_MAX_EXTENDED = 4, 2  # how many single mistakes get a second one, and how many pairs get a third
_MAX_EXTENDED_WITH_HARMLESS = 24, 8, 3


class Fit(NamedTuple):
    """How well the output of a program with some mistakes agrees with the student's output."""

    matched: int  # how much of the output is reproduced, in any unit
    is_exact: bool = False
    is_cut_short: bool = False  # all of the output is reproduced, but then there is more


class Explanation(NamedTuple):
    """Mistakes that together give the output. With `is_cut_short`, the output also stops too early."""

    variants: Variants
    is_cut_short: bool = False


class TooMuchWork(Exception):
    """A matcher raises this to end the search. The search still returns what it has found."""


class Matcher(Protocol):
    """Compares programs with mistakes against one output. Each exercise provides one for the search."""

    common: Sequence[Variant]
    harmless: Sequence[Variant]  # differences between right programs, which show only together with a mistake

    def fit(self, variants: Variants) -> Fit:
        """Measure how much of the output a program with these mistakes gives."""

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        """List the variants that are worth adding to `variants`, to get past the difference where `fit` ends."""


Leads = list[tuple[Variants, Fit]]
"""Sets of mistakes that give part of the output, and may give all of it with one more."""
Suspects = Callable[[Variants, Fit], Iterable[Variant]]
Stage = Callable[["MistakeSearch"], None]
T = TypeVar("T")


class MistakeSearch:
    """A search in stages. Each `try_` method is a stage that tries mistakes which are about equally likely.

    An output that stops too early counts as having one more common mistake. Every program has the `given` variants.
    """

    def __init__(self, matcher: Matcher, given: Variants = ()) -> None:
        self._matcher, self._given = matcher, given
        self._found: list[Explanation] = []
        self._start: Leads = []
        self._common: Leads = []
        self._singles: Leads = []

    def run_until_found(self, *stages: Stage) -> list[Explanation]:
        """Run these stages in order until one finds explanations, and return those. The list is empty if none does."""
        with suppress(TooMuchWork):
            for stage in stages:
                if not self._found:
                    stage(self)
        return sorted(self._found, key=lambda each: each.is_cut_short)

    def try_each_common(self) -> None:
        """Try the right program, and then each common mistake alone. Run this stage before any other."""
        self._start = [(self._given, fit := self._matcher.fit(self._given))]
        if fit.is_exact:
            self._found.append(Explanation(self._given))
        else:
            self._accept_cut_short(self._start)
            self._common = self._add_one(self._start, lambda *_: self._matcher.common)

    def try_each_suspect(self) -> None:
        """Try alone each mistake that the matcher suspects at the output's first difference."""
        self._singles = self._add_one(self._start, self._matcher.suspects)

    def try_groups(self, groups: Iterable[Variants]) -> None:
        """Try groups of mistakes that often come together. Only the smallest groups that fit are recorded."""
        for _, of_one_size in groupby(sorted(groups, key=len), len):
            if not self._found:
                self._try_additions(self._given, of_one_size, self._start[0][1].matched)

    def try_adding_to_groups(self, groups: Iterable[Variants]) -> None:
        """Add one or two suspected mistakes to the groups that give the most. Of equal ones, the largest go first."""
        starts = [self._given + group for group in sorted(groups, key=len, reverse=True)]
        try:
            self._extend_twice([(each, self._matcher.fit(each)) for each in starts], self._matcher.suspects)
        finally:  # if the work runs out, report nothing that may have a needless mistake
            found, self._found = self._found, []
        self._found = list(map(self._without_needless, found))

    def try_common_with_harmless(self) -> None:
        """Add each harmless variant to the common mistakes whose run goes on after the output has stopped.

        A harmless variant, such as another test for the end, may explain the stop without a second mistake.
        """
        self._add_one([each for each in self._common if each[1].is_cut_short], lambda *_: self._matcher.harmless)

    def try_common_pairs(self) -> None:
        """Try every pair of common mistakes. One can hide another, so that neither looks promising alone."""
        self._accept_cut_short(self._common)
        self._try_additions(self._given, combinations(self._matcher.common, 2), self._start[0][1].matched)

    def try_suspects_with_harmless(self) -> None:
        """Add up to three harmless variants to the best results of `try_each_suspect`."""
        leads = self._singles
        for most in _MAX_EXTENDED_WITH_HARMLESS:
            if not self._found:
                leads = self._add_one(_furthest(leads, most, every_variant=True), lambda *_: self._matcher.harmless)

    def try_adding_common(self) -> None:
        """Add one or two more common mistakes to the best results of `try_each_common`."""
        self._extend_twice(self._common, lambda *_: self._matcher.common)

    def try_adding_suspects(self) -> None:
        """Add one or two more suspected mistakes to the best results of `try_each_suspect`."""
        self._extend_twice(self._singles, self._matcher.suspects)

    def _without_needless(self, found: Explanation) -> Explanation:
        """Remove from an explanation each mistake that makes no difference to its fit."""
        variants, fit = found.variants, self._matcher.fit(found.variants)
        for variant in found.variants[len(self._given) :]:
            if self._matcher.fit(fewer := tuple(other for other in variants if other is not variant)) == fit:
                variants = fewer
        return found._replace(variants=variants)

    def _extend_twice(self, leads: Leads, suspects: Suspects) -> None:
        """Add a second mistake to the best leads and, if that explains nothing, a third to the best of those."""
        for most in _MAX_EXTENDED:
            if not self._found:
                self._accept_cut_short(leads)
                leads = self._add_one(_furthest(leads, most), suspects)

    def _accept_cut_short(self, leads: Leads) -> None:
        """Record as an explanation each lead that gives the whole output and then goes on."""
        self._found += [Explanation(variants, is_cut_short=True) for variants, fit in leads if fit.is_cut_short]

    def _add_one(self, leads: Leads, suspects: Suspects) -> Leads:
        """Try each lead with each of its suspects added, and return the new sets that give more of the output."""
        return [
            each
            for variants, fit in leads
            for each in self._try_additions(variants, zip(suspects(variants, fit)), fit.matched)
        ]

    def _try_additions(self, variants: Variants, additions: Iterable[Variants], matched_before: int) -> Leads:
        """Try `variants` with each addition. Record the exact fits, and return the others that match more than before.

        Once a variant fits exactly, the other variants of its mistake are skipped. Once a likely variant fits, all
        unlikely ones are skipped.
        """
        leads, explained, has_a_likely_one = [], set[tuple[Mistake, ...]](), False
        for added in additions:
            if explained and (_mistakes_of(added) in explained or (has_a_likely_one and added[0].is_unlikely)):
                continue
            if can_combine(more := variants + added):
                if (fit := self._matcher.fit(more)).is_exact:
                    self._found.append(Explanation(more))
                    explained.add(_mistakes_of(added))
                    has_a_likely_one |= not added[0].is_unlikely
                elif fit.matched > matched_before:
                    leads.append((more, fit))
        return leads


def find_explanations(matcher: Matcher) -> list[Explanation]:
    """Find the smallest sets of known mistakes that give the matcher's output. The list is empty if none does."""
    return MistakeSearch(matcher).run_until_found(
        MistakeSearch.try_each_common,
        MistakeSearch.try_each_suspect,
        MistakeSearch.try_common_pairs,
        MistakeSearch.try_suspects_with_harmless,
        MistakeSearch.try_adding_common,
        MistakeSearch.try_adding_suspects,
    )


def keep_lowest(items: Sequence[T], key: Callable[[T], Any]) -> list[T]:
    """Select all the items that share the lowest key, in their order."""
    lowest = min(map(key, items), default=None)
    return [item for item in items if key(item) == lowest]


def _mistakes_of(variants: Variants) -> tuple[Mistake, ...]:
    """Return the mistake that each of these variants belongs to."""
    return tuple(variant.mistake for variant in variants)


def _furthest(leads: Leads, most: int, *, every_variant: bool = False) -> Leads:
    """Select the `most` leads that give the most of the output, and also all that give the whole of it.

    Variants of one mistake that fit equally well count as one lead, unless `every_variant` is set.
    """
    distinct = {
        (variants if every_variant else variants[-1].mistake, fit): (variants, fit) for variants, fit in reversed(leads)
    }
    ranked = sorted(distinct.values(), key=lambda pair: pair[1].matched)[::-1]
    return [pair for place, pair in enumerate(ranked) if place < most or pair[1].is_cut_short]
