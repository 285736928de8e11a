"""Judges a world that a student's program saved. A save that is larger than the world is judged at its own size."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from cachetools import LRUCache

from webapp.checking.naming import name_mistakes
from webapp.checking.search import find_explanations
from webapp.checking.verdicts import Result
from webapp.exercises.life.evidence import Differences, Expected
from webapp.exercises.life.grids import Shape, can_hold, format_size
from webapp.exercises.life.matcher import LifeMatcher
from webapp.exercises.life.saved import read_saved_world
from webapp.exercises.life.sizes import sizes_to_try
from webapp.exercises.life.worlds import MAX_TEST_SIDE, SMALL_SIZE, TEST_WORLDS, TestWorld, find_test, is_test_size
from webapp.formats.problems import Refusal
from webapp.formats.words import agree, count
from webapp.simulations.life.files.pattern import Pattern, Size, crop_to_live_cells, top_left_of_live_cells
from webapp.simulations.life.grid import Cells, Grid
from webapp.simulations.life.world import World

MAX_RUN_MICROSECONDS = 60_000_000  # the estimated time allowed for computing the right world
_MAX_CELLS_FOR_TEST_WORLDS = (MAX_TEST_SIDE + 2) ** 2  # on a larger grid, trying all test worlds takes too much memory
_MAX_TEST_STEPS = max(test.steps for test in TEST_WORLDS.values())
_SAVED_NAME = re.compile(r"(?:out|result|save|final|after|text entry)[^/]*$", re.IGNORECASE)


class LifeJudge:
    """Judges the saves of programs that ran one world for a number of steps. The world's agents are ignored."""

    aspects: Sequence[str] = ()

    def __init__(self, world: World, steps: int) -> None:
        self._world, self._steps = replace(world, agents=()), steps
        self._shape: Shape = world.grid.height, world.grid.width
        self._size: Size = world.grid.width, world.grid.height
        self._test = find_test(world)
        self._ours = Expected.of(world, steps, self._shape)
        self._on_grid = lru_cache(4)(partial(Expected.of, world, steps))
        self._judged: LRUCache[bytes, Result] = LRUCache(100)

    def judge(self, data: bytes) -> Result:
        """Compare a saved file with the right world, and name the likely mistakes.

        Results of small files are cached.
        """
        if len(data) > 100_000:
            return self._judge_save(read_saved_world(data))
        if data not in self._judged:
            self._judged[data] = self._judge_save(read_saved_world(data))
        return self._judged[data]

    def together(self, results: list[Result]) -> list[Result]:
        """Filter one student's results: drop files that are starting worlds, or that were saved for another test."""
        if not results or results[0].student is None:
            return results
        saved = [each for each in results if not each.details.get("is_a_start") or _SAVED_NAME.search(each.file)]
        return [each for each in saved if not each.details.get("other_test")] or saved

    def _judge_save(self, pattern: Pattern) -> Result:
        """Judge a save. If the world is a test world, the program may have run on another size of it."""
        found = pattern.grid(pattern.size).cells() if pattern.size else pattern.cells
        if not self._test or self._steps > _MAX_TEST_STEPS or not 0 < found.size <= _MAX_CELLS_FOR_TEST_WORLDS:
            return self._judge_pattern(pattern, found)
        if np.array_equal(found, self._ours.right):
            return self._judge_pattern(pattern, found)
        results = []
        for size, is_exact in sizes_to_try(self._test, self._world, self._steps, found).items():
            results.append(result := self._judge_in_size(self._test, size, pattern, found))
            if result.passes or result.explanations or is_exact:
                return result
        return results[0]

    def _judge_in_size(self, test: TestWorld, size: Size, pattern: Pattern, found: Cells) -> Result:
        """Judge a save against one size of the test world. A note says so if it is not the named size."""
        if size == self._size:
            return self._judge_pattern(pattern, found)
        judge = LifeJudge(replace(self._world, grid=test.sized(size).grid), self._steps)
        result = judge._judge_pattern(pattern, found)
        if result.verdict == "unreadable":
            message = f"This save seems to come from a world that is larger than its grid. {_use_own_size(found.shape)}"
            return result.model_copy(update={"message": message})
        note = (
            f"This save fits test world {test.number} in the size {format_size(judge._shape)} better than in "
            f"{format_size(self._shape)}, so it is judged against that world."
        )
        return result.model_copy(update={"notes": [note, *result.notes]})

    def _judge_pattern(self, pattern: Pattern, found: Cells) -> Result:
        """Choose the grid size on which to judge the saved cells, and compare them with the right cells."""
        notes = list(pattern.notices)
        if pattern.size is None and not self._seems_whole_grid(found):
            notes.append("The file doesn’t say where its cells lie on the grid, so only their pattern is compared.")
            return self._compare(self._ours, crop_to_live_cells(found), notes, crop_to_live_cells)
        if found.shape == self._shape or not can_hold(found.shape, self._shape):
            return self._compare(self._ours, found, notes)
        notes.append(
            f"It is judged on its own grid of {format_size(found.shape)}, with the {format_size(self._shape)} world "
            "at the top left. A mistake at that grid’s right or bottom edge may not show."
        )
        result = self._compare(self._expected_on(found.shape), found, notes)
        if result.passes and self._test and is_test_size(found.shape):
            result = result.model_copy(update={"notes": [*notes, _use_own_size(found.shape)]})
        if result.passes and pattern.has_short_rows:
            message = "Its live cells are right, but its rows differ in length. Save a value for every cell."
            return result.model_copy(update={"verdict": "mismatch", "message": message})
        return result

    def _seems_whole_grid(self, found: Cells) -> bool:
        """Guess whether cells from a format without a size, such as a picture, are the program's whole grid."""
        is_right_pattern = np.array_equal(crop_to_live_cells(found), crop_to_live_cells(self._ours.right))
        return found.shape == self._shape or (can_hold(found.shape, self._shape) and not is_right_pattern)

    def _expected_on(self, grid: Shape) -> Expected:
        """Compute the right result on a grid of this shape. Raise a Refusal if that would take too long."""
        microseconds = max(MAX_RUN_MICROSECONDS, 2 * self._steps * self._world.step_cost())
        most = microseconds // World(Grid(grid[1], grid[0])).step_cost()
        if self._steps > most:
            raise Refusal.because(f"On this save’s grid of {format_size(grid)}, at most {most:,} steps can be checked.")
        return self._on_grid(grid)

    def _compare(
        self, expected: Expected, found: Cells, notes: list[str], crop: Callable[[Cells], Cells] | None = None
    ) -> Result:
        """Compare the cells that were found with the expected cells, and explain any difference.

        Give `crop` if the save does not show its whole grid. It cuts a grid down to what such a save shows.
        """

        def equals_found(cells: Cells) -> bool:
            """Whether these cells, cropped as the save is, equal the cells in the save."""
            return np.array_equal(found, crop(cells) if crop else cells)

        steps = count(self._steps, "step")
        if equals_found(expected.right):
            message = f"Every cell is right after {steps}."
            return Result(verdict="match", message=message, notes=notes, details={"differing_cells": 0})
        differences = Differences(expected, found, top_left_of_live_cells(expected.right) if crop else (0, 0))
        message = f"After {steps}, {count(differences.count, 'cell')} {agree(differences.count, 'differs', 'differ')}."
        tests = list(_test_world_results(None if crop else found.shape, self._size))
        is_a_start = equals_found(expected.task.cells) or any(equals_found(run.task.cells) for _, run in tests)
        details = differences.details() | {"is_a_start": is_a_start}
        if test := next((it.number for it, run in tests if it != self._test and equals_found(run.right)), 0):
            headline = f"This is the right result for test world {test}. Choose the world that your program ran on."
            return Result(
                verdict="mismatch", headline=headline, message=message, details=details | {"other_test": str(test)}
            )
        matcher = LifeMatcher(self._ours.task, found, crop)
        codes, hints = name_mistakes(find_explanations(matcher))
        if not crop and not can_hold(found.shape, self._shape):
            sizes = f"The world is {format_size(self._shape)}, but this save is {format_size(found.shape)}"
            advice = "If your program’s grid has that fixed size, make it larger or use a smaller world."
            if self._test and is_test_size(found.shape):
                advice = f"If your program’s grid has that fixed size, use a test world of {format_size(found.shape)}."
            if not codes:
                message = f"{sizes}, which is too small to hold it. {advice} If not, it loses rows or columns."
                return Result(verdict="unreadable", message=message, details={"is_a_start": is_a_start})
            message, notes = f"{sizes}. {message if differences.count else ''}".strip(), [*notes, advice]
        if matcher.has_skipped_mistakes and not codes:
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


def _use_own_size(grid: Shape) -> str:
    """Advise a student to use the test worlds in the size of this grid."""
    return f"To test the whole grid, run your program on a test world of {format_size(grid)}."


def _test_world_results(grid: Shape | None, named: Size) -> Iterator[tuple[TestWorld, Expected]]:
    """Yield each test world with its right results: in the small size, the named size and the size of this grid.

    Each result is on this grid if the world fits, or else at the world's own size.
    """
    usable = grid if grid and grid[0] * grid[1] <= _MAX_CELLS_FOR_TEST_WORLDS else (0, 0)
    for size in filter(is_test_size, dict.fromkeys([SMALL_SIZE, named, (usable[1], usable[0])])):
        shape = usable if can_hold(usable, size[::-1]) else size[::-1]
        yield from ((test, Expected.of(test.sized(size), test.steps, shape)) for test in TEST_WORLDS.values())
