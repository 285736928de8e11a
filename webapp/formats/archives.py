"""Files that come loose or in a ZIP. A ZIP is measured first, and then unpacked in memory, one file at a time."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal

MAX_ENTRIES = 5_000  # folders and litter included
MAX_FILES = 1_000
MAX_UNPACKED_BYTES = 100 * MEGABYTE

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)


class File(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]  # raises a Refusal if the file can't be had


def is_litter(path: str) -> bool:
    """What systems and tools leave in folders, such as .DS_Store or .git."""
    parts = path.replace("\\", "/").lower().split("/")
    return any(part in _LITTER or (part.startswith(".") and part.strip(".")) for part in parts)


def unpacked(name: str, data: bytes) -> list[File]:
    """The files of a ZIP, or else the file itself. A ZIP past the limits is refused whole."""
    itself = [File(name, len(data), lambda: data)]
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return itself
    if data.count(b"PK\x01\x02") > MAX_ENTRIES:  # counted by their marks, as even listing them takes a while
        raise Refusal.because(f"A ZIP can have at most {MAX_ENTRIES:,} entries.")
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        return [unreadable(name, "This ZIP is damaged or incomplete.")]
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # an office document
        return itself
    entries = [entry for entry in archive.infolist() if entry.filename[-1:] not in "/\\"]
    files = [
        File(f"{name}/{_name_of(entry)}", entry.file_size, partial(_read, archive, entry))
        for entry in entries
        if not is_litter(entry.filename)
    ]
    refuse_if_too_many(files)
    return sorted(files, key=lambda file: file.name) or [unreadable(name, "This ZIP holds no files.")]


def refuse_if_too_many(files: list[File]) -> None:
    if len(files) > MAX_FILES:
        raise Refusal.because(f"Expected at most {MAX_FILES:,} files, found {len(files):,}.")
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
        raise Refusal.because("This file is protected by a password.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked within a bound
        raise Refusal.because("This file is packed in an unusual way. Make the ZIP with the standard method, Deflate.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise Refusal.because("This file is damaged inside its ZIP.") from None
