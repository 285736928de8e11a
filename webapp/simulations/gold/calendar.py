"""A company's changes, indexed by day.

Every dwarf and pot has its number from the start, even if it is hired or found on a later day.
"""

from bisect import bisect_right
from typing import NamedTuple

from webapp.simulations.gold.config import Change, Config


class Dismissal(NamedTuple):
    """The days on which a dwarf is let go, has left the company, and would have ended its rest.

    A dwarf who is away when it is let go first finishes its trip. Only orders given by hand can cause that.
    """

    told_on: int
    gone_on: int
    rested_on: int


class Calendar:
    """Looks up the rules in force on any day, and the day on which each new dwarf is hired or new pot is found."""

    def __init__(self, start: Config) -> None:
        self.start, self.changes = start, sorted(start.changes, key=lambda change: change.day)
        self.days = [change.day for change in self.changes]
        self.hired_on: dict[int, int] = {}
        self.opens_on: dict[int, int] = {}
        dwarves, pots = start.dwarves, start.pots
        for change in self.changes:
            self.hired_on |= {dwarf: change.day for dwarf, _ in enumerate(change.hire, len(dwarves))}
            self.opens_on |= {pot: change.day for pot, _ in enumerate(change.pots, len(pots))}
            dwarves, pots = dwarves + change.hire, pots + change.pots
        self._configs = [
            start.model_copy(update={"dwarves": dwarves, "pots": pots, "changes": ()}) if self.days else start
        ]
        for change in self.changes:
            self._configs.append(self._configs[-1].model_copy(update=change.rules))
        # The course's report needs a cell for each member of the largest team.
        self.with_largest_team = max(self._configs, key=lambda config: config.team_size)
        self.largest_load = max(config.capacity(config.team_size) for config in self._configs)
        self.has_days_off = any(config.day_off_every for config in self._configs)
        self.has_dragon = any(config.dragon_every for config in self._configs)

    def rules_on(self, day: int) -> Config:
        """A config with the rules in force on this day. It lists all dwarves and pots, also those that come later."""
        return self._configs[bisect_right(self.days, day)]

    def changes_on(self, day: int) -> list[Change]:
        """The changes that take effect on this day."""
        return [change for change in self.changes if change.day == day]

    @property
    def last_day(self) -> int:
        """The day of the last change, or 0 if there is none."""
        return max(self.days, default=0)
