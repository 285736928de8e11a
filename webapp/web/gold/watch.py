"""The run page: show a day, and move to another."""

from flask import abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.gold.schedule import BEFORE_START, Day
from webapp.simulations.gold.snapshot import Snapshot
from webapp.storage.store import Run
from webapp.web.frame.moves import MOVED_ON, revision_sent, stage_reply
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.gold.cache import cached_day
from webapp.web.gold.stored import day_of, gold_run, load, move_to
from webapp.web.gold.view import View


def show(run: Run) -> ResponseReturnValue:
    """With `?day=`, look at that day without moving the run."""
    day = _day("day", run) if "day" in request.args else None
    return _render(run, View.read(run, request.args, day))


def move(run: Run) -> ResponseReturnValue:
    if run.is_read_only:  # a viewer's day lives in the address alone
        view = View.read(run, request.form, _destination(run))
        return _render(run, view) if from_htmx() else go_to(_address(run) + view.query())
    moved = move_to(run, revision_sent(), _destination(run))
    run = moved or gold_run(run.id)
    view = View.read(run, request.form)
    notice = "" if moved else MOVED_ON
    if from_htmx():
        return _render(run, view, notice)
    if notice:
        flash(notice)
    return go_to(_address(run) + view.query())


def _destination(run: Run) -> Day:
    last_day = load(run).schedule.last_day
    shown = _day("shown", run) if "shown" in request.form else day_of(run)
    match request.form.get("move"):
        case "next":
            return min(shown + 1, last_day)
        case "previous":
            return max(shown - 1, BEFORE_START)
        case "end":
            return last_day
        case "to":
            return _day("day", run)
    abort(400, "A move is one of next, previous, end and to.")


def _day(field: str, run: Run) -> Day:
    last_day = load(run).schedule.last_day
    typed = request.values.get(field, "")
    with as_refusal():
        return BEFORE_START if typed == str(BEFORE_START) else values.whole_number(typed, "a day", 0, last_day)


def _address(run: Run) -> str:
    return url_for("runs.show", run_id=run.id)


def _render(run: Run, view: View, notice: str = "") -> ResponseReturnValue:
    loaded, day = load(run), day_of(run) if view.day is None else view.day
    parts = {
        "schedule": loaded.schedule,
        "now": Snapshot(loaded.schedule, day),
        "cached": cached_day(loaded, day, view),
    }
    return stage_reply(run, view=view, run_url=_address(run), notice=notice, **parts)
