"""A hatchery's report, plans and config, as files."""

from flask import Response

from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.config import write_config
from webapp.simulations.hatchery.plan import write_plans
from webapp.storage.store import Run
from webapp.web.frame.inheritance import ADVISED
from webapp.web.frame.replies import download, download_csv, requested_format
from webapp.web.hatchery.play import LOOP, config_of, load_best_play


def report(run: Run) -> Response:
    """Send a game as a download in the requested format: an HTML, CSV or JSON report, or a plan file."""
    kind, game = requested_format("html", "csv", "json", "plan"), LOOP.replay(run)
    mark = "" if game.is_over else " (unfinished)"
    if kind == "csv":
        return download_csv(reports.csv_rows(game), run.title, f"{mark}.csv")
    if kind == "plan":
        plans = write_plans([quarter.plan for quarter in game.quarters])
        return download([plans.encode()], run.title, " plan.toml", "application/toml")
    best, advised = load_best_play(run) if game.is_over else None, run.state.get(ADVISED)
    if kind == "json":
        return download([reports.as_json(game, best, advised).encode()], run.title, f"{mark}.json", "application/json")
    return download([reports.as_html(game, best, run.title, advised).encode()], run.title, f"{mark}.html", "text/html")


def config(run: Run) -> Response:
    """Send a game's config as a TOML download."""
    requested_format("toml")
    return download([write_config(config_of(run)).encode()], run.title, ".toml", "application/toml")
