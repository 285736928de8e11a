"""The server's child process. It calls one function, and writes the bytes that the function yields to standard output.

The parent sends the arguments on standard input: a line of JSON for each, and then an empty line. It keeps that pipe
open, and the child exits when the pipe closes. So no child outlives a server that is killed.
"""

import atexit
import errno
import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from typing import IO, Any

DISK_FULL_STATUS = errno.ENOSPC
LOWEST_PRIORITY_AFTER_SECONDS = 1.5  # of CPU time


@contextmanager
def start(
    function: str, json_arguments: Iterable[str], output: int | IO[bytes], temporary_folder: Path
) -> Iterator["subprocess.Popen[bytes]"]:
    """Call `function`, named as `module:function`, in a child process, and kill the child when the `with` block ends.

    The child has its own process group, so that Ctrl+C reaches only the server.
    """
    windows_flags = 0
    if sys.platform == "win32":
        windows_flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, function],
        stdin=subprocess.PIPE,
        stdout=output,
        env=os.environ | {"TMPDIR": str(temporary_folder)},
        creationflags=windows_flags,
        process_group=0,
    )
    assert process.stdin
    try:
        with suppress(OSError):  # the child died before it had read them; its exit status says so
            process.stdin.writelines(f"{line}\n".encode() for line in [*json_arguments, ""])
            process.stdin.flush()
        yield process
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):  # closing tries again to send what is left
            process.stdin.close()


def main() -> None:
    """In the child: call the function that the command line names, and write out the bytes that it yields."""
    if sys.platform != "win32":  # on Windows, the parent sets the priority
        # At the lowest priority from the start, small work would take many times as long on a busy server.
        os.nice(4)
        signal.signal(signal.SIGVTALRM, lambda *_: os.nice(12))
        signal.setitimer(signal.ITIMER_VIRTUAL, LOWEST_PRIORITY_AFTER_SECONDS)
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)  # or the timer could kill a child that is exiting
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # no traceback for writing to a server that has gone
    function, arguments = resolve_name(sys.argv[1]), _read_arguments()
    _exit_when_stdin_closes()
    try:
        for chunk in function(*arguments):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        os._exit(DISK_FULL_STATUS)  # a normal exit would try to flush again


def _read_arguments() -> list[Any]:
    """Read lines of JSON from standard input, up to an empty line. Exit if the server goes before it has sent them."""
    arguments = []
    while (line := sys.stdin.buffer.readline()) != b"\n":
        if not line.endswith(b"\n"):
            sys.exit(1)
        arguments.append(json.loads(line))
    return arguments


def _exit_when_stdin_closes() -> None:
    """Arrange for this process to exit quietly as soon as the server has gone."""
    # On Windows, loading a library such as NumPy hangs while a thread waits on standard input itself.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def wait_and_exit() -> None:
        """Wait until the server closes its end of the pipe, and then exit this process."""
        os.read(pipe, 1)
        os._exit(1)

    Thread(target=wait_and_exit, daemon=True).start()


if __name__ == "__main__":
    main()
