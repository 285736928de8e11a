"""What a world file holds, and how it is laid on a grid."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from webapp.formats import values
from webapp.formats.problems import Refusal, as_refusal, describe, expected
from webapp.formats.words import count
from webapp.simulations.life.grid import MAX_SIDE, Cells, Grid
from webapp.simulations.life.rule import Rule
from webapp.simulations.life.world import World

Size = tuple[int, int]  # width and height


@dataclass(frozen=True)
class Pattern:
    """What the file doesn't say is None."""

    cells: Cells
    size: Size | None = None
    rule: Rule | None = None
    looping: bool | None = None
    corner: tuple[int, int] | None = None  # from the grid's centre
    notices: list[str] = field(default_factory=list)
    has_short_rows: bool = False  # in a format whose rows should all be equally long

    def grid(self, usual: Size, size: Size | None = None) -> Grid:
        """Centred as Golly centres it. Unless the file or `size` fixes the grid, it grows from `usual` to fit."""
        rows, columns = self.cells.shape
        width, height = size or self.size or (max(usual[0], columns), max(usual[1], rows))
        dx, dy = self.corner if self.corner and not size else (-(columns // 2), -(rows // 2))
        ys, xs = (np.flatnonzero(self.cells.any(axis=axis)) for axis in (1, 0))
        cells = np.zeros((height, width), bool)
        if len(xs):
            live = self.cells[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
            if live.shape[0] > height or live.shape[1] > width:
                needed = f"{live.shape[1]}x{live.shape[0]}"
                raise Refusal.because(f"The pattern is {needed}, which doesn’t fit a grid of {width}x{height}.")
            # Dead margins may stick out, but live cells may not.
            left = min(max(0, width // 2 + dx + int(xs[0])), width - live.shape[1])
            top = min(max(0, height // 2 + dy + int(ys[0])), height - live.shape[0])
            cells[top : top + live.shape[0], left : left + live.shape[1]] = live
        return Grid.of(cells)

    def laid_on(self, world: World, size: Size | None = None) -> tuple[World, list[str]]:
        """The world with these cells instead of its own, and what its owner should know."""
        grid = self.grid((world.grid.width, world.grid.height), size)
        agents = tuple(agent for agent in world.agents if agent.x < grid.width and agent.y < grid.height)
        lost = len(world.agents) - len(agents)
        notices = [*self.notices]
        if lost:
            notices.append(f"The new grid is smaller, so it leaves out {count(lost, 'agent')}.")
        looping = world.looping if self.looping is None else self.looping
        return replace(world, grid=grid, agents=agents, rule=self.rule or world.rule, looping=looping), notices


def refuse_if_larger(width: int, height: int, line: int | None = None) -> None:
    if max(width, height) > MAX_SIDE:
        way = f"{width:,} wide" if width > MAX_SIDE else f"{height:,} high"
        raise Refusal.because(f"The pattern is at least {way}; the limit is {MAX_SIDE}x{MAX_SIDE}.", line)


def read_size(typed: str) -> Size:
    """100x80, or 100 for a square."""
    text = typed[:100].strip(values.SPACES).lower()
    if both := re.fullmatch(r"([1-9]|[1-9]\d+(?=,0)),(\d{3})", text):
        oblong = f", or {both[1]}x{int(both[2])}" if int(both[2]) else ""
        raise Refusal.because(f"Does {describe(text)} mean {both[1]}{both[2]}{oblong}? Write it without the comma.")
    sides = re.split("[x×*]" if re.search("[x×*]", text) else ",", text)
    with as_refusal():
        if len(sides) > 2:
            raise ValueError(expected("a size such as 100x80", typed))
        return values.whole_number(sides[0], "a width", 1, MAX_SIDE), values.whole_number(
            sides[-1], "a height", 1, MAX_SIDE
        )


def from_rows(rows: dict[int, Cells], width: int = 0, height: int = 0) -> Cells:
    """Missing rows and the ends of short ones are dead."""
    cells = np.zeros((max(height, max(rows, default=0) + 1), max(1, width, *map(len, rows.values()))), bool)
    for y, row in rows.items():
        cells[y, : len(row)] = row
    return cells
