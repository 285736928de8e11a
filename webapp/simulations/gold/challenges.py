"""Challenges: small companies whose best day is proven, and is not reached by the manager under any pot order."""

from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.planning.depth_first import DepthFirstSearch
from webapp.simulations.gold.planning.list_scheduler import position_after
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.rules import POT_ORDERS
from webapp.simulations.gold.schedule import Day
from webapp.simulations.gold.shortcut import last_day


class Level(NamedTuple):
    """A level of difficulty. Each pair is the lowest and highest number that a company of this level may have."""

    name: str
    teams: tuple[int, int]
    pots: tuple[int, int]
    missions: tuple[int, int]
    longest_trip: int
    holds_back: bool = False  # whether the best needs a team held back


LEVELS = {
    1: Level("Easy", (2, 2), (3, 4), (4, 6), 4),
    2: Level("Medium", (2, 3), (4, 5), (7, 9), 5),
    3: Level("Hard", (3, 3), (5, 6), (10, 12), 6),
    4: Level("Fiendish", (2, 3), (3, 5), (7, 10), 6, holds_back=True),
}

# The title, level and seed of each of the twelve named challenges.
NUMBERED = (
    ("First orders", 1, 21),
    ("Little by little", 1, 6),
    ("A close thing", 1, 82),
    ("Busy roads", 2, 32),
    ("The foreman’s puzzle", 2, 12),
    ("No time to lose", 2, 27),
    ("Three teams", 3, 39),
    ("A full ledger", 3, 79),
    ("Not a day to spare", 3, 9),
    ("Patience", 4, 59),
    ("The waiting game", 4, 26),
    ("Master of the hall", 4, 6),
)


class Challenge(NamedTuple):
    """A company to play by hand, and the earliest day on which it can finish."""

    key: str  # its number among the twelve, or `level-seed`
    level: int
    config: Config
    best_day: Day


def numbered_challenge(number: int) -> Challenge:
    """Get one of the twelve named challenges by its number, counting from 1."""
    title, level, seed = NUMBERED[number - 1]
    found = from_seed(level, seed)
    config = found.config.model_copy(update={"title": f"Challenge {number}: {title}"})
    return found._replace(key=str(number), config=config)


@lru_cache(256)
def from_seed(level: int, seed: int) -> Challenge:
    """Generate the challenge for a level and a seed, by drawing random companies until one suits the level.

    A link must always give the same company, so the sequence of random draws must never change.
    """
    kind, chance = LEVELS[level], Chance(seed * 10 + level)
    while True:
        size, teams = chance.between(1, 3), chance.between(*kind.teams)
        trips = [
            (chance.between(1, 3), chance.between(1, kind.longest_trip)) for _ in range(chance.between(*kind.pots))
        ]
        draft = {"title": f"{kind.name} challenge {seed}", "team_size": size, "rest_days": chance.between(0, 2)}
        if not kind.missions[0] <= sum(count for count, _ in trips) <= kind.missions[1]:
            continue
        pots = [{"coins": count * size, "days": days} for count, days in trips]
        config = make_config(draft | {"dwarves": chance.shuffled(NAMES)[: size * teams], "pots": pots})
        position = Position.at_the_start(config)
        day = usual = min(last_day(config.model_copy(update={"pot_order": order})) for order in POT_ORDERS)
        search = DepthFirstSearch(position)
        while search.finish_by(day - 1, lambda: 1) != "impossible":  # so small a search needs no time limit
            day -= 1
        if day < usual and can_finish_without_holding_back(position, day) != kind.holds_back:
            return Challenge(f"{level}-{seed}", level, config, day)


def can_finish_without_holding_back(position: Position, target: Day) -> bool:
    """Whether all the gold can be home by day `target` if a ready team never stays home while a pot is waiting."""

    @cache
    def can(now: Position) -> bool:
        """Whether the target can be reached from this position. Tries each choice of waiting pots."""
        if now.lower_bound() > target or not any(now.trips):
            return now.lower_bound() <= target
        pots = [pot for pot, trips in enumerate(now.trips) if trips]
        day = max(now.teams_ready[0], min(now.pots_free[pot] for pot in pots))
        waiting = [pot for pot in pots if now.pots_free[pot] <= day]
        today = now._replace(teams_ready=tuple(max(day, ready) for ready in now.teams_ready))
        choices = combinations(waiting, min(len(waiting), today.teams_ready.count(day)))
        return any(can(position_after(today, chosen)) for chosen in choices)

    return can(position)
