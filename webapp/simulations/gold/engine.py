"""A run, one day at a time. The manager, a plan and a student's output are all just sources of orders."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.rules import COURSE, Rules, priority
from webapp.simulations.gold.schedule import Day, DwarfIndex, Entry, Mission, Plan, PotIndex, Schedule, Team
from webapp.simulations.gold.story import pot_name


class Order(NamedTuple):
    pot: PotIndex
    dwarves: Iterable[DwarfIndex] | None = None  # None for those whose turn it is


class Company:
    """Where the dwarves and the coins are. An order that breaks a rule raises a Refusal, and changes nothing."""

    def __init__(self, config: Config, rules: Rules = COURSE) -> None:
        self.config, self.rules, self.today, self.vault = config, rules, rules.first_day, 0
        self.coins = [pot.coins for pot in config.pots]  # that no team has been sent for
        self.out: dict[PotIndex, Mission] = {}
        self.latest: dict[DwarfIndex, Mission] = {}
        self._open_from = {pot: self.today for pot, coins in enumerate(self.coins) if coins}  # those without a team
        self._trips = [0] * len(config.dwarves)
        self._ready = [self._turn_of(dwarf) for dwarf in range(len(config.dwarves))]  # sorted
        self._due: list[tuple[Day, PotIndex]] = []  # a heap
        self._resting: list[tuple[Day, Team]] = []  # a heap

    @property
    def is_done(self) -> bool:
        return not self.out and not self._open_from

    def ready(self, most: int | None = None) -> list[DwarfIndex]:
        """The dwarves who can leave, those whose turn it is first."""
        return [dwarf for _, dwarf in self._ready[:most]]

    def waiting_pots(self) -> list[PotIndex]:
        """Those with coins and no team, in the order they are served."""

        def rank(pot: PotIndex) -> tuple[int, PotIndex]:
            trips_left = -(-self.coins[pot] // self.config.team_size)
            return priority(self.config, pot, trips_left * self.config.pots[pot].days), pot

        return sorted((pot for pot, day in self._open_from.items() if day <= self.today), key=rank)

    def welcome_teams_back(self) -> list[Mission]:
        """Step 1 of a day. Teams hand in their coins and break up, and those who have rested are ready again."""
        returns = []
        while self._due and self._due[0][0] <= self.today:
            mission = self.out.pop(heappop(self._due)[1])
            returns.append(mission)
            self.vault += mission.coins
            heappush(self._resting, (mission.ready_on, mission.team))
            if self.coins[mission.pot] > 0:
                self._open_from[mission.pot] = mission.returned + self.rules.pot_pause
        while self._resting and self._resting[0][0] <= self.today:
            for dwarf in heappop(self._resting)[1]:
                insort(self._ready, self._turn_of(dwarf))
        return returns

    def send(self, order: Order) -> Mission:
        """Step 2 of a day, for one pot."""
        config, rules, pot = self.config, self.rules, order.pot
        self._check_pot(pot)
        returned = self.today + rules.trip_days(config, pot)
        if order.dwarves is None:
            team = tuple(sorted(self.ready(config.team_size)))
        else:
            team = self._checked_team(order.dwarves, pot, returned)
        if not (capacity := rules.capacity(config, len(team))):
            raise self._broken(pot, f" with {count(len(team), 'dwarf')}, but a team is always {config.team_size:,}.")
        load = rules.load(capacity, self.coins[pot])
        mission = self.out[pot] = Mission(pot, team, self.today, returned, load, returned + rules.dwarves_pause(config))
        self.coins[pot] -= load
        del self._open_from[pot]
        heappush(self._due, (returned, pot))
        for dwarf in team:
            del self._ready[bisect_left(self._ready, self._turn_of(dwarf))]
            self._trips[dwarf] += 1
            self.latest[dwarf] = mission
        return mission

    def _turn_of(self, dwarf: DwarfIndex) -> tuple[int, DwarfIndex]:
        return self._trips[dwarf] if self.config.crew == "fair" else 0, dwarf

    def _check_pot(self, pot: PotIndex) -> None:
        if pot >= len(self.coins):
            raise Refusal.because(
                f"A team left for pot {pot}, but pots count from 0, so the last is {len(self.coins) - 1}."
            )
        if pot in self.out:
            raise self._broken(pot, f", while that of day {self.out[pot].left} is out. A pot has one team at a time.")
        if self.coins[pot] <= 0:
            raise self._broken(pot, ", although that pot is empty.")

    def _checked_team(self, dwarves: Iterable[DwarfIndex], pot: PotIndex, returned: Day) -> Team:
        team: dict[DwarfIndex, Mission] = {}
        for dwarf in dwarves:
            name, last = self.config.dwarves[dwarf], team.get(dwarf) or self.latest.get(dwarf)
            if last and last.returned > self.today:
                busy = f"already on a trip to {pot_name(self.config, last.pot)} until day {last.returned}"
                raise Refusal.because(
                    f"{name} left for {pot_name(self.config, pot)} on day {self.today}, but is {busy}."
                )
            if last and last.ready_on > self.today:
                early = f"left on day {self.today}; the earliest is day {last.ready_on}"
                raise Refusal.because(f"{name} came back on day {last.returned} and {early}.")
            team[dwarf] = Mission(pot, (), self.today, returned, 0, returned)  # in case it is named twice
        return tuple(team)

    def _broken(self, pot: PotIndex, rule: str) -> Refusal:
        return Refusal.because(f"A team left for {pot_name(self.config, pot)} on day {self.today}{rule}")


Manager = Callable[[Company], Iterable[Order]]


def course_manager(company: Company) -> Iterator[Order]:
    """Every waiting pot gets a team, for as long as one is ready."""
    config = company.config
    for pot in company.waiting_pots():
        if not company.rules.capacity(config, len(company.ready(config.team_size))):
            return
        yield Order(pot)


def play_day(company: Company, manager: Manager = course_manager) -> Entry:
    returns = company.welcome_teams_back()
    departures = [company.send(order) for order in manager(company)]
    entry = Entry(company.today, returns, departures, company.waiting_pots(), company.vault)
    company.today += 1
    return entry


def play(config: Config, rules: Rules = COURSE) -> Iterator[Entry]:
    """The manager's days, until the last coin is in the vault."""
    company = Company(config, rules)
    yield play_day(company)
    while not company.is_done:
        yield play_day(company)


def follow(config: Config, plan: Plan) -> Schedule:
    """The run that a plan gives. It goes straight from one departure to the next."""
    company, missions = Company(config), []
    for pot, day in zip(plan.pots, plan.left, strict=True):
        if day < company.today:
            raise Refusal.because(f"The plan goes back from day {company.today} to day {day}.")
        company.today = day
        company.welcome_teams_back()
        missions.append(company.send(Order(pot)))
    if any(company.coins):
        raise Refusal.because("The plan leaves coins in the pots.")
    return Schedule.of(config, missions, by_manager=False)
