"""Helpers for writing English sentences."""

from collections.abc import Iterable, Sequence

_PLURALS = {"dwarf": "dwarves", "wolf": "wolves", "guess": "guesses"}


def count(number: int, noun: str) -> str:
    """A number with its noun in the singular or plural: "1 coin", "1,200 coins"."""
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def agree(number: int, one: str, many: str) -> str:
    """Choose the word that agrees with the number: `one` for 1, and otherwise `many`."""
    return one if number == 1 else many


def listing(first: Sequence[str], total: int | None = None) -> str:
    """Join items as "A, B and C". If they are only the first few of `total`, as "A, B and 7 more"."""
    items = list(first)
    if total is not None and total > len(items):
        items.append(f"{total - len(items):,} more")
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def shorten(text: str, length: int) -> str:
    """Cut the text to at most `length` characters. Text that was cut ends with "…"."""
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def printable(text: str) -> str:
    """Replace line breaks, control codes and other unprintable characters with spaces."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def list_names(names: Iterable[str]) -> str:
    """List the first ten names in alphabetical order, and count the rest. Semicolons separate names with commas."""
    ordered = sorted(names)
    if any("," in name for name in ordered[:10]):
        return "; ".join(ordered[:10]) + (f"; and {len(ordered) - 10:,} more" if ordered[10:] else "")
    return listing(ordered[:10], len(ordered))
