"""Routes that start a Life run: with an empty world, a world from a file, or a sample."""

import secrets

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField, StringField, TextAreaField

from webapp.formats import values
from webapp.formats.problems import Refusal, as_refusal
from webapp.simulations.life.files.pattern import read_size
from webapp.simulations.life.files.reading import MAX_WORLD_BYTES, read_pattern, world_text
from webapp.simulations.life.grid import USUAL_SIDE, Grid
from webapp.simulations.life.timeline import FIRST_STATE, first_parts
from webapp.simulations.life.world import World
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.uploads import Upload, large_upload, receive, uploaded_file_name
from webapp.web.life.samples import SAMPLE_WORLDS
from webapp.web.life.stored import KEY

_MAX_TEXT_KEPT_IN_FORM = 200_000

blueprint = Blueprint("start", __name__)


class WorldForm(FlaskForm):  # type: ignore[misc]
    """The form that starts a world."""

    size = StringField("Size")
    seed = StringField("Seed")
    text = TextAreaField("Or paste a pattern")
    unkept = HiddenField()  # the name of an upload that must be chosen again, so that a retry does not start empty


@blueprint.get("/life")
def home() -> ResponseReturnValue:
    """Show the page on which a Life world is started."""
    return _render_home(WorldForm())


@blueprint.post("/life")
@large_upload(MAX_WORLD_BYTES)
def new_world() -> ResponseReturnValue:
    """Start a run from the submitted form, or show the form again with the problem."""
    form = WorldForm()
    try:
        return _start_run(*_world_from_form(form))
    except Refusal as refusal:
        return _render_home(form, refusal), 422


def _world_from_form(form: WorldForm) -> tuple[World, str]:
    """Build the starting world from the form's pattern, size and seed. Return it with a title for the run."""
    sent = _receive_pattern(form)  # read first, so that it stays in the form if another field is refused
    size = read_size(form.size.data) if form.size.data and form.size.data.strip() else None
    with as_refusal():
        typed_seed = (form.seed.data or "").strip()
        seed = values.whole_number(typed_seed or secrets.randbelow(100_000), "a seed", 0, values.MAX_SEED)
    world = World(Grid(*size or (USUAL_SIDE, USUAL_SIDE)), seed=seed)
    if sent is None:
        return world, "New world"
    world, notices = read_pattern(sent.text).load_into(world, size)
    for notice in notices:
        flash(notice)
    return world, sent.stem or "Pasted pattern"


def _receive_pattern(form: WorldForm) -> Upload | None:
    """Return the uploaded or pasted pattern, or None if there is none. A short pattern is also put back in the form."""
    file = request.files.get("world")
    if not file and not (form.text.data or "").strip() and not form.unkept.data:
        return None
    missing = f"Choose “{form.unkept.data}” again: it could not be kept in the form."
    form.unkept.data = uploaded_file_name("world") if file and not from_htmx() else ""
    sent = receive(file, form.text.data, if_missing=missing, limit=MAX_WORLD_BYTES, text_of=world_text)
    if len(sent.text) <= _MAX_TEXT_KEPT_IN_FORM:
        form.text.data, form.unkept.data = sent.text, ""
    return sent


@blueprint.post("/life/samples/<name>")
def sample(name: str) -> ResponseReturnValue:
    """Start a run from the sample world with this name."""
    chosen = SAMPLE_WORLDS.get(name) or abort(404)
    return _start_run(chosen.world, chosen.title)


def _start_run(world: World, title: str) -> ResponseReturnValue:
    """Store a new run that starts with this world, and send the browser to its page."""
    return go_to_run(new_run(KEY, title, {}, FIRST_STATE, "Step 0", first_parts(world)))


def _render_home(form: WorldForm, refusal: Refusal | None = None) -> str:
    """Render the start page with this form and any problem."""
    return render_template("life/home.html", form=form, refusal=refusal, samples=SAMPLE_WORLDS)
