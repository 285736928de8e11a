"""Compare one output's text with what programs with mistakes print. Each program is played only while they agree."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, Piece
from webapp.exercises.gold.mistakes import COMMONEST_VARIANTS, HARMLESS
from webapp.exercises.gold.mistakes.further_rules import LACKS
from webapp.exercises.gold.reading.output_format import CELL_BREAK

# A search may do this much work (see RunCache), or play the output's days this many times if that is more.
_MIN_WORK, _MIN_RUNS = 30_000_000, 6
_LONGEST_START = 60_000  # characters; suspects are not filtered by a longer start of the output
_LONGEST_KEPT = 500_000  # characters; the runs for a longer output would fill the memory
_ENDLESS_AFTER = 50  # days, added to the length of the right run


class Budget:
    """The number of days that a search may still play. Cached days count too, so no result depends on the cache."""

    def __init__(self, days: int) -> None:
        self.days = days

    def spend(self, days: int) -> None:
        """Take these days off the budget. Raise TooMuchWork if there were not enough."""
        self.days -= days
        if self.days < 0:
            raise TooMuchWork


class Target(NamedTuple):
    """The output that is to be explained."""

    text: str  # the comparison keys of its lines, each with a line end
    days: int
    is_cut_off: bool
    has_crashed: bool
    may_be_endless: bool


class Stop(NamedTuple):
    """How far a program has got when it has printed all of the target."""

    whole_days: int
    is_in_mid_day: bool = False
    is_endless: bool = False
    is_done: bool = False


class TextMatcher:
    """The search's `Matcher` for one target. `stops` has a Stop for each program that was found to print all of it.

    `right_days` is the length of the right run. Several matchers may share one `budget`.
    """

    harmless: Sequence[Variant] = HARMLESS.variants

    def __init__(self, outputs: MistakenOutputs, target: Target, right_days: int, budget: Budget | None = None) -> None:
        self._outputs, self.target, self._right_days = outputs, target, right_days
        self.further_rules = outputs.further_rules
        self.common: Sequence[Variant] = [*map(LACKS.__getitem__, self.further_rules), *COMMONEST_VARIANTS]
        self.budget = budget or Budget(max(_MIN_WORK // outputs.runs.day_weight, _MIN_RUNS * target.days))
        is_small = len(target.text) <= _LONGEST_KEPT and outputs.runs.has_room_for(target.days)
        self._get_pieces = outputs.cached_pieces if is_small else partial(outputs.pieces, keep_days=False)
        self._max_days = min(_day_limit(target.days, right_days), max(0, self.budget.days) + 1)
        self.stops: dict[Variants, Stop] = {}
        self._misfits: dict[tuple[int, str], Fit] = {}  # by a position in the target, and the wrong text for it
        outputs.runs.clear_if_full()

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        """List the variants that, added to `variants`, get the first wrong character of `fit` right."""
        has_mistake = any(variant.mistake is not HARMLESS for variant in variants)
        candidates = chain(() if fit.is_cut_short else self._outputs.variants, self.harmless if has_mistake else ())
        if fit.matched > _LONGEST_START or fit.is_cut_short:
            return candidates
        # The answer depends only on that one character, so many outputs of a class share it.
        start, known = self.target.text[: fit.matched + 1], self._outputs.known_suspects
        if (key := (variants, fit.matched, start[fit.matched :])) in known:
            self.budget.spend(known[key][1])
        else:
            replaced, days_before = replaced_rules(variants).keys(), self.budget.days
            found = [
                variant
                for variant in candidates
                if replaced.isdisjoint(variant.rules) and self._output_starts_with((*variants, variant), start)
            ]
            known[key] = found, days_before - self.budget.days
        return known[key][0]

    def _output_starts_with(self, variants: Variants, start: str) -> bool:
        """Tell whether the output of a program with these mistakes starts with the given text."""
        at = days = 0
        # Most programs fail at once, and only those with one mistake are likely to be asked for again.
        get_pieces = self._outputs.cached_pieces if len(variants) == 1 else self._outputs.pieces
        for piece, days in get_pieces(variants, self._max_days):
            if at + len(piece) >= len(start) or not start.startswith(piece, at):
                self.budget.spend(days)
                return at + len(piece) >= len(start) and piece.startswith(start[at:])
            at += len(piece)
        self.budget.spend(days)
        return start[at:] == "\n"  # a last line needs no line end

    def fit(self, variants: Variants) -> Fit:
        """Measure how much of the target a program with these mistakes prints."""
        text, at, whole_days, days = self.target.text, 0, -1, 0
        pieces = self._get_pieces(variants, self._max_days)
        for piece, days in pieces:
            whole_days += 1
            if text.startswith(piece, at):
                at += len(piece)
            elif misfit := self._misfits.get((at, piece)):
                self.budget.spend(days)
                return misfit
            elif f"{piece.rstrip(CELL_BREAK)}\n" == text[at : at + len(piece) + 2]:  # but for empty cells at the end
                at = len(text)
            else:
                return self._fit_at_difference(variants, at, whole_days, chain([(piece, days)], pieces))
        self.budget.spend(days)
        self.stops[variants] = Stop(whole_days, is_done=True)
        return Fit(at, is_exact=len(text) - at <= 1 and text[at:] in ("", "\n"))

    def _fit_at_difference(self, variants: Variants, at: int, whole_days: int, pieces: Iterator[Piece]) -> Fit:
        """Finish `fit` where the first of `pieces` is not at position `at`: the target differs there, or it stops."""
        target, (piece, days) = self.target, next(pieces)
        rest = target.text[at : at + len(piece) + 100]
        matched = at + _common_prefix_length(piece, rest)
        is_near_end = at + len(rest) == len(target.text)
        has_ended = is_near_end and rest == self._outputs.ending(variants)
        if not has_ended and matched < len(target.text) - (target.is_cut_off or target.has_crashed):
            self.budget.spend(days)
            if not is_near_end:
                self._misfits[at, piece] = Fit(matched)
            return Fit(matched)
        wanted = 1 + (self._right_days + _ENDLESS_AFTER + 1 if target.may_be_endless else 0)
        days_played = [days, *(played for _, played in islice(pieces, wanted))]
        self.budget.spend(days_played[-1])
        is_endless = target.may_be_endless and len(days_played) > wanted
        self.stops[variants] = Stop(whole_days, bool(rest) and not has_ended, is_endless, len(days_played) == 1)
        is_exact = is_endless or target.has_crashed
        return Fit(matched, is_exact=is_exact, is_cut_short=not is_exact)


def _day_limit(output_days: int, right_days: int) -> int:
    """Choose the day on which an endless program is stopped. Few values are used, so that outputs can share runs."""
    limit = 7 * right_days + 100
    while limit < output_days + 2 * right_days + 100:
        limit *= 2
    return limit


def _common_prefix_length(one: str, other: str) -> int:
    """Count the characters that two texts have in common at their start. It is quicker than os.path.commonprefix."""
    return bisect_left(range(1, len(one) + 1), True, key=lambda length: not other.startswith(one[:length]))
