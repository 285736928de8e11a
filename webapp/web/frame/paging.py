"""One page of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    size: int
    total: int

    @classmethod
    def nearest(cls, number: int, size: int, total: int) -> "Page":
        """Pages count from 1. One that doesn't exist becomes the first or the last."""
        return cls(max(1, min(number, -(-total // size))), size, total)

    @classmethod
    def holding(cls, position: int, size: int, total: int) -> "Page":
        return cls.nearest(position // size + 1, size, total)

    @property
    def positions(self) -> range:
        return range((self.number - 1) * self.size, min(self.number * self.size, self.total))

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.positions.start : self.positions.stop]

    @property
    def previous(self) -> int | None:
        return self.number - 1 or None

    @property
    def next(self) -> int | None:
        return self.number + 1 if self.positions.stop < self.total else None

    @property
    def last(self) -> int:
        return -(-self.total // self.size)

    @property
    def is_whole(self) -> bool:
        return self.total <= self.size
