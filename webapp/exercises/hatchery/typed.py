"""Each quarter's closing cash, as someone types it or copies it from a spreadsheet."""

import re
from collections.abc import Sequence
from fractions import Fraction

from webapp.exercises.hatchery.amounts import FIGURE, HEADING, Reading, taken

_LIST_MARK = re.compile(r"^\s*\d{1,3}(?:[.)] |:)")
_NUMBERED = re.compile(r"\s*(\d{1,3})(?:[\t;]|[ ,](?!\d{3}(?!\d)|\d\d?\s*$))(?=.*\d)")  # but not 1,206.03
_DASH_AFTER_HEADING = re.compile(r"(?i)(q(?:uarter)? ?\d{1,3})-")
_WORDS_AROUND_FIGURES = re.compile(
    r"(?i)\b(?:pounds?|gbp)\s*(?=$|[,;])|^\W*quarter\W+(?:closing\W)?(?:cash|balance)\W*$"
)


def typed_readings(lines: Sequence[str], opening: Fraction) -> list[Reading]:
    """The ways to read them, the likeliest first. There are none if the lines hold more than figures."""
    if not (typed := _figures(lines)):
        return []
    without_dashes = _figures([_DASH_AFTER_HEADING.sub(r"\1 ", line) for line in lines])
    return [without_dashes or typed, typed, *[typed[1:]] * (typed[0].cash == opening)]


def _figures(lines: Sequence[str]) -> Reading:
    """Empty, unless there is nothing but figures, perhaps with their quarters."""
    figures, wordless = [], [_WORDS_AROUND_FIGURES.sub("", line) for line in lines]
    marks = [_NUMBERED.match(line) for line in wordless if line.strip()]
    is_numbered = all(mark and int(mark[1]) == place for place, mark in enumerate(marks, 1))
    for number, (line, bare) in enumerate(zip(lines, wordless, strict=True), 1):
        bare = _NUMBERED.sub("", bare, count=1) if is_numbered else _LIST_MARK.sub("", HEADING.sub("", bare))
        if re.search(r"[a-zA-Z]", FIGURE.sub("", bare)):
            return []
        figures += [taken(found, number, line) for found in FIGURE.finditer(bare)]
    return figures
