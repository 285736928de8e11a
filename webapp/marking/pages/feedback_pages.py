"""Write what people read in a marks folder: each student's feedback, and the teacher's pages."""

import hashlib
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path, PurePosixPath
from typing import Any

from webapp.checking.exercise import RunnableExercise
from webapp.marking.copies.alike import write_copies
from webapp.marking.lines.hints import describe_search, for_student, hints_for, rows_of_fix
from webapp.marking.marks_folder import FolderSettings, MarksFolder, Work, remove_other_students_files
from webapp.marking.pages.class_overview import Reason, reasons_to_look, spread_of
from webapp.marking.pages.listings import anchors_of, highlighted_lines, listings
from webapp.marking.pages.student_texts import read_files, remove_stale_texts
from webapp.marking.scoring.class_list import Student
from webapp.marking.scoring.marks import NO_WORK, Mark, name_order
from webapp.marking.scoring.scheme import Scheme
from webapp.marking.testing.results import ProgramResult, status_messages
from webapp.templating import report_environment


class PageWriter:
    """Writes the pages of one marks folder. It holds only one student's record and files at a time."""

    def __init__(
        self, folder: MarksFolder, exercise: RunnableExercise[Any], scheme: Scheme, settings: FolderSettings
    ) -> None:
        self._folder, self._scheme, self._starters = folder, scheme, exercise.starters()
        self._templates = report_environment()
        assignment = settings.options and settings.options.assignment
        self._hints = hints_for(assignment) if assignment and assignment.asks_for_lines else "cause"
        self._templates.globals.update(
            exercise=exercise,
            statuses=status_messages(exercise),
            scheme=scheme,
            seed=settings.seed,
            assignment_title=assignment.title if assignment else "",
            review_page=review_page,
            describe_search=describe_search,
            rows_of_fix=rows_of_fix,
        )

    def write_student(self, student: Student, mark: Mark, result: ProgramResult) -> None:
        """Write one student's feedback page."""
        search = for_student(result.line_search, self._hints)
        self._write(mark.page, self._render("feedback", mark=mark, program=result, search=search))

    def write_class(self, students: list[Student], marks: list[Mark], unmarked: list[Work]) -> None:
        """Write the teacher's pages, and remove the files of students who have gone. Each student has one mark."""
        remove_stale_texts(self._folder)
        in_order = sorted(zip(students, marks, strict=True), key=lambda each: name_order(each[1]))
        marks = [mark for _, mark in in_order]
        names = {each.work.key: each.work.group or each.name for each in students if each.work}
        pairs = write_copies(self._folder, [each.work for each in students if each.work], self._starters, names)
        alike = defaultdict(list)  # the other's name and the pair, by the group or else the key of a work
        for pair in pairs:
            for own, other in permutations((pair.student, pair.other)):
                alike[own.group or own.key].append((names[other.key], pair))

        self._folder.review.mkdir(exist_ok=True)
        groups: dict[Reason, list[Mark]] = defaultdict(list)
        neighbours = [None, *marks, None]
        for (student, mark), previous, following in zip(in_order, neighbours, neighbours[2:], strict=False):
            record = self._folder.read_record(student.work.key) if student.work else None
            program = record.tested if record else NO_WORK
            reasons = reasons_to_look(student, mark, self._scheme.score(program))
            for reason in reasons:
                groups[reason].append(mark)
            values = {"reasons": reasons, "previous": previous, "next": following}
            own_pairs = alike[student.work.group or student.work.key] if student.work else []
            self._write_review(student.work, mark, program, pairs=own_pairs, **values)
        spread = spread_of([mark for student, mark in in_order if student.work or mark.has_teachers_mark])
        unmarked = sorted(unmarked, key=name_order)
        self._write_index(marks, groups, spread=spread, unmarked=unmarked, pairs=pairs, names=names)
        for folder in (self._folder.feedback, self._folder.review):
            remove_other_students_files(folder, "html", kept=[Path(mark.page) for mark in marks])

    def _write_review(self, work: Work | None, mark: Mark, program: ProgramResult, **values: Any) -> None:
        """Write the teacher's page about one student.

        Highlighting is slow, so the page ends with a hash of its plain form, and stays as it is while that holds.
        """
        stored = read_files(self._folder, work) if work else None
        files = listings(stored.texts if stored else {}, self._starters)
        values |= {"mark": mark, "has_work": bool(work), "stored": stored, "listings": files}
        values |= {"program": program, "group": work and work.group, "anchors": anchors_of(program.line_search, files)}
        plain = self._render("review", **values, lines_of=lambda listing: [listing.text])
        ending = f"\n<!-- {hashlib.sha256(plain).hexdigest()} -->\n".encode()
        path = self._folder.path / review_page(mark)
        if not (path.exists() and path.read_bytes().endswith(ending)):
            self._write(review_page(mark), self._render("review", **values, lines_of=highlighted_lines) + ending)

    def _write_index(self, marks: list[Mark], groups: dict[Reason, list[Mark]], **values: Any) -> None:
        """Write the class's page. The rarest reasons to look come first, as they are the easiest to overlook."""
        values |= {
            "groups": sorted(groups.items(), key=lambda group: (len(group[1]), group[0])),
            "not_final": sum(not mark.is_final for mark in marks),
            "common": Counter(code for mark in marks for code in mark.codes).most_common(),
            "tally": Counter(mark.status for mark in marks).most_common(),
        }
        self._write("index.html", self._render("class", title="The class", marks=marks, **values))

    def _render(self, template: str, **values: Any) -> bytes:
        """Render one of the templates in templates/marks."""
        return self._templates.get_template(f"marks/{template}.html").render(values).encode(errors="replace")

    def _write(self, name: str, page: bytes) -> None:
        """Write a page to the file of this name in the marks folder."""
        self._folder.write(self._folder.path / name, page)


def review_page(mark: Mark) -> str:
    """The path of the teacher's page about a student, within the marks folder."""
    return f"review/{PurePosixPath(mark.page).name}"
