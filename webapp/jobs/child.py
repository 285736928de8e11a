"""A process that works for the server. It gives way to visitors' clicks, and ends when the server does."""

import atexit
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from typing import IO, Any

BRISK_SECONDS = 1.5  # of processor time


def start(module: str, function: str, output: int | IO[bytes], folder: Path) -> "subprocess.Popen[str]":
    """In a process group of its own, so that Ctrl+C reaches only the server. Its temporary files go in `folder`."""
    on_windows = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) | getattr(
        subprocess, "CREATE_NEW_PROCESS_GROUP", 0
    )
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, function],
        stdin=subprocess.PIPE,
        stdout=output,
        encoding="utf-8",
        env=os.environ | {"TMPDIR": str(folder)},
        creationflags=on_windows,
        process_group=0,
    )


def begin(lines: int) -> tuple[Callable[..., Any], list[Any]]:
    """In the child: its function, and the lines of JSON that it is sent."""
    if sys.platform != "win32":
        # At the lowest priority from the start, a small job would never end on a busy server.
        os.nice(4)
        signal.signal(signal.SIGVTALRM, lambda *_: os.nice(12))
        signal.setitimer(signal.ITIMER_VIRTUAL, BRISK_SECONDS)
        # Python drops its handlers as it ends, and the signal would then kill a child that has done its work.
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # writing to a server that has gone ends it quietly
    function = resolve_name(sys.argv[1])  # even loading it should give way
    given = [sys.stdin.buffer.readline() for _ in range(lines)]
    if not given[-1].endswith(b"\n"):
        sys.exit(1)  # the server has gone already
    # On Windows, loading a library such as NumPy hangs while a thread waits on standard input itself.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    Thread(target=_end_with_the_server, args=[pipe], daemon=True).start()
    return function, [json.loads(line) for line in given]


def _end_with_the_server(pipe: int) -> None:
    os.read(pipe, 1)  # returns only when the pipe closes
    os._exit(1)
