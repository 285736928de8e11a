"""Mistakes in opening and closing the report."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from webapp.checking.mistakes import Mistake, Variant

FILE_EMPTY = Mistake(
    "file-empty",
    "files",
    "Nothing was written to the file",
    "What you write may not reach the file until the file is closed, so call close() after the last day. If you "
    "already do, look at the console: a program that crashes or is stopped never gets to that line.",
)


def _repeat_last_day(days: Iterable[Any]) -> Iterator[Any]:
    """Yield each day, and then the last day once more."""
    for day in days:
        yield day
    yield day


def _repeat_all_days_so_far(days: Iterable[Any]) -> Iterator[Any]:
    """For each day, yield all the days from the first up to that day."""
    so_far = []
    for day in days:
        so_far.append(day)
        yield from so_far


MISTAKES = (
    Mistake(
        "file-reopened",
        "files",
        "The file has only the last row",
        "Opening a file for writing empties it. Open it once, before the first day, and close it after the last.",
        Variant(days_written=partial(deque, maxlen=1)),
    ),
    Mistake(
        "rows-lost-or-doubled",
        "files",
        "Rows are missing or written again",
        "Write one row for each day, inside the loop of days, into a file that you opened before the loop.",
        Variant("Day 0 has no row.", days_written=lambda days: islice(days, 1, None)),
        Variant("Each row is there twice.", days_written=lambda days: (day for day in days for _ in range(2))),
        Variant("The last row is there twice.", days_written=_repeat_last_day),
        Variant(
            "Each day writes all rows so far: start each row from an empty string.",
            days_written=_repeat_all_days_so_far,
        ),
    ),
    Mistake(
        "file-appended",
        "files",
        "The file still holds an earlier run",
        "You open the file for appending, as with new FileWriter(name, true) in Java or open(name, 'a') in Python. "
        "Open it once, for writing.",
        *[Variant(days_written=lambda days, times=times: list(days) * times) for times in range(2, 9)],
    ),
)
