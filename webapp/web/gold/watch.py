"""The run page: show a day, and move to another."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.gold.schedule import BEFORE_START, Day
from webapp.storage.store import Run
from webapp.web.frame.moves import MOVED_ON, posted_revision, stage_reply
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.frame.visitor import visible_run
from webapp.web.gold.day_cache import cached_day_update
from webapp.web.gold.manual_moves import LOOP, take_over
from webapp.web.gold.manual_runs import is_manual
from webapp.web.gold.page import run_url, stage_context
from webapp.web.gold.stored import KEY, Loaded, day_of, gold_run, load, move_to
from webapp.web.gold.view import View

Fields = Mapping[str, str]

_MOVES_OF_ANY_RUN = ("next", "previous", "end", "to", "take-over", "replay", "change")

blueprint = Blueprint("watch", __name__)


def show(run: Run) -> ResponseReturnValue:
    """With `?day=`, look at that day without moving the run."""
    loaded = load(run)
    day = parse_day(request.args["day"], loaded) if "day" in request.args else None
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day))


def followed(run: Run) -> ResponseReturnValue:
    """With the day in its links, so that a viewer who stops following stays there."""
    loaded = load(run)
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day_of(run)))


@blueprint.get("/runs/<run_id>/ahead")
def ahead(run_id: str) -> ResponseReturnValue:
    loaded = load(run := visible_run(run_id, KEY))
    shown = parse_day(request.args.get("shown", ""), loaded)
    # A day that is only looked at stands in every link.
    return _day_after(run, loaded, shown, request.args, whole="day" in request.args)


def move(run: Run) -> ResponseReturnValue:
    """A page that had the day ahead has `drawn` it already, and gets the one after it."""
    sent = request.form.to_dict()
    if is_manual(run) and sent.get("move") not in _MOVES_OF_ANY_RUN:
        return LOOP.move(run)
    loaded = load(run)
    day = destination(loaded, sent, day_of(run))
    if sent["move"] in ("take-over", "replay"):
        return take_over(run, loaded, day)
    if sent["move"] == "change":
        return go_to(url_for("gold.change.show", run_id=run.id, day=max(0, day)))
    moved = run if _must_not_store_day(run) else move_to(run, loaded, posted_revision(), day)
    if moved and "drawn" in sent:
        return _day_after(moved, loaded, day, sent)
    run, notice = (moved, "") if moved else (gold_run(run.id), MOVED_ON)
    view = _view_of(run, loaded, day, sent)
    if from_htmx():
        return _render(run, loaded, view, notice=notice)
    if notice:
        flash(notice)
    return go_to(run_url(run) + view.query())


def _must_not_store_day(run: Run) -> bool:
    """A viewer's day lives in the address alone. So does an earlier day of a run that is played by hand."""
    return run.is_read_only or is_manual(run)


def _view_of(run: Run, loaded: Loaded, day: Day, sent: Fields) -> View:
    view = View.read(loaded.schedule.config, sent)
    is_where_it_stands = not run.is_read_only and (not is_manual(run) or day == loaded.schedule.last_day)
    return view if is_where_it_stands else replace(view, day=day)


def _day_after(run: Run, loaded: Loaded, shown: Day, sent: Fields, *, whole: bool = False) -> ResponseReturnValue:
    """For the page to hold until Next day is pressed: the changes, or else the whole stage."""
    day, headers = shown + 1, {"X-Revision": str(run.revision)}
    if is_manual(run) and sent.get("revision", str(run.revision)) != str(run.revision):
        return _render(run, loaded, _view_of(run, loaded, shown, sent))  # what it has drawn may be outdated
    if day > loaded.schedule.last_day:
        return "", headers
    view = _view_of(run, loaded, day, sent)
    changes = "" if whole or _must_not_store_day(run) else cached_day_update(loaded, day, view)
    return changes or _render(run, loaded, view, day)[0], headers


def destination(loaded: Loaded, sent: Fields, stands_on: Day) -> Day:
    shown = parse_day(sent["shown"], loaded) if "shown" in sent else stands_on
    match sent.get("move"):
        case "next":
            return min(shown + 1, loaded.schedule.last_day)
        case "previous":
            return max(shown - 1, BEFORE_START)
        case "end":
            return loaded.schedule.last_day
        case "to":
            return parse_day(sent.get("day", ""), loaded)
        case "take-over" | "change":
            return shown
        case "replay":
            return 0
    abort(400, "A move is one of next, previous, end, to, take-over, replay and change.")


def parse_day(typed: str, loaded: Loaded) -> Day:
    if typed == str(BEFORE_START):
        return BEFORE_START
    with as_refusal():
        return values.whole_number(typed, "a day", 0, loaded.schedule.last_day)


def _render(run: Run, loaded: Loaded, view: View, day: Day | None = None, notice: str = "") -> tuple[str, int]:
    return stage_reply(run, notice=notice, **stage_context(run, loaded, view, day))
