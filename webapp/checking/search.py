"""Which mistakes give exactly this output?

The common ones are tried first, alone and in every pair. Of the others, only those that reproduce more of the output
than the right program does get a second mistake, and the best of those a third. So the work grows with the number of
mistakes, and not with their pairs.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, Protocol

from webapp.checking.mistakes import Variant, Variants, can_combine

_FOLLOWED = 4, 2  # the singles that get a second mistake, and the pairs that get a third
_FOLLOWED_WITH_HABITS = 24, 8, 3


class Fit(NamedTuple):
    matched: int  # how much of the output is reproduced, in any unit
    is_exact: bool = False
    is_cut_short: bool = False  # all of the output is reproduced, but then there is more


class Explanation(NamedTuple):
    variants: Variants
    is_cut_short: bool = False


class TooMuchWork(Exception):
    """A trial raises it to end the search, which keeps what it has found."""


class Matcher(Protocol):
    """What a simulation fills in to have one output explained."""

    common: Sequence[Variant]
    harmless: Sequence[Variant]  # in which right programs differ, and which show only beside a mistake

    def fit(self, variants: Variants) -> Fit:
        """How a program with these mistakes stands against the output."""

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        """The further mistakes that may account for the next difference."""


Tried = list[tuple[Variants, Fit]]
Suspects = Callable[[Variants, Fit], Iterable[Variant]]


class MistakeSearch:
    """Each stage tries what is about equally likely, and gives the explanations that it finds.

    Being cut short counts as a mistake, and as a common one. What is `given` is part of every program.
    """

    def __init__(self, matcher: Matcher, given: Variants = ()) -> None:
        self._matcher, self._given = matcher, given
        self._found: list[Explanation] = []
        self._start: Tried = []
        self._common: Tried = []
        self._singles: Tried = []

    def run_until_found(self, *stages: Callable[["MistakeSearch"], None]) -> list[Explanation]:
        """What the first of these stages finds that finds anything."""
        with suppress(TooMuchWork):
            for stage in stages:
                if not self._found:
                    stage(self)
        return sorted(self._found, key=lambda each: each.is_cut_short)

    def try_each_common(self) -> None:
        """It must come first."""
        self._start = [(self._given, fit := self._matcher.fit(self._given))]
        if fit.is_exact:
            self._found.append(Explanation(self._given))
        else:
            self._cut_short(self._start)
            self._common = self._one_more(self._start, self._common_ones)

    def try_each_suspect(self) -> None:
        self._singles = self._one_more(self._start, self._matcher.suspects)

    def try_common_with_harmless(self) -> None:
        """A mistake may end the run early only through a habit, and is then not also a mistake of stopping."""
        self._one_more([each for each in self._common if each[1].is_cut_short], lambda *_: self._matcher.harmless)

    def try_common_pairs(self) -> None:
        """One mistake can hide another, so that neither gets further alone."""
        self._cut_short(self._common)
        self._try(self._given, combinations(self._matcher.common, 2), self._start[0][1].matched)

    def try_suspects_with_harmless(self) -> None:
        followed = self._singles
        for most in _FOLLOWED_WITH_HABITS:
            if not self._found:
                followed = self._one_more(_best(followed, most, every_way=True), lambda *_: self._matcher.harmless)

    def try_adding_common(self) -> None:
        self._further(self._common, self._common_ones)

    def try_adding_suspects(self) -> None:
        self._further(self._singles, self._matcher.suspects)

    def _further(self, followed: Tried, suspects: Suspects) -> None:
        for most in _FOLLOWED:
            if not self._found:
                self._cut_short(followed)
                followed = self._one_more(_best(followed, most), suspects)

    def _common_ones(self, _ways: Variants, _fit: Fit) -> Iterable[Variant]:
        return self._matcher.common

    def _cut_short(self, followed: Tried) -> None:
        self._found += [Explanation(variants, is_cut_short=True) for variants, fit in followed if fit.is_cut_short]

    def _one_more(self, followed: Tried, suspects: Suspects) -> Tried:
        return [
            each
            for variants, fit in followed
            for each in self._try(variants, zip(suspects(variants, fit)), fit.matched)
        ]

    def _try(self, variants: Variants, additions: Iterable[Variants], reach: int) -> Tried:
        """Gives those that get further, but not to the end."""
        closer, settled, has_a_likely_one = [], set(), False
        for added in additions:
            mistakes, more = tuple([variant.mistake for variant in added]), (*variants, *added)
            if mistakes not in settled and not (has_a_likely_one and added[0].is_unlikely) and can_combine(more):
                if (fit := self._matcher.fit(more)).is_exact:
                    self._found.append(Explanation(more))
                    settled.add(mistakes)
                    has_a_likely_one |= not added[0].is_unlikely
                elif fit.matched > reach:
                    closer.append((more, fit))
        return closer


def find_explanations(matcher: Matcher) -> list[Explanation]:
    """Those with the fewest mistakes."""
    return MistakeSearch(matcher).run_until_found(*LIKELY, *UNLIKELY)


LIKELY = MistakeSearch.try_each_common, MistakeSearch.try_each_suspect, MistakeSearch.try_common_pairs
UNLIKELY = MistakeSearch.try_suspects_with_harmless, MistakeSearch.try_adding_common, MistakeSearch.try_adding_suspects


def _best(closer: Tried, most: int, *, every_way: bool = False) -> Tried:
    """Those that get furthest. Of a mistake's ways that get equally far, one stands for all but `every_way`."""
    distinct = {
        (variants if every_way else variants[-1].mistake, fit): (variants, fit) for variants, fit in reversed(closer)
    }
    ranked = sorted(distinct.values(), key=lambda pair: pair[1].matched)[::-1]
    return [pair for place, pair in enumerate(ranked) if place < most or pair[1].is_cut_short]
