"""A run's check, arranged for its page and its downloads."""

from collections import Counter
from typing import NamedTuple

from flask import request

from webapp import exercises
from webapp.checking.records import Check, Row, with_student
from webapp.checking.verdicts import Result, common_mistakes, worst_verdict
from webapp.jobs.store import Job
from webapp.marking.tables import table_edits
from webapp.storage.store import Run
from webapp.web.frame import admission, check_jobs
from webapp.web.frame.paging import Page

LINES_A_PAGE = 50
LATE_ROWS_PER_SECOND = 500  # for the cost of showing a preview


class Line(NamedTuple):
    """One line of the table: a student of a class, or one file of a person's own check."""

    name: str
    row: Row
    results: dict[int, Result]  # by their numbers among all the results of the check, from 1

    @property
    def worst(self) -> int:
        """The number of the line's first result that has its worst verdict."""
        verdict = worst_verdict(self.results.values())
        return next(number for number, result in self.results.items() if result.verdict == verdict)


class Table:
    """The lines, totals and waiting late work of a run's check."""

    def __init__(self, run: Run, check: Check, job: Job | None) -> None:
        self.check, self.job, self.exercise = check, job, exercises.load(run.simulation)
        self.is_working = bool(job and job.is_active)
        self.noun = "student" if check.has_students and check.is_class else "file"
        self.results: list[Result] = []
        self.lines: list[Line] = []
        for row in check.rows:
            numbered = dict(enumerate(with_student(row.results, row.who.student, row.who.id), len(self.results) + 1))
            self.results += numbered.values()
            if check.is_class or not numbered:
                self.lines.append(Line(row.who.name, row, numbered))
            else:
                self.lines += [Line(result.file, row, {number: result}) for number, result in numbered.items()]
        self.unchecked = [row.who.location for row in check.rows if not row.results]
        self._checked = [list(line.results.values()) for line in self.lines if line.results]

    @classmethod
    def of(cls, run: Run | None) -> "Table | None":
        """Load the table of a run's check. None if there is no run, or it has no check."""
        loaded = check_jobs.load(run) if run else None
        return cls(run, *loaded) if run and loaded else None

    @property
    def has_many_lines(self) -> bool:
        """Whether the page shows a table, and not just one verdict."""
        return self.check.is_class or len(self.lines) > 1

    @property
    def passing(self) -> int:
        """The number of lines whose outputs all pass."""
        return sum(all(result.passes for result in results) for results in self._checked)

    @property
    def verdicts(self) -> Counter[str]:
        """How many lines have each verdict as their worst."""
        return Counter(map(worst_verdict, self._checked))

    @property
    def common(self) -> list[tuple[str, int]]:
        """Each mistake with the number of lines that have it, the commonest first."""
        return common_mistakes(self._checked)

    @property
    def chosen(self) -> int | None:
        """The number of the result that the request asks to see in full, from 1."""
        chosen = request.args.get("file", type=int) if self.has_many_lines else 1
        return chosen if chosen and 1 <= chosen <= len(self.results) else None

    @property
    def page(self) -> Page:
        """The page of lines that holds the chosen result, or else the page that the request asks for."""
        if chosen := self.chosen:
            position = next(position for position, line in enumerate(self.lines) if chosen in line.results)
            return Page.containing(position, LINES_A_PAGE, len(self.lines))
        return Page.nearest(request.args.get("page", 1, type=int), LINES_A_PAGE, len(self.lines))

    def proposals(self) -> list[table_edits.Proposal]:
        """Calculate what the waiting late work would replace and add. For a large class, it first waits for a slot."""
        admission.admit(len(self.check.late_rows) / LATE_ROWS_PER_SECOND)
        return table_edits.proposals(self.check)
