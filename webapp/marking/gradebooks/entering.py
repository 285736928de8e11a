"""Canvas's gradebook export and Moodle's grading worksheet, written back as they came but for the marks."""

import hashlib
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from pydantic import BaseModel

from webapp.formats.spreadsheet import line_writer
from webapp.marking.gradebooks.canvas import NEW_COLUMN, ColumnClues, is_canvas, is_same_column, read_canvas
from webapp.marking.gradebooks.moodle import is_participant, read_moodle
from webapp.marking.gradebooks.rows import StudentRow, name_forms, parse_number, read_table
from webapp.marking.scoring.scheme import round_mark

_OUR_COMMENT = "Gold Fetchers: "  # before a comment, which tells it from the teacher's own
_DIGITS_OF_AN_ID_NUMBER = 6  # a shorter id may be a Moodle group's, and equal a student's “ID number” by chance


class EnteredMarks(BaseModel):
    """The marks that we have entered in a class's gradebook. Any other mark there is the teacher's own."""

    heading: str = ""
    marks: dict[str, list[Decimal]] = {}  # by the student's id
    export: str = ""  # a hash of the file that they were last entered in


def export_hash(data: bytes) -> str:
    """Hash a gradebook's file, to tell later whether the teacher has given a new one."""
    return hashlib.sha256(data).hexdigest()


class Gradebook:
    """A course system's gradebook, in which one column is filled in with marks."""

    def __init__(
        self,
        data: bytes,
        points: Decimal,
        column: str | None,
        earlier: EnteredMarks | None = None,
        title_pattern: str = "",
        title: str = "",
    ) -> None:
        """Read a gradebook's CSV file. Raises a Refusal if it is neither Canvas's nor Moodle's.

        `points` is our full mark. If no `column` is named, the assignment's `title` or the exercise's pattern finds it.
        """
        earlier = earlier or EnteredMarks()
        self._points, self._byte_order_mark = points, BOM_UTF8 if data.startswith(BOM_UTF8) else b""
        (self._header, *self._rows), self._delimiter = read_table(data)
        self.is_moodle = not is_canvas(self._header)
        if self.is_moodle:
            layout = read_moodle(self._header, self._rows)
        else:
            clues = ColumnClues(column, earlier.heading, title, title_pattern)
            layout = read_canvas(self._header, self._rows, clues, points)
        self.students, self._column, self._maximum, self._comments = layout
        heading = self._header[self._column].strip()
        self.entered = EnteredMarks(heading=heading, export=export_hash(data))
        if self.is_moodle or is_same_column(earlier.heading, heading):
            self.entered.marks = dict(earlier.marks)
        self.has_new_column = heading == NEW_COLUMN
        self._is_used_worksheet = self.is_moodle and earlier.export in ("", self.entered.export)
        self.may_be_skipped: list[str] = []  # the students whose new mark Moodle won't take from this worksheet

    def shares_a_student_with(self, data: bytes) -> bool:
        """Whether the gradebook in this CSV file has one of our students, with the same id and name."""
        theirs = {(row.id, row.student) for row in Gradebook(data, self._points, None).students}
        return any((row.id, row.student) in theirs for row in self.students)

    def find_rows(self, works: Sequence[tuple[str, str]]) -> list[StudentRow | None]:
        """Find the row for each pair of a name and an id, or None if there is no sure one.

        The ids decide if they are this course system's, and otherwise the names do. No row goes to two students.
        """
        by_id = {each.id: each for each in self.students}
        numbers = [its_id for _, its_id in works if its_id.isdecimal()]
        has_our_ids = 2 * sum(its_id in by_id for its_id in numbers) >= len(numbers)

        def find(student: str, its_id: str) -> StudentRow | None:
            if not (its_id.isdecimal() and (has_our_ids or student.islower())):  # as Canvas writes a name
                may_be_a_groups = self.is_moodle and its_id.isdecimal() and len(its_id) < _DIGITS_OF_AN_ID_NUMBER
                return self.find_by_name(student, "" if may_be_a_groups else its_id)
            row = by_id.get(its_id)
            return None if row and self.is_moodle and not is_participant(row, student) else row

        rows = [find(*each) for each in works]
        claims = Counter(row.id for row in rows if row)
        return [
            row if row and (claims[row.id] == 1 or row.id == its_id) else None
            for row, (_, its_id) in zip(rows, works, strict=True)
        ]

    def find_by_name(self, *names: str) -> StudentRow | None:
        """Find the one student whose name, login or email address is among these. None if there is not just one."""
        wanted = name_forms(names)
        found = [each for each in self.students if wanted & each.names]
        return found[0] if len(found) == 1 else None

    def fill_in(self, row: StudentRow, mark: Decimal, comment: str) -> bool:
        """Enter a mark, scaled to the gradebook's maximum, and a comment if the gradebook has room for one.

        Returns False, and changes nothing, if the cell has the teacher's own mark, or a word such as EX or N/A.
        """
        most = parse_number(self._maximum) or self._points
        capped = min(mark, self._points) if self.is_moodle else mark  # Moodle takes nothing over the maximum
        scaled = round_mark(capped * most / self._points)
        ours, present = self.entered.marks.get(row.id, []), row.cells[self._column].strip()
        if present and parse_number(present) not in [*ours, scaled]:
            return False
        if self._is_used_worksheet and set(ours) - {scaled, parse_number(present)}:
            self.may_be_skipped.append(row.student)
        self.entered.marks[row.id] = sorted({*ours, scaled})
        commas, points = self._maximum.rfind(","), self._maximum.rfind(".")
        has_commas = commas > points or (self._delimiter == ";" and points < 0)
        row.cells[self._column] = str(scaled).replace(".", "," if has_commas else ".")
        self._put_comment(row, _OUR_COMMENT + comment)
        return True

    def take_back(self, row: StudentRow) -> None:
        """Empty a student's cell if it holds a mark that we entered earlier, and remove our comment on that mark."""
        if parse_number(row.cells[self._column]) in self.entered.marks.get(row.id, []):
            row.cells[self._column] = ""
            self._put_comment(row, "")

    def _put_comment(self, row: StudentRow, text: str) -> None:
        """Set a student's comment, unless the gradebook has no room for one or the teacher has written there."""
        if self._comments and (row.cells[self._comments].strip() or _OUR_COMMENT).startswith(_OUR_COMMENT):
            row.cells[self._comments] = text

    def as_bytes(self) -> bytes:
        """Write the gradebook as CSV. Cells are not escaped, as the course system must get its own back unchanged."""
        return self._byte_order_mark + "".join(map(line_writer(self._delimiter), [self._header, *self._rows])).encode()
