"""The agents' part of a step. They are found by their cell, so a turn costs the same however many there are."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf

from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import HEADINGS, MAX_AGENTS, SHEEP, WOLF, Habits, Herd, Row
from webapp.simulations.life.grid import Grid

PACK_REACH = 2
_TURNING = 0.125  # how often a pack's leader changes course

Age = int  # an agent's place in the list, oldest first
Arrival = int  # who came to a cell: an age, plus the number of agents if it has had its turn
Sighting = tuple[int, int, int]  # a cell, and how far it is along x and y


@cache
def _rings(sight: int) -> list[list[tuple[int, int]]]:
    """The cells at each distance, counted in moves."""
    span = range(-sight, sight + 1)
    return [[(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) == distance] for distance in range(sight + 1)]


@lru_cache(16)
def _offsets(sight: int, width: int) -> list[list[int]]:
    """The rings as differences in a cell's number, which hold away from the edges."""
    return [[dy * width + dx for dx, dy in ring] for ring in _rings(sight)]


@lru_cache(16)
def _axis(length: int, stride: int, sight: int, looping: bool) -> list[int]:
    """Each coordinate's part of a cell's number, on past both edges. Outside a closed border it is no cell's."""
    nowhere = -(2**29)
    return [at % length * stride if looping or 0 <= at < length else nowhere for at in range(-sight, length + sight)]


class Pasture:
    """Sheep eat from the grid that it is given.

    Each cell keeps only its latest arrival of each kind. Nobody signs out of a cell: agents leave oldest first, so
    a cell is empty when its latest arrival is no greater than the age whose turn it is.
    """

    def __init__(self, grid: Grid, herd: Herd, habits: Habits, chance: Chance, *, looping: bool) -> None:
        self.grid, self.habits, self.random, self.looping = grid, habits, chance.fraction, looping
        self.width, self.height = width, height = grid.width, grid.height
        self.agents: list[Row | None] = [*(agents := herd.rows())]
        self.alive = len(agents)
        self.born: list[Row] = []
        self.sheep_at: dict[int, Arrival] = {}
        self.wolf_at: dict[int, Arrival] = {}
        self.earlier = [-1] * len(agents)  # for each sheep, the arrival before it, which is next when it is eaten
        self.rings, self.offsets = _rings(habits.sight), _offsets(habits.sight, width)
        self.columns, self.rows = _axis(width, 1, habits.sight, looping), _axis(height, width, habits.sight, looping)
        sheep_at, earlier = self.sheep_at, self.earlier
        for age, (kind, x, y, _, _) in enumerate(agents):
            cell = y * width + x
            if kind == SHEEP:
                earlier[age], sheep_at[cell] = sheep_at.get(cell, -1), age
            else:
                self.wolf_at[cell] = age
        self.visited = {*sheep_at, *self.wolf_at}  # so that a wolf rules out most cells in one look

    def after_a_turn_each(self) -> Herd:
        """Most agents are sheep, so their turn is written out here, without calls."""
        agents, sheep_at, earlier, random = self.agents, self.sheep_at, self.earlier, self.random
        width, height, count, looping = self.width, self.height, len(self.agents), self.looping
        bite, starves_at, breeding = self.habits.bite, self.habits.sheep_hunger, self.habits.sheep_breeding
        (grass, rows, columns), visit = self.grid.addressed(), self.visited.add
        for age, agent in enumerate(agents):
            if agent is None:
                continue
            kind, x, y, hunger, heading = agent
            if kind != SHEEP:
                self._prowl(age, x, y, hunger, heading)
                continue
            byte, mask = columns[x]
            byte += rows[y]
            if grass[byte] & mask:
                grass[byte] ^= mask
                hunger = hunger - bite if hunger > bite else 0
                if breeding and random() * 100 < breeding:
                    self._give_birth(SHEEP, x, y)
            else:
                hunger += 1
            if hunger >= starves_at:
                agents[age] = None
                self.alive -= 1
                continue
            is_free = looping or (0 < x < width - 1 and 0 < y < height - 1)
            heading = int(random() * 4) if is_free else self._any_heading(x, y)
            dx, dy = HEADINGS[heading]
            x, y = (x + dx) % width, (y + dy) % height
            agents[age], cell = (SHEEP, x, y, hunger, heading), y * width + x
            earlier[age], sheep_at[cell] = sheep_at.get(cell, -1), count + age
            visit(cell)
        return Herd([*filter(None, agents), *self.born])

    def _prowl(self, age: Age, x: int, y: int, hunger: int, heading: int) -> None:
        prey, mate = self._look_around(age, x, y)
        hunger += 1
        distance = abs(prey[1]) + abs(prey[2]) if prey else inf
        if distance > 1:
            if prey:
                heading = _towards(prey[1], prey[2])
            else:
                heading = self._heading_with(mate, age, x, y, heading) if mate else self._any_heading(x, y)
            dx, dy = HEADINGS[heading]
            x, y = (x + dx) % self.width, (y + dy) % self.height
        if prey and distance <= 2:  # so it is next to the sheep by now
            self._eat(prey[0], x, y)
            hunger = 0
        if hunger < self.habits.wolf_hunger:
            self.agents[age] = (WOLF, x, y, hunger, heading)
            self.wolf_at[cell := y * self.width + x] = len(self.agents) + age
            self.visited.add(cell)
        else:
            self.agents[age] = None
            self.alive -= 1

    def _look_around(self, age: Age, x: int, y: int) -> tuple[Sighting | None, Sighting | None]:
        """The sheep to hunt, and the nearest wolf. A nearer wolf comes first, unless it is in the pack already."""
        sheep, wolves, visited, sight = self.sheep_at, self.wolf_at, self.visited, len(self.rings) - 1
        if sight <= x < self.width - sight and sight <= y < self.height - sight:
            here, offsets = y * self.width + x, iter(self.offsets)
        else:
            here, offsets = 0, self._cells_around(x + sight, y + sight)
        mate: Sighting | None = None
        for ring, its_offsets in zip(self.rings, offsets, strict=False):
            for offset in its_offsets:
                if here + offset in visited:
                    cell = here + offset
                    if sheep.get(cell, -1) > age:
                        return (cell, *ring[its_offsets.index(offset)]), mate
                    if mate is None and wolves.get(cell, -1) > age:
                        mate = cell, *ring[its_offsets.index(offset)]
            if mate and (abs(mate[1]) + abs(mate[2]) > PACK_REACH or not sheep):
                break
        return None, mate

    def _cells_around(self, column: int, row: int) -> Iterator[list[int]]:
        columns, rows = self.columns, self.rows
        return ([columns[column + dx] + rows[row + dy] for dx, dy in ring] for ring in self.rings)

    def _heading_with(self, mate: Sighting, age: Age, x: int, y: int, heading: int) -> int:
        """Close up; then the younger wolf follows the older."""
        cell, dx, dy = mate
        other = self.wolf_at[cell] % len(self.agents)
        leader = self.agents[other] if other < age else None
        if abs(dx) + abs(dy) > (1 if leader else PACK_REACH):
            return _towards(dx, dy)
        heading = leader[4] if leader else heading
        keeps_course = leader is not None or self.random() >= _TURNING
        return heading if keeps_course and self._is_open(x, y, heading) else self._any_heading(x, y)

    def _eat(self, cell: int, x: int, y: int) -> None:
        sheep = self.sheep_at[cell] % len(self.agents)
        self.agents[sheep], self.sheep_at[cell] = None, self.earlier[sheep]
        self.alive -= 1
        if (breeding := self.habits.wolf_breeding) and self.random() * 100 < breeding:
            self._give_birth(WOLF, x, y)

    def _give_birth(self, kind: int, x: int, y: int) -> None:
        if self.alive < MAX_AGENTS:
            self.born.append((kind, x, y, 0, 0))
            self.alive += 1

    def _is_open(self, x: int, y: int, heading: int) -> bool:
        dx, dy = HEADINGS[heading]
        return self.looping or (0 <= x + dx < self.width and 0 <= y + dy < self.height)

    def _any_heading(self, x: int, y: int) -> int:
        draw = self.random()
        if self.looping or (0 < x < self.width - 1 and 0 < y < self.height - 1):
            return int(draw * 4)
        ways = [heading for heading in range(4) if self._is_open(x, y, heading)] or [0]
        return ways[int(draw * len(ways))]


def _towards(dx: int, dy: int) -> int:
    """Along the longer way first."""
    return (0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)
