"""A faster way than the engine to calculate the manager's run. A property test checks that both give the same run.

This module only counts teams; `crews` chooses their dwarves afterwards. It visits only the days on which something
happens, and only while teams are scarce. Once no pot can have to wait, each pot's remaining trips follow one another
without a gap, and their days are calculated directly.

That needs equal rests, no day off and no dragon. For any other company, these functions ask the engine.
"""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.crews import assign_teams
from webapp.simulations.gold.engine import run_to_end
from webapp.simulations.gold.rules import priority
from webapp.simulations.gold.schedule import Day, Plan, PotIndex, Schedule


def simulate(config: Config) -> Schedule:
    """Calculate the manager's whole run for a company without changes."""
    if config.needs_engine:
        return run_to_end(config)
    return assign_teams(config, managers_plan(config), by_manager=True)


def managers_plan(config: Config) -> Plan:
    """Calculate the pot and the day of each mission that the manager sends, without choosing the dwarves."""
    if config.needs_engine:
        schedule = run_to_end(config)
        return Plan(list(schedule.pots), list(schedule.left))
    manager = _Manager(config)
    pots: list[PotIndex] = []
    left: list[Day] = []
    for pot, day in manager.while_teams_are_scarce():
        pots.append(pot)
        left.append(day)
    later = manager.back_to_back()
    return Plan([*pots, *later.pots], [*left, *later.left])


def last_day(config: Config) -> Day:
    """Calculate the day on which the manager's run ends, without recording the run."""
    if config.needs_engine:
        return run_to_end(config).last_day
    manager = _Manager(config)
    deque(manager.while_teams_are_scarce(), maxlen=0)
    return max(manager.ends(), default=0)


class _Manager:
    """Schedules a company's trips as the manager does, counting teams instead of dwarves.

    Integers sort much faster than tuples, so a pair (key, pot) is stored as key * pot_count + pot.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.days = [pot.days for pot in config.pots]
        self.trips_left = config.trips()
        self.back_on = [0] * len(config.pots)

    def while_teams_are_scarce(self) -> Iterator[tuple[PotIndex, Day]]:
        """Yield the pot and day of each departure, until there are so many free teams that no pot will wait again."""
        config, days, trips_left, back_on = self.config, self.days, self.trips_left, self.back_on
        pot_count, turnaround = len(days), config.turnaround
        pots = [pot for pot in range(pot_count) if trips_left[pot]]
        pot_order = config.pot_order
        rank = [priority(pot_order, trip, trips_left[pot]) * pot_count + pot for pot, trip in enumerate(days)]
        rank_step = [(priority(pot_order, trip, 0) - priority(pot_order, trip, 1)) * pot_count for trip in days]
        waiting = sorted(rank[pot] for pot in pots)  # a heap
        out: list[int] = []  # a heap, by the day of return
        resting: deque[Day] = deque()  # the day on which each resting team is ready again
        ready = config.team_count
        # Served back to back, a pot keeps at most this many teams resting beside the one that is out.
        max_resting = [-(-turnaround // trip) for trip in days]
        enough = sum(max_resting[pot] for pot in pots)
        day = 0
        while True:
            while ready and waiting:
                pot = heappop(waiting) % pot_count
                ready -= 1
                trips_left[pot] -= 1
                back_on[pot] = back = day + days[pot]
                heappush(out, back * pot_count + pot)
                yield pot, day
            if not waiting and ready >= enough:
                return
            day = out[0] // pot_count if out else resting[0]
            if waiting and resting and resting[0] < day:
                day = resting[0]
            tomorrow = (day + 1) * pot_count
            while out and out[0] < tomorrow:
                pot = heappop(out) % pot_count
                resting.append(day + turnaround)
                if trips_left[pot]:
                    rank[pot] += rank_step[pot]
                    heappush(waiting, rank[pot])
                else:
                    enough -= max_resting[pot]
            while resting and resting[0] <= day:
                resting.popleft()
                ready += 1

    def ends(self) -> list[Day]:
        """For each pot, the day on which it is finished if it never waits for a team again."""
        return [back + trips * days for back, trips, days in zip(self.back_on, self.trips_left, self.days, strict=True)]

    def back_to_back(self) -> Plan:
        """The plan of the remaining missions, given that each pot gets a new team on the day its last one returns."""
        pot_count, ends = len(self.days), self.ends()
        if self.config.pot_order == "most-work":
            ranks = [-end for end in ends]  # on any one day, the pot that ends last is the one with most work left
        else:
            ranks = [priority(self.config.pot_order, days, 1) for days in self.days]
        ranked = sorted(range(pot_count), key=ranks.__getitem__)
        keys: list[int] = []
        for place, pot in enumerate(ranked):
            keys += range(self.back_on[pot] * pot_count + place, ends[pot] * pot_count, self.days[pot] * pot_count)
        keys.sort()
        return Plan([ranked[key % pot_count] for key in keys], [key // pot_count for key in keys])
