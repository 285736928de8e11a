"""A Life run's undo and redo stacks. They are stored as parts of the run, and stay behind when it is exported."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life.edits import Edit
from webapp.simulations.life.parts import REDO, UNDO, Part, Parts

MOST_CHANGES, MOST_BYTES = 2_000, 48 * MEGABYTE


class Change(NamedTuple):
    """What a run's edits become from one step on. Making a change gives the change that takes it back."""

    step: int
    kept: int  # how many of that step's edits stay
    added: list[Edit]
    later: dict[int, bytes]  # the edits of all later steps, as they are stored

    def to_bytes(self) -> bytes:
        later = {step: b64encode(data).decode() for step, data in self.later.items()}
        return zlib.compress(json.dumps(self._asdict() | {"later": later}).encode(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Change":
        stored = json.loads(zlib.decompress(data))
        return cls(**stored | {"later": {int(step): b64decode(text) for step, text in stored["later"].items()}})


def top(parts: Parts, stack: str) -> list[Part]:
    """The part that `peek` reads, if the stack has any."""
    return [(stack, number) for number in parts.numbers(stack)[-1:]]


def peek(parts: Parts, stack: str) -> Change | None:
    return next((Change.from_bytes(parts.read(*part)) for part in top(parts, stack)), None)


def pop(parts: Parts, stack: str) -> None:
    for part in top(parts, stack):
        parts.write(*part, None)


def push(parts: Parts, stack: str, change: Change) -> None:
    parts.write(stack, max(parts.numbers(stack), default=-1) + 1, change.to_bytes())


def record(parts: Parts, undoing: Change) -> None:
    """After a new edit, which ends what could be redone."""
    for number in parts.numbers(REDO):
        parts.write(REDO, number, None)
    push(parts, UNDO, undoing)
    size = 0
    for age, number in enumerate(reversed(parts.numbers(UNDO))):
        size += parts.sizes[UNDO, number]
        if age >= MOST_CHANGES or (age and size > MOST_BYTES):
            parts.write(UNDO, number, None)
