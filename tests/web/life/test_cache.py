from dataclasses import fields, replace

from webapp.simulations.life.animals import Habits
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World
from webapp.web.life.cache import next_world
from webapp.web.life.samples import SAMPLE_WORLDS


def test_equal_worlds_share_a_step_and_worlds_that_differ_in_anything_do_not():
    meadow = SAMPLE_WORLDS["meadow"].world
    assert next_world(meadow) is next_world(World.from_bytes(meadow.to_bytes()))
    others = {
        "grid": Grid(meadow.grid.width, meadow.grid.height),
        "rule": read_rule("B2/S"),
        "looping": not meadow.looping,
        "agents": meadow.agents[1:],
        "habits": Habits(),
        "seed": 99,
        "step": 1,
    }
    assert others.keys() == {field.name for field in fields(World)}
    for name, value in others.items():
        world = replace(meadow, **{name: value})
        assert next_world(world).to_bytes() == world.next().to_bytes(), name
