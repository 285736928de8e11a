"""The page "Compare": the same company under many combinations of rules."""

from collections.abc import Mapping
from itertools import product

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import shorten
from webapp.jobs.store import Job
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, refuse_if_it_changes, with_rules
from webapp.simulations.gold.planning import sweep
from webapp.simulations.gold.planning.sweep import SweepRow, SweepValues
from webapp.storage.store import Run
from webapp.web.frame import jobs
from webapp.web.frame.replies import download, go_to
from webapp.web.gold.compare_table import Comparison
from webapp.web.gold.manual_runs import engine_cost
from webapp.web.gold.page import page_if_it_changes
from webapp.web.gold.stored import MISSIONS_PER_SECOND, config_of, gold_run, load, new_gold_run

KIND = "compare"

blueprint = Blueprint(KIND, __name__)


@blueprint.get("/runs/<run_id>/compare")
def show(run_id: str) -> ResponseReturnValue:
    """Show the page "Compare", with the latest comparison if there is one."""
    return page_if_it_changes(run := gold_run(run_id), "Compare") or _page(run)


@blueprint.post("/runs/<run_id>/compare")
def start(run_id: str) -> ResponseReturnValue:
    """Compare the posted combinations of rules, at once if that is quick or else in a background job."""
    run = gold_run(run_id)
    config = config_of(run)
    typed = {rule: ",".join(request.form.getlist(rule)) for rule in SweepValues._fields}
    try:
        refuse_if_it_changes(config, "Compare")
        grid = sweep.read_grid(config, typed)
        jobs.start(run, KIND, {"typed": typed, "grid": grid._asdict()}, cost=_cost(config, grid))
    except Refusal as refusal:
        return _page(run, typed, refusal), 422
    return go_to(url_for(".show", run_id=run.id))


def _cost(config: Config, grid: SweepValues) -> float:
    """Estimate the seconds that a comparison takes."""
    cost = (sweep.missions_in(config, grid) + 10 * grid.combinations * len(config.pots)) / MISSIONS_PER_SECOND
    return cost + (grid.combinations * engine_cost(config) if config.needs_engine else 0)


@blueprint.get("/runs/<run_id>/compare.csv")
def table(run_id: str) -> Response:
    """Download the run's latest comparison as CSV."""
    run = gold_run(run_id)
    job = jobs.find(run, KIND) or abort(404)
    rows = _rows(job) or abort(404)
    left = list(product(*SweepValues(**job.request["grid"])))[len(rows) :]
    ending = f" compared{' (unfinished)' if left else ''}.csv"
    return download(utf8_chunks(sweep.csv_lines(config_of(run), rows, left)), run.title, ending, "text/csv")


@blueprint.post("/runs/<run_id>/compare/watch")
def watch(run_id: str) -> ResponseReturnValue:
    """Create a run of the same company under the posted combination of rules, and redirect to it."""
    run = gold_run(run_id)
    config = with_rules(
        config_of(run), **dict(zip(SweepValues._fields, request.form.get("rules", "").split(), strict=False))
    )
    started = new_gold_run(config, f"{shorten(run.title, 40)}: {story.describe_rules(config)}")
    return go_to(url_for("runs.show", run_id=started.id, day=request.form.get("day", type=int)))


def _rows(job: Job | None) -> list[SweepRow]:
    """The rows that a comparison job has produced so far."""
    return [SweepRow(*row) for row in job.rows] if job else []


def _page(run: Run, typed: Mapping[str, str] | None = None, refusal: Refusal | None = None) -> str:
    """Render the page "Compare". `typed` has the lists to show in its form."""
    schedule, job = load(run).schedule, jobs.find(run, KIND)
    rows, config = _rows(job), schedule.config
    return render_template(
        "gold/compare.html",
        run=run,
        schedule=schedule,
        limits=sweep,
        job=job,
        typed=typed or (job.request["typed"] if job else sweep.nearby_grid(config)),
        refusal=refusal,
        comparison=Comparison(config, SweepValues(**job.request["grid"]), rows, request.args) if job and rows else None,
    )
