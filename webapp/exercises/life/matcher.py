"""Compares the world that a student's program saved with the worlds of Life models that have mistakes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.checking.search import Fit, TooMuchWork
from webapp.exercises.life.grids import at_top_left, can_hold, format_size, shrink_repeats, shrink_saved_grid
from webapp.exercises.life.mistakes import COMMON, OTHER_RULE, RARER, ROWS_MISWRITTEN
from webapp.exercises.life.model import LifeInput, LifeModel
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.rule import NAMED_RULES, Rule, read_rule, rule_of

MAX_SEARCH_MICROSECONDS = 5_000_000  # estimated, not measured


class LifeMatcher:
    """Tells the search for mistakes how well each model reproduces the cells that were `found`."""

    common: Sequence[Variant] = COMMON
    harmless: Sequence[Variant] = ()

    def __init__(self, task: LifeInput, found: Cells, crop: Callable[[Cells], Cells] | None = None) -> None:
        """Give `crop` if the output does not show its whole grid. It cuts a grid down to what such an output shows."""
        self._world_size, cells = format_size(task.cells.shape), task.cells
        if not crop:
            cells, found = shrink_repeats(cells, shrink_saved_grid(found, cells.shape, task.steps), task.steps)
        self._task, self._found, self._crop = task._replace(cells=cells), found, crop
        self._work_left = MAX_SEARCH_MICROSECONDS
        self.has_skipped_mistakes = False

    def fit(self, variants: Variants) -> Fit:
        """Count the cells in which a model with these variants agrees with the output."""
        model = LifeModel(**replaced_rules(variants))
        return max((self._run_and_compare(model, task) for task in self._possible_inputs(model)), default=Fit(-1))

    def _possible_inputs(self, model: LifeModel) -> Iterator[LifeInput]:
        """Yield the input once for each grid size on which this model saves a file of the output's size."""
        found, world = self._found.shape, self._task.cells.shape
        if self._crop or model.saved_shape(model.first_cells(self._task).shape) == found:
            yield self._task
        if not self._crop and found != world:
            # Saving may swap the two sides, or add or lose lines.
            undone = tuple(2 * side - saved for side, saved in zip(found, model.saved_shape(found), strict=True))
            for grid in dict.fromkeys([found[::-1], undone]):
                if grid != world and can_hold(grid, world) and model.saved_shape(grid) == found:
                    yield self._task._replace(grid=grid)

    def _run_and_compare(self, model: LifeModel, task: LifeInput) -> Fit:
        """Run the model and count the cells that agree with the output. Raise TooMuchWork if the budget is used up."""
        if (work := model.estimate_microseconds(task)) > self._work_left:
            self.has_skipped_mistakes = True
            if model.in_place:  # skip only this model, as the other models are much faster
                return Fit(-1)
            raise TooMuchWork
        self._work_left -= work
        cells = self._crop(model.run(task)) if self._crop else model.run(task)
        if cells.shape != self._found.shape:
            return Fit(-1)
        alike = int((cells == self._found).sum())
        return Fit(alike, is_exact=alike == cells.size)

    def suspects(self, variants: Variants, _fit: Fit) -> Iterator[Variant]:
        """Yield the variants to try next: all listed ones, other birth and survival rules, and a padded save."""
        yield from (*COMMON, *RARER)
        if self._task.steps == 1:
            rules = self._infer_rule(variants)
        else:
            rules = iter(()) if variants else _similar_rules(self._task.rule)
        for rule in rules:
            if rule != self._task.rule:
                detail = _describe_wrong_rule(rule, self._task.rule)
                yield OTHER_RULE.variant_from_output(detail, rule=lambda _, rule=rule: rule)
        if self._is_on_a_larger_grid:
            detail = f"Only the world’s {self._world_size} cells are updated, but more are saved."
            yield ROWS_MISWRITTEN.variant_from_output(detail, saved=partial(at_top_left, grid=self._found.shape))

    @property
    def _is_on_a_larger_grid(self) -> bool:
        """Whether the saved grid is larger than the world that the program was given."""
        found, world = self._found.shape, self._task.cells.shape
        return not self._crop and found != world and can_hold(found, world)

    def _infer_rule(self, variants: Variants) -> Iterator[Rule]:
        """Yield the birth and survival rule that the output seems to follow, for a test of one step.

        For a neighbour count that no cell has, the right rule is assumed. The search checks that the rule really fits.
        """
        cells = at_top_left(self._task.cells, self._found.shape) if self._is_on_a_larger_grid else self._task.cells
        if cells.shape == self._found.shape:
            counts = LifeModel(**replaced_rules(variants)).count_neighbours(self._task, cells)
            birth, survival = (
                {*np.unique(counts[among & self._found]).tolist()} | (right - {*np.unique(counts[among]).tolist()})
                for among, right in zip((~cells, cells), self._task.rule, strict=True)
            )
            if max(birth | survival, default=0) <= 8:
                yield rule_of(birth, survival)


def _similar_rules(right: Rule) -> Iterator[Rule]:
    """Yield the rules that a program follows if one comparison or number in the right rule is wrong."""

    def with_one_typo(counts: frozenset[int]) -> Iterator[frozenset[int]]:
        """Yield the sets of neighbour counts that one wrong number or comparison makes of this set."""
        yield from (counts ^ {count} for count in range(9))
        yield from (counts ^ {a, b} for a, b in combinations(range(9), 2) if len(counts & {a, b}) == 1)
        yield from (frozenset(range(9)) - {count} for count in counts)
        yield from (frozenset(part) for cut in range(10) for part in (range(cut), range(cut, 9)))

    yield from (right._replace(birth=counts) for counts in with_one_typo(right.birth))
    yield from (right._replace(survival=counts) for counts in with_one_typo(right.survival))
    yield from (rule_of(*[{count + shift for count in each} & {*range(9)} for each in right]) for shift in (-1, 1))
    # One comparison may decide both birth and survival, as in “count == 3 or (count == 2 and alive)”.
    for counts in with_one_typo(right.birth):
        yield from (rule_of(both, both | (right.survival - right.birth)) for both in (counts, counts - {0}))
    yield from map(read_rule, NAMED_RULES)


def _describe_wrong_rule(rule: Rule, right: Rule) -> str:
    """Say in a sentence how the program's rule differs from the right one."""

    def describe_counts(numbers: frozenset[int]) -> str:
        """Format neighbour counts as a phrase, such as "with 2 or 3 live neighbours"."""
        return f"with {' or '.join(map(str, sorted(numbers)))} live neighbours" if numbers else "never"

    said = [
        f"{what} {describe_counts(found)}"
        for what, found, wanted in zip(("a dead cell is born", "a live cell survives"), rule, right, strict=True)
        if found != wanted
    ]
    return f"It follows {rule}, and not {right}: {', and '.join(said)}."
