"""Routes that edit a world at the step shown, by hand or from a file."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.decoding import MAX_FILE_BYTES, decode
from webapp.formats.problems import Refusal, as_refusal
from webapp.formats.validation import validate
from webapp.formats.words import count
from webapp.simulations.life import edits
from webapp.simulations.life.animals import KINDS, Habits
from webapp.simulations.life.edits import MAX_PAINTED, Edit
from webapp.simulations.life.files import sheets
from webapp.simulations.life.files.reading import MAX_WORLD_BYTES, read_pattern, world_text
from webapp.simulations.life.grid import MAX_SIDE
from webapp.simulations.life.parts import REDO, UNDO
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.timeline import Timeline
from webapp.simulations.life.world import BORDERS, World
from webapp.storage.store import Run
from webapp.web.frame.uploads import large_upload, receive
from webapp.web.frame.visitor import own_run, refuse_if_shared
from webapp.web.life.frames import Frames, frames_reply, read_number, seek, world_at
from webapp.web.life.stored import KEY

blueprint = Blueprint("editing", __name__)


def move(run: Run) -> ResponseReturnValue:
    """Apply the edit, undo or redo in the submitted form to a run, and reply with the resulting frame."""
    refuse_if_shared(run)
    if (stack := request.form.get("move", "")) in (UNDO, REDO):
        return frames_reply(run, lambda timeline: _undo_or_redo(timeline, stack), 0, move=stack)
    return _apply_and_reply(run, lambda world, timeline: (_read_edit(world.seed << 32 | timeline.edits_not_undone), []))


def _undo_or_redo(timeline: Timeline, stack: str) -> Frames:
    """Undo or redo one edit, and go to the step that it changed."""
    change = timeline.undo_or_redo(stack)
    notice = f"The edits of {count(len(change.later), 'later step')} are back." if change.later else ""
    return seek(timeline, change.step, notice)


def _read_edit(seed: int) -> Edit:
    """Build the edit that the submitted form describes. `seed` is used if the edit is a random fill."""
    sent = request.form
    with as_refusal():
        match sent.get("move"):
            case "draw" | "erase" as stroke:
                return {"kind": "paint", "alive": stroke == "draw", "cells": _parse_stroke(sent.get("cells", ""))}
            case "sheep" | "wolf" as animal:
                x, y = (read_number(axis, "a coordinate", 0, MAX_SIDE) for axis in "xy")
                return {"kind": "agent", "animal": KINDS.index(animal), "x": x, "y": y}
            case "random":
                return {"kind": "random", "percent": read_number("density", "a density", 0, 100), "seed": seed}
            case "clear":
                return {"kind": "clear"}
            case "border":
                border = values.choice(sent.get("border"), "a border", BORDERS)
                return {"kind": "border", "looping": border == "looping"}
            case "rule":
                return {"kind": "rule", "rule": str(read_rule(sent.get("rule", "")))}
            case "habits":
                habits = validate(Habits, {name: sent.get(name) for name in Habits.model_fields})
                return {"kind": "habits", "habits": habits.model_dump()}
    abort(400, "An edit is one of draw, erase, sheep, wolf, random, clear, border, rule, habits, undo and redo.")


def _parse_stroke(typed: str) -> list[list[int]]:
    """Parse the cells of a drawn stroke, such as "3,4 3,5", or raise a Refusal."""
    pairs = typed.split(maxsplit=MAX_PAINTED)
    if not pairs or not all(re.fullmatch("[0-9]{1,4},[0-9]{1,4}", pair) for pair in pairs):
        raise Refusal.because(f"Expected 1 to {MAX_PAINTED:,} cells in a stroke, each as x,y.")
    return [[int(at) for at in pair.split(",")] for pair in pairs]


@blueprint.post("/runs/<run_id>/load")
@large_upload(MAX_WORLD_BYTES)
def load(run_id: str) -> ResponseReturnValue:
    """Load an uploaded world, rule or agents file into a run, as an edit at the step shown."""
    run, kind = own_run(run_id, KEY), request.form.get("move")
    limit, text_of = (MAX_WORLD_BYTES, world_text) if kind == "world" else (MAX_FILE_BYTES, decode)
    file = request.files.get("file")
    text = receive(file, None, if_missing="Choose a file first.", limit=limit, text_of=text_of).text
    if kind == "rule":
        return _apply_and_reply(run, lambda *_: ({"kind": "rule", "rule": str(sheets.read_rule_file(text))}, []))
    loaded_into = partial(sheets.load_agents_into, text=text) if kind == "agents" else read_pattern(text).load_into

    def make_edit(world: World, _: Timeline) -> tuple[Edit, list[str]]:
        """Return the edit that loads the uploaded file into this world, and notices for the user."""
        loaded, notices = loaded_into(world)
        return edits.replacement_edit(loaded), notices

    return _apply_and_reply(run, make_edit)


def _apply_and_reply(run: Run, make: Callable[[World, Timeline], tuple[Edit, list[str]]]) -> ResponseReturnValue:
    """Apply an edit at the step named in the form, and reply with the resulting frame.

    `make` gets the world and the timeline, and returns the edit and notices for the user.
    """
    step = read_number("step", "a step")

    def edit_timeline(timeline: Timeline) -> Frames:
        """Apply the edit at the requested step, and return the edited world as a frame."""
        world = world_at(timeline, step)
        edit, notices = make(world, timeline)
        if displaced := len(timeline.edited_after(step)):
            notices = [*notices, f"That dropped the edits of {count(displaced, 'later step')}. Undo brings them back."]
        return Frames(world.step, [timeline.edit(world, edit)], " ".join(notices))

    return frames_reply(run, edit_timeline, step, move="edit")
