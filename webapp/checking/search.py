"""Which mistakes give exactly this output?

The common ones are tried first, alone and in every pair. Of the others, only those that reproduce more of the output
than the right program does get a second mistake, and the best of those a third. So the work grows with the number of
mistakes, and not with their pairs.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, Protocol

from webapp.checking.mistakes import Way, Ways, can_go_together

_FOLLOWED = 4, 2  # the singles that get a second mistake, and the pairs that get a third
_FOLLOWED_WITH_HABITS = 24, 8, 3


class Fit(NamedTuple):
    reach: int  # how much of the output is reproduced, in any unit
    is_whole: bool = False
    goes_on: bool = False  # all of the output is reproduced, but then there is more


class Explanation(NamedTuple):
    ways: Ways
    is_cut_short: bool = False


class TooMuchWork(Exception):
    """A trial raises it to end the search, which keeps what it has found."""


class Trial(Protocol):
    """What a simulation fills in to have one output explained."""

    common: Sequence[Way]
    habits: Sequence[Way]  # in which right programs differ, and which show only beside a mistake

    def fit(self, ways: Ways) -> Fit:
        """How a program with these mistakes stands against the output."""

    def suspects(self, ways: Ways, fit: Fit) -> Iterable[Way]:
        """The further mistakes that may account for the next difference."""


Tried = list[tuple[Ways, Fit]]
Suspects = Callable[[Ways, Fit], Iterable[Way]]


class Search:
    """Each stage tries what is about equally likely, and gives the explanations that it finds.

    Being cut short counts as a mistake, and as a common one. What is `given` is part of every program.
    """

    def __init__(self, trial: Trial, given: Ways = ()) -> None:
        self._trial, self._given = trial, given
        self._found: list[Explanation] = []
        self._start: Tried = []
        self._common: Tried = []
        self._singles: Tried = []

    def first_of(self, *stages: Callable[["Search"], None]) -> list[Explanation]:
        """What the first of these stages finds that finds anything."""
        with suppress(TooMuchWork):
            for stage in stages:
                if not self._found:
                    stage(self)
        return sorted(self._found, key=lambda each: each.is_cut_short)

    def one_common(self) -> None:
        """It must come first."""
        self._start = [(self._given, fit := self._trial.fit(self._given))]
        if fit.is_whole:
            self._found.append(Explanation(self._given))
        else:
            self._cut_short(self._start)
            self._common = self._one_more(self._start, self._common_ones)

    def any_one(self) -> None:
        self._singles = self._one_more(self._start, self._trial.suspects)

    def one_common_with_a_habit(self) -> None:
        """A mistake may end the run early only through a habit, and is then not also a mistake of stopping."""
        self._one_more([each for each in self._common if each[1].goes_on], lambda *_: self._trial.habits)

    def every_common_pair(self) -> None:
        """One mistake can hide another, so that neither gets further alone."""
        self._cut_short(self._common)
        self._try(self._given, combinations(self._trial.common, 2), self._start[0][1].reach)

    def one_with_habits(self) -> None:
        followed = self._singles
        for most in _FOLLOWED_WITH_HABITS:
            if not self._found:
                followed = self._one_more(_best(followed, most, every_way=True), lambda *_: self._trial.habits)

    def more_common(self) -> None:
        self._further(self._common, self._common_ones)

    def any_more(self) -> None:
        self._further(self._singles, self._trial.suspects)

    def _further(self, followed: Tried, suspects: Suspects) -> None:
        for most in _FOLLOWED:
            if not self._found:
                self._cut_short(followed)
                followed = self._one_more(_best(followed, most), suspects)

    def _common_ones(self, _ways: Ways, _fit: Fit) -> Iterable[Way]:
        return self._trial.common

    def _cut_short(self, followed: Tried) -> None:
        self._found += [Explanation(ways, is_cut_short=True) for ways, fit in followed if fit.goes_on]

    def _one_more(self, followed: Tried, suspects: Suspects) -> Tried:
        return [each for ways, fit in followed for each in self._try(ways, zip(suspects(ways, fit)), fit.reach)]

    def _try(self, ways: Ways, additions: Iterable[Ways], reach: int) -> Tried:
        """Gives those that get further, but not to the end."""
        closer, settled, has_a_likely_one = [], set(), False
        for added in additions:
            mistakes, more = tuple([way.mistake for way in added]), (*ways, *added)
            if mistakes not in settled and not (has_a_likely_one and added[0].is_unlikely) and can_go_together(more):
                if (fit := self._trial.fit(more)).is_whole:
                    self._found.append(Explanation(more))
                    settled.add(mistakes)
                    has_a_likely_one |= not added[0].is_unlikely
                elif fit.reach > reach:
                    closer.append((more, fit))
        return closer


def explanations(trial: Trial) -> list[Explanation]:
    """Those with the fewest mistakes."""
    return Search(trial).first_of(*LIKELY, *UNLIKELY)


LIKELY = Search.one_common, Search.any_one, Search.every_common_pair
UNLIKELY = Search.one_with_habits, Search.more_common, Search.any_more


def _best(closer: Tried, most: int, *, every_way: bool = False) -> Tried:
    """Those that get furthest. Of a mistake's ways that get equally far, one stands for all but `every_way`."""
    distinct = {(ways if every_way else ways[-1].mistake, fit): (ways, fit) for ways, fit in reversed(closer)}
    ranked = sorted(distinct.values(), key=lambda pair: pair[1].reach)[::-1]
    return [pair for place, pair in enumerate(ranked) if place < most or pair[1].goes_on]
