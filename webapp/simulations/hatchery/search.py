"""Branch and bound whose proof is exact.

HiGHS works in floats, and its own "optimal" can be wrong when tiny figures stand beside huge ones. So it only
suggests weights for a program's rows. Any weights from zero up give a true upper bound, which is worked out here in
whole numbers. A poor suggestion costs time, but never rules out a better answer.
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

from webapp.simulations.hatchery.integer_program import Program
from webapp.simulations.solver import new_solver
from webapp.simulations.time_limit import SecondsLeft

Evaluate = Callable[[int, tuple[int, ...]], Fraction | None]
"""The true value of some decisions in the program at a place, or None if they don't fit. All zeros must fit."""

_FEWEST_BOXES = 50  # searched even when the time is up, so that there is a fair answer
_MOST_WAITING = 100_000  # boxes, which keeps the memory near 100 MB
_PRECISION = 2**128  # of the weights, once they are whole numbers
_NEARLY_WHOLE = 1e-9


class Best(NamedTuple):
    place: int  # of its program
    decisions: tuple[int, ...]
    value: Fraction
    proven: bool = False


class _Branch(NamedTuple):
    """How a box was cut from its parent."""

    variable: int
    is_up: bool
    distance: float


class _Box(NamedTuple):
    """A range for each variable of one program."""

    place: int
    low: list[int]
    high: list[int]
    estimate: float = inf  # of its parent
    branch: _Branch | None = None


class _Hint(NamedTuple):
    """The solver's best point in a box, were no variable whole. It only steers the search."""

    point: list[float]
    estimate: float


def maximize(programs: Sequence[Program], evaluate: Evaluate, seconds_left: SecondsLeft) -> Best:
    """The best decisions in any of the programs."""
    return _Search(programs, evaluate).run(seconds_left)


class _Search:
    def __init__(self, programs: Sequence[Program], evaluate: Evaluate) -> None:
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
        for place, program in enumerate(self.programs):
            if half := self._explore(_Box(place, [0] * len(program.highest), program.highest)):
                self._put_off(half)
        box, searched = None, 0
        while box or self.waiting:
            searched += 1
            if len(self.waiting) > _MOST_WAITING or (searched > _FEWEST_BOXES and seconds_left() <= 0):
                return self.best
            box = self._explore(box or heappop(self.waiting)[-1])
        return self.best._replace(proven=True)

    def _put_off(self, box: _Box) -> None:
        heappush(self.waiting, (-box.estimate, next(self.order), box))

    def _explore(self, box: _Box) -> _Box | None:
        """Rule the box out, or cut it in two. The likelier half is returned, and the other waits."""
        program = self.programs[box.place]
        low, high, hint = self.relaxations[box.place].narrowed(box.low, box.high, self.best.value)
        if hint and box.branch:
            self._learn(box.branch, box.estimate - hint.estimate)
        if not low:
            return None
        decisions = range(program.decisions)
        undecided = [index for index in decisions if low[index] < high[index]]
        if not undecided:
            self._try(box.place, tuple(low[: program.decisions]))
            return None
        point, estimate = hint or ([(a + b) / 2 for a, b in zip(low, high, strict=True)], box.estimate)
        point = [min(max(value, a), b) for value, a, b in zip(point, low, high, strict=True)]
        broken = [index for index in program.whole if abs(point[index] - round(point[index])) > _NEARLY_WHOLE]
        if not box.branch or not any(index in decisions for index in broken):
            self._try(box.place, tuple(floor(point[index] + _NEARLY_WHOLE) for index in decisions))
        if hint and broken:
            variable = max(broken, key=lambda index: self._promise(index, point[index] % 1))
            cut = floor(point[variable])
        else:  # the floats see nothing left to decide, but that is no proof
            variable = max(undecided, key=lambda index: high[index] - low[index])
            cut = min(floor(point[variable]), high[variable] - 1)
        share = point[variable] - cut
        down = _Box(box.place, low, _with(high, variable, cut), estimate, _Branch(variable, False, share))
        up = _Box(box.place, _with(low, variable, cut + 1), high, estimate, _Branch(variable, True, 1 - share))
        likelier, other = (down, up) if share < 0.5 else (up, down)
        self._put_off(other)
        return likelier

    def _try(self, place: int, decisions: tuple[int, ...]) -> None:
        value = self.evaluate(place, decisions)
        if value is not None and value > self.best.value:
            self.best = Best(place, decisions, value)

    def _learn(self, branch: _Branch, drop: float) -> None:
        """Note how far a cut lowered the estimate, for each unit that it moved its variable."""
        if 0.001 < branch.distance < 1:
            total, cuts = self.drops.get((branch.variable, branch.is_up), (0.0, 0))
            self.drops[branch.variable, branch.is_up] = total + max(0, drop) / branch.distance, cuts + 1

    def _promise(self, variable: int, share: float) -> float:
        """How much a cut should lower both halves. One that was never tried comes first."""
        promise = 1.0
        for is_up, distance in ((False, share), (True, 1 - share)):
            total, cuts = self.drops.get((variable, is_up), (1e15, 1))
            promise *= max(total / cuts * distance, 1e-6)
        return promise


def _with(values: list[int], index: int, value: int) -> list[int]:
    return [*values[:index], value, *values[index + 1 :]]


class _Relaxation:
    """A program with no variable held whole: in floats for HiGHS, and in whole numbers for the bounds."""

    def __init__(self, program: Program) -> None:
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

    def narrowed(self, low: list[int], high: list[int], to_beat: Fraction) -> tuple[list[int], list[int], _Hint | None]:
        """The ranges in which a better value than `to_beat` may lie. They are empty if there is none."""
        highs = self.highs
        highs.changeColsBounds(len(low), self.columns, np.array(low, dtype=float), np.array(high, dtype=float))
        highs.run()
        status = highs.getModelStatus()
        if status == HighsModelStatus.kInfeasible and self._is_empty(low, high):
            return [], [], None
        solution = highs.getSolution()
        bound, gains = self._bound(self.gains, solution.row_dual, low, high)
        estimate = highs.getObjectiveValue() + float(self.program.constant)
        hint = _Hint(solution.col_value, estimate) if status == HighsModelStatus.kOptimal else None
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

    def _is_empty(self, low: list[int], high: list[int]) -> bool:
        """With no gains, a bound below zero shows that no point keeps all the rows."""
        bound, _ = self._bound([0] * len(low), (-self.highs.getDualRay()[-1]).tolist(), low, high)
        return bound < 0

    def _bound(self, gains: list[int], weights: list[float], low: list[int], high: list[int]) -> tuple[int, list[int]]:
        """Add each row's weighted slack, which is never negative, and let each variable take its better end."""
        bound, gains = 0, list(gains)
        for (terms, limit, scale), weight in zip(self.rows, weights, strict=False):
            if weight > 0 and isfinite(weight * scale):
                whole_weight = int(weight * scale)
                bound += whole_weight * limit
                for index, factor in terms:
                    gains[index] -= whole_weight * factor
        return bound + sum(gain * (b if gain > 0 else a) for gain, a, b in zip(gains, low, high, strict=True)), gains
