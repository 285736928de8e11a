"""The version of the stored format, and the steps that bring an older run up to it."""

from collections.abc import Callable
from typing import Any, NamedTuple

FORMAT_VERSION = 2

State = dict[str, Any]
Part = tuple[str, int]  # its kind and number


class Export(NamedTuple):
    """A run's content, without its owner and its times."""

    simulation: str
    title: str
    config: dict[str, Any]
    seed: int
    state: State
    parts: dict[Part, bytes]


# By simulation and version: what makes such a run one of the next version. Where nothing changed, there is no step.
STEPS: dict[tuple[str, int], Callable[[Export], Export]] = {}


def upgraded(run: Export, version: int) -> Export:
    """Bring a run from this format version up to the current one."""
    for older in range(version, FORMAT_VERSION):
        if step := STEPS.get((run.simulation, older)):
            run = step(run)
    return run
