"""Mistaken programs, played for as long as they agree with an output. A class's outputs share what was played."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain, islice, tee
from typing import Any, NamedTuple

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.gold.explaining.beginner_printing import Printing, ReportPrinter, TranscriptPrinter
from webapp.exercises.gold.explaining.beginner_program import DayState, Logic, play
from webapp.exercises.gold.mistakes import COMMONEST_VARIANTS, HARMLESS, VARIANTS_BY_FORMAT
from webapp.exercises.gold.reading.output_format import CELL_BREAK
from webapp.simulations.gold.config import Config

# Work is counted in days, each weighed by the size of the company. A million is about a tenth of a second.
_LEAST_WORK, _RUNS_OF_WORK = 30_000_000, 6
_MOST_KEPT_WORK, _MOST_KEPT_RUNS = 5_000_000, 20_000
_LONGEST_SHARED = 60_000  # characters; what a longer output has played would fill the memory
_RULES, _PRINTING = frozenset(Logic._fields), frozenset(Printing._fields)


class _Played:
    """A day, which all programs that come to it share, with its text by each printer."""

    __slots__ = "day", "texts"

    def __init__(self, day: DayState) -> None:
        self.day, self.texts = day, dict[object, str]()


_NO_DAY = _Played(DayState(0, (), (), 0, 0, 0, (), (), (), ()))


class Budget:
    def __init__(self, days: int) -> None:
        self.days = days

    def spend(self, days: int) -> None:
        self.days -= days
        if self.days < 0:
            raise TooMuchWork

    def paid_for(self, days: Iterable[_Played]) -> Iterator[_Played]:
        for day in days:
            self.days -= 1
            if self.days < 0:
                raise TooMuchWork
            yield day


def _only(fields: frozenset[str], variants: Variants) -> dict[str, Any]:
    return {name: rule for name, rule in replaced_rules(variants).items() if name in fields}


def _changing(fields: frozenset[str], variants: Variants) -> Variants:
    return tuple([variant for variant in variants if not fields.isdisjoint(variant.rules)])


def _length_alike(one: str, other: str) -> int:
    """os.path.commonprefix takes a step of Python for each character."""
    return bisect_left(range(1, len(one) + 1), True, key=lambda length: not other.startswith(one[:length]))


def rules_with(variants: Variants) -> Logic:
    return Logic(**_only(_RULES, variants))


def printing_with(variants: Variants) -> Printing:
    return Printing(**_only(_PRINTING, variants))


class RunCache:
    """The days of each program, as far as any output has needed them."""

    def __init__(self, config: Config) -> None:
        self.config, self.weight = config, 100 + len(config.dwarves) + 4 * len(config.pots)
        self._runs: dict[Variants, Iterator[_Played]] = {}
        self._days: dict[DayState, _Played] = {}

    def make_room(self) -> None:
        if len(self._days) * self.weight > _MOST_KEPT_WORK or len(self._runs) > _MOST_KEPT_RUNS:
            self._runs, self._days = {}, {}

    def of(self, variants: Variants, *, shared: bool) -> Iterator[_Played]:
        if not shared:
            return map(_Played, play(self.config, rules_with(variants)))
        if (variants := _changing(_RULES, variants)) not in self._runs:
            (self._runs[variants],) = tee(map(self._known, play(self.config, rules_with(variants))), 1)
        return copy(self._runs[variants])

    def _known(self, day: DayState) -> _Played:
        return self._days.setdefault(day, _Played(day))


class _Printer(NamedTuple):
    day: Callable[[DayState], str]
    ending: Callable[[DayState], str]
    days_kept: Callable[[Iterable[Any]], Iterable[Any]]


class MistakenOutputs:
    """Those that write one layout, with one spelling of the names."""

    def __init__(self, runs: RunCache, spelt: Config, output_format: str, *, strict: bool) -> None:
        self.runs, self.variants, self._spelt, self._strict = runs, VARIANTS_BY_FORMAT[output_format], spelt, strict
        self._kind = ReportPrinter if output_format == "report" else TranscriptPrinter
        self._printers: dict[Variants, _Printer] = {}
        self.suspects: dict[tuple[Variants, int, str], tuple[list[Variant], int]] = {}

    def printer(self, variants: Variants) -> _Printer:
        if (variants := _changing(_PRINTING, variants)) not in self._printers:
            printer = self._kind(self._spelt, rules := printing_with(variants), strict=self._strict)
            self._printers[variants] = _Printer(printer.day, printer.ending, rules.days_kept)
        return self._printers[variants]

    def day_texts(
        self, variants: Variants, most_days: int, budget: Budget | None = None, *, shared: bool = True
    ) -> Iterator[str]:
        """Each day's text, and then the ending's."""
        (write, ending, days_kept), last = self.printer(variants), _NO_DAY
        days: Iterable[_Played] = islice(self.runs.of(variants, shared=shared), most_days)
        for last in days_kept(budget.paid_for(days) if budget else days):
            if (text := last.texts.get(write)) is None:
                text = last.texts[write] = write(last.day)
            yield text
        yield ending(last.day)


class Target(NamedTuple):
    text: str  # the keys of its lines, each with a line end
    days: int
    is_cut_off: bool
    has_crashed: bool
    may_be_endless: bool


class Stop(NamedTuple):
    """Where a program that reproduces an output stands when that ends."""

    days: int  # that are whole
    is_in_mid_day: bool = False
    is_endless: bool = False
    is_done: bool = False


class TextMatcher:
    common: Sequence[Variant] = COMMONEST_VARIANTS
    harmless: Sequence[Variant] = HARMLESS.variants

    def __init__(
        self, programs: MistakenOutputs, target: Target, right_days: int, budget: Budget | None = None
    ) -> None:
        """Several trials may share one `budget`."""
        self._programs, self.target, self._right_days = programs, target, right_days
        self._is_shared, weight = len(target.text) <= _LONGEST_SHARED, programs.runs.weight
        self._most_days = max(target.days, 5 * right_days) + 2 * right_days + 100
        self.budget = budget or Budget(max(_LEAST_WORK // weight, _RUNS_OF_WORK * target.days))
        self.stops: dict[Variants, Stop] = {}
        programs.runs.make_room()

    def suspects(self, variants: Variants, fit: Fit) -> Iterable[Variant]:
        real = [variant for variant in variants if variant.mistake is not HARMLESS]
        tried = chain(() if fit.is_cut_short else self._programs.variants, HARMLESS.variants if real else ())
        if fit.matched > _LONGEST_SHARED or fit.is_cut_short:
            return tried
        # Who gets past a difference depends only on its first character.
        start = self.target.text[: fit.matched + 1]
        if (key := (variants, fit.matched, start[fit.matched :])) not in self._programs.suspects:
            replaced, before = replaced_rules(variants).keys(), self.budget.days
            found = [
                variant
                for variant in tried
                if replaced.isdisjoint(variant.rules) and self._begins((*variants, variant), start)
            ]
            self._programs.suspects[key], self.budget.days = (found, before - self.budget.days), before
        found, cost = self._programs.suspects[key]
        self.budget.spend(cost)  # so that a result doesn't depend on what was checked before
        return found

    def _begins(self, variants: Variants, start: str) -> bool:
        at = 0
        for piece in self._programs.day_texts(variants, self._most_days, self.budget):
            if at + len(piece) >= len(start):
                return piece.startswith(start[at:])
            if not start.startswith(piece, at):
                return False
            at += len(piece)
        return start[at:] == "\n"  # a last line needs no end

    def fit(self, variants: Variants) -> Fit:
        target, text, at = self.target, self.target.text, 0
        for day, piece in enumerate(day_texts := self._pieces(variants)):
            if text.startswith(piece, at):
                at += len(piece)
                continue
            rest = text[at : at + len(piece) + 100]
            reach = at + _length_alike(piece, rest)
            if f"{piece.rstrip(CELL_BREAK)}\n" == rest:  # empty cells at the end of a line don't count
                at = len(text)
                continue
            has_ended = rest == self._programs.printer(variants).ending(_NO_DAY.day)
            if not (has_ended or reach >= len(text) - (target.is_cut_off or target.has_crashed)):
                self.stops[variants] = Stop(day)
                return Fit(reach)
            is_done = next(day_texts, None) is None
            is_endless = target.may_be_endless and self._goes_on_and_on(day_texts)
            self.stops[variants] = Stop(day, bool(rest) and not has_ended, is_endless, is_done)
            is_exact = is_endless or target.has_crashed
            return Fit(reach, is_exact=is_exact, is_cut_short=not is_exact)
        self.stops[variants] = Stop(day, is_done=True)
        return Fit(at, is_exact=text[at:] in ("", "\n"))

    def _goes_on_and_on(self, day_texts: Iterator[str]) -> bool:
        return next(islice(day_texts, self._right_days + 50, None), None) is not None

    def _pieces(self, variants: Variants) -> Iterator[str]:
        return self._programs.day_texts(variants, self._most_days, self.budget, shared=self._is_shared)
