"""A whole run's missions, kept in columns and indexed so that any day can be looked up at once."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import add
from typing import NamedTuple

from webapp.simulations.gold.config import Config

Day = int
PotIndex = int
DwarfIndex = int
MissionIndex = int
Team = tuple[DwarfIndex, ...]

BEFORE_START: Day = -1


@dataclass(frozen=True, slots=True)
class Mission:
    """One team's round trip to one pot."""

    pot: PotIndex
    team: Team
    left: Day
    returned: Day
    coins: int

    def has_turned(self, day: Day) -> bool:
        """Whether the team has reached the pot, half way through the trip, and so holds the coins."""
        return 2 * day >= self.left + self.returned

    def coins_of(self, dwarf: DwarfIndex) -> int:
        """When the pot runs short, the first dwarves of the team carry what is left."""
        return int(self.team.index(dwarf) < self.coins)


class Plan(NamedTuple):
    """The pot and the day of every mission, in the order they leave."""

    pots: Sequence[PotIndex]
    left: Sequence[Day]
    by_manager: bool = False  # only the manager follows the pot order, and never holds a team back


class RunningTotal:
    """Amounts that fall on days, given in the order of their days."""

    def __init__(self, days: Iterable[Day], amounts: Iterable[int]) -> None:
        self.days = _column(days)
        self._totals = _column(accumulate(amounts, initial=0))

    def by(self, day: Day) -> int:
        return self._totals[bisect_right(self.days, day)]


class Schedule:
    """Missions in the order they leave. Mission `n` is walked by `teams[team_numbers[n]]`."""

    def __init__(self, config: Config, plan: Plan, teams: Sequence[Team], team_numbers: Iterable[int]) -> None:
        self.config, self.by_manager = config, plan.by_manager
        self.total_coins = config.total_coins
        self.pots, self.left = _column(plan.pots), _column(plan.left)
        self.teams, self.team_numbers = teams, _column(team_numbers)
        days = [pot.days for pot in config.pots]
        self.returned = _column(list(map(add, plan.left, map(days.__getitem__, plan.pots))))
        self.coins = _column([config.team_size]) * len(self)
        self.final_missions = dict(zip(plan.pots, range(len(self)), strict=True))
        self.finished_on = [BEFORE_START] * len(config.pots)  # the day that each pot's last coin comes in
        for pot, final in self.final_missions.items():
            self.coins[final] = (config.pots[pot].coins - 1) % config.team_size + 1
            self.finished_on[pot] = self.returned[final]
        self.emptied_on = sorted(day for day in self.finished_on if day > BEFORE_START)
        self.last_day: Day = max(self.emptied_on, default=0)

    def __len__(self) -> int:
        return len(self.left)

    def __getitem__(self, index: MissionIndex) -> Mission:
        team = self.teams[self.team_numbers[index]]
        return Mission(self.pots[index], team, self.left[index], self.returned[index], self.coins[index])

    def __iter__(self) -> Iterator[Mission]:
        teams = map(self.teams.__getitem__, self.team_numbers)
        return map(Mission, self.pots, teams, self.left, self.returned, self.coins)

    def leaving(self, day: Day) -> Sequence[MissionIndex]:
        return range(bisect_left(self.left, day), bisect_right(self.left, day))

    def returning(self, day: Day) -> Sequence[MissionIndex]:
        return self.by_return[bisect_left(self.vault.days, day) : bisect_right(self.vault.days, day)]

    def started(self, missions: Sequence[MissionIndex], day: Day) -> int:
        """How many of one pot's or one dwarf's missions have left by the end of `day`."""
        return bisect_right(missions, day, key=self.left.__getitem__)

    @cached_property
    def by_return(self) -> Sequence[MissionIndex]:
        """Missions in the order they come back: by day, then by pot."""
        pot_count = len(self.config.pots)
        keys = [day * pot_count + pot for day, pot in zip(self.returned, self.pots, strict=True)]
        return _column(sorted(range(len(self)), key=keys.__getitem__))

    @cached_property
    def by_pot(self) -> Sequence[Sequence[MissionIndex]]:
        return _grouped(self.pots, len(self.config.pots))

    @cached_property
    def by_dwarf(self) -> Sequence[Sequence[MissionIndex]]:
        if len(self.teams) * self.config.team_size == len(set().union(*self.teams)):
            # Nobody is in two teams, so team mates share one list, however large the teams are.
            by_team = _grouped(self.team_numbers, len(self.teams))
            shared = {dwarf: missions for team, missions in zip(self.teams, by_team, strict=True) for dwarf in team}
            return [shared.get(dwarf, ()) for dwarf in range(len(self.config.dwarves))]
        own = [_column([]) for _ in self.config.dwarves]
        for index, number in enumerate(self.team_numbers):
            for dwarf in self.teams[number]:
                own[dwarf].append(index)
        return own

    @cached_property
    def vault(self) -> RunningTotal:
        """Coins handed in."""
        return self._coins_by(self.returned, self.by_return)

    @cached_property
    def taken(self) -> RunningTotal:
        """Coins taken out of the pots."""
        turned = [(left + returned + 1) // 2 for left, returned in zip(self.left, self.returned, strict=True)]
        return self._coins_by(turned, sorted(range(len(self)), key=turned.__getitem__))

    def _coins_by(self, days: Sequence[Day], order: Sequence[MissionIndex]) -> RunningTotal:
        return RunningTotal(map(days.__getitem__, order), map(self.coins.__getitem__, order))


def _column(numbers: Iterable[int]) -> "array[int]":
    return array("q", numbers)


def _grouped(keys: Iterable[int], key_count: int) -> Sequence[Sequence[MissionIndex]]:
    groups = [_column([]) for _ in range(key_count)]
    for index, key in enumerate(keys):
        groups[key].append(index)
    return groups
