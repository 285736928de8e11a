"""For a long run: follow a policy, and search only each team's last few trips. It can find a way, but rule none out."""

from bisect import insort
from collections.abc import Callable, Iterator
from heapq import heappop, heappush, nlargest

from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.planning.solver import Answer
from webapp.simulations.gold.schedule import Day, PotIndex
from webapp.simulations.time_limit import SecondsLeft

TRIPS_A_TEAM = (2, 3, 4, 6, 8, 12)
GUARDED_POTS = 8


class EndingSearch:
    def __init__(self, position: Position, solve: Callable[[Position, Day, SecondsLeft], Answer]) -> None:
        self._position, self._solve = position, solve

    def finish_by(self, target: Day, seconds_left: SecondsLeft) -> Answer:
        order = []
        for pot in _most_work_first(self._position, target):
            order.append(pot)
            if len(order) % 1_000 == 0 and seconds_left() <= 0:
                return "unknown"
        lengths = [trips * len(self._position.teams_ready) for trips in TRIPS_A_TEAM]
        cut = max(0, len(order) - lengths[-1])
        position = self._position.after(order[:cut])[0]
        if position.after(order[cut:])[0].busy_until <= target:
            return order
        for length in lengths:
            start = max(cut, len(order) - length)
            ending = position.after(order[cut:start])[0]
            is_worth_a_try = ending.lower_bound() <= target and seconds_left() > 0
            if is_worth_a_try and isinstance(answer := self._solve(ending, target, seconds_left), list):
                return order[:start] + answer
        return "unknown"


def _most_work_first(position: Position, target: Day) -> Iterator[PotIndex]:
    """But a team is held back for one of the longest pots, if that would else have none in time for the target."""
    teams, free, trips, days = list(position.teams_ready), list(position.pots_free), list(position.trips), position.days
    guarded = nlargest(GUARDED_POTS, range(len(days)), key=position.pot_ends().__getitem__)
    out = sorted((day, pot) for pot, day in enumerate(free) if trips[pot])
    waiting: list[tuple[int, PotIndex]] = []
    while out or waiting:
        day = teams.pop(0) if waiting else max(teams.pop(0), out[0][0])
        while out and out[0][0] <= day:
            pot = heappop(out)[1]
            heappush(waiting, (-trips[pot] * days[pot], pot))
        pot = waiting[0][1]
        back = day + days[pot] + position.rest
        deadlines = sorted(
            (target - trips[each] * days[each], each) for each in guarded if trips[each] and free[each] > day
        )
        for place, (deadline, each) in enumerate(deadlines):
            if deadline < min([back, *teams[place : place + 1]]) and deadline >= free[each]:
                pot = deadlines[0][1]
                out.remove((free[pot], pot))
                out.sort()
                break
        else:
            heappop(waiting)
        yield pot
        free[pot], trips[pot] = max(day, free[pot]) + days[pot], trips[pot] - 1
        insort(teams, free[pot] + position.rest)
        if trips[pot]:
            heappush(out, (free[pot], pot))
