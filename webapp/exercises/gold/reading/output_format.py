"""What the course's two outputs have in common, once they are read."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from webapp.checking.verdicts import Row
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Entry, PotIndex

CELL_BREAK = "\x01"  # parts the cells in a report's key; no decoded text holds it
Keys = tuple[str, ...]
"""Some lines, in the form in which they are compared."""

# What a word processor makes of plain punctuation.
_TYPESET = {"…": "...", "‘": "'", "’": "'", "“": '"', "”": '"'}
_COURSES_STRAY_SPACE = re.compile(r"Durin (?=[ ,]|$)", re.MULTILINE)  # it is in the course's config
_LOST_LETTER = re.compile(r"[\ufffd\x80-\x9f]")
# All white space but the line end, and what is invisible. Spelt out, it is found several times quicker than by \s.
_SPACING = re.compile(r"[\t\x0b-\r\x1c-\x1f\x85\xa0\xad\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000]+")


def strict_key(text: str) -> str:
    """The same text, however its accents and punctuation are typeset and whatever stands for a letter that was lost."""
    if "Durin " in text:
        text = _COURSES_STRAY_SPACE.sub("Durin", text)
    if text.isascii():
        return text
    for typeset, typed in _TYPESET.items():
        text = text.replace(typeset, typed)
    return _LOST_LETTER.sub("?", unicodedata.normalize("NFC", text))


def loose_key(text: str) -> str:
    """Also without spacing and letter case."""
    return _SPACING.sub("", strict_key(text).replace(" ", "")).casefold()  # `sub` holds every piece in memory


@dataclass
class WrittenDay:
    """What an output says of one day. Names are loose, and what it doesn't say is None."""

    day: int | None = None
    returns: list[PotIndex] = field(default_factory=list)
    loads: dict[PotIndex, tuple[str, int]] = field(default_factory=dict)  # the names as listed, and the coins
    departures: list[tuple[PotIndex, list[str]]] = field(default_factory=list)
    vault: int | None = None
    problem: str = ""  # with how it is written
    is_readable: bool = True


class OutputFormat(Hashable, Protocol):
    """The report's or the transcript's way of setting out days."""

    name: ClassVar[str]
    ending: ClassVar[str]  # what follows the last day

    def day_writer(self, config: Config) -> Callable[[Entry], str]: ...

    def standard(self) -> "OutputFormat":
        """The layout of our own output, where this one is a spreadsheet's copy of it."""

    def keys(self, lines: Sequence[str]) -> list[str]:
        """A loose key for each line. That of a blank line is empty."""

    def day_starts(self, keys: Sequence[str]) -> tuple[list[int], int, int]:
        """The line on which each day starts, that on which the last one is over, and that on which the ending is."""

    def names(self, keys: Sequence[str]) -> set[str]: ...

    def is_output_line(self, key: str) -> bool:
        """Whether a line is meant as part of the output, however wrong it is."""

    def read_day(self, keys: Keys) -> WrittenDay: ...

    def side_by_side(self, expected: Sequence[str], actual: Sequence[str], first_line: int) -> list[Row]: ...
