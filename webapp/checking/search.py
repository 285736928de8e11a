"""Which mistakes give exactly this output?

The common ones are tried first, alone and in every pair. Of the others, only those that reproduce more of the output
than the right program does get a second mistake, and the best of those a third. So the work grows with the number of
mistakes, and not with their pairs.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, Protocol

from webapp.checking.mistakes import Way, Ways, rules_of

_FOLLOWED = 4, 2  # the singles that get a second mistake, and the pairs that get a third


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

    def fit(self, ways: Ways) -> Fit:
        """How a program with these mistakes stands against the output."""

    def suspects(self, ways: Ways, fit: Fit) -> Iterable[Way]:
        """The further mistakes that may account for the next difference."""


def explanations(trial: Trial, given: Ways = ()) -> list[Explanation]:
    """Those with the fewest mistakes beyond what is `given`. Being cut short counts as one, and as a common one."""
    found: list[Explanation] = []
    with suppress(TooMuchWork):
        for _ in _rounds(trial, given, found):
            if found:
                break
    return sorted(found, key=lambda each: each.is_cut_short)


def _rounds(trial: Trial, given: Ways, found: list[Explanation]) -> Iterator[None]:
    """Adds to `found`, and pauses each time that it has tried all that is equally likely."""

    def tried(ways: Ways, additions: Iterable[Ways], reach: int) -> list[tuple[Ways, Fit]]:
        """Gives those that get further, but not to the end."""
        closer, settled = [], set()
        for added in additions:
            mistakes, more = tuple([way.mistake for way in added]), (*ways, *added)
            if mistakes not in settled and len(rules_of(more)) == sum([len(way.rules) for way in more]):
                if (fit := trial.fit(more)).is_whole:
                    found.append(Explanation(more))
                    settled.add(mistakes)
                elif fit.reach > reach:
                    closer.append((more, fit))
        return closer

    def cut_short(followed: list[tuple[Ways, Fit]]) -> list[Explanation]:
        return [Explanation(ways, is_cut_short=True) for ways, fit in followed if fit.goes_on]

    def one_more(followed: list[tuple[Ways, Fit]]) -> list[tuple[Ways, Fit]]:
        return [each for ways, fit in followed for each in tried(ways, zip(trial.suspects(ways, fit)), fit.reach)]

    start = [(given, right := trial.fit(given))]
    found += [Explanation(given)] * right.is_whole
    yield
    found += cut_short(start)
    common = tried(given, zip(trial.common), right.reach)
    yield
    singles = _best(one_more(start), _FOLLOWED[0])
    yield
    found += cut_short(common)
    tried(given, combinations(trial.common, 2), right.reach)
    yield
    found += cut_short(singles)
    pairs = _best(one_more(singles), _FOLLOWED[1])
    yield
    found += cut_short(pairs)
    one_more(pairs)


def _best(closer: list[tuple[Ways, Fit]], most: int) -> list[tuple[Ways, Fit]]:
    """Those that get furthest. Of a mistake's ways that get equally far, one stands for all."""
    distinct = {(ways[-1].mistake, fit): (ways, fit) for ways, fit in reversed(closer)}
    ranked = sorted(reversed(distinct.values()), key=lambda pair: -pair[1].reach)
    return [pair for place, pair in enumerate(ranked) if place < most or pair[1].goes_on]
