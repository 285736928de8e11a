"""A pattern is the content of a world file. This module places patterns on grids."""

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
    """The cells of a world file, with its grid size, rule and border. A setting that the file lacks is None."""

    cells: Cells
    size: Size | None = None
    rule: Rule | None = None
    looping: bool | None = None
    corner: tuple[int, int] | None = None  # the offset of the top left cell from the grid's centre
    notices: list[str] = field(default_factory=list)
    has_short_rows: bool = False  # in a format whose rows should all be equally long

    def grid(self, usual: Size, size: Size | None = None) -> Grid:
        """Make a grid with this pattern centred on it, as Golly centres it. Raise a Refusal if it does not fit.

        The grid's size is `size`, or else the size in the file, or else `usual`, enlarged to fit the pattern.
        """
        rows, columns = self.cells.shape
        width, height = size or self.size or (max(usual[0], columns), max(usual[1], rows))
        dx, dy = self.corner if self.corner and not size else (-(columns // 2), -(rows // 2))
        cells, live = np.zeros((height, width), bool), crop_to_live_cells(self.cells)
        if live.size:
            y, x = top_left_of_live_cells(self.cells)
            if live.shape[0] > height or live.shape[1] > width:
                needed = f"{live.shape[1]}x{live.shape[0]}"
                raise Refusal.because(f"The pattern is {needed}, which doesn’t fit a grid of {width}x{height}.")
            # Dead margins may stick out, but live cells may not.
            left = min(max(0, width // 2 + dx + x), width - live.shape[1])
            top = min(max(0, height // 2 + dy + y), height - live.shape[0])
            cells[top : top + live.shape[0], left : left + live.shape[1]] = live
        return Grid.of(cells)

    def load_into(self, world: World, size: Size | None = None) -> tuple[World, list[str]]:
        """Return the world with its cells replaced by this pattern, and notices for the user.

        The file's rule and border are used if it has them. Agents outside the new grid are removed.
        """
        grid = self.grid((world.grid.width, world.grid.height), size)
        agents = tuple(agent for agent in world.agents if agent.x < grid.width and agent.y < grid.height)
        lost = len(world.agents) - len(agents)
        notices = [*self.notices]
        if lost:
            notices.append(f"The new grid is smaller, so it leaves out {count(lost, 'agent')}.")
        looping = world.looping if self.looping is None else self.looping
        return replace(world, grid=grid, agents=agents, rule=self.rule or world.rule, looping=looping), notices


def crop_to_live_cells(cells: Cells) -> Cells:
    """Return the smallest rectangle that holds all the live cells."""
    ys, xs = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
    return cells[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(xs) else cells[:0, :0]


def top_left_of_live_cells(cells: Cells) -> tuple[int, int]:
    """Return the first row and the first column that have a live cell."""
    return int(cells.any(axis=1).argmax()), int(cells.any(axis=0).argmax())


def refuse_if_too_large(width: int, height: int, line: int | None = None) -> None:
    """Raise a Refusal if a pattern's width or height is more than the largest grid allows."""
    if max(width, height) > MAX_SIDE:
        way = f"{width:,} wide" if width > MAX_SIDE else f"{height:,} high"
        raise Refusal.because(f"The pattern is at least {way}; the limit is {MAX_SIDE}x{MAX_SIDE}.", line)


def read_size(typed: str, least: int = 1, most: int = MAX_SIDE) -> Size:
    """Parse a grid size such as "100x80", or "100" for a square. Raise a Refusal if it is not valid."""
    text = typed[:100].strip(values.SPACES).lower()
    if both := re.fullmatch(r"([1-9]|[1-9]\d+(?=,0)),(\d{3})", text):
        oblong = f", or {both[1]}x{int(both[2])}" if int(both[2]) else ""
        raise Refusal.because(f"Does {describe(text)} mean {both[1]}{both[2]}{oblong}? Write it without the comma.")
    sides = re.split("[x×*]" if re.search("[x×*]", text) else ",", text)
    with as_refusal():
        if len(sides) > 2:
            raise ValueError(expected("a size such as 100x80", typed))
        width = values.whole_number(sides[0], "a width", least, most)
        return width, values.whole_number(sides[-1], "a height", least, most)


def cells_from_rows(rows: dict[int, Cells], width: int = 0, height: int = 0) -> Cells:
    """Build a 2D array of at least this size from rows keyed by y. Missing rows and cells are dead."""
    cells = np.zeros((max(height, max(rows, default=0) + 1), max(1, width, *map(len, rows.values()))), bool)
    for y, row in rows.items():
        cells[y, : len(row)] = row
    return cells
