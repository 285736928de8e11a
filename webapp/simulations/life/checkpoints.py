"""Which steps of a run to keep whole: many near the step shown, and ever fewer further off."""

from collections.abc import Mapping

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.life.world import World

MOST_CHECKPOINTS = 40
MOST_BYTES = 16 * MEGABYTE


def steps_between(world: World) -> int:
    """About 30 ms of work, or more where a checkpoint itself takes long to write."""
    return max(1, (30_000 + 12 * size_of(world) // 100) // world.step_cost())


def size_of(world: World) -> int:
    """At most this many bytes, once stored."""
    return 500 + world.grid.height * 8 * -(-world.grid.width // 64) + 12 * len(world.agents)


def worth_keeping(sizes: Mapping[int, int], shown: int) -> list[int]:
    """Of the checkpoints' steps. The last one up to `shown` always stays, as a reload starts from it."""
    steps = sorted(sizes)
    anchor = max((step for step in steps if step <= shown), default=None)

    def gap_left(place: int) -> float:
        """Relative to how far off it is."""
        before, after = steps[place - 1] if place else 0, steps[min(place + 1, len(steps) - 1)]
        return (after - before) / (abs(steps[place] - shown) + 1)

    while len(steps) > MOST_CHECKPOINTS or sum(sizes[step] for step in steps) > MOST_BYTES:
        del steps[min((place for place, step in enumerate(steps) if step != anchor), key=gap_left)]
    return steps
