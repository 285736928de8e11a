"""A solver for long runs: it serves the pot with most work first, and searches only the last few trips of each team."""

from collections.abc import Callable
from heapq import nlargest

from webapp.simulations.gold.planning.list_scheduler import ListScheduler, position_after
from webapp.simulations.gold.planning.position import Answer, Position
from webapp.simulations.gold.schedule import Day, PotIndex
from webapp.simulations.time_limit import SecondsLeft

TRIPS_PER_TEAM = (2, 3, 4, 6, 8, 12)  # the lengths of the endings that are searched


def search_ending(
    start: Position, solve: Callable[[Position, Day, SecondsLeft], Answer], target: Day, seconds_left: SecondsLeft
) -> Answer:
    """Look for a sequence of pots that brings all the gold home by day `target`. Never answers "impossible".

    Most of the run is scheduled by a simple rule, and only its ending is passed to the solver `solve`.
    """
    sequence, kept = [], _trips_to_keep_for_last(start, target)
    others = start._replace(trips=tuple(trips - (pot in kept) for pot, trips in enumerate(start.trips)))
    for pot in ListScheduler(others).send_by_priority("most-work", target):
        sequence.append(pot)
        if len(sequence) % 1_000 == 0 and seconds_left() <= 0:
            return "unknown"
    sequence += sorted(kept, key=start.days.__getitem__, reverse=True)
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


def _trips_to_keep_for_last(start: Position, target: Day) -> set[PotIndex]:
    """Choose a pot for each team's last trip: those that earn the most rest, as the run doesn't wait for that rest.

    It leaves out the pots that have little time to spare, and those that earn no more rest than any other.
    """
    ends, shortest = start.pot_ends(), min(start.rests)
    pots = [pot for pot, rest in enumerate(start.rests) if rest > shortest and 0 < ends[pot] < target - start.days[pot]]
    return set(nlargest(len(start.teams_ready), pots, key=start.rests.__getitem__))
