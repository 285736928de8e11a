"""Files that come loose or in a ZIP. A ZIP is measured first, and then unpacked in memory, one file at a time."""

import errno
import re
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from gzip import GzipFile
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal

MAX_ENTRIES = 50_000  # folders and litter included
MAX_FILES = 1_000
ENVIRONMENT_FILE = "pyvenv.cfg"
MAX_UNPACKED_BYTES = 100 * MEGABYTE

_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__", "venv", "node_modules"}
_OF_AN_ENVIRONMENT = re.compile(
    r"(?:pyvenv\.cfg|bin|Scripts|[Ii]nclude|share|etc|lib64|Lib|lib/(?:python|pypy)[\d.t]*)"
)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)


class Damaged(Refusal):
    """A ZIP that can't be opened."""


class Unavailable(Refusal):
    """A file whose bytes can't be had from the disk or the ZIP that holds it."""


class File(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]  # raises a Refusal if the file can't be had


class Folder(NamedTuple):
    """What a folder or a ZIP holds, without litter. Paths are relative, with / between their parts."""

    name: str
    files: dict[str, File]
    folders: Collection[str] = ()  # also those that hold nothing else


def is_litter(path: str) -> bool:
    """What systems and tools leave in folders, such as .DS_Store or .git."""
    parts = path.replace("\\", "/").lower().split("/")
    return any(part in _LITTER or (part.startswith(".") and part.strip(".")) for part in parts)


def is_installed(path: str, environments: Collection[str]) -> bool:
    """Whether Python put this path into one of these virtual environments. A project's root may itself be one."""
    parts = path.split("/")
    return any(
        _OF_AN_ENVIRONMENT.fullmatch("/".join(parts[depth : depth + length]))
        for depth in range(len(parts) if environments else 0)
        if "/".join(parts[:depth]) in environments
        for length in (1, 2)
    )


def without_environments(folder: Folder) -> Folder:
    """The folder without Python's virtual environments, which are known by their pyvenv.cfg."""
    found = {path.rpartition("/")[0] for path in folder.files if path.rpartition("/")[2] == ENVIRONMENT_FILE}
    if not found:
        return folder
    files = {path: file for path, file in folder.files.items() if not is_installed(path, found)}
    inside = tuple(f"{path}/" for path in found)
    # The folder around an environment stays, as it may be that of a student who handed in nothing else.
    folders = {path for path in folder.folders if not f"{path}/".startswith(inside)}
    around = {path.rpartition("/")[0] for path in found if not is_installed(path, found)}
    return Folder(folder.name, files, (folders | around) - {""})


def is_zip(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def opened(name: str, source: bytes | Path) -> Folder | None:
    """None if it is no ZIP, or an office document. Raises Damaged. Nothing is unpacked yet."""
    if isinstance(source, bytes):
        if not is_zip(source):
            return None
        if source.count(b"PK\x01\x02") > MAX_ENTRIES:  # counted by their marks, as even listing them takes a while
            raise Refusal.because(f"A ZIP can have at most {MAX_ENTRIES:,} entries.")
    try:
        archive = ZipFile(BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGE:
        raise Damaged.because("This ZIP is damaged or incomplete.") from None
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        return None
    files, folders = {}, set()
    for entry in archive.infolist():
        its_name = _name_of(entry)
        # Without these parts, no path leads out of the folder.
        parts = [part for part in re.split(r"[/\\]", its_name) if part not in ("", ".", "..")]
        is_file = its_name[-1:] not in "/\\"
        if is_file and parts and not is_litter(its_name):
            files["/".join(parts)] = File(f"{name}/{its_name}", entry.file_size, partial(_read, archive, entry))
        else:
            folders.add("/".join(takewhile(lambda part: not is_litter(part), parts[: len(parts) - is_file])))
    return without_environments(Folder(name, files, folders - {""}))


def unpacked(name: str, data: bytes) -> list[File]:
    """The files of a ZIP, or else the file itself. A ZIP past the limits is refused whole."""
    try:
        folder = opened(name, data)
    except Damaged as damage:
        return [unreadable(name, str(damage))]
    if not folder:
        return [File(name, len(data), lambda: data)]
    refuse_if_too_many(files := list(folder.files.values()))
    return sorted(files, key=lambda file: file.name) or [unreadable(name, "This ZIP holds no files.")]


def gunzipped(data: bytes, limit: int) -> bytes:
    """What a gzip file holds, or else the file itself. No more than the limit is ever unpacked."""
    if not data.startswith(b"\x1f\x8b") or len(data) > limit:
        return data
    try:
        inside = GzipFile(fileobj=BytesIO(data)).read(limit + 1)
    except _DAMAGE:
        raise Refusal.because("This gzip file is damaged or incomplete.") from None
    if len(inside) > limit:
        raise Refusal.because(f"Once unpacked, the file is larger than the limit of {limit // MEGABYTE} MB.")
    return inside


def refuse_if_too_many(files: list[File]) -> None:
    if len(files) > MAX_FILES:
        raise Refusal.because(f"Expected at most {MAX_FILES:,} files, found {len(files):,}.")
    refuse_if_too_large(files)


def refuse_if_too_large(files: Collection[File]) -> None:
    if (size := sum(file.size for file in files)) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal.because(f"Expected at most {limit} MB once unpacked, found {-(-size // MEGABYTE):,} MB.")


def unreadable(name: str, why: str) -> File:
    def refuse() -> bytes:
        raise Refusal.because(why)

    return File(name, 0, refuse)


def _name_of(entry: ZipInfo) -> str:
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Unavailable.because("This file is protected by a password.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked within a bound
        raise Unavailable.because(
            "This file is packed in an unusual way. Make the ZIP with the standard method, Deflate."
        )
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):  # the disk, and not the ZIP
            raise Unavailable.because(f"{error.strerror}.") from None
        raise Unavailable.because("This file is damaged inside its ZIP.") from None
