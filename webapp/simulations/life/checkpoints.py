"""Chooses the steps at which a run stores a whole world: many near the step shown, and fewer far from it."""

from collections.abc import Mapping

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life.world import World

MAX_CHECKPOINTS = 40
MAX_BYTES = 16 * MEGABYTE


def steps_between(world: World) -> int:
    """Return how many steps to play between checkpoints: about 30 ms of work, or more for a large world."""
    return max(1, (30_000 + 12 * max_stored_size(world) // 100) // world.step_cost())


def max_stored_size(world: World) -> int:
    """Return an upper limit for the number of bytes that a world takes when it is stored."""
    return 500 + world.grid.height * 8 * -(-world.grid.width // 64) + 12 * len(world.agents)


def steps_to_keep(sizes: Mapping[int, int], shown: int) -> list[int]:
    """Choose the checkpoints to keep within the limits on number and size. `sizes` has each one's bytes by step.

    The last checkpoint at or before the step `shown` is always kept, because a reload starts from it.
    """
    steps = sorted(sizes)
    anchor = max((step for step in steps if step <= shown), default=None)

    def relative_gap(index: int) -> float:
        """Return the gap that removing this checkpoint would leave, divided by its distance from `shown`."""
        before, after = steps[index - 1] if index else 0, steps[min(index + 1, len(steps) - 1)]
        return (after - before) / (abs(steps[index] - shown) + 1)

    while len(steps) > MAX_CHECKPOINTS or sum(sizes[step] for step in steps) > MAX_BYTES:
        del steps[min((index for index, step in enumerate(steps) if step != anchor), key=relative_gap)]
    return steps
