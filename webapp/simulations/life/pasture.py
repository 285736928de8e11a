"""The agents' part of a step. They are found by their cell, so a turn costs the same however many there are."""

from collections.abc import Sequence
from functools import cache, lru_cache

from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import HEADINGS, MAX_AGENTS, SHEEP, Agent, Habits
from webapp.simulations.life.grid import Grid

PACK_REACH = 2
_TURNING = 0.125  # how often a pack's leader changes course

Age = int  # an agent's place in the list, oldest first
Sighting = tuple[Age, int, int]  # who, and how far along x and y


@cache
def _rings(sight: int) -> list[list[tuple[int, int]]]:
    """The cells at each distance, counted in moves."""
    span = range(-sight, sight + 1)
    return [[(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) == distance] for distance in range(sight + 1)]


@lru_cache(16)
def _axis(length: int, stride: int, sight: int, looping: bool) -> list[int]:
    """Each coordinate's part of a cell's number, on past both edges. Outside a closed border it is no cell's."""
    nowhere = -(2**29)
    return [at % length * stride if looping or 0 <= at < length else nowhere for at in range(-sight, length + sight)]


class Pasture:
    """Sheep eat from the grid that it is given."""

    def __init__(self, grid: Grid, agents: Sequence[Agent], habits: Habits, chance: Chance, *, looping: bool) -> None:
        self.grid, self.habits, self.random, self.looping = grid, habits, chance.fraction, looping
        self.agents: list[Agent | None] = list(agents)
        self.alive = len(agents)
        self.born: list[Agent] = []
        # For each kind, who is in each cell, in the order they came.
        self.at: tuple[dict[int, dict[Age, None]], ...] = ({}, {})
        for age, agent in enumerate(agents):
            self.at[agent.kind].setdefault(agent.y * grid.width + agent.x, {})[age] = None

    def after_a_turn_each(self) -> tuple[Agent, ...]:
        for age, agent in enumerate(self.agents):
            if agent is not None:
                self._leave(age, agent)
                self.agents[age] = moved = self._graze(agent) if agent.kind == SHEEP else self._prowl(age, agent)
                if moved is None:
                    self.alive -= 1
                else:
                    self.at[moved.kind].setdefault(moved.y * self.grid.width + moved.x, {})[age] = None
        return (*filter(None, self.agents), *self.born)

    def _leave(self, age: Age, agent: Agent) -> None:
        cell, cells = agent.y * self.grid.width + agent.x, self.at[agent.kind]
        del cells[cell][age]
        if not cells[cell]:
            del cells[cell]

    def _graze(self, sheep: Agent) -> Agent | None:
        hunger = sheep.hunger + 1
        if self.grid.is_alive(sheep.x, sheep.y):
            self.grid.set(sheep.x, sheep.y, False)
            hunger = max(0, sheep.hunger - self.habits.bite)
            self._breed(sheep, self.habits.sheep_breeding)
        return self._moved(sheep, self._any_heading(sheep), hunger) if hunger < self.habits.sheep_hunger else None

    def _prowl(self, age: Age, wolf: Agent) -> Agent | None:
        prey, mate = self._look_around(wolf)
        hunger = wolf.hunger + 1
        if prey is not None:
            quarry, dx, dy = prey
            if abs(dx) + abs(dy) > 1:
                wolf = self._moved(wolf, _towards(dx, dy), wolf.hunger)
            if abs(dx) + abs(dy) <= 2:  # so it is next to the sheep by now
                self._eat(quarry, wolf)
                hunger = 0
            wolf = wolf._replace(hunger=hunger)
        else:
            wolf = self._moved(wolf, self._heading_with(mate, age, wolf) if mate else self._any_heading(wolf), hunger)
        return wolf if hunger < self.habits.wolf_hunger else None

    def _look_around(self, wolf: Agent) -> tuple[Sighting | None, Sighting | None]:
        """The sheep to hunt, and the nearest wolf. A nearer wolf comes first, unless it is in the pack already."""
        sight, (sheep, wolves) = self.habits.sight, self.at
        columns = _axis(self.grid.width, 1, sight, self.looping)
        rows = _axis(self.grid.height, self.grid.width, sight, self.looping)
        x, y = wolf.x + sight, wolf.y + sight
        mate: Sighting | None = None
        for ring in _rings(sight):
            for dx, dy in ring:
                cell = columns[x + dx] + rows[y + dy]
                if cell in sheep:
                    return (next(reversed(sheep[cell])), dx, dy), mate
                if mate is None and cell in wolves:
                    mate = next(reversed(wolves[cell])), dx, dy
            if mate and (abs(mate[1]) + abs(mate[2]) > PACK_REACH or not sheep):
                break
        return None, mate

    def _heading_with(self, mate: Sighting, age: Age, wolf: Agent) -> int:
        """Close up; then the younger wolf follows the older."""
        other, dx, dy = mate
        leader = self.agents[other] if other < age else None
        if abs(dx) + abs(dy) > (1 if leader else PACK_REACH):
            return _towards(dx, dy)
        heading = (leader or wolf).heading
        keeps_course = leader is not None or self.random() >= _TURNING
        return heading if keeps_course and self._is_open(wolf, heading) else self._any_heading(wolf)

    def _eat(self, age: Age, wolf: Agent) -> None:
        sheep, self.agents[age] = self.agents[age], None
        assert sheep is not None
        self._leave(age, sheep)
        self.alive -= 1
        self._breed(wolf, self.habits.wolf_breeding)

    def _breed(self, parent: Agent, percent: int) -> None:
        if percent and self.random() * 100 < percent and self.alive < MAX_AGENTS:
            self.born.append(Agent(parent.kind, parent.x, parent.y))
            self.alive += 1

    def _is_open(self, agent: Agent, heading: int) -> bool:
        dx, dy = HEADINGS[heading]
        return self.looping or (0 <= agent.x + dx < self.grid.width and 0 <= agent.y + dy < self.grid.height)

    def _any_heading(self, agent: Agent) -> int:
        draw = self.random()
        if self.looping or (0 < agent.x < self.grid.width - 1 and 0 < agent.y < self.grid.height - 1):
            return int(draw * 4)
        ways = [heading for heading in range(4) if self._is_open(agent, heading)] or [0]
        return ways[int(draw * len(ways))]

    def _moved(self, agent: Agent, heading: int, hunger: int) -> Agent:
        dx, dy = HEADINGS[heading]
        return Agent(agent.kind, (agent.x + dx) % self.grid.width, (agent.y + dy) % self.grid.height, hunger, heading)


def _towards(dx: int, dy: int) -> int:
    """Along the longer way first."""
    return (0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)
