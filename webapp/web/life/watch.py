"""The page of a Life run, and the routes that move through its steps."""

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
from webapp.web.frame.visitor import followed_run
from webapp.web.life.frames import (
    CATCH_UP_SECONDS,
    WORK_SECONDS,
    Frames,
    binary_reply,
    frames_reply,
    read_number,
    seek,
    world_at,
)
from webapp.web.life.stored import KEY, load, save

MAX_FRAMES, MAX_FRAME_BYTES = 60, 3 * MEGABYTE

blueprint = Blueprint("watch", __name__)


def show(run: Run) -> ResponseReturnValue:
    """Render the page of a Life run at its current step."""
    timeline = load(run, run.state["step"])
    world = timeline.reach(run.state["step"], countdown(CATCH_UP_SECONDS))
    return render_template(
        "life/run.html",
        run=run,
        world=world,
        timeline=timeline,
        named_rules=NAMED_RULES,
        habit_fields=Habits.model_fields,
        max_steps=MAX_STEPS,
    )


def followed(run: Run) -> ResponseReturnValue:
    """Send the frame of a run's current step to a viewer who follows the run."""
    world = world_at(timeline := load(run, run.state["step"]), run.state["step"])
    save(run, timeline, world.step, world)
    return binary_reply(timeline, Frames(world.step, [world]))


@blueprint.post("/runs/<run_id>/frames")
def frames(run_id: str) -> ResponseReturnValue:
    """Play, step or jump as the form asks, and reply with the frames.

    The form's `step` is the step that the page shows, so repeating a request gives the same result.
    """
    run, shown = followed_run(run_id, KEY), read_number("step", "a step")
    match request.form.get("move"):
        case "play":
            first = _check_step_limit(read_number("first", "the first step", shown + 1, shown + 10 * MAX_FRAMES))
            last = min(MAX_STEPS, first + read_number("count", "a count of frames", 1, MAX_FRAMES) - 1)
            return frames_reply(run, lambda timeline: _next_frames(timeline, shown, first, last), first, last)
        case "next":
            target = _check_step_limit(shown + 1)
        case "back":
            target = max(0, shown - 1)
        case "rewind":
            target = 0
        case "stay":
            target = shown
        case "to":
            target = read_number("target", "a step")
        case _:
            abort(400, "A move is one of play, next, back, rewind, stay and to.")
    return frames_reply(run, lambda timeline: seek(timeline, target), target)


def go_to_step(run: Run, step: int) -> None:
    """Move a newly copied run to a step. If time runs out, stop earlier and tell the user."""
    timeline = load(run, step := max(0, min(step, MAX_STEPS)))
    world = timeline.reach(step, countdown(CATCH_UP_SECONDS))
    save(run, timeline, world.step, world)
    if world.step < step:
        flash(f"The copy has reached step {world.step:,}. Jump to step {step} to continue from where you were.")


def _next_frames(timeline: Timeline, shown: int, first: int, last: int) -> Frames:
    """Compute the frames from `first` to `last` for playing, or fewer if the time or size limit is reached."""
    seconds_left = countdown(WORK_SECONDS)
    worlds = [world_at(timeline, first)]
    while (
        worlds[-1].step < last
        and seconds_left() > 0
        and sum(map(checkpoints.max_stored_size, worlds)) < MAX_FRAME_BYTES
    ):
        worlds.append(timeline.advance(worlds[-1]))
    return Frames(shown, worlds, plays_on=True)


def _check_step_limit(step: int) -> int:
    """Return the step unchanged, or raise a Refusal if it is beyond the last step that a run can have."""
    if step > MAX_STEPS:
        raise Refusal.because(f"A run ends at step {MAX_STEPS:,}. Save the world and start a new one to go on.")
    return step
