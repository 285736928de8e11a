"""Recognise the starter in a student's work. A kit has one in each language, and may be handed in whole."""

import re
from collections.abc import Mapping, Sequence

from webapp.formats.archives import File
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.programs.finding import is_runner
from webapp.programs.languages import BUILT_IN, language_of
from webapp.programs.languages.language import Language

TWO_PROGRAMS = "Both starters were changed, and only the Java program was tested. Hand in only one of them."

_STRING = r""""(?>(?:\\.|[^"\\\n])*)"?|'(?>(?:\\.|[^'\\\n])*)'?"""
_DOCSTRING = r"""^[ \t]*+(?:"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z))"""
# Each finds a comment, or else a string as group 1, so that a comment's sign in a string is passed over.
_PYTHON_COMMENT = re.compile(rf"#.*|{_DOCSTRING}|({_STRING})", re.MULTILINE)
_JAVA_COMMENT = re.compile(rf"//.*|/\*[\s\S]*?(?:\*/|\Z)|({_STRING})")


def is_the_starter(files: Mapping[str, File], starters: Mapping[str, str], languages: Sequence[Language]) -> bool:
    """Whether there is code, and all of it is the starter's, apart from comments and white space."""
    found = {_read_code(path, files[path]) for paths in _by_language(files, languages).values() for path in paths}
    return any(found) and found <= codes_of(starters)


def without_unused_starter(
    files: Mapping[str, File], starters: Mapping[str, str], languages: Sequence[Language] = BUILT_IN
) -> Mapping[str, File]:
    """Leave out the sources of each language that has only the starter's, if another language has sources too.

    If no starter was changed and there is nothing else, Python's stays, as it needs no JDK.
    """
    if len(by_language := _by_language(files, languages)) < 2:
        return files
    given = codes_of(starters)
    unused = [name for name, paths in by_language.items() if all(_read_code(it, files[it]) in given for it in paths)]
    if len(unused) == len(by_language):
        unused = ["java"] if "python" in unused else []
    left_out = {path for name in unused for path in by_language.get(name, [])}
    return {path: file for path, file in files.items() if path not in left_out}


def has_two_programs(files: Mapping[str, File], languages: Sequence[Language]) -> bool:
    """Whether what `without_unused_starter` has left of a whole kit still has both Java and Python."""
    is_a_whole_kit = len({path.rpartition(".")[2] for path in files if is_runner(path)}) > 1
    return is_a_whole_kit and {"java", "python"} <= _by_language(files, languages).keys()


def _by_language(files: Mapping[str, File], languages: Sequence[Language]) -> dict[str, list[str]]:
    """The paths of the sources, by the name of their language. The kit's runners are left out."""
    found: dict[str, list[str]] = {}
    for path in files:
        if (language := language_of(path, languages)) and not is_runner(path):
            found.setdefault(language.name, []).append(path)
    return found


def codes_of(starters: Mapping[str, str]) -> set[str]:
    """The code of each starter file, and that of an empty file."""
    return {"", *(code_of(path, text) for path, text in starters.items())}


def _read_code(path: str, file: File) -> str | None:
    """The code in a file. None if it can't be read."""
    try:
        return code_of(path, decode(file.read())) if file.size else ""
    except Refusal:
        return None


def code_of(path: str, text: str) -> str:
    """A source without its comments and white space."""
    return "".join((_PYTHON_COMMENT if path.endswith(".py") else _JAVA_COMMENT).sub(r"\1", text).split())
