"""A Life world at one step. The next step depends only on the world and its seed."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import MAX_HUNGER, Agent, Habits, Herd
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.pasture import Pasture
from webapp.simulations.life.rule import CONWAY, Rule, read_rule

MAX_STEPS = 1_000_000
BORDERS = ("closed", "looping")


@dataclass(frozen=True, slots=True)
class World:
    """The cells, rule, border and agents at one step. A world and its grid are never changed in place."""

    grid: Grid
    rule: Rule = CONWAY
    looping: bool = False
    agents: Sequence[Agent] = ()
    habits: Habits = field(default_factory=Habits)
    seed: int = 0
    step: int = 0

    def next(self) -> "World":
        """Return the world one step later. Each agent acts once, oldest first, and then all cells update together."""
        grid, agents = self.grid, self.agents
        if agents:
            # Each step seeds its own generator, so that a stored world needs no generator state.
            grid, chance = grid.copy(), Chance(self.seed << 32 | self.step)
            agents = Pasture(grid, self.herd, self.habits, chance, looping=self.looping).move_all()
        return replace(self, grid=grid.stepped(self.rule, looping=self.looping), agents=agents, step=self.step + 1)

    @property
    def herd(self) -> Herd:
        """The agents in packed form."""
        return self.agents if isinstance(self.agents, Herd) else Herd(self.agents)

    @property
    def wolves(self) -> int:
        """The number of wolves."""
        return self.herd.wolves

    @property
    def sheep(self) -> int:
        """The number of sheep."""
        return len(self.agents) - self.wolves

    def facts(self) -> dict[str, object]:
        """Return a summary of the world for JSON: its step, size, rule, border and population."""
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
        """Estimate how many microseconds one step takes. The estimate is rough."""
        looking = self.wolves * self.habits.sight**2 // 8
        return 80 + self.grid.width * self.grid.height // 4_000 + 3 * len(self.agents) + looking

    def to_bytes(self) -> bytes:
        """Serialize the world as a line of JSON followed by the packed cells, all compressed."""
        head = self.facts() | {"seed": self.seed, "habits": self.habits.model_dump(), "agents": self.herd.rows()}
        return zlib.compress(json.dumps(head, separators=(",", ":")).encode() + b"\n" + self.grid.packed(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "World":
        """Read a world from the bytes that `to_bytes` returned."""
        line, _, packed = zlib.decompress(data).partition(b"\n")
        head = json.loads(line)
        return cls(
            Grid.from_packed(head["width"], head["height"], packed),
            read_rule(head["rule"]),
            head["border"] == "looping",
            Herd((kind, x, y, min(hunger, MAX_HUNGER), heading) for kind, x, y, hunger, heading in head["agents"]),
            Habits.model_validate(head["habits"]),
            head["seed"],
            head["step"],
        )
