"""A semaphore shared between the processes of one server. It limits how much work that needs memory runs at once."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

# Long files have a separate slot, so that the other files need not wait for them.
SLOT_COUNTS = {"job": 3, "file": 2, "long-file": 1, "upload": 1}


class SharedSlot:
    """One of the server's slots for a kind of work. Each is a file lock in `folder`, so a killed process frees it."""

    _held: BaseFileLock

    def __init__(self, folder: Path, kind: str) -> None:
        self._paths = [folder / f"{kind}-{number}.lock" for number in range(SLOT_COUNTS[kind])]

    def acquire(self, *, timeout: float) -> bool:
        """Take any free slot of this kind. Return False if none is free within `timeout` seconds."""
        deadline = time.monotonic() + timeout
        while True:
            for path in self._paths:
                with suppress(Timeout):
                    self._held = FileLock(path, thread_local=False).acquire(blocking=False).lock
                    return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.05)

    def release(self) -> None:
        """Free the slot that `acquire` took. Any thread may call this."""
        self._held.release()
