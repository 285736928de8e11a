"""What the solvers are given and what they answer. Any dwarf can replace any other, so they only count teams."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import chain, islice, repeat
from typing import Literal, NamedTuple

from webapp.formats.problems import Refusal
from webapp.simulations.gold.calendar import Calendar
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.days_off import days_lost
from webapp.simulations.gold.planning.workload import Workload
from webapp.simulations.gold.schedule import Day, MissionIndex, PotIndex, Schedule
from webapp.simulations.time_limit import SecondsLeft

Answer = list[PotIndex] | Literal["impossible", "unknown"]
"""A solver's answer. If the day can be reached, it lists the pot of each mission, in the sequence of departure."""

Solver = Callable[[Day, SecondsLeft], Answer]
"""A function that answers one question about a position: can all the gold be home by the given day?"""


def refuse_a_dragon(config: Config, tool: str) -> None:
    """Raise a Refusal if the company has a dragon on any day. `tool` names the feature that needs the solvers."""
    if Calendar(config).has_dragon:
        raise Refusal.because(f"{tool} can’t follow a dragon, because its thefts change how many trips a pot needs.")


class Position(NamedTuple):
    """The trips that remain to each pot, and the day on which each team and each pot is next free."""

    days: tuple[int, ...]  # of each pot's round trip
    rests: tuple[int, ...]  # for each pot, the days from a team's return until it is ready again
    day_off_every: int
    trips: tuple[int, ...]  # left for each pot
    teams_ready: tuple[Day, ...]  # sorted
    pots_free: tuple[Day, ...]
    busy_until: Day = 0  # the day on which the last team that has been sent is back

    @classmethod
    def at_the_start(cls, config: Config) -> "Position":
        """The position of a company on the morning of day 0. Raises a Refusal if it has a dragon."""
        refuse_a_dragon(config, "Best possible")
        days = tuple(pot.days for pot in config.pots)
        rests = tuple(map(config.turnaround_after, days))
        return cls(days, rests, config.day_off_every, tuple(config.trips()), (0,) * config.team_count, (0,) * len(days))

    @classmethod
    def of(cls, schedule: Schedule, day: Day, sent: MissionIndex) -> "Position":
        """The position of a run on `day`, after its first `sent` missions have left.

        No change may come after that day, and the run must have no dragon.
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
        return cls.at_the_start(config)._replace(
            trips=tuple(trips),
            teams_ready=tuple(sorted(ready)[size - 1 :: size]),
            pots_free=tuple(pots_free),
            busy_until=max(pots_free, default=day),
        )

    def pot_start(self, pot: PotIndex) -> Day:
        """The first day on which both this pot and a team are free. It may be a day off."""
        return max(self.pots_free[pot], self.teams_ready[0])

    def pot_ends(self) -> list[Day]:
        """For each pot, the day on which it would be finished if it never waited for a team.

        0 if it has no trips left.
        """
        pots = zip(map(self.pot_start, range(len(self.days))), self.trips, self.days, strict=True)
        return [
            start + trips * days + days_lost(start, trips, days, self.day_off_every) if trips else 0
            for start, trips, days in pots
        ]

    def team_days(self) -> int:
        """The days that the teams need in total for the remaining trips, counting the rest after each."""
        return sum(trips * (days + rest) for trips, days, rest in zip(self.trips, self.days, self.rests, strict=True))

    def last_rests(self) -> list[int]:
        """The longest rests that remain, one for each team, longest first. The run doesn't wait for a team's last rest.

        If there are fewer trips than teams, the shortest rest is repeated.
        """
        pots = sorted(
            ((rest, trips) for rest, trips in zip(self.rests, self.trips, strict=True) if trips), reverse=True
        )
        rests = chain(*(repeat(rest, trips) for rest, trips in pots), repeat(pots[-1][0] if pots else 0))
        return list(islice(rests, len(self.teams_ready)))

    def teams_bound(self) -> Day:
        """The earliest day by which the teams could make all remaining trips, if they shared the work perfectly."""
        needed, latest = self.team_days(), self.teams_ready[0] + self.team_days()
        teams = list(zip(self.teams_ready, self.last_rests(), strict=True))

        def room(end: Day) -> int:
            """The days that the teams have in total for trips and rest, if the run ends on day `end`."""
            return sum(end + rest - ready for ready, rest in teams if ready < end)

        return bisect_left(range(latest), needed, key=room) if needed else 0

    @property
    def is_uneven(self) -> bool:
        """Whether there are days off, or rests of different lengths."""
        return self.day_off_every > 0 or len(set(self.rests)) > 1

    def workload_bound(self) -> Day:
        """The earliest day by which the teams may fit in their `Workload`. 0 unless the position is uneven."""
        if not self.is_uneven or not any(self.trips):
            return 0
        pots = list(zip(self.trips, self.days, self.rests, strict=True))
        workload = Workload(pots, len(self.teams_ready), self.day_off_every)
        latest = self.teams_ready[0] + 2 * self.team_days()
        return bisect_left(range(latest), True, key=lambda end: workload.may_fit(self.teams_ready, end))

    def lower_bound(self) -> Day:
        """A day before which the run can't finish from this position, calculated without any search."""
        return max(self.busy_until, self.teams_bound(), self.workload_bound(), *self.pot_ends(), 0)
