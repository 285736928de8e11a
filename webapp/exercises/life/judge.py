"""The verdict on a saved world. A save that is larger than the world is judged on its own grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from cachetools import LRUCache

from webapp.checking.naming import named
from webapp.checking.search import find_explanations
from webapp.checking.verdicts import Result
from webapp.exercises.life.evidence import Differences, Expected
from webapp.exercises.life.grids import Shape, holds, size_of
from webapp.exercises.life.saved import pattern_in
from webapp.exercises.life.trial import LifeMatcher
from webapp.exercises.life.worlds import TESTS
from webapp.formats.problems import Refusal
from webapp.formats.words import agree, count
from webapp.simulations.life.files.pattern import Pattern
from webapp.simulations.life.grid import Cells, Grid
from webapp.simulations.life.world import World

MOST_WORK = 60_000_000  # for the right world, roughly in microseconds
_LARGEST_FOR_TESTS = 1_000_000  # cells; on a larger grid, the other test worlds take too much memory to try
_SAVED_NAME = re.compile(r"(?:out|result|save|final|after|text entry)[^/]*$", re.IGNORECASE)


class LifeJudge:
    aspects: Sequence[str] = ()

    def __init__(self, world: World, steps: int) -> None:
        """Agents take no part."""
        self._world, self._steps = replace(world, agents=()), steps
        self._shape: Shape = world.grid.height, world.grid.width
        self._ours = Expected.of(world, steps, self._shape)
        self._on_grid = lru_cache(4)(partial(Expected.of, world, steps))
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
        found, notes = pattern.grid(pattern.size).cells() if pattern.size else pattern.cells, list(pattern.notices)
        if pattern.size is None and not self._shows_its_grid(found):
            notes.append("The file doesn’t say where its cells lie on the grid, so only their pattern is compared.")
            return self._compare(self._ours, _cropped(found), notes, _cropped)
        if found.shape == self._shape or not holds(found.shape, self._shape):
            return self._compare(self._ours, found, notes)
        notes.append(
            f"It is judged on its own grid of {size_of(found.shape)}, with the {size_of(self._shape)} world at the "
            "top left. A mistake at that grid’s right or bottom edge may not show."
        )
        result = self._compare(self._on_own_grid(found.shape), found, notes)
        if result.passes and pattern.has_short_rows:
            message = "Its live cells are right, but its rows differ in length. Save a value for every cell."
            return result.model_copy(update={"verdict": "mismatch", "message": message})
        return result

    def _shows_its_grid(self, found: Cells) -> bool:
        """For a format without a size, such as a picture: whether it seems to hold a whole grid."""
        if found.shape == self._shape:
            return True
        return holds(found.shape, self._shape) and not np.array_equal(_cropped(found), _cropped(self._ours.right))

    def _on_own_grid(self, grid: Shape) -> Expected:
        most = max(MOST_WORK, 2 * self._steps * self._world.step_cost()) // World(Grid(grid[1], grid[0])).step_cost()
        if self._steps > most:
            raise Refusal.because(f"On this save’s grid of {size_of(grid)}, at most {most:,} steps can be checked.")
        return self._on_grid(grid)

    def _compare(
        self, expected: Expected, found: Cells, notes: list[str], as_seen: Callable[[Cells], Cells] | None = None
    ) -> Result:
        """`as_seen` is for a save that doesn't show its grid. It cuts a world down to what that save shows."""

        def is_found(cells: Cells) -> bool:
            return np.array_equal(found, as_seen(cells) if as_seen else cells)

        steps = count(self._steps, "step")
        if is_found(expected.right):
            message = f"Every cell is right after {steps}."
            return Result(verdict="match", message=message, notes=notes, details={"differing_cells": 0})
        differences = Differences(expected, found, _corner_of(expected.right) if as_seen else (0, 0))
        message = f"After {steps}, {count(differences.count, 'cell')} {agree(differences.count, 'differs', 'differ')}."
        tests = dict(_test_runs(None if as_seen else found.shape))
        is_a_start = any(is_found(run.task.cells) for run in (expected, *tests.values()))
        details = differences.details() | {"is_a_start": is_a_start}
        matcher = LifeMatcher(self._ours.task, found, as_seen)
        codes, hints = named(find_explanations(matcher))
        if not codes and (test := next((number for number, run in tests.items() if is_found(run.right)), "")):
            headline = f"This is the right result for test world {test}. Choose the world that your program ran on."
            return Result(
                verdict="mismatch", headline=headline, message=message, details=details | {"other_test": test}
            )
        if not as_seen and not holds(found.shape, self._shape):
            sizes = f"The world is {size_of(self._shape)}, but this save is {size_of(found.shape)}"
            advice = "If your program’s grid has that fixed size, make it larger or use a smaller world."
            if not codes:
                message = f"{sizes}, which is too small to hold it. {advice} If not, it loses rows or columns."
                return Result(verdict="unreadable", message=message, details={"is_a_start": is_a_start})
            message, notes = f"{sizes}. {message if differences.count else ''}".strip(), [*notes, advice]
        if matcher.has_left_some_out and not codes:
            notes.append("This test is too large to try every mistake on. Use a smaller world, or fewer steps.")
        elif self._steps > 1 and not codes:
            notes.append("Try a single step. From that, the rule that your program follows can be read off.")
        return Result(
            verdict="mismatch",
            message=message,
            explanations=codes,
            hints=hints,
            patterns=[] if codes else list(differences.patterns()),
            notes=notes,
            details=details,
        )


def _test_runs(grid: Shape | None) -> Iterator[tuple[str, Expected]]:
    """The right run of each test world: on this grid if it fits there, and else on its own."""
    for number, test in TESTS.items():
        own = test.world.grid.height, test.world.grid.width
        is_usable = grid and holds(grid, own) and grid[0] * grid[1] <= _LARGEST_FOR_TESTS
        yield number, Expected.of(test.world, test.steps, grid if grid and is_usable else own)


def _corner_of(cells: Cells) -> tuple[int, int]:
    return int(cells.any(axis=1).argmax()), int(cells.any(axis=0).argmax())


def _cropped(cells: Cells) -> Cells:
    ys, xs = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
    return cells[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(xs) else cells[:0, :0]
