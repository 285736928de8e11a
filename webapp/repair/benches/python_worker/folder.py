"""The worker's folder. A program uses real files in it, and what it changes is undone after each run."""

import builtins
import io
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from .watching import CheckedText, Output

_WRITES = os.O_WRONLY | os.O_RDWR
# The events of `sys.audit` that change files, and how many of their first arguments are paths.
_CHANGES = {"open": 1, "os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.truncate": 1, "os.rename": 2}

_open = io.open


class Folder:
    """The current folder. Making one replaces the built-in `open`."""

    def __init__(self) -> None:
        self.path = Path.cwd()
        self._output: Output | None = None  # None between runs
        self._output_path = self.path
        self._opened = WeakSet[IO[Any]]()
        self._before: dict[Path, bytes | bool] = {}  # for each changed path, its bytes, or whether it was a folder
        self._known: dict[str, Path] = {}
        builtins.open = io.open = self._open  # type: ignore[assignment]
        sys.addaudithook(self._notice)

    def begin_run(self, output_file: str, output: Output) -> None:
        """Note changes from now on, and give `output` the text that is written to the output file."""
        self._output_path, self._output = self._whole_path(output_file), output

    def end_run(self, max_output: int) -> bytes | None:
        """Close what the program left open, as its end would, and undo its changes. Return its output file."""
        self._output, written = None, None
        for file in list(self._opened):
            with suppress(OSError, ValueError):
                file.close()
        os.chdir(self.path)
        if self._output_path in self._before:
            with suppress(OSError), _open(self._output_path, "rb", buffering=0) as file:
                written = file.read(min(max_output, os.fstat(file.fileno()).st_size))
        while self._before:
            _restore(*self._before.popitem())
        return written

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> IO[Any]:
        """Open a file as the built-in `open` does. If it is the output file, its text is checked as it is written."""
        opened = _open(file, mode, *arguments, **options)
        if self._output is None:
            return opened
        writes_text = mode in ("w", "wt", "a", "at", "x") and not (arguments[3:] or isinstance(file, int))
        if writes_text and self._whole_path(file) == self._output_path:
            opened = CheckedText(opened.detach(), opened.encoding, opened.errors, options.get("newline"))  # type: ignore[attr-defined]
            opened.output = self._output
            if mode[0] == "w":
                self._output.position = 0
        self._opened.add(opened)
        return opened

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Keep what a program is about to change. A change outside the folder is refused, as in a sandbox."""
        if event not in _CHANGES or self._output is None or (event == "open" and not arguments[2] & _WRITES):
            return
        for name in arguments[: _CHANGES[event]]:
            if isinstance(name, int) or name == os.devnull or (path := self._whole_path(name)) in self._before:
                continue
            if path != self._output_path and not path.is_relative_to(self.path):
                raise PermissionError(f"{name} is outside the program's folder")
            self._before[path] = os.access(path, os.F_OK) and (path.is_dir() or path.read_bytes())

    def _whole_path(self, name: Any) -> Path:
        """The absolute path of a file. Paths are kept, because making one is slow."""
        text = os.path.abspath(os.fsdecode(name))  # noqa: PTH100
        return self._known.get(text) or self._known.setdefault(text, Path(text))


def _restore(path: Path, before: bytes | bool) -> None:
    """Make a path as it was before: a file with these bytes, a folder (True), or nothing (False)."""
    if before is True:
        path.mkdir(parents=True, exist_ok=True)
        return
    try:
        path.unlink()
    except OSError:
        shutil.rmtree(path, ignore_errors=True)
    if before is not False:
        path.write_bytes(before)
