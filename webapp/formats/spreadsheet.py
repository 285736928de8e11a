"""Write CSV safely, so that a spreadsheet never runs a user's text as a formula."""

import csv
from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Excel writes true and false in its own language.
TRUE_BY_FALSE = {
    "falsch": ["wahr"],
    "faux": ["vrai"],
    "falso": ["verdadero", "verdadeiro", "vero"],
    "onwaar": ["waar"],
    "falskt": ["sant"],
    "fałsz": ["prawda"],
    "ложь": ["истина"],
}


def line_writer(delimiter: str = ",") -> Callable[[Iterable[object]], str]:
    """Return a function that formats one row as a line of CSV."""
    # `writerow` returns whatever `write` returns, which here is the line itself.
    return csv.writer(SimpleNamespace(write=str), delimiter=delimiter, lineterminator="\n").writerow


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Format rows as lines of CSV, with formulas escaped.

    Pass numbers as numbers: the text "-3" would be escaped like a formula.
    """
    write = line_writer()
    return (write([escape_formula(cell) if isinstance(cell, str) else cell for cell in row]) for row in rows)
