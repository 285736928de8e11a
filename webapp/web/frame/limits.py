"""What one visitor may take up. Limits go by cookie and never by address, so a class behind one router is many."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import BoundedSemaphore
from typing import BinaryIO

from flask import Flask, Response, current_app, g, request
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.jobs.files import MAKE_SECONDS, Files, Order
from webapp.jobs.places import NoPlace, Places
from webapp.storage.usage import Turn, end_turn, take_turn, usage_of
from webapp.web.frame.replies import send
from webapp.web.frame.visitor import owner, store

MAX_RUNS = 500
MAX_STORED_BYTES = 200 * MEGABYTE
HEAVY_AT_ONCE = 2
HEAVY_BODY_BYTES, HUGE_BODY_BYTES = 256 * 1024, 2 * MEGABYTE
WAIT_SECONDS = 60

# In each process, two requests of each kind compute at once, and the others wait in their order.
_heavy, _stepping = BoundedSemaphore(2), BoundedSemaphore(2)
_computing: set[object] = set()


def install(app: Flask, folder: Path) -> None:
    app.extensions.update(files=Files(folder), huge_uploads=Places(folder, "upload", 1))
    app.before_request(_limit_large_bodies)
    app.after_request(_finish_the_download)
    app.teardown_request(lambda _error: g.pop("held", ExitStack()).close())
    app.register_error_handler(NoPlace, lambda _error: app.handle_user_exception(_busy()))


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
    _count_against_the_visitor()
    _compute_in_turn(_heavy)


def mostly_light_work() -> None:
    """Call before work that is seldom heavy. It waits its turn, but doesn't count against the visitor."""
    _compute_in_turn(_heavy)


def stepping() -> None:
    """Call before a short piece of work that the page will ask for again and again."""
    _compute_in_turn(_stepping)


def made_apart(order: Order, *, takes_long: bool = False) -> BinaryIO:
    """For work that would take seconds, or much memory."""
    files: Files = current_app.extensions["files"]
    if file := files.kept(order):
        return file
    _count_against_the_visitor()
    g.pop("computing", ExitStack()).close()  # it only waits from here on
    try:
        return files.made(order, takes_long=takes_long)
    except TimeoutError:
        limit = count(MAKE_SECONDS // 60, "minute")
        raise Refusal.because(f"That took more than the limit of {limit}. The command line has none.") from None


def _held() -> ExitStack:
    """What the request gives back when it ends."""
    held: ExitStack = g.setdefault("held", ExitStack())
    return held


def _busy() -> ServiceUnavailable:
    message = "The server is busy with other people’s large files and worlds. Try again in a moment."
    return ServiceUnavailable(message, retry_after=1)


def _count_against_the_visitor() -> None:
    if "turn" in g:
        return
    g.turn = take_turn(store().engine, owner(), HEAVY_AT_ONCE)
    if g.turn is None:
        message = f"You have {HEAVY_AT_ONCE} heavy requests under way already. Try again when one has ended."
        raise TooManyRequests(message, retry_after=1)
    _held().callback(_end, g.turn)


def _end(turn: Turn) -> None:
    with suppress(SQLAlchemyError):  # it expires by itself
        end_turn(store().engine, turn)


def _compute_in_turn(gate: BoundedSemaphore) -> None:
    if "computing" in g:
        return
    if not gate.acquire(timeout=WAIT_SECONDS):
        raise _busy()
    g.computing = _held().enter_context(ExitStack())
    g.computing.callback(gate.release)
    g.computing.enter_context(_letting_clicks_in())


@contextmanager
def _letting_clicks_in() -> Iterator[None]:
    """A click gives up the interpreter a dozen times, and each time must get it back from any heavy work.

    Otherwise the usual, longer interval is better: in a crowd, switching threads is a cost of its own.
    """
    _computing.add(work := object())
    sys.setswitchinterval(0.001)
    try:
        yield
    finally:
        _computing.remove(work)
        sys.setswitchinterval(0.001 if _computing else 0.005)


def _limit_large_bodies() -> None:
    length = request.content_length or 0
    if HEAVY_BODY_BYTES < length <= (request.max_content_length or 0):
        _count_against_the_visitor()
        _held().enter_context(_letting_clicks_in())
        _ = request.form  # takes it all in first, so that a slow sender keeps nobody waiting
        if length > HUGE_BODY_BYTES:
            _held().enter_context(current_app.extensions["huge_uploads"].held(WAIT_SECONDS))
        heavy_work()


def _finish_the_download(response: Response) -> Response:
    """A heavy one is made in its turn, and waits for its reader on disk."""
    if "computing" not in g or "Content-Disposition" not in response.headers:
        return response
    file = TemporaryFile()  # noqa: SIM115 - it is closed when it has been sent
    file.writelines(response.iter_encoded())
    response.set_data(b"")
    return send(file, response)
