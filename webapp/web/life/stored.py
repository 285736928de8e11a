"""Load and store a Life run, and check one that is imported."""

from threading import Lock

from cachetools import LRUCache
from flask import abort

from webapp.countdown import countdown
from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life import checkpoints, history
from webapp.simulations.life.parts import CENSUS, CHECKPOINT, EDITS, REDO, START, UNDO, Parts
from webapp.simulations.life.saved import check_saved
from webapp.simulations.life.timeline import Timeline
from webapp.simulations.life.world import World
from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part
from webapp.web.frame.limits import heavy_work, refuse_if_full
from webapp.web.frame.visitor import store

KEY = "life"
TRIES = 4
PLAYING_ELSEWHERE = "This world is playing in another tab. Pause it there, and try again."
_HEAVY_STEP, _HEAVY_WORK = 3_000, 1_000_000  # microseconds
_HEAVY_EDIT_BYTES, _IMPORT_SECONDS = 20_000, 10

# Where each run's last request stopped, so that playing on needn't go back to a checkpoint.
_recent: LRUCache[tuple[str, int], World] = LRUCache(
    64 * MEGABYTE, lambda world: checkpoints.size_of(world) + 100 * len(world.agents) + 5_000
)
_recent_lock = Lock()


def load(run: Run, first: int, last: int = 0, *, census_from: int | None = None, move: str = "") -> Timeline:
    """The timeline, loaded for these steps. A `move` of edit, undo or redo also loads the edits that it changes."""
    for _ in range(TRIES):
        kinds = (START, EDITS, CHECKPOINT, CENSUS, REDO, *([UNDO] if move else []))
        timeline = Timeline(run.state, parts := Parts(store().part_sizes(run, kinds) or abort(404)))
        with _recent_lock:
            recent = _recent.get((run.id, timeline.edit_count))
        if move in (UNDO, REDO):
            if not _fill(run, parts, history.top(parts, move)):
                continue
            last = timeline.step_to_change(move)
            first = last - 1
        elif recent and (run.is_read_only or recent.step < timeline.counted):  # an owner's census must have no gap
            timeline.recent = recent
        needed = timeline.needs(first, max(first, last), census_from=census_from, changes_edits=bool(move))
        if _fill(run, parts, needed):
            start = timeline.start_for(first)
            if start.step_cost() > _HEAVY_STEP or (first - start.step) * start.step_cost() > _HEAVY_WORK:
                heavy_work()
            return timeline
    abort(409, PLAYING_ELSEWHERE)


def _fill(run: Run, parts: Parts, wanted: list[Part]) -> bool:
    """False if another request has dropped one meanwhile."""
    parts.loaded |= store().parts(run, wanted)
    return parts.loaded.keys() >= set(wanted)


def save(run: Run, timeline: Timeline, shown: int, latest: World) -> bool:
    """Store all that was done, in one transaction. Gives False if another request came first."""
    if not run.is_read_only and ((state := timeline.state_at(shown)) != run.state or timeline.parts.changes):
        if (growth := timeline.parts.growth) > 0:
            refuse_if_full(growth)
        if not store().move(run, run.revision, state, f"Step {shown:,}", timeline.parts.changes):
            return False
    with _recent_lock:
        _recent[run.id, timeline.edit_count] = latest
    return True


def exported_parts(run: Run, parts: list[Part]) -> list[Part]:
    """Of the checkpoints, only the one that the step shown starts from."""
    behind = [part for part in parts if part[0] == CHECKPOINT and part[1] <= run.state["step"]]
    return [part for part in parts if part[0] in (START, EDITS, CENSUS)] + sorted(behind)[-1:]


def check_import(run: Export) -> tuple[Export, str]:
    if sum(len(data) for (kind, _), data in run.parts.items() if kind == EDITS) > _HEAVY_EDIT_BYTES:
        heavy_work()
    state = check_saved(run.state, run.parts, countdown(_IMPORT_SECONDS))
    return run._replace(config={}, state=state), f"Step {state['step']:,}"
