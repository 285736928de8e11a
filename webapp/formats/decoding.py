"""The one decoder: any file, as people save it, becomes text with LF line ends."""

import re

import chardet

from webapp.formats.problems import Refusal

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 5 * MEGABYTE

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DOCUMENTS = {
    b"PK\x03\x04": "a workbook, a Word document or a ZIP",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document",
    b"\x1f\x8b": "packed with gzip",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_PIECE = 50_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;?]{0,30}[a-zA-Z]")
_OPENING_FENCE = re.compile(r"(\s*)```\w*(?=\n)")


class Empty(Refusal):
    """The file holds nothing but white space."""


def decode(data: bytes, limit: int = MAX_FILE_BYTES, *, captured: bool = False) -> str:
    """The text of a file. Read at most `limit + 1` bytes of it to pass here.

    Text `captured` from a console may hold colour codes and undecodable accents, which nobody could retype.
    """
    if len(data) > limit:
        raise Refusal.because(f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Refusal.because(f"This file is {kind}, not plain text. Save it as text or CSV.")
    # chardet names no encoding where it sees control codes. Those are judged below.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "cp1252"
    text = _unix_lines(data.decode(encoding, errors="replace")).replace("\ufeff", "")
    text = text.rstrip("\x1a")  # the end-of-file mark that DOS tools leave
    if captured:
        text = _COLOUR_CODE.sub("", text)
    # A piece at a time, as other requests can't run during a search.
    if control := next(
        filter(None, (_CONTROL.search(text, at, at + _PIECE) for at in range(0, len(text), _PIECE))), None
    ):
        raise Refusal.because(
            f"This looks like a binary file, not text: it holds the control code {ord(control[0])}.",
            line=text.count("\n", 0, control.start()) + 1,
        )
    try:
        data.decode(encoding, errors="replace" if captured else "strict")
    except UnicodeDecodeError as error:
        before = _unix_lines(error.object[: error.start].decode(encoding, errors="replace"))
        raise Refusal.because(
            "The file mixes text encodings or is damaged here. Retype the line and save as UTF-8.",
            line=before.count("\n") + 1,
        ) from None
    text = _unfenced(text)
    if not text.strip():
        raise Empty.because("The file is empty.")
    return text


def _unfenced(text: str) -> str:
    """Without the ``` lines that come along from a Markdown page. The other lines keep their numbers."""
    opening = _OPENING_FENCE.match(text)
    if opening and text.rstrip().endswith("\n```"):
        return opening[1] + text.rstrip()[opening.end() : -len("```")]
    return text


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
