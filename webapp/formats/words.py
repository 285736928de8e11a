"""Small pieces of English."""

from collections.abc import Sequence

_PLURALS = {"dwarf": "dwarves", "wolf": "wolves", "guess": "guesses"}


def count(number: int, noun: str) -> str:
    """1 coin, 1,200 coins."""
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def agree(number: int, one: str, many: str) -> str:
    return one if number == 1 else many


def listing(first: Sequence[str], total: int | None = None) -> str:
    """A, B and C; or A, B and 7 more, when `first` are the first few of `total`."""
    items = list(first)
    if total is not None and total > len(items):
        items.append(f"{total - len(items):,} more")
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def printable(text: str) -> str:
    """One line with nothing that a terminal would act on, or that can't be written as UTF-8."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
