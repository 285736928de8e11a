"""Runs one command within limits. None of its processes is left afterwards."""

import os
import secrets
import signal
import stat
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from math import inf
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

import psutil

from webapp.formats.decoding import MEGABYTE
from webapp.programs import machine, processes
from webapp.programs.machine import MachineFault, disk, stopping
from webapp.programs.processes import POLL_SECONDS, RUN_ID_VARIABLE
from webapp.programs.sandbox import Sandbox

INPUT_FILE = ".standard-input"  # a command reads this file in its folder as standard input; without it, there is none

_GRACE_SECONDS = 1  # for children that end by themselves once their parent has, as those of multiprocessing do
# Listing a run's processes is slow, and most runs end before this. A sandbox's ulimits apply in the meantime.
_SECONDS_BEFORE_SCANNING = 0.25
# The shell around the program writes to its standard input to show that it has started. Then it opens the real input.
_SAY_STARTED = f"printf . >&0; exec </dev/null; [ ! -f {INPUT_FILE} ] || exec <{INPUT_FILE}"
_LEFT_BEHIND = b"goldfetchers: processes were left\n"
_JAVA_OPTIONS = " ".join(
    [
        "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=. -Duser.language=en",
        *[f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")],
    ]
)
_JAVA_OPTIONS_NOTICE = f"Picked up JAVA_TOOL_OPTIONS: {_JAVA_OPTIONS}".encode()


class Limits(NamedTuple):
    """The time, memory, output, disk space and processes that one run may use."""

    seconds: float
    output: int = 2 * MEGABYTE  # bytes that it prints, and bytes of its output file
    memory: int = 512 * MEGABYTE
    folder: int = 50 * MEGABYTE  # bytes that it may add to its folder
    files: int = 5_000
    processes: int = 64


class CommandResult(NamedTuple):
    """How a command ended, and what it wrote to standard output (`printed`) and standard error (`errors`)."""

    limit_exceeded: str  # such as "timeout"; empty if it kept within the limits
    exit_status: int
    printed: bytes
    errors: bytes

    @property
    def excerpt(self) -> bytes:
        """The start and the end of both output streams, which is where a failure would be reported."""
        return b"\n".join([self.errors[:20_000], self.errors[-2_000:], self.printed[:2_000], self.printed[-2_000:]])


class OutOfTime(Exception):
    """A runner's deadline has come. That says nothing about the program, unlike a run that goes over its limit."""


class CommandRunner:
    """Runs commands within limits, and in a sandbox if it is given one. They get the environment `variables` too."""

    def __init__(
        self,
        sandbox: Sandbox | None,
        variables: Mapping[str, str] | None = None,
        seconds_left: Callable[[], float] = lambda: inf,
    ) -> None:
        self.sandbox, self._variables, self._seconds_left = sandbox, dict(variables or {}), seconds_left

    def with_variables(self, variables: Mapping[str, str]) -> "CommandRunner":
        """A runner like this one, whose commands get these environment variables too."""
        return CommandRunner(self.sandbox, {**self._variables, **variables}, self._seconds_left)

    def until(self, seconds_left: Callable[[], float]) -> "CommandRunner":
        """A runner like this one, with a deadline. It ends its commands when no seconds are left."""
        return CommandRunner(self.sandbox, self._variables, seconds_left)

    def raise_if_stopped(self) -> None:
        """Raise Stopped if we were interrupted, or OutOfTime if the deadline has come."""
        stopping.raise_if_asked()
        if self._seconds_left() <= 0:
            raise OutOfTime

    def run(self, command: Sequence[str], folder: Path, limits: Limits, output: str = "") -> CommandResult:
        """Run a command in a folder, and return how it ended. `output` names its output file, whose size is limited.

        Raises MachineFault or OSError if this machine has certainly failed, and what `raise_if_stopped` does.
        """
        self.raise_if_stopped()
        began, kills, parent = monotonic(), machine.out_of_memory_kills(), folder.parent
        disk.raise_if_full(parent, since=began)
        with _first_input(folder) as started:
            result = self._run_and_poll(command, folder, limits, output, started)
            has_started = os.name == "nt" or os.fstat(started.fileno()).st_size > 0
        stopping.raise_if_asked()
        if machine.mentions_full_disk(result.excerpt) and not machine.has_room(parent, 2 * limits.folder, limits.files):
            disk.record_full()  # a compiler removes its unfinished files, so there may be some room again
        disk.raise_if_full(parent, since=began)
        disk.check_writable(parent)
        if not has_started:
            why = machine.one_line(result.errors) or "it did not say why"
            raise MachineFault(f"{'The sandbox' if self.sandbox else 'The shell'} did not start: {why}.")
        if result.exit_status and not result.limit_exceeded:
            if (name := machine.find_missing_tool(command, result.excerpt)) and name != output:
                raise MachineFault(f"The command needs {name}, which is not installed or not on the PATH.")
            if machine.external_signal_name(result.exit_status) == "SIGKILL" and machine.out_of_memory_kills() != kills:
                raise MachineFault("This machine ran out of memory, and killed the program.")
        return result

    @contextmanager
    def start(self, command: Sequence[str], folder: Path, limits: Limits) -> Iterator[subprocess.Popen[bytes]]:
        """Start a command with pipes for its input and output, and kill its processes after the `with` block.

        The caller must check it against the limits. The thread that calls this must live until the block ends.
        """
        run_id = str(folder / secrets.token_hex(8))
        process = subprocess.Popen(
            self._with_ulimits(command, folder, limits, first=":"),
            cwd=folder,
            env=self._environment(folder) | {RUN_ID_VARIABLE: run_id},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield process
        finally:
            self._kill_processes(process, set(processes.process_tree(process.pid)), run_id, allow_grace=False)

    def _run_and_poll(
        self, command: Sequence[str], folder: Path, limits: Limits, output: str, started: IO[bytes]
    ) -> CommandResult:
        """Start the command, and check it against the limits until it ends or exceeds one.

        The shell writes to the file `started` to show that it has started.
        """
        run_id, size_before, began = str(folder / secrets.token_hex(8)), folder_size(folder), monotonic()
        clock, limit_exceeded, seen = processes.TimeLimit(limits.seconds), "", set[psutil.Process]()
        first_scan = began + (min(_SECONDS_BEFORE_SCANNING, limits.seconds / 4) if self.sandbox else 0)
        with _capture_file(folder.parent) as printed, _capture_file(folder.parent) as errors:
            process = subprocess.Popen(
                self._with_ulimits(command, folder, limits, first=_SAY_STARTED),
                cwd=folder,
                env=self._environment(folder) | {RUN_ID_VARIABLE: run_id},
                stdin=started,
                stdout=printed,
                stderr=errors,
                start_new_session=True,
            )
            try:
                while not limit_exceeded and process.returncode is None:
                    self.raise_if_stopped()
                    if not processes.wait_for_exit(process, POLL_SECONDS) and monotonic() >= first_scan:
                        seen.update(tree := processes.process_tree(process.pid))  # an orphan drops out of the tree
                        limit_exceeded = process_limit_exceeded(tree, limits) or (
                            "timeout" if clock.is_exceeded(tree) else ""
                        )
                    disk.raise_if_full(folder.parent, since=began)
                    limit_exceeded = (
                        write_limit_exceeded([printed, errors], folder, output, size_before, limits) or limit_exceeded
                    )
            finally:
                left_processes = self._kill_processes(process, seen, run_id, allow_grace=not limit_exceeded)
            error_text = _read_start(errors, limits.output)
            if not limit_exceeded and (left_processes or error_text.endswith(_LEFT_BEHIND)):
                limit_exceeded = "left-processes"
            error_text = error_text.replace(_JAVA_OPTIONS_NOTICE, b"").removesuffix(_LEFT_BEHIND).lstrip()
            return CommandResult(limit_exceeded, process.returncode, _read_start(printed, limits.output), error_text)

    def _kill_processes(
        self, process: subprocess.Popen[bytes], seen: set[psutil.Process], run_id: str, *, allow_grace: bool
    ) -> bool:
        """Kill every process of a run. Return whether the program had left some running outside a sandbox.

        With `allow_grace`, the children of a program that has ended get a moment to end by themselves.
        """
        has_ended = process.returncode is not None and process.returncode >= 0
        if process.returncode is None and os.name != "nt":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        if self.sandbox and has_ended:
            processes.kill(seen)
            return False
        # Bubblewrap that is killed while it starts leaves its child asleep, so look for that too.
        find = partial(processes.processes_of_run, seen, process.pid, run_id)
        return processes.kill_remaining(find, _GRACE_SECONDS if has_ended and allow_grace else 0) and not self.sandbox

    def _with_ulimits(self, command: Sequence[str], folder: Path, limits: Limits, first: str) -> Sequence[str] | str:
        """Wrap the command in a shell that runs `first` and sets ulimits, and in the sandbox if there is one.

        The ulimits are looser than `limits`. They stop a program from doing harm between polls.
        """
        if os.name == "nt":  # given a list, Popen would put a backslash before each quote, and cmd would keep it
            return f'cmd /s /c "{command[2]}"' if command[0] == "cmd" else command
        script = f"ulimit -c 0; ulimit -f {2 * max(limits.folder, limits.output) // 512}"
        script += f"; ulimit -d {4 * limits.memory // 1024}"
        if not self.sandbox:
            return ["/bin/sh", "-c", f'{first}; {{ {script}; }} 2>/dev/null; exec "$@"', "sh", *command]
        threads = _count_user_threads() + 16 * limits.processes
        script += f"; ulimit -u {threads} || ulimit -p {threads}"
        script = f'{first}; {{ {script}; }} 2>/dev/null; "$@"; status=$?'
        # Besides this shell, a sandbox holds only bubblewrap's own process.
        script += f"; for _ in {'. ' * round(_GRACE_SECONDS / POLL_SECONDS)}; do set -- /proc/[0-9]*"
        script += f"; [ $# -gt 2 ] || exit $status; sleep {POLL_SECONDS}; done"
        script += f"; echo {_LEFT_BEHIND.decode().strip()} >&2; exit $status"
        return self.sandbox.wrap_command(["/bin/sh", "-c", script, "sh", *command], folder)

    def _environment(self, folder: Path) -> dict[str, str]:
        """The environment variables for a program that runs in `folder`."""
        path = self.sandbox and self.sandbox.path
        ours = {"PATH": path, "HOME": str(folder), "LANG": "C.UTF-8"} if path else dict(os.environ)
        python = dict.fromkeys(["PYTHONUTF8", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"], "1")
        return ours | python | self._variables | {"TMPDIR": str(folder), "JAVA_TOOL_OPTIONS": _JAVA_OPTIONS}


def _first_input(folder: Path) -> IO[bytes]:
    """Open the file that a command starts with as standard input. On Windows, no shell replaces it by the real one."""
    if os.name == "nt" and (folder / INPUT_FILE).is_file():
        return (folder / INPUT_FILE).open("rb")
    return _capture_file(folder.parent)


def _capture_file(folder: Path) -> IO[bytes]:
    """Open a temporary file for what a program prints.

    On Linux the file is in memory, so that a message about a full disk can still be written to it.
    """
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("goldfetchers"), "w+b")
    return TemporaryFile(dir=folder)


@cache
def _count_user_threads() -> int:
    """Count all of this user's threads. Older kernels count them against a sandbox's limit on processes."""
    threads = 0
    for pid in psutil.pids():
        with suppress(OSError):
            tasks = Path(f"/proc/{pid}/task").stat()  # much quicker than asking psutil about each process
            threads += max(1, tasks.st_nlink - 2) if tasks.st_uid == os.getuid() else 0
    return threads


def process_limit_exceeded(tree: list[psutil.Process], limits: Limits) -> str:
    """Name the limit that these processes exceed: "too-many-processes", "out-of-memory", or "" for none."""
    if len(tree) > limits.processes:
        return "too-many-processes"
    memory = 0
    for each in tree:
        with suppress(psutil.Error):
            memory += each.memory_info().rss
    return "out-of-memory" if memory > limits.memory else ""


def write_limit_exceeded(
    streams: list[IO[bytes]], folder: Path, output: str, size_before: tuple[int, int], limits: Limits
) -> str:
    """Name the limit on writing that a run exceeds: "too-much-output", "folder-full", or "" for none."""
    sizes = [os.fstat(stream.fileno()).st_size for stream in streams]
    with machine.ignore_path_errors():
        sizes += [(folder / output).lstat().st_size] if output else []
    if max(sizes, default=0) > limits.output:
        return "too-much-output"
    size, files = folder_size(folder, size_before[1] + limits.files)
    return "folder-full" if size > size_before[0] + limits.folder or files > size_before[1] + limits.files else ""


def folder_size(folder: Path, max_files: float = float("inf")) -> tuple[int, int]:
    """Count the bytes and the entries in a folder and its subfolders. Stop once there are more than `max_files`."""
    size, files, waiting = 0, 0, [str(folder)]
    while waiting and files <= max_files:
        with machine.ignore_path_errors(), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                stats = entry.stat(follow_symlinks=False)
                size, files = size + stats.st_size, files + 1
                if stat.S_ISDIR(stats.st_mode):
                    waiting.append(entry.path)
                if files > max_files:
                    break
    return size, files


def _read_start(stream: IO[bytes], max_bytes: int) -> bytes:
    """Read up to `max_bytes` from the start of a file."""
    stream.seek(0)
    return stream.read(max_bytes)
