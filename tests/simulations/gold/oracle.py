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
    is_day_off: bool = False  # then every pot with coins and no team is left waiting
    thefts: list = field(default_factory=list)  # the pots that lose a coin
    coins: list = field(default_factory=list)  # in each pot in the evening, with the loads that are not home yet


def is_one_of_every(period, day):
    return period != 0 and day % period == period - 1


def rest_after(trip_days, rest_days, extra_rest_every):
    return rest_days + (trip_days // extra_rest_every if extra_rest_every else 0)


def play(config):
    size = config.team_size
    coins = [pot.coins for pot in config.pots]
    trips = [0] * len(config.dwarves)
    last_rest_day = {}
    out = {}
    vault = 0
    days = []

    def urgency(pot):
        distance = config.pots[pot].days
        work = ceil(coins[pot] / (size * config.carry)) * distance
        return {"listed": 0, "nearest": distance, "farthest": -distance, "most-work": -work}[config.pot_order]

    for day in count():
        today = Today(day, is_day_off=is_one_of_every(config.day_off_every, day))
        for pot in sorted(out):
            team, left = out[pot]
            if day == left + config.pots[pot].days:
                load = min(size * config.carry, coins[pot])
                coins[pot] -= load
                vault += load
                if rest := rest_after(day - left, config.rest_days, config.extra_rest_every):
                    last_rest_day |= dict.fromkeys(team, day + rest)
                del out[pot]
                today.returns.append((pot, team, load))
        today.resting = {dwarf for dwarf, last in last_rest_day.items() if day <= last}
        today.away = {dwarf for team, _ in out.values() for dwarf in team}
        for pot in sorted(range(len(coins)), key=urgency):
            if coins[pot] == 0 or pot in out:
                continue
            free = [dwarf for dwarf in range(len(trips)) if dwarf not in today.away | today.resting]
            if config.crew == "fair":
                free.sort(key=lambda dwarf: trips[dwarf])
            team = tuple(sorted(free[:size])) if len(free) >= size and not today.is_day_off else ()
            today.assignments.append((pot, team))
            if team:
                out[pot] = (team, day)
                today.away |= set(team)
                for dwarf in team:
                    trips[dwarf] += 1
        if is_one_of_every(config.dragon_every, day):
            today.thefts = [pot for pot in range(len(coins)) if coins[pot] and pot not in out]
            for pot in today.thefts:
                coins[pot] -= 1
        today.vault, today.coins = vault, list(coins)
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


def thefts(config):
    """(day, pot) for each coin that the dragon takes."""
    return [(today.day, pot) for today in play(config) for pot in today.thefts]


def broken_rules(config, trips):
    """What is wrong with any list of (pot, team, left, returned, coins), whoever planned it. It knows no dragon."""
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
            "load": 0 < coins == min(config.team_size * config.carry, remaining[pot]),
            "day off": not is_one_of_every(config.day_off_every, left),
        }
        broken += [(rule, trip) for rule, holds in checks.items() if not holds]
        remaining[pot] -= coins
        pot_free[pot] = returned
        rest = rest_after(returned - left, config.rest_days, config.extra_rest_every)
        dwarf_free |= dict.fromkeys(team, returned + rest + 1 if rest else returned)
    return broken + [("coins left", pot) for pot, coins in enumerate(remaining) if coins]


def trips_of(schedule):
    return [(mission.pot, mission.team, mission.left, mission.returned, mission.coins) for mission in schedule]


class Hall:
    """A company that may change, told what to do one day at a time."""

    def __init__(self, config):
        self.rules, self.thefts = config.rule_values(), []  # a theft is (day, pot)
        self.changes, self.names, self.pots = config.changes, list(config.dwarves), list(config.pots)
        self.coins = [pot.coins for pot in self.pots]
        self.gone, self.trips, self.day = set(), [], -1  # a trip is (pot, team, left, returned, coins, ready_on)
        self.next_day()

    def next_day(self):
        if self.day >= 0 and is_one_of_every(self.rules["dragon_every"], self.day):
            for pot in sorted(self.waiting()):
                self.coins[pot] -= 1
                self.thefts.append((self.day, pot))
            if self.is_over():
                return
        self.day += 1
        for change in self.changes:
            if change.day == self.day:
                self.rules |= {key: getattr(change, key) for key in self.rules if getattr(change, key) is not None}
                self.names += change.hire
                self.pots += change.pots
                self.coins += [pot.coins for pot in change.pots]
                self.gone |= {self.names.index(name) for name in change.let_go}

    def away(self):
        return {dwarf for trip in self.trips if trip[3] > self.day for dwarf in trip[1]}

    def ready(self):
        tired = {dwarf for trip in self.trips if trip[5] > self.day for dwarf in trip[1]}
        free = [dwarf for dwarf in range(len(self.names)) if dwarf not in tired | self.gone]
        missions = lambda dwarf: sum(dwarf in trip[1] for trip in self.trips)  # noqa: E731
        return sorted(free, key=missions) if self.rules["crew"] == "fair" else free

    def waiting(self):
        def urgency(pot):
            days, trips = self.pots[pot].days, ceil(self.coins[pot] / self.full_load())
            return {"listed": 0, "nearest": days, "farthest": -days, "most-work": -trips * days}[
                self.rules["pot_order"]
            ]

        taken = {trip[0] for trip in self.trips if trip[3] > self.day}
        return sorted([pot for pot, coins in enumerate(self.coins) if coins and pot not in taken], key=urgency)

    def full_load(self):
        return self.rules["team_size"] * self.rules["carry"]

    def can_send(self):
        if is_one_of_every(self.rules["day_off_every"], self.day):
            return False
        return bool(self.waiting()) and len(self.ready()) >= self.rules["team_size"]

    def send(self, pot, team=None):
        size = self.rules["team_size"]
        rest = rest_after(self.pots[pot].days, self.rules["rest_days"], self.rules["extra_rest_every"])
        load, back = min(self.full_load(), self.coins[pot]), self.day + self.pots[pot].days
        self.trips.append(
            (pot, tuple(sorted(team or self.ready()[:size])), self.day, back, load, back + rest + (rest > 0))
        )
        self.coins[pot] -= load

    def vault(self):
        return sum(trip[4] for trip in self.trips if trip[3] <= self.day)

    def is_over(self):
        return not any(self.coins) and not self.away() and all(change.day <= self.day for change in self.changes)

    def let_the_manager(self):
        while not self.is_over():
            while self.can_send():
                self.send(self.waiting()[0])
            self.next_day()
