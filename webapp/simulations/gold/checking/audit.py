"""Follow an output day by day, with its own choice of dwarves, to the first rule that it breaks.

Who is picked never changes when teams come and go, so until then every day must look like the right one.
"""

from collections import defaultdict

from webapp.formats.problems import describe
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.checking.layout import Told
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.daybook import Entry
from webapp.simulations.gold.schedule import Day, DwarfIndex, PotIndex, Team
from webapp.simulations.gold.story import POT_ORDER_WORDS, capitalised, pot_name, team_names


class BrokenRule(Exception):
    """The message names the rule in plain words."""


class Audit:
    def __init__(self, config: Config, name_keys: list[str]) -> None:
        """`name_keys` has each dwarf's name as the output spells it."""
        self.config, self._keys = config, name_keys
        self._called: dict[str, list[DwarfIndex]] = defaultdict(list)
        for dwarf, key in enumerate(name_keys):
            self._called[key].append(dwarf)
        self._coins = [pot.coins for pot in config.pots]
        self._out: dict[PotIndex, tuple[Team, Day]] = {}
        self._last_trip: dict[DwarfIndex, tuple[PotIndex, Day]] = {}  # with the day of its return

    def never_worked(self) -> list[str]:
        return [name for dwarf, name in enumerate(self.config.dwarves) if dwarf not in self._last_trip]

    def follow(self, told: Told, right: Entry) -> Entry:
        """The right day with the output's own teams in it, or a BrokenRule."""
        if told.day not in (None, right.day):
            rule = "Days count from 0" if right.day == 0 else "Every day is written once, in order"
            raise BrokenRule(f"{rule}: this should be day {right.day}, but the output says day {told.day}.")
        self._check_returns(told, right)
        if told.vault not in (None, right.vault):
            raise BrokenRule(self._wrong_vault(told, right))
        returns = [back._replace(team=self._take_in(back.pot, back.coins, told)) for back in right.returns]
        teams = {pot: self._send(pot, names, right.day) for pot, names in told.departures}
        for pot, _ in right.departures:
            if pot not in teams:
                raise BrokenRule(self._left_waiting(pot, [sent for sent in teams if sent in right.waiting], right.day))
        return right._replace(returns=returns, departures=[(pot, teams[pot]) for pot, _ in right.departures])

    def _check_returns(self, told: Told, right: Entry) -> None:
        due = {back.pot: back.coins for back in right.returns}
        for pot in sorted(due.keys() ^ set(told.returns)):
            if pot not in self._out:
                raise BrokenRule(f"A team came back from pot {pot} on day {right.day}, but none was out there.")
            (team, left), days = self._out[pot], self.config.pots[pot].days
            what = "doesn’t bring the team back that day" if pot in due else f"brings it back on day {right.day}"
            raise BrokenRule(
                f"{team_names(self.config, team)} left for {pot_name(self.config, pot)} on day {left}, on a round "
                f"trip of {count(days, 'day')}. That ends on day {left + days}, but the output {what}."
            )
        for pot, (_, coins) in told.loads.items():
            if coins != due[pot]:
                raise BrokenRule(f"{self._load_in_words(pot, due[pot])}. The output has {coins:,}.")

    def _load_in_words(self, pot: PotIndex, coins: int) -> str:
        name = pot_name(self.config, pot)
        if coins < self.config.team_size:
            return f"{capitalised(name)} had only {count(coins, 'coin')} left, so its team brings {coins:,}"
        return f"The team from {name} brings one coin for each dwarf, which makes {coins:,}"

    def _wrong_vault(self, told: Told, right: Entry) -> str:
        loads = [self._load_in_words(pot, coins) for pot, _, coins in right.returns[:3]] or ["No team came back"]
        held = f"{count(right.vault, 'coin')} on day {right.day}, not {told.vault:,}"
        return f"{'. '.join(loads)}. The vault should hold {held}."

    def _take_in(self, pot: PotIndex, coins: int, told: Told) -> Team:
        """The team that is back, in the order in which the output now lists it."""
        team, left = self._out.pop(pot)
        self._coins[pot] -= coins
        if pot not in told.loads:
            return team
        listed = told.loads[pot][0].split(",")
        pieces = [self._keys[dwarf].split(",") for dwarf in team]  # a name may hold a comma
        if sorted(filter(None, listed)) != sorted(piece for name in pieces for piece in name if piece):
            raise BrokenRule(
                f"{team_names(self.config, team)} left for {pot_name(self.config, pot)} on day {left}, "
                "but the output names other dwarves as coming back from it."
            )
        if [piece for name in pieces for piece in name] == listed[: sum(map(len, pieces))]:
            return team
        places = {piece: place for place, piece in enumerate(listed)}
        return tuple(sorted(team, key=lambda dwarf: places.get(self._keys[dwarf].partition(",")[0], 0)))

    def _send(self, pot: PotIndex, names: list[str], day: Day) -> Team:
        config = self.config
        if pot >= len(config.pots):
            raise BrokenRule(
                f"A team left for pot {pot}, but pots count from 0, so the last is {len(config.pots) - 1}."
            )
        leaving = f"A team left for {pot_name(config, pot)} on day {day}"
        if pot in self._out:
            raise BrokenRule(f"{leaving}, while that of day {self._out[pot][1]} is out. A pot has one team at a time.")
        if not self._coins[pot]:
            raise BrokenRule(f"{leaving}, although that pot is empty.")
        team = tuple(self._enlist(name, pot, day) for name in names)
        if len(team) != config.team_size:
            raise BrokenRule(f"{leaving} with {count(len(team), 'dwarf')}, but a team is always {config.team_size:,}.")
        self._out[pot] = team, day
        return team

    def _enlist(self, key: str, pot: PotIndex, day: Day) -> DwarfIndex:
        if key not in self._called:
            raise BrokenRule(f"No dwarf in the config is called {describe(key)}.")
        # Of dwarves who share a name, the one who has been home longest is meant.
        dwarf = min(self._called[key], key=self._ready_on)
        if self._ready_on(dwarf) > day:
            name, (last_pot, back) = self.config.dwarves[dwarf], self._last_trip[dwarf]
            if back > day:
                busy = f"already on a trip to {pot_name(self.config, last_pot)} until day {back}"
                raise BrokenRule(f"{name} left for {pot_name(self.config, pot)} on day {day}, but is {busy}.")
            earliest = self._ready_on(dwarf)
            raise BrokenRule(f"{name} came back on day {back} and left on day {day}; the earliest is day {earliest}.")
        self._last_trip[dwarf] = pot, day + self.config.pots[pot].days
        return dwarf

    def _ready_on(self, dwarf: DwarfIndex) -> Day:
        return self._last_trip[dwarf][1] + self.config.turnaround if dwarf in self._last_trip else -1

    def _left_waiting(self, pot: PotIndex, served_instead: list[PotIndex], day: Day) -> str:
        config, name = self.config, pot_name(self.config, pot)
        if served_instead:
            return (
                f"Pots are served {POT_ORDER_WORDS[config.pot_order]}, so on day {day} {name} gets a team "
                f"before {pot_name(config, served_instead[0])} does."
            )
        ready = [config.dwarves[dwarf] for dwarf in range(len(config.dwarves)) if self._ready_on(dwarf) <= day]
        return (
            f"On day {day}, {name} has {count(self._coins[pot], 'coin')} and no team, and "
            f"{listing(ready[:4], len(ready))} {agree(len(ready), 'is', 'are')} ready. A team must leave for it."
        )
