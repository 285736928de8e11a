"""Decides whether a request's work runs at once, waits for a slot, or is refused.

A caller states the cost of its work: a rough estimate, in seconds of CPU time. Every threshold is here.

    Cost                  What happens
    up to LIGHT_SECONDS   It runs at once.
    up to SHORT_SECONDS   It waits for a slot for short work.
    more: heavy           It counts against the visitor, and waits for a slot for heavy work.

Heavy work that a child process can do should go there: see `build_in_subprocess` and `jobs.start`.
A request holds its slot until it ends.
"""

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
from webapp.jobs.files import BUILD_SECONDS, FileCache, FileRecipe
from webapp.jobs.slots import NoFreeSlot, Slots
from webapp.storage.usage import Turn, end_turn, take_turn
from webapp.web.frame.replies import send
from webapp.web.frame.visitor import owner, store

LIGHT_SECONDS, SHORT_SECONDS = 0.05, 0.25
LONG_FILE_SECONDS = 8
HEAVY_PER_VISITOR = 2
WAIT_SECONDS = 60

BYTES_PER_SECOND = MEGABYTE  # for the cost of reading an upload or writing an export
HUGE_UPLOAD_BYTES = 2 * MEGABYTE  # reading one takes so much memory that a whole server reads only one at a time

# Each process has its own slots. Short work has separate ones, so that playing Life never waits for a long search.
_short_slots, _heavy_slots = BoundedSemaphore(2), BoundedSemaphore(2)
_busy_threads: set[object] = set()


def install(app: Flask, shared_folder: Path) -> None:
    """Make the app admit large uploads, and release each request's slots when the request ends."""
    app.extensions["shared_folder"] = shared_folder
    app.before_request(_admit_upload)
    app.after_request(_buffer_download)
    app.teardown_request(lambda _error: _until_request_ends().close())
    app.register_error_handler(NoFreeSlot, _report_busy)


def is_heavy(cost: float) -> bool:
    """Whether work of this cost, in seconds, is worth starting a child process for."""
    return cost > SHORT_SECONDS


def admit(cost: float) -> None:
    """Wait until this request may do work of about `cost` seconds. Call this just before the work.

    It ends the request with 429 if the visitor has too much heavy work under way, and with 503 if the wait is too long.
    """
    if is_heavy(cost):
        _count_against_visitor()
        _take_slot(_heavy_slots)
    elif cost > LIGHT_SECONDS and "slots" not in g:
        _take_slot(_short_slots)


def build_in_subprocess(recipe: FileRecipe, cost: float) -> BinaryIO:
    """Open the file that the recipe describes. Unless it is cached, wait while a child process builds it."""
    cache = FileCache(folder := current_app.extensions["shared_folder"])
    if file := cache.open_if_built(recipe):
        return file
    _count_against_visitor()
    _release_slot()  # this thread only waits from here on
    # Long files have a separate slot, so that the others need not wait for them.
    slots = Slots(folder, "long-file", 1) if cost > LONG_FILE_SECONDS else Slots(folder, "file", 2)
    try:
        return cache.build(recipe, slots)
    except TimeoutError:
        limit = count(BUILD_SECONDS // 60, "minute")
        raise Refusal.because(f"That took more than the limit of {limit}. The command line has none.") from None


def _until_request_ends() -> ExitStack:
    """The stack of things that are released when this request ends."""
    stack: ExitStack = g.setdefault("until_request_ends", ExitStack())
    return stack


def _count_against_visitor() -> None:
    """Count this request among the visitor's heavy requests, or end it with 429 if they have too many."""
    if "turn" in g:
        return
    turn = take_turn(store().engine, owner(), HEAVY_PER_VISITOR)
    if turn is None:
        message = f"You have {HEAVY_PER_VISITOR} heavy requests under way already. Try again when one has ended."
        raise TooManyRequests(message, retry_after=1)
    g.turn = turn
    _until_request_ends().callback(_stop_counting, turn)


def _stop_counting(turn: Turn) -> None:
    """Stop counting a heavy request against its visitor."""
    with suppress(SQLAlchemyError):  # the turn expires by itself
        end_turn(store().engine, turn)


def _take_slot(slots: BoundedSemaphore) -> None:
    """Wait for one of these slots, unless the request has one already. It replaces a slot of the other kind."""
    if g.get("slots") is slots:
        return
    _release_slot()
    if not slots.acquire(timeout=WAIT_SECONDS):
        raise NoFreeSlot
    g.slots, g.slot_held = slots, _until_request_ends().enter_context(ExitStack())
    g.slot_held.callback(slots.release)
    g.slot_held.enter_context(_switch_threads_often())


def _release_slot() -> None:
    """Release the request's slot for short or heavy work, if it has one."""
    if g.pop("slots", None):
        g.slot_held.close()


@contextmanager
def _switch_threads_often() -> Iterator[None]:
    """Make Python switch threads every millisecond, for as long as any thread is inside this block.

    A click releases the GIL a dozen times, and each time it must wait to get it back from a busy thread.
    At other times the default interval is better, because with many visitors the switching itself has a cost.
    """
    _busy_threads.add(this_thread := object())
    sys.setswitchinterval(0.001)
    try:
        yield
    finally:
        _busy_threads.remove(this_thread)
        sys.setswitchinterval(0.001 if _busy_threads else 0.005)


def _report_busy(_error: NoFreeSlot) -> Response:
    """Answer 503 to a request that has waited too long for a slot."""
    message = "The server is busy with other people’s large files and worlds. Try again in a moment."
    return current_app.make_response(current_app.handle_user_exception(ServiceUnavailable(message, retry_after=1)))


def _admit_upload() -> None:
    """Admit a request with a large body as heavy work, before its route runs."""
    length = request.content_length or 0
    cost = length / BYTES_PER_SECOND
    if not is_heavy(cost) or length > (request.max_content_length or 0):
        return
    _count_against_visitor()
    _until_request_ends().enter_context(_switch_threads_often())
    _ = request.form  # receive it all first, so that a slow sender holds no slot
    if length > HUGE_UPLOAD_BYTES:
        upload_slot = Slots(current_app.extensions["shared_folder"], "upload", 1)
        _until_request_ends().enter_context(upload_slot.hold(WAIT_SECONDS))
    admit(cost)


def _buffer_download(response: Response) -> Response:
    """If the request holds a slot, write its download to a temporary file now, and send it from there.

    So the work is done within the slot, and a slow reader does not hold the slot.
    """
    if "slots" not in g or "Content-Disposition" not in response.headers:
        return response
    file = TemporaryFile()  # noqa: SIM115 - it is closed when it has been sent
    file.writelines(response.iter_encoded())
    response.set_data(b"")
    return send(file, response)
