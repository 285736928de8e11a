"""A world as a program saves or prints it, which may be in a form of its own."""

import re

import numpy as np

from webapp.checking.crashes import without_trace
from webapp.formats import kinds
from webapp.formats.problems import Refusal
from webapp.simulations.life.files.pattern import Pattern
from webapp.simulations.life.files.reading import read_pattern, world_text

_LIVE, _DEAD = "*#OoXx@█■●", "._·□-"
_LONGEST_OWN_FORM = 2_000_000  # characters
_SIZE = re.compile(r"(\d{1,4})[ ,;x\t]+(\d{1,4})[ ,;\t]*")


def pattern_in(data: bytes) -> Pattern:
    """Read a save. A blank line in it is no row."""
    text = world_text(data)
    if len(text) <= _LONGEST_OWN_FORM:
        text = _without_its_size(text)
        if picture := _picture(_filled_lines(text)):
            return picture
    try:
        return read_pattern(text, skips_blank_lines=True)
    except kinds.WrongKind as wrong:
        raise kinds.OfAnother(wrong.found, "not a world that a Life program saved") from None
    except Refusal:
        if crash := without_trace(text[:20_000], text[:20_000].split("\n"))[0]:
            raise Refusal.because(f"{crash.sentence} {crash.meaning}".strip()) from None
        raise


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _without_its_size(text: str) -> str:
    rows = _filled_lines(text)
    if len(rows) > 3 and (size := _SIZE.fullmatch(rows[0].lstrip())):
        shape = [len(rows) - 1, len(re.sub(r"[ ,;\t]", "", rows[1]))]
        if sorted(map(int, size.groups())) == sorted(shape) and min(shape) > 2:
            return text.replace(rows[0], "", 1)
    return text


def _picture(rows: list[str]) -> Pattern | None:
    """One sign for the live cells and one for the dead, perhaps with a space after each."""
    rows = [row.rstrip() for row in rows]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    signs = set("".join(rows))
    if len(set(map(len, rows))) > 1 or len(signs) != 2 or not (signs & set(_LIVE) and signs & set(_DEAD)):
        return None
    return Pattern(np.array([[sign in _LIVE for sign in row] for row in rows]))
