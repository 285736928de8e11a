"""A student's files in a temporary folder, and the steps that every language uses to build them."""

import os
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from webapp.formats.decoding import MEGABYTE
from webapp.programs import blame
from webapp.programs.finding import CannotRun
from webapp.programs.machine import ignore_path_errors
from webapp.programs.running import CommandRunner, Limits

BUILD_LIMITS = Limits(seconds=60, memory=1024 * MEGABYTE, folder=200 * MEGABYTE)
BUILD_FOLDER = ".sources"  # for files that only the build needs

_ERROR_LINES = 20


class Project(NamedTuple):
    """A student's files in `folder`. `sources` has the text of each source by its path."""

    folder: Path
    sources: Mapping[str, str]
    runner: CommandRunner  # runs the program, and any build that the student's files could steer
    builder: CommandRunner  # runs javac and the user's own --build

    def compile(self, command: Sequence[str], runner: CommandRunner) -> None:
        """Run a build command in the folder. If it fails, raise CannotRun with its first error lines."""
        result = runner.run(command, self.folder, BUILD_LIMITS)
        if result.exit_status:
            blame.raise_if_machine_fault(
                result, lambda: runner.run(command, self.folder, BUILD_LIMITS), command, runner
            )
            blame.check_tool_works(command, runner)
            message = (result.errors + result.printed)[:4_000].decode(errors="replace").replace(f"{BUILD_FOLDER}/", "")
            first = "\n".join(message.strip().splitlines()[:_ERROR_LINES])
            first = first or f"The build failed: {result.limit_exceeded or 'it did not say why'}."
            raise CannotRun("no-compile", first)


def count_shared_folders(paths: Iterable[str]) -> int:
    """Count the leading folders that all these paths have in common: 1 for "a/b/x" and "a/y"."""
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def as_argument(path: str) -> str:
    """Write a relative path so that no tool takes it for an option, as its name may begin with a hyphen."""
    return os.path.join(os.curdir, path)  # noqa: PTH118 (a Path would drop the dot)


def shell_command(command: str) -> list[str]:
    """Return the arguments that run a command line in this system's shell."""
    return ["cmd", "/c", command] if os.name == "nt" else ["/bin/sh", "-c", command]


def write_inside(folder: Path, path: str, data: bytes) -> bool:
    """Write a file at `path` within the folder. Return False if the path leads outside it, or is invalid here."""
    with suppress(ValueError), ignore_path_errors():
        if folder in (target := (folder / path).resolve()).parents:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            target.chmod(0o755 if data.startswith(b"#!") else 0o644)
            return True
    return False


def copy_project(source: Path, target: Path, without: Collection[str]) -> None:
    """Copy a built project's folder, leaving out the names in `without` and special files such as pipes."""
    with os.scandir(source) as listed:
        entries = [entry for entry in listed if entry.name not in without]
    for entry in entries:  # copytree would hide a full disk among its other errors
        with ignore_path_errors():
            if entry.is_dir(follow_symlinks=False):
                (target / entry.name).mkdir()
                copy_project(Path(entry.path), target / entry.name, without)
            elif entry.is_symlink() or entry.is_file():
                shutil.copy2(entry.path, target / entry.name, follow_symlinks=False)
