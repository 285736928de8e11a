"""Worlds that have been worked out already."""

from hashlib import sha256
from threading import Condition, Lock

from cachetools import LRUCache, cached

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life import checkpoints
from webapp.simulations.life.world import World

_LARGEST_SHARED = 100_000  # bytes


def _footprint(world: World) -> int:
    return checkpoints.size_of(world) + 2_000


# Where each run's last request stopped, by its id and count of edits. Playing on needn't go back to a checkpoint.
recent: LRUCache[tuple[str, int], World] = LRUCache(32 * MEGABYTE, _footprint)
recent_lock = Lock()


def next_of(world: World) -> World:
    """A class that plays the same sample shares its steps. Without agents, a step is too cheap for that."""
    return _shared(world) if world.agents and checkpoints.size_of(world) <= _LARGEST_SHARED else world.next()


def _all_that_counts(world: World) -> object:
    content = sha256(world.grid.packed() + world.herd.packed).digest()
    return content, world.grid.width, world.grid.height, world.rule, world.looping, world.habits, world.seed, world.step


@cached(LRUCache(64 * MEGABYTE, _footprint), key=_all_that_counts, condition=Condition())
def _shared(world: World) -> World:
    return world.next()
