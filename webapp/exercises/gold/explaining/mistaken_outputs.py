"""Generate the output of a program with given mistakes, a day at a time, and keep it for the rest of the class."""

from collections.abc import Iterator
from itertools import compress, repeat, tee
from operator import length_hint
from typing import Any, TypeVar

from webapp.checking.mistakes import Variant, Variants
from webapp.exercises.gold.explaining.beginner_printing import Printer, Printing, ReportPrinter, TranscriptPrinter
from webapp.exercises.gold.explaining.beginner_program import DayState, Logic, play
from webapp.exercises.gold.mistakes import further_rules_in, variants_under
from webapp.simulations.gold.config import Config

_MAX_KEPT_WORK, _MAX_KEPT_RUNS = 5_000_000, 25_000
_MAX_WORK_OF_A_KEPT_RUN = 400_000
_LOGIC_RULES, _PRINTING_RULES = frozenset(Logic._fields), frozenset(Printing._fields)
_NO_DAY = DayState(0, (), (), 0, 0, 0, (), (), (), ())

T = TypeVar("T")
PlayedDay = tuple[DayState, dict[Printer, str]]
"""A day, with the text that each printer has made of it."""
Piece = tuple[str, int]
"""The text of one day or of the ending, with the number of days that had to be played before it was written."""


def _rules_among(names: frozenset[str], variants: Variants) -> dict[str, Any]:
    """Collect the rules that these variants replace, but only the rules with the given names."""
    return {name: rule for variant in variants for name, rule in variant.rules.items() if name in names}


def _variants_replacing(names: frozenset[str], variants: Variants) -> Variants:
    """Select the variants that replace at least one of the rules with the given names."""
    return tuple([variant for variant in variants if not names.isdisjoint(variant.rules)])


def printing_with(variants: Variants) -> Printing:
    """Return the printing rules of a program that has these mistakes."""
    return Printing(**_rules_among(_PRINTING_RULES, variants))


def _replayable(items: Iterator[T]) -> Any:
    """Wrap an iterator so that each `__copy__()` of it starts from the beginning. Items are computed only once."""
    return tee(items, 1)[0]


class RunCache:
    """The runs of programs with mistakes on one config, each as far as any output has needed it.

    `day_weight` estimates the work of playing one day. A million is about a tenth of a second.
    """

    def __init__(self, config: Config) -> None:
        self.config, self.day_weight = config, 100 + len(config.dwarves) + 4 * len(config.pots)
        self.outputs: dict[tuple[MistakenOutputs, Variants, int], Any] = {}
        self._runs: dict[Variants, Any] = {}
        self._days: dict[DayState, PlayedDay] = {}

    def has_room_for(self, days: int) -> bool:
        """Tell whether runs of this many days are small enough to be cached."""
        return days * self.day_weight <= _MAX_WORK_OF_A_KEPT_RUN

    def clear_if_full(self) -> None:
        """Forget all runs and their outputs if they have grown past the limits, to free memory."""
        if len(self._days) * self.day_weight > _MAX_KEPT_WORK or len(self._runs) + len(self.outputs) > _MAX_KEPT_RUNS:
            self.outputs, self._runs, self._days = {}, {}, {}

    def days(self, variants: Variants, *, keep: bool) -> Iterator[PlayedDay]:
        """Iterate over the days of a program with these mistakes. With `keep`, they are cached for later calls."""
        variants = _variants_replacing(_LOGIC_RULES, variants)
        if not keep:
            return ((day, {}) for day in self._play(variants))
        if (run := self._runs.get(variants)) is None:
            run = self._runs[variants] = _replayable(map(self._shared_day, self._play(variants)))
        days: Iterator[PlayedDay] = run.__copy__()
        return days

    def _play(self, variants: Variants) -> Iterator[DayState]:
        """Start a new run of a program with these mistakes."""
        return play(self.config, Logic(**_rules_among(_LOGIC_RULES, variants)))

    def _shared_day(self, day: DayState) -> PlayedDay:
        """Return the one cached entry for all days that equal this day, so that each printer prints it only once."""
        return self._days.setdefault(day, (day, {}))


class MistakenOutputs:
    """The outputs of programs with mistakes, in one format and with the spelling of the names that `config` has."""

    def __init__(self, runs: RunCache, config: Config, format_name: str, *, strict: bool) -> None:
        self.runs, self._config, self._strict = runs, config, strict
        self.variants, self.further_rules = variants_under(config, format_name), further_rules_in(config)
        self._printer_type = ReportPrinter if format_name == "report" else TranscriptPrinter
        self._printers: dict[Variants, Printer] = {}
        self.known_suspects: dict[tuple[Variants, int, str], tuple[list[Variant], int]] = {}  # see TextMatcher

    def day_texts(self, variants: Variants, max_days: int) -> Iterator[str]:
        """Yield what a program with these mistakes prints: the text of each day, and then that of the ending."""
        return (text for text, _ in self.pieces(variants, max_days))

    def cached_pieces(self, variants: Variants, max_days: int) -> Iterator[Piece]:
        """Iterate over the same texts and counts as `pieces`, and cache them for later calls."""
        if (output := self.runs.outputs.get(key := (self, variants, max_days))) is None:
            output = self.runs.outputs[key] = _replayable(self.pieces(variants, max_days))
        pieces: Iterator[Piece] = output.__copy__()
        return pieces

    def ending(self, variants: Variants) -> str:
        """Return the ending that a program with these mistakes prints while its vault is empty."""
        return self._printer(variants).print_ending(_NO_DAY)

    def pieces(self, variants: Variants, max_days: int, *, keep_days: bool = True) -> Iterator[Piece]:
        """Play a program with these mistakes for at most `max_days`. Yield each text with the days played so far."""
        printer, day = self._printer(variants), _NO_DAY
        days_left = repeat(True, max_days)  # limits the days and counts them: some mistakes play many before printing
        days = compress(self.runs.days(variants, keep=keep_days), days_left)
        for day, texts in printer.printing.days_written(days):
            if (text := texts.get(printer)) is None:
                text = texts[printer] = printer.print_day(day)
            yield text, max_days - length_hint(days_left)
        yield printer.print_ending(day), max_days - length_hint(days_left)

    def _printer(self, variants: Variants) -> Printer:
        """Return the printer of a program with these mistakes. Programs that print in the same way share one."""
        if (variants := _variants_replacing(_PRINTING_RULES, variants)) not in self._printers:
            self._printers[variants] = self._printer_type(self._config, printing_with(variants), strict=self._strict)
        return self._printers[variants]
