"""Which mistakes give exactly this output?

Candidates that have written the same so far share a branch of a tree, which grows only where an output leads. So a
candidate is played no further than its first differing day, and a class's outputs share all that was played.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from webapp.checking.mistakes import STOPS_EARLY, Codes, Mistake, Rules, pairs, singles

Keys = tuple[str, ...]
"""Some lines, in the form in which they are compared."""

Candidates = Callable[[Rules, Sequence[Mistake]], Iterable[tuple[Codes, Rules]]]

_LONGEST_SHARED = 200_000  # characters of output; the tree that a longer one grows would fill the memory


class Output(Protocol):
    """A program's output, cut into its days, quarters or steps."""

    days: Sequence[Keys]
    ending: Keys  # what follows the last day
    is_cut_off: bool  # in the middle of a line
    size: int


class Fit(NamedTuple):
    same: list[Codes]  # the candidates that give the output
    cut_short: list[Codes]  # those that give the output and then more
    first_day: int  # on which the last of them differs


class _Branch:
    def __init__(self, runs: list[tuple[Codes, Iterator[Keys]]]) -> None:
        self._runs = runs
        self.codes = [codes for codes, _ in runs]

    @cached_property
    def forks(self) -> "dict[Keys | None, _Branch]":
        """By what they write next. Under None are the runs that have ended."""
        groups = defaultdict(list)
        for run in self._runs:
            groups[next(run[1], None)].append(run)
        return {day: _Branch(runs) for day, runs in groups.items()}


class Search:
    def __init__(
        self, rules: Rules, mistakes: Sequence[Mistake], play: Callable[[Rules], Iterator[Keys]], ending: Keys
    ) -> None:
        """`play` gives what a program with those rules would write, a day at a time, before its `ending`."""
        self._rules, self._mistakes, self._play, self._ending = rules, mistakes, play, ending
        self._shared_tree = cache(self._tree)

    def against_the_right_run(self, output: Output) -> Fit:
        return self._fit(output, _no_mistake)

    def explanations(self, output: Output, right: Fit) -> list[Codes]:
        """Every single mistake that fits, else every pair. `right` is how it stands against the right run."""
        place = {mistake.code: number for number, mistake in enumerate(self._mistakes)}

        def in_order(found: list[Codes]) -> list[Codes]:
            return sorted(set(found), key=lambda codes: [place[code] for code in codes])

        alone = self._fit(output, singles)
        if found := alone.same + [(STOPS_EARLY,) for _ in right.cut_short]:
            return in_order(found)
        return in_order(self._fit(output, pairs).same) + [(*codes, STOPS_EARLY) for codes in in_order(alone.cut_short)]

    def _tree(self, candidates: Candidates) -> _Branch:
        return _Branch([(codes, self._play(rules)) for codes, rules in candidates(self._rules, self._mistakes)])

    def _fit(self, output: Output, candidates: Candidates) -> Fit:
        branch = (self._shared_tree if output.size <= _LONGEST_SHARED else self._tree)(candidates)
        cut_short: list[Codes] = []
        for day, written in enumerate(output.days):
            if day == len(output.days) - 1 and not output.ending:
                for whole, fork in branch.forks.items():
                    if whole and whole != written and _begins(whole, written, output.is_cut_off):
                        cut_short += fork.codes
            if written not in branch.forks:
                return Fit([], cut_short, day)
            branch = branch.forks[written]
        ended = branch.forks[None].codes if None in branch.forks else []
        going_on = [codes for day, fork in branch.forks.items() if day is not None for codes in fork.codes]
        if _begins(self._ending, output.ending, output.is_cut_off):
            cut_short += going_on if output.ending == self._ending else going_on + ended
        return Fit(ended if output.ending == self._ending else [], cut_short, len(output.days) - (not going_on))


def _no_mistake(rules: Rules, _mistakes: Sequence[Mistake]) -> list[tuple[Codes, Rules]]:
    return [((), rules)]


def _begins(whole: Keys, start: Keys, mid_line: bool) -> bool:
    return whole[: len(start)] == start or (mid_line and "\n".join(whole).startswith("\n".join(start)))
