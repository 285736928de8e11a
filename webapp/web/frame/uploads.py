"""Reads a text file that the visitor has uploaded or pasted."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import TypeVar

from flask import current_app, request
from werkzeug.datastructures import FileStorage

from webapp.formats.decoding import MAX_FILE_BYTES, MEGABYTE, decode
from webapp.formats.problems import Refusal
from webapp.formats.values import MAX_NAME_LENGTH
from webapp.formats.words import shorten

View = TypeVar("View")

NAME_FIELD = "file_name"


@dataclass(frozen=True, slots=True)
class Upload:
    """An uploaded or pasted file: its name, which may be empty, and its decoded text."""

    name: str
    text: str

    @property
    def stem(self) -> str:
        """The file's name without its extension."""
        return PureWindowsPath(self.name).stem


def receive(
    file: FileStorage | None,
    pasted: str | None,
    *,
    if_missing: str,
    limit: int = MAX_FILE_BYTES,
    text_of: Callable[[bytes, int], str] = decode,
) -> Upload:
    """Read the uploaded file, or else the pasted text. If there is neither, raise a Refusal that says `if_missing`.

    The file comes first because the text box may still hold an earlier attempt that was refused. `limit` is the most
    bytes that the file may have, and `text_of` decodes it.
    """
    if file:
        return Upload(file_name(file), text_of(file.read(limit + 1), limit))
    if not pasted or not pasted.strip():
        raise Refusal.because(if_missing)
    return Upload(_clean_name(request.form.get(NAME_FIELD, "")), decode(pasted.replace("\r\n", "\n").encode()))


def large_upload(max_bytes: int) -> Callable[[View], View]:
    """Make a decorator that lets one route accept a file of up to `max_bytes`, which is more than the others do."""

    def decorate(view: View) -> View:
        """Record the size limit on the view function, for `allow_large_uploads` to find."""
        view.max_bytes = max_bytes  # type: ignore[attr-defined]
        return view

    return decorate


def allow_large_uploads() -> None:
    """Raise this request's size limit if its route has `@large_upload`. This must run before the form is read."""
    if max_bytes := getattr(current_app.view_functions.get(request.endpoint or ""), "max_bytes", 0):
        request.max_content_length = max_bytes + MEGABYTE


def file_name(file: FileStorage) -> str:
    """Return an uploaded file's name, without its folders and safe to show."""
    return _clean_name(file.filename or "")


def uploaded_file_name(field: str) -> str:
    """Return the name of the file uploaded in this form field, or else the name kept from an earlier attempt."""
    return file_name(file) if (file := request.files.get(field)) else _clean_name(request.form.get(NAME_FIELD, ""))


def _clean_name(path: str) -> str:
    """Reduce a path to its file name, without unprintable characters and shortened if it is too long."""
    name = PureWindowsPath(path).name  # splits on both kinds of slash
    return shorten("".join(filter(str.isprintable, name)), MAX_NAME_LENGTH)
