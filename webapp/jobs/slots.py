"""A semaphore shared between the processes of one server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


class NoFreeSlot(Exception):
    """No slot became free within the time allowed."""


class Slots:
    """A fixed number of slots, shared by all processes that give the same folder and name.

    Each slot is a file lock, so the system frees the slots of a process that is killed.
    """

    def __init__(self, folder: Path, name: str, count: int) -> None:
        self._paths = [folder / f"{name}-{number}.lock" for number in range(count)]

    def take_if_free(self) -> BaseFileLock | None:
        """Take a slot without waiting and return its lock, which any thread may release. None if all are taken."""
        for path in self._paths:
            slot = FileLock(path, thread_local=False)
            try:
                slot.acquire(blocking=False)
            except Timeout:
                continue
            return slot
        return None

    @contextmanager
    def hold(self, wait_seconds: float) -> Iterator[None]:
        """Wait for a slot, and hold it for the `with` block. Raises NoFreeSlot if the wait runs out."""
        deadline = time.monotonic() + wait_seconds
        while not (slot := self.take_if_free()):
            if time.monotonic() > deadline:
                raise NoFreeSlot
            time.sleep(0.05)
        try:
            yield
        finally:
            slot.release()
