"""The engine, which runs a company one day at a time. Its orders come from the manager, a plan or a player."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from webapp.formats.problems import Refusal
from webapp.simulations.gold.calendar import Calendar, Dismissal
from webapp.simulations.gold.config import Change, Config, duplicate_name_labels
from webapp.simulations.gold.schedule import Day, DwarfIndex, Entry, Mission, Plan, PotIndex, Schedule, Team
from webapp.simulations.gold.thefts import Thefts


class SendOrder(NamedTuple):
    """An order to send a team to a pot."""

    pot: PotIndex
    dwarves: Iterable[DwarfIndex] | None = None  # None lets the crew rule pick them


class Company:
    """The state of a running company: where its dwarves and coins are today."""

    def __init__(self, config: Config) -> None:
        self.calendar = calendar = Calendar(config)
        self.config = config = calendar.rules_on(-1)
        self.today, self.vault = 0, 0
        self.coins = [pot.coins for pot in config.pots]  # in each pot, without the loads of the teams that are out
        self.thefts = Thefts()
        self.out: dict[PotIndex, Mission] = {}
        self.latest: dict[DwarfIndex, Mission] = {}
        self.let_go: dict[DwarfIndex, Dismissal] = {}
        self.let_go_as: dict[DwarfIndex, str] = {}  # the name or label in the change
        self._roster_size = len(calendar.start.dwarves)  # counts the dwarves hired so far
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
        """A copy of the company that can be changed without affecting this one."""
        twin = copy(self)
        mutable = list, dict, Thefts
        vars(twin).update({name: copy(part) for name, part in vars(self).items() if isinstance(part, mutable)})
        return twin

    @property
    def is_done(self) -> bool:
        """Whether the run is over: no coin is in a pot, no team is out, and no change is still to come."""
        return not (self.out or self._waiting or self._closed or self._changes)

    @property
    def can_send(self) -> bool:
        """Whether a pot is waiting, enough dwarves are ready to form a team, and today is not a day off."""
        config = self.config
        return bool(self._waiting) and len(self._ready) >= config.team_size and not config.is_day_off(self.today)

    def ready(self, most: int | None = None) -> list[DwarfIndex]:
        """The first `most` dwarves who can leave today, sorted as the crew rule picks them."""
        return [dwarf for _, dwarf in self._ready[:most]]

    def waiting_pots(self) -> list[PotIndex]:
        """The pots that have coins and no team, sorted by the pot order."""
        return [pot for _, pot in self._waiting]

    def next_event(self) -> Day:
        """The next day on which a team returns, a rest or a day off ends, or a `Change` applies. Else tomorrow."""
        if self.config.is_day_off(self.today):
            return self.today + 1
        days = [heap[0][0] for heap in (self._due, self._resting, self._closed) if heap]
        if self._changes:
            days.append(self._changes[-1].day)
        return max(self.today + 1, min(days) if days else 0)

    def go_to(self, day: Day) -> None:
        """Advance to the morning of a later day. No more teams leave before then, but the dragon still comes."""
        while self.today < day and (self.config.dragon_every or (self._changes and self._changes[-1].day < day)):
            self.begin_day()
            self.end_day()
            self.today = min([day, *self._next_stops()])
        self.today = day
        self.begin_day()

    def _next_stops(self) -> Iterator[Day]:
        """Yield the later days that `go_to` can't skip: the next change, and the next on which a pot may be robbed."""
        if self._changes:
            yield self._changes[-1].day
        if self.config.dragon_every:
            free_on = [self.today + 1] if self._waiting else [heap[0][0] for heap in (self._due, self._closed) if heap]
            yield from map(self.config.next_dragon_day, free_on)

    def begin_day(self) -> list[Mission]:
        """Start today: take back the teams that are due, apply any change, and end rests.

        Returns those teams' missions.
        """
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

    def end_day(self) -> list[PotIndex]:
        """End today: if the dragon comes, it takes a coin from each waiting pot. Returns those pots.

        Call this once, and then advance `today`.
        """
        if not self.config.is_dragon_day(self.today):
            return []
        robbed = sorted(self.waiting_pots())
        for pot in robbed:
            self.coins[pot] -= 1
        self.thefts.add(self.today, robbed)
        self._waiting = sorted(self._pot_rank(pot) for pot in robbed if self.coins[pot])
        return robbed

    def record(self, missions: Sequence[Mission], *, by_manager: bool) -> Schedule:
        """Build the schedule of this company's run so far, from all the missions that it has sent."""
        schedule = Schedule.of(self.calendar.start, missions, by_manager=by_manager)
        schedule.let_go, schedule.thefts = self.let_go, copy(self.thefts)
        return schedule

    def _change(self, change: Change) -> None:
        """Apply a change today: set its rules, count its new dwarves, and remove the dwarves who are let go."""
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
            # If dwarves share the name, let go of the one that the label means, or else the first who is home.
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
        """Send a team to a pot today, and return its mission.

        If the order breaks a rule, this raises a Refusal and changes nothing.
        """
        config, pot, chosen = self.config, order.pot, order.dwarves
        team = tuple(sorted(self.ready(config.team_size)) if chosen is None else chosen)
        for violation in config.violations(self, pot, team, is_team_ready=chosen is None):
            raise Refusal.because(violation.message)
        self._refuse_if_pot_or_dwarf_is_absent(pot, () if chosen is None else team)
        del self._waiting[bisect_left(self._waiting, self._pot_rank(pot))]
        if chosen is None:
            del self._ready[: len(team)]
        else:
            for dwarf in team:
                del self._ready[bisect_left(self._ready, self._dwarf_rank(dwarf))]
        return self._start_mission(pot, team)

    def send_by_manager(self) -> list[Mission]:
        """Give today's orders as the course does: a team for each waiting pot, while enough dwarves are ready."""
        missions = []
        while self.can_send:
            team = tuple(sorted(self.ready(self.config.team_size)))
            del self._ready[: len(team)]
            missions.append(self._start_mission(self._waiting.pop(0)[1], team))
        return missions

    def _start_mission(self, pot: PotIndex, team: Team) -> Mission:
        """Record that a team leaves today. The pot must no longer be listed as waiting, nor the dwarves as ready."""
        config = self.config
        returned, load = self.today + config.pots[pot].days, config.load(self.coins[pot], len(team))
        mission = self.out[pot] = Mission(pot, team, self.today, returned, load, config.ready_on(self.today, returned))
        self.coins[pot] -= load
        heappush(self._due, (returned, pot))
        for dwarf in team:
            self._trips[dwarf] += 1
            self.latest[dwarf] = mission
        return mission

    def _dwarf_rank(self, dwarf: DwarfIndex) -> tuple[int, DwarfIndex]:
        """The sort key of a ready dwarf. The dwarves with the lowest keys are picked first."""
        return self._trips[dwarf] if self.config.crew == "fair" else 0, dwarf

    def _pot_rank(self, pot: PotIndex) -> tuple[int, PotIndex]:
        """The sort key of a waiting pot. The pot with the lowest key is served first."""
        return self.config.pot_rank(pot, self.coins[pot])

    def _refuse_if_pot_or_dwarf_is_absent(self, pot: PotIndex, team: Team) -> None:
        """Raise a Refusal if the pot is found only later, or one of the dwarves is hired later or was let go."""
        if (opens_on := self.calendar.opens_on.get(pot, 0)) > self.today:
            departure = f"A team left for {self.config.pot_name(pot)} on day {self.today}"
            raise Refusal.because(f"{departure}, but that pot is found only on day {opens_on}.")
        for dwarf in team:
            if dwarf in self.let_go or self.calendar.hired_on.get(dwarf, 0) > self.today:
                name = self.config.dwarves[dwarf]
                raise Refusal.because(f"{name} left on day {self.today}, but is not with the company then.")


def play_day(company: Company) -> Entry:
    """Run one whole day with the manager's orders, advance the company to the next day, and return what happened."""
    returns = company.begin_day()
    departures = company.send_by_manager()
    day, waiting, thefts = company.today, company.waiting_pots(), company.end_day()
    company.today += 1
    return Entry(day, returns, departures, waiting, company.vault, thefts, company.config.is_day_off(day))


def play(config: Config) -> Iterator[Entry]:
    """Run a company under the manager until its end, and yield what happens on each day."""
    company = Company(config)
    yield play_day(company)
    while not company.is_done:
        yield play_day(company)


def run_manager(company: Company, until: Day | None = None) -> list[Mission]:
    """Let the manager run the company to its end, or to the morning of day `until`. Returns the missions sent.

    The company's current day must have begun. Days on which nothing happens are skipped.
    """
    missions: list[Mission] = []
    while not company.is_done and company.today != until:
        missions += company.send_by_manager()
        company.go_to(company.next_event() if until is None else min(until, company.next_event()))
    return missions


def run_to_end(config: Config) -> Schedule:
    """Let the manager run a company from its start to its end, and return the schedule."""
    (company := Company(config)).go_to(0)
    return company.record(run_manager(company), by_manager=True)


def carry_out_orders(company: Company, orders: Iterable[tuple[Day, SendOrder]]) -> list[Mission]:
    """Carry out each order on its day, and return the missions. Raises a Refusal if an order breaks a rule."""
    missions = []
    for day, order in orders:
        if day < company.today:
            raise Refusal.because(f"The plan goes back from day {company.today} to day {day}.")
        company.go_to(day)
        missions.append(company.send(order))
    return missions


def follow(config: Config, plan: Plan) -> Schedule:
    """Run a company by a plan and return the schedule.

    Raises a Refusal if the plan breaks a rule or leaves coins behind.
    """
    missions = carry_out_orders(company := Company(config), zip(plan.left, map(SendOrder, plan.pots), strict=True))
    if any(company.coins):
        raise Refusal.because("The plan leaves coins in the pots.")
    return company.record(missions, by_manager=False)
