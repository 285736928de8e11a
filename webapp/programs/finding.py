"""Finds the file in which a student's program starts."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from webapp.formats.words import listing

_NOT_JAVA_CODE = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?>(?:[^"\\\n]++|\\.)*)"?|\'(?:[^\'\\\n]|\\.){1,6}\'')
_PACKAGE = re.compile(r"\bpackage\s++([\w.]++)\s*;")
_BRACE_CLASS_OR_MAIN = re.compile(
    r"[{}]|\b(?:class|enum|record|interface)\s++(\w++)|\bvoid\s++main\s*+\([^()]{0,80}?(\w*+)[\s\[\]]*+\)"
)
_BACKUP_FOLDER = re.compile(
    r"(?<![a-z])(?:backups?|bak|old|copy|drafts?|archived?|previous)(?![a-z]).*/", re.IGNORECASE
)
_READS_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")
_USUAL_NAME = re.compile(r"proj(?:ect)?_?3|_*main_*", re.IGNORECASE)


class CannotRun(Exception):
    """The project can't be run, through its own fault. `status` is a short code for the cause, such as "no-main"."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


class EntryPoint(NamedTuple):
    """A file in which the program may start: a Java class with a main method, or a Python script."""

    path: str
    java_class: str  # with its package; empty for a Python script
    takes_arguments: bool


def find_entry_point(sources: Mapping[str, str]) -> EntryPoint:
    """Choose the file in which the program starts, from the text of each source by its path.

    Raises CannotRun if there is no such file, or if several are equally likely.
    """
    entries = [
        entry for path, text in sources.items() if path.endswith(".java") and (entry := _find_java_main(path, text))
    ]
    entries = entries or _find_python_scripts(sources)
    if not entries:
        raise CannotRun("no-main", "None of the Java files has a main method, and there is no Python script.")
    preferences: list[Callable[[EntryPoint], object]] = [
        lambda entry: not _BACKUP_FOLDER.search(entry.path),
        lambda entry: entry.takes_arguments,
        lambda entry: _USUAL_NAME.fullmatch(PurePosixPath(entry.path).stem),
        lambda entry: "__main__" in sources[entry.path],
    ]
    for is_preferred in preferences:
        entries = list(filter(is_preferred, entries)) or entries
    entries.sort(key=lambda entry: (entry.path.count("/"), entry.path))
    others = [entry for entry in entries[1:] if not _is_copy_of(entry, entries[0], sources)]
    if others:
        names = listing([entry.path for entry in [entries[0], *others[:3]]], len(others) + 1)
        raise CannotRun("ambiguous", f"Each of {names} may be the program. Keep one, or say which with --run.")
    return entries[0]


def _is_copy_of(entry: EntryPoint, original: EntryPoint, sources: Mapping[str, str]) -> bool:
    """Whether `entry` is a copy of `original`: it has the same text, or the same name in a folder below it."""
    copy_path, original_path = PurePosixPath(entry.path), PurePosixPath(original.path)
    return sources[entry.path] == sources[original.path] or (
        copy_path.name == original_path.name and original_path.parent in copy_path.parents
    )


def _find_java_main(path: str, text: str) -> EntryPoint | None:
    """Find the class that has the main method in a Java source. None if there is no main method.

    Since Java 25, a main method may stand outside every class. It then belongs to a class with the file's name.
    """
    code, depth, outer_class, entry = _NOT_JAVA_CODE.sub(" ", text), 0, PurePosixPath(path).stem, None
    for found in _BRACE_CLASS_OR_MAIN.finditer(code):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[1] and not depth:
            outer_class = found[1]
        elif found[0].startswith("void") and not (entry and depth):
            uses_arguments = bool(found[2]) and len(re.findall(rf"\b{found[2]}\b", code)) > 1
            name = outer_class if depth else PurePosixPath(path).stem
            entry = EntryPoint(path, ".".join([*package_of(text), name]), uses_arguments)
            if not depth:
                break
    return entry


def package_of(text: str) -> Sequence[str]:
    """The parts of a Java source's package name, such as ["org", "gold"]. Empty if it declares no package."""
    found = _PACKAGE.search(_NOT_JAVA_CODE.sub(" ", text))
    return list(filter(None, found[1].split("."))) if found else []


def _find_python_scripts(sources: Mapping[str, str]) -> list[EntryPoint]:
    """List the Python files in which the program may start, leaving out tests and imported modules if possible."""
    scripts = {path: text for path, text in sources.items() if path.endswith(".py")}
    imports = {
        path: set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^[ \t]*+(?:import|from) .*", text))))
        for path, text in scripts.items()
    }
    imported = {"__init__", "setup", "conftest"}.union(*imports.values())
    readers = {PurePosixPath(path).stem for path, text in scripts.items() if _READS_ARGUMENTS.search(text)}
    entries = [EntryPoint(path, "", bool(readers & {PurePosixPath(path).stem, *imports[path]})) for path in scripts]
    entries = [entry for entry in entries if not re.search(r"(?:^|/)test[^/]*$|_test\.py$", entry.path)] or entries
    return [
        entry
        for entry in entries
        if PurePosixPath(entry.path).stem not in imported or "__main__" in scripts[entry.path]
    ] or entries
