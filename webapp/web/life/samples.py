"""The sample worlds."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from webapp.resources import read_sample
from webapp.simulations.life.animals import Habits
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.files.sheets import read_agents
from webapp.simulations.life.grid import USUAL_SIDE, Grid
from webapp.simulations.life.world import World

_THUMBNAIL_SIDE = 38


@dataclass(frozen=True)
class Sample:
    """A sample world on the start page. `cells` and `agents` are the names of its files."""

    title: str
    blurb: str
    cells: str
    agents: str = ""
    habits: Habits = field(default_factory=Habits)

    @cached_property
    def world(self) -> World:
        """The sample's starting world, read from its files."""
        empty = World(Grid(USUAL_SIDE, USUAL_SIDE), habits=self.habits)
        world, _ = read_pattern(read_sample("life", self.cells)).load_into(empty)
        return (
            replace(world, agents=read_agents(read_sample("life", self.agents), world.grid)) if self.agents else world
        )

    @cached_property
    def thumbnail(self) -> tuple[str, str]:
        """The view box and the path of an SVG picture of the live cells in the middle of the pattern."""
        ys, xs = self.world.grid.cells().nonzero()
        side = min(_THUMBNAIL_SIDE, int(max(xs.max() - xs.min(), ys.max() - ys.min())) + 3)
        left, top = (int(at.min() + at.max() + 1 - side) // 2 for at in (xs, ys))
        inside = [(x, y) for x, y in zip(xs - left, ys - top, strict=True) if 0 <= x < side and 0 <= y < side]
        return f"0 0 {side} {side}", "".join(f"M{x} {y}h1v1h-1z" for x, y in inside)


_MEADOW = Habits(sight=3, bite=1, sheep_hunger=4, wolf_hunger=15, sheep_breeding=6, wolf_breeding=15)

SAMPLE_WORLDS = {
    "meadow": Sample(
        "Meadow", "Sheep and wolves breed, and rise and fall.", "meadow.rle", "meadow_agents.csv", _MEADOW
    ),
    "glider": Sample("Glider", "Five cells that walk round the world.", "glider.rle"),
    "gun": Sample("Glider gun", "Bill Gosper’s: a glider every 30 steps.", "glider_gun.rle"),
    "r-pentomino": Sample("R-pentomino", "Five cells, and a thousand steps of chaos.", "r_pentomino.rle"),
    "blob": Sample("Blob", "Another rule, and something like an amoeba.", "blob.rle"),
}
