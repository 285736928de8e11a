"""The record of a run: what happened on each mission, in columns, indexed so that any day can be looked up at once.

Nothing here works a rule out again, so it can hold a run whose rules changed or were wrong.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import NamedTuple

from webapp.simulations.gold.calendar import Calendar, Dismissal
from webapp.simulations.gold.config import Config

Day = int
PotIndex = int
DwarfIndex = int
MissionIndex = int
Team = tuple[DwarfIndex, ...]

BEFORE_START: Day = -1
NOT_YET: Day = 2**62


class Mission(NamedTuple):
    """One team's round trip to one pot."""

    pot: PotIndex
    team: Team
    left: Day
    returned: Day
    coins: int
    ready_on: Day  # when its dwarves can leave again

    @property
    def turns_on(self) -> Day:
        """When the team has reached the pot, half way through the trip, and so holds the coins."""
        return (self.left + self.returned + 1) // 2

    def has_turned(self, day: Day) -> bool:
        return day >= self.turns_on

    def coins_of(self, dwarf: DwarfIndex) -> int:
        """The coins that one dwarf of the team carries."""
        return split_load(self.coins, len(self.team))[self.team.index(dwarf)]


def split_load(load: int, team_size: int) -> list[int]:
    """The coins that each dwarf of a team carries. The first dwarves carry what can't be shared evenly."""
    return [(load + team_size - 1 - place) // team_size for place in range(team_size)]


class Plan(NamedTuple):
    """The pot and the day of every mission, in the order they leave."""

    pots: Sequence[PotIndex]
    left: Sequence[Day]


class Entry(NamedTuple):
    """One day, as the course's two outputs tell it."""

    day: Day
    returns: Sequence[Mission]
    departures: Sequence[Mission]
    waiting: Sequence[PotIndex]  # in the order they would have been served
    vault: int


class RunningTotal:
    """Amounts that fall on days, given in the order of their days."""

    def __init__(self, days: Sequence[Day], amounts: Iterable[int]) -> None:
        self.days = days
        self._totals = _column(accumulate(amounts, initial=0))

    def total_on(self, day: Day) -> int:
        return self._totals[bisect_right(self.days, day)]

    def plus(self, day: Day, amount: int, place: int | None = None) -> "RunningTotal":
        """Quick for a day near the end."""
        place, more = bisect_right(self.days, day) if place is None else place, copy(self)
        more.days = _replace_tail(self.days, place, [day, *self.days[place:]])
        more._totals = _replace_tail(self._totals, place + 1, [total + amount for total in self._totals[place:]])
        return more


class Schedule:
    """Missions in the order they leave. Only a run `by_manager` follows the pot order and never holds a team back.

    Its `config` has every dwarf and pot that there will be, and the largest team. The `calendar` has each day's rules.
    A run that is played `by_hand` is open until it ends: the record then goes as far as `today`.
    """

    def __init__(
        self, config: Config, teams: Sequence[Team], columns: Iterable[Iterable[int]], *, by_manager: bool
    ) -> None:
        """`columns` are a Mission's fields, with each team as its place in `teams`."""
        self.calendar, self.teams, self.by_manager, self.by_hand = Calendar(config), teams, by_manager, False
        self.config, self.total_coins = self.calendar.with_largest_team, self.calendar.with_largest_team.total_coins
        self.pots, self.team_numbers, self.left, self.returned, self.coins, self.ready_on = map(_column, columns)
        self.let_go: Mapping[DwarfIndex, Dismissal] = {}
        self.today: Day | None = None
        self.manager_from: Day | None = None  # when the manager took over from a plan
        self.coins_left: Sequence[int] = ()  # in each pot of an open run
        self._coins_taken: dict[PotIndex, Sequence[int]] = {}

    @classmethod
    def of(cls, config: Config, missions: Sequence[Mission], *, by_manager: bool) -> "Schedule":
        numbers: dict[Team, int] = {}
        rows = [(pot, numbers.setdefault(team, len(numbers)), *rest) for pot, team, *rest in missions]
        return cls(config, list(numbers), zip(*rows, strict=True) if rows else [()] * 6, by_manager=by_manager)

    def as_of(self, let_go: Mapping[DwarfIndex, Dismissal], today: Day | None, coins_left: Sequence[int]) -> "Schedule":
        """The same missions, as of another moment. `today` is None once the run has ended."""
        later = copy(self)
        later.let_go, later.today, later.coins_left = dict(let_go), today, list(coins_left)
        for outdated in ("last_day", "finished_on", "emptied_on", "days_waited"):
            vars(later).pop(outdated, None)
        return later

    def plus(self, mission: Mission) -> "Schedule":
        """With one more, which leaves last. Its indexes are carried over, so this hardly slows as the run grows."""
        (pot, team, left, returned, coins, ready_on), number, more = mission, len(self), copy(self)
        more.teams = [*self.teams, team]
        columns = self.pots, self.team_numbers, self.left, self.returned, self.coins, self.ready_on
        more.pots, more.team_numbers, more.left, more.returned, more.coins, more.ready_on = (
            _replace_tail(column, number, [value])
            for column, value in zip(columns, (pot, len(self.teams), left, returned, coins, ready_on), strict=True)
        )
        more.by_pot, more.by_dwarf = (
            _append_to_groups(self.by_pot, [pot], number),
            _append_to_groups(self.by_dwarf, team, number),
        )
        drawn = self.coins_taken_from(pot, len(self.by_pot[pot]))
        more._coins_taken = self._coins_taken | {
            pot: _replace_tail(self._coins_taken[pot], len(self._coins_taken[pot]), [drawn + coins])
        }
        place = bisect_left(self.by_return, (returned, pot), key=lambda n: (self.returned[n], self.pots[n]))
        more.by_return = _replace_tail(self.by_return, place, [number, *self.by_return[place:]])
        more.vault, more.taken = self.vault.plus(returned, coins, place), self.taken.plus(mission.turns_on, coins)
        gone, back, rested = self.headcounts
        more.headcounts = gone.plus(left, len(team)), back.plus(returned, len(team)), rested.plus(ready_on, len(team))
        return more

    def __len__(self) -> int:
        return len(self.left)

    def __getitem__(self, n: MissionIndex) -> Mission:
        team = self.teams[self.team_numbers[n]]
        return Mission(self.pots[n], team, self.left[n], self.returned[n], self.coins[n], self.ready_on[n])

    def __iter__(self) -> Iterator[Mission]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def last_day(self) -> Day:
        return max(self.calendar.last_day, max(self.returned, default=0)) if self.today is None else self.today

    @cached_property
    def finished_on(self) -> list[Day]:
        """The day on which each pot's last mission is back."""
        days = [self.returned[missions[-1]] if missions else BEFORE_START for missions in self.by_pot]
        return [NOT_YET if coins else day for day, coins in zip_longest(days, self.coins_left)]

    @cached_property
    def emptied_on(self) -> list[Day]:
        return sorted(day for day in self.finished_on if day > BEFORE_START)

    @cached_property
    def days_waited(self) -> int:
        """By all pots. From when it is found until it is finished, a pot either has a team or is waiting for one."""
        return sum(map(self.days_open, range(len(self.by_pot)))) - sum(self.returned) + sum(self.left)

    def days_open(self, pot: PotIndex) -> int:
        """In an open run, up to today or the end of the trip that is under way."""
        last_return = self.returned[self.by_pot[pot][-1]] if self.by_pot[pot] else 0
        end = max(self.last_day, last_return) if self.finished_on[pot] == NOT_YET else last_return
        return max(0, end - self.calendar.opens_on.get(pot, 0))

    def coins_taken_from(self, pot: PotIndex, missions: int) -> int:
        """The coins that a pot's first so many missions took."""
        if pot not in self._coins_taken:
            self._coins_taken[pot] = _column(accumulate(map(self.coins.__getitem__, self.by_pot[pot]), initial=0))
        return self._coins_taken[pot][missions]

    def build_indexes(self) -> None:
        """All that would else be built when it is first needed."""
        for name, member in vars(Schedule).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        for pot in range(len(self.config.pots)):
            self.coins_taken_from(pot, 0)

    def is_managed_on(self, day: Day) -> bool:
        """Whether the manager gives that day's orders."""
        return self.by_manager or (self.manager_from is not None and day >= self.manager_from)

    def leaving(self, day: Day) -> range:
        return range(bisect_left(self.left, day), bisect_right(self.left, day))

    def returning(self, day: Day) -> Sequence[MissionIndex]:
        return self.by_return[bisect_left(self.vault.days, day) : bisect_right(self.vault.days, day)]

    def count_started(self, missions: Sequence[MissionIndex], day: Day) -> int:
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
        return _group_indexes(self.pots, len(self.config.pots))

    @cached_property
    def by_dwarf(self) -> Sequence[Sequence[MissionIndex]]:
        if sum(map(len, self.teams)) == len(set().union(*self.teams)):
            # Nobody is in two teams, so team mates share one list, however large the teams are.
            by_team = _group_indexes(self.team_numbers, len(self.teams))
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
        return _by_day(self.returned, self.coins, self.by_return)

    @cached_property
    def taken(self) -> RunningTotal:
        """Coins taken out of the pots."""
        turned = [(left + returned + 1) // 2 for left, returned in zip(self.left, self.returned, strict=True)]
        return _by_day(turned, self.coins, sorted(range(len(self)), key=turned.__getitem__))

    @cached_property
    def headcounts(self) -> tuple[RunningTotal, RunningTotal, RunningTotal]:
        """Dwarves who have left, who have come back, and who have rested."""
        sizes = list(map([len(team) for team in self.teams].__getitem__, self.team_numbers))
        back = RunningTotal(self.vault.days, map(sizes.__getitem__, self.by_return))
        rested = _by_day(self.ready_on, sizes, sorted(self.by_return, key=self.ready_on.__getitem__))
        return RunningTotal(self.left, sizes), back, rested


def _by_day(days: Sequence[Day], amounts: Sequence[int], order: Sequence[MissionIndex]) -> RunningTotal:
    return RunningTotal(_column(map(days.__getitem__, order)), map(amounts.__getitem__, order))


def _column(numbers: Iterable[int]) -> "array[int]":
    listed = numbers if isinstance(numbers, list) else list(numbers)
    try:
        return array("i", listed)
    except OverflowError:
        return array("q", listed)


def _replace_tail(column: Sequence[int], place: int, tail: list[int]) -> "array[int]":
    """A new one, with another tail."""
    head = column[:place] if isinstance(column, array) else _column(column[:place])
    try:
        return head + array(head.typecode, tail)
    except OverflowError:
        return _column([*head, *tail])


def _append_to_groups(
    groups: Sequence[Sequence[MissionIndex]], which: Iterable[int], number: int
) -> list[Sequence[MissionIndex]]:
    groups = list(groups)
    for each in which:
        groups[each] = _replace_tail(groups[each], len(groups[each]), [number])
    return groups


def _group_indexes(keys: Iterable[int], key_count: int) -> Sequence[Sequence[MissionIndex]]:
    groups = [_column([]) for _ in range(key_count)]
    for index, key in enumerate(keys):
        groups[key].append(index)
    return groups
