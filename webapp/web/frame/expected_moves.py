"""Keeps a run in memory from one click to the next, so that the click only writes to the database.

A run from here may be outdated, deleted, or no longer the visitor's. So whoever expects a move must store it with
`RunStore.move(..., browser=...)`, which checks all that, before showing anything of the run.
"""

from collections.abc import Mapping
from threading import Lock

from cachetools import LRUCache
from flask import request

from webapp.storage.store import Run
from webapp.web.frame.visitor import browser

CACHE_BYTES = 16 * 1024 * 1024

_expected: LRUCache[tuple[str, str], tuple[Run, Mapping[str, str]]] = LRUCache(
    CACHE_BYTES, lambda kept: min(CACHE_BYTES, 2_000 + len(kept[0].config))
)
_lock = Lock()


def expect_move(run: Run, fields: Mapping[str, str]) -> None:
    """Keep a run that this browser has just moved, in case its next move has these fields."""
    with _lock:
        _expected[browser(), run.id] = run, {"revision": str(run.revision), **fields}


def run_if_expected(run_id: str) -> Run | None:
    """Return the kept run if the posted move is the expected one, and otherwise None."""
    with _lock:
        run, fields = _expected.pop((browser(), run_id), (None, {}))
    form = request.form
    return run if all(form.get(name) == value for name, value in fields.items()) else None
