"""Failures of this machine, and how to tell them from those of the program that it runs."""

import errno
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic

from webapp.formats.decoding import MEGABYTE
from webapp.formats.words import printable, shorten

_LEAST_ROOM = MEGABYTE, 10  # bytes, and files
_NO_ROOM = errno.ENOSPC, errno.EDQUOT
_CAUSED_BY_A_NAME = {
    getattr(errno, name) for name in "ENOENT EACCES EEXIST ENOTDIR EISDIR ENAMETOOLONG EINVAL EILSEQ ELOOP".split()
}
_SAYS_NO_ROOM = re.compile(rb"No space left on device|Disk quota exceeded|not enough space on the disk")
_COMPLAINT = re.compile(
    _SAYS_NO_ROOM.pattern + rb"|Too many open files|Input/output error|Cannot allocate memory|[Cc]an(?:not|'t) fork"
    rb"|Resource temporarily unavailable|unable to create native thread|can't start new thread"
    rb"|Error occurred during initialization of|insufficient memory for the Java|Fatal Python error"
    rb"|error while loading shared libraries|Killed signal|\] (?:Killed|Terminated)"
)
_NOT_FOUND = re.compile(
    rb"(?m)^(?:\S*sh: (?:line )?(?:\d+: )?(?:exec: )?(\S+): (?:command )?not found"
    rb"|make\S*: (\S+): No such file or directory)"
)
_USUAL_TOOLS = set("cc c++ gcc g++ clang clang++ make java javac python python3".split())
_SIGNALS_FROM_OUTSIDE = {1: "SIGHUP", 2: "SIGINT", 9: "SIGKILL", 15: "SIGTERM"}


class Stopped(BaseException):
    """A run was asked to stop. Like KeyboardInterrupt, it passes any `except Exception`."""


class _Stopping:
    """Ends every run, in every thread. It takes no lock, so a signal handler can set it."""

    is_asked = False

    def raise_if_asked(self) -> None:
        if self.is_asked:
            raise Stopped


stopping = _Stopping()


class MachineFault(Exception):
    """This machine failed, so there is no verdict on the program. The message names the cause."""


class _Disk:
    """The disk of the temporary folders, which all runs share."""

    def __init__(self) -> None:
        self._last_full = float("-inf")

    def look(self, folder: Path, since: float) -> None:
        """Raise OSError if the disk is full, or if any run has found it full `since` that time.

        A program may ignore a failed write, and its neighbour may have freed the room again by now.
        """
        if not has_room(folder, *_LEAST_ROOM):
            self.note_as_full()
        if self._last_full >= since:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def try_a_write(self, folder: Path) -> None:
        """Raise OSError for what free room doesn't show, such as a quota or a disk that has become read-only."""
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(64 * 1024))

    def note_as_full(self) -> None:
        self._last_full = monotonic()


disk = _Disk()


def has_room(folder: Path, size: int, files: int) -> bool:
    """Whether its disk can take so many more bytes and files. One that gives a total of 0 doesn't tell."""
    if hasattr(os, "statvfs") and (about := os.statvfs(folder)).f_files and about.f_favail < files:
        return False
    usage = shutil.disk_usage(folder)
    return usage.free >= size or not usage.total


@contextmanager
def as_machine_fault(temporary: Path) -> Iterator[None]:
    """Turn an OSError of our own, while we work in the `temporary` folder, into a MachineFault."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader of our messages has gone
    except OSError as error:
        if error.errno in _NO_ROOM:
            disk.note_as_full()
            advice = "Make room there, or set TMPDIR to another folder."
            raise MachineFault(f"The temporary folder {temporary} is full: {error.strerror}. {advice}") from error
        raise MachineFault(f"Running a program in {temporary} failed: {error.strerror or error}.") from error


@contextmanager
def skipping_bad_names() -> Iterator[None]:
    """Ignore an error that a file's own name or permissions can cause. Any other is this machine's."""
    try:
        yield
    except OSError as error:
        if error.errno not in _CAUSED_BY_A_NAME:
            raise


def complaint_in(said: bytes) -> str:
    """The first line in which a program blames the system, if any. It may be true or not."""
    lines = (line for line in said.splitlines() if _COMPLAINT.search(line))
    return in_short(next(lines, b""))


def says_no_room(said: bytes) -> bool:
    return bool(_SAYS_NO_ROOM.search(said))


def signal_from_outside(exit_status: int) -> str:
    """The name of the signal that ended a process, if it is one that people and systems send."""
    return _SIGNALS_FROM_OUTSIDE.get(-exit_status if exit_status < 0 else exit_status - 128, "")


def missing_tool(command: Sequence[str], errors: bytes) -> str:
    """A program that a shell's command names, or a usual compiler, that was not found. ./gold is not a tool.

    The commands that we work out ourselves need nothing more, so there the program itself has asked for it.
    """
    if command[0] != "/bin/sh":
        return ""
    named = set(re.findall(r"[^\s;&|()]+", command[-1]))
    for by_shell, by_make in _NOT_FOUND.findall(errors):
        name = os.fsdecode(by_shell or by_make)
        if name in _USUAL_TOOLS or (by_shell and name in named and (name.startswith("/") or "/" not in name)):
            return printable(name)
    return ""


def kills_for_memory() -> str:
    """How often Linux has killed a process for lack of memory. Empty on other systems."""
    with suppress(FileNotFoundError, PermissionError):
        return "".join(re.findall(r"oom_kill (\d+)", Path("/proc/vmstat").read_text()))
    return ""


def in_short(said: bytes) -> str:
    return shorten(printable(" ".join(said[:2_000].decode(errors="replace").split())), 300)
