"""Large files that a request waits for. Each is made once, in a process of its own, and kept for whoever asks next."""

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
from webapp.jobs.places import Places
from webapp.jobs.store import Json

WAIT_SECONDS, MAKE_SECONDS = 300, 600
KEPT_BYTES = 1024 * MEGABYTE


class Order(NamedTuple):
    function: str  # as `module:function`
    config: str
    request: Json

    @property
    def name(self) -> str:
        return sha256(json.dumps(self).encode()).hexdigest()


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Those that take long have a place of their own, so that the others needn't wait for them.
        self._places = {False: Places(folder, "quick-file", 2), True: Places(folder, "long-file", 1)}

    def kept(self, order: Order) -> BinaryIO | None:
        with suppress(FileNotFoundError):
            os.utime(path := self._folder / f"{order.name}.file")
            return path.open("rb")
        return None

    def made(self, order: Order, *, takes_long: bool) -> BinaryIO:
        """Raises NoPlace, TimeoutError, or an OSError if the disk is full."""
        with Places(self._folder, order.name, 1).held(WAIT_SECONDS + MAKE_SECONDS):
            if file := self.kept(order):
                return file
            with self._places[takes_long].held(WAIT_SECONDS):
                self._keep_only(KEPT_BYTES)
                return self._make(order)

    def _make(self, order: Order) -> BinaryIO:
        with TemporaryDirectory(dir=self._folder) as scratch:
            with (
                (draft := Path(scratch, "draft")).open("wb") as output,
                suppress(BrokenPipeError),
                child.start("webapp.jobs.maker", order.function, output, Path(scratch)) as maker,
            ):
                try:
                    print(order.config, json.dumps(order.request), sep="\n", file=maker.stdin, flush=True)
                    maker.wait(MAKE_SECONDS)
                except subprocess.TimeoutExpired:
                    maker.kill()
                    raise TimeoutError from None
            if maker.returncode == errno.ENOSPC:
                self._keep_only(0)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            if maker.returncode:
                raise ChildProcessError(f"Making a file ({order.function}) ended with status {maker.returncode}.")
            return draft.replace(self._folder / f"{order.name}.file").open("rb")

    def _keep_only(self, room: int) -> None:
        """The most recently used."""
        with suppress(FileNotFoundError):  # another worker is at it
            for path in sorted(self._folder.glob("*.file"), key=os.path.getmtime, reverse=True):
                if (room := room - path.stat().st_size) < 0:
                    with suppress(PermissionError):  # Windows deletes no file that is open
                        path.unlink()
                        path.with_name(f"{path.stem}-0.lock").unlink(missing_ok=True)
