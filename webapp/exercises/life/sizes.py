"""Guesses the size of the test world that a save came from. It may not be the size that the student has named."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from webapp.exercises.life.evidence import Expected
from webapp.exercises.life.grids import PERIOD, can_hold
from webapp.exercises.life.worlds import SMALL_SIZE, USUAL_SIZE, TestWorld, is_test_size
from webapp.simulations.life.files.pattern import Size
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.world import World

_LIKE, _VERY_LIKE = 0.2, 0.6  # a program with a mistake often gives only a third of the right cells
_CLEARLY_MORE = 1.5


def sizes_to_try(test: TestWorld, world: World, steps: int, saved: Cells) -> dict[Size, bool]:
    """List the sizes of this test world to judge a save against, each with whether it gives the save's live cells.

    `world` has the named size, the rule and the border. That size comes first, unless another is clearly more likely.
    """
    named, likeness = (world.grid.width, world.grid.height), _likeness_by_size(test, world, steps, saved)
    fitting = {size for size in likeness if can_hold(tuple(sorted(saved.shape)), tuple(sorted(size)))}
    likely = [size for size in likeness if size in fitting or size == named or likeness[size] >= _VERY_LIKE]
    best = max(likely, key=lambda size: (likeness[size], size in fitting))
    is_clear = likeness[best] == 1 or likeness[best] > max(_LIKE, _CLEARLY_MORE * likeness[named])
    sizes = [best, named] if is_clear else [named, best]
    if likeness[best] < _LIKE:  # it may be a small world that was mirrored or inverted
        sizes.append(SMALL_SIZE)
    return {size: likeness[size] == 1 for size in sizes}


def _likeness_by_size(test: TestWorld, world: World, steps: int, saved: Cells) -> dict[Size, float]:
    """For each size that this test world may have had, measure how like the save its result is, from 0 to 1."""

    def likeness(size: Size, cells: Cells) -> float:
        """The share of the live cells, of the right result or of the save, that are alive in both."""
        right = Expected.of(replace(world, grid=test.sized(size).grid), steps, cells.shape).right
        return int(np.count_nonzero(right & cells)) / max(1, int(np.count_nonzero(right | cells)))

    named, best = (world.grid.width, world.grid.height), dict[Size, float]()
    for cells in (saved, saved.T):
        for size in filter(is_test_size, dict.fromkeys([named, *_possible_sizes(cells, steps)])):
            best[size] = max(best.get(size, 0), likeness(size, cells))
    return best


def _possible_sizes(saved: Cells, steps: int) -> Iterator[Size]:
    """Yield the sizes of the worlds that a program with this save may have loaded."""
    height, width = saved.shape
    yield from ((width, height), SMALL_SIZE, USUAL_SIZE)
    yield width + PERIOD, height + PERIOD  # on this grid, every larger world looks like this one
    yield from product(_possible_heights(saved.T, steps), _possible_heights(saved, steps))


def _possible_heights(saved: Cells, steps: int) -> range:
    """Guess the loaded world's height from the last row that has live cells. Life moves at most one row a step."""
    before_wrapped = saved[: len(saved) - steps].any(axis=1)  # a looping border brings life into the last rows
    end = int(np.flatnonzero(before_wrapped).max(initial=0)) + 1
    return range(end - steps, min(end + steps, len(saved)) + 1)
