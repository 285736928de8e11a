"""Who is in the class, whose work gives each student's mark, and which row of the gradebook is theirs."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from webapp.formats.words import list_names, printable
from webapp.marking.gradebooks.entering import Gradebook
from webapp.marking.gradebooks.rows import StudentRow, is_name_of, normalize
from webapp.marking.marks_folder import MarksFolder, Work
from webapp.marking.scoring.groups import GROUPS_FILE, Groups, Member
from webapp.marking.scoring.lateness import OLD_WORKSHEET, lateness_of

if TYPE_CHECKING:
    from webapp.marking.scoring.marks import Mark

NO_ROW = "matches no row of the gradebook"
MAY_BE_A_GROUP = f"may be a group’s work: list its members in {GROUPS_FILE}"
MAY_HAVE_WORK = "may be a teammate, or have work under another name"
TWO_WORKS = "has two pieces of work, and we can’t tell which counts"
_UNSETTLED = NO_ROW, MAY_BE_A_GROUP, TWO_WORKS  # while there is such work, nobody surely handed in nothing
_OTHER_MARK, _USED_WORKSHEET = "other mark", "used worksheet"
_LIST_THE_MEMBERS = "list each group’s members in {groups}, under the headings group,student,id, and run grade again."
_WARNINGS = {
    _OTHER_MARK: "the gradebook has other marks for {names}, which stay. Empty a cell to get ours.",
    NO_ROW: "the gradebook has no row for {names}. Rows without work are left blank. "
    f"If that is the work of groups, {_LIST_THE_MEMBERS}",
    MAY_BE_A_GROUP: "the work of {names} has the id of a student with another name, as a group’s work has. "
    f"Rows without work are left blank. For the teammates’ marks, {_LIST_THE_MEMBERS}",
    TWO_WORKS: "the work of {names} belongs to some of the same students, whose rows stay as they are. "
    "Correct {groups}, or delete the files of the work that doesn’t count from {records}.",
    _USED_WORKSHEET: "the marks of {names} have changed. If you have uploaded this worksheet before, Moodle will skip "
    "them. Download a fresh worksheet, and give it with --gradebook.",
    OLD_WORKSHEET: "the work of {names} is newer than the worksheet, so we can’t tell how late it is. Download a new "
    "worksheet, and give it with --gradebook. Or fill in their days_late in by_hand.csv.",
}


class Student(NamedTuple):
    """One person who gets a mark. The members of a group have the same `work`."""

    name: str
    id: str
    work: Work | None  # None if they handed in nothing
    row: StudentRow | None = None
    is_late: bool = False
    days_late: int | None = None  # None if the download and the gradebook don't show it
    concerns: Sequence[str] = ()  # why the teacher should look at them, each in a few words
    is_member: bool = False  # whether the work is filed under their group's name, and not under theirs

    @property
    def file_stem(self) -> str:
        """The name of their pages, without an extension."""
        return (self.work if self.work and not self.is_member else Work(student=self.name, id=self.id)).file_stem

    @property
    def needs_days_late(self) -> bool:
        """Whether their work is late, or is newer than the worksheet, and nothing shows by how many days."""
        return self.days_late is None and (self.is_late or OLD_WORKSHEET in self.concerns)

    def with_concern(self, concern: str) -> "Student":
        """Copy this student with one more concern."""
        return self._replace(concerns=(*self.concerns, concern))


class ClassList:
    """The students whose work is marked, and then those in the gradebook who handed in nothing."""

    def __init__(
        self, marked: Sequence[Work], unmarked: Sequence[Work], book: Gradebook | None, folder: MarksFolder
    ) -> None:
        """Raises BadInput if the folder's groups.csv can't be used."""
        self._book, self._folder, self._groups = book, folder, Groups(folder.path, book)
        works = [*marked, *unmarked]
        rows = book.find_rows([(work.student, work.id) for work in works]) if book else [None] * len(works)
        claimed = [self._authors(work, row) for work, row in zip(works, rows, strict=True)]
        self.fits_gradebook = any(student.row for each in claimed for student in each)
        authors = self._without_contradictions(claimed)
        self._everyone = [student for its_authors in authors for student in its_authors]
        self.students = [self._with_lateness(student) for each in authors[: len(marked)] for student in each]
        found = {student.row.id for student in self._everyone if student.row}
        concerns = [MAY_HAVE_WORK] if any(map(self._having, _UNSETTLED)) else []
        absent = [row for row in book.students if row.id not in found] if book else []
        self.students += [Student(printable(row.student), row.id, None, row, concerns=concerns) for row in absent]

    def _authors(self, work: Work, row: StudentRow | None) -> list[Student]:
        """List those whose work this is: the members of the group that it is named for, or else one student."""
        is_named_for_row = row and (is_name_of(row, work.student) or normalize(work.student) in row.names)
        if not (work.group or is_named_for_row) and (found := self._groups.named(work.student)):
            group, members = found
            if row and row.id not in [member.id for member in members]:  # Canvas gives one member's id
                members = [Member(row.student, row.id, row), *members]
            shared = work.model_copy(update={"group": group})
            students = [Student(printable(name), id, shared, its_row, is_member=True) for name, id, its_row in members]
            return [each.with_concern(NO_ROW) if self._book and not each.row else each for each in students]
        if not (self._book and row):
            return [self._without_a_row(work, NO_ROW) if self._book else Student(work.student, work.id, work)]
        student = Student(printable(row.student) or work.student, work.id or row.id, work, row)
        is_from_canvas = work.id == row.id and work.student == work.student.lower() and not self._book.is_moodle
        return [student.with_concern(MAY_BE_A_GROUP) if is_from_canvas and not is_named_for_row else student]

    def _without_a_row(self, work: Work, concern: str) -> Student:
        """Make a student for work whose author we don't know. They get no id that is somebody else's."""
        is_taken = self._book and any(row.id == work.id for row in self._book.students)
        return Student(work.student, "" if is_taken else work.id, work, concerns=[concern])

    def _without_contradictions(self, authors: list[list[Student]]) -> list[list[Student]]:
        """Where two pieces of work claim one student, give neither to anybody. `authors` has a list for each piece."""

        def key(student: Student) -> str:
            return student.row.id if student.row else f"{student.id} {student.name}"

        claims = Counter(key(student) for each in authors for student in each)
        return [
            [self._without_a_row(each[0].work, TWO_WORKS)]
            if each[0].work and any(claims[key(student)] > 1 for student in each)
            else each
            for each in authors
        ]

    def _with_lateness(self, student: Student) -> Student:
        """Add to a student how late their work is."""
        options = self._folder.settings and self._folder.settings.options
        due = options.assignment.marks.late.due if options and options.assignment else None
        assert student.work
        worksheet = self._book.entered.export if self._book else ""
        late = lateness_of(student.work, student.row.status if student.row else "", due, worksheet)
        student = student._replace(is_late=late.is_late, days_late=late.days)
        return student.with_concern(late.doubt) if late.doubt else student

    def _having(self, concern: str) -> list[str]:
        """List the names of the work, or of the group's member, that has this concern."""
        return [
            each.name if each.is_member else each.work.student
            for each in self._everyone
            if each.work and concern in each.concerns
        ]

    def fill_in(self, marks: Sequence["Mark"], show: Callable[[str], None]) -> None:
        """Enter each student's mark in the gradebook. Where a mark is not certain, say what is needed."""
        if not (book := self._book):
            return
        kept, maybe_late = [], []
        for student, mark in zip(self.students, marks, strict=True):
            if OLD_WORKSHEET in student.concerns and OLD_WORKSHEET in mark.concerns:  # days_late settles it
                maybe_late.append(student.name)
            if not student.row or (MAY_HAVE_WORK in student.concerns and not mark.has_teachers_mark):
                continue
            if not mark.is_final:
                book.take_back(student.row)
            elif not book.fill_in(student.row, mark.score + mark.extra_credit, mark.comment):
                kept += [student.name] if student.work or mark.score else []
        named = {concern: self._having(concern) for concern in _UNSETTLED}
        named |= {
            _OTHER_MARK: kept,
            OLD_WORKSHEET: maybe_late,
            _USED_WORKSHEET: list(map(printable, book.may_be_skipped)),
        }
        paths = {"groups": self._folder.path / GROUPS_FILE, "records": self._folder.records}
        for reason, warning in _WARNINGS.items():
            if named[reason]:
                show(f"Warning: {warning.format(names=list_names(named[reason]), **paths)}")
        if book.has_new_column:
            show("Warning: no column is certainly this assignment’s, so we added one. Name your own with --column.")
