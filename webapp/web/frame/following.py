"""Lets viewers follow a shared run as it moves. Each process polls and renders the run once for all its followers."""

import time
from threading import Condition, Lock

from cachetools import LRUCache, TTLCache, cached
from flask import Blueprint, Response, abort, current_app, g, make_response, request

from webapp.formats.decoding import MEGABYTE
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import is_share_key, store, visible_run

WAIT_SECONDS = 20
POLL_SECONDS = 0.1
REPLIES_PER_SECOND = 200  # for one run, from one process; more followers are told to pause for longer

blueprint = Blueprint("following", __name__)


class _RunWatcher:
    """Lets many threads wait for one shared run to move, while only one of them polls the database."""

    def __init__(self, share_key: str) -> None:
        self._share_key, self._changed = share_key, Condition()
        self._revision: int | None = None
        self._polled_at, self._has_poller = -POLL_SECONDS, False
        self.followers: TTLCache[str, None] = TTLCache(10_000, WAIT_SECONDS + 10)

    def wait_for_change(self, seen: int | None, follower: str, seconds: float) -> int | None:
        """Wait up to `seconds` for the run's revision to differ from `seen`, and return the revision.

        Returns None if the run is no longer shared. `follower` is an id by which the followers are counted.
        """
        deadline = time.monotonic() + seconds
        with self._changed:
            self.followers[follower] = None
            try:
                while (
                    self._current_revision(seen) is not None and self._revision == seen and time.monotonic() < deadline
                ):
                    self._wait(deadline - time.monotonic())
                return self._revision
            finally:
                self._changed.notify()  # another waiting thread may have to take over the polling

    def _current_revision(self, seen: int | None) -> int | None:
        """Return the run's revision. The database is asked only if our copy is old, or earlier than `seen`."""
        is_behind = self._revision is not None and (seen or 0) > self._revision  # another process sent a later one
        if is_behind or time.monotonic() >= self._polled_at + POLL_SECONDS:
            self._revision, self._polled_at = store().shared_revision(self._share_key), time.monotonic()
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
def _watcher_of(share_key: str) -> _RunWatcher:
    """Return this process's watcher for the shared run, creating it on first use."""
    return _RunWatcher(share_key)


@blueprint.get("/runs/<run_id>/follow")
def follow(run_id: str) -> Response:
    """Reply with the shared run once its revision differs from the `X-Seen` header, or with 204 if it has not moved.

    The `X-Pause` header tells the page how many milliseconds to wait before it asks again.
    """
    if not is_share_key(run_id) or not from_htmx():
        abort(404)
    seen, watcher = request.headers.get("X-Seen", type=int), _watcher_of(run_id)
    may_wait = current_app.config["FOLLOWERS_MAY_WAIT"]
    revision = watcher.wait_for_change(
        seen, request.headers.get("X-Follower", "")[:32], WAIT_SECONDS if may_wait else 0
    )
    if revision is None:
        abort(404)
    if revision == seen:
        response = Response(status=204)
    else:
        body, headers = _render_once(run_id, revision, request.query_string, request.headers.get("Accept-Encoding"))
        response = Response(body, headers=headers)
    pause = max(0.1 if may_wait else 1, watcher.followers.currsize / REPLIES_PER_SECOND)
    response.headers["X-Pause"] = str(round(1000 * pause))
    return response


@cached(LRUCache(8 * MEGABYTE, lambda reply: 1_000 + len(reply[0])), condition=Condition())
def _render_once(share_key: str, _revision: int, *_rest_of_cache_key: object) -> tuple[bytes, list[tuple[str, str]]]:
    """Render a shared run for its followers, and return the body and headers. The result is cached by revision."""
    run = visible_run(share_key)
    g.csrf_token = ""  # all followers get this reply, and each page puts its own token back
    simulation = simulation_of(run)
    response = make_response((simulation.show_to_followers or simulation.show)(run))
    return response.get_data(), [*response.headers, ("X-Revision", str(run.revision))]
