"""A Life run in the store: its first world and each step's edits, from which any step follows.

Checkpoints and the census only save work. Nothing is written until `store_at`, and then all in one transaction.
"""

import json
import zlib
from collections.abc import Callable
from threading import Lock

import numpy as np
from cachetools import LRUCache

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.runs.store import Part, Run
from webapp.simulations.life import census, checkpoints, edits
from webapp.simulations.life.census import RECORD, Census
from webapp.simulations.life.edits import Edit
from webapp.simulations.life.world import MAX_STEPS, World
from webapp.web.life.history import REDO, UNDO, Change, History
from webapp.web.limits import heavy_work, refuse_if_full
from webapp.web.starting import new_run
from webapp.web.visitor import store

KEY = "life"
START, EDITS, CHECKPOINT, CENSUS = "start", "edits", "checkpoint", "census"
KINDS = (START, EDITS, CHECKPOINT, CENSUS)
MAX_EDIT_BYTES, MAX_EDITED_STEPS = 16 * MEGABYTE, 2_000
STEPS_A_CENSUS = 512
_HEAVY_STEP, _HEAVY_WORK = 3_000, 1_000_000  # microseconds

# Where each run's last request stopped, so that playing on needn't go back to a checkpoint.
_recent: LRUCache[tuple[str, int], World] = LRUCache(
    64 * MEGABYTE, lambda world: checkpoints.size_of(world) + 100 * len(world.agents) + 5_000
)
_recent_lock = Lock()


def new_life_run(world: World, title: str) -> Run:
    state = {"step": 0, "edits": 0, "counted": 1}
    first = {(START, 0): world.to_bytes(), (CENSUS, 0): census.record_of(world)}
    return new_run(KEY, title, {}, state, "Step 0", first)


class Timeline:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.edit_count: int = run.state["edits"]  # names this history: an edit must be made against it
        self._counted: int = run.state["counted"]  # the census has the steps below this
        self._stored_sizes = store().part_sizes(run, KINDS)
        self._history = History(run)
        self._sizes = dict(self._stored_sizes)
        self._changes: dict[Part, bytes | None] = {}
        self._fresh: dict[int, World] = {}  # checkpoints that aren't stored yet
        self._censuses: dict[int, bytes] = {}
        self._last_checkpoint = 0

    def reach(self, step: int, seconds_left: Callable[[], float]) -> World:
        """The world at a step, with its edits; or, if time runs out, at an earlier one."""
        self._last_checkpoint = start = max((n for n in self._numbers(CHECKPOINT) if n <= step), default=-1)
        with _recent_lock:
            world = _recent.get((self.run.id, self.edit_count))
        # Only a viewer may go on from past the census, as an owner's must have no gap.
        if world is None or not start <= world.step <= (
            step if self.run.is_read_only else min(step, self._counted - 1)
        ):
            data = self._read(CHECKPOINT, start)
            world = World.from_bytes(data) if data else self._edited(World.from_bytes(self._read(START, 0)))
            self._count(world)
        if world.step_cost() > _HEAVY_STEP or (step - world.step) * world.step_cost() > _HEAVY_WORK:
            heavy_work()
        while world.step < step:
            world = self.after(world)
            if seconds_left() <= 0:
                break
        return world

    def after(self, world: World) -> World:
        world = self._edited(world.next())
        self._count(world)
        if (CHECKPOINT, world.step) in self._sizes:
            self._last_checkpoint = world.step
        elif world.step - self._last_checkpoint >= checkpoints.steps_between(world):
            self._keep(world)
        return world

    def edit(self, world: World, edit: Edit) -> World:
        edited, before = edits.applied(world, edit), self._edits_at(world.step)
        after = edits.with_one_more(before, world, edit)
        kept = len(before) if after[:-1] == before else 0
        self._history.record(self._make(Change(world.step, kept, after[kept:], {})))
        sizes = [self._sizes[EDITS, step] for step in self._numbers(EDITS)]
        if len(sizes) > MAX_EDITED_STEPS or sum(sizes) > MAX_EDIT_BYTES:
            limits = f"{MAX_EDIT_BYTES // MEGABYTE} MB, at {MAX_EDITED_STEPS:,} steps"
            raise Refusal.because(f"This run holds all the edits that it can ({limits}). Save it, and start a new one.")
        self._count(edited)
        self._keep(edited)
        return edited

    def undo(self) -> Change:
        """Take back the latest edit, at whichever step it was made."""
        change = self._history.pop(UNDO)
        if change is None and self._numbers(EDITS):  # older than the history, as in an imported run
            step = max(self._numbers(EDITS))
            change = Change(step, len(self._edits_at(step)) - 1, [], {})
        if change is None:
            raise Refusal.because("There is no edit to undo.")
        self._history.push(REDO, self._make(change))
        return change

    def redo(self) -> Change:
        change = self._history.pop(REDO)
        if change is None:
            raise Refusal.because("There is no edit to redo.")
        self._history.push(UNDO, self._make(change))
        return change

    @property
    def can_undo(self) -> bool:
        return bool(self._numbers(EDITS))

    @property
    def can_redo(self) -> bool:
        return self._history.depth(REDO) > 0

    def edited_after(self, step: int) -> int:
        """How many later steps have edits."""
        return sum(number > step for number in self._numbers(EDITS))

    def census_of(self, first: int, last: int) -> Census:
        """Of these steps, as far as they have been counted."""
        first, stop = max(0, first), min(last + 1, self._counted)
        pages = range(first // STEPS_A_CENSUS, -(-stop // STEPS_A_CENSUS))
        if missing := [page for page in pages if page not in self._censuses]:
            self._censuses = store().parts(self.run, CENSUS, missing[0], missing[-1]) | self._censuses
        records = np.frombuffer(b"".join([self._censuses.get(page, b"") for page in pages]), RECORD)
        return records[first % STEPS_A_CENSUS :][: max(0, stop - first)]

    def status(self, world: World) -> str:
        if world.agents or world.step >= self._counted:
            return census.status(world, "")
        last_edit = max((step for step in self._numbers(EDITS) if step <= world.step), default=0)
        known = self.census_of(max(last_edit, world.step - census.LONGEST_PERIOD), world.step)
        return census.status(world, census.fate(world, known))

    def store_at(self, step: int, latest: World) -> bool:
        """Store all that was done, with `step` as the one shown. Gives False if another request came first."""
        if not self.run.is_read_only and not self._stored(step):
            return False
        with _recent_lock:
            _recent[self.run.id, self.edit_count] = latest
        return True

    def _stored(self, step: int) -> bool:
        sizes = {number: self._sizes[CHECKPOINT, number] for number in self._numbers(CHECKPOINT)}
        kept = checkpoints.worth_keeping(sizes, step)
        self._changes |= {(CHECKPOINT, number): None for number in sizes if number not in kept}
        self._changes |= {
            (CHECKPOINT, number): self._fresh[number].to_bytes() for number in kept if number in self._fresh
        }
        state = {"step": step, "edits": self.edit_count, "counted": self._counted}
        if state == self.run.state and not self._changes:
            return True
        changes, stored = self._changes, self._stored_sizes
        if self._history.changes:
            changes, stored = changes | self._history.changes, stored | self._history.stored_sizes
        growth = sum(len(data or b"") - stored.get(part, 0) for part, data in changes.items())
        if growth > 0 and changes.keys() - stored.keys():
            refuse_if_full(growth)
        return store().move(self.run, self.run.revision, state, f"Step {step:,}", changes) is not None

    def _make(self, change: Change) -> Change:
        """Gives the change that takes it back. Whatever was worked out from its step on is dropped."""
        step, before = change.step, self._edits_at(change.step)
        displaced = store().parts(self.run, EDITS, step + 1, MAX_STEPS) if self.edited_after(step) else {}
        self._counted = min(self._counted, step)
        page, place = divmod(self._counted, STEPS_A_CENSUS)
        self._censuses = {page: self._read(CENSUS, page)[: place * RECORD.itemsize]}
        for kind, number in list(self._sizes):
            if kind != START and number >= (page if kind == CENSUS else step):
                self._write(kind, number, None)
        self._write(CENSUS, page, self._censuses[page] or None)
        after = before[: change.kept] + change.added
        self._write(EDITS, step, zlib.compress(json.dumps(after).encode(), 1) if after else None)
        for later, data in change.later.items():
            self._write(EDITS, later, data)
        self.edit_count += 1
        return Change(step, change.kept, before[change.kept :], displaced)

    def _count(self, world: World) -> None:
        if world.step == self._counted:
            page, place = divmod(world.step, STEPS_A_CENSUS)
            before = self._censuses.get(page) or (self._read(CENSUS, page) if place else b"")
            self._censuses[page] = before[: place * RECORD.itemsize] + census.record_of(world)
            self._write(CENSUS, page, self._censuses[page])
            self._counted += 1

    def _keep(self, world: World) -> None:
        self._last_checkpoint, self._fresh[world.step] = world.step, world
        self._sizes[CHECKPOINT, world.step] = checkpoints.size_of(world)

    def _edited(self, world: World) -> World:
        for edit in self._edits_at(world.step):
            world = edits.applied(world, edit)
        return world

    def _edits_at(self, step: int) -> list[Edit]:
        data = self._read(EDITS, step)
        return json.loads(zlib.decompress(data)) if data else []

    def _numbers(self, kind: str) -> list[int]:
        return [number for its_kind, number in self._sizes if its_kind == kind]

    def _read(self, kind: str, number: int) -> bytes:
        """Empty if there is no such part, or if another request has just dropped it."""
        if (kind, number) in self._changes or (kind, number) not in self._sizes:
            return self._changes.get((kind, number)) or b""
        return store().parts(self.run, kind, number, number).get(number, b"")

    def _write(self, kind: str, number: int, data: bytes | None) -> None:
        self._changes[kind, number] = data
        if data is None:
            self._sizes.pop((kind, number), None)
        else:
            self._sizes[kind, number] = len(data)
