"""A solver that gives the problem to HiGHS as an integer program, with a yes-or-no variable for each pot and day."""

from bisect import bisect_right

import numpy as np
from highspy import HighsModelStatus, HighsVarType

from webapp.simulations.gold.planning.days_off import working_day
from webapp.simulations.gold.planning.position import Answer, Position
from webapp.simulations.gold.schedule import Day
from webapp.simulations.solver import new_solver
from webapp.simulations.time_limit import SecondsLeft

MAX_ENTRIES = 400_000  # on a larger matrix HiGHS gets nowhere, and overruns its time limit


def finish_by(position: Position, target: Day, seconds_left: SecondsLeft) -> Answer:
    """Look for a sequence of pots that brings all the gold home by day `target`, or prove that there is none.

    Answers "unknown" if time runs out or the integer program would be too large.
    """
    if max(position.pot_ends()) > target:  # HiGHS would call a program without columns empty, not infeasible
        return "impossible"
    first = position.teams_ready[0]
    length = target - first
    pots = [(pot, trips, position.days[pot], position.rests[pot]) for pot, trips in enumerate(position.trips) if trips]
    if sum(length * (2 * days + rest) for _, _, days, rest in pots) > MAX_ENTRIES:
        return "unknown"

    # The first rows keep each day within the teams that there are. Then each pot has a row for each day
    # (one team at a time) and a row that counts its trips.
    least, most = [0] * length, [bisect_right(position.teams_ready, day) for day in range(first, target)]
    departures, starts = [], []
    entries: list[int] = []
    for pot, trips, days, rest in pots:
        own_rows = len(most)
        least += [0] * length + [trips]
        most += [1] * length + [trips]
        for day in range(max(0, position.pots_free[pot] - first), length - days + 1):
            if working_day(first + day, position.day_off_every) > first + day:
                continue
            departures.append((day, pot))
            starts.append(len(entries))
            entries += range(day, min(length, day + days + rest))
            entries += [*range(own_rows + day, own_rows + day + days), own_rows + length]

    highs = new_solver(max(0.001, seconds_left()), presolve="off")  # on this model it takes longer than it saves
    columns = len(departures)
    nothing, zeros, ones = np.array([], np.int32), np.zeros(columns), np.ones(columns)
    highs.addRows(len(most), np.array(least, float), np.array(most, float), 0, nothing, nothing, np.array([]))
    matrix = len(entries), np.array(starts, np.int32), np.array(entries, np.int32), np.ones(len(entries))
    highs.addCols(columns, zeros, zeros, ones, *matrix)
    highs.changeColsIntegrality(columns, np.arange(columns, dtype=np.int32), np.full(columns, HighsVarType.kInteger))
    highs.run()

    if highs.getModelStatus() == HighsModelStatus.kOptimal:
        chosen = zip(departures, highs.getSolution().col_value, strict=True)
        return [pot for _, pot in sorted(departure for departure, value in chosen if value > 0.5)]
    return "impossible" if highs.getModelStatus() == HighsModelStatus.kInfeasible else "unknown"
