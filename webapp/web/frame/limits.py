"""What one visitor may take up. Limits go by cookie and never by address, so a class behind one router is many."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from threading import BoundedSemaphore

from flask import Flask, Response, g, request
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.storage.usage import Turn, end_turn, take_turn, usage_of
from webapp.web.frame.visitor import owner, store

MAX_RUNS = 500
MAX_STORED_BYTES = 200 * MEGABYTE
HEAVY_AT_ONCE = 2
HEAVY_BODY_BYTES = 256 * 1024

# In each process, heavy requests take turns, and leave most of the server's threads to everyone's clicks.
WAIT_SECONDS = 15
_working, _admitted = BoundedSemaphore(2), BoundedSemaphore(12)


def install(app: Flask) -> None:
    app.before_request(_limit_large_bodies)
    app.after_request(_hand_over_to_the_stream)
    app.teardown_request(_end_heavy_work)


def refuse_if_full(more_bytes: int, more_runs: int = 0) -> None:
    usage = usage_of(store().engine, owner())
    if more_runs and usage.runs + more_runs > MAX_RUNS:
        raise Refusal.because(
            f"You have reached the limit of {count(MAX_RUNS, 'run')}. Delete some under “Your runs” first."
        )
    if usage.bytes + more_bytes > MAX_STORED_BYTES:
        limit = MAX_STORED_BYTES // MEGABYTE
        raise Refusal.because(f"Your runs would take more than the limit of {limit} MB. Delete a large one first.")


def heavy_work() -> None:
    """Call before work that may take more than a tenth of a second. It waits its turn, or refuses."""
    if "held" in g:
        return
    g.held, g.turn = [], take_turn(store().engine, owner(), HEAVY_AT_ONCE)
    if g.turn is None:
        message = f"You have {HEAVY_AT_ONCE} heavy requests under way already. Try again when one has ended."
        raise TooManyRequests(message, retry_after=1)
    for gate, seconds in ((_admitted, 0), (_working, WAIT_SECONDS)):
        if not gate.acquire(timeout=seconds):
            message = "The server is busy with other people’s large files and worlds. Try again in a moment."
            raise ServiceUnavailable(message, retry_after=1)
        g.held.append(gate)


def _limit_large_bodies() -> None:
    if HEAVY_BODY_BYTES < (request.content_length or 0) <= (request.max_content_length or 0):
        heavy_work()


def _hand_over_to_the_stream(response: Response) -> Response:
    """A download is made as it is sent, so the visitor's turn lasts until then."""
    if response.is_streamed and response.status_code == 200 and (turn := g.pop("turn", None)):
        end = partial(_end, store().engine, turn)

        def until_sent(chunks: Iterable[bytes]) -> Iterator[bytes]:
            yield from chunks
            end()

        response.response = until_sent(response.iter_encoded())
        response.call_on_close(end)
    return response


def _end_heavy_work(_error: BaseException | None) -> None:
    for gate in g.pop("held", []):
        gate.release()
    if turn := g.pop("turn", None):
        _end(store().engine, turn)


def _end(engine: Engine, turn: Turn) -> None:
    with suppress(SQLAlchemyError):  # it expires by itself
        end_turn(engine, turn)
