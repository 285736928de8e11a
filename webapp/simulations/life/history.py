"""A Life run's undo and redo stacks. They are stored as parts of the run, and are not exported."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life.edits import Edit
from webapp.simulations.life.parts import REDO, UNDO, Part, Parts

MAX_CHANGES, MAX_BYTES = 2_000, 48 * MEGABYTE


class Change(NamedTuple):
    """A replacement for a run's edits from one step onwards. The undo and redo stacks hold these."""

    step: int
    kept: int  # how many of that step's edits are kept
    added: list[Edit]
    later: dict[int, bytes]  # the edits of all later steps, as they are stored

    def to_bytes(self) -> bytes:
        """Serialize the change as compressed JSON."""
        later = {step: b64encode(data).decode() for step, data in self.later.items()}
        return zlib.compress(json.dumps(self._asdict() | {"later": later}).encode(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Change":
        """Read a change from the bytes that `to_bytes` returned."""
        stored = json.loads(zlib.decompress(data))
        return cls(**stored | {"later": {int(step): b64decode(text) for step, text in stored["later"].items()}})


def top_part(parts: Parts, stack: str) -> list[Part]:
    """Return a list with the key of the stack's newest part, or an empty list if the stack is empty."""
    return [(stack, number) for number in parts.numbers(stack)[-1:]]


def peek(parts: Parts, stack: str) -> Change | None:
    """Return the newest change on the undo or redo stack without removing it, or None if the stack is empty."""
    return next((Change.from_bytes(parts.read(*part)) for part in top_part(parts, stack)), None)


def pop(parts: Parts, stack: str) -> None:
    """Remove the newest change from the undo or redo stack, if there is one."""
    for part in top_part(parts, stack):
        parts.write(*part, None)


def push(parts: Parts, stack: str, change: Change) -> None:
    """Add a change to the undo or redo stack."""
    parts.write(stack, max(parts.numbers(stack), default=-1) + 1, change.to_bytes())


def record_edit(parts: Parts, undoing: Change) -> None:
    """Push the change that undoes a new edit, and clear the redo stack.

    Drop the oldest changes if there are too many.
    """
    parts.delete_from(REDO, 0)
    push(parts, UNDO, undoing)
    size = 0
    for age, number in enumerate(reversed(parts.numbers(UNDO))):
        size += parts.sizes[UNDO, number]
        if age >= MAX_CHANGES or (age and size > MAX_BYTES):
            parts.write(UNDO, number, None)
