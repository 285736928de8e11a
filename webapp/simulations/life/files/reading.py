"""Reads a world file in any supported format. The format is detected from the content, not from the file's name."""

import re

from webapp.formats import archives, kinds
from webapp.formats.decoding import MEGABYTE, decode
from webapp.formats.problems import Refusal, describe
from webapp.simulations.life.files import macrocell, mcell, plaintext, rle, sheets
from webapp.simulations.life.files.pattern import Pattern

MAX_WORLD_BYTES = 40 * MEGABYTE  # the largest world takes 32 MB as CSV
MAX_LINES = 1_000_000

_SHEET_ROW = re.compile(
    r'sep=.|[;,"\s]*([+-]?[0-9][0-9.]*(e[+-]?[0-9]+)?|true|false)"?\s*([;,\t].*| [0-9][0-9.e+ ]*)?', re.IGNORECASE
)
_RUNS = re.compile(r"[0-9boxyzA.$\s]*(!.*)?")


def world_text(data: bytes, limit: int = MAX_WORLD_BYTES) -> str:
    """Decode the bytes of a world file, unpacking gzip if needed. Raise a Refusal for a ZIP or a file above `limit`.

    The limit applies both before and after unpacking, so a caller needs to read only `limit + 1` bytes.
    """
    if archives.is_zip(data):
        raise Refusal.because("This is a ZIP or a workbook, not plain text. Unpack the pattern, or save it as CSV.")
    return decode(archives.gunzipped(data, limit), limit)


def read_pattern(text: str, *, skips_blank_lines: bool = False) -> Pattern:
    """Parse the text of a world file in any supported format, or raise a Refusal.

    In a CSV file, a blank line between rows is a row of dead cells, unless `skips_blank_lines` is set.
    """
    with kinds.expecting(kinds.WORLD, text):
        return _detect_and_read(text, skips_blank_lines)


def _detect_and_read(text: str, skips_blank_lines: bool) -> Pattern:
    """Detect a world file's format from its first lines, and read it with that format's reader."""
    if text.count("\n") > MAX_LINES:
        raise Refusal.because(f"The file has more than {MAX_LINES:,} lines.")
    lines = text.split("\n")
    start = next((at for at, line in enumerate(lines) if line.strip()[:1] not in ("", "#", "!")), len(lines))
    opening, first = [line.strip() for line in lines[:start]], "".join(lines[start : start + 1]).strip()[:20_000]
    version = next((line[:10].lower() for line in opening if line.lower().startswith("#life")), "")

    if first.startswith(macrocell.OPENING):
        return macrocell.read_macrocell(lines)
    if any(line.lower().startswith(mcell.OPENING) for line in opening):
        return mcell.read_mcell(lines)
    if rle.HEADER.match(first):
        return rle.read_rle([*opening, first], "\n".join(lines[start + 1 :]))
    if version == "#life 1.06" or re.fullmatch(r"-?[0-9]+ +-?[0-9]+", first):
        return plaintext.read_life_106(lines)
    if version == "#life 1.05" or (plaintext.PICTURE_ROW.fullmatch(first) and "#P" in [line[:2] for line in opening]):
        return plaintext.read_life_105(lines)
    if not first:
        raise Refusal.because("The file holds only comments and blank lines.")
    if _SHEET_ROW.fullmatch(first):
        if first.isdigit() and len(first) > 1:
            raise Refusal.because("Expected ; between the cells of a row, found digits alone.", start + 1)
        return sheets.read_world(lines, skips_blank_lines=skips_blank_lines)
    if plaintext.PICTURE_ROW.fullmatch(first):
        return plaintext.read_cells(lines)
    if _RUNS.fullmatch(first) and re.search("[$!]|[0-9][bo]", first):
        return rle.read_rle(opening, "\n".join(lines[start:]))
    if re.search(r"(?m)^(?:local g = golly\(\)|import golly|from glife )", text[:20_000]):
        raise Refusal.because("This is a script for Golly, and no code runs here. Run it there, and save the pattern.")
    formats = "a world as CSV, RLE, macrocell, MCell, .cells, Life 1.05 or Life 1.06"
    raise Refusal.because(f"Expected {formats}, found {describe(first)}.", start + 1)
