"""A solver that searches depth first over which pot the next team goes to.

Its cost doesn't depend on the length of the trips, and it finds a tight schedule much sooner than the integer program
does. The integer program is better at proving that there is none.
"""

from bisect import insort
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from webapp.simulations.chance import Chance
from webapp.simulations.gold.planning.days_off import days_lost, working_day
from webapp.simulations.gold.planning.position import Answer, Position
from webapp.simulations.gold.planning.workload import Workload
from webapp.simulations.gold.schedule import Day, PotIndex
from webapp.simulations.time_limit import SecondsLeft

MAX_NUMBERS_KEPT = 5_000_000  # bounds the memory of the path, and of the dead ends
SHORTEST_DIVE = 300
FEW_MISSIONS = 40
NOISES = (0.1, 0.3, 1, 3, 0)


class _State(NamedTuple):
    """The state of the search just before a departure. Its days count from the first day on which a team can leave."""

    teams_ready: tuple[Day, ...]  # sorted
    pots_free: tuple[Day, ...]
    trips_left: tuple[int, ...]
    weekday: int  # the days since the last day off ended, or 0 if there are no days off


def _relative_state(now: Day, teams: Sequence[Day], free: Sequence[Day], trips: Sequence[int], every: int) -> _State:
    """Build a search state whose days count from the working day `now`.

    Earlier days become 0, and a day off becomes the day after it, so equal situations compare equal.
    """
    if every:
        teams, free = [working_day(day, every) for day in teams], [working_day(day, every) for day in free]
    return _State(
        tuple([day - now if day > now else 0 for day in teams]),
        tuple([day - now if day > now and left else 0 for day, left in zip(free, trips, strict=True)]),
        tuple(trips),
        now % every if every else 0,
    )


class _Step(NamedTuple):
    """One choice in the search: the pot that a team went to, the state after that, and the days that are left."""

    pot: PotIndex
    state: _State
    days_left: int


class DepthFirstSearch:
    """Searches for a sequence of departures from one position. It remembers dead ends between calls."""

    def __init__(self, position: Position) -> None:
        self._days, self._rests, self._missions = position.days, position.rests, sum(position.trips)
        self._team_days = [days + rest for days, rest in zip(position.days, position.rests, strict=True)]
        self._is_uneven = position.is_uneven
        self._every = every = position.day_off_every
        self._today = working_day(position.teams_ready[0], every)
        self._start = _relative_state(self._today, position.teams_ready, position.pots_free, position.trips, every)
        self._max_states = MAX_NUMBERS_KEPT // (len(position.teams_ready) + 2 * len(position.days))
        self._dead_ends: dict[_State, int] = {}  # for each state, a number of days that is proven too few
        self._chance = Chance(0)
        self._dives = 0

    def finish_by(self, target: Day, seconds_left: SecondsLeft) -> Answer:
        """Look for a sequence of pots that brings all the gold home by day `target`, or prove that there is none.

        It makes many short searches and a few long ones, each with other random choices, so a bad start costs little.
        """
        target -= self._today
        answer: Answer = "unknown" if self._has_time(self._start, target) else "impossible"
        while answer == "unknown" and seconds_left() > 0 and self._missions <= self._max_states:
            self._dives += 1
            if len(self._dead_ends) > self._max_states:
                self._dead_ends.clear()
            steps = max(SHORTEST_DIVE, 2 * self._missions) * (self._dives & -self._dives)
            answer = self._dive(target, min(steps, 2 * self._max_states), seconds_left)
        return answer

    def _dive(self, target: Day, steps: int, seconds_left: SecondsLeft) -> Answer:
        """Make one depth-first search from the start, of at most `steps` steps."""
        path = [(_Step(-1, self._start, target), self._choices(self._start, target))]
        for _ in range(steps):
            if len(path) > self._missions:
                return [step.pot for step, _ in path[1:]]
            step, choices = path[-1]
            if chosen := next(choices, None):
                path.append((chosen, self._choices(chosen.state, chosen.days_left)))
            else:
                self._dead_ends[step.state] = step.days_left
                path.pop()
            if not path:
                return "impossible"
            if seconds_left() <= 0:
                break
        return "unknown"

    def _choices(self, state: _State, days_left: int) -> Iterator[_Step]:
        """Yield a step for each pot that the next team could go to and still finish in time, best guess first."""
        days, team_days, (_, free, trips_left, _) = self._days, self._team_days, state
        pots = [pot for pot, trips in enumerate(trips_left) if trips]
        # Waiting is pointless if the team could make a whole other trip in the meantime.
        too_late = min([free[pot] + team_days[pot] for pot in pots])
        noise, prefers_free_pots = NOISES[self._dives % len(NOISES)], self._dives % 3 > 0

        def urgency(pot: PotIndex) -> tuple[Day, float]:
            """The sort key that puts the pot with the most work left first, with some random noise."""
            end = free[pot] + trips_left[pot] * days[pot]
            return free[pot] if prefers_free_pots else 0, -end * (1 + noise * self._chance.fraction())

        for pot in sorted([pot for pot in pots if free[pot] < too_late], key=urgency):
            step = self._send(state, pot, days_left)
            if self._dead_ends.get(step.state, -inf) < step.days_left and self._has_time(step.state, step.days_left):
                yield step

    def _send(self, state: _State, pot: PotIndex, days_left: int) -> _Step:
        """Calculate the step in which the first ready team goes to this pot."""
        leaves = state.pots_free[pot]
        teams = list(state.teams_ready[1:])
        insort(teams, leaves + self._team_days[pot])
        free, trips = list(state.pots_free), list(state.trips_left)
        free[pot] += self._days[pot]
        trips[pot] -= 1
        now = max(leaves, teams[0])
        if every := self._every:  # count from the last day off, so that the next ones can be told
            shift = state.weekday
            teams, free = [day + shift for day in teams], [day + shift for day in free]
            now, days_left = working_day(now + shift, every), days_left + shift
        return _Step(pot, _relative_state(now, teams, free, trips, every), days_left - now)

    def _has_time(self, state: _State, days_left: int) -> bool:
        """Whether the remaining trips might fit in `days_left`, for each pot alone and for all teams together."""
        needed, last_rest, every = 0, 0, self._every
        for free, trips, days, rest in zip(state.pots_free, state.trips_left, self._days, self._rests, strict=True):
            if trips:
                lost = days_lost(state.weekday + free, trips, days, every) if every else 0
                if free + trips * days + lost > days_left:
                    return False
                needed += trips * (days + rest)
                if rest > last_rest:
                    last_rest = rest
        rooms = [days_left + last_rest - ready for ready in state.teams_ready if ready < days_left]
        if self._is_uneven and not self._workload_may_fit(state, days_left):
            return False
        if needed > sum(rooms) or sum(state.trips_left) > FEW_MISSIONS:
            return needed <= sum(rooms)
        # A team can use only as many of its days as some set of the remaining trips adds up to.
        totals = 1  # bit n is set if n is such a total
        for trips, days in zip(state.trips_left, self._team_days, strict=True):
            for _ in range(trips):
                totals |= totals << days
        return needed <= sum([(totals & ((2 << room) - 1)).bit_length() - 1 for room in rooms])

    def _workload_may_fit(self, state: _State, days_left: int) -> bool:
        """Whether the remaining trips pass the closer test of a `Workload`."""
        pots = [pot for pot in zip(state.trips_left, self._days, self._rests, strict=True) if pot[0]]
        teams = [state.weekday + ready for ready in state.teams_ready]
        return Workload(pots, len(teams), self._every).may_fit(teams, state.weekday + days_left)
