"""The cases that a Life program is run on, and the aspects of the mark that each one shows."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import BaseModel, PlainValidator

from webapp.checking.verdicts import Result
from webapp.exercises.life.grids import can_hold
from webapp.exercises.life.saved import read_saved_world
from webapp.exercises.life.worlds import MIN_TEST_SIDE, SMALL_SIZE, TEST_WORLDS
from webapp.formats.problems import Refusal, expected
from webapp.simulations.chance import Chance
from webapp.simulations.life.files.pattern import Size, read_size
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import CONWAY, Rule, read_rule, rule_of
from webapp.simulations.life.world import BORDERS, World

ASPECTS = {
    "step": "one step, away from the edges",
    "closed": "the edges, with a closed border",
    "looping": "the edges, with a looping border",
    "steps": "several steps",
    "rules": "another rule than the assignment’s",
}
MAX_SIDE = 200  # a beginner's Python program takes a few steps on such a grid within the time limit
_PERCENT_ALIVE = 40


def _text(value: object, what: str) -> str:
    """Return a setting's value, or raise ValueError if it is not text."""
    if not isinstance(value, str):
        raise ValueError(expected(f"{what}, in quotes", value))
    return value


def _read_grid(value: object) -> Size:
    """Parse the size of a grid, such as "86x70". Raises ValueError if it is bad."""
    try:
        return read_size(_text(value, 'a size such as "100x100"'), MIN_TEST_SIDE, MAX_SIDE)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


class LifeRules(BaseModel, frozen=True, extra="forbid"):
    """The table [rules] of an assignment. With a `grid`, every world has that size."""

    rule: Annotated[Rule, PlainValidator(lambda value: read_rule(_text(value, 'a rule such as "B3/S23"')))] = CONWAY
    grid: Annotated[Size | None, PlainValidator(_read_grid)] = None


def worlds(rules: LifeRules, seed: int) -> dict[str, tuple[World, int]]:
    """Make the worlds, each with its number of steps, by name: the test worlds, and then random ones."""
    chance, (birth, survival) = Chance(seed), rules.rule
    made = []
    for test in TEST_WORLDS.values():
        rule = rules.rule if test.world.rule == CONWAY else rule_of(birth ^ {6}, survival)
        made.append((test.title.lower(), replace(test.sized(rules.grid or SMALL_SIZE), rule=rule), test.steps))
    other = rule_of(birth ^ {chance.between(1, 4)}, survival ^ {chance.between(1, 4)})
    for rule, looping, steps in (
        (rules.rule, False, 1),
        (rules.rule, True, 1),
        (rules.rule, True, chance.between(2, 3)),
        (other, False, 1),
    ):
        width, height = rules.grid or (chance.between(15, 20), chance.between(21, 30))
        grid = Grid.random_fill(width, height, _PERCENT_ALIVE, chance.between(0, 10**9))
        made.append((f"random world {len(made) + 1}", World(grid, rule, looping), steps))
    return {f"{name} ({steps} {BORDERS[it.looping]} {it.rule})": (it, steps) for name, it, steps in made}


def judge_aspects(rules: LifeRules, world: World, steps: int, result: Result, saved: bytes) -> dict[str, bool | None]:
    """Say which aspects a readable save gets right.

    A save that is wrong only where the edges reach costs its border alone. Any other costs what its case is about.
    """
    border = BORDERS[world.looping]
    if result.passes:
        wrong = []
    elif result.details.get("differing_cells") and _is_right_inside(world, steps, saved):
        wrong = [border]
    else:
        wrong = ["rules"] if world.rule != rules.rule else ["steps"] if steps > 1 else ["step", border]
    return {aspect: aspect not in wrong for aspect in ASPECTS}


def is_blank(saved: bytes) -> bool:
    """Whether all cells of a save are dead, or all are alive. So is a save that can't be read."""
    with suppress(Refusal):
        return len(np.unique(read_saved_world(saved).cells)) < 2
    return True


def _is_right_inside(world: World, steps: int, saved: bytes) -> bool:
    """Whether a save has the right cells wherever the border can have no effect within these steps."""
    pattern = read_saved_world(saved)
    found = pattern.grid(pattern.size).cells() if pattern.size else pattern.cells
    for _ in range(steps):
        world = world.next()
    right, inside = world.grid.cells(), np.s_[steps : world.grid.height - steps, steps : world.grid.width - steps]
    return can_hold(found.shape, right.shape) and np.array_equal(found[inside], right[inside])
