"""Find the programs of a class that are much alike, and the passages that they share."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import fsum
from statistics import median_low
from typing import NamedTuple

from webapp.marking.copies.tokens import PHRASE, Program

MIN_LEAD = 45  # in a large class, a pair's share must be so many points above the usual share
SMALL_CLASS_LEAD = 20  # divided by the number of programs, and added: a few programs say little about what is rare
SURE_SHARE = 75  # without weights, is enough in any class: a ring may be so much of it that its code is not rare
MIN_TOKENS = 300  # a shorter program can hardly differ from others
MIN_OWN_PHRASES = 120  # nor can one that adds fewer to the starter
MIN_PHRASES = 70  # with fewer in common, two programs may be alike by chance
LARGEST_RING = 10  # code that more programs have is common knowledge, if they are also a tenth of the class


class Match(NamedTuple):
    """Two programs that are much alike."""

    share: int  # the percentage of the shorter program's own phrases that the other has too, by weight
    keys: tuple[str, str]
    programs: tuple[Program, Program]
    phrases: Sequence[int]  # those that count as matching

    def passages(self) -> Iterator[tuple[range, range]]:
        """The runs of tokens that are the same in both programs, and that hold a phrase which counts."""
        counted = set(self.phrases)
        left, right = (program.phrases for program in self.programs)
        places: dict[int, list[int]] = {}
        for place, phrase in enumerate(right):
            places.setdefault(phrase, []).append(place)
        start = 0
        while start < len(left):
            runs = [(_run_length(left, start, right, place), place) for place in places.get(left[start], [])[:20]]
            length, place = max(runs, default=(0, 0))
            tokens = range(start, start + length + PHRASE - 1)
            if length and not counted.isdisjoint(left[start : start + length]):
                yield tokens, range(place, place + len(tokens))
            start = tokens.stop if length else start + 1


def find_matches(programs: Mapping[str, Program], starters: Mapping[str, str]) -> list[Match]:
    """Compare the programs of each language with each other. Returns the pairs that stand out, the most alike first."""
    given = {phrase for path, text in starters.items() for phrase in Program({path: text}).phrases}
    languages: dict[str, dict[str, Sequence[int]]] = {}
    for key, program in programs.items():
        added = set(range(len(program.lines))) - program.covered_by(given)
        phrases = _phrases_within(program, added)
        if len(program.lines) >= MIN_TOKENS and len(phrases) >= MIN_OWN_PHRASES:
            languages.setdefault(program.language_at(added), {})[key] = phrases
    matches = [
        Match(share, (one, other), (programs[one], programs[other]), phrases)
        for own in languages.values()
        for share, one, other, phrases in _outstanding(own)
    ]
    return sorted(matches, key=lambda match: -match.share)


def _phrases_within(program: Program, positions: set[int]) -> Sequence[int]:
    """The distinct phrases that have at least half of their tokens at these positions."""
    inside = [position in positions for position in range(len(program.lines))]
    return array("q", {each for at, each in enumerate(program.phrases) if 2 * sum(inside[at : at + PHRASE]) >= PHRASE})


def _outstanding(own: Mapping[str, Sequence[int]]) -> Iterator[tuple[int, str, str, Sequence[int]]]:
    """The share, the keys and the common phrases of each pair that is far more alike than is usual here.

    A phrase weighs 1 if one or two programs have it, 1/2 if three do, 1/3 if four do, and so on.
    """
    holders = Counter(phrase for phrases in own.values() for phrase in phrases)
    most = max(LARGEST_RING, len(own) // 10)
    weights = {phrase: 1 / max(1, times - 1) for phrase, times in holders.items() if times <= most}
    totals = {key: fsum(weights.get(phrase, 0) for phrase in phrases) for key, phrases in own.items()}
    rare = {key: {each for each in phrases if 1 < holders[each] <= most} for key, phrases in own.items()}
    shares = {
        (one, other): round(100 * fsum(map(weights.__getitem__, rare[one] & rare[other])) / smaller)
        for one, other in combinations(own, 2)
        if (smaller := min(totals[one], totals[other]))
    }
    usual = median_low([0, *shares.values()])  # with the 0, a lone pair is not its own measure
    limit = usual + MIN_LEAD + SMALL_CLASS_LEAD / len(own)
    sizes = {key: sum(phrase in weights for phrase in phrases) for key, phrases in own.items()}
    for (one, other), share in shares.items():
        both = rare[one] & rare[other]
        is_sure = 100 * len(both) >= SURE_SHARE * min(sizes[one], sizes[other])
        if len(both) >= MIN_PHRASES and (share >= limit or is_sure):
            yield share, one, other, array("q", both)


def _run_length(left: Sequence[int], start: int, right: Sequence[int], place: int) -> int:
    """Count the phrases that are the same from `start` in one list, and from `place` in the other."""
    most = min(len(left) - start, len(right) - place)
    return next((step for step in range(most) if left[start + step] != right[place + step]), most)
