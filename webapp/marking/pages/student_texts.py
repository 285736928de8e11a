"""Keep the readme and the sources of each student's work in the marks folder, for the teacher to read.

A rerun may have only the late work, so the pages of the other students are made from what is stored here.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from webapp.formats.archives import File, has_archive_name
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import printable, shorten
from webapp.marking.intake.submissions import Submission
from webapp.marking.marks_folder import MarksFolder, Work, remove_other_students_files
from webapp.marking.testing.options import Options
from webapp.programs.finding import is_runner
from webapp.programs.languages import language_of

MAX_FILE_BYTES = 200_000
MAX_TOTAL_BYTES = 600_000
MAX_FILES = 60
_README = re.compile(r"(?:^|/)read_?me[^/]*$", re.IGNORECASE)


class StoredFiles(BaseModel):
    """What is kept of one student's files, by their paths."""

    texts: dict[str, str]
    left_out: dict[str, str]  # why a readme, a source or an archive is not among the texts
    others: list[str]  # neither a readme nor a source


def is_readme(path: str) -> bool:
    """Whether a file is named like a readme."""
    return bool(_README.search(path))


def store_texts(folder: MarksFolder, work: Work, submission: Submission) -> None:
    """Store the readme and the sources of a student's work, in place of those that were stored before."""
    stored, room = StoredFiles(texts={}, left_out={}, others=[]), MAX_TOTAL_BYTES
    languages = ((folder.settings and folder.settings.options) or Options()).languages
    files = _unpacked(submission)
    for path in sorted(files, key=lambda path: (path.count("/"), not is_readme(path), path)):
        name, file = shorten(printable(path), 300), files[path]
        is_source = path.endswith(SOURCE_ENDINGS) or language_of(path, languages)
        if has_archive_name(path):
            stored.left_out[name] = "We can’t open it."
        elif is_runner(path) or not (is_readme(path) or is_source):
            stored.others.append(name)
        elif file.size > MAX_FILE_BYTES:
            stored.left_out[name] = "It is too large."
        elif file.size > room or len(stored.texts) == MAX_FILES:
            stored.left_out[name] = "There are too many files."
        else:
            try:
                stored.texts[name] = decode(file.read()) if file.size else ""
                room -= file.size
            except Refusal:
                stored.left_out[name] = "We can’t read it as plain text."
    folder.write(_path(folder, work), stored.model_dump_json().encode())


def read_files(folder: MarksFolder, work: Work) -> StoredFiles | None:
    """Read what is stored of a student's files. None if an earlier release marked them, or if it is damaged."""
    with suppress(FileNotFoundError, ValidationError):
        return StoredFiles.model_validate_json(_path(folder, work).read_bytes())
    return None


def has_texts(folder: MarksFolder, work: Work) -> bool:
    """Whether a student's texts are stored."""
    return read_files(folder, work) is not None


def read_texts(folder: MarksFolder, work: Work) -> dict[str, str]:
    """The stored text of a student's readme and sources, by path. Empty if there is none."""
    return stored.texts if (stored := read_files(folder, work)) else {}


def remove_stale_texts(folder: MarksFolder) -> None:
    """Remove the texts of students who no longer have a record."""
    remove_other_students_files(folder.records, "texts", kept=[_path(folder, work) for work in folder.marked.values()])


def _unpacked(submission: Submission) -> Mapping[str, File]:
    """A student's files, with the archives opened. If one can't be opened, they are the files as handed in."""
    try:
        return submission.files()
    except Refusal:
        return submission.handed_in


def _path(folder: MarksFolder, work: Work) -> Path:
    """The file that stores a student's texts. Its name stays the same if the student's name changes."""
    return folder.records / f"{Work(student='files', id=work.key).file_stem}.texts"
