"""Temporary folders for programs. Each has a lock file beside it, so a later command can tell if it is abandoned."""

import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock

from webapp.programs import processes
from webapp.programs.machine import as_machine_fault

_PREFIX = "goldfetchers-run-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Create an empty temporary folder for the `with` block. An OSError within the block becomes a MachineFault."""
    with as_machine_fault(_configured_temp_folder()):
        temporary = Path(gettempdir()).resolve()
    root = temporary / f"{_PREFIX}{secrets.token_hex(8)}"
    with as_machine_fault(temporary), FileLock(root.with_suffix(".lock")):
        try:
            with as_machine_fault(temporary):  # other runs must hear of a full disk before we free any space
                root.mkdir(mode=0o700)
                (root / "project").mkdir()
                yield root / "project"
        finally:
            _remove(root)


def remove_abandoned() -> None:
    """Remove the temporary folders and the processes that a killed command has left behind."""
    _remove_abandoned_in(_configured_temp_folder())  # first, because gettempdir skips a folder that is full
    with suppress(OSError):
        _remove_abandoned_in(Path(gettempdir()))


def _configured_temp_folder() -> Path:
    """The folder for temporary files that the environment names, whether or not it can be used."""
    return Path(os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")


def _remove_abandoned_in(temporary: Path) -> None:
    """Remove this user's scratch folders in `temporary` that no command has locked, and kill their processes."""
    with suppress(OSError):
        for lock in list(temporary.resolve().glob(f"{_PREFIX}{'[0-9a-f]' * 16}.lock")):
            with suppress(OSError):  # such as filelock's Timeout
                if os.name == "nt" or lock.lstat().st_uid == os.getuid():
                    with FileLock(lock, blocking=False):
                        processes.kill_remaining(partial(processes.processes_started_in, lock.with_suffix("")))
                        _remove(lock.with_suffix(""))


def _remove(root: Path) -> None:
    """Remove a scratch folder and its lock file. If the folder stays, so does the file, and a later command retries."""
    with suppress(OSError, RecursionError):
        shutil.rmtree(root, ignore_errors=True)
    with suppress(OSError):
        if root.exists() and os.name != "nt":  # a program has made folders that we may not open, or very deep
            script = 'chmod -R u+rwx "$0"; rm -rf "$0"'
            subprocess.run(["/bin/sh", "-c", script, root], capture_output=True, check=False, start_new_session=True)
        if not root.exists():
            root.with_suffix(".lock").unlink()
