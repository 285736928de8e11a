"""Starts, finds and cancels a run's jobs: long work that goes on in a child process after the request has ended."""

import json
from math import inf
from pkgutil import resolve_name

from flask import Blueprint, abort, current_app, url_for
from flask.typing import ResponseReturnValue

from webapp.countdown import countdown
from webapp.formats.problems import Problem, Refusal
from webapp.jobs.runner import MAX_SECONDS, JobRunner
from webapp.jobs.store import Job, JobHeading, Json, Write
from webapp.storage.store import Run
from webapp.web.frame.admission import admit, is_heavy
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import own_run, owner

JOBS_AT_ONCE = 2
SECONDS_IN_REQUEST = 1  # what a small job has not done by then goes on in a child process

blueprint = Blueprint("jobs", __name__)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(job_seconds=MAX_SECONDS))


class Busy(Refusal):
    """The refusal for a visitor who has too many jobs in progress. `jobs` lists them, so the page can link to them."""

    def __init__(self, jobs: list[JobHeading]) -> None:
        message = f"You have {JOBS_AT_ONCE} long jobs in progress already. Cancel one, or wait for it to end."
        super().__init__([Problem(message)])
        self.jobs = jobs


def _runner() -> JobRunner:
    """Return the app's job runner."""
    runner: JobRunner = current_app.extensions["jobs"]
    return runner


def run_in_request(run: Run, kind: str, request: Json) -> tuple[Json, bool]:
    """Do a job's work in this thread, for about SECONDS_IN_REQUEST at most. Return its result, and if it finished."""
    task = resolve_name(_runner().tasks[run.simulation][kind])
    seconds_left, result = countdown(SECONDS_IN_REQUEST), {}
    for progress, result in task(json.loads(run.config), request, countdown):
        if progress < 1 and seconds_left() <= 0:
            return result, False
    return result, True


def start(
    run: Run,
    kind: str,
    request: Json,
    *,
    cost: float = inf,
    attachment: Json | None = None,
    so_far: Json | None = None,
    also: Write | None = None,
) -> None:
    """Queue a job in place of the run's last one of this kind. Raises a Refusal if the visitor is over a limit.

    If its `cost` in seconds is not heavy, the work is done in this request, and only what is left of it is queued.
    `so_far` is a result to go on from. For `attachment` and `also`, see `JobStore.put`.
    """
    if not is_heavy(cost):
        admit(cost)
        so_far, has_finished = run_in_request(run, kind, request | (attachment or {}) | {"so_far": so_far})
        if has_finished:
            return store_done(run, kind, request, so_far, also)
    refuse_if_full(0)
    refuse_if_busy(run, kind)
    _runner().jobs.put(run, kind, request, json.dumps(so_far) if so_far else None, attachment, also=also)
    _runner().wake()  # or a running job would pause for this one, although a slot is free


def store_done(run: Run, kind: str, request: Json, result: Json, also: Write | None = None) -> None:
    """Store a result that is already known as the run's finished job of this kind."""
    refuse_if_full(0)
    _runner().jobs.put(run, kind, request, json.dumps(result), status="done", also=also)


def visitors_jobs() -> list[JobHeading]:
    """List the headings of all the visitor's jobs, finished or not."""
    return _runner().jobs.headings(owner())


@blueprint.app_template_global()
def job_url(job: JobHeading) -> str:
    """Return the address of the page that shows this job."""
    return _page_of(job.run_id, job.kind)


def _page_of(run_id: str, kind: str) -> str:
    """Return the address of the page that shows a run's job of this kind."""
    return f"{url_for('runs.show', run_id=run_id)}/{kind}"


def refuse_if_busy(run: Run | None, kind: str) -> None:
    """Raise Busy if the visitor may not start another job. The job that the new one would replace is not counted."""
    others = [job for job in visitors_jobs() if job.is_active and (job.run_id, job.kind) != (run and run.id, kind)]
    if len(others) >= JOBS_AT_ONCE:
        _runner().wake()
        raise Busy(others)


def find(run: Run, kind: str) -> Job | None:
    """Find the run's latest job of this kind, or None. If the job is unfinished, also wake the job runner."""
    job = _runner().jobs.find(run, kind)
    if job and job.is_active:
        _runner().wake()
    return job


@blueprint.post("/runs/<run_id>/<kind>/cancel")
def cancel(run_id: str, kind: str) -> ResponseReturnValue:
    """Cancel the run's job of this kind, and return to the job's page."""
    run = own_run(run_id)
    if kind not in _runner().tasks[run.simulation]:
        abort(404)
    _runner().jobs.cancel(run, kind)
    return go_to(_page_of(run.id, kind))
