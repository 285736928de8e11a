"""A world at one step. Its next step follows from it and the seed alone."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import MOST_HUNGER, Agent, Habits, Herd
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.pasture import Pasture
from webapp.simulations.life.rule import CONWAY, Rule, read_rule

MAX_STEPS = 1_000_000
MAX_SEED = 999_999_999
BORDERS = ("closed", "looping")


@dataclass(frozen=True, slots=True)
class World:
    """Its grid is never changed in place."""

    grid: Grid
    rule: Rule = CONWAY
    looping: bool = False
    agents: Sequence[Agent] = ()
    habits: Habits = field(default_factory=Habits)
    seed: int = 0
    step: int = 0

    def next(self) -> "World":
        """Agents act once each, oldest first. Then all cells update together."""
        grid, agents = self.grid, self.agents
        if agents:
            # Each step has a stream of its own, so that a stored world needs no generator's state.
            grid, chance = grid.copy(), Chance(self.seed << 32 | self.step)
            agents = Pasture(grid, self.herd, self.habits, chance, looping=self.looping).after_a_turn_each()
        return replace(self, grid=grid.stepped(self.rule, looping=self.looping), agents=agents, step=self.step + 1)

    @property
    def herd(self) -> Herd:
        return self.agents if isinstance(self.agents, Herd) else Herd(self.agents)

    @property
    def wolves(self) -> int:
        return self.herd.wolves

    @property
    def sheep(self) -> int:
        return len(self.agents) - self.wolves

    def facts(self) -> dict[str, object]:
        return {
            "step": self.step,
            "width": self.grid.width,
            "height": self.grid.height,
            "rule": str(self.rule),
            "border": BORDERS[self.looping],
            "population": self.grid.population,
            "sheep": self.sheep,
            "wolves": self.wolves,
        }

    def step_cost(self) -> int:
        """Roughly in microseconds. It spaces the checkpoints, and so need only be of the right size."""
        looking = self.wolves * self.habits.sight**2 // 8
        return 80 + self.grid.width * self.grid.height // 4_000 + 3 * len(self.agents) + looking

    def to_bytes(self) -> bytes:
        """A line of JSON and the packed cells, compressed."""
        head = self.facts() | {"seed": self.seed, "habits": self.habits.model_dump(), "agents": self.herd.rows()}
        return zlib.compress(json.dumps(head, separators=(",", ":")).encode() + b"\n" + self.grid.packed(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "World":
        line, _, packed = zlib.decompress(data).partition(b"\n")
        head = json.loads(line)
        return cls(
            Grid.unpacked(head["width"], head["height"], packed),
            read_rule(head["rule"]),
            head["border"] == "looping",
            Herd((kind, x, y, min(hunger, MOST_HUNGER), heading) for kind, x, y, hunger, heading in head["agents"]),
            Habits.model_validate(head["habits"]),
            head["seed"],
            head["step"],
        )
