"""How far a mistaken Life program comes to the world that someone's own saved."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.life.grids import at_top_left, holds, size_of, without_the_middle
from webapp.exercises.life.mistakes import COMMON, OTHER_RULE, RARER, ROWS_MISWRITTEN
from webapp.exercises.life.program import Program, Task
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.rule import NAMED_RULES, Rule, read_rule, rule_of

MOST_WORK = 5_000_000  # roughly microseconds


class LifeMatcher:
    common: Sequence[Variant] = COMMON
    harmless: Sequence[Variant] = ()

    def __init__(self, task: Task, found: Cells, as_seen: Callable[[Cells], Cells] | None = None) -> None:
        """`as_seen` is for an output that doesn't show its grid. It cuts a world down to what that output shows."""
        self._task, self._as_seen, self._work_left = task, as_seen, MOST_WORK
        self._found = found if as_seen else without_the_middle(found, task.cells.shape, task.steps)
        self.has_left_some_out = False

    def fit(self, variants: Variants) -> Fit:
        program = Program(**replaced_rules(variants))
        return max((self._fit(program, task) for task in self._tasks_for(program)), default=Fit(-1))

    def _tasks_for(self, program: Program) -> Iterator[Task]:
        """The task on each grid for which this program saves a file of the output's size."""
        found, world = self._found.shape, self._task.cells.shape
        if self._as_seen or program.saved_shape(program.first_cells(self._task).shape) == found:
            yield self._task
        if not self._as_seen and found != world:
            # Saving may swap the two sides, or add or lose lines.
            undone = tuple(2 * side - saved for side, saved in zip(found, program.saved_shape(found), strict=True))
            for grid in dict.fromkeys([found[::-1], undone]):
                if grid != world and holds(grid, world) and program.saved_shape(grid) == found:
                    yield self._task._replace(grid=grid)

    def _fit(self, program: Program, task: Task) -> Fit:
        if (work := program.work(task)) > self._work_left:
            self.has_left_some_out = True
            if program.in_place:  # the others are far cheaper
                return Fit(-1)
            raise TooMuchWork
        self._work_left -= work
        cells = self._as_seen(program.run(task)) if self._as_seen else program.run(task)
        if cells.shape != self._found.shape:
            return Fit(-1)
        alike = int((cells == self._found).sum())
        return Fit(alike, is_exact=alike == cells.size)

    def suspects(self, variants: Variants, _fit: Fit) -> Iterator[Variant]:
        yield from (*COMMON, *RARER)
        for rule in self._read_off(variants) if self._task.steps == 1 else [] if variants else _near(self._task.rule):
            if rule != self._task.rule:
                yield OTHER_RULE.variant_from_output(_in_words(rule, self._task.rule), rule=lambda _, rule=rule: rule)
        if self._is_on_a_larger_grid:
            detail = f"Only the world’s {size_of(self._task.cells.shape)} cells are updated, but more are saved."
            yield ROWS_MISWRITTEN.variant_from_output(detail, saved=partial(at_top_left, grid=self._found.shape))

    @property
    def _is_on_a_larger_grid(self) -> bool:
        found, world = self._found.shape, self._task.cells.shape
        return not self._as_seen and found != world and holds(found, world)

    def _read_off(self, variants: Variants) -> Iterator[Rule]:
        """A count that no cell has is taken to be treated rightly. The search tries whether the rule really fits."""
        cells = at_top_left(self._task.cells, self._found.shape) if self._is_on_a_larger_grid else self._task.cells
        if cells.shape == self._found.shape:
            counts = Program(**replaced_rules(variants)).counts(self._task, cells)
            birth, survival = (
                {*np.unique(counts[among & self._found]).tolist()} | (right - {*np.unique(counts[among]).tolist()})
                for among, right in zip((~cells, cells), self._task.rule, strict=True)
            )
            if max(birth | survival, default=0) <= 8:
                yield rule_of(birth, survival)


def _near(right: Rule) -> Iterator[Rule]:
    """After several steps a rule can't be read off. These are what a slip in one comparison or number gives."""

    def slips(counts: frozenset[int]) -> Iterator[frozenset[int]]:
        yield from (counts ^ {count} for count in range(9))
        yield from (counts ^ {a, b} for a, b in combinations(range(9), 2) if len(counts & {a, b}) == 1)
        yield from (frozenset(range(9)) - {count} for count in counts)
        yield from (frozenset(part) for cut in range(10) for part in (range(cut), range(cut, 9)))

    yield from (right._replace(birth=counts) for counts in slips(right.birth))
    yield from (right._replace(survival=counts) for counts in slips(right.survival))
    yield from (rule_of(*[{count + shift for count in each} & {*range(9)} for each in right]) for shift in (-1, 1))
    # One test may serve both, as in “count == 3 or (count == 2 and alive)”.
    for counts in slips(right.birth):
        yield from (rule_of(both, both | (right.survival - right.birth)) for both in (counts, counts - {0}))
    yield from map(read_rule, NAMED_RULES)


def _in_words(rule: Rule, right: Rule) -> str:
    def counts(numbers: frozenset[int]) -> str:
        return f"with {' or '.join(map(str, sorted(numbers)))} live neighbours" if numbers else "never"

    said = [
        f"{what} {counts(found)}"
        for what, found, wanted in zip(("a dead cell is born", "a live cell survives"), rule, right, strict=True)
        if found != wanted
    ]
    return f"It follows {rule}, and not {right}: {', and '.join(said)}."
