"""The record of the coins that the dragon has taken."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property


class Thefts:
    """The day and the pot of each coin that the dragon took, sorted by day and then by pot."""

    def __init__(self, days: Iterable[int] = (), pots: Iterable[int] = ()) -> None:
        self.days, self.pots = array("q", days), array("i", pots)

    def __copy__(self) -> "Thefts":
        return Thefts(self.days, self.pots)

    def __len__(self) -> int:
        return len(self.days)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.days, self.pots, strict=True)

    def add(self, day: int, pots: Sequence[int]) -> None:
        """Record that the dragon took one coin from each of these pots. `day` must be later than all earlier ones."""
        self.days.extend([day] * len(pots))
        self.pots.extend(pots)
        vars(self).pop("days_by_pot", None)

    def on(self, day: int) -> list[int]:
        """The pots that lose a coin on this day."""
        return list(self.pots[bisect_left(self.days, day) : bisect_right(self.days, day)])

    def hoard_on(self, day: int) -> int:
        """The number of coins that the dragon has at the end of this day."""
        return bisect_right(self.days, day)

    def taken_from(self, pot: int, day: int) -> int:
        """The number of coins that one pot has lost by the end of this day."""
        return bisect_right(self.days_by_pot.get(pot, ()), day)

    @cached_property
    def days_by_pot(self) -> Mapping[int, Sequence[int]]:
        """For each pot that lost coins, the days on which it lost them."""
        days: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        for day, pot in self:
            days[pot].append(day)
        return dict(days)
