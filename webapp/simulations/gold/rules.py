"""The rules that a run is played under. Each is one function, so that a mistaken run can replace just that one."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.simulations.gold.config import Config, PotOrder
from webapp.simulations.gold.schedule import Day, PotIndex


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the course's."""

    first_day: Day = 0
    # A team that leaves on day d is back on day d + days.
    trip_days: Callable[[Config, PotIndex], int] = lambda config, pot: config.pots[pot].days
    # So many dwarves can carry a coin each, if they are a whole team. Otherwise they don't leave.
    capacity: Callable[[Config, int], int] = lambda config, dwarves: dwarves if dwarves == config.team_size else 0
    # A team brings what it can carry, or what the pot has left.
    load: Callable[[int, int], int] = min
    # The days from a return until those dwarves, and until that pot, can be in a mission again.
    dwarves_pause: Callable[[Config], int] = lambda config: config.turnaround
    pot_pause: int = 0


COURSE = Rules()


def priority(order: PotOrder, days: int, trips_left: int) -> int:
    """Waiting pots are served lowest priority first; ties go to the pot listed first."""
    return {"listed": 0, "nearest": days, "farthest": -days, "most-work": -trips_left * days}[order]


def rank(config: Config, pot: PotIndex, coins_left: int) -> tuple[int, PotIndex]:
    return priority(config.pot_order, config.pots[pot].days, -(-coins_left // config.team_size)), pot
