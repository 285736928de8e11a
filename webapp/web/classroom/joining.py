"""The page on which a phone types a class's code."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.storage.classes import CODE_LENGTH, MAX_MEMBERS
from webapp.web.classroom import stored
from webapp.web.classroom.stored import JOINED, classes
from webapp.web.frame.codes import in_groups, typed_code
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import browser

REMOVED = "The teacher has removed you from this class."

blueprint = Blueprint("joining", __name__)


@blueprint.get("/join")
def form() -> ResponseReturnValue:
    """Ask for the code. The QR code fills it in, and takes a member straight back to the class."""
    code, visitor = typed_code(request.args.get("code", "")[:100]), browser()  # the id is set before a double tap
    live = classes().with_code(code, visitor) if code else None
    if live and live.member is not None:
        return redirect(url_for("class.phones.show", class_id=live.id))
    return render_template("classroom/join.html", typed=in_groups(code, 4))


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    """Let this browser join the class that has the typed code, or say why it can't."""
    typed = request.form.get("code", "")[:500]
    live = classes().with_code(code := typed_code(typed), browser())
    if len(code) != CODE_LENGTH:
        problem = f"A code has {CODE_LENGTH} letters and digits, and this one has {len(code)}."
    elif live is None:
        problem = "No class has that code. Compare it with the one on the teacher’s screen."
    elif live.has_ended:
        problem = "That code has expired, as its class has ended. Ask the teacher for the new code."
    elif live.is_removed:
        problem = REMOVED
    elif live.member is None and not classes().join(live.id, browser()):
        problem = f"That class is full: it has {MAX_MEMBERS:,} members."
    else:
        stored.remember(JOINED, live.id)
        return go_to(url_for("class.phones.show", class_id=live.id))
    return render_template("classroom/join.html", typed=typed, problem=problem), 422
