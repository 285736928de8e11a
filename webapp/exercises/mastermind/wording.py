"""The words in which a Mastermind program may print its scores and the end of the game."""

import re
from collections.abc import Sequence
from itertools import permutations

Pegs = tuple[int, int]  # black and white

# The kit's runners use these patterns too, so Java 8 and Python 3.8 must read them in the same way.
ENDINGS = {
    "lost": r"\b((?<!\bto )lose|lost|(not|n.t) (win|won))\b",
    "won": r"(?<!\bto )\b(wins?|won)\b",  # a prompt may say "3 tries left to win"
}
_GAP = r"[^\S\n]{{0,40}}"
_COUNTS = rf"\b{{colour}}s?(?: pegs?)?{_GAP}(?:[:=]{_GAP})?({{count}})\b", rf"\b({{count}}){_GAP}{{colour}}"
_OTHER_WORDS = r"(?:(?!black|white)[^\n]){0,200}?"
_BETWEEN_COUNTS = rf"(?:.*?|{_OTHER_WORDS}\n{_OTHER_WORDS})"  # they are on one line, or each is alone on its line
_COLOURS = "black", "white"


def read_scores(lines: Sequence[str]) -> dict[int, list[Pegs]]:
    """Find the scores in lower-case lines. Each has the ways to read it, under the index of its last line.

    If no line has a whole score, each score may take two lines. Then no count may be left over.
    """
    if found := {index: pegs for index, line in enumerate(lines) if (pegs := _read_pegs(line))}:
        return found
    halves = [i for i, line in enumerate(lines) if any(_count(form, it, line) for form in _COUNTS for it in _COLOURS)]
    pairs = zip(halves[::2], halves[1::2], strict=False)
    found = {last: _read_pegs(f"{lines[first]}; {lines[last]}") for first, last in pairs if last == first + 1}
    return found if all(found.values()) and 2 * len(found) == len(halves) else {}


def read_ending(text: str) -> str | None:
    """Whether the text says "won" or "lost". It is "" if the text has no words, and None if we don't know them."""
    said = (ending for ending, pattern in ENDINGS.items() if re.search(pattern, text))
    return next(said, None if re.search(r"[^\W\d]{3}", text) else "")


def score_pattern(pegs: Pegs) -> str:
    """Make a regular expression for this score, in each wording that `read_scores` reads."""
    return "|".join(
        _BETWEEN_COUNTS.join(form.format(colour=colour, count=count) for colour, count in both)
        for form in _COUNTS
        for both in permutations(zip(_COLOURS, pegs, strict=True))
    )


def _read_pegs(line: str) -> list[Pegs]:
    """List the ways to read a line as a score, such as "black: 2, white: 1" or "2 black and 1 white"."""
    found = ([_count(form, colour, line) for colour in _COLOURS] for form in _COUNTS)
    return [(int(black[1]), int(white[1])) for black, white in found if black and white]


def _count(form: str, colour: str, line: str) -> re.Match[str] | None:
    """Find the number of pegs of one colour in a line."""
    return re.search(form.format(colour=colour, count=r"\d\d?"), line)
