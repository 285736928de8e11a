"""A Life run over time. Any step can be computed from the first world and the edits at each step.

Checkpoints and the census only save work. To use a timeline, load the parts that `parts_needed` lists. Afterwards,
store the result of `state_to_store` and the changes to the parts.
"""

import json
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.simulations.life import census, checkpoints, edits, history
from webapp.simulations.life.census import RECORD, Census
from webapp.simulations.life.edits import Edit
from webapp.simulations.life.history import Change
from webapp.simulations.life.parts import CENSUS, CHECKPOINT, EDITS, REDO, START, UNDO, Part, Parts
from webapp.simulations.life.world import World
from webapp.simulations.time_limit import SecondsLeft

MAX_EDIT_BYTES, MAX_EDITED_STEPS = 16 * MEGABYTE, 2_000
STEPS_PER_CENSUS_PAGE = 512
FIRST_STATE = {"step": 0, "edits": 0, "counted": 1}


def first_parts(world: World) -> dict[Part, bytes]:
    """Return the stored parts of a new run that starts with this world."""
    return {(START, 0): world.to_bytes(), (CENSUS, 0): census.make_record(world)}


class Timeline:
    """Computes the world at any step of a run, and records edits, undo and redo in the run's parts."""

    def __init__(self, state: Mapping[str, int], parts: Parts, next_of: Callable[[World], World] = World.next) -> None:
        self.parts, self._next_of = parts, next_of
        self.edit_count = state["edits"]  # the revision: it rises with each edit, undo and redo
        self._undos = state.get("undos", 0)
        self.counted = state["counted"]  # the census has the steps below this
        self.recent: World | None = None  # a world computed earlier, which may be nearer than a checkpoint
        self._new_checkpoints: dict[int, World] = {}  # not yet written to the parts
        self._last_checkpoint = 0

    @property
    def edits_not_undone(self) -> int:
        """The edit count without the undone edits and their undos. It is used to seed the next random fill."""
        return max(0, self.edit_count - 2 * self._undos)

    def parts_needed(
        self, first: int, last: int, *, census_from: int | None = None, changes_edits: bool = False
    ) -> list[Part]:
        """List the parts to load in order to reach step `first`, play on to `last`, and show each step's status."""
        checkpoint = self._checkpoint_for(first)
        recent = self._recent_for(first)
        start = recent.step if recent else max(0, checkpoint)
        census_from = start - census.LONGEST_PERIOD if census_from is None else census_from
        pages = range(census_from // STEPS_PER_CENSUS_PAGE, last // STEPS_PER_CENSUS_PAGE + 1)
        return [
            *([] if recent else [(CHECKPOINT, checkpoint) if checkpoint >= 0 else (START, 0)]),
            *[(EDITS, step) for step in self._edited_steps if start <= step and (changes_edits or step <= last)],
            *[(CENSUS, page) for page in self.parts.numbers(CENSUS) if page in pages],
        ]

    def nearest_known_world(self, step: int) -> World:
        """Return the latest world up to `step` that needs no playing: a recent one, a checkpoint or the first."""
        self._last_checkpoint = checkpoint = self._checkpoint_for(step)
        if recent := self._recent_for(step):
            return recent
        if stored := self.parts.read(CHECKPOINT, checkpoint):
            self.recent = World.from_bytes(stored)
        else:
            self.recent = self._apply_stored_edits(World.from_bytes(self.parts.read(START, 0)))
        self._add_to_census(self.recent)
        return self.recent

    def reach(self, step: int, seconds_left: SecondsLeft) -> World:
        """Compute the world at `step`, with its edits. If time runs out, return the latest world reached."""
        world = self.nearest_known_world(step)
        while world.step < step:
            world = self.advance(world)
            if seconds_left() <= 0:
                break
        return world

    def advance(self, world: World) -> World:
        """Return the world one step later, with that step's edits.

        Update the census, and note a checkpoint if one is due.
        """
        world = self._apply_stored_edits(self._next_of(world))
        self._add_to_census(world)
        if (CHECKPOINT, world.step) in self.parts.sizes:
            self._last_checkpoint = world.step
        elif world.step - self._last_checkpoint >= checkpoints.steps_between(world):
            self._last_checkpoint, self._new_checkpoints[world.step] = world.step, world
        return world

    def edit(self, world: World, edit: Edit) -> World:
        """Apply an edit to a world, record it for undo, and return the edited world. Edits at later steps are dropped.

        Raises a Refusal if the run cannot hold more edits.
        """
        edited, before = edits.apply_edit(world, edit), self._edits_at(world.step)
        after = edits.append_edit(before, world, edit)
        kept = len(before) if after[:-1] == before else 0
        history.record_edit(self.parts, self._apply_change(Change(world.step, kept, after[kept:], {})))
        sizes = [self.parts.sizes[EDITS, step] for step in self._edited_steps]
        if len(sizes) > MAX_EDITED_STEPS or sum(sizes) > MAX_EDIT_BYTES:
            limits = f"{MAX_EDIT_BYTES // MEGABYTE} MB, at {MAX_EDITED_STEPS:,} steps"
            raise Refusal.because(f"This run holds all the edits that it can ({limits}). Save it, and start a new one.")
        self._add_to_census(edited)
        self._new_checkpoints[edited.step] = edited
        return edited

    def step_to_change(self, stack: str) -> int:
        """Return the step that the next undo or redo changes, or raise a Refusal if there is nothing to undo or redo.

        The top part of that stack must be loaded.
        """
        if change := history.peek(self.parts, stack):
            return change.step
        if stack == REDO or not self._edited_steps:
            raise Refusal.because(f"There is no edit to {stack}.")
        return self._edited_steps[-1]

    def undo_or_redo(self, stack: str) -> Change:
        """Undo or redo one edit, as `stack` says, and return the change that was made.

        If the undo stack is empty, as in an imported run, undo removes the run's last edit.
        """
        step = self.step_to_change(stack)
        change = history.peek(self.parts, stack) or Change(step, len(self._edits_at(step)) - 1, [], {})
        history.pop(self.parts, stack)
        if stack == UNDO:
            self._undos += 1
        history.push(self.parts, REDO if stack == UNDO else UNDO, self._apply_change(change))
        return change

    def can_undo_and_redo(self) -> dict[str, bool]:
        """Return whether an undo is possible and whether a redo is, under the keys "undo" and "redo"."""
        return {UNDO: bool(self._edited_steps), REDO: bool(self.parts.numbers(REDO))}

    def edited_after(self, step: int) -> list[int]:
        """List the steps after `step` that have edits."""
        return [later for later in self._edited_steps if later > step]

    def census_of(self, first: int, last: int) -> Census:
        """Return the census records of the steps from `first` to `last`, as far as they have been computed."""
        first, stop = max(0, first), min(last + 1, self.counted)
        if first >= stop:
            return np.empty(0, RECORD)
        pages = range(first // STEPS_PER_CENSUS_PAGE, -(-stop // STEPS_PER_CENSUS_PAGE))
        records = np.frombuffer(b"".join([self.parts.read(CENSUS, page) for page in pages]), RECORD)
        return records[first % STEPS_PER_CENSUS_PAGE :][: stop - first]

    def status(self, world: World) -> str:
        """Return a world's status line, which also says if it has died out, settled or become periodic."""
        if world.agents or world.step >= self.counted:
            return census.status(world, "")
        last_edit = max((step for step in self._edited_steps if step <= world.step), default=0)
        known = self.census_of(max(last_edit, world.step - census.LONGEST_PERIOD), world.step)
        return census.status(world, census.describe_fate(world, known))

    def state_to_store(self, shown: int) -> dict[str, int]:
        """Return the run's state for storing, with this step shown.

        Also write new checkpoints and delete unneeded ones.
        """
        sizes = {step: self.parts.sizes[CHECKPOINT, step] for step in self.parts.numbers(CHECKPOINT)}
        sizes |= {step: checkpoints.max_stored_size(world) for step, world in self._new_checkpoints.items()}
        kept = checkpoints.steps_to_keep(sizes, shown)
        for step in sizes:
            if step in self._new_checkpoints and step in kept:
                self.parts.write(CHECKPOINT, step, self._new_checkpoints[step].to_bytes())
            elif step not in self._new_checkpoints and step not in kept:
                self.parts.write(CHECKPOINT, step, None)
        state = {"step": shown, "edits": self.edit_count, "counted": self.counted}
        return state | {"undos": self._undos} if self._undos else state

    def _apply_change(self, change: Change) -> Change:
        """Replace the stored edits as the change says, and return the opposite change.

        The census and the checkpoints are deleted from that step onwards.
        """
        step, parts, before = change.step, self.parts, self._edits_at(change.step)
        displaced = {later: parts.read(EDITS, later) for later in self.edited_after(step)}
        self.counted, self.recent = min(self.counted, step), None
        page, index = divmod(self.counted, STEPS_PER_CENSUS_PAGE)
        counted_so_far = parts.read(CENSUS, page)[: index * RECORD.itemsize]
        parts.delete_from(CENSUS, page)
        parts.delete_from(CHECKPOINT, step)
        parts.delete_from(EDITS, step)
        parts.write(CENSUS, page, counted_so_far)
        after = before[: change.kept] + change.added
        parts.write(EDITS, step, zlib.compress(json.dumps(after).encode(), 1) if after else None)
        for later, data in change.later.items():
            parts.write(EDITS, later, data)
        del self._edited_steps
        self.edit_count += 1
        return Change(step, change.kept, before[change.kept :], displaced)

    @cached_property
    def _edited_steps(self) -> list[int]:
        """The steps that have edits, in ascending order."""
        return self.parts.numbers(EDITS)

    def _checkpoint_for(self, step: int) -> int:
        """Return the step of the last checkpoint at or before `step`, or -1 if there is none."""
        return max((number for number in self.parts.numbers(CHECKPOINT) if number <= step), default=-1)

    def _recent_for(self, step: int) -> World | None:
        """Return the recent world if it lies between `step` and the last checkpoint before it, or else None."""
        return self.recent if self.recent and self._checkpoint_for(step) <= self.recent.step <= step else None

    def _add_to_census(self, world: World) -> None:
        """Add a world's record to the census, if it is the next step that the census lacks."""
        if world.step == self.counted:
            page = world.step // STEPS_PER_CENSUS_PAGE
            self.parts.write(CENSUS, page, self.parts.read(CENSUS, page) + census.make_record(world))
            self.counted += 1

    def _apply_stored_edits(self, world: World) -> World:
        """Return the world after the edits that are stored for its step."""
        for edit in self._edits_at(world.step):
            world = edits.apply_edit(world, edit)
        return world

    def _edits_at(self, step: int) -> list[Edit]:
        """Read the stored edits of one step."""
        data = self.parts.read(EDITS, step)
        return json.loads(zlib.decompress(data)) if data else []
