"""Start, follow and cancel a run's jobs."""

import json

from flask import Blueprint, abort, current_app, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.jobs.runner import Runner
from webapp.jobs.store import Job, Json
from webapp.jobs.tasks import TASKS
from webapp.runs.store import Run
from webapp.web.limits import refuse_if_full
from webapp.web.replies import go_to
from webapp.web.visitor import own_run, owner

JOBS_AT_ONCE = 2

blueprint = Blueprint("jobs", __name__)


def _runner() -> Runner:
    runner: Runner = current_app.extensions["jobs"]
    return runner


def try_here(run: Run, kind: str, request: Json) -> Json:
    """The result of work so small that starting a process would take longer."""
    *_, (_, result) = TASKS[kind](json.loads(run.config), request)
    return result


def start(run: Run, kind: str, request: Json, result: Json | None = None, attachment: Json | None = None) -> None:
    """Queue a job or, given its result, store it as done."""
    refuse_if_full(0)
    if result is None:
        refuse_if_busy(run, kind)
        _runner().jobs.put(run, kind, request, attachment=attachment)
    else:
        _runner().jobs.put(run, kind, request, json.dumps(result))


def refuse_if_busy(run: Run | None, kind: str) -> None:
    """A run's job of the same kind doesn't count, as the new one replaces it."""
    if len(_runner().jobs.active(owner()) - {(run and run.id, kind)}) >= JOBS_AT_ONCE:
        _runner().wake()
        raise Refusal.because(
            f"You have {JOBS_AT_ONCE} long jobs under way already. Cancel one, or wait for it to end."
        )


def follow(run: Run, kind: str) -> Job | None:
    job = _runner().jobs.find(run, kind)
    if job and job.is_active:
        _runner().wake()
    return job


@blueprint.post("/runs/<run_id>/<kind>/cancel")
def cancel(run_id: str, kind: str) -> ResponseReturnValue:
    run = own_run(run_id)
    if kind not in TASKS:
        abort(404)
    _runner().jobs.cancel(run, kind)
    return go_to(url_for(f"{run.simulation}.{kind}.show", run_id=run.id))
