"""Loads and stores Life runs, and validates imported ones."""

from flask import abort

from webapp.countdown import countdown
from webapp.simulations.life import history
from webapp.simulations.life.parts import CENSUS, CHECKPOINT, EDITS, REDO, START, UNDO, Parts
from webapp.simulations.life.saved import check_saved
from webapp.simulations.life.timeline import Timeline
from webapp.simulations.life.world import World
from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part
from webapp.web.frame.admission import SHORT_SECONDS, admit
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.visitor import store
from webapp.web.life import cache

KEY = "life"
TRIES = 4
PLAYING_ELSEWHERE = "This world is playing in another tab. Pause it there, and try again."
_EDIT_BYTES_PER_SECOND = 80_000  # for the cost of checking an imported run
_IMPORT_SECONDS = 10


def load(run: Run, first: int, last: int = 0, *, census_from: int | None = None, move: str = "") -> Timeline:
    """Load a run's timeline with the parts needed for the steps from `first` to `last`.

    If `move` is "edit", "undo" or "redo", also load the edits that it may change.
    """
    for _ in range(TRIES):
        kinds = (START, EDITS, CHECKPOINT, CENSUS, REDO, *([UNDO] if move else []))
        timeline = Timeline(run.state, parts := Parts(store().part_sizes(run, kinds) or abort(404)), cache.next_world)
        with cache.recent_lock:
            recent = cache.recent.get((run.id, timeline.edit_count))
        if move in (UNDO, REDO):
            if not _load_parts(run, parts, history.top_part(parts, move)):
                continue
            last = timeline.step_to_change(move)
            first = last - 1
        elif recent and (run.is_read_only or recent.step < timeline.counted):  # or the census would get a gap
            timeline.recent = recent
        needed = timeline.parts_needed(first, max(first, last), census_from=census_from, changes_edits=bool(move))
        if _load_parts(run, parts, needed):
            start = timeline.nearest_known_world(first)
            steps = max(first, last) - start.step + (1 if move else 0)
            cost = 2 * steps * start.step_cost() / 1_000_000  # counting and sending a step cost as much again
            admit(min(cost, SHORT_SECONDS))  # a longer jump is cut into several requests
            return timeline
    abort(409, PLAYING_ELSEWHERE)


def _load_parts(run: Run, parts: Parts, wanted: list[Part]) -> bool:
    """Load the wanted parts from the database. Return False if another request has deleted one of them."""
    parts.loaded |= store().parts(run, wanted)
    return parts.loaded.keys() >= set(wanted)


def save(run: Run, timeline: Timeline, shown: int, latest: World) -> bool:
    """Store a timeline's changes and the step shown, and cache the `latest` world.

    Returns False if another request changed the run first. A read-only run is not stored.
    """
    if not run.is_read_only and ((state := timeline.state_to_store(shown)) != run.state or timeline.parts.changes):
        if (growth := timeline.parts.growth) > 0:
            refuse_if_full(growth)
        if not store().move(run, run.revision, state, f"Step {shown:,}", timeline.parts.changes):
            return False
    with cache.recent_lock:
        cache.recent[run.id, timeline.edit_count] = latest
    return True


def exported_parts(run: Run, parts: list[Part]) -> list[Part]:
    """Choose the parts to export: the first world, the edits, the census, and the current step's checkpoint."""
    behind = [part for part in parts if part[0] == CHECKPOINT and part[1] <= run.state["step"]]
    return [part for part in parts if part[0] in (START, EDITS, CENSUS)] + sorted(behind)[-1:]


def check_import(run: Export) -> tuple[Export, str]:
    """Validate an imported Life run. Return it as it is to be stored, with its label for the list of runs."""
    admit(sum(len(data) for (kind, _), data in run.parts.items() if kind == EDITS) / _EDIT_BYTES_PER_SECOND)
    state = check_saved(run.state, run.parts, countdown(_IMPORT_SECONDS))
    return run._replace(config={}, state=state), f"Step {state['step']:,}"
