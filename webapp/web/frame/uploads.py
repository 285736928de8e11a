"""A text file that is chosen, dropped or pasted."""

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
    name: str
    text: str

    @property
    def stem(self) -> str:
        return PureWindowsPath(self.name).stem


def receive(
    file: FileStorage | None,
    pasted: str | None,
    *,
    if_missing: str,
    limit: int = MAX_FILE_BYTES,
    text_of: Callable[[bytes, int], str] = decode,
) -> Upload:
    """A chosen file wins over the text box, which may still hold an earlier, refused attempt and its name."""
    if file:
        return Upload(file_name(file), text_of(file.read(limit + 1), limit))
    if not pasted or not pasted.strip():
        raise Refusal.because(if_missing)
    return Upload(_tidy(request.form.get(NAME_FIELD, "")), decode(pasted.replace("\r\n", "\n").encode()))


def large_upload(most_bytes: int) -> Callable[[View], View]:
    """Lets one route take a larger file than the others."""

    def marked(view: View) -> View:
        view.most_bytes = most_bytes  # type: ignore[attr-defined]
        return view

    return marked


def allow_large_uploads() -> None:
    """Must run before anything reads the form."""
    if most_bytes := getattr(current_app.view_functions.get(request.endpoint or ""), "most_bytes", 0):
        request.max_content_length = most_bytes + MEGABYTE


def file_name(file: FileStorage) -> str:
    return _tidy(file.filename or "")


def name_to_keep(field: str) -> str:
    """The name of the file whose text is in the box to be mended."""
    return file_name(file) if (file := request.files.get(field)) else _tidy(request.form.get(NAME_FIELD, ""))


def _tidy(path: str) -> str:
    name = PureWindowsPath(path).name  # splits on both kinds of slash
    return shorten("".join(filter(str.isprintable, name)), MAX_NAME_LENGTH)
