"""The verdict on a saved world."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from cachetools import LRUCache

from webapp.checking.naming import named
from webapp.checking.search import explanations
from webapp.checking.verdicts import Assignment, Result
from webapp.formats.words import agree, count
from webapp.simulations.life.checking.mistakes import MISTAKES
from webapp.simulations.life.checking.program import AROUND, Task
from webapp.simulations.life.checking.saved import pattern_in
from webapp.simulations.life.checking.trial import LifeTrial
from webapp.simulations.life.checking.worlds import TESTS
from webapp.simulations.life.files.pattern import Pattern
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.world import World

SHOWN = 24, 36  # rows and columns
MARKS = ".+-O"  # dead in both, alive only in the output, alive only in ours, alive in both
_SAVED_NAME = re.compile(r"(?:out|result|save|final|after|text entry)[^/]*$", re.IGNORECASE)


class LifeExercise:
    aspects: Sequence[str] = ()

    def __init__(self, world: World, steps: int) -> None:
        """Agents take no part."""
        self._task = Task(world.grid.cells(), world.rule, world.looping, steps)
        before = world = replace(world, agents=())
        for _ in range(steps):
            before, world = world, world.next()
        self._before, self._right = before.grid.cells(), world.grid.cells()
        self._judged: LRUCache[bytes, Result] = LRUCache(100)

    def judge(self, data: bytes) -> Result:
        if len(data) > 100_000:
            return self._judge(pattern_in(data))
        if data not in self._judged:
            self._judged[data] = self._judge(pattern_in(data))
        return self._judged[data]

    def together(self, results: list[Result]) -> list[Result]:
        """The worlds that it started from, and those saved for other tests, often lie beside the one that counts."""
        if not results or results[0].student is None:
            return results
        saved = [each for each in results if not each.details.get("is_a_start") or _SAVED_NAME.search(each.file)]
        return [each for each in saved if not each.details.get("other_test")] or saved

    def _judge(self, pattern: Pattern) -> Result:
        found, notes = pattern.cells, list(pattern.notices)
        is_placed = pattern.size is not None or found.shape == self._right.shape
        if pattern.size:
            found = pattern.grid(pattern.size).cells()
        elif not is_placed:
            notes.append("The file doesn’t say where its cells lie on the grid, so only their pattern is compared.")
        as_seen = np.asarray if is_placed else _cropped
        right, found = as_seen(self._right), as_seen(found)
        steps = count(self._task.steps, "step")
        if np.array_equal(right, found):
            message = f"Every cell is right after {steps}."
            return Result(verdict="match", message=message, notes=notes, details={"differing_cells": 0})
        corner = (0, 0) if is_placed else _corner_of(self._right)
        marks = _overlaid(self._right, found, corner)
        differing = np.argwhere((marks == 1) | (marks == 2))
        message = f"After {steps}, {count(len(differing), 'cell')} {agree(len(differing), 'differs', 'differ')}."
        if is_placed and right.shape != found.shape:
            message = message if len(differing) else "Its live cells are right."
            message = f"The world should be {_size(right)}, but this one is {_size(found)}. {message}"
        details = {"differing_cells": len(differing), **self._evidence(marks, differing)}
        starts = [self._task.cells, *(_of_the_test(number)[0] for number in TESTS)]
        details["is_a_start"] = any(np.array_equal(found, as_seen(cells)) for cells in starts)
        trial = LifeTrial(self._task, found, as_seen)
        codes, hints = named(explanations(trial))
        if not codes and (test := next((n for n in TESTS if np.array_equal(found, as_seen(_of_the_test(n)[1]))), "")):
            headline = f"This is the right result for test world {test}. Choose the world that your program ran on."
            return Result(
                verdict="mismatch", headline=headline, message=message, details=details | {"other_test": test}
            )
        if trial.has_left_some_out and not codes:
            notes.append("This test is too large to try every mistake on. Use a smaller world, or fewer steps.")
        elif self._task.steps > 1 and not codes:
            notes.append("Try a single step. From that, the rule that your program follows can be read off.")
        return Result(
            verdict="mismatch",
            message=message,
            explanations=codes,
            hints=hints,
            patterns=[] if codes or not len(differing) else list(_patterns(marks, differing)),
            notes=notes,
            details=details,
        )

    def _evidence(self, marks: np.ndarray, differing: np.ndarray) -> dict[str, Any]:
        """A part of the grid, and one of its cells as it was a step before."""
        inside = differing[(differing < self._right.shape).all(axis=1)]
        y, x = map(int, inside[0]) if len(inside) else (0, 0)
        top, left = (
            max(0, min(at - most // 2, side - most)) for at, most, side in zip((y, x), SHOWN, marks.shape, strict=True)
        )
        part = marks[top : top + SHOWN[0], left : left + SHOWN[1]]
        grid = {"left": left, "top": top, "is_whole": part.shape == marks.shape}
        grid["rows"] = ["".join(MARKS[mark] for mark in row) for row in part.tolist()]
        return {"grid": grid} | ({"cell": self._cell(x, y)} if len(inside) and self._task.steps else {})

    def _cell(self, x: int, y: int) -> dict[str, Any]:
        (height, width), task = self._before.shape, self._task
        ys, xs = task.edge(np.arange(y - 1, y + 2), height), task.edge(np.arange(x - 1, x + 2), width)
        around = [[row < height and column < width and bool(self._before[row, column]) for column in xs] for row in ys]
        live, was, now = sum(around[dy + 1][dx + 1] for dx, dy in AROUND), int(around[1][1]), int(self._right[y, x])
        fate = (("stays dead", "is born"), ("dies", "survives"))[was][now]
        words = (
            f"At step {task.steps - 1:,}, the cell at x = {x}, y = {y} is {('dead', 'alive')[was]} and has "
            f"{count(int(live), 'live neighbour')}. Under {task.rule} it {fate}, but yours is {('alive', 'dead')[now]}."
        )
        return {
            "x": x,
            "y": y,
            "rows": ["".join("O" if alive else "." for alive in row) for row in around],
            "words": words,
        }


@cache
def _of_the_test(number: str) -> tuple[Cells, Cells]:
    """Its first cells and its last."""
    first = last = TESTS[number].world
    for _ in range(TESTS[number].steps):
        last = last.next()
    return first.grid.cells(), last.grid.cells()


def _corner_of(cells: Cells) -> tuple[int, int]:
    return int(cells.any(axis=1).argmax()), int(cells.any(axis=0).argmax())


def _cropped(cells: Cells) -> Cells:
    ys, xs = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
    return cells[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(xs) else cells[:0, :0]


def _overlaid(right: Cells, found: Cells, corner: tuple[int, int]) -> np.ndarray:
    """An index into MARKS for each cell of either."""
    (top, left), (height, width) = corner, found.shape
    marks = np.zeros(np.maximum(right.shape, (top + height, left + width)), np.uint8)
    marks[: right.shape[0], : right.shape[1]] += right * np.uint8(2)
    marks[top : top + height, left : left + width] += found
    return marks


def _size(cells: Cells) -> str:
    return f"{cells.shape[1]}x{cells.shape[0]}"


def _patterns(marks: np.ndarray, differing: np.ndarray) -> Iterator[str]:
    if ((differing == 0) | (differing == np.subtract(marks.shape, 1))).any(axis=1).all():
        yield "Only cells on the rim differ, so look at how the border is treated."
    if not (marks == 1).any():
        yield "No cell is alive that should be dead, but some are missing."
    elif not (marks == 2).any():
        yield "No live cell is missing, but there are too many."


def _in_a_terminal(result: Result) -> Iterator[str]:
    if grid := result.details.get("grid"):
        part = "" if grid["is_whole"] else f" From x = {grid['left']}, y = {grid['top']}:"
        yield f"O is alive in both, + only in yours, and - is missing from yours.{part}"
        yield from (f"  {' '.join(row)}" for row in grid["rows"])
    if cell := result.details.get("cell"):
        yield cell["words"]
        yield from (f"  {' '.join(row)}" for row in cell["rows"])


ASSIGNMENT = Assignment(MISTAKES, "Cells", ["differing_cells"], _in_a_terminal)
