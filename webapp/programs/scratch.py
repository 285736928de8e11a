"""Temporary folders for programs. Each has a lock beside it, by which a later command knows an abandoned one."""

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
    """A new, empty folder, which is removed afterwards. An OSError within the block becomes a MachineFault."""
    with as_machine_fault(_chosen_folder()):
        temporary = Path(gettempdir()).resolve()
    root = temporary / f"{_PREFIX}{secrets.token_hex(8)}"
    with as_machine_fault(temporary), FileLock(root.with_suffix(".lock")):
        try:
            with as_machine_fault(temporary):  # other runs must hear of a full disk before we free any room
                root.mkdir(mode=0o700)
                (root / "project").mkdir()
                yield root / "project"
        finally:
            _remove(root)


def remove_abandoned() -> None:
    """Remove the folders and processes that a killed command has left. Those of a live command are locked."""
    _remove_abandoned_in(_chosen_folder())  # first, as Python passes over a folder that they have filled
    with suppress(OSError):
        _remove_abandoned_in(Path(gettempdir()))


def _chosen_folder() -> Path:
    return Path(os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")


def _remove_abandoned_in(temporary: Path) -> None:
    with suppress(OSError):
        for lock in list(temporary.resolve().glob(f"{_PREFIX}{'[0-9a-f]' * 16}.lock")):
            with suppress(OSError):  # such as filelock's Timeout
                if os.name == "nt" or lock.lstat().st_uid == os.getuid():
                    with FileLock(lock, blocking=False):
                        processes.end(partial(processes.started_in, lock.with_suffix("")))
                        _remove(lock.with_suffix(""))


def _remove(root: Path) -> None:
    """Remove a folder whose lock we hold. If that fails the lock's file stays, so a later command tries again."""
    with suppress(OSError, RecursionError):
        shutil.rmtree(root, ignore_errors=True)
    with suppress(OSError):
        if root.exists() and os.name != "nt":  # a program has made folders that are closed to us, or very deep
            script = 'chmod -R u+rwx "$0"; rm -rf "$0"'
            subprocess.run(["/bin/sh", "-c", script, root], capture_output=True, check=False, start_new_session=True)
        if not root.exists():
            root.with_suffix(".lock").unlink()
