"""Start the job that judges a check's uploads, and move the job's results into the check."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection

from webapp.checking.records import Check, Row
from webapp.formats.archives import has_archive_name
from webapp.formats.problems import Refusal, describe
from webapp.jobs.store import Job
from webapp.marking.intake import downloads
from webapp.marking.intake.submissions import Submission
from webapp.marking.tables import table_edits
from webapp.storage import checks
from webapp.storage.checks import JOB_KIND, Outdated
from webapp.storage.store import Run
from webapp.web.frame import admission, jobs
from webapp.web.frame.check_page import Subject, Uploads
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.visitor import owner, store

TASK = "webapp.exercises.tasks:check"

_BYTES_PER_SECOND, _BYTES_FOR_A_FILE = 120_000, 1_000  # for the cost of judging files
_MAX_OWN_FILES_IN_REQUEST = 8  # one person's files are judged without a pause


class Batch(NamedTuple):
    """The uploads of one post, sorted into submissions."""

    uploads: Uploads
    grouping: downloads.Grouping
    submissions: list[Submission]

    @classmethod
    def of(cls, subject: Subject, uploads: Uploads, grouping: downloads.Grouping) -> "Batch":
        """Open the uploads and sort them. Raises a Refusal if they are past a limit."""
        parts = downloads.open_uploads(uploads)
        return cls(uploads, grouping, downloads.submissions(parts, grouping, for_pack="" not in subject.settings))

    def unchecked_rows(self) -> list[Row]:
        """A row without results for each submission."""
        return [Row(number=number, who=each.identity()) for number, each in enumerate(self.submissions)]

    def cost(self) -> float:
        """Estimate the seconds needed to judge these files. Infinite if only a child process should judge them."""
        files = [file for each in self.submissions for file in each.handed_in.values()]
        own_files = sum(len(each.handed_in) for each in self.submissions[:1] if each.student is None)
        if own_files > _MAX_OWN_FILES_IN_REQUEST or any(has_archive_name(file.name) for file in files):
            return inf
        return sum(file.size + _BYTES_FOR_A_FILE for file in files) / _BYTES_PER_SECOND


def load(run: Run) -> tuple[Check, Job | None] | None:
    """Load a run's check, with all that its job has judged so far, and that job. None if the run has no check.

    The first load after the job has ended stores its results in the check.
    """
    engine = store().engine
    while check := checks.find(engine, run):
        job = jobs.find(run, JOB_KIND)
        if checks.revision_of(engine, run) != check.revision:
            continue  # another request has changed it, so the job may not be this check's
        if not job or not job.result:
            return check, job
        check = _with_results(check, job)
        if job.is_active:
            return check, job
        with suppress(Outdated):
            checks.store_results(engine, run, check)
            if job.request["adds_if_sure"] and job.status == "done":
                with suppress(Refusal):  # the late work waits for the teacher's answers
                    checks.apply(engine, run, check.revision + 1, table_edits.add_late_work(check, {}))
    return None


def start_check(subject: Subject, uploads: Uploads) -> Run:
    """Start a new check, and return the run that keeps it. A run that keeps a class's table is never used."""
    batch, headings = Batch.of(subject, uploads, "outputs"), checks.headings(store().engine, owner())
    with_a_class = {run_id for run_id, heading in headings.items() if heading.is_class}
    run = subject.picked_run
    if not run or run.id in with_a_class:
        run = next((each for each in subject.similar_runs() if each.id not in with_a_class), None)
    cost = _admit(run, subject, batch)
    run = run or subject.new_run()
    write = partial(checks.start, run=run, options=subject.options, rows=batch.unchecked_rows())
    _start_job(run, subject, batch, write, cost=cost, adds_if_sure=False)
    return run


def start_late_work(run: Run, check: Check, subject: Subject, uploads: Uploads, *, adds_if_sure: bool) -> None:
    """Start judging late work for a class. It then waits beside the table until the teacher adds it.

    With `adds_if_sure`, it joins the table by itself if there is no doubt about whose each piece is.
    """
    batch = Batch.of(subject, uploads, "late students" if check.has_students else "late files")
    if "" not in subject.settings and (loose := [each for each in batch.submissions if each.student is None]):
        raise Refusal.because(
            f"The name {describe(loose[0].location)} doesn’t say whose work it is. "
            "Put each student’s outputs in a ZIP that has their name."
        )
    cost = _admit(run, subject, batch)
    write = partial(checks.start_late_work, run=run, revision=check.revision, rows=batch.unchecked_rows())
    _start_job(run, subject, batch, write, cost=cost, adds_if_sure=adds_if_sure)


def _with_results(check: Check, job: Job) -> Check:
    """Copy a check, with the job's judged rows in place of the unchecked rows that they are for."""
    rows = list(map(Row.model_validate, job.rows))
    if job.status != "done":
        rows += (check.late_rows or check.rows)[len(rows) :]
    return replace(check, late_rows=rows) if check.late_rows else replace(check, rows=rows)


def _admit(run: Run | None, subject: Subject, batch: Batch) -> float:
    """Wait until the batch may be judged, or raise a Refusal. Return the cost of judging it, in seconds."""
    refuse_if_full(0, more_runs=0 if run else 1)
    cost = max(batch.cost(), subject.cost, admission.SHORT_SECONDS)  # even a tiny output may need a search for mistakes
    if admission.is_heavy(cost):
        jobs.refuse_if_busy(run, JOB_KIND)
    else:
        admission.admit(cost)
    return cost


def _start_job(
    run: Run, subject: Subject, batch: Batch, write: Callable[[Connection], None], *, cost: float, adds_if_sure: bool
) -> None:
    """Queue the job that judges a batch, or do a small one now. `write` stores its rows in the same transaction."""
    request = {"exercise": run.simulation, "grouping": batch.grouping, "adds_if_sure": adds_if_sure}
    attachment = {
        "settings": {test: settings.model_dump(mode="json") for test, settings in subject.settings.items()},
        "uploads": [(name, b64encode(data).decode()) for name, data in batch.uploads],
    }
    jobs.start(run, JOB_KIND, request, cost=cost, attachment=attachment, also=write)
    store().touch(run)
