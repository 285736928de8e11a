"""Check my Game of Life. A check is kept with a run of the world that the program started from."""

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField, TextAreaField

from webapp.exercises.life.exercise import EXERCISE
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
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.new_runs import new_run
from webapp.web.frame.replies import download
from webapp.web.frame.simulation import Checking
from webapp.web.frame.visitor import own_run, owner, store
from webapp.web.life.frames import world_at
from webapp.web.life.stored import KEY, load

QUICK_CELLS, QUICK_STEPS = 2_000, 5

blueprint = Blueprint(checks.KIND, __name__)


class CheckForm(FlaskForm):  # type: ignore[misc]
    test = StringField(default="1")
    steps = StringField("Steps")
    text = TextAreaField("Or paste it")


@blueprint.get("/life/check")
def form() -> ResponseReturnValue:
    return _page(None, CheckForm(test=request.args["test"]) if request.args.get("test") in TEST_WORLDS else None)


@blueprint.get("/life/check/worlds/<number>")
def test_world(number: str) -> Response:
    test = TEST_WORLDS.get(number) or abort(404)
    return download(utf8_chunks(write_world(test.world)), test.title, ".csv", "text/csv")


@blueprint.post("/life/check")
def start() -> ResponseReturnValue:
    sent, its_run = CheckForm(), own_run(request.form["run"], KEY) if request.form.get("run") else None
    test = TEST_WORLDS.get(sent.test.data or "") or abort(400, "There is no such test world.")
    config = {"test": test.number}
    run = its_run or checks.run_to_use_again(
        each for each in store().with_config(owner(), KEY, as_stored(config)) if not each.state["edits"]
    )
    try:
        world = _start_of(its_run) if its_run else test.world
        steps = _steps(sent, world) if its_run else test.steps
        options = {
            "steps": steps,
            "about": f"{count(steps, 'step')}, {_about(world)}",
            "cells": sha256(world.grid.packed()).hexdigest(),
        }
        order = checks.order(run, checks.handed_in({"Pasted world": sent.text.data}), options)
        refuse_if_full(0, more_runs=0 if run else 1)
        is_plain = not any(data.startswith(b"\x1f\x8b") or b"$" in data for _, data in order.uploads)
        is_small = steps <= QUICK_STEPS and world.grid.width * world.grid.height <= QUICK_CELLS
        checks.admit(run, is_quick=(is_quick := is_small and order.is_small and is_plain))
    except Refusal as refusal:
        return _page(its_run, sent, refusal), 422
    run = run or new_run(KEY, test.title, config, FIRST_STATE, "Step 0", first_parts(world))
    return checks.begin(run, order, is_quick=is_quick, more={"world": b64encode(world.to_bytes()).decode()})


def _start_of(run: Run) -> World:
    return replace(world_at(load(run, 0), 0), agents=())


def _steps(sent: CheckForm, world: World) -> int:
    with as_refusal():
        most = min(MAX_STEPS, MAX_RUN_MICROSECONDS // world.step_cost())
        return values.whole_number(sent.steps.data, "the steps that your program took", 0, most)


def _about(world: World) -> str:
    return f"{world.grid.width}x{world.grid.height}, {BORDERS[world.looping]} border, {world.rule}"


def _page(run: Run | None, sent: CheckForm | None = None, refusal: Refusal | None = None) -> str:
    table = checks.Table.of(run)
    sent = sent or CheckForm(steps=table.job.request["steps"] if table else max(1, run.state["step"]) if run else 1)
    its = {"run": run, "world": _start_of(run)} if run else {}
    return render_template(
        "life/check.html", table=table, tests=TEST_WORLDS, about=_about, form=sent, refusal=refusal, **its
    )


CHECKING = Checking(EXERCISE, "life.check.form", _page)
