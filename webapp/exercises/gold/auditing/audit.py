"""Follow the run that a student's output describes, and record each rule that it breaks.

After a fault the audit continues from what the output says, not from what it should have said.
"""

from bisect import insort
from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from webapp.exercises.gold.reading.output_format import WrittenDay
from webapp.formats.problems import describe
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.rules import POT_ORDER_WORDS
from webapp.simulations.gold.schedule import Day, DwarfIndex, Entry, Mission, PotIndex, Team
from webapp.simulations.gold.story import capitalised

ASPECTS = "format", "returns", "rest", "teams", "vault", "ending"
_FAULTS_KEPT = 30


class Fault(NamedTuple):
    """A rule that an output breaks: the day, the aspect, the message, and the pot and dwarves concerned."""

    day: Day
    aspect: str  # one of ASPECTS, or "crash"
    message: str
    pot: PotIndex | None = None
    dwarves: Team = ()


@dataclass(slots=True)
class Trip:
    """A team's trip as the output describes it. `returned` is None until the output brings the team back."""

    pot: PotIndex
    team: Team
    left: Day
    returned: Day | None = None
    coins: int = 0
    ready_on: Day = 0


class Audit:
    """The state of the run that an output describes, and the faults found so far. Call `follow` for each day."""

    def __init__(self, config: Config, name_keys: list[str], *, any_order: bool, waiting_is: str = "") -> None:
        """`name_keys` has each dwarf's name as the output spells it.

        `any_order` allows pots to be served in any order. `waiting_is` is the aspect to blame when ready dwarves don't
        leave, if that is known.
        """
        self.config, self._keys, self._any_order, self._waiting_is = config, name_keys, any_order, waiting_is
        self._by_name: dict[str, list[DwarfIndex]] = defaultdict(list)
        for dwarf, key in enumerate(name_keys):
            self._by_name[key].append(dwarf)
        self.today, self.vault, self.coins = 0, 0, [pot.coins for pot in config.pots]
        self.trips: list[Trip] = []
        self.vaults: list[tuple[Day, int]] = []  # the day and the new total, each time that the vault changes
        self.thefts: list[tuple[Day, PotIndex]] = []
        self.faults: list[Fault] = []  # the first few
        self.broken: Counter[str] = Counter()
        self.shown: set[str] = set()  # the aspects that the run has tested so far
        self.picks_others = False  # whether a team was not the first ready dwarves on the roster
        self.in_short_teams: set[DwarfIndex] = set()  # ready while a pot waited, but too few for a team
        self.done_on: Day | None = None
        self.out: dict[PotIndex, Trip] = {}
        self._due: dict[Day, list[Trip]] = defaultdict(list)
        self._has_two_teams: set[PotIndex] = set()  # the day of a return from these pots can't be judged
        self._open = {pot for pot, coins in enumerate(self.coins) if coins}
        self.latest: dict[DwarfIndex, Trip] = {}
        self._ready = set(range(len(name_keys)))
        self._resting: list[tuple[Day, int, Trip]] = []
        self._rested_today = 0

    @property
    def has_just_filled_the_vault(self) -> bool:
        """Whether wrong loads made the vault reach the total of all coins on the latest day that was followed."""
        total = self.config.total_coins - len(self.thefts)
        full_on = next((day for day, vault in self.vaults if vault >= total), None)
        return bool(self.broken["vault"]) and full_on == self.today - 1

    def never_worked(self) -> list[DwarfIndex]:
        """The dwarves whom the output has not sent on any trip."""
        return [dwarf for dwarf in range(len(self._keys)) if dwarf not in self.latest]

    def note(
        self, aspect: str, message: str, pot: PotIndex | None = None, dwarves: Team = (), day: Day | None = None
    ) -> None:
        """Record a fault in this aspect, today or on `day`. All faults are counted, but only the first few are kept."""
        self.broken[aspect] += 1
        if len(self.faults) < _FAULTS_KEPT or self.broken[aspect] == 1:
            fault = Fault(self.today if day is None else day, aspect, message, pot, dwarves)
            insort(self.faults, fault, key=lambda each: each.day)

    def aspects(self) -> dict[str, bool | None]:
        """For each aspect: True if it is right, False if it is broken, and None if the run has not yet tested it."""
        shown = ASPECTS if self.done_on is not None else self.shown
        return {aspect: False if self.broken[aspect] else aspect in shown or None for aspect in ASPECTS}

    def follow(self, written: WrittenDay) -> Entry:
        """Check one day of the output, and return that day as it should be written, given the output's own teams.

        The caller then advances `today`.
        """
        day = self.today
        if self.done_on == day - 1:
            how = "comes in, or is stolen," if self.thefts else "comes in"
            self.note("ending", f"The last coin {how} on day {day - 1}, but the output goes on after it.")
        if written.day not in (None, day) and not self.broken["format"]:
            rule = "Days count from 0" if day == 0 else "Every day is written once, in order"
            self.note("format", f"{rule}: this should be day {day}, but the output says day {written.day}.")
        returns = self._check_returns(written)
        self._end_rests()
        departures, waiting = self._check_departures(written)
        thefts = self._check_thefts(written) if self.config.dragon_every else []
        if self.done_on is None and not (self.out or self._open):
            self.done_on = day
        return Entry(day, returns, departures, waiting, self.vault, thefts, self.config.is_day_off(day))

    def _check_returns(self, written: WrittenDay) -> list[Mission]:
        """Note any violation in today's arrivals and vault total. Returns the missions that end today in the output."""
        day, returns, is_known = self.today, [], True
        for trip in self._due.pop(day, ()):
            self.shown.add("returns")
            if trip.returned is None and trip.pot not in written.returns and trip.pot not in self._has_two_teams:
                self._note_wrong_return(trip, "doesn’t bring the team back that day")
        for pot in sorted(written.returns):
            if trip_back := self.out.pop(pot, None):
                returns.append(self._end_trip(trip_back, written))
            else:
                is_known = False
                at = pot if pot < len(self.coins) else None
                self.note("returns", f"A team came back from pot {pot} on day {day}, but none was out there.", at)
        vault = self.vault + sum(mission.coins for mission in returns)
        if is_known and written.vault not in (None, vault):
            loads = ". ".join(self._explain_load(each.pot, each.team, each.coins) for each in returns[:3])
            should = f"The vault should hold {count(vault, 'coin')} on day {day}, not {written.vault:,}."
            self.note("vault", f"{loads or 'No team came back'}. {should}", returns[0].pot if returns else None)
        if (vault := vault if written.vault is None else written.vault) != self.vault:
            self.vault = vault
            self.vaults.append((day, vault))
        return returns

    def _end_trip(self, trip: Trip, written: WrittenDay) -> Mission:
        """Bring a team back today, check the day and its load, and start its rest. Returns its mission."""
        day, pot = self.today, trip.pot
        if day < trip.left + self.config.pots[pot].days and pot not in self._has_two_teams:
            self._note_wrong_return(trip, f"brings it back on day {day}")
        self._has_two_teams.discard(pot)
        self.shown |= {"returns", "vault"}
        right = max(0, self.config.load(self.coins[pot], len(trip.team)))
        listed, trip.coins = written.loads.get(pot, ("", right))
        if trip.coins != right:
            self.note("vault", f"{self._explain_load(pot, trip.team, right)}. The output has {trip.coins:,}.", pot)
        trip.returned, trip.ready_on = day, self.config.ready_on(trip.left, day)
        self.coins[pot] -= trip.coins if trip.coins > 0 else right
        if self.coins[pot] > 0:
            self._open.add(pot)
        heappush(self._resting, (trip.ready_on, id(trip), trip))
        return Mission(pot, self._team_as_listed(trip, listed) if listed else trip.team, trip.left, day, trip.coins, 0)

    def _note_wrong_return(self, trip: Trip, what: str) -> None:
        """Record that a team comes back on the wrong day. `what` says what the output does."""
        days = self.config.pots[trip.pot].days
        self.note(
            "returns",
            f"{self._describe_departure(trip)}, on a round trip of {count(days, 'day')}. "
            f"That ends on day {trip.left + days}, but the output {what}.",
            trip.pot,
            trip.team,
        )

    def _describe_departure(self, trip: Trip) -> str:
        """A phrase for a trip's start, such as "Balin and Dís left for pot 2 on day 3"."""
        names = self.config.team_names(trip.team) or "A team"
        return f"{names} left for {self.config.pot_name(trip.pot)} on day {trip.left}"

    def _explain_load(self, pot: PotIndex, team: Team, coins: int) -> str:
        """A sentence that says why this team should bring this many coins from the pot."""
        name = self.config.pot_name(pot)
        if coins < self.config.capacity(len(team)):
            return f"{capitalised(name)} had only {count(coins, 'coin')} left, so its team brings {coins:,}"
        return f"The team from {name} brings {self.config.describe_capacity()} for each dwarf, which makes {coins:,}"

    def _team_as_listed(self, trip: Trip, names: str) -> Team:
        """Sort a returning team as the output lists its `names`. Records a fault if it names other dwarves."""
        listed = names.split(",")
        pieces = [piece for dwarf in trip.team for piece in self._keys[dwarf].split(",")]  # a name may hold a comma
        if pieces == listed[: len(pieces)] and not any(listed[len(pieces) :]):
            return trip.team
        if sorted(filter(None, listed)) != sorted(filter(None, pieces)):
            others = f"{self._describe_departure(trip)}, but the output names other dwarves as coming back from it."
            self.note("teams", others, trip.pot, trip.team)
        places = {piece: place for place, piece in enumerate(listed)}
        return tuple(sorted(trip.team, key=lambda dwarf: places.get(self._keys[dwarf].partition(",")[0], 0)))

    def _end_rests(self) -> None:
        """Mark the dwarves whose rest ends today as ready."""
        before = len(self._ready)
        while self._resting and self._resting[0][0] <= self.today:
            trip = heappop(self._resting)[2]
            self._ready.update([dwarf for dwarf in trip.team if self.latest[dwarf] is trip])
            self.shown.add("rest")
        self._rested_today = len(self._ready) - before

    def _check_departures(self, written: WrittenDay) -> tuple[list[Mission], list[PotIndex]]:
        """Check today's departures against the rules and the pot order.

        Returns the missions and the pots left waiting.
        """
        config, sent = self.config, {}
        in_order = sorted(self._open)
        if config.pot_order != "listed":
            in_order.sort(key=lambda pot: config.pot_rank(pot, self.coins[pot]))
        for pot, names in written.departures:
            if trip := self._start_trip(pot, self._find_dwarves(names)):
                sent[pot] = Mission(pot, trip.team, trip.left, 0, 0, 0)
        self.shown |= {"format", "teams"}
        served, waiting = [pot for pot in in_order if pot in sent], [pot for pot in in_order if pot not in sent]
        if waiting and len(self._ready) < config.team_size:
            self.in_short_teams |= self._ready
        if self._any_order:
            return list(sent.values()), waiting
        if served != in_order[: len(served)]:
            first, instead = config.pot_name(waiting[0]), config.pot_name(served[-1])
            order = f"Pots are served {POT_ORDER_WORDS[config.pot_order]}"
            self.note(
                "teams", f"{order}, so on day {self.today} {first} gets a team before {instead} does.", waiting[0]
            )
        elif waiting and len(self._ready) >= config.team_size and not config.is_day_off(self.today):
            self._note_needless_wait(waiting[0])
        return [sent[pot] for pot in served], waiting

    def _check_thefts(self, written: WrittenDay) -> list[PotIndex]:
        """Check the coins that the dragon takes today, and return the pots that lose one in the output.

        A report doesn't show thefts, so its pots lose the coins that they should.
        """
        due = sorted(self._open) if self.config.is_dragon_day(self.today) else []
        taken = due if written.thefts is None else sorted(set(written.thefts))
        for pot in sorted(set(due).symmetric_difference(taken)):
            self.note("vault", self._explain_theft(pot), pot if pot < len(self.coins) else None)
        robbed = [pot for pot in taken if pot < len(self.coins)]
        for pot in robbed:
            self.coins[pot] -= 1
            self.thefts.append((self.today, pot))
            if self.coins[pot] <= 0:
                self._open.discard(pot)
        return robbed

    def _explain_theft(self, pot: PotIndex) -> str:
        """A sentence that says why the output is wrong about the dragon at this pot today."""
        config, day = self.config, self.today
        if pot >= len(self.coins):
            return f"The dragon took a coin from pot {pot} on day {day}, but the last pot is {len(self.coins) - 1}."
        name = config.pot_name(pot)
        if not config.is_dragon_day(day):
            reason = f"its next visit is on day {config.next_dragon_day(day)}"
        elif pot in self._open:
            return f"The dragon comes on day {day}. It must take a coin from {name}, which has coins and no team."
        else:
            reason = "that pot has a team" if pot in self.out else "that pot is empty"
        return f"The dragon took a coin from {name} on day {day}, but {reason}."

    def _note_needless_wait(self, pot: PotIndex) -> None:
        """Record that a pot gets no team today although enough dwarves are ready."""
        config, ready = self.config, sorted(self._ready)
        has_rest = config.rest_days or config.extra_rest_every
        just_rested = has_rest and len(ready) - self._rested_today < config.team_size
        names = listing([config.dwarves[dwarf] for dwarf in ready[:4]], len(ready))
        self.note(
            self._waiting_is or ("rest" if just_rested else "teams"),
            f"On day {self.today}, {config.pot_name(pot)} has {count(self.coins[pot], 'coin')} and no team, and "
            f"{names} {agree(len(ready), 'is', 'are')} ready. A team must leave for it.",
            pot,
            tuple(ready[: config.team_size]),
        )

    def _start_trip(self, pot: PotIndex, team: Team) -> Trip | None:
        """Send a team as the output says, and record each rule that this breaks. Returns None for an unknown pot."""
        config, day = self.config, self.today
        for violation in config.violations(self, pot, team):
            self.note(*violation)
        if pot >= len(self.coins):
            return None
        if pot in self.out:
            self._has_two_teams.add(pot)
        if team and not self.picks_others:
            self.picks_others = list(team) != sorted(team) or min(self._ready - set(team), default=team[-1]) < team[-1]
        trip = self.out[pot] = Trip(pot, team, day)
        self._ready.difference_update(team)
        self.latest.update(dict.fromkeys(team, trip))
        self._open.discard(pot)
        self._due[day + config.pots[pot].days].append(trip)
        self.trips.append(trip)
        return trip

    def _find_dwarves(self, keys: list[str]) -> Team:
        """Find the dwarves with these names, and record a fault for an unknown name.

        If several dwarves share a name, the one who has been home longest is chosen.
        """
        team: list[DwarfIndex] = []
        for key in keys:
            if len(called := self._by_name.get(key, [])) > 1:
                called = sorted(called, key=lambda dwarf: (dwarf in team, self._home_since(dwarf)))
            if called:
                team.append(called[0])
            else:
                self.note("teams", f"No dwarf in the config is called {describe(key)}.")
        return tuple(team)

    def _home_since(self, dwarf: DwarfIndex) -> float:
        """The day on which a dwarf last came back: -1 if it has never left, and infinity if it is away."""
        trip = self.latest.get(dwarf)
        return -1 if trip is None else float("inf") if trip.returned is None else trip.returned
