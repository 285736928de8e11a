"""Finds, times and kills the processes of a run."""

import os
import select
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from webapp.countdown import countdown
from webapp.programs.machine import MachineFault

RUN_ID_VARIABLE = "GOLDFETCHERS_RUN"  # an environment variable that every process of a run inherits
POLL_SECONDS = 0.05

_MAX_POLL_GAP = 1  # seconds between two polls; a longer gap means that we were suspended
_MAX_SLOWDOWN = 20  # a run that lasts this many times its limit is on a machine that is too busy


class TimeLimit:
    """A run's time limit, counted from when this is created. On Linux, waiting for a busy CPU doesn't count."""

    def __init__(self, seconds: float, running: Iterable[psutil.Process] = ()) -> None:
        """The time that the processes in `running` have used so far doesn't count."""
        self._before = {name: times for each in running for name, times in _thread_times(each.pid).items()}
        self._limit, self._elapsed, self._last = seconds, 0.0, monotonic()
        self._threads: dict[str, tuple[float, float]] = {}  # the seconds that each has run and waited

    def is_exceeded(self, tree: Iterable[psutil.Process]) -> bool:
        """Whether these processes have used up the run's time. Call this at each poll.

        Raises MachineFault if the machine is so busy that the program hardly ever gets a CPU.
        """
        now = monotonic()
        self._elapsed, self._last = self._elapsed + min(now - self._last, _MAX_POLL_GAP), now
        if self._elapsed < self._limit / 4:  # most runs end before this, and needn't pay for the counting
            return False
        for process in tree:
            for name, (running, waited) in _thread_times(process.pid).items():
                ran_before, waited_before = self._before.get(name, (0, 0))
                self._threads[name] = running - ran_before, waited - waited_before
        worked = sum(running for running, _ in self._threads.values())
        waited = max((waited for _, waited in self._threads.values()), default=0)
        if self._elapsed >= self._limit and max(worked, self._elapsed - waited) >= self._limit:
            return True
        if self._elapsed > _MAX_SLOWDOWN * max(self._limit, 1):
            raise MachineFault("This machine is too busy to give a program its time.")
        return False


def _thread_times(pid: int) -> dict[str, tuple[float, float]]:
    """For each thread of a process, the seconds that it has run and has waited for a CPU. Empty except on Linux."""
    times = {}
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            running, waited, *_ = (thread / "schedstat").read_text().split()
            times[thread.name] = int(running) / 1e9, int(waited) / 1e9
    return times


def wait_for_exit(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """Wait until a process ends, but for no longer than `seconds`. Return whether it has ended."""
    # `Popen.wait` sleeps in steps that double, and so notices the end late. Linux can wake us at once.
    if hasattr(os, "pidfd_open") and process.returncode is None:
        with suppress(OSError), os.fdopen(os.pidfd_open(process.pid), "rb", buffering=0) as handle:
            poll = select.poll()
            poll.register(handle, select.POLLIN)
            poll.poll(1000 * seconds)
            return process.poll() is not None
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def process_tree(pid: int) -> list[psutil.Process]:
    """List the process with this id and all its descendants. Empty if it has ended."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def kill(processes: Iterable[psutil.Process]) -> None:
    """Kill these processes, ignoring any that have ended already."""
    for each in processes:
        with suppress(psutil.Error):
            each.kill()


def kill_remaining(find: Callable[[], list[psutil.Process]], after_seconds: float = 0) -> bool:
    """Give the processes that `find` lists `after_seconds` to end, and kill the rest. Return whether any were left."""
    seconds_left = countdown(after_seconds)
    while (left := find()) and seconds_left() > 0:
        sleep(POLL_SECONDS)
    were_any_left = bool(left)  # counted first, as a dying process no longer shows its environment
    for _ in range(20):  # they may still be starting new ones
        kill(left)
        left = left and find()
    return were_any_left


def processes_of_run(seen: set[psutil.Process], session: int, run_id: str) -> list[psutil.Process]:
    """List the live processes of one run, even those whose parent has ended.

    A process belongs to the run if an earlier poll has `seen` it, or it has the run's session or the run's id.
    """

    def belongs_to_run(process: psutil.Process) -> bool:
        """Whether the process was seen in the run earlier, or has the run's session or its id."""
        is_known = process in seen or (os.name != "nt" and os.getsid(process.pid) == session)
        return is_known or process.environ().get(RUN_ID_VARIABLE) == run_id

    return _live_processes(belongs_to_run)


def processes_started_in(folder: Path) -> list[psutil.Process]:
    """List the live processes of all runs that were started inside this folder."""
    return _live_processes(lambda process: folder in Path(process.environ().get(RUN_ID_VARIABLE, "")).parents)


def _live_processes(is_wanted: Callable[[psutil.Process], bool]) -> list[psutil.Process]:
    """List this machine's processes for which `is_wanted` is true, leaving out zombies."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if is_wanted(process) and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found
