"""Sums with days off. `every` is the rule `day_off_every`: no team leaves on the last of each `every` days."""

from collections.abc import Sequence
from math import gcd

from webapp.simulations.gold.schedule import Day


def working_day(day: Day, every: int) -> Day:
    """The first day, from this one on, on which a team may leave."""
    return day + 1 if every and (day + 1) % every == 0 else day


def working_days_before(days: Sequence[Day], every: int) -> int:
    """Count the working days before each of these days, and add up the counts."""
    return sum([day - day // every for day in days]) if every else sum(days)


def days_lost(start: Day, trips: int, days: int, every: int) -> int:
    """Count the days off that delay a series of trips, if each leaves as soon as the one before it is back.

    Each trip takes `days`, and the first is ready to leave on day `start`.
    """
    if not every:
        return 0
    common, distance = gcd(days, every), -(start + 1) % every
    if distance % common:
        return 0
    inverse = pow(days // common, -1, every // common)
    first = distance // common * inverse % (every // common)  # the number of trips before the first delay
    if first >= trips:
        return 0
    # A delayed trip leaves just after a day off, as on day 0. So the delays repeat evenly, or never.
    return 1 + (trips - 1 - first) // (every - inverse) if common == 1 else 1
