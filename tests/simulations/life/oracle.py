"""Life played plainly, on a set of cells, and Golly's own program. Neither shares code with the engine."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import strategies as st

from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import rule_of
from webapp.simulations.life.world import World

COUNTS = st.sets(st.integers(0, 8))
SIDES = st.sampled_from([1, 2, 3, 5, 31, 63, 64, 65, 100, 127, 128, 129, 130, 193])


def live(world):
    ys, xs = world.grid.cells().nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def world_of(cells, width=20, height=20, **more):
    grid = np.zeros((height, width), bool)
    for x, y in cells:
        grid[y, x] = True
    return World(Grid.of(grid), **more)


def next_cells(world):
    cells, width, height = live(world), world.grid.width, world.grid.height

    def neighbours(x, y):
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        return sum((x % width, y % height) in cells if world.looping else (x, y) in cells for x, y in around)

    return {
        (x, y)
        for x in range(width)
        for y in range(height)
        if neighbours(x, y) in (world.rule.survival if (x, y) in cells else world.rule.birth)
    }


@st.composite
def worlds(draw, births=COUNTS, widths=SIDES, heights=None):
    width, height = draw(widths), draw(st.integers(1, 12) if heights is None else heights)
    grid = Grid.random_fill(width, height, draw(st.sampled_from([0, 5, 50, 90, 100])), draw(st.integers(0, 999)))
    return World(grid, rule_of(draw(births), draw(COUNTS)), looping=draw(st.booleans()))


def cropped(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top) for x, y in cells}


def cells_of_rle(text):
    cells, x, y = set(), 0, 0
    body = "".join(line.strip() for line in text.splitlines() if not line.startswith(("#", "x"))).partition("!")[0]
    for count, tag in re.findall(r"(\d*)([bo$])", body):
        length = int(count or 1)
        cells |= {(x + step, y) for step in range(length) if tag == "o"}
        x, y = (0, y + length) if tag == "$" else (x + length, y)
    return cells


def need_golly():
    if not shutil.which("bgolly"):
        (pytest.fail if os.environ.get("REQUIRE_GOLLY") else pytest.skip)(
            "bgolly, of the package golly, is not on PATH."
        )


def golly(path, steps, folder):
    """The cells that bgolly makes of a file, without their margins."""
    need_golly()
    result = folder / "golly.rle"
    result.unlink(missing_ok=True)
    algorithm = "HashLife" if ".mc" in path.suffixes else "QuickLife"
    subprocess.run(
        ["bgolly", "-a", algorithm, "-q", "-q", "-m", str(steps), "-o", result, path], check=True, capture_output=True
    )
    return cropped(cells_of_rle(result.read_text()))
