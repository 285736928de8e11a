"""The limit on a report's size. The size is calculated before anything is written."""

from collections.abc import Sequence

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.simulations.gold.schedule import Schedule

MAX_REPORT_BYTES = 500 * MEGABYTE
USE_MISSIONS = "Use the missions format: it holds the same run in one row a mission."


def refuse_if_larger(size: int, advice: str = USE_MISSIONS) -> None:
    """Raise a Refusal, ending with `advice`, if a report of `size` bytes is over the limit."""
    if size > MAX_REPORT_BYTES:
        limit = MAX_REPORT_BYTES // MEGABYTE
        raise Refusal.because(f"This report would be about {size // MEGABYTE:,} MB; the limit is {limit} MB. {advice}")


def name_bytes(schedule: Schedule, names: Sequence[str], extra: int = 0) -> int:
    """Count the bytes needed to write each dwarf's name once for each of its missions, plus `extra` bytes each time."""
    return sum(
        (len(name.encode()) + extra) * len(missions) for name, missions in zip(names, schedule.by_dwarf, strict=True)
    )
