"""The teacher's routes: start a class, see who has joined, remove a member, and end it."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.words import shorten
from webapp.simulations.gold.challenges import NUMBERED
from webapp.storage.classes import MAX_MEMBERS, LiveClass
from webapp.storage.store import Run
from webapp.web.classroom import bar, challenge, results, stored
from webapp.web.classroom.stored import KEY, TEACHING, classes, taught_class
from webapp.web.frame.new_runs import back_to_run, new_run
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import own_run, owner

blueprint = Blueprint("teacher", __name__)


@blueprint.post("/runs/<run_id>/class")
def start(run_id: str) -> ResponseReturnValue:
    """Start a class that sees this run. A teacher who has a live class goes on with that one, from this browser."""
    run = own_run(run_id)
    if not simulation_of(run).can_be_shown_to_a_class:
        abort(404)
    if live := classes().live_class_of(owner()):
        class_id = live.id
        stored.show_run(live, run.id)
    else:
        class_id = new_run(KEY, f"Class: {shorten(run.title, 90)}", {}, {}, "A live class, and its answers").id
        classes().open(class_id, run.id)
    stored.remember(TEACHING, class_id)
    flash("The class has started.", "class")
    return back_to_run(run)


def show(run: Run) -> ResponseReturnValue:
    """Show the class's page: how to join, the members, the challenge and the questions so far."""
    live = taught_class(run.id, must_be_live=False) if not run.is_read_only else abort(404)
    if not live.has_ended:
        bar.teach(live)
    return render_template(
        "classroom/class.html", run=run, challenges=NUMBERED, tallies=results.tallies(live), **_room(live)
    )


@blueprint.get("/runs/<run_id>/class/room")
def room(run_id: str) -> str:
    """Render the members and the challenge's board, which the class's page asks for again and again."""
    return render_template("classroom/_room.html", **_room(taught_class(run_id, must_be_live=False)))


def _room(live: LiveClass) -> dict[str, object]:
    """The template values for the part of the class's page that changes by itself."""
    members, removed = classes().members(live.id), classes().members(live.id, removed=True)
    return {"live": live, "members": members, "removed": removed, "board": challenge.board_of(live)}


@blueprint.get("/runs/<run_id>/class/joined")
def joined(run_id: str) -> str:
    """The number of members, for the teacher's bar."""
    return str(len(classes().members(taught_class(run_id, must_be_live=False).id)))


@blueprint.post("/runs/<run_id>/class/remove")
def remove(run_id: str) -> ResponseReturnValue:
    """Remove the posted `member` from the class, or let the one who is posted as `back` in again."""
    live, is_removed = taught_class(run_id), "back" not in request.form
    member = request.form.get("member" if is_removed else "back", -1, int)
    if member not in range(MAX_MEMBERS):
        abort(400, "A member is given by their number.")
    classes().set_removed(live.id, member, is_removed=is_removed)
    return room(run_id) if from_htmx() else go_to(url_for("runs.show", run_id=live.id))


@blueprint.post("/runs/<run_id>/class/end")
def end(run_id: str) -> ResponseReturnValue:
    """End the class. Its answers stay."""
    if not (live := taught_class(run_id, must_be_live=False)).has_ended:
        classes().end(live.id)
    return go_to(url_for("runs.show", run_id=live.id))
