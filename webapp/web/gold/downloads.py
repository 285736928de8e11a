"""A run's report and its config, as files."""

from flask import Response

from webapp.jobs.files import Order
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.toml_format import write_toml
from webapp.storage.store import Run
from webapp.web.frame.limits import made_apart
from webapp.web.frame.replies import download, format_asked, send
from webapp.web.gold.stored import config_of, load

_HEAVY_CELLS, _LONG_CELLS = 10_000, 2_000_000


def _cells(schedule: Schedule) -> int:
    config = schedule.config
    return len(schedule) * config.team_size + schedule.last_day * (10 + len(config.pots)) // 10


def has_slow_reports(schedule: Schedule) -> bool:
    return _cells(schedule) > _HEAVY_CELLS


def report(run: Run) -> Response:
    kind, schedule = FORMATS[name := format_asked(*FORMATS)], load(run).schedule
    chunks = kind.write(schedule, run.title)  # this refuses one that is too large, and makes nothing yet
    if not has_slow_reports(schedule):
        return download(chunks, run.title, kind.ending, kind.media_type)
    asked = {"format": name, "title": run.title, "moves": run.state.get("moves")}
    order = Order("webapp.simulations.gold.large_files:report", run.config, asked)
    file = made_apart(order, takes_long=_cells(schedule) * (5 if name == "xlsx" else 1) > _LONG_CELLS)
    return send(file, download([], run.title, kind.ending, kind.media_type))


def config(run: Run) -> Response:
    if format_asked("toml", "course") == "toml":
        return download([write_toml(config_of(run).model_dump()).encode()], run.title, ".toml", "application/toml")
    return download([write_course_format(config_of(run)).encode()], run.title, " config.txt", "text/plain")
