"""The small worlds that are handed out. Between them they show every known mistake."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from webapp.resources import SAMPLES
from webapp.simulations.life.files.reading import read_pattern, world_text
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World


class Test(NamedTuple):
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
        return replace(_world(self.number), looping=self.looping, rule=read_rule(self.rule))


@cache
def _world(number: int) -> World:
    text = world_text((SAMPLES / "life" / f"test_world_{number}.csv").read_bytes())
    return read_pattern(text).laid_on(World(Grid(1, 1)))[0]


TESTS = {
    str(test.number): test
    for test in (
        Test(1, "The rule, the count of neighbours and the edges", 1),
        Test(2, "Wrapping round", 1, looping=True),
        Test(3, "Steps that build on each other", 4),
        Test(4, "A rule that is not Conway’s", 1, rule="B36/S23"),
    )
}
