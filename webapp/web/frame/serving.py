"""Serve an app with Granian, in worker processes that end when the command does."""

import ctypes
import gc
import os
import platform
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from multiprocessing import parent_process
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from threading import Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

MOST_CONNECTIONS = 2_000  # for each worker
IDLE_SECONDS = 20

_LONGEST_DRAINED = 100 * 1024 * 1024
_TO_STDERR = {"class": "logging.StreamHandler", "formatter": "generic"}
_M_ARENA_MAX = -8

AppMaker = Callable[[Path], WSGIApplication]
"""It is given a temporary folder that the workers share. It must be picklable."""


def free_address(host: str, port: int) -> tuple[str, int]:
    """Granian takes only numbers, and would share a busy port with whoever has it. Raises an OSError."""
    family, _, _, _, address = min(socket.getaddrinfo(None if host == "*" else host, port, flags=socket.AI_PASSIVE))
    with socket.create_server(address, family=family) as probe:
        return probe.getsockname()[0], probe.getsockname()[1]


def serve(make_app: AppMaker, address: tuple[str, int], workers: int, on_ready: Callable[[], None]) -> None:
    connections = _allow_connections()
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
    server.on_startup(Thread(target=_once_it_answers, args=[address, on_ready], daemon=True).start)
    if sys.platform != "win32":  # Granian would reload, and so outlive its terminal
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    with TemporaryDirectory(prefix="goldfetchers-", ignore_cleanup_errors=True) as folder:
        server.serve(target_loader=partial(_start_worker, make_app, Path(folder)), wrap_loader=False)


def _allow_connections() -> int:
    """How many a worker can have open, beside its other files. macOS begins with a limit of 256 files."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * MOST_CONNECTIONS, most)
    if 0 <= files < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted // 2


def _once_it_answers(address: tuple[str, int], on_ready: Callable[[], None]) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address[0], address[0])
    while True:
        time.sleep(0.05)
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if not probe.connect_ex((host, address[1])):
                return on_ready()


def _start_worker(make_app: AppMaker, folder: Path) -> WSGIApplication:
    if platform.libc_ver()[0] == "glibc":  # or each thread keeps as much memory as it ever used
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    Thread(target=_end_with_the_command, args=[folder], daemon=True).start()
    app = make_app(folder)
    gc.freeze()  # what is loaded by now stays, and needn't be gone through at each collection
    return partial(_hearing_out, app)


def _end_with_the_command(folder: Path) -> None:
    if parent := parent_process():
        parent.join()
        rmtree(folder, ignore_errors=True)
        os._exit(1)


def _hearing_out(app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Reads the rest of a refused upload. A browser that is cut off while it sends never shows the reply."""
    reply = app(environ, start_response)
    if 0 < int(environ.get("CONTENT_LENGTH") or 0) <= _LONGEST_DRAINED:
        with suppress(OSError):
            while environ["wsgi.input"].read(65_536):
                pass
    return reply
