"""The geometry of axes and line charts, in percent. Pages and reports draw it."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

MOST_POINTS = 400


class Tick(NamedTuple):
    at: float
    value: int

    @property
    def label(self) -> str:
        """Short enough for the side of a chart: 50k, 2M."""
        for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
            if abs(self.value) >= size:
                return f"{self.value / size:g}{letter}"
        return str(self.value)


def ticks(first: int, last: int, most: int) -> list[Tick]:
    """Round numbers along an axis."""
    span = max(1, last - first)
    steps = (lead * 10**power for power in range(30) for lead in (1, 2, 5))
    step = next(step for step in steps if span <= step * most)
    return [
        Tick(round(100 * (value - first) / span, 2), value) for value in range(first + -first % step, last + 1, step)
    ]


class LineChart:
    """A value after each move, from move 0, and perhaps a rival's. The axis runs to at least `moves`."""

    def __init__(self, own: Sequence[float], rival: Sequence[float] = (), moves: int = 1) -> None:
        self._moves = max(moves, len(own) - 1, len(rival) - 1)
        self._low, self._high = floor(min(0, *own, *rival)), ceil(max(1, *own, *rival))
        self.x_ticks, self.y_ticks = ticks(0, self._moves, most=8), ticks(self._low, self._high, most=5)
        self.line, self.rival = self._path(own), self._path(rival)
        self.end, self.zero = self._point(len(own) - 1, own[-1]), self._point(0, 0)[1]

    def _point(self, move: int, value: float) -> tuple[float, float]:
        return round(100 * move / self._moves, 2), round(100 * (self._high - value) / (self._high - self._low), 2)

    def _path(self, values: Sequence[float]) -> str:
        moves = [*range(0, len(values) - 1, len(values) // MOST_POINTS + 1), len(values) - 1] if values else []
        return "".join("{}{} {}".format("L" if move else "M", *self._point(move, values[move])) for move in moves)
