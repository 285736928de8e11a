"""Runs work on a Life run's timeline, and sends the resulting worlds to the page as frames.

A reply is a line of JSON, and then for each frame its packed cells and four 16-bit numbers for each agent.
"""

import gzip
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from flask import Response, abort, flash, request
from flask.typing import ResponseReturnValue

from webapp.countdown import countdown
from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.simulations.life.timeline import Timeline
from webapp.simulations.life.world import MAX_STEPS, World
from webapp.storage.store import Run
from webapp.web.frame.moves import MOVED_ON, posted_revision
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.proxy import LOOPBACK_NAMES
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.visitor import own_run
from webapp.web.life import stored

WORK_SECONDS = 0.25
CATCH_UP_SECONDS = 3  # for the step shown, which is close behind a checkpoint
CHART_STEPS = 1_000


class Frames(NamedTuple):
    """The worlds to send to the page, with the step that the page shows and a notice for the user."""

    shown: int
    worlds: Sequence[World]
    notice: str = ""
    unreached: int | None = None  # the step that was asked for, if time ran out
    plays_on: bool = False  # True during playing, when the page already has the earlier census


def read_number(field: str, what: str, low: int = 0, high: int = MAX_STEPS) -> int:
    """Read a whole number from a request's field. Raise a Refusal that calls it `what` if it is not in the range."""
    with as_refusal():
        return values.whole_number(request.values.get(field, ""), what, low, high)


def world_at(timeline: Timeline, step: int) -> World:
    """Compute the world at a step. Abort with status 409 if that takes too long for one request."""
    world = timeline.reach(step, countdown(CATCH_UP_SECONDS))
    if world.step != step:
        abort(409, f"Step {step} is too far away to compute in one request. Go to that step first.")
    return world


def seek(timeline: Timeline, target: int, notice: str = "") -> Frames:
    """Go towards the target step for a short time, and return the frame of the step that was reached."""
    world = timeline.reach(target, countdown(WORK_SECONDS))
    return Frames(world.step, [world], notice, unreached=None if world.step == target else target)


def frames_reply(
    run: Run, work: Callable[[Timeline], Frames], first: int, last: int = 0, move: str = ""
) -> ResponseReturnValue:
    """Load the steps from `first` to `last`, call `work` on the timeline, store the result, and reply with its frames.

    If the run was edited since the page was drawn, send the current frame instead. If another request only moved the
    run to another step, try again.
    """
    for _ in range(stored.TRIES):
        if posted_revision() == run.state["edits"]:
            frames = work(timeline := stored.load(run, first, last, move=move))
        else:
            frames = seek(timeline := stored.load(run, run.state["step"]), run.state["step"], MOVED_ON)
        if stored.save(run, timeline, frames.shown, frames.worlds[-1]):
            return binary_reply(timeline, frames) if from_htmx() else _redirect_with_notice(run, frames)
        run = own_run(run.id)
    abort(409, stored.PLAYING_ELSEWHERE)


def _redirect_with_notice(run: Run, frames: Frames) -> ResponseReturnValue:
    """Reply to a browser without JavaScript: flash any notice, and redirect to the run's page."""
    if frames.notice or frames.unreached:
        flash(frames.notice or f"Time ran out on the way. Ask for step {frames.unreached} again to continue.")
    return go_to_run(run)


def binary_reply(timeline: Timeline, frames: Frames) -> Response:
    """Build the binary response that carries the frames, with their status lines and the census for the chart."""
    head = {
        "revision": timeline.edit_count,
        "notice": frames.notice,
        "unreached": frames.unreached,
        "frames": [
            world.facts() | {"status": timeline.status(world), "habits": world.habits.model_dump()}
            for world in frames.worlds
        ],
    }
    if not frames.plays_on:
        head["can"] = timeline.can_undo_and_redo()
        census = timeline.census_of(frames.shown - CHART_STEPS, frames.shown)
        head["census"] = census[["cells", "sheep", "wolves"]].tolist()
    pieces = [json.dumps(head, separators=(",", ":")).encode(), b"\n"]
    for world in frames.worlds:
        agents = np.frombuffer(world.herd.packed, "<u2").reshape(-1, 5)[:, [0, 1, 2, 4]]  # all but their hunger
        pieces += [world.grid.packed(), agents.tobytes()]
    body, headers = b"".join(pieces), {"Vary": "Accept-Encoding"}
    # For a browser on the same computer, compressing would take longer than sending.
    if request.accept_encodings["gzip"] and request.host.rsplit(":", 1)[0] not in LOOPBACK_NAMES:
        body, headers = gzip.compress(body, 1), headers | {"Content-Encoding": "gzip"}
    return Response(body, mimetype="application/octet-stream", headers=headers)
