"""Follow a shared run. However many follow it, a process looks it up and draws it once for them all."""

import time
from threading import Condition, Lock

from cachetools import LRUCache, TTLCache, cached
from flask import Blueprint, Response, abort, current_app, g, make_response, request

from webapp.formats.decoding import MEGABYTE
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import is_share_key, store, visible_run

WAIT_SECONDS = 20
LOOK_SECONDS = 0.1
ANSWERS_A_SECOND = 200  # for one run, from one process; a larger crowd is told to pause for longer

blueprint = Blueprint("following", __name__)


class _Watch:
    """Of those who wait for a run to move, one at a time looks at the database."""

    def __init__(self, share_key: str) -> None:
        self._share_key, self._changed = share_key, Condition()
        self._revision: int | None = None
        self._looked_at, self._has_a_lookout = -LOOK_SECONDS, False
        self.crowd: TTLCache[str, None] = TTLCache(10_000, WAIT_SECONDS + 10)

    def revision_after(self, seen: int | None, follower: str, seconds: float) -> int | None:
        """As soon as it is another, or when the time is up. None if the run is no longer shared."""
        deadline = time.monotonic() + seconds
        with self._changed:
            self.crowd[follower] = None
            try:
                while self._look(seen) is not None and self._revision == seen and time.monotonic() < deadline:
                    self._wait(deadline - time.monotonic())
                return self._revision
            finally:
                self._changed.notify()  # someone else may have to be the lookout now

    def _look(self, seen: int | None) -> int | None:
        is_behind = self._revision is not None and (seen or 0) > self._revision  # another process told of a later one
        if is_behind or time.monotonic() >= self._looked_at + LOOK_SECONDS:
            self._revision, self._looked_at = store().shared_revision(self._share_key), time.monotonic()
        return self._revision

    def _wait(self, seconds: float) -> None:
        if self._has_a_lookout:
            self._changed.wait(seconds)
            return
        self._has_a_lookout = True
        self._changed.wait(LOOK_SECONDS)
        self._has_a_lookout = False


@cached(LRUCache(1_000), lock=Lock())
def _watch_of(share_key: str) -> _Watch:
    return _Watch(share_key)


@blueprint.get("/runs/<run_id>/follow")
def follow(run_id: str) -> Response:
    """The run as it stands, once its revision is not the one `X-Seen`. Else 204, and the page asks again."""
    if not is_share_key(run_id) or not from_htmx():
        abort(404)
    seen, watch = request.headers.get("X-Seen", type=int), _watch_of(run_id)
    may_wait = current_app.config["THREADS_ARE_PLENTY"]
    revision = watch.revision_after(seen, request.headers.get("X-Follower", "")[:32], WAIT_SECONDS * may_wait)
    if revision is None:
        abort(404)
    if revision == seen:
        response = Response(status=204)
    else:
        body, headers = _drawn(run_id, revision, request.query_string, request.headers.get("Accept-Encoding"))
        response = Response(body, headers=headers)
    pause = max(0.1 if may_wait else 1, watch.crowd.currsize / ANSWERS_A_SECOND)
    response.headers["X-Pause"] = str(round(1000 * pause))
    return response


@cached(LRUCache(8 * MEGABYTE, lambda drawn: 1_000 + len(drawn[0])), condition=Condition())
def _drawn(share_key: str, _revision: int, *_what_else_counts: object) -> tuple[bytes, list[tuple[str, str]]]:
    run = visible_run(share_key)
    g.csrf_token = ""  # this is for everyone; each page puts its own token back
    simulation = simulation_of(run)
    response = make_response((simulation.followed or simulation.show)(run))
    return response.get_data(), [*response.headers, ("X-Revision", str(run.revision))]
