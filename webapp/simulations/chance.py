"""Seeded random numbers that are the same in every Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """A random generator that uses only `Random.random`, the one method whose results Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Return a random whole number from `low` to `high`, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """Return a new list of the items in a random order."""
        return sorted(items, key=lambda _: self.fraction())
