"""How a search is told its time, as the rules have no clock of their own."""

from collections.abc import Callable

SecondsLeft = Callable[[], float]


def within(seconds: float, seconds_left: SecondsLeft) -> SecondsLeft:
    """A turn of at most this many of the seconds that are left."""
    kept_back = max(0, seconds_left() - seconds)
    return lambda: seconds_left() - kept_back
