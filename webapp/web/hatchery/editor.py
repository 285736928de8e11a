"""Edit a hatchery's figures, from the defaults or from any game. Applying them starts a new game."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import make_config
from webapp.web.frame.new_runs import edited_title
from webapp.web.frame.visitor import own_run
from webapp.web.hatchery import editor_form
from webapp.web.hatchery.editor_form import MOST_ROWS, FiguresForm, Typed
from webapp.web.hatchery.play import KEY, USUAL_TITLE, config_of, start_run

blueprint = Blueprint("editor", __name__)


@blueprint.get("/hatchery/editor")
def show() -> ResponseReturnValue:
    source = request.args.get("from")
    return _page(editor_form.typed_out(config_of(own_run(source, KEY)) if source else make_config({})))


@blueprint.post("/hatchery/editor")
def edit() -> ResponseReturnValue:
    typed = editor_form.squared(FiguresForm(request.form).data)
    match request.form.get("action", "").split():
        case ["add", kind] if kind in MOST_ROWS:
            editor_form.add_row(typed, kind)
            return _page(typed, focus=f"{kind}-{len(typed[kind]) - 1}-name")
        case ["remove", kind, place] if kind in MOST_ROWS and place.isdecimal() and len(place) < 3:
            editor_form.remove_row(typed, kind, int(place))
            return _page(typed, focus=f"add-{kind}")
        case ["redraw"]:
            return _page(typed)
    try:
        config = make_config(editor_form.as_draft(typed))
        return start_run(config, edited_title(config.title or USUAL_TITLE))
    except Refusal as refusal:
        return _page(typed, refusal), 422


def _page(typed: Typed, refusal: Refusal | None = None, focus: str = "") -> str:
    form = FiguresForm(data=editor_form.squared(typed))
    faults = editor_form.faults_by_box(form, refusal) if refusal else {}
    return render_template(
        "hatchery/editor.html", form=form, refusal=refusal, faults=faults, focus=focus, most_rows=MOST_ROWS
    )
