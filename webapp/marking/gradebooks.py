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
from webapp.marking.scheme import round_mark

NEW_COLUMN = "Gold Fetchers"
_OUR_COMMENT = "Gold Fetchers: "  # before a comment, which tells it from the teacher's own
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")


class StudentRow(NamedTuple):
    """One student's row in a gradebook."""

    student: str
    id: str
    cells: list[str]
    names: set[str]  # all that the student may be known by, normalized


class EnteredMarks(BaseModel):
    """The marks that we have entered in a class's gradebook. Any other mark there is the teacher's own."""

    heading: str = ""
    marks: dict[str, list[Decimal]] = {}  # by the student's id


class Gradebook:
    """A course system's gradebook, in which one column is filled in with marks."""

    def __init__(
        self,
        data: bytes,
        points: Decimal,
        column: str | None,
        earlier: EnteredMarks | None = None,
        title_pattern: str = "",
    ) -> None:
        """Read a gradebook's CSV file. Raises a Refusal if it is neither Canvas's nor Moodle's.

        `points` is our full mark. If no `column` is named, one whose title matches `title_pattern` is preferred.
        """
        self.entered = earlier.model_copy(deep=True) if earlier else EnteredMarks()
        text = re.sub(r"^sep=.\n", "", decode(data).lstrip())
        self._byte_order_mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
        self._delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            rows = [row for row in csv.reader(StringIO(text), delimiter=self._delimiter) if any(map(str.strip, row))]
        except csv.Error as error:
            raise Refusal.because(f"This can’t be read as CSV: {error}.") from None
        self._header, *self._rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows] or [[]]
        self._points, self._is_capped = points, False
        self._comments: int | None = None
        if _normalize_all(self._header[:2]) == ["student", "id"]:
            self.students, self._column, self._maximum = self._read_canvas(column, title_pattern)
        else:
            self.students, self._column, self._maximum = self._read_moodle()
        self.entered.heading = self._header[self._column].strip()

    def _read_canvas(self, title: str | None, title_pattern: str) -> tuple[list[StudentRow], int, str]:
        """Find the students, the column for our marks and its maximum in Canvas's export.

        If no `title` is given and no single column is the likely one, a new column is added.
        """
        known_by = [
            place for place, name in enumerate(_normalize_all(self._header)) if name.startswith(("student", "sis"))
        ]
        students = [
            StudentRow(row[0], row[1].strip().removesuffix(".0"), row, _name_forms(row[place] for place in known_by))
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
                if _normalize(title) in _normalize_all([name, name.rpartition(" (")[0]])
            ]
            if len(chosen) != 1:
                raise Refusal.because(
                    f"No one column is headed {describe(title)}. It has {listing(list(titles.values())) or 'none'}."
                )
        else:
            as_before = [place for place, name in titles.items() if name == self.entered.heading]
            likely = [
                place
                for place, name in titles.items()
                if title_pattern and re.search(title_pattern, name, re.IGNORECASE)
            ]
            empty = [place for place in titles if not any(each.cells[place].strip() for each in students)]
            chosen = as_before or [place for place in likely if place in empty] or likely
            chosen = chosen or ([] if self.entered.heading == NEW_COLUMN else empty)
        if len(chosen) != 1:
            chosen = [len(self._header)]
            for row in (self._header, *self._rows):
                row.insert(chosen[0], NEW_COLUMN if row is self._header else str(self._points) if row is maxima else "")
        return students, chosen[0], maxima[chosen[0]] if maxima else ""

    def _read_moodle(self) -> tuple[list[StudentRow], int, str]:
        """Find the students, the column for our marks and its maximum in Moodle's worksheet.

        If the headings are not in English, the maximum is the rightmost column that has the same number in every row.
        """
        ids = [re.fullmatch(r"\D+(\d+)", row[0].strip()) for row in self._rows]
        headings = _normalize_all(self._header)
        shared = [
            place for place in range(2, len(headings)) if len({_parse_number(row[place]) for row in self._rows}) == 1
        ]
        maxima = [place for place in shared if _parse_number(self._rows[0][place])]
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
            StudentRow(row[1] if column > 1 else row[0], found[1], row, _name_forms(row[1:column]))
            for row, found in zip(self._rows, ids, strict=True)
            if found
        ]
        return students, column, self._rows[0][most]

    def find_rows(self, works: Sequence[tuple[str, str]]) -> list[StudentRow | None]:
        """Find the row for each pair of a name and an id, or None if there is no sure one.

        The ids decide if they are this course system's, and otherwise the names do. No row goes to two students.
        """
        by_id = {each.id: each for each in self.students}
        numbers = [its_id for _, its_id in works if its_id.isdecimal()]
        has_our_ids = 2 * sum(its_id in by_id for its_id in numbers) >= len(numbers)
        rows = [
            by_id.get(its_id)
            if its_id.isdecimal() and (has_our_ids or student.islower())  # as Canvas writes a name
            else self._find_by_name(student, its_id)
            for student, its_id in works
        ]
        claims = Counter(row.id for row in rows if row)
        return [
            row if row and (claims[row.id] == 1 or row.id == its_id) else None
            for row, (_, its_id) in zip(rows, works, strict=True)
        ]

    def _find_by_name(self, *names: str) -> StudentRow | None:
        """Find the one student whose name, login or email address is among these. None if there is not just one."""
        wanted = _name_forms(names)
        found = [each for each in self.students if wanted & each.names]
        return found[0] if len(found) == 1 else None

    def fill_in(self, row: StudentRow, mark: Decimal, comment: str) -> bool:
        """Enter a mark, scaled to the gradebook's maximum, and a comment if the gradebook has room for one.

        Returns False, and changes nothing, if the teacher has entered a different mark there.
        """
        most = _parse_number(self._maximum) or self._points
        scaled = round_mark((min(mark, self._points) if self._is_capped else mark) * most / self._points)
        ours, present = self.entered.marks.get(row.id, []), row.cells[self._column].strip()
        if present and _parse_number(present) not in [*ours, scaled]:
            return False
        self.entered.marks[row.id] = sorted({*ours, scaled})
        has_commas = "," in self._maximum or (self._delimiter == ";" and "." not in self._maximum)
        row.cells[self._column] = str(scaled).replace(".", "," if has_commas else ".")
        if self._comments and (row.cells[self._comments].strip() or _OUR_COMMENT).startswith(_OUR_COMMENT):
            row.cells[self._comments] = _OUR_COMMENT + comment
        return True

    def as_bytes(self) -> bytes:
        """Write the gradebook as CSV. Cells are not escaped, as the course system must get its own back unchanged."""
        return self._byte_order_mark + "".join(map(line_writer(self._delimiter), [self._header, *self._rows])).encode()


def _parse_number(cell: str) -> Decimal | None:
    """Parse a cell as a number with a decimal point or comma. None if it is not one."""
    return Decimal(cell.replace(",", ".")) if re.fullmatch(r"\s*\d{1,6}(?:[.,]\d{1,6})?\s*", cell) else None


def _normalize(text: str) -> str:
    """Reduce a text to its letters and digits, in lower case and without accents, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def _normalize_all(cells: Sequence[str]) -> list[str]:
    """Reduce each cell to its letters and digits, as `_normalize` does."""
    return list(map(_normalize, cells))


def _name_forms(cells: Iterable[str]) -> set[str]:
    """List the normalized names in these cells. “Lee, Ann” also gives annlee, and ann@x.org also gives ann."""
    forms = [(cell, cell.partition("@")[0], "".join(reversed(cell.split(",")))) for cell in cells]
    return {_normalize(form) for each in forms for form in each} - {""}
