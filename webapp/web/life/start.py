"""Start a world: an empty one, one from a file, or a sample."""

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
from webapp.simulations.life.world import MAX_SEED, World
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.uploads import Upload, large_upload, receive, uploaded_file_name
from webapp.web.life.samples import SAMPLE_WORLDS
from webapp.web.life.stored import KEY

_LONGEST_KEPT_TEXT = 200_000

blueprint = Blueprint("start", __name__)


class WorldForm(FlaskForm):  # type: ignore[misc]
    size = StringField("Size")
    seed = StringField("Seed")
    text = TextAreaField("Or paste a pattern")
    unkept = HiddenField()  # the name of a file that a plain post lost, so that a retry makes no empty world


@blueprint.get("/life")
def home() -> ResponseReturnValue:
    return _page(WorldForm())


@blueprint.post("/life")
@large_upload(MAX_WORLD_BYTES)
def new_world() -> ResponseReturnValue:
    form = WorldForm()
    try:
        return _start(*_world_asked(form))
    except Refusal as refusal:
        return _page(form, refusal), 422


def _world_asked(form: WorldForm) -> tuple[World, str]:
    sent = _pattern_sent(form)  # first, so that it is back in the form whatever else is refused
    size = read_size(form.size.data) if form.size.data and form.size.data.strip() else None
    with as_refusal():
        seed = values.whole_number((form.seed.data or "").strip() or secrets.randbelow(100_000), "a seed", 0, MAX_SEED)
    world = World(Grid(*size or (USUAL_SIDE, USUAL_SIDE)), seed=seed)
    if sent is None:
        return world, "New world"
    world, notices = read_pattern(sent.text).laid_on(world, size)
    for notice in notices:
        flash(notice)
    return world, sent.stem or "Pasted pattern"


def _pattern_sent(form: WorldForm) -> Upload | None:
    if not request.files.get("world") and not (form.text.data or "").strip() and not form.unkept.data:
        return None
    missing = f"Choose “{form.unkept.data}” again: it could not be kept in the form."
    form.unkept.data = uploaded_file_name("world") if request.files.get("world") and not from_htmx() else ""
    sent = receive(
        request.files.get("world"), form.text.data, if_missing=missing, limit=MAX_WORLD_BYTES, text_of=world_text
    )
    if len(sent.text) <= _LONGEST_KEPT_TEXT:
        form.text.data, form.unkept.data = sent.text, ""
    return sent


@blueprint.post("/life/samples/<name>")
def sample(name: str) -> ResponseReturnValue:
    chosen = SAMPLE_WORLDS.get(name) or abort(404)
    return _start(chosen.world, chosen.title)


def _start(world: World, title: str) -> ResponseReturnValue:
    return go_to_run(new_run(KEY, title, {}, FIRST_STATE, "Step 0", first_parts(world)))


def _page(form: WorldForm, refusal: Refusal | None = None) -> str:
    return render_template("life/home.html", form=form, refusal=refusal, samples=SAMPLE_WORLDS)
