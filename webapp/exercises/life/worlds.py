"""The small test worlds that students run their programs on. Together they reveal every known mistake."""

from dataclasses import dataclass
from functools import cached_property

from webapp.resources import read_sample
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World


@dataclass(frozen=True)
class TestWorld:
    """A test world with the steps, border and rule to run it with. `shows` says what it tests."""

    number: int
    shows: str
    steps: int
    looping: bool = False
    rule: str = "B3/S23"

    @property
    def title(self) -> str:
        return f"Test world {self.number}"

    @cached_property
    def world(self) -> World:
        """The starting world, with this test's border and rule."""
        pattern = read_pattern(read_sample("life", f"test_world_{self.number}.csv"))
        return World(Grid.of(pattern.cells), read_rule(self.rule), self.looping)


TEST_WORLDS = {
    str(test.number): test
    for test in (
        TestWorld(1, "The rule, the count of neighbours and the edges", 1),
        TestWorld(2, "Wrapping round", 1, looping=True),
        TestWorld(3, "Steps that build on each other", 4),
        TestWorld(4, "A rule that is not Conway’s", 1, rule="B36/S23"),
    )
}
