"""Show one day of a student's output beside the expected text."""

from webapp.checking.verdicts import Excerpt, ExcerptRow
from webapp.exercises.gold.reading.output import Output
from webapp.formats.words import printable, shorten

_ROWS_SHOWN, _ROWS_BEFORE, _LONGEST_SHOWN = 14, 3, 240


def excerpt(output: Output, day: int, expected: str, last_day: int) -> Excerpt:
    """Pair the output's lines for a day with the `expected` lines, keeping those around the first difference."""
    ends_here = day >= last_day and len(output.days) <= day + 1
    if ends_here or day > last_day:
        expected += output.format.ending
    rows = output.format.side_by_side(expected.split("\n")[:-1], *output.day_lines(day, with_ending=ends_here))
    first = next((index for index, row in enumerate(rows) if row.differs), 0)
    start = max(0, first - _ROWS_BEFORE) if len(rows) > _ROWS_SHOWN // 2 else 0
    shown = [
        ExcerptRow(label, _shown(ours), _shown(theirs), differs)
        for label, ours, theirs, differs in rows[start : start + _ROWS_SHOWN]
    ]
    return Excerpt(day=day, rows=shown)


def _shown(text: str) -> str:
    """Shorten a line and replace its unprintable characters, so that it can be shown."""
    return printable(shorten(text, _LONGEST_SHOWN))
