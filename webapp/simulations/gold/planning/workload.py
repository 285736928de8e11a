"""A closer test of whether the teams can do their work in time, for when rests differ or there are days off."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import chain, repeat

from webapp.simulations.gold.planning.days_off import working_days_before
from webapp.simulations.gold.schedule import Day


class Workload:
    """The days that some trips take, each with its rest. They are counted twice: all days, and only working days.

    `pots` has the trips, the days of a trip and the rest after it, for each pot. `every` is the rule `day_off_every`.
    """

    def __init__(self, pots: Sequence[tuple[int, int, int]], teams: int, every: int) -> None:
        self._every = every
        self._days = self._working_days = sum([trips * (days + rest) for trips, days, rest in pots])
        if every:  # a trip starts on a working day, so only the days after that can be days off
            self._working_days -= sum([trips * -((1 - days - rest) // every) for trips, days, rest in pots])
        # A team's last rest may reach past the end of the run. It reaches less far for each later trip to the same pot.
        overruns = [range(rest, 0, -days)[: min(trips, teams)] for trips, days, rest in pots]
        self._overruns = nlargest(teams, chain(*overruns))

    def may_fit(self, teams_ready: Sequence[Day], end: Day) -> bool:
        """Whether teams that are ready on these days may do the work by day `end`. False is a proof that they can't."""
        starts = [ready for ready in teams_ready if ready < end]
        ends = [end + overrun for overrun, _ in zip(chain(self._overruns, repeat(0)), starts, strict=False)]
        if sum(ends) - sum(starts) < self._days:
            return False
        return working_days_before(ends, self._every) - working_days_before(starts, self._every) >= self._working_days
