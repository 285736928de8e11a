"""The geometry of the map: one lane for each pot, with its road and whoever walks it.

Places along a lane are percentages and figures are sized in ems, so the roads stretch to any screen while
dwarves and their names keep a readable size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import pi, sin
from typing import Literal

from webapp.simulations.gold.schedule import Day, DwarfIndex, Mission, PotIndex
from webapp.simulations.gold.snapshot import PotState, Snapshot
from webapp.web.gold.text_width import fitted

ROAD_LEVEL = 62  # percent down a lane
SHORTEST_ROAD = 16
BEND = 9
MOST_DAY_MARKS = 10
MOST_ABREAST = 4
WALK_POINTS = 4
NAME_EMS, POT_NAME_EMS, CAPTION_EMS = 3.95, 6.5, 16  # the room for each, which map.css leaves
NAMES_IN_A_CAPTION = 4

Point = tuple[float, float]


@dataclass(slots=True)
class Road:
    length: float
    bend: float
    path: str
    marks: list[tuple[Point, int]]  # where a team stands after so many days

    def point(self, part: float) -> Point:
        return _point(self.length, self.bend, part)


@dataclass(slots=True)
class WalkingTeam:
    """A team at its place at the end of the day, with the way it walked today."""

    mission: Mission
    leg: Literal["leaving", "road", "home"]
    at: Point
    walk: str  # "time,x,y ..." with the time from 0 to 1
    turns_at: float | None  # the time at which it reaches the pot, if that is today
    has_turned: bool


@dataclass(slots=True)
class Lane:
    pot: PotState
    road: Road
    taken: int  # coins, today
    sunk: float  # how far down the gold lies in the pot's drawing
    drain: float  # how far it lay from there yesterday
    teams: list[WalkingTeam]


class Map:
    def __init__(self, now: Snapshot, shown: Sequence[PotIndex], seated: Sequence[DwarfIndex]) -> None:
        self._now = now
        config = now.config
        self.density = "roomy" if len(shown) <= 4 else "snug" if len(shown) <= 7 else "compact"
        self.abreast = min(config.team_size, MOST_ABREAST)
        self.gap = 2.4 if self.density == "compact" else 3.5  # ems between walkers
        self.reach = round(self.gap * self.abreast / 2 + 2.3, 1)  # ems from a road's end to its pot
        self.has_few_seats = len(seated) <= 9
        pots = [config.pots[pot] for pot in shown]
        self.has_long_labels = any(pot.name or pot.coins > 99 or pot.days > 99 for pot in pots)
        self._farthest = max((pot.days for pot in pots), default=1)
        self.lanes = [self._lane(now.pot(pot)) for pot in shown]
        self.seats = [now.dwarf(dwarf) for dwarf in seated]
        self.brought_today = max(0, now.vault - now.vault_before)
        total = now.schedule.total_coins or 1
        # A student's run can hold any number of coins.
        self.vault_level, self.vault_level_before = (
            round(max(0, min(1, coins / total)), 3) for coins in (now.vault, now.vault_before)
        )

    @property
    def branches(self) -> list[str]:
        """Each runs from the gate, half way down the map, to the start of a lane."""
        levels = [round((100 * lane + ROAD_LEVEL) / len(self.lanes), 2) for lane in range(len(self.lanes))]
        return [f"M0 56C60 56 25 {level} 100 {level}" for level in levels]

    def is_too_short_for_a_sign(self, road: Road) -> bool:
        """Whether a sign with its reason would reach the pot. A wider team leaves more room before the pot."""
        return road.length < 65 - 12 * self.abreast

    def name(self, dwarf: DwarfIndex) -> str:
        """What stands under a walker."""
        return fitted(self._now.config.dwarves[dwarf], NAME_EMS)

    def caption(self, team: Sequence[DwarfIndex]) -> str:
        """A team's first names in one line, for a map that is too small for a name under each walker."""
        named = team[:NAMES_IN_A_CAPTION]
        return ", ".join([fitted(self._now.config.dwarves[dwarf], CAPTION_EMS / len(named)) for dwarf in named])

    def pot_label(self, pot: PotIndex) -> str:
        name = self._now.config.pots[pot].name
        return f"Pot {pot} · {fitted(name, POT_NAME_EMS)}" if name else f"Pot {pot}"

    def _lane(self, pot: PotState) -> Lane:
        now, listed = self._now, self._now.config.pots[pot.index]
        road = _road(listed.days, self._farthest, BEND if pot.index % 2 else -BEND)
        missions = now.schedule.by_pot[pot.index]
        started = now.schedule.count_started(missions, now.day)
        # A pot may get a new team on the day that its last one comes home.
        recent = map(now.schedule.__getitem__, missions[max(0, started - 2) : started])
        teams = [_walking_team(road, mission, now.day) for mission in recent if mission.returned >= now.day]
        taken = sum(team.mission.coins for team in teams if team.turns_at is not None)
        sunk, before = (
            15 * (1 - coins / max(coins, listed.coins)) if coins else 24 for coins in (pot.coins, pot.coins + taken)
        )
        return Lane(pot, road, taken, round(sunk, 1), round(before - sunk, 1), teams)


def _walking_team(road: Road, mission: Mission, day: Day) -> WalkingTeam:
    if day == mission.left:
        return WalkingTeam(mission, "leaving", road.point(0), "", None, has_turned=False)
    days, walked = mission.returned - mission.left, day - mission.left
    turn = days / 2 - (walked - 1)
    return WalkingTeam(
        mission,
        "home" if day == mission.returned else "road",
        *_walk(road.length, road.bend, days, walked),
        turn if 0 < turn <= 1 else None,
        mission.has_turned(day),
    )


@lru_cache(maxsize=4096)
def _walk(length: float, bend: float, days: int, walked: int) -> tuple[Point, str]:
    times = [step / WALK_POINTS for step in range(WALK_POINTS + 1)]
    points = [_point(length, bend, 1 - abs(2 * (walked - 1 + time) / days - 1)) for time in times]
    return points[-1], " ".join([f"{time},{x},{y}" for time, (x, y) in zip(times, points, strict=True)])


@lru_cache(maxsize=1024)
def _road(days: int, farthest: int, bend: float) -> Road:
    length = round(SHORTEST_ROAD + (100 - SHORTEST_ROAD) * days / farthest, 1)
    bend *= (length / 100) ** 2  # a short road with the same bends would be a hairpin
    points = [_point(length, bend, step / 20) for step in range(21)]
    every = -(-days // (2 * MOST_DAY_MARKS))
    marks = [(_point(length, bend, 2 * day / days), day) for day in range(every, days // 2 + 1, every)]
    return Road(length, bend, "M" + " ".join(f"{x} {y}" for x, y in points), marks)


def _point(length: float, bend: float, part: float) -> Point:
    return round(length * part, 1), round(ROAD_LEVEL + bend * sin(2 * pi * part) * sin(pi * part), 1)
