"""Finding, timing and ending the processes of a run."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from webapp.countdown import countdown
from webapp.programs.machine import MachineFault

MARK = "GOLDFETCHERS_RUN"  # in the environment of each process of a run
POLL_SECONDS = 0.05

_LONGEST_STEP = 1  # seconds between two polls; a longer gap means that we were suspended
_PATIENCE = 20  # times the limit


class Clock:
    """A run's time limit. On Linux, time spent waiting for a busy CPU doesn't count."""

    def __init__(self, seconds: float) -> None:
        self._limit, self._passed, self._last = seconds, 0.0, monotonic()
        self._threads: dict[str, tuple[float, float]] = {}  # the seconds that each has run and waited

    def has_run_out(self, family: Iterable[psutil.Process]) -> bool:
        """Call this at each poll. Raises MachineFault if the program hardly ever gets a CPU."""
        now = monotonic()
        self._passed, self._last = self._passed + min(now - self._last, _LONGEST_STEP), now
        if self._passed < self._limit / 4:  # most runs end before this, and needn't pay for the counting
            return False
        for process in family:
            self._threads |= _thread_times(process.pid)
        worked = sum(ran for ran, _ in self._threads.values())
        waited = max((waited for _, waited in self._threads.values()), default=0)
        if self._passed >= self._limit and max(worked, self._passed - waited) >= self._limit:
            return True
        if self._passed > _PATIENCE * max(self._limit, 1):
            raise MachineFault("This machine is too busy to give a program its time.")
        return False


def _thread_times(pid: int) -> dict[str, tuple[float, float]]:
    times = {}
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            ran, waited, *_ = (thread / "schedstat").read_text().split()
            times[thread.name] = int(ran) / 1e9, int(waited) / 1e9
    return times


def family_of(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def kill(processes: Iterable[psutil.Process]) -> None:
    for each in processes:
        with suppress(psutil.Error):
            each.kill()


def end(find: Callable[[], list[psutil.Process]], after_seconds: float = 0) -> bool:
    """Kill the processes that `find` still gives after that time, and say whether there were any."""
    seconds_left = countdown(after_seconds)
    while (left := find()) and seconds_left() > 0:
        sleep(POLL_SECONDS)
    has_left_some = bool(left)  # counted first, as a dying process no longer shows its mark
    for _ in range(20):  # they may be multiplying
        kill(left)
        left = left and find()
    return has_left_some


def strays(seen: set[psutil.Process], session: int, mark: str) -> list[psutil.Process]:
    """The live processes of one run. An orphan is known from an earlier poll, by its session, or by its mark."""

    def is_a_stray(process: psutil.Process) -> bool:
        is_known = process in seen or (os.name != "nt" and os.getsid(process.pid) == session)
        return is_known or process.environ().get(MARK) == mark

    return _alive(is_a_stray)


def started_in(folder: Path) -> list[psutil.Process]:
    """The live processes of all runs in this folder."""
    return _alive(lambda process: folder in Path(process.environ().get(MARK, "")).parents)


def _alive(is_wanted: Callable[[psutil.Process], bool]) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if is_wanted(process) and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found
