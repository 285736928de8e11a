"""Splits a long list into pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Page:
    """One page of a list: its `number`, counted from 1, the `size` of a full page, and the list's `total` length."""

    number: int
    size: int
    total: int

    @classmethod
    def nearest(cls, number: int, size: int, total: int) -> "Page":
        """Return the page with this number, or the first or last page if there is no such page."""
        return cls(max(1, min(number, -(-total // size))), size, total)

    @classmethod
    def containing(cls, position: int, size: int, total: int) -> "Page":
        """Return the page that holds the item at `position`, counted from 0."""
        return cls.nearest(position // size + 1, size, total)

    @property
    def positions(self) -> range:
        """The positions in the whole list of this page's items, counted from 0."""
        return range((self.number - 1) * self.size, min(self.number * self.size, self.total))

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        """Return this page's slice of the whole list."""
        return items[self.positions.start : self.positions.stop]

    @property
    def previous(self) -> int | None:
        """The number of the page before this one. None on the first page."""
        return self.number - 1 or None

    @property
    def next(self) -> int | None:
        """The number of the page after this one. None on the last page."""
        return self.number + 1 if self.positions.stop < self.total else None

    @property
    def last(self) -> int:
        """The number of the last page."""
        return -(-self.total // self.size)

    @property
    def is_whole(self) -> bool:
        """Whether the whole list fits on one page."""
        return self.total <= self.size
