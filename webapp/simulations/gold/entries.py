"""Read a recorded run one day at a time, as the course's report and transcript list it."""

from collections.abc import Iterator

from webapp.simulations.gold.schedule import Entry, PotIndex, Schedule


def daily_entries(schedule: Schedule) -> Iterator[Entry]:
    """Yield each day of a schedule: the returns, the departures, the pots left waiting, the vault and the thefts."""
    calendar, config = schedule.calendar, schedule.config
    coins, fresh_starts = [pot.coins for pot in config.pots], {0, *calendar.days}
    waiting: dict[PotIndex, tuple[int, PotIndex]] = {}
    in_order: list[PotIndex] = []
    thefts: list[PotIndex] = []
    has_dragon = calendar.has_dragon
    for day in range(schedule.last_day + 1):
        returns = [schedule[n] for n in schedule.returning(day)]
        departures = [schedule[n] for n in schedule.leaving(day)]
        free = [mission.pot for mission in returns]
        free += thefts  # yesterday's, which may have changed the order of the pots
        if day in fresh_starts:
            config = calendar.rules_on(day)
            free += [*waiting, *(pot for pot in range(len(coins)) if calendar.opens_on.get(pot, 0) == day)]
        for pot in free:
            if coins[pot] > 0:
                waiting[pot] = config.pot_rank(pot, coins[pot])
        for mission in departures:
            coins[mission.pot] -= mission.coins
            del waiting[mission.pot]
        if free or departures:
            in_order = [pot for _, pot in sorted(waiting.values())]
        if has_dragon:
            thefts = schedule.thefts.on(day)
            for pot in thefts:
                coins[pot] -= 1
                del waiting[pot]
        yield Entry(day, returns, departures, in_order, schedule.vault.total_on(day), thefts, config.is_day_off(day))
