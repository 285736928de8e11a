"""Life as beginners write it, with rules that a mistake can replace."""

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
"""Where some places along a side of this length are looked up. The length itself stands for a dead cell."""

AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)


def closed(places: Indexes, length: int) -> Indexes:
    return np.where((places >= 0) & (places < length), places, length)


def wrapped(places: Indexes, length: int) -> Indexes:
    return places % length


class Task(NamedTuple):
    """What the program was given."""

    cells: Cells
    rule: Rule
    looping: bool
    steps: int
    grid: Shape | None = None  # the program's fixed grid; without one, the world that it loads sets the size

    @property
    def edge(self) -> Edge:
        return wrapped if self.looping else closed


class Program(NamedTuple):
    loaded: Callable[[Cells], Cells] = lambda cells: cells
    steps: Callable[[int], int] = lambda asked: asked
    rule: Callable[[Rule], Rule] = lambda given: given
    neighbours: tuple[tuple[int, int], ...] = AROUND
    edge_x: Callable[[Task], Edge] = lambda task: task.edge
    edge_y: Callable[[Task], Edge] = lambda task: task.edge
    in_place: str = ""  # by "rows" or by "columns"
    skipped: tuple[int, int, int, int] = (0, 0, 0, 0)  # the lines at the top, bottom, left and right
    skipped_die: bool = False
    open_sides: tuple[int, int, int, int] = (0, 0, 0, 0)  # in that order, 1 where cells live on beyond a closed border
    lines_outside: int = 8  # further ones seldom tell in a test's few steps
    saved: Callable[[Cells], Cells] = lambda cells: cells

    def work(self, task: Task) -> int:
        """Roughly in microseconds."""
        rows, columns = task.grid or task.cells.shape
        return max(1, self.steps(task.steps)) * (100 + rows * columns * 2 // (1 if self.in_place else 80))

    def first_cells(self, task: Task) -> Cells:
        """The program's grid once it has loaded the world."""
        cells = self.loaded(task.cells)
        return at_top_left(cells, task.grid) if task.grid else cells

    def saved_shape(self, grid: Shape) -> Shape:
        """The shape of the file that the program saves for a grid."""
        return self.saved(np.zeros(grid, bool)).shape

    def run(self, task: Task) -> Cells:
        cells, born = self.first_cells(task), np.zeros((2, len(self.neighbours) + 9), bool)
        for alive, counts in enumerate(self.rule(task.rule)):
            born[alive, sorted(counts)] = True
        top, bottom, left, right = (side * self.lines_outside * (not task.looping) for side in self.open_sides)
        world = np.s_[top : top + cells.shape[0], left : left + cells.shape[1]]
        cells = np.pad(cells, ((top, bottom), (left, right))) if any(self.open_sides) else cells
        for _ in range(self.steps(task.steps) if cells.size else 0):
            if self.in_place:
                cells = self._in_place(task, cells, born.tolist())
            else:
                new, inside = np.zeros_like(cells) if self.skipped_die else cells.copy(), self._updated(cells)
                new[inside] = born[cells.astype(np.uint8), self.counts(task, cells)][inside]
                cells = new
        return self.saved(cells[world])

    def counts(self, task: Task, cells: Cells) -> NDArray[np.uint8]:
        padded, counts = np.pad(cells, (0, 1)), np.zeros(cells.shape, np.uint8)
        for ys, xs in self._looked_up(task, cells):
            counts += padded[ys][:, xs]
        return counts

    def _looked_up(self, task: Task, cells: Cells) -> list[tuple[Indexes, Indexes]]:
        (height, width), edge_x, edge_y = cells.shape, self.edge_x(task), self.edge_y(task)
        return [
            (edge_y(np.arange(height) + dy, height), edge_x(np.arange(width) + dx, width)) for dx, dy in self.neighbours
        ]

    def _updated(self, cells: Cells) -> tuple[slice, slice]:
        (top, bottom, left, right), (height, width) = self.skipped, cells.shape
        return slice(top, height - bottom), slice(left, width - right)

    def _in_place(self, task: Task, cells: Cells, born: list[list[bool]]) -> Cells:
        grid = np.pad(cells, (0, 1)).tolist()
        looked_up = [(ys.tolist(), xs.tolist()) for ys, xs in self._looked_up(task, cells)]
        rows, columns = (range(length)[part] for length, part in zip(cells.shape, self._updated(cells), strict=True))
        order = product(rows, columns) if self.in_place == "rows" else ((y, x) for x in columns for y in rows)
        for y, x in order:
            grid[y][x] = born[grid[y][x]][sum([grid[ys[y]][xs[x]] for ys, xs in looked_up])]
        return np.array(grid, bool)[:-1, :-1]
