"""What the solvers are given and what they answer. Any dwarf can replace any other, so they only count teams."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Literal, NamedTuple

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, MissionIndex, PotIndex, Schedule
from webapp.simulations.time_limit import SecondsLeft

Answer = list[PotIndex] | Literal["impossible", "unknown"]
"""A solver's answer. If the day can be reached, it lists the pot of each mission, in the sequence of departure."""

Solver = Callable[[Day, SecondsLeft], Answer]
"""A function that answers one question about a position: can all the gold be home by the given day?"""


class Position(NamedTuple):
    """The trips that remain to each pot, and the day on which each team and each pot is next free."""

    days: tuple[int, ...]  # of each pot's round trip
    rest: int  # the days from a team's return until it may leave again
    trips: tuple[int, ...]  # left for each pot
    teams_ready: tuple[Day, ...]  # sorted
    pots_free: tuple[Day, ...]
    busy_until: Day = 0  # the day on which the last team that has been sent is back

    @classmethod
    def at_the_start(cls, config: Config) -> "Position":
        """The position of a company on the morning of day 0."""
        days = tuple(pot.days for pot in config.pots)
        return cls(days, config.turnaround, tuple(config.trips()), (0,) * config.team_count, (0,) * len(days))

    @classmethod
    def of(cls, schedule: Schedule, day: Day, sent: MissionIndex) -> "Position":
        """The position of a run on `day`, after its first `sent` missions have left.

        No change may come after that day.
        """
        config = schedule.calendar.rules_on(day)
        size, trips, pots_free, ready = config.team_size, [], [], []
        for pot, missions in enumerate(schedule.by_pot):
            started = bisect_left(missions, sent)
            trips.append(config.trips_for(config.pots[pot].coins - schedule.coins_taken_from(pot, started)))
            pots_free.append(max(day, schedule.returned[missions[started - 1]]) if started else day)
        for dwarf, missions in enumerate(schedule.by_dwarf):
            if dwarf not in schedule.let_go:
                started = bisect_left(missions, sent)
                ready.append(max(day, schedule.ready_on[missions[started - 1]]) if started else day)
        days, teams = tuple(pot.days for pot in config.pots), tuple(sorted(ready)[size - 1 :: size])
        return cls(days, config.turnaround, tuple(trips), teams, tuple(pots_free), max(pots_free, default=day))

    def pot_ends(self) -> list[Day]:
        """For each pot, the day on which it would be finished if it never waited for a team.

        0 if it has no trips left.
        """
        pots = zip(self.pots_free, self.trips, self.days, strict=True)
        return [max(free, self.teams_ready[0]) + trips * days if trips else 0 for free, trips, days in pots]

    def team_days(self) -> int:
        """The days that the teams need in total for the remaining trips, counting the rest after each."""
        return sum(trips * (days + self.rest) for trips, days in zip(self.trips, self.days, strict=True))

    def teams_bound(self) -> Day:
        """The earliest day by which the teams could make all remaining trips, if they shared the work perfectly."""
        needed, latest = self.team_days(), self.teams_ready[0] + self.team_days()

        def room(end: Day) -> int:
            """The days that the teams have in total for trips and rest, if the run ends on day `end`."""
            return sum(end + self.rest - ready for ready in self.teams_ready if ready < end)

        return bisect_left(range(latest), needed, key=room) if needed else 0

    def lower_bound(self) -> Day:
        """A day before which the run can't finish from this position, calculated without any search."""
        return max(self.busy_until, self.teams_bound(), *self.pot_ends(), 0)
