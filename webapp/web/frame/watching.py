"""Lets many requests wait for the same thing to change, while each process polls the database only once for them."""

import time
from collections.abc import Callable
from threading import Condition, Lock

from cachetools import LRUCache, TTLCache, cached
from flask import current_app

WAIT_SECONDS = 20
POLL_SECONDS = 0.1

RevisionReader = Callable[[], int | None]
"""Reads from the database a number that rises with each change. Gives None if the thing is gone."""


class Watcher:
    """The threads that wait for one run or class. One of them polls, and the others sleep."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._revision: int | None = None
        self._polled_at, self._has_poller = -POLL_SECONDS, False
        self.followers: TTLCache[str, None] = TTLCache(10_000, WAIT_SECONDS + 10)

    def wait_for_change(self, read: RevisionReader, seen: int | None, follower: str = "") -> int | None:
        """Wait for the revision to differ from `seen`, and return it. `follower` is an id by which they are counted.

        The wait ends after WAIT_SECONDS, or at once on a server that has too few threads for it.
        """
        deadline = time.monotonic() + (WAIT_SECONDS if current_app.config["FOLLOWERS_MAY_WAIT"] else 0)
        with self._changed:
            self.followers[follower] = None
            try:
                while self._current(read, seen) is not None and self._revision == seen and time.monotonic() < deadline:
                    self._wait(deadline - time.monotonic())
                return self._revision
            finally:
                self._changed.notify()  # another waiting thread may have to take over the polling

    def _current(self, read: RevisionReader, seen: int | None) -> int | None:
        """Return the revision. The database is asked only if our copy is old, or earlier than `seen`."""
        is_behind = self._revision is not None and (seen or 0) > self._revision  # another process sent a later one
        if is_behind or time.monotonic() >= self._polled_at + POLL_SECONDS:
            self._revision, self._polled_at = read(), time.monotonic()
        return self._revision

    def _wait(self, seconds: float) -> None:
        """Sleep until the next poll is due. If another thread is polling, sleep until woken, for at most `seconds`."""
        if self._has_poller:
            self._changed.wait(seconds)
            return
        self._has_poller = True
        self._changed.wait(POLL_SECONDS)
        self._has_poller = False


@cached(LRUCache(1_000), lock=Lock())
def watcher_of(_key: str) -> Watcher:
    """Return this process's watcher for the run or class with this key, creating it on first use."""
    return Watcher()
