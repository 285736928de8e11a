"""The editor of a hatchery's config. It starts from the defaults or from a game, and applying it starts a new game."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import make_config
from webapp.web.frame.new_runs import unused_title
from webapp.web.frame.visitor import own_run
from webapp.web.hatchery import editor_form
from webapp.web.hatchery.editor_form import MAX_ROWS, ConfigForm, Typed
from webapp.web.hatchery.play import KEY, USUAL_TITLE, config_of, start_run

blueprint = Blueprint("editor", __name__)


@blueprint.get("/hatchery/editor")
def show() -> ResponseReturnValue:
    """Show the editor, filled with the default config or with that of the run in `?from=`."""
    source = request.args.get("from")
    return _render_editor(editor_form.config_as_text(config_of(own_run(source, KEY)) if source else make_config({})))


@blueprint.post("/hatchery/editor")
def edit() -> ResponseReturnValue:
    """Handle the editor's form: add or remove a row, or validate the config and start a game with it."""
    typed = editor_form.fit_rows_to_supplies(ConfigForm(request.form).data)
    match request.form.get("action", "").split():
        case ["add", kind] if kind in MAX_ROWS:
            editor_form.add_row(typed, kind)
            return _render_editor(typed, focus=f"{kind}-{len(typed[kind]) - 1}-name")
        case ["remove", kind, index] if kind in MAX_ROWS and index.isdecimal() and len(index) < 3:
            editor_form.remove_row(typed, kind, int(index))
            return _render_editor(typed, focus=f"add-{kind}")
        case ["redraw"]:
            return _render_editor(typed)
    try:
        config = make_config(editor_form.as_raw_config(typed))
        return start_run(config, unused_title(config.title or USUAL_TITLE))
    except Refusal as refusal:
        return _render_editor(typed, refusal), 422


def _render_editor(typed: Typed, refusal: Refusal | None = None, focus: str = "") -> str:
    """Render the editor with the typed values, and with any problems beside their fields."""
    form = ConfigForm(data=editor_form.fit_rows_to_supplies(typed))
    faults = editor_form.problems_by_field(form, refusal) if refusal else {}
    return render_template(
        "hatchery/editor.html", form=form, refusal=refusal, faults=faults, focus=focus, max_rows=MAX_ROWS
    )
