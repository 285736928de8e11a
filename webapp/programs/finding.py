"""Chooses among the files in which a student's program may start, in ways that hold for every language."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from webapp.formats.words import listing

Item = TypeVar("Item")

# The comments, strings and characters of Java, C and C++.
C_LIKE_NOT_CODE = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?>(?:[^"\\\n]++|\\.)*)"?|\'(?:[^\'\\\n]|\\.){1,6}\'')
_BACKUP_FOLDER = re.compile(
    r"(?<![a-z])(?:backups?|bak|old|copy|drafts?|archived?|previous)(?![a-z]).*/", re.IGNORECASE
)
_OLD_WORDS = set("backup backups bak old copy draft drafts archive archived previous orig original unused".split())
_SIDE_WORDS = set(
    "test tests testing tester scratch tmp temp try hello practice debug gen generate generator make build check "
    "checker compare plot verify tools scripts doc docs javadoc".split()
)
_RUNNER = re.compile(r"(?:RunTests|run_tests)(?:-\d+| ?\(\d+\))?\.(?:java|py)")  # a second upload gets a number
_USUAL_NAME = re.compile(r"proj(?:ect)?_?3|_*main_*", re.IGNORECASE)


class CannotRun(Exception):
    """The project can't be run, through its own fault. `status` is a short code for the cause, such as "no-main"."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


class EntryPoint(NamedTuple):
    """A file in which the program may start: one with a main method or function, or a script."""

    path: str
    java_class: str  # with its package; empty in other languages
    takes_arguments: bool


def is_runner(path: str) -> bool:
    """Whether a file is one of the kit's runners, which are no part of a student's program."""
    return bool(_RUNNER.fullmatch(PurePosixPath(path).name))


def is_old_file(path: str) -> bool:
    """Whether a path names an earlier version, as backup/gold.c and goldOld.c do."""
    return bool(_words_of(path) & _OLD_WORDS)


def is_side_file(path: str) -> bool:
    """Whether a path names something beside the program: an earlier version, a trial, a test or a tool."""
    return bool(_words_of(path) & (_OLD_WORDS | _SIDE_WORDS))


def _words_of(path: str) -> set[str]:
    """The words in a path, in lower case."""
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", path)}


def preferring(items: list[Item], *preferences: Callable[[Item], object]) -> list[Item]:
    """Keep the items that meet each preference in turn. A preference that none meets is skipped."""
    for is_preferred in preferences:
        items = list(filter(is_preferred, items)) or items
    return items


def choose_entry(entries: list[EntryPoint], sources: Mapping[str, str]) -> EntryPoint:
    """Choose among the entries of one language. Raises CannotRun if several are equally likely."""
    entries = preferring(
        entries,
        lambda entry: not _BACKUP_FOLDER.search(entry.path),
        lambda entry: entry.takes_arguments,
        lambda entry: _USUAL_NAME.fullmatch(PurePosixPath(entry.path).stem),
        lambda entry: "__main__" in sources[entry.path],
    )
    first, *rest = sorted(entries, key=lambda entry: (entry.path.count("/"), entry.path))
    if others := [entry for entry in rest if not _is_copy_of(entry, first, sources)]:
        raise ambiguous([first, *others])
    return first


def ambiguous(entries: Sequence[EntryPoint]) -> CannotRun:
    """Make the error for a project in which each of these may be the program."""
    names = listing([entry.path for entry in entries[:4]], len(entries))
    return CannotRun("ambiguous", f"Each of {names} may be the program. Keep one, or say which with --run.")


def _is_copy_of(entry: EntryPoint, original: EntryPoint, sources: Mapping[str, str]) -> bool:
    """Whether `entry` is a copy of `original`: it has the same text, or the same name in a folder below it."""
    copy_path, original_path = PurePosixPath(entry.path), PurePosixPath(original.path)
    return sources[entry.path] == sources[original.path] or (
        copy_path.name == original_path.name and original_path.parent in copy_path.parents
    )
