"""Files that come loose, in a ZIP or in a tar archive. An archive is measured first, and unpacked only in memory."""

import errno
import re
import tarfile
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from gzip import GzipFile
from io import BytesIO
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal

MAX_ENTRIES = 50_000  # folders and litter included
MAX_FILES = 1_000
ENVIRONMENT_FILE = "pyvenv.cfg"
MAX_UNPACKED_BYTES = 100 * MEGABYTE

_ARCHIVE_SUFFIX = re.compile(r"\.(?:zip|tar\.gz|tgz|tar)$", re.IGNORECASE)
_GZIP_START = b"\x1f\x8b"
_LONGEST_TAR_HEADER = 16_384
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__", "venv", "node_modules", "cmakefiles"}
_OF_AN_ENVIRONMENT = re.compile(
    r"(?:pyvenv\.cfg|bin|Scripts|[Ii]nclude|share|etc|lib64|Lib|lib/(?:python|pypy)[\d.t]*)"
)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError, OverflowError)
_TAR_DAMAGE = (*_DAMAGE, tarfile.TarError, RecursionError, IndexError)


class Damaged(Refusal):
    """An archive that can't be opened."""


class Unavailable(Refusal):
    """A file whose bytes can't be read from the disk or the archive that holds it."""


class File(NamedTuple):
    """A file on disk, in an upload or in an archive. Its bytes are read only when they are needed."""

    name: str
    size: int
    read: Callable[[], bytes]  # raises a Refusal if the file can't be had


class Folder(NamedTuple):
    """The files of a folder or an archive, without litter. Paths are relative, with / between their parts."""

    name: str
    files: dict[str, File]
    folders: Collection[str] = ()  # also those that hold nothing else
    bytes_in_memory: int = 0  # a tar archive is unpacked whole, with its litter


def is_litter(path: str) -> bool:
    """Whether a path is something that systems and tools leave in folders, such as .DS_Store or .git."""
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
    return folder._replace(files=files, folders=(folders | around) - {""})


def is_zip(start: bytes) -> bool:
    """Whether a file's first bytes are those of a ZIP."""
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def has_archive_name(name: str) -> bool:
    """Whether a name ends in .zip, .tar.gz, .tgz or .tar."""
    return bool(_ARCHIVE_SUFFIX.search(name))


def without_archive_suffix(name: str) -> str:
    """A name without its ending .zip, .tar.gz, .tgz or .tar."""
    return _ARCHIVE_SUFFIX.sub("", name)


def opened(name: str, source: bytes | Path) -> Folder | None:
    """Open a ZIP or a tar archive as a folder. Returns None for any other file, and for an office document.

    Raises Damaged if the archive can't be opened, and a Refusal if it is past a limit.
    """
    if isinstance(source, Path) or is_zip(source):
        return _open_zip(name, source)
    return _open_tar(name, source)


def _open_zip(name: str, source: bytes | Path) -> Folder | None:
    """List a ZIP's files without unpacking them. Returns None for an office document, which is a ZIP too."""
    # The entries are counted by their marks, as even listing them takes a while.
    if isinstance(source, bytes) and source.count(b"PK\x01\x02") > MAX_ENTRIES:
        raise Refusal.because(f"A ZIP can have at most {MAX_ENTRIES:,} entries.")
    try:
        archive = ZipFile(BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGE:
        raise Damaged.because("This ZIP is damaged or incomplete.") from None
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        return None
    entries = (File(_name_of(entry), entry.file_size, partial(_read, archive, entry)) for entry in archive.infolist())
    return _as_folder(name, entries)


class _TarEntry(tarfile.TarInfo):
    """An entry of a tar archive that refuses a huge extended header, which would take long to parse."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        entry = super().frombuf(buf, encoding, errors)
        if entry.size < 0 or (not entry.isreg() and entry.size > _LONGEST_TAR_HEADER):
            raise tarfile.TarError
        return entry


def _open_tar(name: str, data: bytes) -> Folder | None:
    """Unpack a tar archive in memory, as its files can be read only in order. Links and devices are left out."""
    is_gzip = data.startswith(_GZIP_START)
    stream = GzipFile(fileobj=BytesIO(data)) if is_gzip else BytesIO(data)
    damaged = Damaged.because("This tar archive is damaged or incomplete.")
    is_tar = is_gzip and has_archive_name(name)
    try:
        is_tar = stream.read(tarfile.BLOCKSIZE)[257:263] in (b"ustar\0", b"ustar ")
        if not is_tar:
            return None
        stream.seek(0)
        data = stream.read(MAX_UNPACKED_BYTES + 1)
        is_too_large = len(data) > MAX_UNPACKED_BYTES
        with tarfile.TarFile(fileobj=BytesIO(data), tarinfo=_TarEntry, encoding="utf-8", errors="replace") as archive:
            members = [] if is_too_large else list(islice(archive, MAX_ENTRIES + 1))
            # tarfile stops in silence at a broken header, which would lose the students after it.
            is_whole = data[archive.offset : archive.offset + tarfile.BLOCKSIZE] == bytes(tarfile.BLOCKSIZE)
    except _TAR_DAMAGE:
        if not is_tar:
            return None
        raise damaged from None
    if is_too_large:
        raise Refusal.because(f"Expected at most {MAX_UNPACKED_BYTES // MEGABYTE} MB once unpacked, found more.")
    if len(members) > MAX_ENTRIES:
        raise Refusal.because(f"A tar archive can have at most {MAX_ENTRIES:,} entries.")
    if not is_whole:
        raise damaged
    entries = (
        File(member.name + ("/" if member.isdir() else ""), max(0, member.size), partial(_read_tar, data, member))
        for member in members
        if member.isreg() or member.isdir()
    )
    return _as_folder(name, entries)._replace(bytes_in_memory=len(data))


def _read_tar(data: bytes, member: tarfile.TarInfo) -> bytes:
    """Get one file's bytes from an unpacked tar archive."""
    if member.issparse():
        raise Unavailable.because("This file is packed in an unusual way. Make the archive without --sparse.")
    return data[member.offset_data : member.offset_data + member.size]


def _as_folder(name: str, entries: Iterable[File]) -> Folder:
    """Arrange an archive's entries as a folder without litter. An entry whose name ends in a slash is a folder."""
    files, folders = {}, set()
    for entry in entries:
        # Without these parts, no path leads out of the folder.
        parts = [part for part in re.split(r"[/\\]", entry.name) if part not in ("", ".", "..")]
        is_file = entry.name[-1:] not in "/\\"
        if is_file and parts and not is_litter(entry.name):
            files["/".join(parts)] = entry._replace(name=f"{name}/{entry.name}")
        else:
            folders.add("/".join(takewhile(lambda part: not is_litter(part), parts[:-1] if is_file else parts)))
    return without_environments(Folder(name, files, folders - {""}))


def folder_or_file(name: str, data: bytes) -> Folder | File:
    """Open an archive as a Folder, and anything else as a File. A damaged archive gives a File that can't be read."""
    try:
        return opened(name, data) or in_memory(name, data)
    except Damaged as damage:
        return unreadable(name, str(damage))


def in_memory(name: str, data: bytes) -> File:
    """Make a File that holds these bytes."""
    return File(name, len(data), lambda: data)


def gunzipped(data: bytes, limit: int) -> bytes:
    """Unpack a gzip file, but never more than `limit` bytes. Any other data is returned as it is."""
    if not data.startswith(_GZIP_START) or len(data) > limit:
        return data
    try:
        inside = GzipFile(fileobj=BytesIO(data)).read(limit + 1)
    except _DAMAGE:
        raise Refusal.because("This gzip file is damaged or incomplete.") from None
    if len(inside) > limit:
        raise Refusal.because(f"Once unpacked, the file is larger than the limit of {limit // MEGABYTE} MB.")
    return inside


def refuse_if_too_many(files: list[File]) -> None:
    """Raise a Refusal if there are too many files, or if together they are too large."""
    if len(files) > MAX_FILES:
        raise Refusal.because(f"Expected at most {MAX_FILES:,} files, found {len(files):,}.")
    refuse_if_too_large(sum(file.size for file in files))


def unpacked_size(part: File | Folder) -> int:
    """The bytes that a file or a folder counts for against the limit on unpacking."""
    if isinstance(part, File):
        return part.size
    return max(part.bytes_in_memory, sum(file.size for file in part.files.values()))


def refuse_if_too_large(size: int) -> None:
    """Raise a Refusal if this many bytes are more than we unpack."""
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal.because(f"Expected at most {limit} MB once unpacked, found {-(-size // MEGABYTE):,} MB.")


def unreadable(name: str, why: str) -> File:
    """Make a placeholder for a file that we could not open. Reading it raises a Refusal that says `why`."""

    def refuse() -> bytes:
        raise Refusal.because(why)

    return File(name, 0, refuse)


def _name_of(entry: ZipInfo) -> str:
    """A ZIP entry's name, decoded as UTF-8 where that is possible."""
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpack one file of a ZIP, no further than the size that it claims. Raises Unavailable if that fails."""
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
