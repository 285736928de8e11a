"""The file by_hand.csv as a table: read as any spreadsheet saves it, and written back with the teacher's cells."""

import csv
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Sequence
from io import StringIO

from webapp.checking.marks_table import heading_key
from webapp.formats.decoding import decode
from webapp.formats.problems import Problem, Refusal
from webapp.formats.spreadsheet import escape_formula, line_writer
from webapp.formats.values import SPACES


class Table:
    """The rows of the file. A row is known by its number, which a spreadsheet counts from 1."""

    def __init__(self, data: bytes, columns: Sequence[str]) -> None:
        """Parse the file, and add those of the `columns` that it lacks. Raises a Refusal if it is no such table."""
        self._data, self.is_changed = data, not data
        text = decode(data) if data else line_writer()(columns)
        hint = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
        self._first_line, text = (f"sep={hint[1]}\n", text[hint.end() :]) if hint else ("", text)
        self._delimiter = hint[1] if hint else _find_delimiter(text)
        self._rows = _parse(text, self._delimiter)
        self._header_number = next((n for n, row in enumerate(self._rows, 1) if "student" in map(heading_key, row)), 0)
        if not self._header_number:
            raise Refusal.because("Expected a row of headings, such as student,id. No column is headed “student”.")
        header = self._rows[self._header_number - 1]
        self._refuse_unclear_columns(header, columns)
        self.added_columns = [name for name in columns if heading_key(name) not in map(heading_key, header)]
        self.is_changed |= bool(self.added_columns)
        header += self.added_columns
        self._width, self._places = len(header), {heading_key(name): place for place, name in enumerate(header)}
        for row in self._rows:
            row += [""] * (self._width - len(row))

    def _refuse_unclear_columns(self, header: list[str], columns: Sequence[str]) -> None:
        """Raise a Refusal if one of the `columns` is there twice, or if a row's cells may have slipped to the right."""
        headings = list(map(heading_key, header))
        twice = [name for name in columns if headings.count(heading_key(name)) > 1]
        problems = [Problem(f"Two columns are headed “{name}”. Keep one.") for name in twice]
        problems += [
            Problem(f"Row {number}: It has more cells than there are headings. Put a cell with a comma in quotes.")
            for number, row in enumerate(self._rows, 1)
            if len(row) > len(header) and (self._delimiter == "," or "".join(row[len(header) :]).strip())
        ]
        if problems:
            raise Refusal(problems)

    def row_numbers(self) -> list[int]:
        """The numbers of all rows but the headings, which sorting may have moved."""
        return [number for number in range(1, len(self._rows) + 1) if number != self._header_number]

    def get(self, number: int, column: str) -> str:
        """The text of a cell."""
        return plain_text(self._rows[number - 1][self._places[heading_key(column)]])

    def put(self, number: int, column: str, text: str) -> None:
        """Set the text of a cell, so that no spreadsheet runs it. This doesn't set `is_changed`."""
        self._rows[number - 1][self._places[heading_key(column)]] = escape_formula(text.strip(SPACES))

    def add_row(self) -> int:
        """Add an empty row at the end, and return its number."""
        self._rows.append([""] * self._width)
        self.is_changed = True
        return len(self._rows)

    def as_bytes(self) -> bytes:
        """Write the table with the delimiter that it came with, in an encoding that Excel recognizes."""
        text = self._first_line + "".join(map(line_writer(self._delimiter), self._rows))
        if self._data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            return text.encode("utf-16")
        return text.encode("utf-8" if text.isascii() and not self._data.startswith(BOM_UTF8) else "utf-8-sig")


def plain_text(cell: str) -> str:
    """A cell's text without the spaces around it, or the apostrophe that keeps it from being a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", cell.strip(SPACES))


def _find_delimiter(text: str) -> str:
    """Find the character that parts the heading “student” from its neighbour."""
    found = re.search(r'(?im)(?:^|([,;\t|]))[ "]*student[ "]*(?:([,;\t|])|$)', text)
    return (found and (found[2] or found[1])) or ","


def _parse(text: str, delimiter: str) -> list[list[str]]:
    """Split CSV into rows. Raises a Refusal that names the row where the quotes are wrong."""
    reader: Iterable[list[str]] = csv.reader(StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise Refusal.because(f"Row {len(rows) + 1}: This can’t be read as CSV: {error}. Check its quotes.") from None
    return rows
