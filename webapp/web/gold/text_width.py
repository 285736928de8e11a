"""Shorten names to the room that the map has for them. Text in an SVG is not wrapped or cut off by the browser."""

import unicodedata
from functools import lru_cache

# Widths in ems, measured in the map's bold font.
_WIDTHS = {
    **dict.fromkeys("ijlI.,'’ ", 0.3),
    **dict.fromkeys("frt-", 0.41),
    **dict.fromkeys("csz", 0.49),
    **dict.fromkeys("aekvxy", 0.56),
    "…": 0.78,
    **dict.fromkeys("mwMæœ", 0.9),
    **dict.fromkeys("WÆŒ@", 1.12),
}
_SMALL, _CAPITAL, _FULL_WIDTH = 0.61, 0.75, 1.2


@lru_cache(maxsize=4096)
def fitted(text: str, ems: float) -> str:
    """Shorten the text, ending it with "…", if it is wider than this many ems in the map's font."""
    if width(text) <= ems:
        return text
    while len(text) > 1 and width(f"{text}…") > ems:
        text = text[:-1].rstrip()
    return f"{text}…"


def width(text: str) -> float:
    """Estimate the width of the text in ems, in the map's font."""
    return sum(_letter_width(letter) for letter in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    """Estimate the width of one character in ems. An accent has no width."""
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return _FULL_WIDTH
    plain = unicodedata.normalize("NFD", letter)[0]
    return _WIDTHS.get(plain, _CAPITAL if plain.isupper() else _SMALL)
