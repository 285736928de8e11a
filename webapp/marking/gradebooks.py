"""Canvas's gradebook export and Moodle's grading worksheet, written back as they came but for the marks."""

import csv
import re
import unicodedata
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import StringIO
from typing import NamedTuple

from pydantic import BaseModel

from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal, describe
from webapp.formats.spreadsheet import line_writer
from webapp.formats.words import listing
from webapp.marking.marks import rounded

NEW_COLUMN = "Gold Fetchers"
_OURS = "Gold Fetchers: "  # before a comment, which tells it from the teacher's own
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_LIKELY_TITLE = re.compile(r"\b(?:gold(?:fetchers?)?|dwar(?:fs?|ves)|proj\w*\W*3)\b", re.IGNORECASE)


class Listed(NamedTuple):
    student: str
    id: str
    row: list[str]
    names: set[str]  # all that the student may be known by, in plain letters


class Entered(BaseModel):
    """What we have written in a class's gradebook. Any other mark there is the teacher's own."""

    heading: str = ""
    marks: dict[str, list[Decimal]] = {}  # by the student's id


class Gradebook:
    def __init__(self, data: bytes, points: Decimal, column: str | None, earlier: Entered | None = None) -> None:
        """Raises a Refusal if it is neither system's."""
        self.entered = earlier.model_copy(deep=True) if earlier else Entered()
        text = re.sub(r"^sep=.\n", "", decode(data).lstrip())
        self._mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
        self._delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            rows = [row for row in csv.reader(StringIO(text), delimiter=self._delimiter) if any(map(str.strip, row))]
        except csv.Error as error:
            raise Refusal.because(f"This can’t be read as CSV: {error}.") from None
        self._header, *self._rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows] or [[]]
        self._points, self._is_capped = points, False
        self._comments: int | None = None
        if _plain_cells(self._header[:2]) == ["student", "id"]:
            self.students, self._column, self._most = self._as_canvas(column)
        else:
            self.students, self._column, self._most = self._as_moodle()
        self.entered.heading = self._header[self._column].strip()

    def _as_canvas(self, title: str | None) -> tuple[list[Listed], int, str]:
        known_by = [
            place for place, name in enumerate(_plain_cells(self._header)) if name.startswith(("student", "sis"))
        ]
        students = [
            Listed(row[0], row[1].strip().removesuffix(".0"), row, _names(row[place] for place in known_by))
            for row in self._rows
            if row[1].strip()
        ]
        maxima = next((row for row in self._rows if "points possible" in row[0].lower()), None)
        titles = {
            place: name
            for place, name in enumerate(map(str.strip, self._header))
            if _ASSIGNMENT.fullmatch(name) or name == NEW_COLUMN
        }
        if title:
            chosen = [
                place
                for place, name in titles.items()
                if _plain(title) in _plain_cells([name, name.rpartition(" (")[0]])
            ]
            if len(chosen) != 1:
                raise Refusal.because(
                    f"No one column is headed {describe(title)}. It has {listing(list(titles.values())) or 'none'}."
                )
        else:
            as_before = [place for place, name in titles.items() if name == self.entered.heading]
            likely = [place for place, name in titles.items() if _LIKELY_TITLE.search(name)]
            empty = [place for place in titles if not any(each.row[place].strip() for each in students)]
            chosen = as_before or [place for place in likely if place in empty] or likely
            chosen = chosen or ([] if self.entered.heading == NEW_COLUMN else empty)
        if len(chosen) != 1:
            chosen = [len(self._header)]
            for row in (self._header, *self._rows):
                row.insert(chosen[0], NEW_COLUMN if row is self._header else str(self._points) if row is maxima else "")
        return students, chosen[0], maxima[chosen[0]] if maxima else ""

    def _as_moodle(self) -> tuple[list[Listed], int, str]:
        """Its headings are in the teacher's language. The maximum is the last number that all rows share."""
        ids = [re.fullmatch(r"\D+(\d+)", row[0].strip()) for row in self._rows]
        headings = _plain_cells(self._header)
        shared = [place for place in range(2, len(headings)) if len({_number(row[place]) for row in self._rows}) == 1]
        maxima = [place for place in shared if _number(self._rows[0][place])]
        if not (ids and all(ids) and maxima):
            raise Refusal.because(
                "This is neither Canvas’s gradebook export (which begins Student,ID) nor Moodle’s grading worksheet "
                "for an assignment that is marked in points."
            )
        most = headings.index("maximumgrade") if "maximumgrade" in headings else maxima[-1]
        column = headings.index("grade") if "grade" in headings else most - 1
        if "feedbackcomments" in headings:
            self._comments = headings.index("feedbackcomments")
        elif "grade" not in headings and len(headings) > most + 4 and not all(row[-1] for row in self._rows):
            self._comments = len(headings) - 1
        self._is_capped = True  # Moodle takes nothing over the maximum
        students = [
            Listed(row[1] if column > 1 else row[0], found[1], row, _names(row[1:column]))
            for row, found in zip(self._rows, ids, strict=True)
            if found
        ]
        return students, column, self._rows[0][most]

    def rows_for(self, works: Sequence[tuple[str, str]]) -> list[Listed | None]:
        """For each name and id. The ids settle it if they are this system's. No row goes to two students."""
        by_id = {each.id: each for each in self.students}
        numbers = [its_id for _, its_id in works if its_id.isdecimal()]
        has_our_ids = 2 * sum(its_id in by_id for its_id in numbers) >= len(numbers)
        rows = [
            by_id.get(its_id)
            if its_id.isdecimal() and (has_our_ids or student.islower())  # as Canvas writes a name
            else self._called(student, its_id)
            for student, its_id in works
        ]
        claims = Counter(row.id for row in rows if row)
        return [
            row if row and (claims[row.id] == 1 or row.id == its_id) else None
            for row, (_, its_id) in zip(rows, works, strict=True)
        ]

    def _called(self, *names: str) -> Listed | None:
        """By name, login or address, if that is only one student's."""
        wanted = _names(names)
        found = [each for each in self.students if wanted & each.names]
        return found[0] if len(found) == 1 else None

    def fill_in(self, listed: Listed, mark: Decimal, comment: str) -> bool:
        """The mark is scaled to the gradebook's own maximum. False if another, of the teacher's, stays there."""
        most = _number(self._most) or self._points
        scaled = rounded((min(mark, self._points) if self._is_capped else mark) * most / self._points)
        ours, there = self.entered.marks.get(listed.id, []), listed.row[self._column].strip()
        if there and _number(there) not in [*ours, scaled]:
            return False
        self.entered.marks[listed.id] = sorted({*ours, scaled})
        has_commas = "," in self._most or (self._delimiter == ";" and "." not in self._most)
        listed.row[self._column] = str(scaled).replace(".", "," if has_commas else ".")
        if self._comments and (listed.row[self._comments].strip() or _OURS).startswith(_OURS):
            listed.row[self._comments] = _OURS + comment
        return True

    def as_bytes(self) -> bytes:
        """Its cells are the course system's own, and must come back to it unchanged."""
        return self._mark + "".join(map(line_writer(self._delimiter), [self._header, *self._rows])).encode()


def _number(cell: str) -> Decimal | None:
    return Decimal(cell.replace(",", ".")) if re.fullmatch(r"\s*\d{1,6}(?:[.,]\d{1,6})?\s*", cell) else None


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def _plain_cells(cells: Sequence[str]) -> list[str]:
    return list(map(_plain, cells))


def _names(cells: Iterable[str]) -> set[str]:
    """“Example, Ann” is also Ann Example, and an address also the user's name."""
    forms = [(cell, cell.partition("@")[0], "".join(reversed(cell.split(",")))) for cell in cells]
    return {_plain(form) for each in forms for form in each} - {""}
