"""Turn a position into a plan by sending one mission after another, without any search."""

from bisect import insort
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush, nlargest

from webapp.simulations.gold.planning.days_off import days_lost, working_day
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.rules import PotOrder, priority
from webapp.simulations.gold.schedule import Day, Plan, PotIndex

GUARDED_POTS = 8  # a team is held back only for this many pots: the ones that finish last
POTS_PASSED_OVER = 12  # at most, to find a trip after which the team loses no day to a day off


class ListScheduler:
    """Sends the remaining missions of a position one at a time, each as soon as a team and its pot are free."""

    def __init__(self, start: Position) -> None:
        self._start, self._days, self._rests, self._every = start, start.days, start.rests, start.day_off_every
        self._teams, self._free, self._trips = list(start.teams_ready), list(start.pots_free), list(start.trips)
        self._departures: list[tuple[Day, PotIndex]] = []

    def send(self, pot: PotIndex) -> None:
        """Send the team that is ready first to this pot, on the first working day on which both are free."""
        day = working_day(max(self._teams.pop(0), self._free[pot]), self._every)
        self._departures.append((day, pot))
        self._free[pot] = day + self._days[pot]
        self._trips[pot] -= 1
        insort(self._teams, self._free[pot] + self._rests[pot])

    def send_all(self, sequence: Iterable[PotIndex]) -> "ListScheduler":
        """Send a team to each pot of the sequence in turn, and return this scheduler."""
        for pot in sequence:
            self.send(pot)
        return self

    def send_by_priority(self, pot_order: PotOrder, target: Day | None = None) -> Iterator[PotIndex]:
        """Send all remaining missions as a manager with this pot order would, and yield the pot of each.

        With a `target` day, a team is held back for a pot that would otherwise finish after that day,
        and trips are chosen so that few teams have to wait for a day off to end.
        """
        teams, free, trips, days = self._teams, self._free, self._trips, self._days
        guarded = [] if target is None else nlargest(GUARDED_POTS, range(len(days)), self._start.pot_ends().__getitem__)
        busy = sorted((free_on, pot) for pot, free_on in enumerate(free) if trips[pot])  # a heap
        waiting: list[tuple[int, PotIndex]] = []  # a heap
        day = 0
        while busy or waiting:
            day = working_day(max(day, teams[0]) if waiting else max(day, teams[0], busy[0][0]), self._every)
            while busy and busy[0][0] <= day:
                pot = heappop(busy)[1]
                heappush(waiting, (priority(pot_order, days[pot], trips[pot]), pot))
            urgent = None if target is None else self._pot_to_wait_for(guarded, target, day, waiting[0][1])
            if urgent is None:
                pot = self._take_pot(waiting, day, target) if self._every and target else heappop(waiting)[1]
            else:
                pot = urgent
                busy.remove((free[pot], pot))
                busy.sort()
            self.send(pot)
            if trips[pot]:
                heappush(busy, (free[pot], pot))
            yield pot

    def _take_pot(self, waiting: list[tuple[int, PotIndex]], day: Day, target: Day) -> PotIndex:
        """Remove and return the first waiting pot whose team would not be ready again just on a day off.

        A pot is passed over only if it can wait for the next team and still be finished by day `target`.
        """
        passed: list[tuple[int, PotIndex]] = []
        while waiting and len(passed) < POTS_PASSED_OVER:
            pot = waiting[0][1]
            ready_again = day + self._days[pot] + self._rests[pot]
            later = max(day, min([ready_again, *self._teams[1:2]]))
            end = later + self._trips[pot] * self._days[pot] + self._days_lost(pot, later)
            if working_day(ready_again, self._every) == ready_again or end >= target:
                chosen = heappop(waiting)
                break
            passed.append(heappop(waiting))
        else:
            chosen = passed.pop(0)
        for each in passed:
            heappush(waiting, each)
        return chosen[1]

    def _pot_to_wait_for(self, guarded: list[PotIndex], target: Day, day: Day, instead_of: PotIndex) -> PotIndex | None:
        """Find the busy pot that the next team should wait for, rather than leave on `day` for the pot `instead_of`.

        Returns None if every `guarded` pot can get another team early enough to finish by day `target`.
        """
        free, trips, days = self._free, self._trips, self._days
        ready_again = working_day(day + days[instead_of] + self._rests[instead_of], self._every)
        deadlines = sorted((target - trips[pot] * days[pot], pot) for pot in guarded if trips[pot] and free[pot] > day)
        if self._every:
            deadlines = sorted((deadline - self._days_lost(pot, free[pot]), pot) for deadline, pot in deadlines)
        for place, (deadline, pot) in enumerate(deadlines, 1):
            if free[pot] <= deadline < min([ready_again, *self._teams[place : place + 1]]):
                return deadlines[0][1]
        return None

    def _days_lost(self, pot: PotIndex, start: Day) -> int:
        """Count the days off that delay a pot's remaining trips, if it never waits for a team from day `start` on."""
        return days_lost(working_day(start, self._every), self._trips[pot], self._days[pot], self._every)

    def position(self) -> Position:
        """The position after the missions that have been sent so far."""
        return self._start._replace(
            trips=tuple(self._trips),
            teams_ready=tuple(self._teams),
            pots_free=tuple(self._free),
            busy_until=max([self._start.busy_until, *self._free]),
        )

    def plan(self) -> Plan:
        """The missions that have been sent so far, sorted by the day on which they leave."""
        departures = sorted(self._departures)
        return Plan([pot for _, pot in departures], [day for day, _ in departures])


def position_after(position: Position, sequence: Iterable[PotIndex]) -> Position:
    """The position that is reached by sending a team to each pot of the sequence in turn."""
    return ListScheduler(position).send_all(sequence).position()
