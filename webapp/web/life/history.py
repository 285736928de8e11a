"""A Life run's undo and redo stacks. They are stored as parts of the run, and stay behind when it is exported."""

import json
import zlib
from base64 import b64decode, b64encode
from functools import cached_property
from typing import NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.runs.store import Part, Run
from webapp.simulations.life.edits import Edit
from webapp.web.visitor import store

UNDO, REDO = "undo", "redo"
MOST_CHANGES, MOST_BYTES = 2_000, 48 * MEGABYTE


class Change(NamedTuple):
    """What a run's edits become from one step on. Making a change gives the change that takes it back."""

    step: int
    kept: int  # how many of that step's edits stay
    added: list[Edit]
    later: dict[int, bytes]  # the edits of all later steps, as they are stored

    def to_bytes(self) -> bytes:
        later = {step: b64encode(data).decode() for step, data in self.later.items()}
        return zlib.compress(json.dumps(self._replace(later={})._asdict() | {"later": later}).encode(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Change":
        stored = json.loads(zlib.decompress(data))
        return cls(**stored | {"later": {int(step): b64decode(text) for step, text in stored["later"].items()}})


class History:
    """Writes nothing itself: `changes` are stored together with the edits."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.changes: dict[Part, bytes | None] = {}

    @cached_property
    def stored_sizes(self) -> dict[Part, int]:
        return store().part_sizes(self.run, (UNDO, REDO))

    def depth(self, stack: str) -> int:
        return len(self._sizes(stack))

    def record(self, undoing: Change) -> None:
        """After a new edit, which ends what could be redone."""
        self.changes |= {(REDO, number): None for number in self._sizes(REDO)}
        self.push(UNDO, undoing)
        sizes, size = self._sizes(UNDO), 0
        for age, number in enumerate(sorted(sizes, reverse=True)):
            size += sizes[number]
            if age >= MOST_CHANGES or (age and size > MOST_BYTES):
                self.changes[UNDO, number] = None

    def push(self, stack: str, change: Change) -> None:
        self.changes[stack, max(self._sizes(stack), default=-1) + 1] = change.to_bytes()

    def pop(self, stack: str) -> Change | None:
        """None if the stack is empty, or if another request has just taken its top."""
        top = max(self._sizes(stack), default=-1)
        data = store().parts(self.run, stack, top, top).get(top)
        if data is None:
            return None
        self.changes[stack, top] = None
        return Change.from_bytes(data)

    def _sizes(self, stack: str) -> dict[int, int]:
        sizes = self.stored_sizes | {part: len(data or b"") for part, data in self.changes.items()}
        return {number: size for (kind, number), size in sizes.items() if kind == stack and size}
