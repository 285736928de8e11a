"""What can be done with a run of any simulation: list, open, move, download, rename, delete."""

import time
from dataclasses import dataclass

from flask import Blueprint, abort, current_app, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.jobs.store import JobHeading
from webapp.storage.store import Run, RunHeading
from webapp.web.frame import jobs
from webapp.web.frame.new_runs import back_to_run
from webapp.web.frame.paging import Page
from webapp.web.frame.replies import from_htmx, go_back
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import own_run, owner, store, visible_run

RUNS_A_PAGE = 20

blueprint = Blueprint("runs", __name__)


@dataclass(frozen=True, slots=True)
class RunList:
    page: Page
    runs: list[RunHeading]
    jobs: list[JobHeading]


@blueprint.app_template_global()
def visitors_runs() -> RunList:
    """All of them on the home page, and on a simulation's own page only its own."""
    only = None if request.path == "/" else (request.blueprint or "").partition(".")[0]
    page = Page.nearest(request.args.get("page", 1, type=int), RUNS_A_PAGE, store().count(owner(), only))
    return RunList(page, store().headings(owner(), page.positions, only), jobs.visitors_jobs())


@blueprint.app_template_filter()
def ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    for length, unit in ((24 * 60, "day"), (60, "hour"), (1, "minute")):
        if minutes >= length:
            return f"{count(minutes // length, unit)} ago"
    return "just now"


@blueprint.get("/runs/<run_id>")
def show(run_id: str) -> ResponseReturnValue:
    run = visible_run(run_id)
    return simulation_of(run).show(run)


@blueprint.post("/runs/<run_id>/move")
def move(run_id: str) -> ResponseReturnValue:
    run = visible_run(run_id)
    return simulation_of(run).move(run)


@blueprint.get("/runs/<run_id>/report")
def report(run_id: str) -> ResponseReturnValue:
    run = visible_run(run_id)
    return simulation_of(run).report(run)


@blueprint.get("/runs/<run_id>/config")
def config(run_id: str) -> ResponseReturnValue:
    run = visible_run(run_id)
    return (simulation_of(run).config or abort(404))(run)


@blueprint.post("/runs/<run_id>/rename")
def rename(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    typed = request.form.get("title", "")
    try:
        store().rename(run, values.name(typed, "a name"))
    except ValueError as error:
        if from_htmx():
            raise Refusal.because(str(error)) from None
        return render_template("rename.html", run=run, typed=typed, problem=error), 422
    return back_to_run(run) if request.form.get("back") == "run" else _back_to_the_list(run)


@blueprint.post("/runs/<run_id>/delete")
def delete(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    store().delete(run)
    flash(f"Deleted “{run.title}”.", "listed")
    return _back_to_the_list(run)


def _back_to_the_list(run: Run) -> ResponseReturnValue:
    return go_back(url_for(simulation_of(run).home), anchor="#runs")


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    plain = {"Content-Type": "text/plain"}
    if current_app.config.get("DATABASE_IS_DAMAGED"):
        return "The database is damaged.\n", 503, plain
    try:
        store().ping()
    except SQLAlchemyError:
        return "The database does not answer.\n", 503, plain
    return "ok\n", 200, plain
