"""The second half of the shortcut: choose the dwarves for each mission of a plan, and calculate their loads."""

from bisect import insort
from collections.abc import Sequence
from heapq import heappop, heappush
from operator import add

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, Plan, Schedule, Team


def assign_teams(config: Config, plan: Plan, *, by_manager: bool) -> Schedule:
    """Turn a plan into a full schedule, with each mission's team, return and load.

    The plan is not checked, and there must be no dragon.
    """
    returned = list(map(add, plan.left, map([pot.days for pot in config.pots].__getitem__, plan.pots)))
    turnarounds = [config.turnaround_after(pot.days) for pot in config.pots]
    ready_on = list(map(add, returned, map(turnarounds.__getitem__, plan.pots)))
    teams, numbers = (_fair_teams if config.crew == "fair" else _roster_teams)(config, plan.left, ready_on)
    coins = [config.capacity(config.team_size)] * len(returned)
    for pot, last in dict(zip(plan.pots, range(len(coins)), strict=True)).items():
        coins[last] = (config.pots[pot].coins - 1) % coins[last] + 1
    return Schedule(config, teams, (plan.pots, numbers, plan.left, returned, coins, ready_on), by_manager=by_manager)


def _roster_teams(config: Config, left: Sequence[Day], ready_again: list[Day]) -> tuple[list[Team], list[int]]:
    """Give each mission the first ready dwarves on the roster. Returns the teams, and each mission's team number.

    A team rests together, so it is always the same slice of the roster.
    """
    size, team_count = config.team_size, config.team_count
    ready = list(range(1 - team_count, 1))  # sorted and negated, so that the first team is the cheap one to pop
    sent: list[int] = []
    released = iter(sorted(range(len(left)), key=ready_again.__getitem__))
    mission = next(released, 0)
    for day in left:
        while ready_again[mission] <= day:  # the mission that leaves now is still to come, so this ends
            insort(ready, -sent[mission])
            mission = next(released)
        sent.append(-ready.pop())
    return [tuple(range(team * size, (team + 1) * size)) for team in range(team_count)], sent


def _fair_teams(config: Config, left: Sequence[Day], ready_again: list[Day]) -> tuple[list[Team], list[int]]:
    """Give each mission the ready dwarves with the fewest missions.

    Returns the teams, and each mission's team number.
    """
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
