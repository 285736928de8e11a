"""The rules played plainly, one day after another. It shares no code with the engine."""

from dataclasses import dataclass, field
from itertools import count
from math import ceil


@dataclass
class Today:
    day: int
    returns: list = field(default_factory=list)  # (pot, team, coins)
    assignments: list = field(default_factory=list)  # (pot, team), and no team for a pot left waiting
    vault: int = 0
    away: set = field(default_factory=set)
    resting: set = field(default_factory=set)


def play(config):
    size = config.team_size
    coins = [pot.coins for pot in config.pots]
    trips = [0] * len(config.dwarves)
    came_back = {}
    out = {}
    vault = 0
    days = []

    def urgency(pot):
        distance = config.pots[pot].days
        work = ceil(coins[pot] / size) * distance
        return {"listed": 0, "nearest": distance, "farthest": -distance, "most-work": -work}[config.pot_order]

    for day in count():
        today = Today(day)
        for pot in sorted(out):
            team, left = out[pot]
            if day == left + config.pots[pot].days:
                load = min(size, coins[pot])
                coins[pot] -= load
                vault += load
                came_back |= dict.fromkeys(team, day)
                del out[pot]
                today.returns.append((pot, team, load))
        if config.rest_days:
            today.resting = {dwarf for dwarf, back in came_back.items() if day - back <= config.rest_days}
        today.away = {dwarf for team, _ in out.values() for dwarf in team}
        for pot in sorted(range(len(coins)), key=urgency):
            if coins[pot] == 0 or pot in out:
                continue
            free = [dwarf for dwarf in range(len(trips)) if dwarf not in today.away | today.resting]
            if config.crew == "fair":
                free.sort(key=lambda dwarf: trips[dwarf])
            team = tuple(sorted(free[:size])) if len(free) >= size else ()
            today.assignments.append((pot, team))
            if team:
                out[pot] = (team, day)
                today.away |= set(team)
                for dwarf in team:
                    trips[dwarf] += 1
        today.vault = vault
        days.append(today)
        if not any(coins):
            return days


def missions(config):
    """(pot, team, left, returned, coins) in the order they leave."""
    days = play(config)
    loads = {(pot, today.day): load for today in days for pot, _, load in today.returns}
    return [
        (pot, team, today.day, today.day + config.pots[pot].days, loads[pot, today.day + config.pots[pot].days])
        for today in days
        for pot, team in today.assignments
        if team
    ]


def broken_rules(config, trips):
    """What is wrong with any list of (pot, team, left, returned, coins), whoever planned it."""
    broken = []
    remaining = [pot.coins for pot in config.pots]
    pot_free, dwarf_free = {}, {}
    for trip in sorted(trips, key=lambda trip: trip[2]):
        pot, team, left, returned, coins = trip
        checks = {
            "team size": len(set(team)) == len(team) == config.team_size,
            "unknown dwarf": all(0 <= dwarf < len(config.dwarves) for dwarf in team),
            "trip length": returned - left == config.pots[pot].days,
            "pot taken": left >= pot_free.get(pot, 0),
            "dwarf busy or resting": all(left >= dwarf_free.get(dwarf, 0) for dwarf in team),
            "load": 0 < coins == min(config.team_size, remaining[pot]),
        }
        broken += [(rule, trip) for rule, holds in checks.items() if not holds]
        remaining[pot] -= coins
        pot_free[pot] = returned
        dwarf_free |= dict.fromkeys(team, returned + config.rest_days + 1 if config.rest_days else returned)
    return broken + [("coins left", pot) for pot, coins in enumerate(remaining) if coins]


def trips_of(schedule):
    return [(mission.pot, mission.team, mission.left, mission.returned, mission.coins) for mission in schedule]
