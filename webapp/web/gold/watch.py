"""The run page: show a day, and move to another."""

from collections.abc import Mapping

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.gold.schedule import BEFORE_START, Day
from webapp.simulations.gold.snapshot import Snapshot
from webapp.storage.store import Run
from webapp.web.frame.moves import MOVED_ON, revision_sent, stage_reply
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.frame.visitor import visible_run
from webapp.web.gold.cache import cached_changes, cached_day
from webapp.web.gold.stored import KEY, Loaded, day_of, gold_run, load, move_to
from webapp.web.gold.view import View

Fields = Mapping[str, str]

blueprint = Blueprint("watch", __name__)


def show(run: Run) -> ResponseReturnValue:
    """With `?day=`, look at that day without moving the run."""
    loaded = load(run)
    day = _day(request.args["day"], loaded) if "day" in request.args else None
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day))


def followed(run: Run) -> ResponseReturnValue:
    """With the day in its links, so that a viewer who stops following stays there."""
    loaded = load(run)
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day_of(run)))


@blueprint.get("/runs/<run_id>/ahead")
def ahead(run_id: str) -> ResponseReturnValue:
    loaded = load(run := visible_run(run_id, KEY))
    shown = _day(request.args.get("shown", ""), loaded)
    # A day that is only looked at stands in every link.
    return _day_after(run, loaded, shown, request.args, whole="day" in request.args)


def move(run: Run) -> ResponseReturnValue:
    """A page that had the day ahead has `drawn` it already, and gets the one after it."""
    loaded, sent = load(run), request.form.to_dict()
    day = _destination(run, loaded, sent)
    moved = run if run.is_read_only else move_to(run, loaded, revision_sent(), day)
    if moved and "drawn" in sent:
        return _day_after(moved, loaded, day, sent)
    run, notice = (moved, "") if moved else (gold_run(run.id), MOVED_ON)
    view = _view_of(run, loaded, day, sent)
    if from_htmx():
        return _render(run, loaded, view, notice)
    if notice:
        flash(notice)
    return go_to(_address(run) + view.query())


def _view_of(run: Run, loaded: Loaded, day: Day, sent: Fields) -> View:
    """A viewer's day lives in the address alone."""
    return View.read(loaded.schedule.config, sent, day if run.is_read_only else None)


def _day_after(run: Run, loaded: Loaded, shown: Day, sent: Fields, *, whole: bool = False) -> ResponseReturnValue:
    """For the page to hold until Next day is pressed: the changes, or else the whole stage."""
    day, headers = shown + 1, {"X-Revision": str(run.revision)}
    if day > loaded.schedule.last_day:
        return "", headers
    view = _view_of(run, loaded, day, sent)
    changes = "" if whole else cached_changes(loaded, day, view)
    return changes or _render(run, loaded, view, day=day)[0], headers


def _destination(run: Run, loaded: Loaded, sent: Fields) -> Day:
    shown = _day(sent["shown"], loaded) if "shown" in sent else day_of(run)
    match sent.get("move"):
        case "next":
            return min(shown + 1, loaded.schedule.last_day)
        case "previous":
            return max(shown - 1, BEFORE_START)
        case "end":
            return loaded.schedule.last_day
        case "to":
            return _day(sent.get("day", ""), loaded)
    abort(400, "A move is one of next, previous, end and to.")


def _day(typed: str, loaded: Loaded) -> Day:
    if typed == str(BEFORE_START):
        return BEFORE_START
    with as_refusal():
        return values.whole_number(typed, "a day", 0, loaded.schedule.last_day)


def _address(run: Run) -> str:
    return url_for("runs.show", run_id=run.id)


def _render(run: Run, loaded: Loaded, view: View, notice: str = "", day: Day | None = None) -> tuple[str, int]:
    day = next(each for each in (day, view.day, day_of(run)) if each is not None)
    parts = {"now": Snapshot(loaded.schedule, day), "cached": cached_day(loaded, day, view)}
    return stage_reply(run, schedule=loaded.schedule, view=view, run_url=_address(run), notice=notice, **parts)
