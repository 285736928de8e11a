"""The test worlds that students run their programs on, in any size. Together they reveal every known mistake."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from webapp.exercises.life.grids import PERIOD, Shape
from webapp.exercises.life.model import Indexes
from webapp.resources import read_sample
from webapp.simulations.life.files.pattern import Size, read_size
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.grid import USUAL_SIDE, Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World

MIN_TEST_SIDE, MAX_TEST_SIDE = 10, 1000
SMALL_SIZE, USUAL_SIZE = (14, 10), (USUAL_SIDE, USUAL_SIDE)
_RIM = 5  # how many lines along each edge have live cells
_LAST_LINES = 3  # how many of the small world's last lines end a world of any size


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
        """The small starting world, with this test's border and rule."""
        pattern = read_pattern(read_sample("life", f"test_world_{self.number}.csv"))
        return World(Grid.of(pattern.cells), read_rule(self.rule), self.looping)

    def sized(self, size: Size) -> World:
        """The starting world in this size: the small world at the top left, and its pattern repeated along the edges.

        Students keep these files, so the cells of a size must never change.
        """
        if size == SMALL_SIZE:
            return self.world
        (width, height), (small_width, small_height) = size, SMALL_SIZE
        cells = self.world.grid.cells()[_stretch(small_height, height)][:, _stretch(small_width, width)]
        cells[small_height:-_RIM, _RIM:-_RIM] = cells[_RIM:-_RIM, small_width:-_RIM] = False
        cells[:: height - 1, :: width - 1] = True  # the four corners
        cells[3, -2] = True  # without it, the lowest worlds hide a border that wraps to the wrong column
        return replace(self.world, grid=Grid.of(cells))


def _stretch(small: int, length: int) -> Indexes:
    """For each line of a side of this length, choose the line of the small world's side that it copies."""
    lines = np.arange(length)
    lines[small:] = small - PERIOD + (lines[small:] - small) % PERIOD
    lines[-_LAST_LINES:] = range(small - _LAST_LINES, small)
    return lines


TEST_WORLDS = {
    str(test.number): test
    for test in (
        TestWorld(1, "The rule, the count of neighbours and the edges", 1),
        TestWorld(2, "Wrapping round", 1, looping=True),
        TestWorld(3, "Steps that build on each other", 4),
        TestWorld(4, "A rule that is not Conway’s", 1, rule="B36/S23"),
    )
}


def is_test_size(size: Size | Shape) -> bool:
    """Whether the test worlds come in this size."""
    return min(size) >= MIN_TEST_SIDE and max(size) <= MAX_TEST_SIDE


def read_test_size(typed: str) -> Size:
    """Parse the size of a test world, such as "86x70". Raise a Refusal if the test worlds don't come in it."""
    return read_size(typed, MIN_TEST_SIDE, MAX_TEST_SIDE)


def find_test(world: World) -> TestWorld | None:
    """Find the test world that has the same cells as this world, in this world's size."""
    size = world.grid.width, world.grid.height
    tests = TEST_WORLDS.values() if is_test_size(size) else ()
    return next((test for test in tests if test.sized(size).grid.packed() == world.grid.packed()), None)
