"""The page of a run: show one day, and move to another."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.gold.schedule import BEFORE_START, Day
from webapp.storage.store import Run
from webapp.web.frame.expected_moves import expect_move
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

_MOVES_OF_ANY_RUN = ("next", "previous", "end", "to", "take-over", "replay", "change", "quiz")

blueprint = Blueprint("watch", __name__)


def show(run: Run) -> ResponseReturnValue:
    """Show the run's current day. With `?day=`, show that day without moving the run."""
    loaded = load(run)
    day = parse_day(request.args["day"], loaded) if "day" in request.args else None
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day))


def followed(run: Run) -> ResponseReturnValue:
    """Show the run's current day to a viewer who follows it. The links name the day, so the viewer can stay on it."""
    loaded = load(run)
    return _render(run, loaded, View.read(loaded.schedule.config, request.args, day_of(run)))


@blueprint.get("/runs/<run_id>/ahead")
def ahead(run_id: str) -> ResponseReturnValue:
    """Render the day after `?shown=`, which the page fetches in advance so that "Next day" needs no wait."""
    loaded = load(run := visible_run(run_id, KEY))
    shown = parse_day(request.args.get("shown", ""), loaded)
    # With `?day=`, every link on the page names the day, and a search leaves its words in the side panel.
    # In both cases the whole stage must be replaced.
    return _day_after(run, loaded, shown, request.args, whole="day" in request.args or "searched" in request.args)


def move(run: Run) -> ResponseReturnValue:
    """Handle a posted move: go to another day, take over, open a change or a quiz, or give an order by hand.

    If the page has already `drawn` the new day, the reply is the day after that.
    """
    sent = request.form.to_dict()
    if is_manual(run) and sent.get("move") not in _MOVES_OF_ANY_RUN:
        return LOOP.move(run)
    loaded = load(run)
    day = destination(loaded, sent, day_of(run))
    if sent["move"] in ("take-over", "replay"):
        return take_over(run, loaded, day)
    if sent["move"] == "change":
        return go_to(url_for("gold.change.show", run_id=run.id, day=max(0, day)))
    if sent["move"] == "quiz":
        return go_to(url_for("gold.quiz.show", run_id=run.id, day=min(day + 1, loaded.schedule.last_day)))
    moved = run if _must_not_store_day(run) else move_to(run, loaded, posted_revision(), day)
    if moved and "drawn" in sent:
        if not _must_not_store_day(moved):
            expect_move(moved, {"move": "next", "drawn": "1", "shown": str(day)})
        return _day_after(moved, loaded, day, sent)
    run, notice = (moved, "") if moved else (gold_run(run.id), MOVED_ON)
    view = _view_of(run, loaded, day, sent)
    if from_htmx():
        return _render(run, loaded, view, notice=notice)
    if notice:
        flash(notice)
    return go_to(run_url(run) + view.query())


def _must_not_store_day(run: Run) -> bool:
    """Whether going to another day changes only the URL. That holds for a viewer, and for a run played by hand."""
    return run.is_read_only or is_manual(run)


def _view_of(run: Run, loaded: Loaded, day: Day, sent: Fields) -> View:
    """Read the view from the posted fields. It includes `day` if that is not the run's stored day."""
    view = View.read(loaded.schedule.config, sent)
    is_stored_day = not run.is_read_only and (not is_manual(run) or day == loaded.schedule.last_day)
    return view if is_stored_day else replace(view, day=day)


def _day_after(run: Run, loaded: Loaded, shown: Day, sent: Fields, *, whole: bool = False) -> ResponseReturnValue:
    """Render the day after `shown`, for the page to keep until "Next day" is pressed.

    The reply has only the parts that change, or the whole stage if `whole` is set or the layout changes.
    """
    day, headers = shown + 1, {"X-Revision": str(run.revision)}
    if is_manual(run) and sent.get("revision", str(run.revision)) != str(run.revision):
        return _render(run, loaded, _view_of(run, loaded, shown, sent))  # what it has drawn may be outdated
    if day > loaded.schedule.last_day:
        return "", headers
    view = _view_of(run, loaded, day, sent)
    changes = "" if whole or _must_not_store_day(run) else cached_day_update(loaded, day, view)
    return changes or _render(run, loaded, view, day)[0], headers


def destination(loaded: Loaded, sent: Fields, stands_on: Day) -> Day:
    """The day that the posted move leads to, from the day that the page shows, or else from `stands_on`."""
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
        case "take-over" | "change" | "quiz":
            return shown
        case "replay":
            return 0
    abort(400, "A move is one of next, previous, end, to, take-over, replay, change and quiz.")


def parse_day(typed: str, loaded: Loaded) -> Day:
    """Parse typed text as a day of this run, or as -1 for before its start. Raises a Refusal for anything else."""
    if typed == str(BEFORE_START):
        return BEFORE_START
    with as_refusal():
        return values.whole_number(typed, "a day", 0, loaded.schedule.last_day)


def _render(run: Run, loaded: Loaded, view: View, day: Day | None = None, notice: str = "") -> tuple[str, int]:
    """Reply with one day of the run: only the stage for htmx, or else the whole page."""
    return stage_reply(run, notice=notice, **stage_context(run, loaded, view, day))
