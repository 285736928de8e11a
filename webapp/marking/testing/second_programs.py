"""Notice that a student's work has another program beside the one that is tested, such as main_final.py."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from webapp.formats.archives import File
from webapp.formats.words import listing, printable
from webapp.marking.testing.starters import code_of, codes_of
from webapp.programs.finding import C_LIKE_NOT_CODE, CannotRun, EntryPoint, is_side_file
from webapp.programs.languages import find_program, language_of
from webapp.programs.languages.language import Language
from webapp.programs.program import read_sources

_MORE_THAN_ONE = "There is more than one program. "  # records store the warning that starts so
_IMPORT = re.compile(r"(?m)^[ \t]*+(?:import|from|#include)\b.*")


def has_second_program(warnings: Sequence[str]) -> bool:
    """Whether one of a result's warnings is about a program that was not tested."""
    return any(warning.startswith(_MORE_THAN_ONE) for warning in warnings)


def warnings_about(files: Mapping[str, File], starters: Mapping[str, str], languages: Sequence[Language]) -> list[str]:
    """Make the warning that names the programs which are not tested. The list is empty if there are none."""
    sources = read_sources(files, languages)
    try:
        _, tested = find_program(sources, languages)
    except CannotRun:
        return []
    entries = [
        entry
        for language in languages
        for entry in language.find_entries(
            {it: sources[it] for it in sources if language_of(it, languages) is language}
        )
        if _may_be_the_program(entry, tested, sources)
    ]
    not_new = codes_of(starters) | {code_of(tested.path, sources[tested.path])} if entries else set()
    if not (others := sorted(it.path for it in entries if code_of(it.path, sources[it.path]) not in not_new)):
        return []
    names = listing(others[:3], len(others))
    return [printable(f"{_MORE_THAN_ONE}We tested {tested.path}, and not {names}. Hand in only the one that counts.")]


def _may_be_the_program(entry: EntryPoint, tested: EntryPoint, sources: Mapping[str, str]) -> bool:
    """Whether an entry may be a whole program: no old version, helper or small trial, and no part of the tested one."""
    if entry.path == tested.path or (is_side_file(entry.path) and not is_side_file(tested.path)):
        return False
    name, text = PurePosixPath(entry.path).stem, sources[tested.path]
    uses = C_LIKE_NOT_CODE.sub(" ", text) if tested.java_class else " ".join(_IMPORT.findall(text))
    is_used = name != PurePosixPath(tested.path).stem and name in re.findall(r"\w+", uses)
    return not is_used and (entry.takes_arguments or 2 * len(sources[entry.path]) > len(text))
