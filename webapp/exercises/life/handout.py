"""The Game of Life's part of a handout."""

import numpy as np

from webapp.exercises.life.suite import LifeRules
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import rule_of
from webapp.simulations.life.world import BORDERS, World
from webapp.templating import render_markdown

_EXAMPLE = "010000", "001001", "111001", "000001", "000000"  # it touches the edges, so the border matters
_STEPS = 2


def write_handout(rules: LifeRules) -> str:
    """Write the task as Markdown, with one small world that is worked through with each border."""
    grid = Grid.of(np.array([[cell == "1" for cell in row] for row in _EXAMPLE]))
    examples = []
    for looping in False, True:
        world, timeline = World(grid, rules.rule, looping), []
        for _ in range(_STEPS):
            timeline.append(_draw_step(world))
            world = world.next()
        examples.append((BORDERS[looping], timeline, "".join(write_world(world))))
    start = "".join(write_world(World(grid)))
    return render_markdown("life/handout.md", rules=rules, grid=grid, start=start, steps=_STEPS, examples=examples)


def _draw_step(world: World) -> str:
    """Draw side by side the cells, the number of live neighbours of each, and the cells after the step."""
    # Under the rule Bn/Sn, the cells that live are those with n live neighbours.
    counts = sum(n * world.grid.stepped(rule_of([n], [n]), looping=world.looping).cells() for n in range(9))
    pictures = np.array([world.grid.cells(), counts, world.next().grid.cells()], dtype=int)
    rows = [[" ".join(map(str, row)) for row in rows] for rows in zip(*pictures, strict=True)]
    return "\n".join("{:<18}{:<18}{}".format(*row) for row in [["Before", "Live neighbours", "After"], *rows])
