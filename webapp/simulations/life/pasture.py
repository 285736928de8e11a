"""Moves the sheep and wolves for one step. Agents are looked up by cell, so a turn's cost does not grow with them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf

from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import HEADINGS, MAX_AGENTS, SHEEP, WOLF, Habits, Herd, Row
from webapp.simulations.life.grid import Grid

PACK_REACH = 2  # wolves this many moves apart, or fewer, are a pack
_TURNING = 0.125  # how often a pack's leader changes course

Age = int  # an agent's index in the list, oldest first
Arrival = int  # the agent that came to a cell: its age, plus the number of agents if it has had its turn
Sighting = tuple[int, int, int]  # a cell's number, and its offsets in x and y from the wolf


@cache
def _rings(sight: int) -> list[list[tuple[int, int]]]:
    """For each distance from 0 to `sight`, list the (dx, dy) offsets of the cells that are so many moves away."""
    span = range(-sight, sight + 1)
    return [[(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) == distance] for distance in range(sight + 1)]


@lru_cache(16)
def _ring_offsets(sight: int, width: int) -> list[list[int]]:
    """Return `_rings` with each offset as a difference between cell numbers. This is valid only away from the edges."""
    return [[dy * width + dx for dx, dy in ring] for ring in _rings(sight)]


@lru_cache(16)
def _axis_table(length: int, stride: int, sight: int, looping: bool) -> list[int]:
    """For each coordinate from `-sight` to `length + sight - 1`, give the amount that it adds to a cell's number.

    Outside a closed border the amount is very negative, so that the sum matches no cell.
    """
    nowhere = -(2**29)
    return [at % length * stride if looping or 0 <= at < length else nowhere for at in range(-sight, length + sight)]


class Pasture:
    """The agents of a world during one step. Sheep eat live cells, which changes the given grid in place.

    Each cell records only the latest sheep and the latest wolf that arrived. Leaving is not recorded: agents move
    oldest first, so a cell is empty if its latest arrival is not greater than the age of the agent that is moving.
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
        self.rings, self.offsets = _rings(habits.sight), _ring_offsets(habits.sight, width)
        self.columns = _axis_table(width, 1, habits.sight, looping)
        self.rows = _axis_table(height, width, habits.sight, looping)
        sheep_at, earlier = self.sheep_at, self.earlier
        for age, (kind, x, y, _, _) in enumerate(agents):
            cell = y * width + x
            if kind == SHEEP:
                earlier[age], sheep_at[cell] = sheep_at.get(cell, -1), age
            else:
                self.wolf_at[cell] = age
        self.visited = {*sheep_at, *self.wolf_at}  # lets a wolf skip most cells with one lookup

    def move_all(self) -> Herd:
        """Give every agent one turn, oldest first. Return the survivors, followed by the newborn.

        The sheep's turn is written inline for speed, because most agents are sheep.
        """
        agents, sheep_at, earlier, random = self.agents, self.sheep_at, self.earlier, self.random
        width, height, count, looping = self.width, self.height, len(self.agents), self.looping
        bite, starves_at, breeding = self.habits.bite, self.habits.sheep_hunger, self.habits.sheep_breeding
        (grass, rows, columns), visit = self.grid.raw_access(), self.visited.add
        for age, agent in enumerate(agents):
            if agent is None:
                continue
            kind, x, y, hunger, heading = agent
            if kind != SHEEP:
                self._move_wolf(age, x, y, hunger, heading)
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
            heading = int(random() * 4) if is_free else self._random_heading(x, y)
            dx, dy = HEADINGS[heading]
            x, y = (x + dx) % width, (y + dy) % height
            agents[age], cell = (SHEEP, x, y, hunger, heading), y * width + x
            earlier[age], sheep_at[cell] = sheep_at.get(cell, -1), count + age
            visit(cell)
        return Herd([*filter(None, agents), *self.born])

    def _move_wolf(self, age: Age, x: int, y: int, hunger: int, heading: int) -> None:
        """Play one wolf's turn: chase a sheep, follow a wolf or wander.

        Then eat a sheep within reach, or get hungrier.
        """
        prey, mate = self._look_around(age, x, y)
        hunger += 1
        distance = abs(prey[1]) + abs(prey[2]) if prey else inf
        if distance > 1:
            if prey:
                heading = _heading_towards(prey[1], prey[2])
            else:
                heading = self._heading_in_pack(mate, age, x, y, heading) if mate else self._random_heading(x, y)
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
        """Return the nearest sheep and the nearest other wolf that a wolf can see. Either may be None.

        If a wolf outside its pack is nearer than any sheep, no sheep is returned.
        """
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
        """Yield the cell numbers at each distance from a position near an edge. The arguments index the axis tables."""
        columns, rows = self.columns, self.rows
        return ([columns[column + dx] + rows[row + dy] for dx, dy in ring] for ring in self.rings)

    def _heading_in_pack(self, mate: Sighting, age: Age, x: int, y: int, heading: int) -> int:
        """Choose the direction of a wolf that sees another: move closer, or, if close, follow the older of the two."""
        cell, dx, dy = mate
        other = self.wolf_at[cell] % len(self.agents)
        leader = self.agents[other] if other < age else None
        if abs(dx) + abs(dy) > (1 if leader else PACK_REACH):
            return _heading_towards(dx, dy)
        heading = leader[4] if leader else heading
        keeps_course = leader is not None or self.random() >= _TURNING
        return heading if keeps_course and self._can_move(x, y, heading) else self._random_heading(x, y)

    def _eat(self, cell: int, x: int, y: int) -> None:
        """Remove the sheep in `cell`. The wolf that ate it, at x and y, may then give birth."""
        sheep = self.sheep_at[cell] % len(self.agents)
        self.agents[sheep], self.sheep_at[cell] = None, self.earlier[sheep]
        self.alive -= 1
        if (breeding := self.habits.wolf_breeding) and self.random() * 100 < breeding:
            self._give_birth(WOLF, x, y)

    def _give_birth(self, kind: int, x: int, y: int) -> None:
        """Add a new sheep or wolf at this position, unless the world has the maximum number of agents."""
        if self.alive < MAX_AGENTS:
            self.born.append((kind, x, y, 0, 0))
            self.alive += 1

    def _can_move(self, x: int, y: int, heading: int) -> bool:
        """Whether a move from this position in this direction stays in the world."""
        dx, dy = HEADINGS[heading]
        return self.looping or (0 <= x + dx < self.width and 0 <= y + dy < self.height)

    def _random_heading(self, x: int, y: int) -> int:
        """Choose a random direction that does not cross a closed border."""
        draw = self.random()
        if self.looping or (0 < x < self.width - 1 and 0 < y < self.height - 1):
            return int(draw * 4)
        headings = [heading for heading in range(4) if self._can_move(x, y, heading)] or [0]
        return headings[int(draw * len(headings))]


def _heading_towards(dx: int, dy: int) -> int:
    """Return the direction that leads towards this offset, along the axis with the larger distance."""
    return (0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)
