"""Reads a world that a student's program saved or printed, also in a format of its own."""

import re

import numpy as np

from webapp.checking.crashes import without_trace
from webapp.formats import kinds
from webapp.formats.problems import Refusal
from webapp.simulations.life.files.pattern import Pattern
from webapp.simulations.life.files.reading import read_pattern, world_text
from webapp.simulations.life.grid import MAX_SIDE

_LIVE, _DEAD = "*#OoXx@█■●", "._·□-"
_MAX_CUSTOM_FORMAT_LENGTH = 2_000_000  # characters
_SIZE = re.compile(r"(\d{1,4})[ ,;x\t]+(\d{1,4})[ ,;\t]*")
_NULL = re.compile(r"^[01;, \t]*(?:null)+(?:[01;, \t]|$)", re.MULTILINE)
_NULL_ADVICE = (
    "The save has “null” where cells should be. Java writes that for a String or an array element that was never "
    'given a value. Start each row’s text as "", and fill every row and cell before you save.'
)


def read_saved_world(data: bytes) -> Pattern:
    """Read the cells from a file that a student's program saved, ignoring blank lines.

    Raises a Refusal if the file is not a world, for example if it holds a crash report.
    """
    text = world_text(data)
    if null := _NULL.search(text):
        raise Refusal.because(_NULL_ADVICE, text.count("\n", 0, null.start()) + 1)
    if len(text) <= _MAX_CUSTOM_FORMAT_LENGTH:
        text = _remove_size_line(text)
        if picture := _parse_picture(_nonblank_lines(text)):
            return picture
        if text.count(";") >= MAX_SIDE and not text.strip().strip("01;"):  # one line, too long for a world file
            cells = np.array([["1" in value for value in text.strip().removesuffix(";").split(";")]])
            return Pattern(cells, size=(cells.size, 1))
    try:
        return read_pattern(text, skips_blank_lines=True)
    except kinds.WrongKind as wrong:
        raise kinds.NotAnOutput(wrong.found, "not a world that a Life program saved") from None
    except Refusal:
        if crash := without_trace(text[:20_000], text[:20_000].split("\n"))[0]:
            raise Refusal.because(f"{crash.sentence} {crash.meaning}".strip()) from None
        raise


def _nonblank_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _remove_size_line(text: str) -> str:
    """Remove the first line if it only gives the width and height of the rows below it."""
    rows = _nonblank_lines(text)
    if len(rows) > 3 and (size := _SIZE.fullmatch(rows[0].lstrip())):
        shape = [len(rows) - 1, len(re.sub(r"[ ,;\t]", "", rows[1]))]
        if sorted(map(int, size.groups())) == sorted(shape) and min(shape) > 2:
            return text.replace(rows[0], "", 1)
    return text


def _parse_picture(rows: list[str]) -> Pattern | None:
    """Read rows drawn with one character for live cells and one for dead cells. Return None for other text.

    A space may follow each character.
    """
    rows = [row.rstrip() for row in rows]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    signs = set("".join(rows))
    if len(set(map(len, rows))) > 1 or len(signs) != 2 or not (signs & set(_LIVE) and signs & set(_DEAD)):
        return None
    return Pattern(np.array([[sign in _LIVE for sign in row] for row in rows]))
