"""What every simulation's check shares: the outputs handed in, and the table of verdicts that a run keeps."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.checking.exercise import Exercise
from webapp.checking.verdicts import Result, common_mistakes, worst_verdict
from webapp.formats import kinds, workbook
from webapp.formats.archives import MAX_FILES, File
from webapp.formats.problems import Refusal
from webapp.formats.spreadsheet import WORKBOOK
from webapp.formats.words import count
from webapp.jobs.store import Job, JobHeading, Json
from webapp.marking import classes, downloads
from webapp.storage.store import Run
from webapp.web.frame import admission, jobs
from webapp.web.frame.paging import Page
from webapp.web.frame.replies import download, download_csv, go_to
from webapp.web.frame.simulation import Checking, simulation_of
from webapp.web.frame.uploads import file_name
from webapp.web.frame.visitor import own_run, store

KIND = "check"
ROWS_A_PAGE = 50
OWN_FILES = 2  # more are a class’s
QUICK_BYTES, QUICK_SECONDS = 30_000, 1  # what is checked within the request

Uploads = list[tuple[str, bytes]]

blueprint = Blueprint("checks", __name__)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(most_files=MAX_FILES))


class Table:
    """A run's latest check."""

    def __init__(self, job: Job, exercise: Exercise[Any]) -> None:
        self.exercise = exercise
        stored = json.loads(job.result or "{}")
        self.job, self.rows = job, stored.get("rows", [])
        self.results = [Result.model_validate(row) for row in self.rows]
        # An older stored check has only their number.
        names = job.request.get("names") or [f"File {n + 1}" for n in range(job.request["files"])]
        waiting = list(zip(job.request.get("whose", names), names, strict=True))[classes.done_in(stored) :]
        self.waiting: dict[str, str] = dict([*job.request.get("left_over", []), *waiting])
        self.unchecked = [name for _, name in [*job.request.get("left_over", []), *waiting]]
        self.students = classes.by_student(self.results)
        self.has_students = bool(job.request.get("students"))
        self.size = len(self.results) + len(self.unchecked)

    @classmethod
    def of(cls, run: Run | None) -> "Table | None":
        job = jobs.follow(run, KIND) if run else None
        return cls(job, _checking(run).exercise) if run and job else None

    @property
    def is_a_class(self) -> bool:
        asked = self.job.request
        return _is_a_class(asked["files"], has_students=self.has_students, is_of_a_pack="tests" in asked)

    @property
    def noun(self) -> str:
        return "student" if self.has_students else "file"

    @property
    def passing(self) -> int:
        return sum(all(result.passes for result in results) for results in self.students)

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(map(worst_verdict, self.students))

    @property
    def common(self) -> list[tuple[str, int]]:
        return common_mistakes(self.students)

    @property
    def chosen(self) -> int | None:
        """The row that the page shows in full, counted from 1."""
        chosen = request.args.get("file", type=int) if self.size > 1 else 1
        return chosen if chosen and 1 <= chosen <= len(self.results) else None

    @property
    def page(self) -> Page:
        if self.chosen:
            return Page.containing(self.chosen - 1, ROWS_A_PAGE, self.size)
        return Page.nearest(request.args.get("page", 1, type=int), ROWS_A_PAGE, self.size)


class Order(NamedTuple):
    """A check that has not begun. It starts from the `kept` rows."""

    asked: Json
    uploads: Uploads
    files: Sequence[File]
    kept: Sequence[Json] = ()

    @property
    def is_small(self) -> bool:
        has_zips = any(file.name.lower().endswith(".zip") for file in self.files)
        return not has_zips and sum(file.size + 1_000 for file in self.files) <= QUICK_BYTES


@blueprint.app_template_global()
def class_size(job: JobHeading) -> str:
    """In words, if the job is the check of a class."""
    size, has_students = re.search(r'"files": (\d+)', job.opening), '"students": true' in job.opening
    if job.kind != KIND or not size:
        return ""
    is_a_class = _is_a_class(int(size[1]), has_students=has_students, is_of_a_pack='"tests"' in job.opening)
    return count(int(size[1]), "student" if has_students else "file") * is_a_class


def _is_a_class(size: int, *, has_students: bool, is_of_a_pack: bool) -> bool:
    return size > 1 if has_students else size > OWN_FILES and not is_of_a_pack


def handed_in(pasted: Mapping[str, str | None]) -> Uploads:
    chosen = chain(*map(request.files.getlist, ("output", "pack_output")))
    uploads = [(file_name(file), file.read()) for file in chosen if file]
    uploads += [(name, text.encode()) for name, text in pasted.items() if text and text.strip()]
    if not uploads:
        raise Refusal.because("Choose or paste what your program wrote.")
    return uploads


def table_to_add_to(run: Run | None) -> Table | None:
    stored = Table.of(run) if request.form.get("merge") else None
    return stored if stored and stored.is_a_class else None


def order(run: Run | None, uploads: Uploads, options: Json) -> Order:
    """With the field `merge`, it adds to the run's class table."""
    if stored := table_to_add_to(run):
        _refuse_to_mix(stored, options)
    of_students = bool(stored and stored.has_students)
    grouping: downloads.Grouping = "late students" if of_students else "late files" if stored else "outputs"
    found = downloads.submissions(downloads.open_uploads(uploads), grouping, for_pack="tests" in options)
    if stored and "tests" in options and any(each.student is None or each.possible_names == [] for each in found):
        raise Refusal.because("The name doesn’t say whose work it is.")
    whose = [classes.whose({"student_id": each.id, "student": each.student, "file": each.location}) for each in found]
    earlier = set(map(classes.whose, stored.rows)) if stored else set()
    left_over = [pair for pair in stored.waiting.items() if pair[0] not in {*whose, *earlier}] if stored else []
    asked = {
        "files": len(found) + len(left_over) + (len(stored.students) - len(earlier & {*whose}) if stored else 0),
        "students": of_students or any(each.student is not None for each in found),
        **options,
        "grouping": grouping,
        "names": [each.location for each in found],
        "whose": whose,
        "earlier": sorted(earlier & {*whose}),
        "left_over": left_over,
    }
    if asked["files"] > MAX_FILES:
        raise Refusal.because(f"A table holds at most {MAX_FILES:,} files or students. Start a new one.")
    files = [file for each in found for file in each.handed_in.values()]
    return Order(asked, uploads, files, stored.rows if stored else ())


def _refuse_to_mix(stored: Table, options: Json) -> None:
    if stored.job.is_active:
        raise Refusal.because("The class is still being checked. Add the late work once that has ended.")
    if any((stored.job.request.get(key) or None) != (value or None) for key, value in options.items()):
        raise Refusal.because(
            "The table was checked with other settings. Choose the same for late work, or untick “Add to the table”."
        )


def admit(run: Run | None, *, is_quick: bool) -> None:
    if is_quick:
        admission.admit(admission.SHORT_SECONDS)
    else:
        jobs.refuse_if_busy(run, KIND)


def begin(run: Run, ordered: Order, *, is_quick: bool, more: Json | None = None) -> Response:
    """`more` is what else the task needs, and is too large to keep."""
    attachment = (more or {}) | {"uploads": [(name, b64encode(data).decode()) for name, data in ordered.uploads]}
    so_far = {"rows": ordered.kept, "done": 0} if ordered.kept else None
    if is_quick:
        jobs.start_or_finish(run, KIND, ordered.asked, attachment | {"so_far": so_far}, QUICK_SECONDS)
    else:
        jobs.start(run, KIND, ordered.asked, attachment, so_far)
    store().touch(run)
    return go_to(url_for("checks.show", run_id=run.id))


def run_to_use_again(runs: Iterable[Run]) -> Run | None:
    """The first that doesn't keep the table of a class, which a new check would replace."""
    return next((run for run in runs if not (table := Table.of(run)) or not table.is_a_class), None)


def refuse_if_of_another(simulation: str, text: str) -> None:
    if (kind := kinds.kind_of(text)) and kind.assignment not in ("", simulation):
        raise kinds.OfAnother(kind, "it belongs to another assignment")


def _checking(run: Run) -> Checking:
    return simulation_of(run).checking or abort(404)


@blueprint.get("/runs/<run_id>/check")
def show(run_id: str) -> ResponseReturnValue:
    return _checking(run := own_run(run_id)).tab(run)


@blueprint.get("/runs/<run_id>/check.csv")
def as_csv(run_id: str) -> Response:
    table = Table.of(run := own_run(run_id)) or abort(404)
    return download_csv(table.exercise.table_rows(table.results, table.unchecked), run.title, _ending(table, "csv"))


@blueprint.get("/runs/<run_id>/check.xlsx")
def as_workbook(run_id: str) -> Response:
    table = Table.of(run := own_run(run_id)) or abort(404)
    sheets = (
        workbook.Sheet(
            "Verdicts", table.exercise.table_rows(table.results, table.unchecked), {0: 50, 3: 28, 4: 80, 5: 26}
        ),
        workbook.Sheet("Mistakes", [("mistake", f"{table.noun}s"), *table.common], {0: 28}),
    )
    return download(workbook.chunks(*sheets), run.title, _ending(table, "xlsx"), WORKBOOK)


def _ending(table: Table, extension: str) -> str:
    return f" verdicts{' (unfinished)' if table.unchecked else ''}.{extension}"
