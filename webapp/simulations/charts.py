"""Computes the positions of axis ticks and chart lines, in percent of the chart's size, for pages and reports."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

MAX_POINTS = 400


class Tick(NamedTuple):
    """A labelled mark on an axis. `at` is its position in percent."""

    at: float
    value: int

    @property
    def label(self) -> str:
        """The value in a short form for an axis, such as "50k" or "2M"."""
        for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
            if abs(self.value) >= size:
                return f"{self.value / size:g}{letter}"
        return str(self.value)


def ticks(first: int, last: int, most: int) -> list[Tick]:
    """Choose round values from `first` to `last` as an axis's ticks, with at most `most` gaps between them."""
    span = max(1, last - first)
    steps = (lead * 10**power for power in range(30) for lead in (1, 2, 5))
    step = next(step for step in steps if span <= step * most)
    return [
        Tick(round(100 * (value - first) / span, 2), value) for value in range(first + -first % step, last + 1, step)
    ]


class LineChart:
    """The geometry of a chart of one value after each move, starting at move 0.

    `rival` is an optional second line to compare with. The x axis is at least `moves` long.
    """

    def __init__(self, own: Sequence[float], rival: Sequence[float] = (), moves: int = 1) -> None:
        self._moves = max(moves, len(own) - 1, len(rival) - 1)
        self._low, self._high = floor(min(0, *own, *rival)), ceil(max(1, *own, *rival))
        self.x_ticks, self.y_ticks = ticks(0, self._moves, most=8), ticks(self._low, self._high, most=5)
        self.line, self.rival = self._svg_path(own), self._svg_path(rival)
        self.end, self.zero = self._point(len(own) - 1, own[-1]), self._point(0, 0)[1]

    def _point(self, move: int, value: float) -> tuple[float, float]:
        """Return the x and y of a value in percent, with y counted from the top."""
        return round(100 * move / self._moves, 2), round(100 * (self._high - value) / (self._high - self._low), 2)

    def _svg_path(self, values: Sequence[float]) -> str:
        """Return the SVG path of a line through the values. Of a long list, about `MAX_POINTS` values are used."""
        moves = [*range(0, len(values) - 1, len(values) // MAX_POINTS + 1), len(values) - 1] if values else []
        return "".join("{}{} {}".format("L" if move else "M", *self._point(move, values[move])) for move in moves)
