"""The company editor, which has a form view and a text view. Applying it always starts a new run."""

import re

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Problem, Refusal
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import DEFAULT_RULES
from webapp.simulations.gold.toml_format import write_toml
from webapp.web.frame.new_runs import unused_title
from webapp.web.frame.paging import Page
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.uploads import receive
from webapp.web.gold.editor_form import LISTS, ROWS_A_PAGE, CompanyForm, Draft, unfinished_draft
from webapp.web.gold.start import company_from_seed
from webapp.web.gold.stored import config_of, gold_run, start_run

blueprint = Blueprint("editor", __name__)

_NEW_ROW: dict[str, object] = {"dwarves": "", "pots": {"coins": "", "days": "", "name": ""}}
_EMPTY_DRAFT: Draft = {"team_size": 1, **DEFAULT_RULES, **{kind: [row] for kind, row in _NEW_ROW.items()}}


@blueprint.get("/gold/editor")
def show() -> ResponseReturnValue:
    """Show the editor, empty or with the company of the run named by `?from=`."""
    if "from" not in request.args:
        return _form_view(_EMPTY_DRAFT)
    run = gold_run(request.args["from"])
    draft = _draft_of(config_of(run)) | {"title": unused_title(run.title)}
    return _render(text=write_toml(draft)) if "changes" in draft else _form_view(draft)


@blueprint.post("/gold/editor")
def edit() -> ResponseReturnValue:
    """Handle a button of the editor, in its form view or its text view."""
    action = request.form.get("action", "apply")
    if action == "take-back":
        from_text = "text" in request.form
        draft = unfinished_draft(request.form.get("form_was" if from_text else "set_aside", ""))
        if not draft:
            abort(400, "There is no company to go back to.")
        return _form_view(draft, focus="as-form", set_aside=None if from_text else "")
    return _edit_text(action) if "text" in request.form else _edit_form(action)


def _edit_text(action: str) -> ResponseReturnValue:
    """Handle a button of the text view: start a run from the text, switch to the form, or show the text again."""
    text = request.form["text"]
    if action in ("text", "redraw"):
        return _render(text=text, focus="as-text" if action == "text" else "")
    try:
        config = read_config(receive(None, text, if_missing="Type or paste a config first.").text)
    except Refusal as refusal:
        if action == "form" and (draft := unfinished_draft(text)):
            return _form_view(draft, focus="as-form")
        return _render(text=text, refusal=refusal), 422
    if action == "apply":
        return _apply(config)
    if config.changes:
        message = "The form has no place for changes. Edit this one as text."
        return _render(text=text, refusal=Refusal.because(message)), 422
    return _form_view(_draft_of(config), focus="as-form")


def _edit_form(action: str) -> ResponseReturnValue:
    """Handle a button of the form view: start a run, switch to text, fill in a random company, or edit a row."""
    draft, shown = CompanyForm().draft()
    match action.split():
        case ["apply" | "fix", *place] if len(place) in (0, 2):
            try:
                config = make_config(draft)
            except Refusal as refusal:
                rows = [problem.path[:2] for problem in reversed(refusal.problems) if len(problem.path) > 1]
                rows += [row for row in rows if list(map(str, row)) == place]
                shown |= {str(kind): int(row) for kind, row in rows}
                return _form_view(draft, shown, focus="-".join(place), refusal=refusal), 422
            return _form_view(draft, shown) if place else _apply(config)
        case ["text"]:
            text = write_toml(draft)
            return _render(text=text, focus="as-text", form_was=text)
        case ["form" | "redraw"]:
            return _form_view(draft, shown, focus="as-form" if action == "form" else "")
        case ["random"]:
            try:
                company = _draft_of(company_from_seed(request.form.get("seed", "")))
            except ValueError as error:
                return _form_view(draft, shown, refusal=Refusal([Problem(str(error), path=("seed",))])), 422
            return _form_view(company, focus="random", set_aside=None if _is_random(draft) else write_toml(draft))
        case [verb, kind, place] if kind in LISTS and place.isdecimal() and len(place) < 7:
            position, focus = _change_rows(draft[kind], kind, verb, int(place))
            return _form_view(draft, shown | {kind: position}, focus=focus)
    abort(400, "The editor has no such action.")


def _change_rows(rows: list[object], kind: str, verb: str, position: int) -> tuple[int, str]:
    """Add, remove or move a row of the dwarves or pots, as `verb` says.

    Returns the index of the row to show next, and the id of the control that gets the focus.
    """
    if verb == "add":
        rows.append(_NEW_ROW[kind])
        return len(rows) - 1, f"{kind}-{len(rows) - 1}"
    if verb == "remove" and position < len(rows):
        del rows[position]
        position = min(position, len(rows) - 1)
        return position, f"remove-{kind}-{position}" if rows else f"add-{kind}"
    if verb in ("up", "down") and position < len(rows):
        other = max(0, position - 1) if verb == "up" else min(position + 1, len(rows) - 1)
        rows[position], rows[other] = rows[other], rows[position]
        return other, f"{verb}-{kind}-{other}"
    return position, f"{kind}-{position}"


def _draft_of(config: Config) -> Draft:
    """Convert a config to the values that the editor's form shows."""
    return config.model_dump(mode="json") | config.rule_values()


def _apply(config: Config) -> ResponseReturnValue:
    """Start a run with the edited config, under a title that is not yet in use, and redirect to it."""
    return start_run(config, unused_title(config.title or story.company_size(config)))


def _is_random(draft: Draft) -> bool:
    """Whether the draft is a random company that the visitor has not edited."""
    seed = re.fullmatch(r"Random company (\d{1,9})", draft["title"])
    return seed is not None and draft == _draft_of(company_from_seed(seed[1]))


def _form_view(
    draft: Draft, shown: dict[str, int] | None = None, *, refusal: Refusal | None = None, **context: str | None
) -> str:
    """Render the form view of a draft. `shown` has, for each list, a row whose page is to be shown."""
    pages = {kind: Page.containing((shown or {}).get(kind, 0), ROWS_A_PAGE, len(draft[kind])) for kind in LISTS}
    form = CompanyForm.showing(draft | {"seed": request.form.get("seed", "")}, pages)
    for problem in refusal.problems if refusal else ():
        form.show_problem(problem, pages)
    return _render(form=form, pages=pages, refusal=refusal, **context)


def _render(set_aside: str | None = None, **context: object) -> str:
    """Render the editor: only its partial for htmx, or else the whole page.

    `set_aside` is the company, as TOML, that a random one has replaced. None keeps the one that was posted.
    """
    context.setdefault("form_was", request.form.get("form_was", ""))
    set_aside = request.form.get("set_aside", "") if set_aside is None else set_aside
    return render_template("gold/_editor.html" if from_htmx() else "gold/editor.html", set_aside=set_aside, **context)
