"""Turn the bytes of any text file that people save into text with LF line ends."""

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
_SEARCH_CHUNK = 50_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;?]{0,30}[a-zA-Z]")
_OPENING_FENCE = re.compile(r"(\s*)```\w*(?=\n)")


class Empty(Refusal):
    """The refusal of a file that holds nothing but white space."""


def decode(data: bytes, limit: int = MAX_FILE_BYTES, *, captured: bool = False) -> str:
    """Decode a file to text, or raise a Refusal if it is too large, empty or not text.

    Callers need to read only `limit + 1` bytes. Set `captured` for a program's console output: colour codes are then
    removed, and bytes that can't be decoded are replaced instead of refused.
    """
    if len(data) > limit:
        raise Refusal.because(f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Refusal.because(f"This file is {kind}, not plain text. Save it as text or CSV.")
    # chardet names no encoding if it sees control codes. Those are refused below.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "cp1252"
    text = _unix_lines(data.decode(encoding, errors="replace")).replace("\ufeff", "")
    text = text.rstrip("\x1a")  # the end-of-file mark that DOS tools leave
    if captured:
        text = _COLOUR_CODE.sub("", text)
    if control := _first_control_code(text):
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
    text = _without_code_fence(text)
    if not text.strip():
        raise Empty.because("The file is empty.")
    return text


def _first_control_code(text: str) -> re.Match[str] | None:
    """Find the first character that plain text never holds."""
    # Search in chunks, because other threads can't run during one search.
    for start in range(0, len(text), _SEARCH_CHUNK):
        if found := _CONTROL.search(text, start, start + _SEARCH_CHUNK):
            return found
    return None


def _without_code_fence(text: str) -> str:
    """Remove the ``` lines around text that was copied from Markdown. The other lines keep their numbers."""
    opening = _OPENING_FENCE.match(text)
    if opening and text.rstrip().endswith("\n```"):
        return opening[1] + text.rstrip()[opening.end() : -len("```")]
    return text


def _unix_lines(text: str) -> str:
    """Change Windows and old Mac line ends to LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
