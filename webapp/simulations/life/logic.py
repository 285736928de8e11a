"""Any rule as a few bitwise operations, on the planes that hold a cell's state and the count of its 3x3 block."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.simulations.life.rule import Rule

Words = NDArray[np.uint64]
Planes = Sequence[Words]
"""The cells, then the 1s, 2s, 4s and 8s of the count."""

_Table = tuple[bool | None, ...]  # None where a case can't occur


class Formula(NamedTuple):
    operations: int
    of: Callable[[Planes], Words]
    constant: bool | None = None


@lru_cache(256)
def formula_for(rule: Rule) -> Formula:
    """The shortest of the formulas that split on the planes one after another."""
    orders = [order for order in permutations(range(5)) if order[0] != 0]
    return min((_split(_table(rule, order), order) for order in orders), key=lambda formula: formula.operations)


def _table(rule: Rule, order: tuple[int, ...]) -> _Table:
    def outcome(bits: dict[int, int]) -> bool | None:
        neighbours = bits[1] + 2 * bits[2] + 4 * bits[3] + 8 * bits[4] - bits[0]
        return neighbours in (rule.survival if bits[0] else rule.birth) if 0 <= neighbours <= 8 else None

    return tuple(outcome(dict(zip(order, bits, strict=True))) for bits in product((0, 1), repeat=5))


def _split(table: _Table, order: tuple[int, ...]) -> Formula:
    if True not in table or False not in table:
        word = np.uint64(2**64 - 1 if True in table else 0)
        return Formula(0, lambda planes: np.full_like(planes[0], word), True in table)
    plane, rest = order[0], order[1:]
    cases = list(zip(table[: len(table) // 2], table[len(table) // 2 :], strict=True))
    if all(None in case or case[0] == case[1] for case in cases):
        return _split(tuple(on if off is None else off for off, on in cases), rest)
    off, on = (_split(half, rest) for half in zip(*cases, strict=True))
    both = off.operations + on.operations
    match off.constant, on.constant:
        case False, True:
            return Formula(0, lambda planes: planes[plane])
        case True, False:
            return Formula(1, lambda planes: ~planes[plane])
        case False, None:
            return Formula(both + 1, lambda planes: planes[plane] & on.of(planes))
        case None, True:
            return Formula(both + 1, lambda planes: planes[plane] | off.of(planes))
        case None, False:
            return Formula(both + 2, lambda planes: ~planes[plane] & off.of(planes))
        case True, None:
            return Formula(both + 2, lambda planes: ~planes[plane] | on.of(planes))

    def either(planes: Planes) -> Words:
        unset = off.of(planes)
        return unset ^ ((unset ^ on.of(planes)) & planes[plane])

    return Formula(both + 3, either)
