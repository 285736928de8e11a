"""The rules with mistakes built in, played one day at a time for as long as someone reads on."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, count

from webapp.simulations.gold.checking.mistakes import MISTAKES, STOPS_EARLY
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.daybook import Entry, Return
from webapp.simulations.gold.rules import priority
from webapp.simulations.gold.schedule import Day, DwarfIndex, PotIndex, Team

Codes = tuple[str, ...]

_ABOUT_REST = {"no-rest", "rest-short", "rest-long"}
# Where a program could go two ways with the same mistakes, this flag plays the second.
_OTHER_WAY = "the other way"


def singles() -> list[Codes]:
    """Stopping early is not played: it is any run, cut short."""
    return [(code,) for code in MISTAKES if code != STOPS_EARLY]


def pairs() -> list[Codes]:
    return [first + second for first, second in combinations(singles(), 2) if not {*first, *second} <= _ABOUT_REST]


def ways_to_play(codes: Codes) -> list[Codes]:
    has_two = "incomplete-team" in codes or {"trip-doubled", "trip-long"} == set(codes)
    return [codes, (*codes, _OTHER_WAY)] if has_two else [codes]


def play(config: Config, codes: Codes) -> Iterator[Entry]:
    run = _Run(config, codes)
    for day in count():
        returns = run.come_back(day)
        skipped = {pot for pot, _, _ in returns} if "no-same-day" in codes else set()
        in_order = sorted(run.waiting - skipped, key=run.rank.__getitem__)
        departures = run.send_teams(day, in_order)
        yield Entry(day + ("days-from-one" in codes), returns, departures, in_order[len(departures) :], run.vault)
        if not run.waiting and not run.due:
            return


class _Run:
    def __init__(self, config: Config, codes: Codes) -> None:
        self.config, self.codes = config, codes
        self.coins = [pot.coins for pot in config.pots]
        self.waiting = {pot for pot, coins in enumerate(self.coins) if coins}
        self.rank = [self._rank(pot) for pot in range(len(config.pots))]
        self.vault = 0
        self.missions = [0] * len(config.dwarves)  # counted only for fair crews
        self.ready = [(0, dwarf) for dwarf in range(len(config.dwarves))]  # a heap
        self.due: dict[Day, list[tuple[PotIndex, Team]]] = defaultdict(list)
        self.rested: dict[Day, list[DwarfIndex]] = defaultdict(list)

    def come_back(self, day: Day) -> list[Return]:
        returns = [Return(pot, team, self._load(pot, team)) for pot, team in sorted(self.due.pop(day, []))]
        for pot, team, load in returns:
            self.coins[pot] -= load
            self.vault += load
            self.rested[day + self._turnaround()] += team
            if self.coins[pot] > 0:
                self.waiting.add(pot)
                self.rank[pot] = self._rank(pot)
        for dwarf in self.rested.pop(day, []):
            self.missions[dwarf] += self.config.crew == "fair"
            heappush(self.ready, (self.missions[dwarf], dwarf))
        return returns

    def send_teams(self, day: Day, pots: list[PotIndex]) -> list[tuple[PotIndex, Team]]:
        size = self.config.team_size
        departures = []
        for pot in pots:
            if len(self.ready) < (1 if "incomplete-team" in self.codes else size):
                break
            team = tuple(sorted(heappop(self.ready)[1] for _ in range(min(size, len(self.ready)))))
            self.waiting.remove(pot)
            self.due[day + self._trip(pot)].append((pot, team))
            departures.append((pot, team))
        return departures

    def _rank(self, pot: PotIndex) -> tuple[int, PotIndex]:
        trips_left = -(-self.coins[pot] // self.config.team_size)
        return priority(self.config, pot, trips_left * self.config.pots[pot].days), pot

    def _turnaround(self) -> int:
        if "no-rest" in self.codes:
            return 0
        return max(0, self.config.turnaround + ("rest-long" in self.codes) - ("rest-short" in self.codes))

    def _trip(self, pot: PotIndex) -> int:
        days, times = self.config.pots[pot].days, 2 if "trip-doubled" in self.codes else 1
        return times * days + ("trip-long" in self.codes) * (times if _OTHER_WAY in self.codes else 1)

    def _load(self, pot: PotIndex, team: Team) -> int:
        if "one-coin" in self.codes:
            return 1
        hands = self.config.team_size if _OTHER_WAY in self.codes else len(team)
        return hands if "full-load" in self.codes else min(hands, self.coins[pot])
