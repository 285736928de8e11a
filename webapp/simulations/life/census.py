"""The census is a record of each step's population. It shows whether a world has died out, settled or repeats."""

import struct
from collections.abc import Iterator
from hashlib import sha1

import numpy as np
from numpy.typing import NDArray

from webapp.formats.words import count
from webapp.simulations.life.world import World

LONGEST_PERIOD = 4_096

Census = NDArray[np.void]
"""An array with one `RECORD` for each of several consecutive steps."""

RECORD = np.dtype([("cells", "<u4"), ("sheep", "<u2"), ("wolves", "<u2"), ("digest", "<u8")])


def make_record(world: World) -> bytes:
    """Pack a world's census record: its numbers of live cells, sheep and wolves, and a hash of its cells."""
    digest = sha1(world.grid.packed(), usedforsecurity=False).digest()
    return struct.pack("<IHH8s", world.grid.population, world.sheep, world.wolves, digest)


def describe_fate(world: World, since_edit: Census) -> str:
    """Say in a sentence that the world has died out, settled or become periodic. Otherwise return "".

    `since_edit` is the census from the world's last edit, or later, up to this world.
    """
    if world.agents or not len(since_edit):
        return ""
    if not since_edit["cells"][-1] and 0 not in world.rule.birth:
        return "It has died out." if len(since_edit) > 1 else "It is empty."
    earlier = since_edit[-LONGEST_PERIOD - 1 : -1]
    same_cells = np.flatnonzero(earlier["digest"] == since_edit["digest"][-1])
    if not len(same_cells) or earlier[same_cells[-1]]["sheep"] or earlier[same_cells[-1]]["wolves"]:
        return ""
    period = len(earlier) - int(same_cells[-1])
    return "It has settled." if period == 1 else f"It is periodic: it repeats every {period:,} steps."


def status(world: World, fate: str) -> str:
    """Format a world's status line: its step, its population, and the sentence about its `fate`."""
    animals = f", {world.sheep:,} sheep, {count(world.wolves, 'wolf')}" if world.agents else ""
    return f"Step {world.step}: {count(world.grid.population, 'cell')}{animals}. {fate}".rstrip()


def csv_rows(census: Census) -> Iterator[tuple[object, ...]]:
    """Yield a header row, and then a row for each step with its numbers of cells, sheep and wolves."""
    yield "step", "cells", "sheep", "wolves"
    for start in range(0, len(census), 10_000):
        for step, (cells, sheep, wolves, _) in enumerate(census[start : start + 10_000].tolist(), start):
            yield step, cells, sheep, wolves
