"""The programming languages, and which of them a student's program is in. Each is one `Language`."""

import re
from collections.abc import Mapping, Sequence

from webapp.checking.languages_table import LanguageTable
from webapp.formats.source_files import C_ENDINGS, CPP_ENDINGS
from webapp.programs.finding import CannotRun, EntryPoint, ambiguous, choose_entry, is_side_file, preferring
from webapp.programs.languages.c import CFamily
from webapp.programs.languages.custom import CustomLanguage
from webapp.programs.languages.java import Java
from webapp.programs.languages.language import Language
from webapp.programs.languages.python import Python

JAVA, PYTHON = Java(), Python()
BUILT_IN = JAVA, PYTHON, CFamily("c", C_ENDINGS), CFamily("cpp", CPP_ENDINGS)

_MUCH_SMALLER = 4  # a language with this many times less source than another is not the program's
_STARTS_PROGRAMS = re.compile(r"\bsubprocess\b|\bos\.system\b")


def languages_with(tables: Mapping[str, LanguageTable]) -> list[Language]:
    """List an assignment's languages, and then those of ours that it doesn't replace."""
    added = [CustomLanguage(name, table) for name, table in tables.items()]
    return [*added, *(ours for ours in BUILT_IN if all(each.name != ours.name for each in added))]


def language_of(path: str, languages: Sequence[Language]) -> Language | None:
    """The first of the languages that has this file as a source. None if it is no source."""
    return next((language for language in languages if language.owns(path)), None)


def find_program(sources: Mapping[str, str], languages: Sequence[Language] = BUILT_IN) -> tuple[Language, EntryPoint]:
    """Choose the program's language, and the file in which it starts, from the text of each source by its path.

    Raises CannotRun if there is no such file, or if several are equally likely.
    """
    owners = {path: language_of(path, languages) for path in sources}
    entries = {}
    for language in languages:
        if found := language.find_entries(
            {path: sources[path] for path in sources if owners[path] in (language, None)}
        ):
            entries[language] = found
    if JAVA in entries:
        entries.pop(PYTHON, None)  # any file can be a script, while a main method is written on purpose
    if not entries:
        if JAVA in owners.values():
            raise CannotRun("no-main", "None of the Java files has a main method, and there is no Python script.")
        raise CannotRun("no-main", "None of the source files has a main function.")

    def is_helper(entry: EntryPoint) -> bool:
        return is_side_file(entry.path) or bool(_STARTS_PROGRAMS.search(sources[entry.path]))

    likely = preferring(list(entries), lambda language: not all(map(is_helper, entries[language])))
    sizes = {
        language: sum(len(sources[path]) for path in sources if owners[path] is language and not is_side_file(path))
        for language in likely
    }
    likely = preferring(
        likely,
        lambda language: _MUCH_SMALLER * sizes[language] > max(sizes.values()),
        lambda language: any(entry.takes_arguments for entry in entries[language]),
    )
    chosen = [choose_entry(entries[language], sources) for language in likely]
    if chosen[1:]:
        raise ambiguous(chosen)
    return likely[0], chosen[0]
