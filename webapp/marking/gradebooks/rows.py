"""What all gradebooks have in common: rows of students, their names, and numbers."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from io import StringIO
from typing import NamedTuple

from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal

_MAX_WORDS_IN_A_NAME = 8


class StudentRow(NamedTuple):
    """One student's row in a gradebook."""

    student: str
    id: str
    cells: list[str]
    names: set[str]  # all that the student may be known by, normalized
    group: str = ""
    status: str = ""  # Moodle's words about what was handed in


class Layout(NamedTuple):
    """Where a gradebook has its students, and where their marks go."""

    students: list[StudentRow]
    column: int
    maximum: str
    comments: int | None = None


def read_table(data: bytes) -> tuple[list[list[str]], str]:
    """Read a CSV file's rows, and its delimiter. Blank rows are dropped, and no row is shorter than the first."""
    text = re.sub(r"^sep=.\n", "", decode(data).lstrip())
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = [row for row in csv.reader(StringIO(text), delimiter=delimiter) if any(map(str.strip, row))]
    except csv.Error as error:
        raise Refusal.because(f"This can’t be read as CSV: {error}.") from None
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows] or [[]], delimiter


def parse_number(cell: str) -> Decimal | None:
    """Parse a cell as a number, such as 7.5, 7,5 or 1,000.00. None if it is not one."""
    text = "".join(cell.split())
    if re.fullmatch(r"\d{1,3}(?:,\d{3}\.|\.\d{3},)\d+", text):
        text = re.sub(r"[.,]", "", text, count=1)
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"\d{1,6}(?:[.,]\d{1,6})?", text) else None


def parse_id(cell: str) -> str:
    """Read an id, without Moodle's word “Participant” before it or a spreadsheet's “.0” after it."""
    return re.sub(r"^\D+\s(?=\d+$)", "", cell.strip().removesuffix(".0"))


def normalize(text: str) -> str:
    """Reduce a text to its letters and digits, in lower case and without accents, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def name_forms(cells: Iterable[str]) -> set[str]:
    """List the normalized names in these cells. “Lee, Ann” also gives annlee, and ann@x.org also gives ann."""
    forms = [(cell, cell.partition("@")[0], "".join(reversed(cell.split(",")))) for cell in cells]
    return {normalize(form) for each in forms for form in each} - {""}


def is_name_of(row: StudentRow, name: str) -> bool:
    """Whether a name in a download is that of a row's student, with the family name first or last."""
    words = row.student.replace(",", " ").split()[:_MAX_WORDS_IN_A_NAME]
    return normalize(name) in {normalize("".join(words[first:] + words[:first])) for first in range(len(words))}
