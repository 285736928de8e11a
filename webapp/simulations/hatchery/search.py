"""Solves integer programs by branch and bound, with an exact proof that the answer is the best.

HiGHS works in floats, and its "optimal" can be wrong when a program has both tiny and huge numbers. So HiGHS only
suggests weights for the constraints. Any non-negative weights give a true upper bound, which is computed here in whole
numbers. A poor suggestion costs time, but never excludes a better answer.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import ceil, floor, inf, isfinite, lcm
from typing import NamedTuple

import numpy as np
from highspy import HighsModelStatus, ObjSense

from webapp.simulations.hatchery.integer_program import IntegerProgram
from webapp.simulations.solver import new_solver
from webapp.simulations.time_limit import SecondsLeft

Evaluate = Callable[[int, tuple[int, ...]], Fraction | None]
"""Takes a program's index and decisions. Returns their exact value, or None if not feasible. Zeros must be feasible."""

_MIN_BOXES = 50  # searched even when the time is up, so that the answer is reasonable
_MAX_QUEUED = 100_000  # boxes, which keeps the memory near 100 MB
_PRECISION = 2**128  # of the weights, once they are whole numbers
_NEARLY_WHOLE = 1e-9


class Best(NamedTuple):
    """The best decisions found, the program they belong to, and whether they are proven to be the best."""

    program_index: int
    decisions: tuple[int, ...]
    value: Fraction
    proven: bool = False


class _Branch(NamedTuple):
    """How a box was split from its parent: on which variable, in which direction, and how far its value moved."""

    variable: int
    is_up: bool
    distance: float


class _Box(NamedTuple):
    """A part of the search space: a range for each variable of one program."""

    program_index: int
    low: list[int]
    high: list[int]
    estimate: float = inf  # the solver's estimate of the best value in the parent box
    branch: _Branch | None = None


class _RelaxedSolution(NamedTuple):
    """The solver's best point in a box if no variable had to be whole. It only guides the search."""

    point: list[float]
    estimate: float


def maximize(programs: Sequence[IntegerProgram], evaluate: Evaluate, seconds_left: SecondsLeft) -> Best:
    """Search all the programs for the decisions with the highest value, until that is proven or the time is up."""
    return _Search(programs, evaluate).run(seconds_left)


class _Search:
    """The state of one branch-and-bound search: the best answer so far, and the boxes still to explore."""

    def __init__(self, programs: Sequence[IntegerProgram], evaluate: Evaluate) -> None:
        self.programs = programs
        self.relaxations = [_Relaxation(program) for program in programs]
        self.evaluate = lru_cache(10_000)(evaluate)
        self.drops: dict[tuple[int, bool], tuple[float, int]] = {}
        self.waiting: list[tuple[float, int, _Box]] = []
        self.order = count()
        nothing = (0,) * programs[0].decisions
        value = evaluate(0, nothing)
        assert value is not None
        self.best = Best(0, nothing, value)

    def run(self, seconds_left: SecondsLeft) -> Best:
        """Explore boxes until none is left, which proves the best answer, or until time or memory runs out."""
        for index, program in enumerate(self.programs):
            if half := self._explore(_Box(index, [0] * len(program.highest), program.highest)):
                self._queue(half)
        box, searched = None, 0
        while box or self.waiting:
            searched += 1
            if len(self.waiting) > _MAX_QUEUED or (searched > _MIN_BOXES and seconds_left() <= 0):
                return self.best
            box = self._explore(box or heappop(self.waiting)[-1])
        return self.best._replace(proven=True)

    def _queue(self, box: _Box) -> None:
        """Queue a box to explore later. Boxes with higher estimates are explored first."""
        heappush(self.waiting, (-box.estimate, next(self.order), box))

    def _explore(self, box: _Box) -> _Box | None:
        """Discard a box that cannot beat the best answer, or split it in two.

        After a split, return the more promising half and queue the other.
        """
        program = self.programs[box.program_index]
        low, high, hint = self.relaxations[box.program_index].narrow(box.low, box.high, self.best.value)
        if hint and box.branch:
            self._record_drop(box.branch, box.estimate - hint.estimate)
        if not low:
            return None
        decisions = range(program.decisions)
        undecided = [index for index in decisions if low[index] < high[index]]
        if not undecided:
            self._keep_if_better(box.program_index, tuple(low[: program.decisions]))
            return None
        point, estimate = hint or ([(a + b) / 2 for a, b in zip(low, high, strict=True)], box.estimate)
        point = [min(max(value, a), b) for value, a, b in zip(point, low, high, strict=True)]
        broken = [index for index in program.whole if abs(point[index] - round(point[index])) > _NEARLY_WHOLE]
        if not box.branch or not any(index in decisions for index in broken):
            self._keep_if_better(box.program_index, tuple(floor(point[index] + _NEARLY_WHOLE) for index in decisions))
        if hint and broken:
            variable = max(broken, key=lambda index: self._split_score(index, point[index] % 1))
            cut = floor(point[variable])
        else:  # the floats see nothing left to decide, but that is no proof
            variable = max(undecided, key=lambda index: high[index] - low[index])
            cut = min(floor(point[variable]), high[variable] - 1)
        share = point[variable] - cut
        down = _Box(box.program_index, low, _with_item(high, variable, cut), estimate, _Branch(variable, False, share))
        up = _Box(
            box.program_index, _with_item(low, variable, cut + 1), high, estimate, _Branch(variable, True, 1 - share)
        )
        likelier, other = (down, up) if share < 0.5 else (up, down)
        self._queue(other)
        return likelier

    def _keep_if_better(self, program_index: int, decisions: tuple[int, ...]) -> None:
        """Evaluate the decisions exactly, and make them the best answer if they beat it."""
        value = self.evaluate(program_index, decisions)
        if value is not None and value > self.best.value:
            self.best = Best(program_index, decisions, value)

    def _record_drop(self, branch: _Branch, drop: float) -> None:
        """Record how much a split lowered the estimate, for each unit that it moved its variable."""
        if 0.001 < branch.distance < 1:
            total, cuts = self.drops.get((branch.variable, branch.is_up), (0.0, 0))
            self.drops[branch.variable, branch.is_up] = total + max(0, drop) / branch.distance, cuts + 1

    def _split_score(self, variable: int, share: float) -> float:
        """Estimate how much a split on this variable lowers both halves. An untried variable scores highest."""
        score = 1.0
        for is_up, distance in ((False, share), (True, 1 - share)):
            total, cuts = self.drops.get((variable, is_up), (1e15, 1))
            score *= max(total / cuts * distance, 1e-6)
        return score


def _with_item(values: list[int], index: int, value: int) -> list[int]:
    """Return a copy of the list with `value` at `index`."""
    return [*values[:index], value, *values[index + 1 :]]


class _Relaxation:
    """A program in which no variable has to be whole. It is kept in floats for HiGHS, and in integers for bounds."""

    def __init__(self, program: IntegerProgram) -> None:
        self.program = program
        self.unit = _PRECISION * lcm(*[each.denominator for each in (*program.gains, program.constant, program.step)])
        self.gains = [int(gain * self.unit) for gain in program.gains]
        self.needed = lru_cache(1)(lambda value: ceil((value + program.step - program.constant) * self.unit))
        self.rows: list[tuple[list[tuple[int, int]], int, float]] = []
        self.columns = np.arange(len(program.gains), dtype=np.int32)
        self.highs = new_solver(inf, presolve="off", simplex_iteration_limit=1_000)
        self.highs.addVars(len(self.columns), np.zeros(len(self.columns)), np.array(program.highest, dtype=float))
        self.highs.changeColsCost(len(self.columns), self.columns, np.array(program.gains, dtype=float))
        self.highs.changeObjectiveSense(ObjSense.kMaximize)
        for terms, limit in program.rows:
            scale = lcm(limit.denominator, *[factor.denominator for factor in terms.values()])
            whole_terms = [(index, int(factor * scale)) for index, factor in terms.items()]
            self.rows.append((whole_terms, int(limit * scale), self.unit / scale))
            factors = np.array(list(terms.values()), dtype=float)
            self.highs.addRow(-inf, float(limit), len(terms), np.array(list(terms), dtype=np.int32), factors)

    def narrow(
        self, low: list[int], high: list[int], to_beat: Fraction
    ) -> tuple[list[int], list[int], _RelaxedSolution | None]:
        """Shrink the variables' ranges to where a value above `to_beat` is possible.

        Return the new lows and highs, which are empty if no such value exists, and the solver's solution if it has one.
        """
        highs = self.highs
        highs.changeColsBounds(len(low), self.columns, np.array(low, dtype=float), np.array(high, dtype=float))
        highs.run()
        status = highs.getModelStatus()
        if status == HighsModelStatus.kInfeasible and self._is_infeasible(low, high):
            return [], [], None
        solution = highs.getSolution()
        bound, gains = self._upper_bound(self.gains, solution.row_dual, low, high)
        estimate = highs.getObjectiveValue() + float(self.program.constant)
        hint = _RelaxedSolution(solution.col_value, estimate) if status == HighsModelStatus.kOptimal else None
        room = bound - self.needed(to_beat)
        if room < 0:
            return [], [], hint
        low, high = list(low), list(high)
        for index in self.program.whole:  # each step from a variable's better end takes its gain off the bound
            if gains[index] > 0:
                low[index] = max(low[index], high[index] - room // gains[index])
            elif gains[index] < 0:
                high[index] = min(high[index], low[index] + room // -gains[index])
        return low, high, hint

    def _is_infeasible(self, low: list[int], high: list[int]) -> bool:
        """Whether it can be proven exactly that no point in these ranges meets all the constraints."""
        bound, _ = self._upper_bound([0] * len(low), (-self.highs.getDualRay()[-1]).tolist(), low, high)
        return bound < 0

    def _upper_bound(
        self, gains: list[int], weights: list[float], low: list[int], high: list[int]
    ) -> tuple[int, list[int]]:
        """Return an exact upper bound of the objective in these ranges, and each variable's adjusted gain.

        The bound adds each constraint's weighted slack, which is never negative, and sets each variable to the better
        end of its range.
        """
        bound, gains = 0, list(gains)
        for (terms, limit, scale), weight in zip(self.rows, weights, strict=False):
            if weight > 0 and isfinite(weight * scale):
                whole_weight = int(weight * scale)
                bound += whole_weight * limit
                for index, factor in terms:
                    gains[index] -= whole_weight * factor
        return bound + sum(gain * (b if gain > 0 else a) for gain, a, b in zip(gains, low, high, strict=True)), gains
