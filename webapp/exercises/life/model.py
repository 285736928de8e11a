"""A model of a student's Life program, in which a mistake can replace each rule."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.exercises.life.grids import Shape, at_top_left
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.rule import Rule

Indexes = NDArray[np.intp]
Edge = Callable[[Indexes, int], Indexes]
"""A border rule. It maps positions along a side of a given length to indexes; the index `length` is a dead cell."""

NEIGHBOUR_OFFSETS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


def closed_edge(positions: Indexes, length: int) -> Indexes:
    """Map positions to indexes for a closed border: a position outside becomes `length`, which is a dead cell."""
    return np.where((positions >= 0) & (positions < length), positions, length)


def wrapped_edge(positions: Indexes, length: int) -> Indexes:
    """Map positions to indexes for a looping border: a position outside wraps to the opposite side."""
    return positions % length


class LifeInput(NamedTuple):
    """The input of a Life program: the starting cells, the rule, the kind of border and the number of steps."""

    cells: Cells
    rule: Rule
    looping: bool
    steps: int
    grid: Shape | None = None  # the program's fixed grid size; None if it takes the size of the loaded world

    @property
    def edge(self) -> Edge:
        """The right border rule for this input."""
        return wrapped_edge if self.looping else closed_edge


class LifeModel(NamedTuple):
    """A Life program with one field for each rule. The defaults are the right rules."""

    loaded: Callable[[Cells], Cells] = lambda cells: cells
    steps: Callable[[int], int] = lambda asked: asked
    rule: Callable[[Rule], Rule] = lambda given: given
    neighbours: tuple[tuple[int, int], ...] = NEIGHBOUR_OFFSETS
    edge_x: Callable[[LifeInput], Edge] = lambda task: task.edge
    edge_y: Callable[[LifeInput], Edge] = lambda task: task.edge
    in_place: str = ""  # "rows" or "columns" if cells are overwritten during a step, in that order
    skipped: tuple[int, int, int, int] = (0, 0, 0, 0)  # lines not updated at the top, bottom, left and right
    skipped_die: bool = False
    open_sides: tuple[int, int, int, int] = (0, 0, 0, 0)  # same order; 1 where cells live on outside a closed border
    lines_outside: int = 8  # how far outside they live; more lines rarely matter in a few steps
    saved: Callable[[Cells], Cells] = lambda cells: cells

    def estimate_microseconds(self, task: LifeInput) -> int:
        """Estimate how long `run` takes for this input."""
        rows, columns = task.grid or task.cells.shape
        return max(1, self.steps(task.steps)) * (100 + rows * columns * 2 // (1 if self.in_place else 80))

    def first_cells(self, task: LifeInput) -> Cells:
        """Return the program's grid just after it has loaded the world."""
        cells = self.loaded(task.cells)
        return at_top_left(cells, task.grid) if task.grid else cells

    def saved_shape(self, grid: Shape) -> Shape:
        """Return the rows and columns of the file that the program saves for a grid of this shape."""
        return self.saved(np.zeros(grid, bool)).shape

    def run(self, task: LifeInput) -> Cells:
        """Load the world, take the steps, and return the cells that the program saves."""
        cells, born = self.first_cells(task), np.zeros((2, len(self.neighbours) + 9), bool)
        for alive, counts in enumerate(self.rule(task.rule)):
            born[alive, sorted(counts)] = True
        top, bottom, left, right = (side * self.lines_outside * (not task.looping) for side in self.open_sides)
        world = np.s_[top : top + cells.shape[0], left : left + cells.shape[1]]
        cells = np.pad(cells, ((top, bottom), (left, right))) if any(self.open_sides) else cells
        for _ in range(self.steps(task.steps) if cells.size else 0):
            if self.in_place:
                cells = self._step_in_place(task, cells, born.tolist())
            else:
                new, inside = np.zeros_like(cells) if self.skipped_die else cells.copy(), self._updated_area(cells)
                new[inside] = born[cells.astype(np.uint8), self.count_neighbours(task, cells)][inside]
                cells = new
        return self.saved(cells[world])

    def count_neighbours(self, task: LifeInput, cells: Cells) -> NDArray[np.uint8]:
        """Count the live neighbours of every cell, as this program does it."""
        padded, counts = np.pad(cells, (0, 1)), np.zeros(cells.shape, np.uint8)
        for ys, xs in self._neighbour_indexes(task, cells):
            counts += padded[ys][:, xs]
        return counts

    def _neighbour_indexes(self, task: LifeInput, cells: Cells) -> list[tuple[Indexes, Indexes]]:
        """For each neighbour offset, return the row and column indexes at which the program looks it up."""
        (height, width), edge_x, edge_y = cells.shape, self.edge_x(task), self.edge_y(task)
        return [
            (edge_y(np.arange(height) + dy, height), edge_x(np.arange(width) + dx, width)) for dx, dy in self.neighbours
        ]

    def _updated_area(self, cells: Cells) -> tuple[slice, slice]:
        """Return the slices of the rows and columns that the program updates."""
        (top, bottom, left, right), (height, width) = self.skipped, cells.shape
        return slice(top, height - bottom), slice(left, width - right)

    def _step_in_place(self, task: LifeInput, cells: Cells, born: list[list[bool]]) -> Cells:
        """Take one step that overwrites each cell at once, so that later cells see the new values.

        `born[alive][neighbours]` says whether a cell is alive after the step.
        """
        grid = np.pad(cells, (0, 1)).tolist()
        looked_up = [(ys.tolist(), xs.tolist()) for ys, xs in self._neighbour_indexes(task, cells)]
        rows, columns = (
            range(length)[part] for length, part in zip(cells.shape, self._updated_area(cells), strict=True)
        )
        order = product(rows, columns) if self.in_place == "rows" else ((y, x) for x in columns for y in rows)
        for y, x in order:
            grid[y][x] = born[grid[y][x]][sum([grid[ys[y]][xs[x]] for ys, xs in looked_up])]
        return np.array(grid, bool)[:-1, :-1]
