"""Look at the files of a student's work: whether any is missing, and whether they are for another exercise."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from webapp.formats import program_kinds
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import listing
from webapp.marking.testing.results import ProgramResult

GetFiles = Callable[[], Mapping[str, File]]
"""Lists a student's files by their paths. It raises a Refusal if an archive can't be opened."""
_ASKS_FOR = "The assignment asks for "  # records store the warning that starts so


def lacks_files(warnings: Sequence[str]) -> bool:
    """Whether one of a result's warnings is about required files that the work lacks."""
    return any(warning.startswith(_ASKS_FOR) for warning in warnings)


def with_warnings(
    result: ProgramResult, given: Mapping[str, File], unpacked: GetFiles, exercise: str, required: Sequence[str]
) -> ProgramResult:
    """Add the warnings about the `given` files and those that are `unpacked` from them, if any may apply."""
    may_lack_files = required and result.status != "unreadable"
    passes_a_case = any(case.passes for case in result.cases)
    if passes_a_case and not may_lack_files:
        return result
    files = dict(given)
    with suppress(Refusal):
        files |= unpacked()
    result = _with_missing_files(result, files, required) if may_lack_files else result
    return result if passes_a_case else _with_other_exercise(result, files, exercise)


def _with_missing_files(result: ProgramResult, files: Mapping[str, File], required: Sequence[str]) -> ProgramResult:
    """Add a warning about the `required` files that the work lacks. A program that passed then gets their status."""
    paths = [PurePosixPath(path.casefold()) for path in files]
    if not (missing := [name for name in required if not any(path.match(name.casefold()) for path in paths)]):
        return result
    warning = f"{_ASKS_FOR}{listing(missing)}, which we can’t find."
    status = "missing-files" if result.passes else result.status
    return result.model_copy(update={"status": status, "warnings": [*result.warnings, warning]})


def _with_other_exercise(result: ProgramResult, files: Mapping[str, File], exercise: str) -> ProgramResult:
    """Add a warning if the source seems to be for another exercise than this one."""
    sources = []
    for path, file in files.items():
        with suppress(Refusal):
            sources.append(file.read() if path.endswith(SOURCE_ENDINGS) else b"")
    if not (other := program_kinds.other_than(exercise, sources)):
        return result
    warning = (
        f"This seems to be a program for another exercise: {other.title}. If that is the one to test, "
        f'give --assignment a file with exercise = "{other.exercise}".'
    )
    return result.model_copy(update={"warnings": [warning, *result.warnings]})
