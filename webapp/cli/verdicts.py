"""A result in a terminal: what is wrong, where to look, and then the evidence."""

from collections.abc import Iterator
from textwrap import fill

from webapp.checking.mistakes import Catalogue
from webapp.checking.verdicts import Result

WIDTH = 110


def wrapped(text: str, indent: int) -> str:
    return fill(text, WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent, break_on_hyphens=False) + "\n"


def in_words(result: Result, mistakes: Catalogue) -> Iterator[str]:
    day = result.first_day if result.fault_day is None else result.fault_day
    yield f"{result.file}: {result.verdict}{'' if day is None else f' from day {day}'}. {result.whole_message}\n"
    if result.verdict == "mismatch":
        yield f"  {result.diagnosis_lead}\n"
    for code, title, hint in result.findings(mistakes):
        yield f"    {code}: {title}.\n{wrapped(hint, 6)}"
    yield from (f"    {pattern}\n" for pattern in result.patterns)
    for excerpt in result.excerpts[-1:]:
        for row in [row for row in excerpt.rows if row.differs][:3]:
            yield f"  Day {excerpt.day}{', ' + row.label.lower() if row.label else ''}\n"
            yield f"    expected: {row.expected or '(nothing)'}\n    found:    {row.actual or '(nothing)'}\n"
    yield from (f"  Note: {note}\n" for note in result.notes)
