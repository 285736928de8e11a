"""A Life run over time: its first world and each step's edits, from which any step follows.

Checkpoints and the census only save work. Whoever uses a timeline loads the parts that it `needs`, and afterwards
stores its `state` and the parts' changes.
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
STEPS_A_CENSUS = 512
FIRST_STATE = {"step": 0, "edits": 0, "counted": 1}


def first_parts(world: World) -> dict[Part, bytes]:
    return {(START, 0): world.to_bytes(), (CENSUS, 0): census.record_of(world)}


class Timeline:
    def __init__(self, state: Mapping[str, int], parts: Parts, next_of: Callable[[World], World] = World.next) -> None:
        self.parts, self._next_of = parts, next_of
        self.edit_count = state["edits"]  # names this history: an edit must be made against it
        self._undos = state.get("undos", 0)
        self.counted = state["counted"]  # the census has the steps below this
        self.recent: World | None = None  # a world of this history, which may save going back to a checkpoint
        self._fresh: dict[int, World] = {}  # checkpoints that aren't among the parts yet
        self._last_checkpoint = 0

    @property
    def edits_not_undone(self) -> int:
        """It picks the next random field, so an edit and its undo, which both raise `edit_count`, are left out."""
        return max(0, self.edit_count - 2 * self._undos)

    def needs(
        self, first: int, last: int, *, census_from: int | None = None, changes_edits: bool = False
    ) -> list[Part]:
        """The parts for reaching step `first`, playing on to `last`, and telling the status on the way."""
        checkpoint = self._checkpoint_for(first)
        recent = self._recent_for(first)
        start = recent.step if recent else max(0, checkpoint)
        census_from = start - census.LONGEST_PERIOD if census_from is None else census_from
        pages = range(census_from // STEPS_A_CENSUS, last // STEPS_A_CENSUS + 1)
        return [
            *([] if recent else [(CHECKPOINT, checkpoint) if checkpoint >= 0 else (START, 0)]),
            *[(EDITS, step) for step in self._edited_steps if start <= step and (changes_edits or step <= last)],
            *[(CENSUS, page) for page in self.parts.numbers(CENSUS) if page in pages],
        ]

    def start_for(self, step: int) -> World:
        """The latest world up to a step that takes no playing."""
        self._last_checkpoint = checkpoint = self._checkpoint_for(step)
        if recent := self._recent_for(step):
            return recent
        stored = self.parts.read(CHECKPOINT, checkpoint)
        self.recent = World.from_bytes(stored) if stored else self._edited(World.from_bytes(self.parts.read(START, 0)))
        self._count(self.recent)
        return self.recent

    def reach(self, step: int, seconds_left: SecondsLeft) -> World:
        """The world at a step, with its edits; or, if time runs out, at an earlier one."""
        world = self.start_for(step)
        while world.step < step:
            world = self.after(world)
            if seconds_left() <= 0:
                break
        return world

    def after(self, world: World) -> World:
        world = self._edited(self._next_of(world))
        self._count(world)
        if (CHECKPOINT, world.step) in self.parts.sizes:
            self._last_checkpoint = world.step
        elif world.step - self._last_checkpoint >= checkpoints.steps_between(world):
            self._last_checkpoint, self._fresh[world.step] = world.step, world
        return world

    def edit(self, world: World, edit: Edit) -> World:
        edited, before = edits.applied(world, edit), self._edits_at(world.step)
        after = edits.with_one_more(before, world, edit)
        kept = len(before) if after[:-1] == before else 0
        history.record(self.parts, self._apply_change(Change(world.step, kept, after[kept:], {})))
        sizes = [self.parts.sizes[EDITS, step] for step in self._edited_steps]
        if len(sizes) > MAX_EDITED_STEPS or sum(sizes) > MAX_EDIT_BYTES:
            limits = f"{MAX_EDIT_BYTES // MEGABYTE} MB, at {MAX_EDITED_STEPS:,} steps"
            raise Refusal.because(f"This run holds all the edits that it can ({limits}). Save it, and start a new one.")
        self._count(edited)
        self._fresh[edited.step] = edited
        return edited

    def step_to_change(self, stack: str) -> int:
        """Where the next undo or redo is. It needs the top of that stack."""
        if change := history.peek(self.parts, stack):
            return change.step
        if stack == REDO or not self._edited_steps:
            raise Refusal.because(f"There is no edit to {stack}.")
        return self._edited_steps[-1]

    def change(self, stack: str) -> Change:
        """Undo or redo. Past the end of the history, as in an imported run, undo takes the run's last edit."""
        step = self.step_to_change(stack)
        change = history.peek(self.parts, stack) or Change(step, len(self._edits_at(step)) - 1, [], {})
        history.pop(self.parts, stack)
        if stack == UNDO:
            self._undos += 1
        history.push(self.parts, REDO if stack == UNDO else UNDO, self._apply_change(change))
        return change

    def can_undo_and_redo(self) -> dict[str, bool]:
        return {UNDO: bool(self._edited_steps), REDO: bool(self.parts.numbers(REDO))}

    def edited_after(self, step: int) -> list[int]:
        return [later for later in self._edited_steps if later > step]

    def census_of(self, first: int, last: int) -> Census:
        """Of these steps, as far as they have been counted."""
        first, stop = max(0, first), min(last + 1, self.counted)
        if first >= stop:
            return np.empty(0, RECORD)
        pages = range(first // STEPS_A_CENSUS, -(-stop // STEPS_A_CENSUS))
        records = np.frombuffer(b"".join([self.parts.read(CENSUS, page) for page in pages]), RECORD)
        return records[first % STEPS_A_CENSUS :][: stop - first]

    def status(self, world: World) -> str:
        if world.agents or world.step >= self.counted:
            return census.status(world, "")
        last_edit = max((step for step in self._edited_steps if step <= world.step), default=0)
        known = self.census_of(max(last_edit, world.step - census.LONGEST_PERIOD), world.step)
        return census.status(world, census.fate(world, known))

    def state_at(self, shown: int) -> dict[str, int]:
        """For storing. It also settles which checkpoints are kept."""
        sizes = {step: self.parts.sizes[CHECKPOINT, step] for step in self.parts.numbers(CHECKPOINT)}
        sizes |= {step: checkpoints.size_of(world) for step, world in self._fresh.items()}
        kept = checkpoints.worth_keeping(sizes, shown)
        for step in sizes:
            if step in self._fresh and step in kept:
                self.parts.write(CHECKPOINT, step, self._fresh[step].to_bytes())
            elif step not in self._fresh and step not in kept:
                self.parts.write(CHECKPOINT, step, None)
        state = {"step": shown, "edits": self.edit_count, "counted": self.counted}
        return state | {"undos": self._undos} if self._undos else state

    def _apply_change(self, change: Change) -> Change:
        """Gives the change that takes it back. Whatever was worked out from its step on is dropped."""
        step, parts, before = change.step, self.parts, self._edits_at(change.step)
        displaced = {later: parts.read(EDITS, later) for later in self.edited_after(step)}
        self.counted, self.recent = min(self.counted, step), None
        page, place = divmod(self.counted, STEPS_A_CENSUS)
        counted_so_far = parts.read(CENSUS, page)[: place * RECORD.itemsize]
        for kind, first in ((CENSUS, page), (CHECKPOINT, step), (EDITS, step)):
            for number in parts.numbers(kind):
                if number >= first:
                    parts.write(kind, number, None)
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
        return self.parts.numbers(EDITS)

    def _checkpoint_for(self, step: int) -> int:
        return max((number for number in self.parts.numbers(CHECKPOINT) if number <= step), default=-1)

    def _recent_for(self, step: int) -> World | None:
        return self.recent if self.recent and self._checkpoint_for(step) <= self.recent.step <= step else None

    def _count(self, world: World) -> None:
        if world.step == self.counted:
            page = world.step // STEPS_A_CENSUS
            self.parts.write(CENSUS, page, self.parts.read(CENSUS, page) + census.record_of(world))
            self.counted += 1

    def _edited(self, world: World) -> World:
        for edit in self._edits_at(world.step):
            world = edits.applied(world, edit)
        return world

    def _edits_at(self, step: int) -> list[Edit]:
        data = self.parts.read(EDITS, step)
        return json.loads(zlib.decompress(data)) if data else []
