"""Serves an app with Granian, in worker processes that end when the command does."""

import ctypes
import gc
import os
import platform
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from multiprocessing import parent_process
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

MAX_CONNECTIONS = 2_000  # for each worker
IDLE_SECONDS = 20

_MAX_DRAINED_BYTES = 100 * 1024 * 1024
_MAX_GATHERED_BYTES = 256 * 1024
_TO_STDERR = {"class": "logging.StreamHandler", "formatter": "generic"}
_M_ARENA_MAX = -8
_NEW_OBJECTS_PER_COLLECTION = 10_000  # with Python's 700, it would collect every few clicks

AppFactory = Callable[[Path], WSGIApplication]
"""Creates a worker's app, given a temporary folder that the workers share. It must be picklable."""


def resolve_free_address(host: str, port: int) -> tuple[str, int]:
    """Return the IP address and port to listen on. Raises OSError if the host is unknown or the port is in use.

    Granian needs this because it accepts no host names, and would share a busy port with the program that has it.
    """
    family, _, _, _, address = min(socket.getaddrinfo(None if host == "*" else host, port, flags=socket.AI_PASSIVE))
    with socket.create_server(address, family=family) as probe:
        return probe.getsockname()[0], probe.getsockname()[1]


def serve(make_app: AppFactory, address: tuple[str, int], workers: int, on_ready: Callable[[], None]) -> None:
    """Serve the app in `workers` processes until the command is stopped. Call `on_ready` once it takes connections."""
    connections = _raise_open_file_limit()
    server = Granian(
        "goldfetchers",
        *address,
        interface=Interfaces.WSGI,
        workers=workers,
        backpressure=connections,
        blocking_threads=connections,  # started as needed, so that a stalled connection holds only its own
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=1,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {"console": _TO_STDERR, "access": _TO_STDERR}},
    )
    server.on_startup(Thread(target=_call_when_listening, args=[address, on_ready], daemon=True).start)
    if sys.platform != "win32":  # on SIGHUP Granian would reload, and so outlive its terminal
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    with TemporaryDirectory(prefix="goldfetchers-", ignore_cleanup_errors=True) as folder:
        server.serve(target_loader=partial(_start_worker, make_app, Path(folder)), wrap_loader=False)


def _raise_open_file_limit() -> int:
    """Raise this process's limit on open files if needed, and return how many connections a worker may have.

    Half of the limit is left for other files. On macOS the limit starts at only 256.
    """
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * MAX_CONNECTIONS, most)
    if 0 <= files < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted // 2


def _call_when_listening(address: tuple[str, int], on_ready: Callable[[], None]) -> None:
    """Wait until the address accepts a connection, and then call `on_ready`."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address[0], address[0])
    while True:
        time.sleep(0.05)
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if not probe.connect_ex((host, address[1])):
                return on_ready()


def _start_worker(make_app: AppFactory, folder: Path) -> WSGIApplication:
    """Set up a new worker process, and return the WSGI app that it serves."""
    if platform.libc_ver()[0] == "glibc":  # without this, each thread keeps as much memory as it ever used
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    Thread(target=_exit_with_parent, args=[folder], daemon=True).start()
    app = make_app(folder)
    gc.freeze()  # what is loaded by this point is never freed, so the garbage collector can skip it
    gc.set_threshold(_NEW_OBJECTS_PER_COLLECTION)
    return partial(_call_and_drain, partial(_call_and_gather, app))


def _exit_with_parent(folder: Path) -> None:
    """In a worker: wait for the parent process to end, and then remove the shared folder and exit."""
    if parent := parent_process():
        parent.join()
        rmtree(folder, ignore_errors=True)
        os._exit(1)


def _call_and_gather(app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Call the app, and return a short reply as a list. Granian sends a list at once, and streams anything else."""
    length = 0

    def note_length(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        nonlocal length
        length = int(dict(headers).get("Content-Length", 0))
        return start_response(status, headers, *error)

    reply = app(environ, note_length)
    if not 0 < length <= _MAX_GATHERED_BYTES:
        return reply
    with closing(reply):  # type: ignore[type-var]  # every reply of Flask's has `close`
        return list(reply)


def _call_and_drain(app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Call the app, and then read and discard any part of the request's body that the app left unread.

    A browser that is cut off while it sends an upload never shows the reply that says why it was refused.
    """
    reply = app(environ, start_response)
    if 0 < int(environ.get("CONTENT_LENGTH") or 0) <= _MAX_DRAINED_BYTES:
        with suppress(OSError):
            while environ["wsgi.input"].read(65_536):
                pass
    return reply
