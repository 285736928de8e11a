"""Cut a console into its quarters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.amounts import YEAR
from webapp.exercises.hatchery.reading.lines import Line
from webapp.simulations.hatchery.figures import MAX_QUARTERS

_NAMED_QUARTER = re.compile(
    rf"(?i)(?<![a-z])(?:{words.A_QUARTER}|^\W*#|^\W+(?=\d+/\d+\W))"
    r"(?: number| n[or])?"
    r"(?:[ #:.=]{0,3}| - )(?P<number>\d{1,3})(?![.,]?\d)"
    r"|\b(?P<ordinal>\d{1,3})(?:st|nd|rd|th)? quarter\b(?! \d)"
)
_NOT_A_HEADING = re.compile(r"(?i)\b(?:this|per|each|next|many|number of|enter)\s*$")
_QUARTERS = re.compile(r"(?i)(?<![a-z])(?:q(?:u\w{2,5}r|tr)s|seasons|rounds|turns)|\b8\b")


class Console(NamedTuple):
    """A console's lines: those before the first quarter, those of each quarter, and those after the game's end."""

    preamble: Sequence[Line]
    quarters: list[Sequence[Line]]
    ending: Sequence[Line]

    @property
    def quarters_asked(self) -> int | None:
        """The number of quarters that was typed at the start, if the console shows it."""
        typed = [
            line.typed_number
            for line in self.preamble
            if _QUARTERS.search(line.question) and 0 < (line.typed_number or 0) <= MAX_QUARTERS
        ]
        return typed[-1] if typed else None


def split_into_quarters(lines: Sequence[Line]) -> Console:
    """Cut a console at its quarters' headings. If it has none, cut it where it turns from restocking to the staff."""
    headings = min(_headings(lines), _counting_lines(lines), key=lambda series: (-len(series), series))
    restarts = list(_questions_about_staff(lines))
    is_late = headings and any(line.suppliers and line.answer for line in lines[: headings[0]])
    is_late = is_late or (headings and restarts and any(line.species for line in lines[restarts[0] + 1 : headings[0]]))
    if not (starts := restarts if is_late or len(headings) < min(2, len(restarts)) else headings):
        return Console(lines, [], [])
    quarters = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    if any(map(_restocks_twice, quarters)):  # we have missed a heading, and would mix the figures of two quarters
        return Console(lines, [], [])
    if len(quarters) > 1 and not any(line.figures for line in quarters[-1][1:]):
        quarters[-2:] = [[*quarters[-2], *quarters[-1]]]  # a last heading with nothing below it
    end = _end_of_game(quarters)
    return Console(lines[: starts[0]], [*quarters[:-1], quarters[-1][:end]], quarters[-1][end:])


def shape_of(text: str) -> str:
    """A text's letters, which are the same each time that a program prints it with other figures."""
    return "".join(filter(str.isalpha, text)).lower()


def shape_of_heading(start: str) -> str:
    """The shape of a heading, given its line up to the quarter's number. A prompt before it is left out."""
    return shape_of(re.split(r"[?:>=*#~-]", start.rstrip("0123456789 :#=.-"))[-1])


def _headings(lines: Sequence[Line]) -> list[int]:
    """Find the positions of the longest series of lines that count the quarters in the same words.

    Other lines name a quarter too, such as a hiring or a final summary, but in other words.
    """
    series: dict[str, list[int]] = defaultdict(list)
    first_number: dict[str, int] = {}
    for position, line in enumerate(lines):
        if (found := _NAMED_QUARTER.search(line.text)) and not _NOT_A_HEADING.search(line.text[: found.start()]):
            shape = shape_of_heading(line.text[: found.end()])
            number = int(found["number"] or found["ordinal"])
            if year := YEAR.search(line.text):  # "Year 2, quarter 1"
                number += 4 * (int(year[1]) - 1) if number <= 4 else 0
            if number == first_number.setdefault(shape, min(number, 1)) + len(series[shape]):
                series[shape].append(position)
    longest = max(map(len, series.values()), default=0)
    return min((each for each in series.values() if len(each) == longest), default=[])


def _counting_lines(lines: Sequence[Line]) -> list[int]:
    """Find headings in unknown words: lines of one shape that count from 1, with a supplier named between each two."""
    series: dict[str, list[int]] = defaultdict(list)
    supplier_at = -1
    for position, line in enumerate(lines):
        if line.suppliers:
            supplier_at = position
        elif line.figures and line.typed_number is None and not line.species:
            its = series[shape_of(line.text)]
            if line.figures[0].digits == str(len(its) + 1) and (not its or its[-1] < supplier_at):
                its.append(position)
    longest = max(series.values(), key=len, default=[])
    return longest if len(longest) > 1 else []


def _questions_about_staff(lines: Sequence[Line]) -> Iterator[int]:
    """Yield the position of the first question about hiring, and of the first after each choice of a supplier."""
    has_restocked, has_sold = True, False
    for position, line in enumerate(lines):
        if has_restocked and _asks_about_hiring(line):
            has_restocked = has_sold = False
            yield position
        has_sold = has_sold or bool(line.species)
        has_restocked = has_restocked or bool(has_sold and line.suppliers)


def _asks_about_hiring(line: Line) -> bool:
    question = line.question
    if line.suppliers or line.names_a_supply or _QUARTERS.search(question):
        return False
    asks_for_a_number = "?" in question or words.HOW_MANY.search(question)
    return bool(
        words.HIRING.search(question) or "+" in question or (words.STAFF.search(question) and asks_for_a_number)
    )


def _restocks_twice(lines: Sequence[Line]) -> bool:
    """Whether these lines have a typed choice of a supplier, then orders, and then another choice."""
    steps = "".join("s" if len(it.suppliers) > 1 else "o" if it.species else "" for it in lines if it.answer)
    return bool(re.search("so+s", steps[:1_000]))


def _end_of_game(quarters: Sequence[Sequence[Line]]) -> int:
    """Find where the last quarter's own lines end, and a summary of the whole game begins."""
    usual = {shape_of(line.text) for lines in quarters[:-1] for line in lines}
    last, has_paid = quarters[-1], False
    for position, line in enumerate(last):
        is_a_heading = not any(each.may_be_money for each in line.figures)
        if has_paid and is_a_heading and words.THE_END.search(line.text) and shape_of(line.text) not in usual:
            is_own_summary = len(quarters) == 1 and re.search(
                r"(?i)quarter\W*(?:\d\W*)?summary|summary (?:of|for) q", line.text
            )
            if not is_own_summary:
                return position
        has_paid = has_paid or bool(line.suppliers or words.BANKRUPT.search(line.text))
    return len(last)
