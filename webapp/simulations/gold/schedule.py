"""The record of a run: its missions, stored in columns and indexed so that any day can be looked up quickly.

Nothing here applies a rule, so a schedule can also hold a run whose rules changed or were broken.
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
from webapp.simulations.gold.thefts import Thefts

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
        """The day on which the team reaches the pot and takes the coins, half way through the trip."""
        return (self.left + self.returned + 1) // 2

    def has_turned(self, day: Day) -> bool:
        """Whether the team has reached the pot by this day."""
        return day >= self.turns_on

    def coins_of(self, dwarf: DwarfIndex) -> int:
        """The coins that one dwarf of the team carries."""
        return split_load(self.coins, len(self.team))[self.team.index(dwarf)]


def split_load(load: int, team_size: int) -> list[int]:
    """The coins that each dwarf of a team carries. The first dwarves carry what can't be shared evenly."""
    return [(load + team_size - 1 - place) // team_size for place in range(team_size)]


class Plan(NamedTuple):
    """The pot and the day of departure of every mission, sorted by that day."""

    pots: Sequence[PotIndex]
    left: Sequence[Day]


class Entry(NamedTuple):
    """What happened on one day, as the course's report and transcript list it."""

    day: Day
    returns: Sequence[Mission]
    departures: Sequence[Mission]
    waiting: Sequence[PotIndex]  # in the order they would have been served, before the dragon comes
    vault: int
    thefts: Sequence[PotIndex] = ()  # the pots that each lose a coin to the dragon
    is_day_off: bool = False


class RunningTotal:
    """The sum so far of amounts that are each added on some day. `days` must be sorted."""

    def __init__(self, days: Sequence[Day], amounts: Iterable[int]) -> None:
        self.days = days
        self._totals = _column(accumulate(amounts, initial=0))

    def total_on(self, day: Day) -> int:
        """The sum of the amounts up to and including this day."""
        return self._totals[bisect_right(self.days, day)]

    def plus(self, day: Day, amount: int, place: int | None = None) -> "RunningTotal":
        """A copy with one more amount, added on `day`. `place` is its index, if it must precede others of that day."""
        place, more = bisect_right(self.days, day) if place is None else place, copy(self)
        more.days = _replace_tail(self.days, place, [day, *self.days[place:]])
        more._totals = _replace_tail(self._totals, place + 1, [total + amount for total in self._totals[place:]])
        return more


class Schedule:
    """All the missions of a run, sorted by departure, with indexes by day, pot and dwarf.

    `config` has every dwarf and pot that the run will have, and its largest team size. `calendar` has each day's rules.
    `by_manager` says that the manager gave all the orders. A run that is played `by_hand` is recorded only up to
    `today`, which is None once the run has ended.
    """

    def __init__(
        self, config: Config, teams: Sequence[Team], columns: Iterable[Iterable[int]], *, by_manager: bool
    ) -> None:
        """`columns` has one column for each field of Mission. A team is given as its index in `teams`."""
        self.calendar, self.teams, self.by_manager, self.by_hand = Calendar(config), teams, by_manager, False
        self.config, self.total_coins = self.calendar.with_largest_team, self.calendar.with_largest_team.total_coins
        self.pots, self.team_numbers, self.left, self.returned, self.coins, self.ready_on = map(_column, columns)
        self.let_go: Mapping[DwarfIndex, Dismissal] = {}
        self.thefts = Thefts()
        self.today: Day | None = None
        self.manager_from: Day | None = None  # the day on which the manager took over
        self.coins_left: Sequence[int] = ()  # in each pot of an unfinished run
        self._coins_taken: dict[PotIndex, Sequence[int]] = {}

    @classmethod
    def of(cls, config: Config, missions: Sequence[Mission], *, by_manager: bool) -> "Schedule":
        """Build a schedule from a list of missions."""
        numbers: dict[Team, int] = {}
        rows = [(pot, numbers.setdefault(team, len(numbers)), *rest) for pot, team, *rest in missions]
        return cls(config, list(numbers), zip(*rows, strict=True) if rows else [()] * 6, by_manager=by_manager)

    def as_of(
        self, let_go: Mapping[DwarfIndex, Dismissal], today: Day | None, coins_left: Sequence[int], thefts: Thefts
    ) -> "Schedule":
        """A copy with the same missions, but a new current day, dismissed dwarves, coins left in each pot and thefts.

        `today` is None if the run has ended.
        """
        later = copy(self)
        later.let_go, later.today, later.coins_left = dict(let_go), today, list(coins_left)
        if len(thefts) != len(self.thefts):
            later.thefts = copy(thefts)
        for outdated in ("last_day", "finished_on", "emptied_on", "days_waited"):
            vars(later).pop(outdated, None)
        return later

    def plus(self, mission: Mission) -> "Schedule":
        """A copy with one more mission at the end. The indexes are updated rather than rebuilt, so this is quick."""
        (pot, team, left, returned, coins, ready_on), number, more = mission, len(self), copy(self)
        more.teams = [*self.teams, team]
        columns = self.pots, self.team_numbers, self.left, self.returned, self.coins, self.ready_on
        more.pots, more.team_numbers, more.left, more.returned, more.coins, more.ready_on = (
            _replace_tail(column, number, [value])
            for column, value in zip(columns, (pot, len(self.teams), left, returned, coins, ready_on), strict=True)
        )
        more.by_pot = _append_to_groups(self.by_pot, [pot], number)
        more.by_dwarf = _append_to_groups(self.by_dwarf, team, number)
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
        """The day on which the run ends. For an unfinished run, the day that it has reached."""
        if self.today is not None:
            return self.today
        return max(self.calendar.last_day, max(self.returned, default=0), *self.thefts.days[-1:])

    @cached_property
    def finished_on(self) -> list[Day]:
        """For each pot, the day on which its last team is back, or the dragon takes its last coin.

        That is NOT_YET for a pot that still has coins, and BEFORE_START for a pot that never had any.
        """
        days = [self.returned[missions[-1]] if missions else BEFORE_START for missions in self.by_pot]
        for pot, robbed_on in self.thefts.days_by_pot.items():
            days[pot] = max(days[pot], robbed_on[-1])
        return [NOT_YET if coins else day for day, coins in zip_longest(days, self.coins_left)]

    @cached_property
    def emptied_on(self) -> list[Day]:
        """The days on which the pots are finished, sorted, without the pots that never had coins."""
        return sorted(day for day in self.finished_on if day > BEFORE_START)

    @cached_property
    def days_waited(self) -> int:
        """The days on which a pot had coins but no team, summed over all pots."""
        return sum(map(self.days_open, range(len(self.by_pot)))) - sum(self.returned) + sum(self.left)

    def days_open(self, pot: PotIndex) -> int:
        """The number of days from when a pot is found until its last team is back.

        For an unfinished pot, this counts up to today or to the end of its current trip. If the dragon takes the last
        coin, the pot has waited on that day too.
        """
        last_return = self.returned[self.by_pot[pot][-1]] if self.by_pot[pot] else 0
        if self.finished_on[pot] == NOT_YET:
            end = max(self.last_day, last_return)
        else:
            end = self.finished_on[pot] + 1 if self.is_emptied_by_dragon(pot) else last_return
        return max(0, end - self.calendar.opens_on.get(pot, 0))

    def is_emptied_by_dragon(self, pot: PotIndex) -> bool:
        """Whether it is the dragon who takes the last coin of this pot."""
        return pot in self.thefts.days_by_pot and self.thefts.days_by_pot[pot][-1] == self.finished_on[pot]

    def coins_taken_from(self, pot: PotIndex, missions: int) -> int:
        """The number of coins that a pot's first `missions` missions took from it."""
        if pot not in self._coins_taken:
            self._coins_taken[pot] = _column(accumulate(map(self.coins.__getitem__, self.by_pot[pot]), initial=0))
        return self._coins_taken[pot][missions]

    def build_indexes(self) -> None:
        """Build now every index that is normally built on first use."""
        for name, member in vars(Schedule).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        for pot in range(len(self.config.pots)):
            self.coins_taken_from(pot, 0)

    def is_managed_on(self, day: Day) -> bool:
        """Whether the manager gives that day's orders."""
        return self.by_manager or (self.manager_from is not None and day >= self.manager_from)

    def leaving(self, day: Day) -> range:
        """The numbers of the missions that leave on this day."""
        return range(bisect_left(self.left, day), bisect_right(self.left, day))

    def returning(self, day: Day) -> Sequence[MissionIndex]:
        """The numbers of the missions that come back on this day."""
        return self.by_return[bisect_left(self.vault.days, day) : bisect_right(self.vault.days, day)]

    def count_started(self, missions: Sequence[MissionIndex], day: Day) -> int:
        """Count how many of these missions have left by the end of `day`. They must be sorted by departure."""
        return bisect_right(missions, day, key=self.left.__getitem__)

    @cached_property
    def by_return(self) -> Sequence[MissionIndex]:
        """The numbers of all missions, sorted by their day of return and then by pot."""
        pot_count = len(self.config.pots)
        keys = [day * pot_count + pot for day, pot in zip(self.returned, self.pots, strict=True)]
        return _column(sorted(range(len(self)), key=keys.__getitem__))

    @cached_property
    def by_pot(self) -> Sequence[Sequence[MissionIndex]]:
        """For each pot, the numbers of the missions to it."""
        return _group_indexes(self.pots, len(self.config.pots))

    @cached_property
    def by_dwarf(self) -> Sequence[Sequence[MissionIndex]]:
        """For each dwarf, the numbers of the missions that it goes on."""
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
        """The running total of the coins that have reached the vault."""
        return _by_day(self.returned, self.coins, self.by_return)

    @cached_property
    def taken(self) -> RunningTotal:
        """The running total of the coins that have been taken out of the pots."""
        turned = [(left + returned + 1) // 2 for left, returned in zip(self.left, self.returned, strict=True)]
        return _by_day(turned, self.coins, sorted(range(len(self)), key=turned.__getitem__))

    @cached_property
    def headcounts(self) -> tuple[RunningTotal, RunningTotal, RunningTotal]:
        """Three running totals of dwarves: those who have left, have come back, and have ended their rest."""
        sizes = list(map([len(team) for team in self.teams].__getitem__, self.team_numbers))
        back = RunningTotal(self.vault.days, map(sizes.__getitem__, self.by_return))
        rested = _by_day(self.ready_on, sizes, sorted(self.by_return, key=self.ready_on.__getitem__))
        return RunningTotal(self.left, sizes), back, rested


def _by_day(days: Sequence[Day], amounts: Sequence[int], by_day: Sequence[MissionIndex]) -> RunningTotal:
    """Build a running total from each mission's day and amount. `by_day` lists the missions sorted by that day."""
    return RunningTotal(_column(map(days.__getitem__, by_day)), map(amounts.__getitem__, by_day))


def _column(numbers: Iterable[int]) -> "array[int]":
    """Pack whole numbers into an array, of 32-bit integers if they fit and of 64-bit integers if not."""
    listed = numbers if isinstance(numbers, list) else list(numbers)
    try:
        return array("i", listed)
    except OverflowError:
        return array("q", listed)


def _replace_tail(column: Sequence[int], place: int, tail: list[int]) -> "array[int]":
    """A copy of a column in which everything from index `place` on is replaced by `tail`."""
    head = column[:place] if isinstance(column, array) else _column(column[:place])
    try:
        return head + array(head.typecode, tail)
    except OverflowError:
        return _column([*head, *tail])


def _append_to_groups(
    groups: Sequence[Sequence[MissionIndex]], which: Iterable[int], number: int
) -> list[Sequence[MissionIndex]]:
    """A copy of `groups` in which `number` is appended to each group whose index is in `which`."""
    groups = list(groups)
    for each in which:
        groups[each] = _replace_tail(groups[each], len(groups[each]), [number])
    return groups


def _group_indexes(keys: Iterable[int], key_count: int) -> Sequence[Sequence[MissionIndex]]:
    """For each key from 0 to `key_count` - 1, list the indexes at which it occurs in `keys`."""
    groups = [_column([]) for _ in range(key_count)]
    for index, key in enumerate(keys):
        groups[key].append(index)
    return groups
