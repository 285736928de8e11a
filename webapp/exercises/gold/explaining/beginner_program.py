"""The assignment as a beginner writes it, with flags and counters, so that a mistake can replace any one step.

With no mistake it gives the engine's run. The engine keeps dates instead, and could not forget to free a dwarf.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from operator import add, ge, sub
from typing import Any, NamedTuple

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import DwarfIndex, PotIndex, Team

EVERY = slice(None)


class Setup(NamedTuple):
    """The config as it was read."""

    dwarves: int
    team_size: int
    cells: int  # for each pot's team in the report
    coins: Sequence[int]
    days: Sequence[int]


class DayState(NamedTuple):
    """All that a program knows when it prints a day."""

    number: int
    returns: tuple[tuple[PotIndex, Team, int], ...]
    visits: tuple[tuple[PotIndex, Team, bool], ...]  # the pots that needed a team, who was found, and if they left
    vault: int
    vault_before: int
    cells: int
    coins: tuple[int, ...]
    teams: tuple[Team | None, ...]  # each pot's latest
    is_out: tuple[bool, ...]
    was_back: tuple[bool, ...]  # on any day so far


class State:
    """The state of a program. `idle` is the course's Dwarf.idleDays, and `clock` a pot's days on the road."""

    def __init__(self, config: Config, rules: "Logic") -> None:
        coins, days = [pot.coins for pot in config.pots], [pot.days for pot in config.pots]
        setup = rules.read(Setup(len(config.dwarves), config.team_size, config.team_size, coins, days))
        self.config, self.rules, self.setup, self.rested = config, rules, setup, config.turnaround
        self.dwarves, self.pots = range(setup.dwarves), range(len(setup.coins))
        self.busy, self.trips = [False] * setup.dwarves, [0] * setup.dwarves
        self.idle = [self.rested + rules.first_idle] * setup.dwarves
        self.pot_of = list(map(rules.first_pot, self.dwarves))
        self.coins = list(setup.coins)
        self.days = [rules.trip_factor * days + rules.trip_extra for days in setup.days]
        self.clock = [rules.first_clock] * len(self.pots)
        self.teams: list[Team | None] = [None] * len(self.pots)
        self.is_out, self.was_back = [False] * len(self.pots), [False] * len(self.pots)
        self.today, self.vault, self.vault_before = 0, rules.first_vault, rules.first_vault
        self.returns: list[tuple[PotIndex, Team, int]] = []
        self.visits: list[tuple[PotIndex, Team, bool]] = []
        self.left_on, self.last_return = [-1] * len(self.pots), [-1] * len(self.pots)
        self.kept: dict[Any, Any] = {}  # what only a mistaken rule remembers
        rules.prepare(self)

    def welcome_teams_back(self) -> None:
        rules, clock = self.rules, self.clock
        for pot in rules.pots_checked(self):
            if self.is_out[pot] or rules.clock_always_runs:
                clock[pot] = rules.tick(clock[pot], 1)
                if rules.is_back(clock[pot], self.days[pot]) and rules.has_team(self, pot):
                    self._come_back(pot, rules.returning(self, pot))

    def _come_back(self, pot: PotIndex, team: Team) -> None:
        rules = self.rules
        load = rules.load(rules.carriers(len(team), self.setup.team_size), self.coins[pot])
        self.coins[pot] = rules.drain(self.coins[pot], load)
        load = rules.handed_in(self, pot, load)
        self.vault = rules.bank(self.vault, load)
        for dwarf in team[rules.freed]:
            self.busy[dwarf] = False
        for dwarf in () if rules.booked_for else team[rules.made_to_rest]:
            self.idle[dwarf] = rules.idle_on_return
        for dwarf in team:
            self.pot_of[dwarf] = rules.pot_at_home(self.pot_of[dwarf])
        self.is_out[pot], self.was_back[pot], self.last_return[pot] = False, True, self.today
        self.clock[pot] = rules.clock_on_return(self.clock[pot])
        self.returns.append((pot, team, load))
        rules.after_return(self, pot)

    def send_teams(self) -> None:
        rules, free = self.rules, None
        for pot in rules.pots_served(self):
            if rules.needs_team(self, pot):
                if free is None or rules.asks_everyone_again:
                    free = self.free_among(self._roster())
                elif self.visits[-1][2] or rules.break_up is not nothing:
                    free = rules.still_free(self, free)
                team = rules.assemble(self, pot, rules.prefer(self, pot, free))
                if leaves := rules.leaves(rules.counted(self, team), self.setup.team_size):
                    self._leave(pot, team)
                else:
                    rules.break_up(self, pot, team)
                self.visits.append((pot, team, leaves))

    def _roster(self) -> Sequence[DwarfIndex]:
        roster = self.dwarves[self.rules.dwarves_asked]
        return sorted(roster, key=self.trips.__getitem__) if self.config.crew == "fair" else roster

    def free_among(self, dwarves: Sequence[DwarfIndex]) -> list[DwarfIndex]:
        can_work, busy, idle, rested = self.rules.can_work, self.busy, self.idle, self.rested
        return [dwarf for dwarf in dwarves if can_work(busy[dwarf], idle[dwarf], rested)]

    def _leave(self, pot: PotIndex, team: Team) -> None:
        rules = self.rules
        for dwarf in team[rules.marked_busy]:
            self.trips[dwarf] += 1
            if rules.booked_for:
                self.idle[dwarf] = rules.idle_on_return - rules.booked_for(self, pot)
            else:
                self.busy[dwarf] = True
        for dwarf in team:
            self.pot_of[dwarf] = pot
        self.teams[pot], self.is_out[pot], self.left_on[pot] = team, True, self.today
        self.clock[pot] = rules.clock_on_leaving(self.clock[pot])
        rules.after_leaving(self, pot)

    def count_rest(self) -> None:
        counted, busy, idle = self.rules.count_idle, self.busy, self.idle
        for dwarf in self.dwarves[self.rules.dwarves_resting]:
            idle[dwarf] = counted(busy[dwarf], idle[dwarf])

    def report(self) -> None:
        """Takes what has happened since it was last called."""
        pots = tuple(self.coins), tuple(self.teams), tuple(self.is_out), tuple(self.was_back)
        self.day = DayState(
            self.today, tuple(self.returns), tuple(self.visits), self.vault, self.vault_before, self.setup.cells, *pots
        )
        self.returns, self.visits, self.vault_before = [], [], self.vault


def _in_serving_order(run: State) -> Sequence[PotIndex]:
    if run.config.pot_order == "listed":
        return run.pots
    return sorted(run.pots, key=lambda pot: run.config.pot_rank(pot, run.coins[pot]))


def _first_who_are_free(run: State, _pot: PotIndex, free: list[DwarfIndex]) -> Team:
    team = free[: run.setup.team_size]
    return tuple(sorted(team) if run.config.crew == "fair" and run.rules.prefer is _as_they_stand else team)


def _as_they_stand(_run: State, _pot: PotIndex, free: list[DwarfIndex]) -> list[DwarfIndex]:
    return free


def nothing(*_: Any) -> None:
    pass


class Logic(NamedTuple):
    """The defaults are right. A slice says which pots, dwarves or members of a team a loop comes to."""

    read: Callable[[Setup], Setup] = lambda setup: setup
    prepare: Callable[[State], None] = nothing
    steps: Sequence[Callable[[State], None]] = (
        State.welcome_teams_back,
        State.send_teams,
        State.count_rest,
        State.report,
    )
    is_done: Callable[[State], bool] = lambda run: not any(run.is_out) and max(run.coins, default=0) <= 0
    # Rest
    first_idle: int = 0  # beyond what a dwarf needs
    idle_on_return: int = 0
    made_to_rest: slice = EVERY
    count_idle: Callable[[bool, int], int] = lambda busy, idle: idle if busy else idle + 1
    dwarves_resting: slice = EVERY
    can_work: Callable[[bool, int, int], bool] = lambda busy, idle, rested: not busy and idle >= rested
    # For a program that keeps dates: the days for which a dwarf is booked on leaving. Nobody is then marked as busy.
    booked_for: Callable[[State, PotIndex], int] | None = None
    # Teams
    pots_served: Callable[[State], Iterable[PotIndex]] = _in_serving_order
    needs_team: Callable[[State, PotIndex], bool] = lambda run, pot: run.coins[pot] > 0 and not run.is_out[pot]
    dwarves_asked: slice = EVERY
    asks_everyone_again: bool = False  # only slower, unless a mistake lets a dwarf become ready between two pots
    still_free: Callable[[State, list[DwarfIndex]], list[DwarfIndex]] = State.free_among
    prefer: Callable[[State, PotIndex, list[DwarfIndex]], list[DwarfIndex]] = _as_they_stand
    assemble: Callable[[State, PotIndex, list[DwarfIndex]], Team] = _first_who_are_free
    counted: Callable[[State, Team], int] = lambda run, team: len(team)
    leaves: Callable[[int, int], bool] = ge
    break_up: Callable[[State, PotIndex, Team], None] = nothing
    marked_busy: slice = EVERY
    after_leaving: Callable[[State, PotIndex], None] = nothing
    returning: Callable[[State, PotIndex], Team] = lambda run, pot: run.teams[pot] or ()
    first_pot: Callable[[DwarfIndex], PotIndex] = lambda dwarf: -1
    pot_at_home: Callable[[PotIndex], PotIndex] = lambda pot: -1
    freed: slice = EVERY
    # Trips
    trip_factor: int = 1
    trip_extra: int = 0
    pots_checked: Callable[[State], Iterable[PotIndex]] = lambda run: run.pots
    first_clock: int = 0
    clock_always_runs: bool = False
    tick: Callable[[int, int], int] = add
    is_back: Callable[[int, int], bool] = ge
    has_team: Callable[[State, PotIndex], bool] = lambda run, pot: run.is_out[pot]
    clock_on_leaving: Callable[[int], int] = lambda _: 0
    clock_on_return: Callable[[int], int] = lambda _: 0
    after_return: Callable[[State, PotIndex], None] = nothing
    # Coins
    carriers: Callable[[int, int], int] = lambda dwarves, team_size: dwarves
    load: Callable[[int, int], int] = lambda dwarves, coins: max(0, min(dwarves, coins))
    drain: Callable[[int, int], int] = sub
    handed_in: Callable[[State, PotIndex, int], int] = lambda run, pot, load: load
    bank: Callable[[int, int], int] = add
    first_vault: int = 0


def play(config: Config, rules: Logic) -> Iterator[DayState]:
    """It may never end."""
    run = State(config, rules)
    for run.today in count():
        for step in rules.steps:
            step(run)
        yield run.day
        if rules.is_done(run):
            return
