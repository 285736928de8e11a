"""Time limits for searches. The simulations never read a clock: they get a function that returns the seconds left."""

from collections.abc import Callable

SecondsLeft = Callable[[], float]


def within(seconds: float, seconds_left: SecondsLeft) -> SecondsLeft:
    """Make a shorter countdown that ends after `seconds`, or when `seconds_left` ends if that is sooner."""
    kept_back = max(0, seconds_left() - seconds)
    return lambda: seconds_left() - kept_back
