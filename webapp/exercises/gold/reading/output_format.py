"""What the report and the transcript have in common, and the keys by which their lines are compared.

A comparison key is a line without the differences that a check forgives. Two lines count as the same if their keys are
equal.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from webapp.checking.verdicts import ExcerptRow
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Entry, PotIndex

CELL_BREAK = "\x01"  # separates the cells in a report's key; decoded text never contains it
Keys = tuple[str, ...]
"""The comparison keys of some lines."""

# What a word processor makes of plain punctuation.
_TYPESET = {"…": "...", "‘": "'", "’": "'", "“": '"', "”": '"'}
_SPACE_AFTER_DURIN = re.compile(r"Durin (?=[ ,]|$)", re.MULTILINE)  # the course's config has this space
_LOST_LETTER = re.compile(r"[\ufffd\x80-\x9f]")
# All white space except the line end, and invisible characters. This list is several times quicker than \s.
_SPACING = re.compile(r"[\t\x0b-\r\x1c-\x1f\x85\xa0\xad\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000]+")


def strict_key(text: str) -> str:
    """Make a text's comparison key for a strict check, which forgives only the way characters are encoded.

    Typeset quotes and dots become plain ones, accents get one Unicode form, and a lost letter becomes "?".
    """
    if "Durin " in text:
        text = _SPACE_AFTER_DURIN.sub("Durin", text)
    if text.isascii():
        return text
    for typeset, typed in _TYPESET.items():
        text = text.replace(typeset, typed)
    return _LOST_LETTER.sub("?", unicodedata.normalize("NFC", text))


def loose_key(text: str) -> str:
    """Make a text's comparison key for a normal check: its strict key, in lower case and without spaces."""
    return _SPACING.sub("", strict_key(text).replace(" ", "")).casefold()  # `replace` first, to save memory


@dataclass
class WrittenDay:
    """What an output says about one day. Names are loose keys, and a number that it doesn't give is None."""

    day: int | None = None
    returns: list[PotIndex] = field(default_factory=list)
    loads: dict[PotIndex, tuple[str, int]] = field(default_factory=dict)  # the names as listed, and the coins
    departures: list[tuple[PotIndex, list[str]]] = field(default_factory=list)
    vault: int | None = None
    thefts: list[PotIndex] | None = None  # None for a report, which doesn't show them
    problem: str = ""  # a sentence about what is wrong with the way the day is written
    is_readable: bool = True


class OutputFormat(Hashable, Protocol):
    """The interface for reading one kind of output: the report or the transcript."""

    name: ClassVar[str]
    ending: ClassVar[str]  # what follows the last day

    def day_writer(self, config: Config) -> Callable[[Entry], str]:
        """Return a function that writes one day of a run correctly in this format."""

    def standard_form(self) -> "OutputFormat":
        """Return this format as the course writes it, without a spreadsheet's separator or words for true and false."""

    def line_keys(self, lines: Sequence[str]) -> list[str]:
        """Make the loose comparison key of each line. A blank line's key is empty."""

    def find_days(self, keys: Sequence[str]) -> tuple[list[int], int, int]:
        """Find the index of each day's first line, the index after the last day, and the index after the ending."""

    def dwarf_names(self, keys: Sequence[str]) -> set[str]:
        """Collect the names of the dwarves who leave in these lines, as comparison keys."""

    def is_output_line(self, key: str) -> bool:
        """Tell whether a line is meant as part of the output, even a wrong one, and is not a prompt or the like."""

    def read_day(self, keys: Keys) -> WrittenDay:
        """Parse the lines of one day into its number, returns, departures and vault."""

    def side_by_side(self, expected: Sequence[str], actual: Sequence[str], first_line: int) -> list[ExcerptRow]:
        """Pair a day's expected lines with its actual ones for display. `first_line` is the first one's number."""
