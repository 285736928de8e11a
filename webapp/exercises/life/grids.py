"""Helpers for a program's own grid. Most programs have a fixed size, and load a smaller world at the top left."""

import numpy as np

from webapp.simulations.life.grid import Cells

Shape = tuple[int, ...]  # rows and columns

PERIOD = 10  # along its edges, a large test world repeats itself after this many lines
_SPARE_LINES = 6
_CORNER_LINES = 14  # this many lines at each end of a test world need not repeat


def can_hold(grid: Shape, world: Shape) -> bool:
    """Whether a grid of the first shape is large enough for a world of the second shape."""
    return grid[0] >= world[0] and grid[1] >= world[1]


def at_top_left(cells: Cells, grid: Shape) -> Cells:
    """Place the cells at the top left of a dead grid of this shape. Cells that do not fit are dropped."""
    if cells.shape == grid:
        return cells
    laid, part = np.zeros(grid, bool), cells[: grid[0], : grid[1]]
    laid[: part.shape[0], : part.shape[1]] = part
    return laid


def shrink_saved_grid(saved: Cells, world: Shape, steps: int) -> Cells:
    """Remove the middle rows and columns of a large saved grid, so that trying mistakes on it is faster.

    Lines are removed only if they are all equal, and too far from every corner for the world to reach in `steps`.
    """
    kept = max(world) + 2 * steps + _SPARE_LINES
    for _ in ("rows", "columns"):
        middle = saved[kept - _SPARE_LINES // 2 : _SPARE_LINES // 2 - kept]
        if len(saved) > 2 * kept and (middle == middle[0]).all():
            saved = np.concatenate([saved[:kept], saved[-kept:]])
        saved = saved.T
    return saved


def shrink_repeats(world: Cells, saved: Cells, steps: int) -> tuple[Cells, Cells]:
    """Remove middle rows and columns from a large test world and its save, so that trying mistakes is faster.

    Nothing is removed unless those lines only repeat the lines before them, in the world and in the save. As many rows
    go as columns, so a save with x and y swapped still fits its world.
    """
    for period in (PERIOD, 2 * PERIOD, 4 * PERIOD):  # a save that was updated in place takes longer to repeat
        kept = _CORNER_LINES + 2 * steps + _SPARE_LINES + period - PERIOD
        middles = [lines[_CORNER_LINES:-_CORNER_LINES] for lines in (world, world.T)]
        middles += [lines[kept:-kept] for lines in (saved, saved.T)]
        removed = (min(*world.shape, *saved.shape) - 2 * kept - period) // period * period
        if removed > 0 and all(np.array_equal(middle[period:], middle[:-period]) for middle in middles):
            cut = np.s_[kept : kept + removed]
            return np.delete(np.delete(world, cut, 0), cut, 1), np.delete(np.delete(saved, cut, 0), cut, 1)
    return world, saved


def format_size(shape: Shape) -> str:
    """Format a shape as width x height, such as "14x10"."""
    return f"{shape[1]}x{shape[0]}"
