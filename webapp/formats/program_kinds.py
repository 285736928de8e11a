"""Recognise which exercise a program is for, by the words in its source."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_HEAD = 250_000  # bytes, of all the sources together
_ENOUGH_WORDS = 3
_CHANCE_WORDS = 1  # any program may have this many of another exercise's words


class ProgramKind(NamedTuple):
    """The programs for one exercise. Its `words` are regular expressions in lower case, with spaces between."""

    exercise: str
    title: str
    words: str

    def count_words(self, source: str) -> int:
        """Count how many of the words occur in this source."""
        return sum(re.search(word, source) is not None for word in self.words.split())


KINDS = (
    ProgramKind("gold", "Gold Fetchers", "dwar[fv] (?<![a-z])pots?(?![a-z]) vault coin gold team"),
    ProgramKind(
        "hatchery",
        "the fish hatchery",
        "hatcher technician quarter warehouse fertili[sz]er bankrupt fish|species wage supplier|vendor cash",
    ),
    ProgramKind(
        "life",
        "the Game of Life",
        "neighbou?r alive|dead|living cell grid|world|board surviv|birth|born generation life|conway looping|toroid",
    ),
    ProgramKind("mastermind", "Mastermind", "mastermind guess pegs?(?![a-z]) black white(?!space)"),
)


def other_than(exercise: str, sources: Iterable[bytes]) -> ProgramKind | None:
    """The kind of program that these sources clearly are. None if they may be for `exercise`, or we can't tell."""
    source = b"\n".join(each[:_HEAD] for each in sources)[:_HEAD].decode("ascii", "ignore").lower()
    counts = {kind: kind.count_words(source) for kind in KINDS}
    if not any(kind.exercise == exercise and counts[kind] <= _CHANCE_WORDS for kind in KINDS):
        return None
    likeliest = max(KINDS, key=counts.__getitem__)
    return likeliest if counts[likeliest] >= _ENOUGH_WORDS else None
