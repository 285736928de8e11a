"""A world, its rule, its agents or its population history, as a file."""

from flask import Response, request

from webapp.formats.streaming import utf8_chunks
from webapp.runs.store import Run
from webapp.simulations.life import census
from webapp.simulations.life.files.writing import FORMATS
from webapp.web.life.frames import exactly, number_sent
from webapp.web.life.timeline import Timeline
from webapp.web.replies import download, format_asked


def report(run: Run) -> Response:
    """At `?step=`, or else at the step where the run stands."""
    kind, timeline = format_asked("history", *FORMATS), Timeline(run)
    world = exactly(timeline, number_sent("step", "a step") if "step" in request.args else run.state["step"])
    if kind == "history":
        lines = census.csv_lines(timeline.census_of(0, world.step))
        return download(utf8_chunks(lines), run.title, " history.csv", "text/csv")
    ending, media_type, write = FORMATS[kind]
    return download(utf8_chunks(write(world)), run.title, ending, media_type)
