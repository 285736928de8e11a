"""Give the engine an output's own orders, day by day, up to the first rule that it breaks. That raises a Refusal."""

from collections import defaultdict
from collections.abc import Iterator

from webapp.formats.problems import Refusal, describe
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.checking.layout import WrittenDay
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.engine import Company, Order
from webapp.simulations.gold.schedule import DwarfIndex, Entry, Mission, PotIndex
from webapp.simulations.gold.story import POT_ORDER_WORDS, capitalised, pot_name, team_names


class Audit:
    def __init__(self, config: Config, name_keys: list[str]) -> None:
        """`name_keys` has each dwarf's name as the output spells it."""
        self.config, self.company, self._keys = config, Company(config), name_keys
        self._called: dict[str, list[DwarfIndex]] = defaultdict(list)
        for dwarf, key in enumerate(name_keys):
            self._called[key].append(dwarf)

    def never_worked(self) -> list[str]:
        return [name for dwarf, name in enumerate(self.config.dwarves) if dwarf not in self.company.latest]

    def follow(self, written: WrittenDay) -> Entry:
        """The day as it should be written, with the output's own teams in it."""
        company, day = self.company, self.company.today
        if written.day not in (None, day):
            rule = "Days count from 0" if day == 0 else "Every day is written once, in order"
            raise Refusal.because(f"{rule}: this should be day {day}, but the output says day {written.day}.")
        due = {mission.pot: mission for mission in company.welcome_teams_back()}
        self._check_returns(written, due)
        returns = [self._as_listed(mission, written) for mission in due.values()]
        waiting = company.waiting_pots()
        served = waiting[: len(company.ready(len(waiting) * self.config.team_size)) // self.config.team_size]
        sent = {pot: company.send(Order(pot, self._dwarves(names))) for pot, names in written.departures}
        if missed := [pot for pot in served if pot not in sent]:
            raise Refusal.because(self._left_waiting(missed[0], [pot for pot in sent if pot not in served]))
        company.today += 1
        return Entry(day, returns, [sent[pot] for pot in served], waiting[len(served) :], company.vault)

    def _check_returns(self, written: WrittenDay, due: dict[PotIndex, Mission]) -> None:
        day, vault = self.company.today, self.company.vault
        for pot in sorted(due.keys() ^ set(written.returns)):
            if not (mission := due.get(pot) or self.company.out.get(pot)):
                raise Refusal.because(f"A team came back from pot {pot} on day {day}, but none was out there.")
            what = "doesn’t bring the team back that day" if pot in due else f"brings it back on day {day}"
            raise Refusal.because(
                f"{self._set_out(mission)}, on a round trip of {count(mission.returned - mission.left, 'day')}. "
                f"That ends on day {mission.returned}, but the output {what}."
            )
        for pot, (_, coins) in written.loads.items():
            if coins != due[pot].coins:
                raise Refusal.because(f"{self._load_in_words(due[pot])}. The output has {coins:,}.")
        if written.vault not in (None, vault):
            loads = ". ".join(map(self._load_in_words, list(due.values())[:3])) or "No team came back"
            raise Refusal.because(
                f"{loads}. The vault should hold {count(vault, 'coin')} on day {day}, not {written.vault:,}."
            )

    def _set_out(self, mission: Mission) -> str:
        names, pot = team_names(self.config, mission.team), pot_name(self.config, mission.pot)
        return f"{names} left for {pot} on day {mission.left}"

    def _load_in_words(self, mission: Mission) -> str:
        name, coins = pot_name(self.config, mission.pot), mission.coins
        if coins < len(mission.team):
            return f"{capitalised(name)} had only {count(coins, 'coin')} left, so its team brings {coins:,}"
        return f"The team from {name} brings one coin for each dwarf, which makes {coins:,}"

    def _as_listed(self, mission: Mission, written: WrittenDay) -> Mission:
        """With its team in the order in which the output now lists it."""
        if mission.pot not in written.loads:
            return mission
        listed = written.loads[mission.pot][0].split(",")
        pieces = [piece for dwarf in mission.team for piece in self._keys[dwarf].split(",")]  # a name may hold a comma
        if sorted(filter(None, listed)) != sorted(filter(None, pieces)):
            raise Refusal.because(
                f"{self._set_out(mission)}, but the output names other dwarves as coming back from it."
            )
        if pieces == listed[: len(pieces)]:
            return mission
        places = {piece: place for place, piece in enumerate(listed)}
        team = sorted(mission.team, key=lambda dwarf: places.get(self._keys[dwarf].partition(",")[0], 0))
        return mission._replace(team=tuple(team))

    def _dwarves(self, keys: list[str]) -> Iterator[DwarfIndex]:
        """Of dwarves who share a name, the one who has been home longest is meant."""
        latest, taken = self.company.latest, set()
        for key in keys:
            if key not in self._called:
                raise Refusal.because(f"No dwarf in the config is called {describe(key)}.")
            dwarf = min(self._called[key], key=lambda n: (n in taken, latest[n].ready_on if n in latest else -1))
            taken.add(dwarf)
            yield dwarf

    def _left_waiting(self, pot: PotIndex, served_instead: list[PotIndex]) -> str:
        config, company, name = self.config, self.company, pot_name(self.config, pot)
        if served_instead:
            return (
                f"Pots are served {POT_ORDER_WORDS[config.pot_order]}, so on day {company.today} {name} gets a team "
                f"before {pot_name(config, served_instead[0])} does."
            )
        ready = [config.dwarves[dwarf] for dwarf in sorted(company.ready())]
        return (
            f"On day {company.today}, {name} has {count(company.coins[pot], 'coin')} and no team, and "
            f"{listing(ready[:4], len(ready))} {agree(len(ready), 'is', 'are')} ready. A team must leave for it."
        )
