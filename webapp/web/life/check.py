"""The check page of Life. A check is kept with a run of the world that the program started from."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from pydantic import BaseModel
from wtforms import StringField, TextAreaField

from webapp.exercises.life.exercise import LifeSettings
from webapp.exercises.life.judge import MAX_RUN_MICROSECONDS
from webapp.exercises.life.worlds import (
    MAX_TEST_SIDE,
    MIN_TEST_SIDE,
    SMALL_SIZE,
    TEST_WORLDS,
    USUAL_SIZE,
    TestWorld,
    find_test,
    read_test_size,
)
from webapp.formats import values
from webapp.formats.problems import Refusal, as_refusal
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.simulations.life.files.pattern import Size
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
    size = StringField("Your grid’s size")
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
    scripts = ("life/check",)
    options_type = LifeOptions

    def read_form(self) -> tuple[Subject, Uploads]:
        form, run = CheckForm(), own_run(self.posted_tab(), KEY) if self.posted_tab() else None
        test = TEST_WORLDS.get(form.test.data or "") or abort(400, "There is no such test world.")
        size = SMALL_SIZE if run else _read_size(request.form.get("size"))
        world = _first_world(run) if run else test.sized(size)
        steps = _read_steps(form, world) if run else test.steps
        uploads = posted_uploads({"Pasted world": form.text.data})
        if run:
            return _subject(world, steps, uploads, run.title, {})._replace(picked_run=run), uploads
        config = {"test": test.number} | ({} if size == SMALL_SIZE else {"size": size})
        unedited = [each for each in store().with_config(owner(), KEY, as_stored(config)) if not each.state["edits"]]
        return _subject(world, steps, uploads, _title(test, size), config)._replace(
            similar_runs=lambda: unedited
        ), uploads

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
        typed_size = request.values.get("size", _size_text(USUAL_SIZE))
        context = {"tests": TEST_WORLDS, "about": _describe, "form": CheckForm(steps=steps, test=test, size=typed_size)}
        if run:
            world = _first_world(run)
            test_size = _size_text((world.grid.width, world.grid.height)) if find_test(world) else None
            return context | {"world": world, "test_size": test_size}
        context |= {"borders": BORDERS, "sides": (MIN_TEST_SIDE, MAX_TEST_SIDE)}
        try:
            _read_size(typed_size)
        except Refusal as refusal:
            context["size_refusal"] = refusal
        return context


def _read_size(typed: str | None) -> Size:
    """Read the test worlds' size. A request without one means the small worlds, and an empty one the usual size."""
    if typed is None:
        return SMALL_SIZE
    return read_test_size(typed) if typed.strip() else USUAL_SIZE


def _size_text(size: Size) -> str:
    """A size as it is typed, such as "86x70"."""
    return f"{size[0]}x{size[1]}"


def _title(test: TestWorld, size: Size) -> str:
    """The name of a test world's run and of its file."""
    return test.title if size == SMALL_SIZE else f"{test.title} at {_size_text(size)}"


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
def test_world(number: str) -> ResponseReturnValue:
    """Download one of our test worlds as CSV, in the size `?size=`. A wrong size gets the form, which says why."""
    test = TEST_WORLDS.get(number) or abort(404)
    try:
        size = _read_size(request.args.get("size"))
    except Refusal:
        return checks.render(LifeCheckPage(), None), 422
    return download(utf8_chunks(write_world(test.sized(size))), _title(test, size), ".csv", "text/csv")


@blueprint.post("/life/check/size")
def use_size() -> ResponseReturnValue:
    """Show the form with downloads in the size that was typed. Only a browser without JavaScript needs this."""
    return redirect(url_for(".form", test=request.form.get("test"), size=request.form.get("size", "")[:100]), 303)
