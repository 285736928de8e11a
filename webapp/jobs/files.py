"""Large files that a request waits for. A child process builds each one, and it is cached for later requests."""

import errno
import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.jobs import child
from webapp.jobs.store import Json

BUILD_SECONDS = 600
CACHE_BYTES = 1024 * MEGABYTE


class FileRecipe(NamedTuple):
    """How to build a file: a function that takes a run's config and a request, and yields the file's bytes."""

    function: str  # as `module:function`
    config: str  # as JSON
    request: Json

    def path_in(self, cache: Path) -> Path:
        """The path of this recipe's file in the cache folder. Its name is a hash of the recipe."""
        return cache / f"{sha256(json.dumps(self).encode()).hexdigest()}.file"


def open_if_cached(recipe: FileRecipe, cache: Path) -> BinaryIO | None:
    """Open the recipe's file and mark it as recently used. None if it is not in the cache folder."""
    with suppress(FileNotFoundError):
        os.utime(path := recipe.path_in(cache))
        return path.open("rb")
    return None


def build_file(recipe: FileRecipe, cache: Path) -> BinaryIO:
    """Build the recipe's file in a child process, put it in the cache folder, and open it.

    Raises subprocess.TimeoutExpired if that takes too long, or an OSError if the disk is full.
    """
    _shrink(cache, CACHE_BYTES)
    with TemporaryDirectory(dir=cache) as scratch:
        draft, arguments = Path(scratch, "draft"), (recipe.config, json.dumps(recipe.request))
        with draft.open("wb") as output, child.start(recipe.function, arguments, output, Path(scratch)) as process:
            status = process.wait(BUILD_SECONDS)
        if status == child.DISK_FULL_STATUS:
            _shrink(cache, 0)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if status:
            raise ChildProcessError(f"Building a file ({recipe.function}) ended with status {status}.")
        with suppress(PermissionError):  # on Windows, if another request has built and opened it meanwhile
            draft.replace(recipe.path_in(cache))
        return recipe.path_in(cache).open("rb")


def _shrink(cache: Path, max_bytes: int) -> None:
    """Delete the least recently used files from the cache folder, until the rest fit in `max_bytes`."""
    total = 0
    with suppress(FileNotFoundError):  # another process is shrinking the cache too
        for path in sorted(cache.glob("*.file"), key=os.path.getmtime, reverse=True):
            total += path.stat().st_size
            if total > max_bytes:
                with suppress(PermissionError):  # Windows can't delete a file that is open
                    path.unlink()
