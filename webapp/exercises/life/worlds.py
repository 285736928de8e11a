"""The small test worlds that students run their programs on. Together they reveal every known mistake."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from webapp.resources import SAMPLES
from webapp.simulations.life.files.reading import read_pattern, world_text
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World


class TestWorld(NamedTuple):
    """A test world with the steps, border and rule to run it with. `shows` says what it tests."""

    number: int
    shows: str
    steps: int
    looping: bool = False
    rule: str = "B3/S23"

    @property
    def title(self) -> str:
        return f"Test world {self.number}"

    @property
    def world(self) -> World:
        """The starting world, with this test's border and rule."""
        return replace(_load_world(self.number), looping=self.looping, rule=read_rule(self.rule))


@cache
def _load_world(number: int) -> World:
    """Read the sample file of the test world with this number."""
    text = world_text((SAMPLES / "life" / f"test_world_{number}.csv").read_bytes())
    return read_pattern(text).load_into(World(Grid(1, 1)))[0]


TEST_WORLDS = {
    str(test.number): test
    for test in (
        TestWorld(1, "The rule, the count of neighbours and the edges", 1),
        TestWorld(2, "Wrapping round", 1, looping=True),
        TestWorld(3, "Steps that build on each other", 4),
        TestWorld(4, "A rule that is not Conway’s", 1, rule="B36/S23"),
    )
}
