"""Decides whether a request's work runs at once, waits for a slot, or is refused.

A caller states the cost of its work: a rough estimate, in seconds of CPU time. Every threshold is here.

    Cost                  What happens
    up to LIGHT_SECONDS   It runs at once.
    up to SHORT_SECONDS   It waits for a slot for short work.
    more: heavy           It counts against the visitor, and waits for a slot for heavy work.

Heavy work that a child process can do should go there: see `build_in_subprocess` and `jobs.start`.
"""

from contextlib import suppress
from subprocess import TimeoutExpired
from tempfile import TemporaryFile
from threading import BoundedSemaphore
from typing import BinaryIO, TypeVar

from flask import Flask, Response, current_app, g, request
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from webapp.countdown import countdown
from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.jobs.files import BUILD_SECONDS, FileRecipe, build_file, open_if_cached
from webapp.jobs.slots import SharedSlot
from webapp.storage.usage import end_turn, take_turn
from webapp.web.frame.replies import attach_file
from webapp.web.frame.visitor import owner, store

LIGHT_SECONDS, SHORT_SECONDS, LONG_FILE_SECONDS = 0.05, 0.25, 8
HEAVY_PER_VISITOR = 2
WAIT_SECONDS, FILE_WAIT_SECONDS = 60, 300
BYTES_PER_SECOND = MEGABYTE  # for the cost of reading an upload or writing an export
HUGE_UPLOAD_BYTES = 2 * MEGABYTE  # reading one takes so much memory that a whole server reads only one at a time

# Each process has its own slots. Short work has separate ones, so that playing Life never waits for a long search.
_short_slots, _heavy_slots = BoundedSemaphore(2), BoundedSemaphore(2)

_BUSY = "The server is busy with other people’s large files and worlds. Try again in a moment."

Slot = TypeVar("Slot", BoundedSemaphore, SharedSlot)


def install(app: Flask) -> None:
    """Make the app admit large uploads, and release each request's slots when the request ends."""
    app.before_request(_admit_upload)
    app.after_request(_buffer_download)
    app.teardown_request(_release_everything)


def is_heavy(cost: float) -> bool:
    """Whether work of this cost, in seconds, is worth starting a child process for."""
    return cost > SHORT_SECONDS


def admit(cost: float) -> None:
    """Wait until this request may do work of about `cost` seconds. Call this just before the work.

    A request keeps the slot for its highest cost until it ends. It is refused with 429 if the visitor has too much
    heavy work in progress, and with 503 if the wait is too long.
    """
    if is_heavy(cost) and g.get("slot") is not _heavy_slots:
        _count_against_visitor()
        _release("slot")
        g.slot = _acquire(_heavy_slots)
    elif cost > LIGHT_SECONDS and "slot" not in g:
        g.slot = _acquire(_short_slots)


def build_in_subprocess(recipe: FileRecipe, cost: float) -> BinaryIO:
    """Open the file that the recipe describes. Unless it is cached, wait while a child process builds it."""
    folder = current_app.extensions["shared_folder"]
    if file := open_if_cached(recipe, folder):
        return file
    _count_against_visitor()
    _release("slot")  # this thread only waits from here on
    slot = SharedSlot(folder, "long-file" if cost > LONG_FILE_SECONDS else "file")
    seconds_left = countdown(FILE_WAIT_SECONDS)
    while not slot.acquire(timeout=0.25):
        if file := open_if_cached(recipe, folder):  # another request has built it meanwhile
            return file
        if seconds_left() <= 0:
            raise ServiceUnavailable(_BUSY, retry_after=1)
    try:
        return open_if_cached(recipe, folder) or build_file(recipe, folder)
    except TimeoutExpired:
        limit = count(BUILD_SECONDS // 60, "minute")
        raise Refusal.because(f"That took more than the limit of {limit}. The command line has none.") from None
    finally:
        slot.release()


def _count_against_visitor() -> None:
    """Count this request among the visitor's heavy requests, or refuse it with 429 if they have too many."""
    g.turn = g.get("turn") or take_turn(store().engine, owner(), HEAVY_PER_VISITOR)
    if not g.turn:
        message = f"You have {HEAVY_PER_VISITOR} heavy requests in progress already. Try again when one has ended."
        raise TooManyRequests(message, retry_after=1)


def _acquire(slot: Slot) -> Slot:
    """Wait for the slot and return it. Refuse the request with 503 if it is not free within WAIT_SECONDS."""
    if not slot.acquire(timeout=WAIT_SECONDS):
        raise ServiceUnavailable(_BUSY, retry_after=1)
    return slot


def _release(name: str) -> None:
    """Release the slot that the request keeps under this name in `g`, if it has one."""
    if slot := g.pop(name, None):
        slot.release()


def _release_everything(_error: BaseException | None) -> None:
    """Release the slots of a request that has ended, and stop counting it against its visitor."""
    _release("slot")
    _release("upload_slot")
    if turn := g.pop("turn", None):
        with suppress(SQLAlchemyError):  # the turn expires by itself
            end_turn(store().engine, turn)


def _admit_upload() -> None:
    """Admit a request with a large body as heavy work, before its route runs."""
    length = request.content_length or 0
    cost = length / BYTES_PER_SECOND
    if is_heavy(cost) and length <= (request.max_content_length or 0):
        _count_against_visitor()
        _ = request.form  # receive it all first, so that a slow sender holds no slot
        if length > HUGE_UPLOAD_BYTES:
            g.upload_slot = _acquire(SharedSlot(current_app.extensions["shared_folder"], "upload"))
        admit(cost)


def _buffer_download(response: Response) -> Response:
    """If the request holds a slot, write its download to a temporary file now, and send it from there.

    So the work is done within the slot, and a slow reader does not hold the slot.
    """
    if "slot" not in g or "Content-Disposition" not in response.headers:
        return response
    file = TemporaryFile()  # noqa: SIM115 - it is closed when it has been sent
    file.writelines(response.iter_encoded())
    response.set_data(b"")
    return attach_file(file, response)
