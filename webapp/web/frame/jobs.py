"""Starts, finds and cancels a run's jobs: long work that goes on in a child process after the request has ended."""

import json
from pkgutil import resolve_name

from flask import Blueprint, abort, current_app, url_for
from flask.typing import ResponseReturnValue

from webapp.countdown import countdown
from webapp.formats.problems import Problem, Refusal
from webapp.jobs.runner import MOST_SECONDS, JobRunner
from webapp.jobs.store import Job, JobHeading, Json, Write
from webapp.storage.store import Run
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import own_run, owner

JOBS_AT_ONCE = 2

blueprint = Blueprint("jobs", __name__)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(job_seconds=MOST_SECONDS))


class Busy(Refusal):
    """The refusal for a visitor who has too many jobs under way. `jobs` lists them, so the page can link to them."""

    def __init__(self, jobs: list[JobHeading]) -> None:
        message = f"You have {JOBS_AT_ONCE} long jobs under way already. Cancel one, or wait for it to end."
        super().__init__([Problem(message)])
        self.jobs = jobs


def _runner() -> JobRunner:
    """Return the app's job runner."""
    runner: JobRunner = current_app.extensions["jobs"]
    return runner


def run_now(run: Run, kind: str, request: Json) -> Json:
    """The result of work so small that starting a process would take longer."""
    *_, (_, result) = resolve_name(_runner().tasks[run.simulation][kind])(json.loads(run.config), request, countdown)
    return dict(result)


def start_or_finish(
    run: Run, kind: str, request: Json, attachment: Json, seconds: float, also: Write | None = None
) -> None:
    """For work that is mostly small. What isn't done within the seconds goes on as a job."""
    seconds_left, result = countdown(seconds), {}
    for progress, result in resolve_name(_runner().tasks[run.simulation][kind])(
        json.loads(run.config), request | attachment, countdown
    ):
        if progress < 1 and seconds_left() <= 0:
            return start(run, kind, request, attachment, result, also)
    store_done(run, kind, request, result, also)


def start(
    run: Run,
    kind: str,
    request: Json,
    attachment: Json | None = None,
    so_far: Json | None = None,
    also: Write | None = None,
) -> None:
    refuse_if_full(0)
    refuse_if_busy(run, kind)
    _runner().jobs.put(run, kind, request, json.dumps(so_far) if so_far else None, attachment, also=also)


def store_done(run: Run, kind: str, request: Json, result: Json, also: Write | None = None) -> None:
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


def follow(run: Run, kind: str) -> Job | None:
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
