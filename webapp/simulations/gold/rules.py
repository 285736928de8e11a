"""The rules: when each mission leaves, and who goes.

Dwarves are interchangeable, so the two questions are answered one after the other. Both step from one
mission to the next, never from day to day, so that idle stretches cost nothing.
"""

from collections.abc import Sequence
from heapq import heappop, heappush, heapreplace

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, PotIndex, Schedule, Team


def simulate(config: Config) -> Schedule:
    """The whole run, as the manager plays it."""
    return staff(config, *departures(config))


def priority(config: Config, pot: PotIndex, trips_left: int) -> int:
    """Waiting pots are served lowest priority first; ties go to the pot listed first."""
    days = config.pots[pot].days
    return {"listed": 0, "nearest": days, "farthest": -days, "most-work": -trips_left * days}[config.pot_order]


def departures(config: Config) -> tuple[list[PotIndex], list[Day]]:
    """The pot and the day of every mission, in the order they leave."""
    pot_count, turnaround = len(config.pots), config.turnaround
    trips_left = config.trips()
    days = [pot.days for pot in config.pots]
    # Heaps of plain integers are much quicker than heaps of tuples: each entry is key * pot_count + pot.
    rank = [priority(config, pot, trips) * pot_count + pot for pot, trips in enumerate(trips_left)]
    rank_step = [(priority(config, pot, 0) - priority(config, pot, 1)) * pot_count for pot in range(pot_count)]
    waiting = sorted(rank[pot] for pot in range(pot_count) if trips_left[pot])
    occupied: list[int] = []  # by the day their team is back
    teams_ready = [0] * config.team_count
    pots: list[PotIndex] = []
    left: list[Day] = []
    day = 0
    while waiting or occupied:
        day = max(day, teams_ready[0], 0 if waiting else occupied[0] // pot_count)
        while occupied and occupied[0] // pot_count <= day:
            heappush(waiting, rank[heappop(occupied) % pot_count])
        pot = heappop(waiting) % pot_count
        pots.append(pot)
        left.append(day)
        heapreplace(teams_ready, day + days[pot] + turnaround)
        trips_left[pot] -= 1
        if trips_left[pot]:
            rank[pot] += rank_step[pot]
            heappush(occupied, (day + days[pot]) * pot_count + pot)
    return pots, left


def staff(config: Config, pots: Sequence[PotIndex], left: Sequence[Day]) -> Schedule:
    """Give each departure its team."""
    busy_for = [pot.days + config.turnaround for pot in config.pots]
    ready_again = [day + busy_for[pot] for pot, day in zip(pots, left, strict=True)]
    pick_teams = _fair_teams if config.crew == "fair" else _roster_teams
    return Schedule(config, pots, left, *pick_teams(config, left, ready_again))


def _roster_teams(config: Config, left: Sequence[Day], ready_again: list[Day]) -> tuple[list[Team], list[int]]:
    """The first available dwarves. A team rests together, so it is always the same slice of the roster."""
    size, team_count = config.team_size, config.team_count
    ready = list(range(team_count))
    busy: list[int] = []
    sent = []
    for day, free_on in zip(left, ready_again, strict=True):
        while busy and busy[0] // team_count <= day:
            heappush(ready, heappop(busy) % team_count)
        team = heappop(ready)
        sent.append(team)
        heappush(busy, free_on * team_count + team)
    return [tuple(range(team * size, (team + 1) * size)) for team in range(team_count)], sent


def _fair_teams(config: Config, left: Sequence[Day], ready_again: list[Day]) -> tuple[list[Team], list[int]]:
    """The available dwarves with the fewest missions so far, ties in roster order."""
    dwarves = list(range(len(config.dwarves)))
    ready = dwarves.copy()  # each entry is missions so far * len(dwarves) + dwarf
    busy: list[tuple[Day, list[int]]] = []
    numbers: dict[Team, int] = {}
    sent = []
    for day, free_on in zip(left, ready_again, strict=True):
        while busy and busy[0][0] <= day:
            for entry in heappop(busy)[1]:
                heappush(ready, entry + len(dwarves))
        picked = [heappop(ready) for _ in range(config.team_size)]
        heappush(busy, (free_on, picked))
        team = tuple(sorted([dwarves[entry % len(dwarves)] for entry in picked]))
        sent.append(numbers.setdefault(team, len(numbers)))
    return list(numbers), sent
