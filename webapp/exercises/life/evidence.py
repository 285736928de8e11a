"""Computes the right cells for a test, and shows where a saved world differs from them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from webapp.exercises.life.grids import Shape, at_top_left
from webapp.exercises.life.model import NEIGHBOUR_OFFSETS, LifeInput
from webapp.formats.words import count
from webapp.simulations.life.grid import MAX_SIDE, Cells, Grid
from webapp.simulations.life.world import World

MAX_SHOWN = 24, 36  # rows and columns
MARKS = ".+-O"  # dead in both, alive only in the output, alive only in ours, alive in both


class Expected(NamedTuple):
    """The right result for one input on one grid size."""

    task: LifeInput
    before: Cells  # the cells one step before the end
    right: Cells

    @classmethod
    def of(cls, world: World, steps: int, grid: Shape) -> "Expected":
        """Run the world for `steps` at the top left of a grid of this shape, without its agents."""
        task = LifeInput(at_top_left(world.grid.cells(), grid), world.rule, world.looping, steps)
        before = world = replace(world, grid=Grid.of(task.cells), agents=())
        for _ in range(steps):
            before, world = world, world.next()
        return cls(task, before.grid.cells(), world.grid.cells())


class Differences:
    """The cells in which a saved world differs from the right one, when its top left cell is put at `corner`."""

    def __init__(self, expected: Expected, found: Cells, corner: tuple[int, int]) -> None:
        found = found[:, :MAX_SIDE]  # a save without line ends is one very long row
        right, (top, left), (height, width) = expected.right, corner, found.shape
        marks = np.zeros(np.maximum(right.shape, (top + height, left + width)), np.uint8)  # indexes into MARKS
        marks[: right.shape[0], : right.shape[1]] += right * np.uint8(2)
        marks[top : top + height, left : left + width] += found
        self._expected, self._marks, self._places = expected, marks, np.argwhere((marks == 1) | (marks == 2))
        self.count = len(self._places)

    def details(self) -> dict[str, Any]:
        """Return the data that shows the differences: their count, a part of the grid, and one cell explained."""
        marks, inside = self._marks, self._places[(self._places < self._expected.right.shape).all(axis=1)]
        y, x = map(int, inside[0]) if len(inside) else (0, 0)
        top, left = (
            max(0, min(at - most // 2, side - most))
            for at, most, side in zip((y, x), MAX_SHOWN, marks.shape, strict=True)
        )
        part = marks[top : top + MAX_SHOWN[0], left : left + MAX_SHOWN[1]]
        rows = ["".join(MARKS[mark] for mark in row) for row in part.tolist()]
        grid = {"left": left, "top": top, "is_whole": part.shape == marks.shape, "rows": rows}
        cell = {"cell": self._explain_cell(x, y)} if len(inside) and self._expected.task.steps else {}
        return {"differing_cells": self.count, "grid": grid} | cell

    def patterns(self) -> Iterator[str]:
        """Yield a hint for each thing that all the wrong cells have in common, such as being on the border."""
        if not self.count:
            return
        if ((self._places == 0) | (self._places == np.subtract(self._marks.shape, 1))).any(axis=1).all():
            yield "Only cells on the rim differ, so look at how the border is treated."
        if not (self._marks == 1).any():
            yield "No cell is alive that should be dead, but some are missing."
        elif not (self._marks == 2).any():
            yield "No live cell is missing, but there are too many."

    def _explain_cell(self, x: int, y: int) -> dict[str, Any]:
        """Return a wrong cell's neighbours one step before the end, and a sentence on what should happen to it."""
        task, before, right = self._expected
        height, width = before.shape
        ys, xs = task.edge(np.arange(y - 1, y + 2), height), task.edge(np.arange(x - 1, x + 2), width)
        around = [[row < height and column < width and bool(before[row, column]) for column in xs] for row in ys]
        live = sum(around[dy + 1][dx + 1] for dx, dy in NEIGHBOUR_OFFSETS)
        was, now = int(around[1][1]), int(right[y, x])
        fate = (("stays dead", "is born"), ("dies", "survives"))[was][now]
        words = (
            f"At step {task.steps - 1:,}, the cell at x = {x}, y = {y} is {('dead', 'alive')[was]} and has "
            f"{count(int(live), 'live neighbour')}. Under {task.rule} it {fate}, but yours is {('alive', 'dead')[now]}."
        )
        rows = ["".join("O" if alive else "." for alive in row) for row in around]
        return {"x": x, "y": y, "rows": rows, "words": words}
