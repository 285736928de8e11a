"""How much work with a large appetite for memory a server takes on at once, however many workers it has."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


class NoPlace(Exception):
    """None became free in time."""


class Places:
    """Each is a file lock, so a killed process frees its own."""

    def __init__(self, folder: Path, name: str, count: int) -> None:
        self._paths = [folder / f"{name}-{number}.lock" for number in range(count)]

    def take(self) -> BaseFileLock | None:
        """A free one, for any thread to release."""
        for path in self._paths:
            try:
                (place := FileLock(path, thread_local=False)).acquire(blocking=False)
            except Timeout:
                continue
            return place
        return None

    @contextmanager
    def held(self, patience: float) -> Iterator[None]:
        deadline = time.monotonic() + patience
        while not (place := self.take()):
            if time.monotonic() > deadline:
                raise NoPlace
            time.sleep(0.05)
        try:
            yield
        finally:
            place.release()
