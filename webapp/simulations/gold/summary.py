"""The totals of a run, for each dwarf and each pot."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

from webapp.simulations.gold.schedule import Day, DwarfIndex, PotIndex, Schedule, split_load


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
    """The trips to one pot over a run, the days that it waited, and the day on which it was finished."""

    index: PotIndex
    trips: int
    days_waited: int
    finished_on: Day | None


@dataclass(frozen=True, slots=True)
class Summary:
    """The totals of a run. `longest_wait` is the pot that waited longest, if any pot waited."""

    dwarves: list[DwarfTotals]
    pots: list[PotTotals]
    never_worked: list[str]
    days_waited: int
    longest_wait: PotTotals | None


def summarise(schedule: Schedule) -> Summary:
    """Add up a run's totals for each dwarf and each pot."""
    dwarves, pots = _dwarf_totals(schedule), _pot_totals(schedule)
    return Summary(
        dwarves,
        pots,
        never_worked=[dwarf.name for dwarf in dwarves if not dwarf.trips],
        days_waited=schedule.days_waited,
        longest_wait=max((pot for pot in pots if pot.days_waited), key=lambda pot: pot.days_waited, default=None),
    )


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
    trips = [len(missions) for missions in schedule.by_dwarf]
    for index in schedule.by_return[bisect_right(schedule.vault.days, schedule.last_day) :]:  # still under way
        for dwarf in (mission := schedule[index]).team:
            coins[dwarf] -= mission.coins_of(dwarf)
            days_away[dwarf] -= mission.returned - schedule.last_day
    return [
        DwarfTotals(
            dwarf, name, trips[dwarf], days_away[dwarf], coins[dwarf], coins[dwarf] / (schedule.total_coins or 1)
        )
        for dwarf, name in enumerate(schedule.config.dwarves)
    ]


def _pot_totals(schedule: Schedule) -> list[PotTotals]:
    """Add up each pot's trips and days of waiting, and find the day on which it was finished."""
    totals = []
    for index, missions in enumerate(schedule.by_pot):
        finished_on = (
            schedule.finished_on[index] if missions and schedule.finished_on[index] <= schedule.last_day else None
        )
        served = sum(map(schedule.returned.__getitem__, missions)) - sum(map(schedule.left.__getitem__, missions))
        totals.append(PotTotals(index, len(missions), schedule.days_open(index) - served, finished_on))
    return totals
