"""Detects failures of this machine, so that they are not blamed on the program that it runs."""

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

_MIN_FREE = MEGABYTE, 10  # bytes, and files
_DISK_FULL_ERRNOS = errno.ENOSPC, errno.EDQUOT
_PATH_ERRNOS = {
    getattr(errno, name) for name in "ENOENT EACCES EEXIST ENOTDIR EISDIR ENAMETOOLONG EINVAL EILSEQ ELOOP".split()
}
_DISK_FULL_MESSAGE = re.compile(rb"No space left on device|Disk quota exceeded|not enough space on the disk")
_SYSTEM_ERROR_MESSAGE = re.compile(
    _DISK_FULL_MESSAGE.pattern
    + rb"|Too many open files|Input/output error|Cannot allocate memory|[Cc]an(?:not|'t) fork"
    rb"|Resource temporarily unavailable|unable to create native thread|can't start new thread"
    rb"|Error occurred during initialization of|insufficient memory for the Java|Fatal Python error"
    rb"|error while loading shared libraries|Killed signal|\] (?:Killed|Terminated)"
)
_NOT_FOUND = re.compile(
    rb"(?m)^(?:\S*sh: (?:line )?(?:\d+: )?(?:exec: )?(\S+): (?:command )?not found"
    rb"|make\S*: (\S+): No such file or directory)"
)
_USUAL_TOOLS = set("cc c++ gcc g++ clang clang++ make java javac python python3".split())
_EXTERNAL_SIGNALS = {1: "SIGHUP", 2: "SIGINT", 9: "SIGKILL", 15: "SIGTERM"}
_CRASH_SIGNALS = {4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 11: "SIGSEGV"}


class Stopped(BaseException):
    """Raised in a run when the command is asked to stop. Like KeyboardInterrupt, `except Exception` misses it."""


class _StopFlag:
    """A flag that stops every run, in every thread. It takes no lock, so a signal handler can set it."""

    is_asked = False

    def raise_if_asked(self) -> None:
        """Raise Stopped if the command has been asked to stop."""
        if self.is_asked:
            raise Stopped


stopping = _StopFlag()


class MachineFault(Exception):
    """This machine failed, so there is no verdict on the program. The message names the cause."""


class _Disk:
    """Watches the disk that holds the temporary folders, which all runs share."""

    def __init__(self) -> None:
        self._last_full = float("-inf")

    def raise_if_full(self, folder: Path, since: float) -> None:
        """Raise OSError if the folder's disk is full, or if any run has found it full after the time `since`.

        The past matters because a program may ignore a failed write, and another run may then free the space again.
        """
        if not has_room(folder, *_MIN_FREE):
            self.record_full()
        if self._last_full >= since:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def check_writable(self, folder: Path) -> None:
        """Write a small file in the folder. This raises OSError for a used-up quota or a read-only disk."""
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(64 * 1024))

    def record_full(self) -> None:
        """Remember that the disk is full at this moment, so that the other runs in progress fail too."""
        self._last_full = monotonic()


disk = _Disk()


def has_room(folder: Path, size: int, files: int) -> bool:
    """Whether the folder's disk can take `size` more bytes and `files` more files. True if it reports no totals."""
    if hasattr(os, "statvfs") and (stats := os.statvfs(folder)).f_files and stats.f_favail < files:
        return False
    usage = shutil.disk_usage(folder)
    return usage.free >= size or not usage.total


@contextmanager
def as_machine_fault(temporary: Path) -> Iterator[None]:
    """Turn an OSError within the `with` block into a MachineFault whose message names the `temporary` folder."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader of our messages has gone
    except OSError as error:
        if error.errno in _DISK_FULL_ERRNOS:
            disk.record_full()
            advice = "Make room there, or set TMPDIR to another folder."
            raise MachineFault(f"The temporary folder {temporary} is full: {error.strerror}. {advice}") from error
        raise MachineFault(f"Running a program in {temporary} failed: {error.strerror or error}.") from error


@contextmanager
def ignore_path_errors() -> Iterator[None]:
    """Ignore an OSError that a file's name or permissions can cause. Others, such as a full disk, are raised."""
    try:
        yield
    except OSError as error:
        if error.errno not in _PATH_ERRNOS:
            raise


def find_system_error(output: bytes) -> str:
    """The first line of a program's output that reports a system error, such as "Too many open files", or ""."""
    lines = (line for line in output.splitlines() if _SYSTEM_ERROR_MESSAGE.search(line))
    return one_line(next(lines, b""))


def mentions_full_disk(output: bytes) -> bool:
    """Whether a program's output has the system's message for a full disk."""
    return bool(_DISK_FULL_MESSAGE.search(output))


def external_signal_name(exit_status: int) -> str:
    """The name of the signal that ended a process, if it is one that a person or the system sends. Otherwise ""."""
    return _EXTERNAL_SIGNALS.get(-exit_status if exit_status < 0 else exit_status - 128, "")


def crash_signal_name(exit_status: int) -> str:
    """The name of the signal that ended a process, if it is one that a program's own mistake causes. Otherwise ""."""
    return _CRASH_SIGNALS.get(-exit_status if exit_status < 0 else exit_status - 128, "")


def find_missing_tool(command: Sequence[str], errors: bytes) -> str:
    """The name of a tool that a shell command needs and that its errors say is not installed. Otherwise "".

    A tool is a common compiler, or a program that the command names. A project's own file, such as ./gold, is not one.
    The commands that we choose ourselves use no shell and need no further tools.
    """
    if command[0] != "/bin/sh":
        return ""
    named = set(re.findall(r"[^\s;&|()]+", command[-1]))
    for by_shell, by_make in _NOT_FOUND.findall(errors):
        name = os.fsdecode(by_shell or by_make)
        if name in _USUAL_TOOLS or (by_shell and name in named and (name.startswith("/") or "/" not in name)):
            return printable(name)
    return ""


def out_of_memory_kills() -> str:
    """How many processes Linux has killed for lack of memory since it started, as text. Empty on other systems."""
    with suppress(FileNotFoundError, PermissionError):
        return "".join(re.findall(r"oom_kill (\d+)", Path("/proc/vmstat").read_text()))
    return ""


def one_line(output: bytes) -> str:
    """Turn a program's output into one printable line of at most 300 characters, for a message."""
    return shorten(printable(" ".join(output[:2_000].decode(errors="replace").split())), 300)
