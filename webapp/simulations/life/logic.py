"""Turns any Life rule into a short formula of bitwise operations.

The formula's inputs are five bit planes: the cell's state, and the four bits of the count of its 3x3 block. A case is
one of the 32 combinations of these five bits. A set of cases is an integer with one bit for each case.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import and_, itemgetter, or_, xor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.simulations.life.rule import Rule

Words = NDArray[np.uint64]
Planes = Sequence[Words]
"""The cells, then the 1s, 2s, 4s and 8s of the count."""

_EVERY_CASE = 2**32 - 1


class Formula(NamedTuple):
    """A function of the five bit planes, with its number of operations."""

    operations: int
    cases: int  # the set of cases in which it is true
    evaluate: Callable[[Planes], Words]


def _combine(operator: Callable[[Any, Any], Any], a: Formula, b: Formula) -> Formula:
    """Combine two formulas with a bitwise operator, such as `and_`."""
    operations, first, second = a.operations + b.operations + 1, a.evaluate, b.evaluate
    return Formula(operations, operator(a.cases, b.cases), lambda planes: operator(first(planes), second(planes)))


def _negate(a: Formula) -> Formula:
    """Return the formula that is true exactly where this one is false."""
    return Formula(a.operations + 1, a.cases ^ _EVERY_CASE, lambda planes: ~a.evaluate(planes))


_PLANES = [Formula(0, sum(1 << case for case in range(32) if case >> n & 1), itemgetter(n)) for n in range(5)]
_PAIRS = [_combine(operator, a, b) for a, b in combinations(_PLANES[:4], 2) for operator in (and_, or_, xor)]
_NEVER = _combine(xor, _PLANES[0], _PLANES[0])
_TERMS = [*_PLANES, *map(_negate, _PLANES), *_PAIRS, _NEVER, *map(_negate, [*_PAIRS, _NEVER])]


@lru_cache(256)
def formula_for(rule: Rule) -> Formula:
    """Find a short formula that computes the cells' next state under this rule.

    It is not always the shortest. Conway's rule takes 5 operations, and a random rule about 10.
    """
    alive = dead = 0
    for case in range(32):
        neighbours = (case >> 1) - (case & 1)
        if 0 <= neighbours <= 8:  # the other cases can't occur
            lives = neighbours in (rule.survival if case & 1 else rule.birth)
            alive, dead = alive | lives << case, dead | (not lives) << case

    @cache
    def shortest(true: int, false: int) -> Formula:
        """Find a short formula that is true in the set of cases `true`, and false in the set `false`."""
        for term in _TERMS:
            if not true & ~term.cases and not false & term.cases:
                return term
        # Use the term that decides the most cases alone. If there is none, split the cases on one plane.
        options = []
        for operator, flip, kept, settled in ((and_, _EVERY_CASE, true, false), (or_, 0, false, true)):
            safe = [term for term in _TERMS if not kept & (term.cases ^ flip) and settled & (term.cases ^ flip)]
            if safe:
                term = max(safe, key=lambda term: (settled & (term.cases ^ flip)).bit_count() / (1 + term.operations))
                still_open = ~(term.cases ^ flip)
                options.append(_combine(operator, term, shortest(true & still_open, false & still_open)))
        for plane in [] if options else _PLANES:
            if (true | false) & plane.cases and (true | false) & ~plane.cases:
                unset = shortest(true & ~plane.cases, false & ~plane.cases)
                wrong = (true & ~unset.cases) | (false & unset.cases)
                correction = shortest(wrong, (true | false) & plane.cases & ~wrong)
                options.append(_combine(xor, unset, _combine(and_, plane, correction)) if wrong else unset)
        return min(options, key=lambda formula: formula.operations)

    return shortest(alive, dead)
