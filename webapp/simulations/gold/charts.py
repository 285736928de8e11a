"""The coordinates of the timeline and of the vault chart, in percent. The pages and the HTML report draw them."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from webapp.formats.words import count
from webapp.simulations.charts import Tick, ticks
from webapp.simulations.gold.schedule import NOT_YET, Day, DwarfIndex, MissionIndex, PotIndex, Schedule

VAULT_POINTS = 120
_LETTER = 1.4  # the width of a letter on the narrowest timeline, in percent

Activity = Literal["trip", "rest", "wait"]


class Bar(NamedTuple):
    """One bar of the timeline: a trip, a rest or a wait. `x` and `width` are percentages."""

    kind: Activity
    pot: PotIndex
    x: float
    width: float
    label: str


def window_around(day: Day, last_day: Day, span: int) -> tuple[Day, Day]:
    """The first and last day of a timeline that is `span` days long and includes `day`.

    The window moves in steps of half its span, so it stays the same on most days.
    """
    first = max(0, min(day - day % (span // 2) - span // 4, last_day - span))
    return first, min(first + span, last_day)


class Timeline:
    """A chart of a run's trips, rests and waits from day `first` to day `last`."""

    def __init__(self, schedule: Schedule, first: Day, last: Day, title: str = "") -> None:
        self.schedule, self.first, self.last, self.title = schedule, first, last, title
        self._scale = 100 / max(1, last - first)

    @property
    def ticks(self) -> list[Tick]:
        """The labelled days on the timeline's axis."""
        return ticks(self.first, self.last, most=12)

    @property
    def changes(self) -> list[Day]:
        """The days on this timeline on which the company changes."""
        return [day for day in dict.fromkeys(self.schedule.calendar.days) if self.first <= day <= self.last]

    @property
    def days_off(self) -> list[tuple[float, float]]:
        """The horizontal position and the width of each day off on this timeline."""
        calendar = self.schedule.calendar
        days = range(self.first, self.last) if calendar.has_days_off else ()
        return [(self.at(day), round(self._scale, 2)) for day in days if calendar.rules_on(day).is_day_off(day)]

    def at(self, day: Day) -> float:
        """The horizontal position of a day on the timeline, in percent. A day outside it gets the nearer edge."""
        return round((min(max(day, self.first), self.last) - self.first) * self._scale, 2)

    def pot_bars(self, pot: PotIndex) -> tuple[Bar, ...]:
        """The bars of a pot's row: its trips, and the times when it waits for a team."""
        schedule, missions = self.schedule, self.schedule.by_pot[pot]
        first = bisect_right(missions, self.first, key=schedule.returned.__getitem__)
        free_since = schedule.returned[missions[first - 1]] if first else schedule.calendar.opens_on.get(pot, 0)
        bars: list[Bar] = []
        for mission in missions[first : schedule.count_started(missions, self.last) + 1]:
            left, returned = schedule.left[mission], schedule.returned[mission]
            bars += self._bar("wait", pot, free_since, left, "waits", "")
            bars += self._bar("trip", pot, left, returned, count(schedule.coins[mission], "coin"), "")
            free_since = returned
        ends_waiting = schedule.finished_on[pot] == NOT_YET or schedule.is_emptied_by_dragon(pot)
        if ends_waiting and (not missions or free_since == schedule.returned[missions[-1]]):
            bars += self._bar(
                "wait", pot, free_since, min(schedule.last_day, schedule.finished_on[pot] + 1), "waits", ""
            )
        return tuple(bars)

    def thefts(self, pot: PotIndex) -> list[float]:
        """The horizontal position of each day on this timeline on which the dragon robs this pot: that day's middle."""
        days = self.schedule.thefts.days_by_pot.get(pot, ())
        shown = days[bisect_left(days, self.first) : bisect_right(days, self.last)]
        return [round((self.at(day) + self.at(day + 1)) / 2, 2) for day in shown]

    def missions_of(self, dwarf: DwarfIndex) -> tuple[MissionIndex, ...]:
        """The numbers of a dwarf's missions whose trip or rest is visible on this timeline."""
        schedule, missions = self.schedule, self.schedule.by_dwarf[dwarf]
        first = bisect_right(missions, self.first, key=schedule.ready_on.__getitem__)
        return tuple(missions[first : schedule.count_started(missions, self.last)])

    def dwarf_bars(self, missions: tuple[MissionIndex, ...]) -> tuple[Bar, ...]:
        """The bars of a dwarf's row: a trip and a rest for each of these missions."""
        schedule = self.schedule
        bars: list[Bar] = []
        for mission in missions:
            pot, returned = schedule.pots[mission], schedule.returned[mission]
            bars += self._bar("trip", pot, schedule.left[mission], returned, f"pot {pot}", str(pot))
            bars += self._bar("rest", pot, returned, schedule.ready_on[mission], "rests", "")
        return tuple(bars)

    def _bar(self, kind: Activity, pot: PotIndex, start: Day, end: Day, label: str, short_label: str) -> list[Bar]:
        """Build the bar from day `start` to day `end`, cut to the timeline's days.

        Returns a list with that bar, or an empty list if the bar is outside the timeline.
        """
        days = min(end, self.last) - max(start, self.first)
        if days <= 0:
            return []
        width = round(days * self._scale, 2)
        fitting = label if width >= len(label) * _LETTER else short_label if width >= len(short_label) else ""
        return [Bar(kind, pot, self.at(start), width, fitting)]


class VaultChart:
    """A line chart of the coins in the vault on each day of a run. A long run is sampled at even intervals."""

    def __init__(self, schedule: Schedule, until: Day = 0) -> None:
        self.schedule, self._until = schedule, max(until, schedule.last_day)
        self._last_day, self._total = max(1, self._until), max(1, schedule.total_coins)

    @property
    def day_ticks(self) -> list[Tick]:
        """The labelled days on the horizontal axis."""
        return ticks(0, self._until, most=5)

    @property
    def coin_ticks(self) -> list[Tick]:
        """The labelled numbers of coins on the vertical axis."""
        return ticks(0, self.schedule.total_coins, most=5)

    @cached_property
    def line(self) -> str:
        """The chart's line as an SVG path."""
        steps = min(self._last_day, VAULT_POINTS)
        days = [step * self._last_day // steps for step in range(1, steps + 1)]
        days = days if self.schedule.today is None else [day for day in days if day <= self.schedule.today]
        move = "H{}V{}" if steps == self._last_day else "L{} {}"
        return "M0 100" + "".join(move.format(self.x(day), self.y(self.schedule.vault.total_on(day))) for day in days)

    def x(self, day: Day) -> float:
        """The horizontal position of a day, in percent from the left."""
        return round(100 * max(0, day) / self._last_day, 2)

    def y(self, coins: int) -> float:
        """The vertical position of a number of coins, in percent from the top."""
        return round(100 - 100 * coins / self._total, 2)
