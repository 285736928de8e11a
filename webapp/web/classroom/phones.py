"""A member's page, which follows the teacher, and their vote."""

from typing import Any

from flask import Blueprint, Response, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.storage.classes import LiveClass
from webapp.web.classroom import challenge, stored
from webapp.web.classroom.joining import REMOVED
from webapp.web.classroom.stored import JOINED, classes, lesson_of, version_of
from webapp.web.frame.replies import from_htmx, go_back, go_to
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import CLASS_KEY, followed_run
from webapp.web.frame.watching import watcher_of
from webapp.web.gold import stored as gold
from webapp.web.gold.scene import scene_of
from webapp.web.gold.view import View

_TOO_LATE = "That answer came too late: the teacher had closed the question."

blueprint = Blueprint("phones", __name__)


@blueprint.get("/class/<class_id>")
def show(class_id: str) -> ResponseReturnValue:
    """Show what the teacher shows. With `?seen=`, first wait until that changes, or answer 204 if it doesn't."""
    live, seen = stored.find_class(class_id), request.args.get("seen", type=int)
    if live and not _reason_to_leave(live) and from_htmx() and seen == version_of(live):
        if watcher_of(class_id).wait_for_change(lambda: _current_version(class_id), seen) == seen:
            return Response(status=204)
        live = stored.find_class(class_id)
    reason = _reason_to_leave(live)
    has_own_page = live is not None and live.shown_simulation not in (None, gold.KEY)
    if from_htmx() and (reason or has_own_page or "own_page" in request.args):
        return go_to(url_for(".show", class_id=class_id))
    if live and live.member is None:
        return redirect(url_for("class.joining.form"))
    if reason or not live:
        return render_template("classroom/left.html", reason=reason, is_removed=reason == REMOVED)
    if not from_htmx():
        stored.remember(JOINED, live.id)
    g.joined, g.is_in_class, g.class_version = live, True, version_of(live)
    if has_own_page:
        run = followed_run(f"{CLASS_KEY}{live.shown_run}")
        return simulation_of(run).show(run)
    return render_template("classroom/_phone.html" if from_htmx() else "classroom/phone.html", **_values(live))


@blueprint.post("/class/<class_id>/vote")
def vote(class_id: str) -> ResponseReturnValue:
    """Store a member's answer to the open question. They may change it until the answer is shown."""
    live = stored.find_class(class_id)
    if (reason := _reason_to_leave(live)) or not live or live.member is None:
        raise Refusal.because(reason)
    lesson, chosen = lesson_of(live), request.form.get("answer", type=int)
    if not (asked := lesson.asked) or lesson.phase != "asking" or request.form.get("round") != str(asked.number):
        if from_htmx():
            raise Refusal.because(_TOO_LATE)
        flash(_TOO_LATE)
        return go_to(url_for(".show", class_id=class_id))
    if chosen not in range(len(asked.question.answers)):
        abort(400, "An answer is given by its number.")
    classes().set_answer(live.id, asked.number, live.member, str(chosen))
    if from_htmx():
        return render_template("classroom/_vote.html", live=live, asked=asked, chosen=chosen)
    return go_to(url_for(".show", class_id=class_id))


@blueprint.get("/class/<class_id>/news")
def news(class_id: str) -> str:
    """Tell a member who is on another page, such as their try at the challenge, what is going on in the class.

    `?challenge=` is the number of the challenge that was open when that page was loaded.
    """
    live = stored.find_class(class_id)
    if (reason := _reason_to_leave(live)) or not live:
        return reason
    lesson = lesson_of(live)
    offer = challenge.offer_to(live, lesson)
    has_changed = request.args.get("challenge", lesson.open_challenge_number, int) != lesson.open_challenge_number
    return render_template("classroom/_news.html", live=live, lesson=lesson, offer=offer, has_changed=has_changed)


@blueprint.post("/class/leave")
def leave() -> ResponseReturnValue:
    """Take the class's bar off this browser's pages. The member's answers stay, and the code lets them back in."""
    session.pop(JOINED, None)
    return go_back(url_for("gold.start.home"))


def _reason_to_leave(live: LiveClass | None) -> str:
    """Why this browser can't take part in a class. Empty if it can."""
    if live is None or live.has_ended:
        return "This class has ended. Thank you for taking part!"
    if live.member is None:
        return "This browser has not joined the class."
    return REMOVED if live.is_removed else ""


def _current_version(class_id: str) -> int | None:
    """Read the class's version from the database. None if the class has ended."""
    live = classes().find(class_id)
    return None if live is None or live.has_ended else version_of(live)


def _values(live: LiveClass) -> dict[str, Any]:
    """The template values for a member's page: the map, the question with their answer, and the challenge."""
    lesson = lesson_of(live)
    run, phase, asked = lesson.run, lesson.phase, lesson.asked
    offer = challenge.offer_to(live, lesson)
    values: dict[str, Any] = {"live": live, "phase": phase, "offer": offer, "scene": None}
    if run:
        view = View.read(gold.load(run).schedule.config, request.args)
        scene = scene_of(run, gold.day_of(run), view, is_asking=phase == "asking")
        values |= {"title": run.title, "view": view, "scene": scene}
    if phase and asked and live.member is not None:
        chosen = classes().answer(live.id, asked.number, live.member)
        values |= {"asked": asked, "chosen": None if chosen is None else int(chosen)}
    return values
