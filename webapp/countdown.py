"""A countdown for searches with a time limit. The rules may not read a clock, so their callers pass this in."""

from collections.abc import Callable
from time import monotonic


def countdown(seconds: float) -> Callable[[], float]:
    """Start a countdown from `seconds`, and return a function that tells how many seconds are left."""
    deadline = monotonic() + seconds
    return lambda: deadline - monotonic()
