"""The pages that let a visitor open their runs in another browser, through a link or a code."""

from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.storage.owners import CODE_LENGTH
from webapp.web.frame.codes import in_groups, typed_code
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import browser, owner, owners, store

_LEFT_MESSAGE = "This browser has forgotten your runs, and your link is revoked. Your other device can make a new one."
_NO_SUCH_CODE = "No runs have that code. It is mistyped, or has been revoked."

blueprint = Blueprint("devices", __name__)


@blueprint.get("/devices")
def show(typed: str = "", problem: str = "") -> str:
    """Show the page with the visitor's link and code. `typed` is a code that was refused, and `problem` says why."""
    code = in_groups(owners().code_of(owner()) or "", 5)
    others = owners().browser_count(owner()) - 1
    return render_template("devices.html", code=code, others=others, typed=typed, problem=problem)


@blueprint.post("/devices")
def change() -> ResponseReturnValue:
    """Do the posted action: make or revoke the visitor's code, shut other browsers out, or forget the runs here."""
    match request.form.get("action"):
        case "make":
            owners().make_code(browser())
        case "revoke":
            owners().revoke_code(browser())
            flash("The link and its code are revoked. Browsers that have joined keep your runs.")
        case "shut-out":
            owners().shut_others_out(browser())
            flash(
                "Your runs now open in this browser alone, and no link or code opens them. Share links are revoked too."
            )
        case "leave":
            flash(
                _LEFT_MESSAGE if owners().leave(browser()) else "Nothing is forgotten: no other browser has these runs."
            )
        case _:
            abort(400, "An action is one of make, revoke, shut-out and leave.")
    return go_to(url_for(".show"))


@blueprint.route("/devices/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    """Give this browser the runs that a code opens. A GET asks the visitor to confirm, and a POST does it."""
    typed = request.values.get("code", "")[:500]
    code = typed_code(typed)
    if len(code) != CODE_LENGTH:
        return show(typed, f"Expected a code of {CODE_LENGTH} letters and digits, found {len(code)}."), 422
    if (other := owners().with_code(code)) is None:
        return show(typed, _NO_SUCH_CODE), 404
    if other == owner():
        flash("This browser has the runs of that link.", "listed")
    elif request.method == "POST":
        if not owners().join(browser(), code):
            return show(typed, _NO_SUCH_CODE), 404
        flash("This browser now opens the same runs as your other one.", "listed")
    else:
        counts = {"theirs": store().count(other), "ours": store().count(owner())}
        counts["others"] = owners().browser_count(owner()) - 1
        latest, has_code = store().headings(other, range(3)), owners().code_of(owner())
        return render_template("join.html", code=code, latest=latest, has_code=has_code, **counts)
    return go_to(f"{request.script_root}/#runs")
