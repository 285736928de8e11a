"""A run as the course's two outputs tell it: one entry a day."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.simulations.gold.rules import priority
from webapp.simulations.gold.schedule import Day, PotIndex, Schedule, Team


class Return(NamedTuple):
    pot: PotIndex
    team: Team
    coins: int


class Entry(NamedTuple):
    day: Day
    returns: Sequence[Return]
    departures: Sequence[tuple[PotIndex, Team]]
    waiting: Sequence[PotIndex]  # in the order they would have been served
    vault: int


def daybook(schedule: Schedule) -> Iterator[Entry]:
    config, pots, teams, numbers = schedule.config, schedule.pots, schedule.teams, schedule.team_numbers
    work_left = config.work()
    waiting = {pot: priority(config, pot, work) for pot, work in enumerate(work_left) if work}
    in_order: list[PotIndex] = []
    for day in range(schedule.last_day + 1):
        returns = [Return(pots[n], teams[numbers[n]], schedule.coins[n]) for n in schedule.returning(day)]
        departures = [(pots[n], teams[numbers[n]]) for n in schedule.leaving(day)]
        for pot, _, _ in returns:
            if work_left[pot]:
                waiting[pot] = priority(config, pot, work_left[pot])
        for pot, _ in departures:
            work_left[pot] -= config.pots[pot].days
            del waiting[pot]
        if returns or departures or day == 0:
            in_order = sorted(sorted(waiting), key=waiting.__getitem__)
        yield Entry(day, returns, departures, in_order, schedule.vault.by(day))
