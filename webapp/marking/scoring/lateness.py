"""Tell how late work is, from a course system's flag, its words or its time stamp."""

import re
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from webapp.marking.marks_folder import Work

_DAY = timedelta(days=1)
_UTC_OFFSETS = timedelta(hours=-12), timedelta(hours=14)  # the least and the most in use
_MOODLE_LATE = re.compile(r"((?:\d{1,4} (?:year|day|hour|min|sec)\w* )+)late\b")
OLD_WORKSHEET = "may be late: the work is newer than the worksheet, so give a new worksheet"


class Lateness(NamedTuple):
    """What is certain about when some work was handed in."""

    is_late: bool = False
    days: int | None = None  # each begun day counts; None if we can't tell
    doubt: str = ""  # for the teacher, if it may be late or may be on time


def lateness_of(work: Work, status: str, due: datetime | None, worksheet: str = "") -> Lateness:
    """Tell how late some work is. `due` is the assignment's deadline.

    `status` is from Moodle's worksheet, and `worksheet` is the hash of that file.
    """
    status = " ".join(status.lower().split())
    if "is overdue" in status:  # the worksheet is from after the deadline, and from before this work came
        return Lateness(True)
    found = _MOODLE_LATE.search(status)
    if status.startswith("no submission") or (status and worksheet and worksheet == work.older_worksheet):
        return Lateness(bool(found), doubt=OLD_WORKSHEET)
    if found:
        amounts = {unit: int(number) for number, unit in re.findall(r"(\d+) (\w)", found[1])}
        is_exact = "y" not in amounts and list(amounts) != ["d"]  # “2 days” may hide some minutes
        return Lateness(True, amounts.get("d", 0) + 1 if is_exact else None)
    if not (due and work.handed_in_at):
        return Lateness(work.is_late)
    try:
        fewest, most = _days_between(due, datetime.fromisoformat(work.handed_in_at))
    except ValueError:
        return Lateness(doubt="may be late: its time stamp can’t be read")
    if fewest == most:
        return Lateness(most > 0, most)
    return Lateness(fewest > 0, doubt=f"{fewest} to {most} days late, depending on the time zone")


def _days_between(due: datetime, handed_in: datetime) -> tuple[int, int]:
    """The fewest and the most begun days after a deadline. They can differ if only one time has a time zone."""
    if (due.tzinfo is None) == (handed_in.tzinfo is None):
        delays = [handed_in - due]
    else:
        on_the_clock = handed_in.replace(tzinfo=None) - due.replace(tzinfo=None)
        delays = [on_the_clock - _offset(handed_in, unknown) + _offset(due, unknown) for unknown in _UTC_OFFSETS]
    days = [max(0, ceil(delay / _DAY)) for delay in delays]
    return min(days), max(days)


def _offset(moment: datetime, if_unknown: timedelta) -> timedelta:
    """How far a moment's time zone is ahead of UTC."""
    return if_unknown if (offset := moment.utcoffset()) is None else offset
