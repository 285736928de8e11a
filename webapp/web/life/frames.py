"""Work on a Life run's timeline, and send the worlds that result to the page as frames.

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


class Outcome(NamedTuple):
    shown: int
    worlds: Sequence[World]
    notice: str = ""
    unreached: int | None = None  # the step that was asked for, if time ran out
    plays_on: bool = False  # the page has the census so far


def number_sent(field: str, what: str, low: int = 0, high: int = MAX_STEPS) -> int:
    with as_refusal():
        return values.whole_number(request.values.get(field, ""), what, low, high)


def world_at(timeline: Timeline, step: int) -> World:
    world = timeline.reach(step, countdown(CATCH_UP_SECONDS))
    if world.step != step:
        abort(409, f"Step {step} is too far off to work out at once. Go to it first.")
    return world


def seek(timeline: Timeline, target: int, notice: str = "") -> Outcome:
    world = timeline.reach(target, countdown(WORK_SECONDS))
    return Outcome(world.step, [world], notice, unreached=None if world.step == target else target)


def frames_reply(
    run: Run, work: Callable[[Timeline], Outcome], first: int, last: int = 0, move: str = ""
) -> ResponseReturnValue:
    """Load these steps, do the work, and store it.

    Only an edit makes a page stale. If another request merely moved the run, the work is done again.
    """
    for _ in range(stored.TRIES):
        if posted_revision() == run.state["edits"]:
            outcome = work(timeline := stored.load(run, first, last, move=move))
        else:
            outcome = seek(timeline := stored.load(run, run.state["step"]), run.state["step"], MOVED_ON)
        if stored.save(run, timeline, outcome.shown, outcome.worlds[-1]):
            return packed(timeline, outcome) if from_htmx() else _as_page(run, outcome)
        run = own_run(run.id)
    abort(409, stored.PLAYING_ELSEWHERE)


def _as_page(run: Run, outcome: Outcome) -> ResponseReturnValue:
    if outcome.notice or outcome.unreached:
        flash(outcome.notice or f"This is as far as one request gets. Ask for step {outcome.unreached} again to go on.")
    return go_to_run(run)


def packed(timeline: Timeline, outcome: Outcome) -> Response:
    head = {
        "revision": timeline.edit_count,
        "notice": outcome.notice,
        "unreached": outcome.unreached,
        "frames": [
            world.facts() | {"status": timeline.status(world), "habits": world.habits.model_dump()}
            for world in outcome.worlds
        ],
    }
    if not outcome.plays_on:
        head["can"] = timeline.can_undo_and_redo()
        head["census"] = timeline.census_of(outcome.shown - CHART_STEPS, outcome.shown)[
            ["cells", "sheep", "wolves"]
        ].tolist()
    pieces = [json.dumps(head, separators=(",", ":")).encode(), b"\n"]
    for world in outcome.worlds:
        agents = np.frombuffer(world.herd.packed, "<u2").reshape(-1, 5)[:, [0, 1, 2, 4]]  # all but their hunger
        pieces += [world.grid.packed(), agents.tobytes()]
    body, headers = b"".join(pieces), {"Vary": "Accept-Encoding"}
    # On this computer, packing would take longer than sending.
    if request.accept_encodings["gzip"] and request.host.rsplit(":", 1)[0] not in LOOPBACK_NAMES:
        body, headers = gzip.compress(body, 1), headers | {"Content-Encoding": "gzip"}
    return Response(body, mimetype="application/octet-stream", headers=headers)
