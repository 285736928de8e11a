"""A solver for long runs: it serves the pot with most work first, and searches only the last few trips of each team."""

from collections.abc import Callable

from webapp.simulations.gold.planning.list_scheduler import ListScheduler, position_after
from webapp.simulations.gold.planning.position import Answer, Position
from webapp.simulations.gold.schedule import Day
from webapp.simulations.time_limit import SecondsLeft

TRIPS_PER_TEAM = (2, 3, 4, 6, 8, 12)  # the lengths of the endings that are searched


def search_ending(
    start: Position, solve: Callable[[Position, Day, SecondsLeft], Answer], target: Day, seconds_left: SecondsLeft
) -> Answer:
    """Look for a sequence of pots that brings all the gold home by day `target`. Never answers "impossible".

    Most of the run is scheduled by a simple rule, and only its ending is passed to the solver `solve`.
    """
    sequence = []
    for pot in ListScheduler(start).send_by_priority("most-work", target):
        sequence.append(pot)
        if len(sequence) % 1_000 == 0 and seconds_left() <= 0:
            return "unknown"
    lengths = [trips * len(start.teams_ready) for trips in TRIPS_PER_TEAM]
    cut = max(0, len(sequence) - lengths[-1])
    position = position_after(start, sequence[:cut])
    if position_after(position, sequence[cut:]).busy_until <= target:
        return sequence
    for length in lengths:
        first = max(cut, len(sequence) - length)
        ending = position_after(position, sequence[cut:first])
        is_worth_a_try = ending.lower_bound() <= target and seconds_left() > 0
        if is_worth_a_try and isinstance(answer := solve(ending, target, seconds_left), list):
            return sequence[:first] + answer
    return "unknown"
