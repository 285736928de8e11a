"""Read the files, folders and archives that a command is given to check or to mark."""

import os
import sys
from collections.abc import Collection, Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NoReturn
from zipfile import is_zipfile

from webapp.formats import archives
from webapp.formats.archives import File, Folder, Unavailable
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.words import printable
from webapp.marking.intake import downloads
from webapp.marking.intake.submissions import Submission
from webapp.programs.machine import MachineFault

LARGEST_FILE = 50 * MEGABYTE

_reading = Lock()  # a download's ZIP is one open file, which all threads share


def submissions(
    names: Iterable[str], grouping: downloads.Grouping, *, without: Collection[Path] = (), for_pack: bool = False
) -> list[Submission]:
    """Read the named files, folders and archives, and sort them into submissions.

    The paths in `without` are left out. Links among programs are not followed.
    """
    parts = [open_path(name, without, follows_links=grouping != "programs") for name in names]
    with refusing("The outputs" if len(parts) > 1 else parts[0].name):
        return downloads.submissions(parts, grouping, for_pack=for_pack)


def in_memory(submission: Submission) -> Submission:
    """Read a submission's files now, and return a copy that holds them.

    Raises MachineFault if our copy of a file can't be read.
    """
    files = submission.handed_in
    try:
        archives.refuse_if_too_many(list(files.values()))
    except Refusal:
        return submission  # testing refuses it before it reads anything
    with _reading:
        return replace(submission, handed_in={path: _in_memory(file) for path, file in files.items()})


def _in_memory(file: File) -> File:
    """Read a file now, and return a copy that holds its bytes or the reason why it was refused."""
    try:
        data = file.read()
    except Unavailable as why:
        raise MachineFault(f"{printable(file.name)}: {why}") from None
    except Refusal as refusal:
        return archives.unreadable(file.name, str(refusal))._replace(size=file.size)
    return file._replace(read=lambda: data)


def files_in(name: str) -> list[File]:
    """List all the files in a folder or an archive, whoever they belong to."""
    with refusing(name):
        found = open_path(name)
        return list(Submission(None, name, handed_in=downloads.numbered_files([found])).files().values())


def open_path(name: str, without: Collection[Path] = (), *, follows_links: bool = True) -> File | Folder:
    """Open one argument of a command: a folder or an archive as a Folder, and anything else as a File.

    "-" is standard input. A plain file is read only when it is needed.
    """
    path = Path(name)
    with refusing(name):
        if name != "-" and path.is_dir():
            found = list_folder(path, without, follows_links=follows_links)
            if not (found.files or found.folders):
                raise BadInput(f"{name}: This folder holds no files to check.")
            return found
        if name != "-" and path.is_file():
            if downloads.is_one_students(name) or not (archives.has_archive_name(name) or is_zipfile(path)):
                return _file(path, name)
            if is_zipfile(path):
                try:
                    return archives.opened(name, path) or _file(path, name)
                except archives.Damaged as damage:
                    return archives.unreadable(name, str(damage))
        try:
            data = _read(name)
        except Refusal as refusal:
            return archives.unreadable(name, str(refusal))
        return downloads.open_upload(name, data)


def list_folder(root: Path, without: Collection[Path] = (), *, follows_links: bool = True) -> Folder:
    """List the files in a folder on disk, without litter, virtual environments or the paths in `without`."""
    left_out, files, folders, environments = {path.resolve() for path in without}, {}, [], set()

    def is_wanted(path: Path) -> bool:
        is_shut_out = path.resolve() in left_out or (path.is_symlink() and not follows_links)
        return not (is_shut_out or archives.is_litter(path.name))

    for parent, its_folders, its_files in os.walk(root, onerror=_refuse_folder):
        here = Path(parent).relative_to(root)
        if archives.ENVIRONMENT_FILE in its_files:
            environments.add("/".join(here.parts))
        its_folders[:] = [
            name
            for name in its_folders
            if is_wanted(Path(parent, name)) and not archives.is_installed((here / name).as_posix(), environments)
        ]
        folders += [(here / name).as_posix() for name in its_folders]
        for path in (Path(parent, name) for name in its_files):
            if path.is_file() and is_wanted(path):
                files[path.relative_to(root).as_posix()] = _file(path, str(path))
        if len(files) + len(folders) > archives.MAX_ENTRIES:
            raise Refusal.because(f"A folder can have at most {archives.MAX_ENTRIES:,} files and folders.")
    return archives.without_environments(Folder(str(root) if root.name else root.resolve().name, files, folders))


def _refuse_folder(error: OSError) -> NoReturn:
    """End the command, because a folder that we can't list must not pass for an empty one."""
    raise BadInput(f"{printable(str(error.filename))}: {error.strerror}.")


def _file(path: Path, name: str) -> File:
    """A File that reads from this path when its bytes are needed."""
    return File(name, path.stat().st_size, partial(_read, name))


def _read(name: str) -> bytes:
    """Read a file, or standard input for "-". Raises a Refusal if it is too large or can't be read."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data: bytes = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unavailable.because(f"{error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Refusal.because(f"The file is larger than the limit of {LARGEST_FILE // MEGABYTE} MB.")
    return data
