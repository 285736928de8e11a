"""Lets viewers follow a shared run as it moves. Each process polls and renders the run once for all its followers."""

from functools import partial
from threading import Condition

from cachetools import LRUCache, cached
from flask import Blueprint, Response, abort, current_app, g, make_response, request

from webapp.formats.decoding import MEGABYTE
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import CLASS_KEY, followed_run, is_share_key, store
from webapp.web.frame.watching import watcher_of

REPLIES_PER_SECOND = 200  # for one run, from one process; more followers are told to pause for longer

blueprint = Blueprint("following", __name__)


@blueprint.get("/runs/<run_id>/follow")
def follow(run_id: str) -> Response:
    """Reply with the shared run once its revision differs from the `X-Seen` header, or with 204 if it has not moved.

    The `X-Pause` header tells the page how many milliseconds to wait before it asks again.
    """
    if not from_htmx():
        abort(404)
    if run_id.startswith(CLASS_KEY):
        read_revision = partial(store().shown_revision, followed_run(run_id).id)
    else:
        read_revision = partial(store().shared_revision, run_id) if is_share_key(run_id) else abort(404)
    seen, watcher = request.headers.get("X-Seen", type=int), watcher_of(run_id)
    revision = watcher.wait_for_change(read_revision, seen, request.headers.get("X-Follower", "")[:32])
    if revision is None:
        abort(404)
    if revision == seen:
        response = Response(status=204)
    else:
        body, headers = _render_once(run_id, revision, request.query_string, request.headers.get("Accept-Encoding"))
        response = Response(body, headers=headers)
    pause = max(0.1 if current_app.config["FOLLOWERS_MAY_WAIT"] else 1, watcher.followers.currsize / REPLIES_PER_SECOND)
    response.headers["X-Pause"] = str(round(1000 * pause))
    return response


@cached(LRUCache(8 * MEGABYTE, lambda reply: 1_000 + len(reply[0])), condition=Condition())
def _render_once(share_key: str, _revision: int, *_rest_of_cache_key: object) -> tuple[bytes, list[tuple[str, str]]]:
    """Render a shared run for its followers, and return the body and headers. The result is cached by revision."""
    run = followed_run(share_key)
    g.csrf_token = ""  # all followers get this reply, and each page puts its own token back
    simulation = simulation_of(run)
    response = make_response((simulation.show_to_followers or simulation.show)(run))
    return response.get_data(), [*response.headers, ("X-Revision", str(run.revision))]
