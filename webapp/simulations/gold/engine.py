"""A run, one day at a time. The manager, a plan and a player are all just sources of orders."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from webapp.formats.problems import Refusal
from webapp.simulations.gold.calendar import Calendar, Dismissal
from webapp.simulations.gold.config import Change, Config, duplicate_name_labels
from webapp.simulations.gold.schedule import Day, DwarfIndex, Entry, Mission, Plan, PotIndex, Schedule, Team


class SendOrder(NamedTuple):
    pot: PotIndex
    dwarves: Iterable[DwarfIndex] | None = None  # None for those whose turn it is


class Company:
    """Where the dwarves and the coins are. An order that breaks a rule raises a Refusal, and changes nothing."""

    def __init__(self, config: Config) -> None:
        self.calendar = calendar = Calendar(config)
        self.config = config = calendar.rules_on(-1)
        self.today, self.vault = 0, 0
        self.coins = [pot.coins for pot in config.pots]  # that no team has been sent for
        self.out: dict[PotIndex, Mission] = {}
        self.latest: dict[DwarfIndex, Mission] = {}
        self.let_go: dict[DwarfIndex, Dismissal] = {}
        self.let_go_as: dict[DwarfIndex, str] = {}  # the name or label in the change
        self._roster_size = len(calendar.start.dwarves)  # with those hired so far
        self._trips = [0] * len(config.dwarves)
        self._ready = [self._dwarf_rank(dwarf) for dwarf in range(len(calendar.start.dwarves))]  # sorted
        self._waiting: list[tuple[int, PotIndex]] = []  # sorted
        self._changes = calendar.changes[::-1]  # still to come, the next one last
        # Heaps, by day: the teams that are out, the dwarves who are not ready yet, and the pots that are not open yet.
        self._due: list[tuple[Day, PotIndex]] = []
        self._resting: list[tuple[Day, Team]] = [(day, (dwarf,)) for dwarf, day in calendar.hired_on.items()]
        self._closed = [(calendar.opens_on.get(pot, 0), pot) for pot, coins in enumerate(self.coins) if coins]
        heapify(self._closed)

    def copy(self) -> "Company":
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items() if isinstance(part, list | dict)})
        return twin

    @property
    def is_done(self) -> bool:
        return not (self.out or self._waiting or self._closed or self._changes)

    @property
    def can_send(self) -> bool:
        return bool(self._waiting) and len(self._ready) >= self.config.team_size

    def ready(self, most: int | None = None) -> list[DwarfIndex]:
        """The dwarves who can leave, those whose turn it is first."""
        return [dwarf for _, dwarf in self._ready[:most]]

    def waiting_pots(self, most: int | None = None) -> list[PotIndex]:
        """Those with coins and no team, in the order they are served."""
        return [pot for _, pot in self._waiting[:most]]

    def next_event(self) -> Day:
        """The next day on which anything happens by itself. If nothing will, tomorrow."""
        days = [heap[0][0] for heap in (self._due, self._resting, self._closed) if heap]
        return max(self.today + 1, min([*days, *(change.day for change in self._changes[-1:])], default=0))

    def go_to(self, day: Day) -> None:
        """Begins a later day, with nobody leaving meanwhile."""
        while self._changes and self._changes[-1].day < day:
            self.today = self._changes[-1].day
            self.begin_day()
        self.today = day
        self.begin_day()

    def begin_day(self) -> list[Mission]:
        """Step 1 of a day. Teams hand in their coins and break up, and then any change takes effect."""
        returns = []
        while self._due and self._due[0][0] <= self.today:
            mission = self.out.pop(heappop(self._due)[1])
            returns.append(mission)
            self.vault += mission.coins
            heappush(self._resting, (mission.ready_on, mission.team))
            if self.coins[mission.pot] > 0:
                heappush(self._closed, (mission.returned, mission.pot))
        while self._changes and self._changes[-1].day <= self.today:
            self._change(self._changes.pop())
        while self._resting and self._resting[0][0] <= self.today:
            for dwarf in heappop(self._resting)[1]:
                if dwarf not in self.let_go:
                    insort(self._ready, self._dwarf_rank(dwarf))
        while self._closed and self._closed[0][0] <= self.today:
            insort(self._waiting, self._pot_rank(heappop(self._closed)[1]))
        return returns

    def _change(self, change: Change) -> None:
        self.config, today = self.config.model_copy(update=change.rules), self.today
        days_of = {
            dwarf: Dismissal(today, max(today, trip.returned), max(today, trip.ready_on))
            for dwarf, trip in self.latest.items()
        }
        labels = duplicate_name_labels(self.config.dwarves[: self._roster_size]) if change.let_go else {}
        names = {label: self.config.dwarves[labels[label]] if label in labels else label for label in change.let_go}
        self._roster_size += len(change.hire)
        staff: dict[str, list[DwarfIndex]] = {name: [] for name in names.values()}
        for dwarf, name in enumerate(self.config.dwarves if staff else ()):
            if name in staff and dwarf not in self.let_go and self.calendar.hired_on.get(dwarf, 0) <= today:
                staff[name].append(dwarf)
        at_home = Dismissal(today, today, today)
        for label in sorted(change.let_go, key=lambda each: each not in labels):
            # Of those who share a name: the one whom the label means, or else the first who is home.
            called = staff[names[label]]
            if (meant := labels.get(label)) is not None and meant in called:
                dwarf = meant
            else:
                dwarf = min(called, key=lambda each: days_of.get(each, at_home).gone_on)
            called.remove(dwarf)
            self.let_go[dwarf], self.let_go_as[dwarf] = days_of.get(dwarf, at_home), label
        self._ready = sorted(self._dwarf_rank(dwarf) for dwarf in self.ready() if dwarf not in self.let_go)
        self._waiting = sorted(map(self._pot_rank, self.waiting_pots()))

    def send(self, order: SendOrder) -> Mission:
        """Step 2 of a day, for one pot."""
        config, pot, chosen = self.config, order.pot, order.dwarves
        team = tuple(sorted(self.ready(config.team_size)) if chosen is None else chosen)
        for violation in config.violations(self, pot, team, is_team_ready=chosen is None):
            raise Refusal.because(violation.message)
        self._refuse_if_not_in_company(pot, () if chosen is None else team)
        returned, load = self.today + config.pots[pot].days, config.load(self.coins[pot], len(team))
        mission = self.out[pot] = Mission(pot, team, self.today, returned, load, config.ready_on(self.today, returned))
        del self._waiting[bisect_left(self._waiting, self._pot_rank(pot))]
        self.coins[pot] -= load
        heappush(self._due, (returned, pot))
        if chosen is None:
            del self._ready[: len(team)]
        else:
            for dwarf in team:
                del self._ready[bisect_left(self._ready, self._dwarf_rank(dwarf))]
        for dwarf in team:
            self._trips[dwarf] += 1
            self.latest[dwarf] = mission
        return mission

    def _dwarf_rank(self, dwarf: DwarfIndex) -> tuple[int, DwarfIndex]:
        return self._trips[dwarf] if self.config.crew == "fair" else 0, dwarf

    def _pot_rank(self, pot: PotIndex) -> tuple[int, PotIndex]:
        return self.config.pot_rank(pot, self.coins[pot])

    def _refuse_if_not_in_company(self, pot: PotIndex, team: Team) -> None:
        """Raise a Refusal if the pot is found only later, or one of the dwarves is hired later or was let go."""
        if (opens_on := self.calendar.opens_on.get(pot, 0)) > self.today:
            departure = f"A team left for {self.config.pot_name(pot)} on day {self.today}"
            raise Refusal.because(f"{departure}, but that pot is found only on day {opens_on}.")
        for dwarf in team:
            if dwarf in self.let_go or self.calendar.hired_on.get(dwarf, 0) > self.today:
                name = self.config.dwarves[dwarf]
                raise Refusal.because(f"{name} left on day {self.today}, but is not with the company then.")


Manager = Callable[[Company], Iterable[SendOrder]]


def course_manager(company: Company) -> Iterator[SendOrder]:
    """Every waiting pot gets a team, for as long as one is ready."""
    while company.can_send:
        yield SendOrder(company.waiting_pots(1)[0])


def play_day(company: Company, manager: Manager = course_manager) -> Entry:
    returns = company.begin_day()
    departures = [company.send(order) for order in manager(company)]
    entry = Entry(company.today, returns, departures, company.waiting_pots(), company.vault)
    company.today += 1
    return entry


def play(config: Config) -> Iterator[Entry]:
    """The manager's days, until the last coin is in the vault."""
    company = Company(config)
    yield play_day(company)
    while not company.is_done:
        yield play_day(company)


def run_manager(company: Company, until: Day | None = None) -> list[Mission]:
    """From a day that has begun, to the end or to the beginning of day `until`. Quiet days cost nothing."""
    missions: list[Mission] = []
    while not company.is_done and company.today != until:
        missions += map(company.send, course_manager(company))
        company.go_to(company.next_event() if until is None else min(until, company.next_event()))
    return missions


def carry_out_orders(company: Company, orders: Iterable[tuple[Day, SendOrder]]) -> list[Mission]:
    """It goes straight from one departure to the next."""
    missions = []
    for day, order in orders:
        if day < company.today:
            raise Refusal.because(f"The plan goes back from day {company.today} to day {day}.")
        company.go_to(day)
        missions.append(company.send(order))
    return missions


def follow(config: Config, plan: Plan) -> Schedule:
    """The run that a plan gives."""
    missions = carry_out_orders(company := Company(config), zip(plan.left, map(SendOrder, plan.pots), strict=True))
    if any(company.coins):
        raise Refusal.because("The plan leaves coins in the pots.")
    return Schedule.of(config, missions, by_manager=False)
