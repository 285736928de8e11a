"""A recorded run, told again one day at a time."""

from collections.abc import Iterator

from webapp.simulations.gold.rules import priority
from webapp.simulations.gold.schedule import Entry, PotIndex, Schedule


def daybook(schedule: Schedule) -> Iterator[Entry]:
    config, work_left = schedule.config, schedule.config.work()
    waiting = {pot: priority(config, pot, work) for pot, work in enumerate(work_left) if work}
    in_order: list[PotIndex] = []
    for day in range(schedule.last_day + 1):
        returns, departures = (
            [schedule[n] for n in schedule.returning(day)],
            [schedule[n] for n in schedule.leaving(day)],
        )
        for mission in returns:
            if day < schedule.finished_on[mission.pot]:
                waiting[mission.pot] = priority(config, mission.pot, work_left[mission.pot])
        for mission in departures:
            work_left[mission.pot] -= mission.returned - day
            del waiting[mission.pot]
        if returns or departures or day == 0:
            in_order = sorted(sorted(waiting), key=waiting.__getitem__)
        yield Entry(day, returns, departures, in_order, schedule.vault.by(day))
