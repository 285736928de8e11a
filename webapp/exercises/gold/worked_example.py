"""The short run that a handout works through, and the search for a company whose run shows the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, Pot, make_config
from webapp.simulations.gold.engine import Company, play_day
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.rules import DEFAULT_RULES
from webapp.simulations.gold.schedule import DwarfIndex, Entry

MAX_DAYS = 16  # a timeline of this length fits on a printed page
_SEARCHES, _DRAWS = 5, 150
_STARTER_RULES = DEFAULT_RULES | {"rest_days": 0}
_EASY_NAMES = "Ari", "Búri", "Dóri", "Fíli", "Hefti", "Jari", "Lóni"  # short, and hard to mix up
_NAMES = tuple(dict.fromkeys([*_EASY_NAMES, *NAMES]))


class ExampleDay(NamedTuple):
    """One row of the timeline."""

    entry: Entry
    resting: list[DwarfIndex]  # at home, but not ready
    coins: list[int]  # of each pot in the evening, with the load of a team that is still out


class WorkedExample:
    """A company's run, or its first `MAX_DAYS` days if it is longer."""

    def __init__(self, config: Config) -> None:
        self.config, company = config, Company(config)
        self.days: list[ExampleDay] = []
        while not company.is_done and company.today < MAX_DAYS:
            entry = play_day(company)
            resting = [dwarf for dwarf, trip in company.latest.items() if trip.returned <= entry.day < trip.ready_on]
            loads = {pot: trip.coins for pot, trip in company.out.items()}
            coins = [left + loads.get(pot, 0) for pot, left in enumerate(company.coins)]
            self.days.append(ExampleDay(entry, sorted(resting), coins))
        self.is_whole = company.is_done
        self.entries = [day.entry for day in self.days]

    @property
    def report(self) -> str:
        """The report's lines for these days."""
        return "".join(map(course_csv.day_writer(self.config), self.entries))

    @property
    def transcript(self) -> str:
        """The transcript of these days, with its closing line if the run has ended."""
        days = "".join(map(transcript.day_writer(self.config), self.entries))
        return days + transcript.END if self.is_whole else days

    def new_rules(self) -> list[str]:
        """The rules that are not as in the starter, apart from the team size."""
        return [rule for rule, old in _STARTER_RULES.items() if getattr(self.config, rule) != old]

    def rules_shown(self) -> list[str]:
        """The new rules without which the report would be different."""
        report = self.report
        without = {rule: self.config.model_copy(update={rule: _STARTER_RULES[rule]}) for rule in self.new_rules()}
        return [rule for rule, config in without.items() if WorkedExample(config).report != report]


def example_showing(rules: Mapping[str, str]) -> WorkedExample:
    """Find a short, whole run that shows as many of these rules as it can. The same rules always give the same run."""
    base = make_config({"team_size": 2, **rules, "dwarves": _NAMES, "pots": [{"coins": 1, "days": 1}]})
    one_trip = WorkedExample(base.model_copy(update={"dwarves": _NAMES[: base.team_size]}))  # short under any rules
    found = []
    for seed in range(_SEARCHES):
        found.append(example := _improved(one_trip, Chance(seed)))
        if example.rules_shown() == example.new_rules():
            break
    return max(found, key=_merit)


def _improved(best: WorkedExample, chance: Chance) -> WorkedExample:
    """Vary an example many times, and keep each change that leaves it whole and no worse."""
    best_merit = _merit(best)
    for _ in range(_DRAWS):
        example = WorkedExample(_varied(best.config, chance))
        if example.is_whole and (merit := _merit(example)) >= best_merit:
            best, best_merit = example, merit
    return best


def _merit(example: WorkedExample) -> tuple[int, int, int]:
    """A key that is larger for a better example: the rules that it shows, then its lessons, and then its shortness."""
    config, entries = example.config, example.entries
    trips = [trip for entry in entries for trip in entry.departures]
    lessons = (
        any(entry.waiting and not entry.is_day_off for entry in entries),  # too few dwarves are ready
        any(trip.coins < config.capacity(config.team_size) for trip in trips),  # a last load is small
        any(trip.coins == config.capacity(config.team_size) for trip in trips),
        len({trip.pot for trip in trips}) < len(trips),  # a pot takes a second trip
        len({trip.team[0] for trip in trips}) < len(trips),  # a dwarf goes again
        any(len(entry.departures) > 1 for entry in entries),
    )
    return len(example.rules_shown()), sum(lessons), -len(entries) - len(trips) - len(config.dwarves)


def _varied(config: Config, chance: Chance) -> Config:
    """Draw a small company with the same rules, which may keep some of this one's pots."""
    size, load = config.team_size, config.capacity(config.team_size)
    longest_trip = min(max(3, config.extra_rest_every + 1, config.day_off_every // 2, config.dragon_every // 2), 10)
    pots = [
        Pot(coins=chance.between(1, 2 * load + 1), days=chance.between(1, longest_trip))
        for _ in range(chance.between(2, 3))
    ]
    for place, old in enumerate(config.pots[: len(pots)]):
        if chance.between(0, 1):
            pots[place] = old
    dwarves = _NAMES[: size * chance.between(1, 3) + chance.between(0, 1)]
    return config.model_copy(update={"dwarves": dwarves, "pots": tuple(pots)})
