"""CSV whose text a spreadsheet reads as text."""

import csv
from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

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
    """Gives a function from a row to its line: `writerow` returns whatever `write` does."""
    return csv.writer(SimpleNamespace(write=str), delimiter=delimiter, lineterminator="\n").writerow


def defused(text: str) -> str:
    """So that it doesn't run as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Numbers must come as numbers, or a negative one would be defused."""
    write = line_writer()
    return (write([defused(cell) if isinstance(cell, str) else cell for cell in row]) for row in rows)
