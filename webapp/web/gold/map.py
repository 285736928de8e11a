"""The geometry of the map: one lane for each pot, with its road and the teams on it.

Places along a lane are percentages and figures are sized in ems, so the roads stretch to any screen while dwarves and
their names keep a readable size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import pi, sin
from typing import Literal

from webapp.simulations.gold.schedule import Day, DwarfIndex, Mission, PotIndex, split_load
from webapp.simulations.gold.snapshot import DwarfState, PotState, Snapshot
from webapp.web.gold.text_width import fitted

ROAD_LEVEL = 62  # percent down a lane
SHORTEST_ROAD = 16
BEND = 9
MAX_DAY_MARKS = 10
MAX_ABREAST = 4
WALK_POINTS = 4
NAME_EMS, POT_NAME_EMS, CAPTION_EMS = 3.95, 6.5, 16  # the widths that map.css leaves for these
NAMES_IN_A_CAPTION = 4

Point = tuple[float, float]


@dataclass(slots=True)
class Road:
    """The road to a pot: its length in percent of the lane, how much it bends, its SVG path and its day marks."""

    length: float
    bend: float
    path: str
    marks: list[tuple[Point, int]]  # where a team stands after so many days

    def point(self, part: float) -> Point:
        """The point at this fraction of the road, from 0 at the hall to 1 at the pot."""
        return _point(self.length, self.bend, part)


@dataclass(slots=True)
class WalkingTeam:
    """A team on the map: where it stands at the end of the day, and the path that it walked today."""

    mission: Mission
    leg: Literal["leaving", "road", "home"]
    at: Point
    walk: str  # "time,x,y ..." with the time from 0 to 1
    turns_at: float | None  # the time at which it reaches the pot, if that is today
    has_turned: bool


@dataclass(slots=True)
class Lane:
    """One row of the map: a pot, its road and the teams on that road."""

    pot: PotState
    road: Road
    taken: int  # the coins taken from the pot today
    is_robbed: bool  # in the dragon's visit that the map shows
    sunk: float  # how far below the rim the gold is drawn
    drain: float  # yesterday's `sunk` minus today's, for the animation
    teams: list[WalkingTeam]


class Map:
    """The layout of the map on one day, with the pots that are `shown` and the dwarves who are `seated` in the hall."""

    def __init__(self, now: Snapshot, shown: Sequence[PotIndex], seated: Sequence[DwarfIndex]) -> None:
        self._now, self._seated = now, seated
        config = now.config
        self.density = "roomy" if len(shown) <= 4 else "snug" if len(shown) <= 7 else "compact"
        self.abreast = min(config.team_size, MAX_ABREAST)
        self.gap = 2.4 if self.density == "compact" else 3.5  # ems between walkers
        self.reach = round(self.gap * self.abreast / 2 + 2.3, 1)  # ems from a road's end to its pot
        self.has_few_seats = len(seated) <= 9
        pots = [config.pots[pot] for pot in shown]
        self.has_long_labels = any(pot.name or pot.coins > 99 or pot.days > 99 for pot in pots)
        self._farthest = max((pot.days for pot in pots), default=1)
        self._robbed = set() if now.raid_day is None else set(now.schedule.thefts.on(now.raid_day))
        self.lanes = [self._lane(now.pot(pot)) for pot in shown]
        self.brought_today = max(0, now.vault - now.vault_before)
        total = now.schedule.total_coins or 1
        # A student's run can hold any number of coins.
        self.vault_level, self.vault_level_before = (
            round(max(0, min(1, coins / total)), 3) for coins in (now.vault, now.vault_before)
        )

    @property
    def seats(self) -> list[DwarfState]:
        """The dwarves who have a seat in the hall."""
        return [self._now.dwarf(dwarf) for dwarf in self._seated]

    @property
    def changed_seats(self) -> list[DwarfState]:
        """The seated dwarves who left, came back or ended their rest today."""
        return [seat for seat in self.seats if seat.changed_on(self._now.day)]

    @property
    def branches(self) -> list[str]:
        """The SVG paths that lead from the hall's gate to the start of each lane."""
        levels = [round((100 * lane + ROAD_LEVEL) / len(self.lanes), 2) for lane in range(len(self.lanes))]
        return [f"M0 56C60 56 25 {level} 100 {level}" for level in levels]

    def is_redrawn(self, lane: Lane) -> bool:
        """Whether a lane's pot looks different from yesterday: it has lost coins, or has lost the dragon's mark."""
        return bool(lane.taken) or lane.is_robbed or lane.pot.index in self._robbed_yesterday

    def has_traffic(self, lane: Lane) -> bool:
        """Whether a team is on this lane's road today, or was yesterday."""
        return lane.pot.latest is not None and lane.pot.latest.returned >= self._now.day - 1

    def stays_busy(self, lane: Lane) -> bool:
        """Whether a lane's pot has a team today and had one yesterday, so that it has no sign on either day."""
        return lane.pot.state == "busy" and lane.teams[0].leg != "leaving"

    def walkers(self, team: WalkingTeam) -> list[tuple[DwarfIndex, float, int]]:
        """The dwarves of a team who are drawn, each with its distance in ems from the middle, and its coins."""
        dwarves, coins = team.mission.team, team.mission.coins if team.has_turned else 0
        places = _places(len(dwarves), self.abreast, self.gap, coins)
        return [(dwarf, *place) for dwarf, place in zip(dwarves, places, strict=False)]

    @cached_property
    def _robbed_yesterday(self) -> set[PotIndex]:
        """The pots that had the dragon's mark on the day before."""
        return set(self._now.schedule.thefts.on(self._now.day - 1))

    def is_too_short_for_a_sign(self, road: Road) -> bool:
        """Whether this road is too short for the sign that says why its pot is waiting."""
        return road.length < 65 - 12 * self.abreast

    def name(self, dwarf: DwarfIndex) -> str:
        """A dwarf's name, shortened to fit under its figure on the road."""
        return fitted(self._now.config.dwarves[dwarf], NAME_EMS)

    def caption(self, team: Sequence[DwarfIndex]) -> str:
        """The names of a team's first dwarves on one line, for a map too small to show a name under each figure."""
        named = team[:NAMES_IN_A_CAPTION]
        return ", ".join([fitted(self._now.config.dwarves[dwarf], CAPTION_EMS / len(named)) for dwarf in named])

    def pot_label(self, pot: PotIndex) -> str:
        """A pot's label on the map: its number, and its name shortened to fit."""
        name = self._now.config.pots[pot].name
        return f"Pot {pot} · {fitted(name, POT_NAME_EMS)}" if name else f"Pot {pot}"

    def _lane(self, pot: PotState) -> Lane:
        """Lay out a pot's lane for today: its road, its teams and the level of its gold."""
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
        return Lane(pot, road, taken, pot.index in self._robbed, round(sunk, 1), round(before - sunk, 1), teams)


def _walking_team(road: Road, mission: Mission, day: Day) -> WalkingTeam:
    """Calculate where a mission's team stands on its road at the end of `day`, and the path it walked that day."""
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


@lru_cache(maxsize=1024)
def _places(size: int, abreast: int, gap: float, coins: int) -> list[tuple[float, int]]:
    """For each drawn dwarf of a team of this size: its distance in ems from the middle, and its share of the coins."""
    shares = split_load(coins, size)[:abreast]
    return [(round(gap * (place - (len(shares) - 1) / 2), 2), share) for place, share in enumerate(shares)]


@lru_cache(maxsize=4096)
def _walk(length: float, bend: float, days: int, walked: int) -> tuple[Point, str]:
    """Where a team stands after `walked` days of a round trip of `days`, and that day's path for the animation."""
    times = [step / WALK_POINTS for step in range(WALK_POINTS + 1)]
    points = [_point(length, bend, 1 - abs(2 * (walked - 1 + time) / days - 1)) for time in times]
    return points[-1], " ".join([f"{time},{x},{y}" for time, (x, y) in zip(times, points, strict=True)])


@lru_cache(maxsize=1024)
def _road(days: int, farthest: int, bend: float) -> Road:
    """Build the road to a pot whose round trip takes `days`. Its length is relative to the `farthest` pot's."""
    length = round(SHORTEST_ROAD + (100 - SHORTEST_ROAD) * days / farthest, 1)
    bend *= (length / 100) ** 2  # a short road with the same bends would be a hairpin
    points = [_point(length, bend, step / 20) for step in range(21)]
    every = -(-days // (2 * MAX_DAY_MARKS))
    marks = [(_point(length, bend, 2 * day / days), day) for day in range(every, days // 2 + 1, every)]
    return Road(length, bend, "M" + " ".join(f"{x} {y}" for x, y in points), marks)


def _point(length: float, bend: float, part: float) -> Point:
    """The point at the fraction `part` along a road with this length and bend, in percent of the lane."""
    return round(length * part, 1), round(ROAD_LEVEL + bend * sin(2 * pi * part) * sin(pi * part), 1)
