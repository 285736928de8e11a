"""The check page of Life. A check is kept with a run of the world that the program started from."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from flask import Response, abort, request
from flask_wtf import FlaskForm
from pydantic import BaseModel
from wtforms import StringField, TextAreaField

from webapp.exercises.life.exercise import LifeSettings
from webapp.exercises.life.judge import MAX_RUN_MICROSECONDS
from webapp.exercises.life.worlds import TEST_WORLDS
from webapp.formats import values
from webapp.formats.problems import Refusal, as_refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.timeline import FIRST_STATE, first_parts
from webapp.simulations.life.world import BORDERS, MAX_STEPS, World
from webapp.storage.store import Run, as_stored
from webapp.web.frame import checks
from webapp.web.frame.check_page import CheckPage, Subject, Uploads, posted_uploads
from webapp.web.frame.new_runs import new_run
from webapp.web.frame.replies import download
from webapp.web.frame.visitor import own_run, owner, store
from webapp.web.life.frames import world_at
from webapp.web.life.stored import KEY, load

# For the cost of judging. A small gzip or RLE file may hold a huge world.
CELLS_PER_SECOND, STEPS_PER_SECOND, PACKED_WORLD_SECONDS = 8_000, 20, 1


class CheckForm(FlaskForm):  # type: ignore[misc]
    """The fields of the check form, apart from its files."""

    test = StringField(default="1")
    steps = StringField("Steps")
    text = TextAreaField("Or paste it")


class LifeOptions(BaseModel, frozen=True):
    """The steps that a check of Life is for. The other fields tell whether the run still starts from the same world."""

    steps: int
    about: str  # the steps, size, border and rule in words
    cells: str  # the SHA-256 of the cells at the start

    @classmethod
    def of(cls, world: World, steps: int) -> "LifeOptions":
        """The options for this many steps from this world."""
        about = f"{count(steps, 'step')}, {_describe(world)}"
        return cls(steps=steps, about=about, cells=sha256(world.grid.packed()).hexdigest())


class LifeCheckPage(CheckPage[LifeOptions]):
    """Checks the world that a Life program saved, for one of our test worlds or for a run's world."""

    name = KEY
    title = "Check my Game of Life"
    introduction = (
        "Run your own program on one of our worlds, and give us the world that it saved. "
        "We show the cells that differ, and say why."
    )
    stylesheets = ("life/check",)
    options_type = LifeOptions

    def read_form(self) -> tuple[Subject, Uploads]:
        form, run = CheckForm(), own_run(self.posted_tab(), KEY) if self.posted_tab() else None
        test = TEST_WORLDS.get(form.test.data or "") or abort(400, "There is no such test world.")
        world = _first_world(run) if run else test.world
        steps = _read_steps(form, world) if run else test.steps
        uploads = posted_uploads({"Pasted world": form.text.data})
        if run:
            return _subject(world, steps, uploads, run.title, {})._replace(picked_run=run), uploads
        config = {"test": test.number}
        unedited = [each for each in store().with_config(owner(), KEY, as_stored(config)) if not each.state["edits"]]
        return _subject(world, steps, uploads, test.title, config)._replace(similar_runs=lambda: unedited), uploads

    def subject_of(self, run: Run, options: LifeOptions, uploads: Uploads) -> Subject:
        subject = _subject(_first_world(run), options.steps, uploads, run.title, {})
        if subject.options != options:
            raise Refusal.because(
                "This run’s world at step 0 has changed since the class was checked. Undo that change first."
            )
        return subject

    def context(self, run: Run | None, options: LifeOptions | None) -> dict[str, Any]:
        steps = options.steps if options else max(1, run.state["step"]) if run else 1
        test = request.args["test"] if request.args.get("test") in TEST_WORLDS else "1"
        world = {"world": _first_world(run)} if run else {}
        return {"tests": TEST_WORLDS, "about": _describe, "form": CheckForm(steps=steps, test=test)} | world


def _subject(world: World, steps: int, uploads: Uploads, title: str, config: dict[str, Any]) -> Subject:
    """The subject for some steps from a world. `title` and `config` are for a new run."""
    has_packed_world = any(data.startswith(b"\x1f\x8b") or b"$" in data for _, data in uploads)
    cost = max(world.grid.width * world.grid.height / CELLS_PER_SECOND, steps / STEPS_PER_SECOND)
    return Subject(
        LifeOptions.of(world, steps),
        {"": LifeSettings.of(world, steps)},
        cost=cost + (PACKED_WORLD_SECONDS if has_packed_world else 0),
        new_run=lambda: new_run(KEY, title, config, FIRST_STATE, "Step 0", first_parts(world)),
    )


def _first_world(run: Run) -> World:
    """A run's world at step 0, without its agents."""
    return replace(world_at(load(run, 0), 0), agents=())


def _read_steps(form: CheckForm, world: World) -> int:
    """Read the number of steps from the form. Raises a Refusal if that many would take too long in this world."""
    with as_refusal():
        most = min(MAX_STEPS, MAX_RUN_MICROSECONDS // world.step_cost())
        return values.whole_number(form.steps.data, "the steps that your program took", 0, most)


def _describe(world: World) -> str:
    """A world's size, border and rule in words."""
    return f"{world.grid.width}x{world.grid.height}, {BORDERS[world.looping]} border, {world.rule}"


blueprint = checks.form_blueprint(LifeCheckPage, "/life/check")


@blueprint.get("/life/check/worlds/<number>")
def test_world(number: str) -> Response:
    """Download one of our test worlds as CSV."""
    test = TEST_WORLDS.get(number) or abort(404)
    return download(utf8_chunks(write_world(test.world)), test.title, ".csv", "text/csv")
