"""Which of a project's files is the program."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from webapp.formats.words import listing

_NOT_JAVA_CODE = re.compile(r'//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?>(?:[^"\\\n]++|\\.)*)"?|\'(?:[^\'\\\n]|\\.){1,6}\'')
_PACKAGE = re.compile(r"\bpackage\s++([\w.]++)\s*;")
_OUTLINE = re.compile(
    r"[{}]|\b(?:class|enum|record|interface)\s++(\w++)|\bvoid\s++main\s*+\([^()]{0,80}?(\w*+)[\s\[\]]*+\)"
)
_SET_ASIDE = re.compile(r"(?<![a-z])(?:backups?|bak|old|copy|drafts?|archived?|previous)(?![a-z]).*/", re.IGNORECASE)
_READS_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")
_USUAL_NAME = re.compile(r"proj(?:ect)?_?3|_*main_*", re.IGNORECASE)


class CannotRun(Exception):
    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


class Start(NamedTuple):
    path: str
    java_class: str  # with its package; empty for a Python script
    takes_arguments: bool


def start_in(sources: Mapping[str, str]) -> Start:
    """Raises CannotRun if there is none, or no telling which."""
    starts = [start for path, text in sources.items() if path.endswith(".java") and (start := _main_in(path, text))]
    starts = starts or _scripts(sources)
    if not starts:
        raise CannotRun("no-main", "None of the Java files has a main method, and there is no Python script.")
    preferences: list[Callable[[Start], object]] = [
        lambda start: not _SET_ASIDE.search(start.path),
        lambda start: start.takes_arguments,
        lambda start: _USUAL_NAME.fullmatch(PurePosixPath(start.path).stem),
        lambda start: "__main__" in sources[start.path],
    ]
    for is_preferred in preferences:
        starts = list(filter(is_preferred, starts)) or starts
    starts.sort(key=lambda start: (start.path.count("/"), start.path))
    others = [start for start in starts[1:] if not _is_a_copy(start, starts[0], sources)]
    if others:
        names = listing([start.path for start in [starts[0], *others[:3]]], len(others) + 1)
        raise CannotRun("ambiguous", f"Each of {names} may be the program. Keep one, or say which with --run.")
    return starts[0]


def _is_a_copy(start: Start, first: Start, sources: Mapping[str, str]) -> bool:
    """Such as one in a folder called backup, below the real one."""
    its, real = PurePosixPath(start.path), PurePosixPath(first.path)
    return sources[start.path] == sources[first.path] or (its.name == real.name and real.parent in its.parents)


def _main_in(path: str, text: str) -> Start | None:
    code, depth, outer = _NOT_JAVA_CODE.sub(" ", text), 0, PurePosixPath(path).stem
    for found in _OUTLINE.finditer(code):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[1] and not depth:
            outer = found[1]
        elif found[0].startswith("void"):
            uses_them = bool(found[2]) and len(re.findall(rf"\b{found[2]}\b", code)) > 1
            return Start(path, ".".join([*package_of(text), outer]), uses_them)
    return None


def package_of(text: str) -> Sequence[str]:
    found = _PACKAGE.search(_NOT_JAVA_CODE.sub(" ", text))
    return list(filter(None, found[1].split("."))) if found else []


def _scripts(sources: Mapping[str, str]) -> list[Start]:
    scripts = {path: text for path, text in sources.items() if path.endswith(".py")}
    imports = {
        path: set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^[ \t]*+(?:import|from) .*", text))))
        for path, text in scripts.items()
    }
    imported = {"__init__", "setup", "conftest"}.union(*imports.values())
    readers = {PurePosixPath(path).stem for path, text in scripts.items() if _READS_ARGUMENTS.search(text)}
    starts = [Start(path, "", bool(readers & {PurePosixPath(path).stem, *imports[path]})) for path in scripts]
    starts = [start for start in starts if not re.search(r"(?:^|/)test[^/]*$|_test\.py$", start.path)] or starts
    return [
        start for start in starts if PurePosixPath(start.path).stem not in imported or "__main__" in scripts[start.path]
    ] or starts
