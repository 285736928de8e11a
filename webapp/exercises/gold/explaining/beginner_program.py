"""The assignment as a beginner writes it, with flags and counters, so that a mistake can replace any one step.

With no mistake it gives the same run as the engine. The engine can't be used here: it keeps dates instead of flags,
so it has no step such as "mark the dwarf as not busy" that a mistake could leave out.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from operator import add, floordiv, ge, mul, sub
from typing import Any, NamedTuple

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import DwarfIndex, PotIndex, Team

EVERY = slice(None)

Return = tuple[PotIndex, Team, int]
"""A team that came back: its pot, its dwarves and its coins."""
Assignment = tuple[PotIndex, Team, bool]
"""A try to find a team: the pot that needed one, the dwarves who were found, and whether they left."""


class Setup(NamedTuple):
    """The numbers that a program has read from the config, perhaps wrongly."""

    dwarves: int
    team_size: int
    cells: int  # for each pot's team in the report
    coins: Sequence[int]
    days: Sequence[int]


class DayState(NamedTuple):
    """Everything that a program knows when it prints a day. `coins` to `was_back` have one item for each pot."""

    number: int
    returns: tuple[Return, ...]
    assignments: tuple[Assignment, ...]
    vault: int
    vault_before: int
    cells: int
    coins: tuple[int, ...]
    teams: tuple[Team | None, ...]  # the latest team, even if it is back
    is_out: tuple[bool, ...]
    was_back: tuple[bool, ...]  # on any day so far
    is_day_off: bool = False
    thefts: tuple[PotIndex, ...] = ()


class State:
    """The variables of a running program, with a method for each step of its day. `idle` holds the rest counters."""

    def __init__(self, config: Config, logic: "Logic") -> None:
        coins, days = [pot.coins for pot in config.pots], [pot.days for pot in config.pots]
        setup = logic.read_setup(Setup(len(config.dwarves), config.team_size, config.team_size, coins, days))
        pot_count = len(setup.coins)
        self.config, self.logic, self.setup, self.rest_needed = config, logic, setup, config.turnaround
        self.picks_fairly = config.crew == "fair"
        self.dwarves, self.pots = range(setup.dwarves), range(pot_count)
        self.busy, self.trips = [False] * setup.dwarves, [0] * setup.dwarves
        self.idle = [self.rest_needed + logic.idle_at_start] * setup.dwarves
        self.pot_of = [logic.pot_at_start] * setup.dwarves
        self.coins = list(setup.coins)
        self.days = [logic.trip_factor * days + logic.trip_extra for days in setup.days]
        self.longer_wait = list(map(self._longer_wait, setup.days)) if config.extra_rest_every else [0] * pot_count
        self.days_out = [logic.days_out_at_start] * pot_count
        self.teams: list[Team | None] = [None] * pot_count
        self.is_out, self.was_back = [False] * pot_count, [False] * pot_count
        self.today, self.vault, self.vault_before = 0, logic.vault_at_start, logic.vault_at_start
        self.returns: list[Return] = []
        self.assignments: list[Assignment] = []
        self.thefts: list[PotIndex] = []
        self.hoard = 0
        self.left_on, self.last_return = [-1] * pot_count, [-1] * pot_count
        self.extra: dict[Any, Any] = {}  # variables that only some mistakes need
        logic.prepare(self)

    @property
    def is_day_off(self) -> bool:
        """Whether the program takes today for a day off."""
        every = self.config.day_off_every
        return every > 0 and self.logic.is_day_off(self.today, every)

    @property
    def full_load(self) -> int:
        """The coins that a whole team can carry."""
        return self.logic.capacity(self.setup.team_size, self.config.carry)

    def is_unguarded(self, pot: PotIndex) -> bool:
        """Whether a pot has coins and no team."""
        return self.coins[pot] > 0 and not self.is_out[pot]

    def _longer_wait(self, trip_days: int) -> int:
        """Count the days that a dwarf stays at home after a trip this long, beyond the usual rest."""
        rest = self.config.rest_days + self.logic.extra_rest(trip_days, self.config.extra_rest_every)
        return (rest + 1 if rest else 0) - self.rest_needed

    def handle_returns(self) -> None:
        """Count one more day for each team that is out, and bring back the teams whose trip is over."""
        logic, days_out = self.logic, self.days_out
        for pot in logic.pots_checked(self):
            if self.is_out[pot] or logic.counts_days_without_team:
                days_out[pot] = logic.count_day(days_out[pot], 1)
                if logic.is_back(days_out[pot], self.days[pot]) and logic.has_team(self, pot):
                    self._bring_back(pot, logic.returning(self, pot))

    def _bring_back(self, pot: PotIndex, team: Team) -> None:
        """Move a team's load from its pot to the vault, free its dwarves, and start their rest."""
        logic = self.logic
        capacity = logic.capacity(logic.carriers(len(team), self.setup.team_size), self.config.carry)
        load = logic.load(capacity, self.coins[pot])
        self.coins[pot] = logic.take_from_pot(self.coins[pot], load)
        load = logic.handed_in(self, pot, load)
        self.vault = logic.add_to_vault(self.vault, load)
        for dwarf in team[logic.freed]:
            self.busy[dwarf] = False
        for dwarf in () if logic.booked_for else team[logic.made_to_rest]:
            self.idle[dwarf] = logic.idle_on_return - self.longer_wait[pot]
        if logic.pot_at_home is not None:
            for dwarf in team:
                self.pot_of[dwarf] = logic.pot_at_home
        self.is_out[pot], self.was_back[pot], self.last_return[pot] = False, True, self.today
        self.days_out[pot] = logic.days_out_on_return(self.days_out[pot])
        self.returns.append((pot, team, load))
        if logic.after_return:
            logic.after_return(self, pot)

    def send_teams(self) -> None:
        """Send today's teams, unless it is a day off. On the dragon's days, it then robs the pots that got none."""
        every = self.config.dragon_every
        has_dragon = every > 0 and self.logic.dragon_comes(self.today, every)
        if has_dragon and self.logic.dragon_is_first:
            self._let_dragon_steal()
        if not self.is_day_off:
            self._assign_teams()
        if has_dragon and not self.logic.dragon_is_first:
            self._let_dragon_steal()

    def _let_dragon_steal(self) -> None:
        """Move one coin to the dragon's hoard from each pot that it robs."""
        for pot in self.pots:
            if self.logic.is_robbed(self, pot):
                self.coins[pot] -= 1
                self.hoard += 1
                self.thefts.append(pot)

    def _assign_teams(self) -> None:
        """Try to send a team to each pot that needs one."""
        logic, free = self.logic, None
        needs_team = logic.needs_team
        for pot in logic.pots_served(self):
            if needs_team(self, pot):
                if free is None or logic.asks_everyone_again:
                    free = logic.who_can_work(self, self._roster())
                elif self.assignments[-1][2] or logic.on_short_team:
                    free = (logic.still_free or logic.who_can_work)(self, free)
                team = logic.pick_team(self, pot, logic.order_free(self, pot, free) if logic.order_free else free)
                found = logic.count_team(self, team) if logic.count_team else len(team)
                if leaves := logic.leaves(found, self.setup.team_size):
                    self._send_team(pot, team)
                elif logic.on_short_team:
                    logic.on_short_team(self, pot, team)
                self.assignments.append((pot, team, leaves))

    def _roster(self) -> Sequence[DwarfIndex]:
        """List the dwarves in the order in which they are asked to join a team."""
        roster = self.dwarves[self.logic.dwarves_asked]
        return sorted(roster, key=self.trips.__getitem__) if self.picks_fairly else roster

    def _send_team(self, pot: PotIndex, team: Team) -> None:
        """Mark a team's dwarves and its pot as busy, and start counting the days of the trip."""
        logic = self.logic
        for dwarf in team[logic.marked_busy]:
            self.trips[dwarf] += 1
            if logic.booked_for:
                self.idle[dwarf] = logic.idle_on_return - self.longer_wait[pot] - logic.booked_for(self, pot)
            else:
                self.busy[dwarf] = True
        for dwarf in team:
            self.pot_of[dwarf] = pot
        self.teams[pot], self.is_out[pot], self.left_on[pot] = team, True, self.today
        self.days_out[pot] = logic.days_out_on_leaving(self.days_out[pot])
        if logic.after_leaving:
            logic.after_leaving(self, pot)

    def count_rest(self) -> None:
        """Add a day to the rest counter of each dwarf who is at home."""
        rests_on_trips, busy, idle = self.logic.rests_on_trips, self.busy, self.idle
        for dwarf in self.dwarves[self.logic.dwarves_resting]:
            if rests_on_trips or not busy[dwarf]:
                idle[dwarf] += 1

    def record_day(self) -> None:
        """Store the variables in `day` for printing, with the returns, assignments and thefts since the last call."""
        self.day = DayState(
            self.today,
            tuple(self.returns),
            tuple(self.assignments),
            self.vault,
            self.vault_before,
            self.setup.cells,
            tuple(self.coins),
            tuple(self.teams),
            tuple(self.is_out),
            tuple(self.was_back),
            self.is_day_off,
            tuple(self.thefts),
        )
        self.returns, self.assignments, self.thefts, self.vault_before = [], [], [], self.vault


WhoCanWork = Callable[[State, Sequence[DwarfIndex]], list[DwarfIndex]]


def _who_is_home_and_rested(state: State, dwarves: Sequence[DwarfIndex]) -> list[DwarfIndex]:
    """List those of the given dwarves who are not busy and have had enough rest."""
    busy, idle, rest_needed = state.busy, state.idle, state.rest_needed
    return [dwarf for dwarf in dwarves if not busy[dwarf] and idle[dwarf] >= rest_needed]


def can_work_if(test: Callable[[bool, int, int], bool]) -> WhoCanWork:
    """Make a `who_can_work` rule from a test of one dwarf's busy flag, its rest counter and the rest that is needed."""
    return lambda state, dwarves: [
        dwarf for dwarf in dwarves if test(state.busy[dwarf], state.idle[dwarf], state.rest_needed)
    ]


def _pots_in_serving_order(state: State) -> Sequence[PotIndex]:
    """List all pots in the order in which the config's rules give them teams."""
    if state.config.pot_order == "listed":
        return state.pots
    return sorted(state.pots, key=lambda pot: state.config.pot_rank(pot, state.coins[pot]))


def _pick_first_free(state: State, _pot: PotIndex, free: list[DwarfIndex]) -> Team:
    """Make a team of the first free dwarves. It is too small if there are not enough."""
    team = free[: state.setup.team_size]
    return tuple(sorted(team) if state.picks_fairly and not state.logic.order_free else team)


def _ends_a_period(day: int, every: int) -> bool:
    """Tell whether a day is the last of a period of `every` days. Days count from 0."""
    return (day + 1) % every == 0


class Logic(NamedTuple):
    """The rules by which a program runs the simulation. The defaults are right, and a mistake replaces some of them.

    A slice says which pots, dwarves or members of a team a loop covers. A function that is None is not called.
    """

    read_setup: Callable[[Setup], Setup] = lambda setup: setup
    prepare: Callable[[State], None] = lambda state: None
    steps: Sequence[Callable[[State], None]] = (
        State.handle_returns,
        State.send_teams,
        State.count_rest,
        State.record_day,
    )
    is_done: Callable[[State], bool] = lambda state: not any(state.is_out) and max(state.coins, default=0) <= 0
    # Rest
    idle_at_start: int = 0  # added to the rest that a dwarf needs
    idle_on_return: int = 0
    made_to_rest: slice = EVERY
    rests_on_trips: bool = False
    dwarves_resting: slice = EVERY
    who_can_work: WhoCanWork = _who_is_home_and_rested
    # For a program that keeps dates: the days for which a dwarf is booked on leaving. Nobody is then marked as busy.
    booked_for: Callable[[State, PotIndex], int] | None = None
    # Teams
    pots_served: Callable[[State], Iterable[PotIndex]] = _pots_in_serving_order
    needs_team: Callable[[State, PotIndex], bool] = lambda state, pot: state.coins[pot] > 0 and not state.is_out[pot]
    dwarves_asked: slice = EVERY
    asks_everyone_again: bool = False  # needed only if a mistake lets a dwarf become ready between two pots
    still_free: Callable[[State, list[DwarfIndex]], list[DwarfIndex]] | None = None  # instead of a new test
    order_free: Callable[[State, PotIndex, list[DwarfIndex]], list[DwarfIndex]] | None = None
    pick_team: Callable[[State, PotIndex, list[DwarfIndex]], Team] = _pick_first_free
    count_team: Callable[[State, Team], int] | None = None  # instead of the team's length
    leaves: Callable[[int, int], bool] = ge  # compares that count with the team size
    on_short_team: Callable[[State, PotIndex, Team], None] | None = None
    marked_busy: slice = EVERY
    after_leaving: Callable[[State, PotIndex], None] | None = None
    returning: Callable[[State, PotIndex], Team] = lambda state, pot: state.teams[pot] or ()
    pot_at_start: PotIndex = -1  # for a program whose dwarves know their pot
    pot_at_home: PotIndex | None = -1  # None leaves the pot of the last trip
    freed: slice = EVERY
    # Trips
    trip_factor: int = 1
    trip_extra: int = 0
    pots_checked: Callable[[State], Iterable[PotIndex]] = lambda state: state.pots
    days_out_at_start: int = 0
    counts_days_without_team: bool = False
    count_day: Callable[[int, int], int] = add
    is_back: Callable[[int, int], bool] = ge  # compares the days out with the days of the trip
    has_team: Callable[[State, PotIndex], bool] = lambda state, pot: state.is_out[pot]
    days_out_on_leaving: Callable[[int], int] = lambda _: 0  # `int` leaves the count as it is
    days_out_on_return: Callable[[int], int] = lambda _: 0
    after_return: Callable[[State, PotIndex], None] | None = None
    # Coins
    carriers: Callable[[int, int], int] = lambda dwarves, team_size: dwarves
    load: Callable[[int, int], int] = lambda capacity, coins: max(0, min(capacity, coins))
    take_from_pot: Callable[[int, int], int] = sub
    handed_in: Callable[[State, PotIndex, int], int] = lambda state, pot, load: load
    add_to_vault: Callable[[int, int], int] = add
    vault_at_start: int = 0
    # The further rules. The second argument is the rule's setting.
    capacity: Callable[[int, int], int] = mul  # of this many dwarves
    extra_rest: Callable[[int, int], int] = floordiv  # after a trip of this many days
    is_day_off: Callable[[int, int], bool] = _ends_a_period
    dragon_comes: Callable[[int, int], bool] = _ends_a_period
    dragon_is_first: bool = False  # it comes before the teams leave
    is_robbed: Callable[[State, PotIndex], bool] = State.is_unguarded


def play(config: Config, logic: Logic) -> Iterator[DayState]:
    """Run a program with this logic, and yield each of its days. With some mistakes it never ends."""
    state = State(config, logic)
    for state.today in count():
        for step in logic.steps:
            step(state)
        yield state.day
        if logic.is_done(state):
            return
