"""One run of a command, within limits. It gets no input, and no process of it is left afterwards."""

import os
import secrets
import signal
import stat
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

import psutil

from webapp.formats.decoding import MEGABYTE
from webapp.programs import machine, processes
from webapp.programs.machine import MachineFault, disk, stopping
from webapp.programs.processes import MARK, POLL_SECONDS
from webapp.programs.sandbox import Sandbox

_PARTING_SECONDS = 1  # for children that end by themselves once their parent has, as those of multiprocessing do
# Our shell writes to its input to show that it has started. The program then gets no input.
_SAY_STARTED = "printf . >&0; exec </dev/null"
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

    @property
    def said(self) -> bytes:
        """The parts of its errors and printing in which a failure would be reported."""
        return b"\n".join([self.errors[:20_000], self.errors[-2_000:], self.printed[:2_000], self.printed[-2_000:]])


class Runner:
    def __init__(self, sandbox: Sandbox | None) -> None:
        self.sandbox = sandbox

    def run(self, command: Sequence[str], folder: Path, limits: Limits, output: str = "") -> Ran:
        """Run a command in a folder. `output` names the file there that counts as its output.

        Raises MachineFault or OSError if this machine has certainly failed, and Stopped if we were interrupted.
        """
        stopping.raise_if_asked()
        began, kills, beside = monotonic(), machine.kills_for_memory(), folder.parent
        disk.look(beside, since=began)
        with _stream(beside) as started:
            ran = self._watch(command, folder, limits, output, started)
            has_started = os.name == "nt" or os.fstat(started.fileno()).st_size > 0
        stopping.raise_if_asked()
        if machine.says_no_room(ran.said) and not machine.has_room(beside, 2 * limits.folder, limits.files):
            disk.note_as_full()  # a compiler removes its unfinished files, so there may be some room again
        disk.look(beside, since=began)
        disk.try_a_write(beside)
        if not has_started:
            why = machine.in_short(ran.errors) or "it did not say why"
            raise MachineFault(f"{'The sandbox' if self.sandbox else 'The shell'} did not start: {why}.")
        if ran.exit_status and not ran.trouble:
            if (name := machine.missing_tool(command, ran.said)) and name != output:
                raise MachineFault(f"The command needs {name}, which is not installed or not on the PATH.")
            if machine.signal_from_outside(ran.exit_status) == "SIGKILL" and machine.kills_for_memory() != kills:
                raise MachineFault("This machine ran out of memory, and killed the program.")
        return ran

    def _watch(self, command: Sequence[str], folder: Path, limits: Limits, output: str, started: IO[bytes]) -> Ran:
        mark, given, began = str(folder / secrets.token_hex(8)), _size_of(folder), monotonic()
        clock, trouble, seen = processes.Clock(limits.seconds), "", set[psutil.Process]()
        with _stream(folder.parent) as printed, _stream(folder.parent) as errors:
            process = subprocess.Popen(
                self._within_limits(command, folder, limits),
                cwd=folder,
                env=self._environment(folder) | {MARK: mark},
                stdin=started,
                stdout=printed,
                stderr=errors,
                start_new_session=True,
            )
            try:
                while not trouble and process.returncode is None:
                    stopping.raise_if_asked()
                    try:
                        process.wait(POLL_SECONDS)
                    except subprocess.TimeoutExpired:
                        seen.update(family := processes.family_of(process.pid))  # an orphan drops out of the family
                        trouble = _too_greedy(family, limits) or ("timeout" if clock.has_run_out(family) else "")
                    disk.look(folder.parent, since=began)
                    trouble = _wrote_too_much([printed, errors], folder, output, given, limits) or trouble
            finally:
                has_left_some = self._end(process, seen, mark, may_linger=not trouble)
            said = _start_of(errors, limits.output)
            if not trouble and (has_left_some or said.endswith(_LEFT_BEHIND)):
                trouble = "left-processes"
            said = said.replace(_JAVAS_ECHO, b"").removesuffix(_LEFT_BEHIND).lstrip()
            return Ran(trouble, process.returncode, _start_of(printed, limits.output), said)

    def _end(self, process: subprocess.Popen[bytes], seen: set[psutil.Process], mark: str, *, may_linger: bool) -> bool:
        """End every process of a run, and say whether the program left some outside a sandbox."""
        has_ended = process.returncode is not None and process.returncode >= 0
        if process.returncode is None and os.name != "nt":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        if self.sandbox and has_ended:
            processes.kill(seen)
            return False
        # Bubblewrap that is killed while it starts leaves its child asleep, so that is looked for too.
        strays = partial(processes.strays, seen, process.pid, mark)
        return processes.end(strays, _PARTING_SECONDS if has_ended and may_linger else 0) and not self.sandbox

    def _within_limits(self, command: Sequence[str], folder: Path, limits: Limits) -> Sequence[str]:
        """The command inside a shell that sets ulimits. These are looser than ours, and apply between polls."""
        if os.name == "nt":
            return command
        script = f"ulimit -c 0; ulimit -f {2 * max(limits.folder, limits.output) // 512}"
        script += f"; ulimit -d {4 * limits.memory // 1024}"
        if not self.sandbox:
            return ["/bin/sh", "-c", f'{_SAY_STARTED}; {{ {script}; }} 2>/dev/null; exec "$@"', "sh", *command]
        threads = _threads_of_ours() + 16 * limits.processes
        script += f"; ulimit -u {threads} || ulimit -p {threads}"
        script = f'{_SAY_STARTED}; {{ {script}; }} 2>/dev/null; "$@"; status=$?'
        # Besides this shell, a sandbox holds only bubblewrap's own process.
        script += f"; for _ in {'. ' * round(_PARTING_SECONDS / POLL_SECONDS)}; do set -- /proc/[0-9]*"
        script += f"; [ $# -gt 2 ] || exit $status; sleep {POLL_SECONDS}; done"
        script += f"; echo {_LEFT_BEHIND.decode().strip()} >&2; exit $status"
        return self.sandbox.around(["/bin/sh", "-c", script, "sh", *command], folder)

    def _environment(self, folder: Path) -> dict[str, str]:
        path = self.sandbox and self.sandbox.path
        ours = {"PATH": path, "HOME": str(folder), "LANG": "C.UTF-8"} if path else dict(os.environ)
        python = dict.fromkeys(["PYTHONUTF8", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"], "1")
        return ours | python | {"TMPDIR": str(folder), "JAVA_TOOL_OPTIONS": _JAVA_OPTIONS}


def _stream(folder: Path) -> IO[bytes]:
    """A file for what a program prints. On Linux it is in memory, or a full disk would swallow the news of itself."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("goldfetchers"), "w+b")
    return TemporaryFile(dir=folder)


@cache
def _threads_of_ours() -> int:
    """Older kernels count all of the user's against the limit."""
    everyone = [each.info for each in psutil.process_iter(["uids", "num_threads"])]
    return sum(each["num_threads"] or 0 for each in everyone if each["uids"] and each["uids"].real == os.getuid())


def _too_greedy(family: list[psutil.Process], limits: Limits) -> str:
    if len(family) > limits.processes:
        return "too-many-processes"
    memory = 0
    for each in family:
        with suppress(psutil.Error):
            memory += each.memory_info().rss
    return "out-of-memory" if memory > limits.memory else ""


def _wrote_too_much(streams: list[IO[bytes]], folder: Path, output: str, given: tuple[int, int], limits: Limits) -> str:
    sizes = [os.fstat(stream.fileno()).st_size for stream in streams]
    with machine.skipping_bad_names():
        sizes += [(folder / output).lstat().st_size] if output else []
    if max(sizes) > limits.output:
        return "too-much-output"
    size, files = _size_of(folder, given[1] + limits.files)
    return "folder-full" if size > given[0] + limits.folder or files > given[1] + limits.files else ""


def _size_of(folder: Path, most_files: float = float("inf")) -> tuple[int, int]:
    """Its bytes and its entries, counted no further than is needed."""
    size, files, waiting = 0, 0, [str(folder)]
    while waiting and files <= most_files:
        with machine.skipping_bad_names(), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                about = entry.stat(follow_symlinks=False)
                size, files = size + about.st_size, files + 1
                waiting += [entry.path] * stat.S_ISDIR(about.st_mode)
                if files > most_files:
                    break
    return size, files


def _start_of(stream: IO[bytes], most: int) -> bytes:
    stream.seek(0)
    return stream.read(most)
