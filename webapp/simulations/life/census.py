"""Who lived at each step, and what that says of a world's fate."""

import struct
from collections.abc import Iterator
from hashlib import sha1

import numpy as np
from numpy.typing import NDArray

from webapp.formats.words import count
from webapp.simulations.life.world import World

LONGEST_PERIOD = 4_096

Census = NDArray[np.void]
"""A record for each of some steps in a row."""

RECORD = np.dtype([("cells", "<u4"), ("sheep", "<u2"), ("wolves", "<u2"), ("digest", "<u8")])


def record_of(world: World) -> bytes:
    digest = sha1(world.grid.packed(), usedforsecurity=False).digest()
    return struct.pack("<IHH8s", world.grid.population, world.sheep, world.wolves, digest)


def fate(world: World, since_edit: Census) -> str:
    """`since_edit` ends with this world's record, and reaches back no further than its last edit."""
    if world.agents or not len(since_edit):
        return ""
    if not since_edit["cells"][-1] and 0 not in world.rule.birth:
        return "It has died out." if len(since_edit) > 1 else "It is empty."
    earlier = since_edit[-LONGEST_PERIOD - 1 : -1]
    twins = np.flatnonzero(earlier["digest"] == since_edit["digest"][-1])
    if not len(twins) or earlier[twins[-1]]["sheep"] or earlier[twins[-1]]["wolves"]:
        return ""
    period = len(earlier) - int(twins[-1])
    return "It has settled." if period == 1 else f"It is periodic: it repeats every {period:,} steps."


def status(world: World, its_fate: str) -> str:
    animals = f", {world.sheep:,} sheep, {count(world.wolves, 'wolf')}" if world.agents else ""
    return f"Step {world.step}: {count(world.grid.population, 'cell')}{animals}. {its_fate}".rstrip()


def csv_rows(census: Census) -> Iterator[tuple[object, ...]]:
    yield "step", "cells", "sheep", "wolves"
    for start in range(0, len(census), 10_000):
        for step, (cells, sheep, wolves, _) in enumerate(census[start : start + 10_000].tolist(), start):
            yield step, cells, sheep, wolves
