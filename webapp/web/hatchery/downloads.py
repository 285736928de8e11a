"""A hatchery's report, plans and config, as files."""

from flask import Response

from webapp.formats.streaming import utf8_chunks
from webapp.runs.store import Run
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.config import write_config
from webapp.simulations.hatchery.plan import write_plans
from webapp.web.hatchery.stored import best_play_of, config_of, game_of
from webapp.web.replies import download, format_asked


def report(run: Run) -> Response:
    kind, game = format_asked("html", "csv", "json", "plan"), game_of(run)
    mark = "" if game.is_over else " (unfinished)"
    if kind == "csv":
        return download(utf8_chunks(reports.csv_lines(game)), run.title, f"{mark}.csv", "text/csv")
    if kind == "plan":
        plans = write_plans([quarter.plan for quarter in game.quarters])
        return download([plans.encode()], run.title, " plan.toml", "application/toml")
    best = best_play_of(run) if game.is_over else None
    if kind == "json":
        return download([reports.as_json(game, best).encode()], run.title, f"{mark}.json", "application/json")
    return download([reports.as_html(game, best, run.title).encode()], run.title, f"{mark}.html", "text/html")


def config(run: Run) -> Response:
    format_asked("toml")
    return download([write_config(config_of(run)).encode()], run.title, ".toml", "application/toml")
