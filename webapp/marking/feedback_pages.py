"""Write what people read in a marks folder: each student's feedback, the class's page and marks.csv."""

from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from webapp.checking.exercise import RunnableExercise
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.marking.marks_folder import UNMARKED, FolderSettings, MarksFolder, Record, Work, remove_other_students_files
from webapp.marking.results import status_messages
from webapp.marking.scheme import Scheme
from webapp.templating import report_environment


class Mark(NamedTuple):
    """One student's row in the class's table. Whole records are too large to keep in memory for a class."""

    student: str
    id: str
    score: Decimal
    extra_credit: Decimal
    status: str
    diagnosis: str
    codes: list[str]  # of the mistakes in the diagnosis
    page: str  # the path of the feedback page
    comment: str  # for the gradebook
    warnings: list[str]


class PageWriter:
    """Writes the pages and the table of one marks folder."""

    def __init__(
        self, folder: MarksFolder, exercise: RunnableExercise[Any], scheme: Scheme, settings: FolderSettings
    ) -> None:
        self._folder, self._exercise, self._scheme, self._templates = folder, exercise, scheme, report_environment()
        self._templates.globals.update(exercise=exercise, statuses=status_messages(exercise), scheme=scheme)
        assignment = settings.options and settings.options.assignment
        self._templates.globals.update(seed=settings.seed, assignment_title=assignment.title if assignment else "")

    def write_feedback(self, record: Record) -> Mark:
        """Write one student's feedback page, and return their row for the class's table."""
        result = record.tested
        titles = [f"{self._exercise.mistakes[code].title}." for code in result.diagnosis[:3]]
        mark = Mark(
            student=record.student,
            id=record.id,
            score=self._scheme.score(result),
            extra_credit=self._scheme.extra_credit(result),
            status=result.status,
            diagnosis=result.diagnosis_in_codes,
            codes=result.diagnosis,
            page=f"feedback/{record.file_stem}.html",
            comment=" ".join([result.describe_status(self._exercise), *titles]),
            warnings=result.warnings,
        )
        self._write_page(mark.page, "marks/feedback.html", title=record.student, mark=mark, program=result)
        return mark

    def write_tables(self, marks: list[Mark], unmarked: list[Work]) -> None:
        """Write marks.csv and index.html, and remove the feedback pages that they don't list."""
        marks, unmarked = sorted(marks, key=_name_order), sorted(unmarked, key=_name_order)
        rows: list[tuple[Any, ...]] = [Mark._fields[:6], *(mark[:6] for mark in marks)]
        rows += [(work.student, work.id, "", "", UNMARKED, "") for work in unmarked]
        self._folder.write(self._folder.path / "marks.csv", b"".join(utf8_chunks(csv_lines(rows))))
        common = Counter(code for mark in marks for code in mark.codes).most_common()
        tally = Counter(mark.status for mark in marks).most_common()
        values = {"marks": marks, "unmarked": unmarked, "common": common, "tally": tally}
        self._write_page("index.html", "marks/class.html", title="The class", **values)
        remove_other_students_files(self._folder.feedback, "html", kept=[Path(mark.page) for mark in marks])

    def _write_page(self, name: str, template: str, **values: Any) -> None:
        """Render a template with these values, and write it to the file of this name in the marks folder."""
        page = self._templates.get_template(template).render(values)
        self._folder.write(self._folder.path / name, page.encode(errors="replace"))


def _name_order(row: Mark | Work) -> tuple[str, str, str]:
    """The key that sorts students by name, whatever the letter case."""
    return row.student.casefold(), row.id, row.student
