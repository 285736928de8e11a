"""A program's own grid. Most programs have one of a fixed size, and load a smaller world at its top left."""

import numpy as np

from webapp.simulations.life.grid import Cells

Shape = tuple[int, ...]  # rows and columns

_SPARE_LINES = 6


def holds(grid: Shape, world: Shape) -> bool:
    """Whether the world fits on the grid."""
    return grid[0] >= world[0] and grid[1] >= world[1]


def at_top_left(cells: Cells, grid: Shape) -> Cells:
    """These cells on an otherwise dead grid. Those that don't fit are left out."""
    if cells.shape == grid:
        return cells
    laid, part = np.zeros(grid, bool), cells[: grid[0], : grid[1]]
    laid[: part.shape[0], : part.shape[1]] = part
    return laid


def without_the_middle(saved: Cells, world: Shape, steps: int) -> Cells:
    """The same save on a smaller grid, on which mistakes are quicker to try.

    Lines are left out only if they are all alike, and out of the world's reach from every corner.
    """
    kept = max(world) + 2 * steps + _SPARE_LINES
    for _ in ("rows", "columns"):
        middle = saved[kept - _SPARE_LINES // 2 : _SPARE_LINES // 2 - kept]
        if len(saved) > 2 * kept and (middle == middle[0]).all():
            saved = np.concatenate([saved[:kept], saved[-kept:]])
        saved = saved.T
    return saved


def size_of(shape: Shape) -> str:
    """Such as 14x10, with the width first."""
    return f"{shape[1]}x{shape[0]}"
