"""A process that stays running and answers messages, within the same limits and sandbox as an ordinary run.

A message is a list of fields. On a pipe, it is the number of its fields, and then the length and the bytes of each.
Those numbers have four bytes, the highest first. A field that is None has the length -1. Text and whole numbers are
sent as UTF-8 text.
"""

import struct
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from subprocess import Popen
from threading import Event, Thread
from typing import IO, cast

from webapp.programs import processes
from webapp.programs.machine import MachineFault, Stopped
from webapp.programs.project import copy_project
from webapp.programs.running import (
    CommandRunner,
    Limits,
    OutOfTime,
    folder_size,
    process_limit_exceeded,
    write_limit_exceeded,
)
from webapp.programs.scratch import scratch_folder

Field = str | int | None

_NUMBER = struct.Struct(">i")
_POLL_SECONDS = 0.2
_MAX_FIELDS = 1_000_000


class WorkerLost(Exception):
    """A worker has ended, or was killed for going over a limit."""

    def __init__(self, limit_exceeded: str) -> None:
        self.limit_exceeded = limit_exceeded  # such as "timeout"; empty if it ended by itself


class Worker:
    """A command that runs in its own copy of a folder, reads messages on its standard input, and prints replies.

    One thread at a time may talk to it. A thread of its own starts it, checks its limits and cleans up after it.
    """

    def __init__(self, runner: CommandRunner, command: Sequence[str], folder: Path, limits: Limits) -> None:
        self._runner, self._limits, self._limit_exceeded, self._ending = runner, limits, "", Event()
        self._waits = count()
        self._wait: tuple[int, float] | None = None  # while we wait for it: the number of the wait, and its seconds
        started = Future[Popen[bytes]]()
        self._keeper = Thread(target=self._keep, args=(command, folder, started), daemon=True)
        self._keeper.start()
        process = started.result()
        self._requests, self._replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)

    def send(self, fields: Sequence[Field], seconds: float) -> None:
        """Send a message. If the worker doesn't read it within `seconds`, the next `receive` raises WorkerLost."""
        self._wait = next(self._waits), seconds
        with suppress(OSError):
            self._requests.write(_NUMBER.pack(len(fields)) + b"".join(_encoded(fields)))
            self._requests.flush()
        self._wait = None

    def receive(self, seconds: float) -> list[bytes | None]:
        """Wait for a message, for `seconds` of the worker's own time. Raises WorkerLost, Stopped or OutOfTime."""
        self._wait = next(self._waits), seconds
        try:
            fields: list[bytes | None] = []
            room = self._limits.folder
            for _ in range(self._read_number(at_most=_MAX_FIELDS)):
                size = self._read_number(at_most=room)
                fields.append(None if size < 0 else self._read(size))
                room -= max(size, 0)
            return fields
        finally:
            self._wait = None

    def stop(self) -> None:
        """Begin to end the worker. Any thread may call this."""
        self._ending.set()

    def close(self) -> None:
        """End the worker, and wait until its processes and its folder are gone."""
        self.stop()
        self._keeper.join()
        for pipe in self._requests, self._replies:
            with suppress(OSError):
                pipe.close()

    def _read_number(self, at_most: int) -> int:
        """Read a count or a length. One that is too large means that something else was written to the pipe."""
        number: int = _NUMBER.unpack(self._read(_NUMBER.size))[0]
        if number > at_most:
            raise WorkerLost("")
        return number

    def _read(self, size: int) -> bytes:
        """Read exactly `size` bytes."""
        if len(data := self._replies.read(size)) < size:
            self._runner.raise_if_stopped()
            raise WorkerLost(self._limit_exceeded)
        return data

    def _keep(self, command: Sequence[str], source: Path, started: Future[Popen[bytes]]) -> None:
        """Start the process in a copy of the folder `source`, watch it, and then remove both."""
        try:
            with scratch_folder() as folder:
                copy_project(source, folder, without=())
                size_before = folder_size(folder)
                with self._runner.start(command, folder, self._limits) as process:
                    started.set_result(process)
                    with suppress(MachineFault, Stopped, OutOfTime):  # the worker is lost, and its reader finds out
                        self._watch(process, folder, size_before)
        except Exception as error:
            if not started.done():
                started.set_exception(error)

    def _watch(self, process: Popen[bytes], folder: Path, size_before: tuple[int, int]) -> None:
        """Return when the process has ended, has gone over a limit, or should end."""
        timed, clock = None, None
        while not (self._limit_exceeded or self._ending.wait(_POLL_SECONDS)):
            self._runner.raise_if_stopped()
            if process.poll() is not None:
                return
            tree = processes.process_tree(process.pid)
            if (wait := self._wait) != timed:
                timed, clock = wait, processes.TimeLimit(wait[1], tree) if wait else None
            self._limit_exceeded = (
                process_limit_exceeded(tree, self._limits)
                or write_limit_exceeded([], folder, "", size_before, self._limits)
                or ("timeout" if clock and clock.is_exceeded(tree) else "")
            )


def _encoded(fields: Iterable[Field]) -> Iterable[bytes]:
    """Yield each field as it is sent: its length, and then its bytes."""
    for field in fields:
        data = b"" if field is None else str(field).encode()
        yield _NUMBER.pack(-1 if field is None else len(data)) + data
