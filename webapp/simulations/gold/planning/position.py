"""What the solvers know of a run: dwarves are interchangeable, so they count teams."""

from bisect import bisect_left
from typing import NamedTuple

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, MissionIndex, Schedule


class Position(NamedTuple):
    """The work that is left, and when its teams and pots are free for it."""

    days: tuple[int, ...]  # of each pot's round trip
    rest: int  # from a return to the next start
    trips: tuple[int, ...]
    teams_ready: tuple[Day, ...]  # sorted
    pots_free: tuple[Day, ...]
    busy_until: Day = 0  # with what is under way

    @classmethod
    def at_the_start(cls, config: Config) -> "Position":
        days = tuple(pot.days for pot in config.pots)
        return cls(days, config.turnaround, tuple(config.trips()), (0,) * config.team_count, (0,) * len(days))

    @classmethod
    def of(cls, schedule: Schedule, day: Day, sent: MissionIndex) -> "Position":
        """On a day with no change still to come, once so many missions have left."""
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
        """When each pot would be done if it never waited."""
        pots = zip(self.pots_free, self.trips, self.days, strict=True)
        return [max(free, self.teams_ready[0]) + trips * days if trips else 0 for free, trips, days in pots]

    def team_days(self) -> int:
        return sum(trips * (days + self.rest) for trips, days in zip(self.trips, self.days, strict=True))

    def teams_bound(self) -> Day:
        """The teams share all the walking, and all the rest but their last."""
        needed, latest = self.team_days(), self.teams_ready[0] + self.team_days()

        def room(end: Day) -> int:
            return sum(end + self.rest - ready for ready in self.teams_ready if ready < end)

        return bisect_left(range(latest), needed, key=room) if needed else 0

    def lower_bound(self) -> Day:
        return max(self.busy_until, self.teams_bound(), *self.pot_ends(), 0)
