"""Helpers for a program's own grid. Most programs have a fixed size, and load a smaller world at the top left."""

import numpy as np

from webapp.simulations.life.grid import Cells

Shape = tuple[int, ...]  # rows and columns

_SPARE_LINES = 6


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


def format_size(shape: Shape) -> str:
    """Format a shape as width x height, such as "14x10"."""
    return f"{shape[1]}x{shape[0]}"
