"""The clock that a search is handed, as the rules have none of their own."""

from collections.abc import Callable
from time import monotonic


def countdown(seconds: float) -> Callable[[], float]:
    """A function that gives the seconds left."""
    deadline = monotonic() + seconds
    return lambda: deadline - monotonic()
