"""The page of a world, and moving through its steps."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.countdown import countdown
from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.simulations.life import checkpoints
from webapp.simulations.life.animals import Habits
from webapp.simulations.life.rule import NAMED_RULES
from webapp.simulations.life.timeline import Timeline
from webapp.simulations.life.world import MAX_STEPS
from webapp.storage.store import Run
from webapp.web.frame.visitor import visible_run
from webapp.web.life.frames import (
    CATCH_UP_SECONDS,
    WORK_SECONDS,
    Outcome,
    frames_reply,
    number_sent,
    packed,
    seek,
    world_at,
)
from webapp.web.life.stored import KEY, load, save

MOST_FRAMES, MOST_FRAME_BYTES = 60, 3 * MEGABYTE

blueprint = Blueprint("watch", __name__)


def show(run: Run) -> ResponseReturnValue:
    timeline = load(run, run.state["step"])
    world = timeline.reach(run.state["step"], countdown(CATCH_UP_SECONDS))
    return render_template(
        "life/run.html",
        run=run,
        world=world,
        timeline=timeline,
        named_rules=NAMED_RULES,
        habit_fields=Habits.model_fields,
        most_steps=MAX_STEPS,
    )


def followed(run: Run) -> ResponseReturnValue:
    world = world_at(timeline := load(run, run.state["step"]), run.state["step"])
    save(run, timeline, world.step, world)
    return packed(timeline, Outcome(world.step, [world]))


@blueprint.post("/runs/<run_id>/frames")
def frames(run_id: str) -> ResponseReturnValue:
    """`step` is the one that the page shows. Going to a step is the same however often it is asked for."""
    run, shown = visible_run(run_id, KEY), number_sent("step", "a step")
    match request.form.get("move"):
        case "play":
            first = _within_the_limit(number_sent("first", "the first step", shown + 1, shown + 10 * MOST_FRAMES))
            last = min(MAX_STEPS, first + number_sent("count", "a count of frames", 1, MOST_FRAMES) - 1)
            return frames_reply(run, lambda timeline: _play(timeline, shown, first, last), first, last)
        case "next":
            target = _within_the_limit(shown + 1)
        case "back":
            target = max(0, shown - 1)
        case "rewind":
            target = 0
        case "stay":
            target = shown
        case "to":
            target = number_sent("target", "a step")
        case _:
            abort(400, "A move is one of play, next, back, rewind, stay and to.")
    return frames_reply(run, lambda timeline: seek(timeline, target), target)


def go_to_step(run: Run, step: int) -> None:
    """For a new copy, which may have far to go."""
    timeline = load(run, step := max(0, min(step, MAX_STEPS)))
    world = timeline.reach(step, countdown(CATCH_UP_SECONDS))
    save(run, timeline, world.step, world)
    if world.step < step:
        flash(f"It has got to step {world.step:,}. Jump to step {step} to go on from where you were.")


def _play(timeline: Timeline, shown: int, first: int, last: int) -> Outcome:
    """The next batch, which the page shows when it gets that far."""
    seconds_left = countdown(WORK_SECONDS)
    worlds = [world_at(timeline, first)]
    while worlds[-1].step < last and seconds_left() > 0 and sum(map(checkpoints.size_of, worlds)) < MOST_FRAME_BYTES:
        worlds.append(timeline.after(worlds[-1]))
    return Outcome(shown, worlds, plays_on=True)


def _within_the_limit(step: int) -> int:
    if step > MAX_STEPS:
        raise Refusal.because(f"A run ends at step {MAX_STEPS:,}. Save the world and start a new one to go on.")
    return step
