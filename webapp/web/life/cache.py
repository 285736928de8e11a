"""Caches of Life worlds that were already computed."""

from hashlib import sha256
from threading import Condition, Lock

from cachetools import LRUCache, cached

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life import checkpoints
from webapp.simulations.life.world import World

_MAX_SHARED_BYTES = 100_000


def _size_in_cache(world: World) -> int:
    """Estimate how many bytes of memory a cached world takes."""
    return checkpoints.max_stored_size(world) + 2_000


# The last world that each run reached, by run id and edit count, so that playing need not restart at a checkpoint.
recent: LRUCache[tuple[str, int], World] = LRUCache(32 * MEGABYTE, _size_in_cache)
recent_lock = Lock()


def next_world(world: World) -> World:
    """Return the world one step later. Small worlds with agents use a cache that all visitors share.

    That helps when a class plays the same sample. Without agents, a step is too fast to be worth caching.
    """
    is_shared = world.agents and checkpoints.max_stored_size(world) <= _MAX_SHARED_BYTES
    return _cached_next_world(world) if is_shared else world.next()


def _cache_key(world: World) -> object:
    """Return a key that covers everything on which a world's next step depends."""
    content = sha256(world.grid.packed() + world.herd.packed).digest()
    return content, world.grid.width, world.grid.height, world.rule, world.looping, world.habits, world.seed, world.step


@cached(LRUCache(64 * MEGABYTE, _size_in_cache), key=_cache_key, condition=Condition())
def _cached_next_world(world: World) -> World:
    """Compute the world one step later, or take it from the shared cache."""
    return world.next()
