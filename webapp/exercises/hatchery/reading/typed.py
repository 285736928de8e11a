"""Reads each quarter's closing cash from a list that someone typed or copied from a spreadsheet."""

import re
from collections.abc import Sequence
from fractions import Fraction

from webapp.exercises.hatchery.reading.amounts import AMOUNT_PATTERN, HEADING, Reading, parse_balance

_LIST_MARK = re.compile(r"^\s*\d{1,3}(?:[.)] |:)")
_NUMBERED = re.compile(r"\s*(\d{1,3})(?:[\t;]|[ ,](?!\d{3}(?!\d)|\d\d?\s*$))(?=.*\d)")  # but not 1,206.03
_DASH_AFTER_HEADING = re.compile(r"(?i)(q(?:uarter)? ?\d{1,3})-")
_WORDS_AROUND_FIGURES = re.compile(
    r"(?i)\b(?:pounds?|gbp)\s*(?=$|[,;])|^\W*quarter\W+(?:closing\W)?(?:cash|balance)\W*$"
)


def read_typed_cash(lines: Sequence[str], opening_cash: Fraction) -> list[Reading]:
    """List the ways to read a typed list of amounts as each quarter's closing cash, the likeliest first.

    The result is empty if the lines hold other text too, as a program's output does.
    """
    if not (typed := _read_amounts(lines)):
        return []
    without_dashes = _read_amounts([_DASH_AFTER_HEADING.sub(r"\1 ", line) for line in lines])
    without_opening = [typed[1:]] if typed[0].cash == opening_cash else []
    return [without_dashes or typed, typed, *without_opening]


def _read_amounts(lines: Sequence[str]) -> Reading:
    """Read all amounts in the lines. Return none if the lines hold more than amounts and quarter numbers."""
    amounts, wordless = [], [_WORDS_AROUND_FIGURES.sub("", line) for line in lines]
    marks = [_NUMBERED.match(line) for line in wordless if line.strip()]
    is_numbered = all(mark and int(mark[1]) == place for place, mark in enumerate(marks, 1))
    for number, (line, bare) in enumerate(zip(lines, wordless, strict=True), 1):
        bare = _NUMBERED.sub("", bare, count=1) if is_numbered else _LIST_MARK.sub("", HEADING.sub("", bare))
        if re.search(r"[a-zA-Z]", AMOUNT_PATTERN.sub("", bare)):
            return []
        amounts += [parse_balance(found, number, line) for found in AMOUNT_PATTERN.finditer(bare)]
    return amounts
