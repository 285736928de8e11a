"""A run's report and its config, as files."""

from flask import Response

from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.toml_format import write_toml
from webapp.storage.store import Run
from webapp.web.frame.limits import heavy_work
from webapp.web.frame.replies import download, format_asked
from webapp.web.gold.stored import config_of, load

_HEAVY_CELLS = 10_000


def has_slow_reports(schedule: Schedule) -> bool:
    config = schedule.config
    return len(schedule) * config.team_size + schedule.last_day * len(config.pots) // 10 > _HEAVY_CELLS


def report(run: Run) -> Response:
    kind = FORMATS[format_asked(*FORMATS)]
    schedule = load(run).schedule
    if has_slow_reports(schedule):
        heavy_work()
    return download(kind.write(schedule, run.title), run.title, kind.ending, kind.media_type)


def config(run: Run) -> Response:
    if format_asked("toml", "course") == "toml":
        return download([write_toml(config_of(run).model_dump()).encode()], run.title, ".toml", "application/toml")
    return download([write_course_format(config_of(run)).encode()], run.title, " config.txt", "text/plain")
