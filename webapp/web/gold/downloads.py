"""Download a run's report or its config."""

from flask import Response

from webapp.jobs.files import FileRecipe
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.toml_format import write_toml
from webapp.storage.store import Run
from webapp.web.frame.admission import admit, build_in_subprocess, is_heavy
from webapp.web.frame.replies import attach_file, download, requested_format
from webapp.web.gold.stored import config_of, load

_CELLS_PER_SECOND = 250_000  # for the cost of a report; a workbook is five times slower


def _report_cost(schedule: Schedule, format_name: str) -> float:
    """Estimate the seconds needed to write the schedule's report in this format."""
    config = schedule.config
    cells = len(schedule) * config.team_size + schedule.last_day * (10 + len(config.pots)) // 10
    return cells * (5 if format_name == "xlsx" else 1) / _CELLS_PER_SECOND


def has_slow_reports(schedule: Schedule) -> bool:
    """Whether any report of this schedule is so large that the visitor must wait for it."""
    return is_heavy(_report_cost(schedule, "xlsx"))


def report(run: Run) -> Response:
    """Download the run's report in the requested format. A large one is built in a child process."""
    kind, schedule = FORMATS[name := requested_format(*FORMATS)], load(run).schedule
    chunks = kind.write(schedule, run.title)  # this refuses one that is too large, and makes nothing yet
    cost = _report_cost(schedule, name)
    if not is_heavy(cost):
        admit(cost)
        return download(chunks, run.title, kind.ending, kind.media_type)
    asked = {"format": name, "title": run.title, "moves": run.state.get("moves")}
    recipe = FileRecipe("webapp.simulations.gold.large_files:report", run.config, asked)
    file = build_in_subprocess(recipe, cost)
    return attach_file(file, download([], run.title, kind.ending, kind.media_type))


def config(run: Run) -> Response:
    """Download the run's config, as TOML or in the course's format."""
    if requested_format("toml", "course") == "toml":
        return download([write_toml(config_of(run).model_dump()).encode()], run.title, ".toml", "application/toml")
    return download([write_course_format(config_of(run)).encode()], run.title, " config.txt", "text/plain")
