"""Downloads of a world, its rule, its agents or its population history."""

from flask import Response, request

from webapp.formats.streaming import utf8_chunks
from webapp.simulations.life import census
from webapp.simulations.life.files.writing import FORMATS
from webapp.storage.store import Run
from webapp.web.frame.admission import admit
from webapp.web.frame.replies import download, download_csv, requested_format
from webapp.web.life.frames import read_number, world_at
from webapp.web.life.stored import load

_ROWS_PER_SECOND, _CELLS_PER_SECOND = 80_000, 2_000_000  # for the cost of writing a history or a world


def report(run: Run) -> Response:
    """Send a download in the requested format, for the step in `?step=` or else the run's current step."""
    kind = requested_format("history", *FORMATS)
    step = read_number("step", "a step") if "step" in request.args else run.state["step"]
    if kind == "history":
        admit(step / _ROWS_PER_SECOND)
    world = world_at(timeline := load(run, step, census_from=0 if kind == "history" else None), step)
    if kind == "history":
        return download_csv(census.csv_rows(timeline.census_of(0, step)), run.title, " history.csv")
    admit(world.grid.width * world.grid.height / _CELLS_PER_SECOND)
    ending, media_type, write = FORMATS[kind]
    return download(utf8_chunks(write(world)), run.title, ending, media_type)
