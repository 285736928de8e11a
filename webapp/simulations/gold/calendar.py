"""A config's changes, by day. Dwarves and pots have their numbers from the start, also those that come later."""

from bisect import bisect_right
from typing import NamedTuple

from webapp.simulations.gold.config import Change, Config


class Dismissal(NamedTuple):
    """The days of a dwarf who is let go. One who is away then, on orders given by hand, first finishes the trip."""

    told_on: int
    gone_on: int
    rested_on: int


class Calendar:
    def __init__(self, start: Config) -> None:
        self.start, self.changes = start, sorted(start.changes, key=lambda change: change.day)
        self.days = [change.day for change in self.changes]
        self.hired_on: dict[int, int] = {}
        self.opens_on: dict[int, int] = {}
        dwarves, pots = start.dwarves, start.pots
        for change in self.changes:
            self.hired_on |= dict.fromkeys(range(len(dwarves), len(dwarves := dwarves + change.hire)), change.day)
            self.opens_on |= dict.fromkeys(range(len(pots), len(pots := pots + change.pots)), change.day)
        self._configs = [
            start.model_copy(update={"dwarves": dwarves, "pots": pots, "changes": ()}) if self.days else start
        ]
        for change in self.changes:
            self._configs.append(self._configs[-1].model_copy(update=change.rules))
        # The course's report has as many cells for each pot as this one's team.
        self.with_largest_team = max(self._configs, key=lambda era: era.team_size)

    def rules_on(self, day: int) -> Config:
        """With every dwarf and pot that there will be."""
        return self._configs[bisect_right(self.days, day)]

    def changes_on(self, day: int) -> list[Change]:
        return [change for change in self.changes if change.day == day]

    @property
    def last_day(self) -> int:
        return max(self.days, default=0)
