"""The routes for a run of any simulation: list, open, move, download, rename and delete. Also the health check."""

import time
from dataclasses import dataclass

from flask import Blueprint, abort, current_app, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.jobs.store import JobHeading
from webapp.storage import checks
from webapp.storage.store import Run, RunHeading
from webapp.web.frame import jobs
from webapp.web.frame.expected_moves import run_if_expected
from webapp.web.frame.new_runs import back_to_run
from webapp.web.frame.paging import Page
from webapp.web.frame.replies import PLAIN_TEXT, from_htmx, go_back
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import own_run, owner, store, visible_run

RUNS_PER_PAGE = 20

blueprint = Blueprint("runs", __name__)


@dataclass(frozen=True, slots=True)
class RunList:
    """One page of the visitor's runs, with all their jobs."""

    page: Page
    runs: list[RunHeading]
    jobs: list[JobHeading]
    checks: dict[str, checks.CheckHeading]  # by the ids of their runs


@blueprint.app_template_global()
def visitors_runs() -> RunList:
    """Get the requested page of the visitor's runs: all on the home page, and elsewhere only that simulation's."""
    simulation = None if request.path == "/" else (request.blueprint or "").partition(".")[0]
    page = Page.nearest(request.args.get("page", 1, type=int), RUNS_PER_PAGE, store().count(owner(), simulation))
    runs = store().headings(owner(), page.positions, simulation)
    return RunList(page, runs, jobs.visitors_jobs(), checks.headings(store().engine, owner()))


@blueprint.app_template_filter()
def ago(moment: float) -> str:
    """Say how long ago a Unix time was, such as "3 hours ago"."""
    minutes = int(time.time() - moment) // 60
    for length, unit in ((24 * 60, "day"), (60, "hour"), (1, "minute")):
        if minutes >= length:
            return f"{count(minutes // length, unit)} ago"
    return "just now"


@blueprint.get("/runs/<run_id>")
def show(run_id: str) -> ResponseReturnValue:
    """Show a run's main page."""
    run = visible_run(run_id)
    return simulation_of(run).show(run)


@blueprint.post("/runs/<run_id>/move")
def move(run_id: str) -> ResponseReturnValue:
    """Make the posted move in a run."""
    run = run_if_expected(run_id) or visible_run(run_id)
    return simulation_of(run).move(run)


@blueprint.get("/runs/<run_id>/report")
def report(run_id: str) -> ResponseReturnValue:
    """Download a run's report."""
    run = visible_run(run_id)
    return simulation_of(run).report(run)


@blueprint.get("/runs/<run_id>/config")
def config(run_id: str) -> ResponseReturnValue:
    """Download a run's config, or answer 404 if its simulation has none."""
    run = visible_run(run_id)
    return (simulation_of(run).config or abort(404))(run)


@blueprint.post("/runs/<run_id>/rename")
def rename(run_id: str) -> ResponseReturnValue:
    """Give the visitor's run the posted title, or show why that title is not allowed."""
    run = own_run(run_id)
    typed = request.form.get("title", "")
    try:
        store().rename(run, values.name(typed, "a name"))
    except ValueError as error:
        if from_htmx():
            raise Refusal.because(str(error)) from None
        return render_template("rename.html", run=run, typed=typed, problem=error), 422
    return back_to_run(run) if request.form.get("back") == "run" else _back_to_run_list(run)


@blueprint.post("/runs/<run_id>/delete")
def delete(run_id: str) -> ResponseReturnValue:
    """Delete the visitor's run, and return to the list of runs."""
    run = own_run(run_id)
    store().delete(run)
    flash(f"Deleted “{run.title}”.", "listed")
    return _back_to_run_list(run)


def _back_to_run_list(run: Run) -> ResponseReturnValue:
    """Redirect to the list of runs on the page that the visitor came from, or on the simulation's start page."""
    return go_back(url_for(simulation_of(run).home), anchor="#runs")


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """Answer 200 if the database works, and 503 if it is damaged or does not answer."""
    if current_app.config.get("DATABASE_IS_DAMAGED"):
        return "The database is damaged.\n", 503, PLAIN_TEXT
    try:
        store().ping()
    except SQLAlchemyError:
        return "The database does not answer.\n", 503, PLAIN_TEXT
    return "ok\n", 200, PLAIN_TEXT
