"""Look at the files of a student's work: whether any is missing, and whether they are for another exercise."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from webapp.formats import program_kinds
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import listing
from webapp.marking.results import ProgramResult
from webapp.marking.submissions import Submission


def with_missing_files(result: ProgramResult, submission: Submission, required: Sequence[str]) -> ProgramResult:
    """Add a warning about the `required` files that the work lacks. A program that passed then gets their status."""
    if not required or result.status == "unreadable":
        return result
    paths = [PurePosixPath(path.casefold()) for path in _all_files(submission)]
    if not (missing := [name for name in required if not any(path.match(name.casefold()) for path in paths)]):
        return result
    warning = f"The assignment asks for {listing(missing)}, which we can’t find."
    status = "missing-files" if result.passes else result.status
    return result.model_copy(update={"status": status, "warnings": [*result.warnings, warning]})


def with_other_exercise(result: ProgramResult, submission: Submission, exercise: str) -> ProgramResult:
    """Add a warning if a program passes no case, and its source seems to be for another exercise than this one."""
    if any(case.passes for case in result.cases):
        return result
    sources = []
    for path, file in _all_files(submission).items():
        with suppress(Refusal):
            sources.append(file.read() if path.endswith(SOURCE_ENDINGS) else b"")
    if not (other := program_kinds.other_than(exercise, sources)):
        return result
    warning = (
        f"This seems to be a program for another exercise: {other.title}. If that is the one to test, "
        f'give --assignment a file with exercise = "{other.exercise}".'
    )
    return result.model_copy(update={"warnings": [warning, *result.warnings]})


def _all_files(submission: Submission) -> Mapping[str, File]:
    """The files of a student's work by their paths, with those in its archives if they can be opened."""
    with suppress(Refusal):
        return submission.handed_in | submission.files()
    return submission.handed_in
