"""The order in which waiting pots are served."""

from webapp.simulations.gold.config import Config, PotOrder
from webapp.simulations.gold.schedule import PotIndex


def priority(order: PotOrder, days: int, trips_left: int) -> int:
    """Waiting pots are served lowest priority first; ties go to the pot listed first."""
    return {"listed": 0, "nearest": days, "farthest": -days, "most-work": -trips_left * days}[order]


def rank(config: Config, pot: PotIndex, coins_left: int) -> tuple[int, PotIndex]:
    return priority(config.pot_order, config.pots[pot].days, -(-coins_left // config.team_size)), pot
