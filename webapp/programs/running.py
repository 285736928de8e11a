"""One run of a command, within limits. It gets no input, and no process of it is left afterwards."""

import os
import secrets
import stat
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from time import sleep
from typing import IO, NamedTuple

import psutil

from webapp.countdown import countdown
from webapp.formats.decoding import MEGABYTE
from webapp.programs.sandbox import Sandbox

_POLL_SECONDS = 0.05
_PARTING_SECONDS = 1  # for children that end by themselves once their parent has, as those of multiprocessing do
_MARK = "GOLDFETCHERS_RUN"
_LEFT_BEHIND = b"goldfetchers: processes were left\n"
_JAVA_OPTIONS = " ".join(
    [
        "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=. -Duser.language=en",
        *[f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")],
    ]
)
_JAVAS_ECHO = f"Picked up JAVA_TOOL_OPTIONS: {_JAVA_OPTIONS}".encode()


class Limits(NamedTuple):
    seconds: float
    output: int = 2 * MEGABYTE  # what it prints, and its output file
    memory: int = 512 * MEGABYTE
    folder: int = 50 * MEGABYTE  # more than it was given
    files: int = 5_000
    processes: int = 64


class Ran(NamedTuple):
    trouble: str  # the status for the limit that it broke, if any
    exit_status: int
    printed: bytes
    errors: bytes


class Stopped(Exception):
    """The command was interrupted."""


class Runner:
    def __init__(self, sandbox: Sandbox | None) -> None:
        self.sandbox, self.stopping = sandbox, Event()

    def run(self, command: Sequence[str], folder: Path, limits: Limits, output: str = "") -> Ran:
        """`output` names the file in the folder that counts as output."""
        mark, given = secrets.token_hex(8), _size_of(folder)
        with TemporaryFile() as printed, TemporaryFile() as errors:
            process = subprocess.Popen(
                self._within_limits(command, folder, limits),
                cwd=folder,
                env=self._environment(folder) | {_MARK: mark},
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=errors,
                start_new_session=True,
            )
            seconds_left, trouble, seen = countdown(limits.seconds), "", set[psutil.Process]()
            try:
                while not trouble and process.returncode is None:
                    if self.stopping.is_set():
                        raise Stopped
                    try:
                        process.wait(_POLL_SECONDS)
                    except subprocess.TimeoutExpired:
                        seen.update(family := _family(process.pid))  # an orphan drops out of the family
                        trouble = _too_greedy(family, limits) or "timeout" * (seconds_left() <= 0)
                    trouble = _wrote_too_much([printed, errors], folder, output, given, limits) or trouble
            finally:
                has_ended = process.returncode is not None and not trouble
                process.kill()
                process.wait()
                if self.sandbox:
                    _kill(seen)
                strays = partial(_strays, seen, process.pid, mark)
                has_left_some = not self.sandbox and _end(strays, _PARTING_SECONDS * has_ended)
            said = _start_of(errors, limits.output)
            if not trouble and (has_left_some or said.endswith(_LEFT_BEHIND)):
                trouble = "left-processes"
            said = said.replace(_JAVAS_ECHO, b"").removesuffix(_LEFT_BEHIND).lstrip()
            return Ran(trouble, process.returncode, _start_of(printed, limits.output), said)

    def _within_limits(self, command: Sequence[str], folder: Path, limits: Limits) -> Sequence[str]:
        """The system's own limits are looser. They hold between two of our looks."""
        if os.name == "nt":
            return command
        script = f"ulimit -c 0; ulimit -f {2 * max(limits.folder, limits.output) // 512}"
        script += f"; ulimit -d {4 * limits.memory // 1024}"
        if not self.sandbox:
            return ["/bin/sh", "-c", f'{{ {script}; }} 2>/dev/null; exec "$@"', "sh", *command]
        threads = _threads_of_ours() + 16 * limits.processes
        script = f'{{ {script}; ulimit -u {threads} || ulimit -p {threads}; }} 2>/dev/null; "$@"; status=$?'
        # Besides this shell, a sandbox holds only bubblewrap's own process.
        script += f"; for _ in {'. ' * round(_PARTING_SECONDS / _POLL_SECONDS)}; do set -- /proc/[0-9]*"
        script += f"; [ $# -gt 2 ] || exit $status; sleep {_POLL_SECONDS}; done"
        script += f"; echo {_LEFT_BEHIND.decode().strip()} >&2; exit $status"
        return self.sandbox.around(["/bin/sh", "-c", script, "sh", *command], folder)

    def _environment(self, folder: Path) -> dict[str, str]:
        path = self.sandbox and self.sandbox.path
        ours = {"PATH": path, "HOME": str(folder), "LANG": "C.UTF-8"} if path else dict(os.environ)
        python = dict.fromkeys(["PYTHONUTF8", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"], "1")
        return ours | python | {"TMPDIR": str(folder), "JAVA_TOOL_OPTIONS": _JAVA_OPTIONS}


@cache
def _threads_of_ours() -> int:
    """Older kernels count all of the user's against the limit."""
    everyone = [each.info for each in psutil.process_iter(["uids", "num_threads"])]
    return sum(each["num_threads"] or 0 for each in everyone if each["uids"] and each["uids"].real == os.getuid())


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def _too_greedy(family: list[psutil.Process], limits: Limits) -> str:
    if len(family) > limits.processes:
        return "too-many-processes"
    memory = 0
    for each in family:
        with suppress(psutil.Error):
            memory += each.memory_info().rss
    return "out-of-memory" * (memory > limits.memory)


def _wrote_too_much(streams: list[IO[bytes]], folder: Path, output: str, given: tuple[int, int], limits: Limits) -> str:
    sizes = [os.fstat(stream.fileno()).st_size for stream in streams]
    with suppress(OSError):
        sizes += [(folder / output).lstat().st_size] if output else []
    if max(sizes) > limits.output:
        return "too-much-output"
    size, files = _size_of(folder, given[1] + limits.files)
    return "folder-full" * (size > given[0] + limits.folder or files > given[1] + limits.files)


def _size_of(folder: Path, most_files: float = float("inf")) -> tuple[int, int]:
    """Its bytes and its entries, counted no further than is needed."""
    size, files, waiting = 0, 0, [str(folder)]
    while waiting and files <= most_files:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                about = entry.stat(follow_symlinks=False)
                size, files = size + about.st_size, files + 1
                waiting += [entry.path] * stat.S_ISDIR(about.st_mode)
                if files > most_files:
                    break
    return size, files


def _kill(processes: Iterable[psutil.Process]) -> None:
    for each in processes:
        with suppress(psutil.Error):
            each.kill()


def _end(strays: Callable[[], list[psutil.Process]], after_seconds: float) -> bool:
    """Whether there were any. They are counted before any is killed, as a dying one no longer shows its mark."""
    seconds_left = countdown(after_seconds)
    while (left := strays()) and seconds_left() > 0:
        sleep(_POLL_SECONDS)
    has_left_some = bool(left)
    for _ in range(20):  # they may be multiplying
        _kill(left)
        left = left and strays()
    return has_left_some


def _strays(seen: set[psutil.Process], session: int, mark: str) -> list[psutil.Process]:
    return [each for each in psutil.process_iter() if _is_a_stray(each, seen, session, mark)]


def _is_a_stray(process: psutil.Process, seen: set[psutil.Process], session: int, mark: str) -> bool:
    """One that has lost its parent is known from an earlier look, by its session, or by its environment."""
    with suppress(psutil.Error, OSError):
        is_known = process in seen or (os.name != "nt" and os.getsid(process.pid) == session)
        return (is_known or process.environ().get(_MARK) == mark) and process.status() != psutil.STATUS_ZOMBIE
    return False


def _start_of(stream: IO[bytes], most: int) -> bytes:
    stream.seek(0)
    return stream.read(most)
