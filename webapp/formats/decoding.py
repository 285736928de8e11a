"""The one decoder: any file, as people save it, becomes text with LF line ends."""

import codecs
import re

from webapp.formats.problems import Refusal

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 5 * MEGABYTE

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a workbook, a Word document or a ZIP",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_PIECE = 50_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;?]{0,30}[a-zA-Z]")
_OPENING_FENCE = re.compile(r"(\s*)```\w*(?=\n)")
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe2-\xe9](?!\xa0\xa0)[\x80-\xbf]{2}|\A\xef\xbb\xbf")


def decode(data: bytes, limit: int = MAX_FILE_BYTES, *, captured: bool = False) -> str:
    """The text of a file. Read at most `limit + 1` bytes of it to pass here.

    Text `captured` from a console may hold colour codes and undecodable accents, which nobody could retype.
    """
    if len(data) > limit:
        raise Refusal.because(f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Refusal.because(f"This file is {kind}, not plain text. Save it as text or CSV.")
    encoding = _encoding(data)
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
        raise Refusal.because("The file is empty.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its digits and line ends.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > max(4 * min(even, odd), len(data) // 20):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Reading a partly UTF-8 file as Windows-1252 would garble its names without a word.
        return "utf-8" if _UTF8_LETTER.search(data) else "cp1252"
    return "utf-8"


def _unfenced(text: str) -> str:
    """Without the ``` lines that come along from a Markdown page. The other lines keep their numbers."""
    opening = _OPENING_FENCE.match(text)
    if opening and text.rstrip().endswith("\n```"):
        return opening[1] + text.rstrip()[opening.end() : -len("```")]
    return text


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
