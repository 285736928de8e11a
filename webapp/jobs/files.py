"""Large files that a request waits for. A child process builds each one once, and it is kept for later requests."""

import errno
import json
import os
import subprocess
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.jobs import child
from webapp.jobs.slots import Slots
from webapp.jobs.store import Json

WAIT_SECONDS, BUILD_SECONDS = 300, 600
CACHE_BYTES = 1024 * MEGABYTE


class FileRecipe(NamedTuple):
    """How to build a file: a function that takes a run's config and a request, and yields the file's bytes."""

    function: str  # as `module:function`
    config: str  # as JSON
    request: Json

    @property
    def key(self) -> str:
        """A hash of the recipe, which names its file in the cache."""
        return sha256(json.dumps(self).encode()).hexdigest()


class FileCache:
    """The files that have been built, in a folder that the server's processes share."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def open_if_built(self, recipe: FileRecipe) -> BinaryIO | None:
        """Open the recipe's file and mark it as recently used. None if it is not in the cache."""
        path = self._folder / f"{recipe.key}.file"
        with suppress(FileNotFoundError):
            os.utime(path)
            return path.open("rb")
        return None

    def build(self, recipe: FileRecipe, slots: Slots) -> BinaryIO:
        """Wait for one of `slots`, build the recipe's file in a child process, and open it.

        If another request is building the same file, this waits for that file instead.
        Raises NoFreeSlot, TimeoutError, or an OSError if the disk is full.
        """
        with Slots(self._folder, recipe.key, 1).hold(WAIT_SECONDS + BUILD_SECONDS):
            if file := self.open_if_built(recipe):
                return file
            with slots.hold(WAIT_SECONDS), TemporaryDirectory(dir=self._folder) as scratch:
                self._shrink_to(CACHE_BYTES)
                draft = Path(scratch, "draft")
                self._write_in_child(recipe, draft)
                return draft.replace(self._folder / f"{recipe.key}.file").open("rb")

    def _write_in_child(self, recipe: FileRecipe, path: Path) -> None:
        """Have a child process write the recipe's file to `path`, and raise an error if it fails."""
        arguments = recipe.config, json.dumps(recipe.request)
        with path.open("wb") as output, child.start(recipe.function, arguments, output, path.parent) as process:
            try:
                status = process.wait(BUILD_SECONDS)
            except subprocess.TimeoutExpired:
                raise TimeoutError from None
        if status == child.DISK_FULL_STATUS:
            self._shrink_to(0)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if status:
            raise ChildProcessError(f"Building a file ({recipe.function}) ended with status {status}.")

    def _shrink_to(self, most_bytes: int) -> None:
        """Delete the least recently used files, until the rest fit in `most_bytes`."""
        total = 0
        with suppress(FileNotFoundError):  # another process is shrinking the cache too
            for path in sorted(self._folder.glob("*.file"), key=os.path.getmtime, reverse=True):
                total += path.stat().st_size
                if total > most_bytes:
                    with suppress(PermissionError):  # Windows can't delete a file that is open
                        path.unlink()
                        path.with_name(f"{path.stem}-0.lock").unlink(missing_ok=True)
