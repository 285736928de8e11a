"""The totals of a run, for each dwarf and each pot."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

from webapp.simulations.gold.schedule import BEFORE_START, Day, DwarfIndex, PotIndex, Schedule, split_load


@dataclass(frozen=True, slots=True)
class DwarfTotals:
    """The work of one dwarf over a run. `share` is its fraction of all the coins."""

    index: DwarfIndex
    name: str
    trips: int
    days_away: int
    coins: int
    share: float


@dataclass(frozen=True, slots=True)
class PotTotals:
    """The trips to one pot over a run, the days that it waited, its last day, and the coins that the dragon took."""

    index: PotIndex
    trips: int
    days_waited: int
    finished_on: Day | None
    stolen: int


class Summary:
    """The totals of a run, for each dwarf and each pot. `longest_wait` is the pot that waited longest, or None."""

    def __init__(self, schedule: Schedule) -> None:
        self.dwarves = _dwarf_totals(schedule)
        self.pots = _pot_totals(schedule)
        self.never_worked = [dwarf.name for dwarf in self.dwarves if not dwarf.trips]
        self.days_waited = schedule.days_waited
        waited = [pot for pot in self.pots if pot.days_waited]
        self.longest_wait = max(waited, key=lambda pot: pot.days_waited, default=None)


def _dwarf_totals(schedule: Schedule) -> list[DwarfTotals]:
    """Add up each dwarf's trips, days away and coins brought home."""
    team_days, team_loads = [0] * len(schedule.teams), Counter(zip(schedule.team_numbers, schedule.coins, strict=True))
    for number, left, returned in zip(schedule.team_numbers, schedule.left, schedule.returned, strict=True):
        team_days[number] += returned - left
    days_away, coins = [0] * len(schedule.config.dwarves), [0] * len(schedule.config.dwarves)
    for team, days in zip(schedule.teams, team_days, strict=True):
        for dwarf in team:
            days_away[dwarf] += days
    for (number, load), times in team_loads.items():
        team = schedule.teams[number]
        for dwarf, share in zip(team, split_load(load, len(team)), strict=True):
            coins[dwarf] += times * share
    for index in schedule.by_return[bisect_right(schedule.vault.days, schedule.last_day) :]:  # still in progress
        for dwarf in (mission := schedule[index]).team:
            coins[dwarf] -= mission.coins_of(dwarf)
            days_away[dwarf] -= mission.returned - schedule.last_day
    total = schedule.total_coins or 1
    return [
        DwarfTotals(dwarf, name, len(schedule.by_dwarf[dwarf]), days_away[dwarf], coins[dwarf], coins[dwarf] / total)
        for dwarf, name in enumerate(schedule.config.dwarves)
    ]


def _pot_totals(schedule: Schedule) -> list[PotTotals]:
    """Add up each pot's trips and days of waiting, and find the day on which it was finished."""
    totals = []
    for index, missions in enumerate(schedule.by_pot):
        end = schedule.finished_on[index]
        finished_on = end if BEFORE_START < end <= schedule.last_day else None
        served = sum(map(schedule.returned.__getitem__, missions)) - sum(map(schedule.left.__getitem__, missions))
        stolen = schedule.thefts.taken_from(index, schedule.last_day)
        totals.append(PotTotals(index, len(missions), schedule.days_open(index) - served, finished_on, stolen))
    return totals
