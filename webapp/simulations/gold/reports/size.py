"""The limit on a report's size, checked by arithmetic before anything is written."""

from collections.abc import Sequence

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.simulations.gold.schedule import Schedule

MAX_REPORT_BYTES = 500 * MEGABYTE
USE_MISSIONS = "Use the missions format: it holds the same run in one row a mission."


def refuse_if_larger(size: int, advice: str = USE_MISSIONS) -> None:
    if size > MAX_REPORT_BYTES:
        limit = MAX_REPORT_BYTES // MEGABYTE
        raise Refusal.because(f"This report would be about {size // MEGABYTE:,} MB; the limit is {limit} MB. {advice}")


def name_bytes(schedule: Schedule, names: Sequence[str], extra: int = 0) -> int:
    """The bytes it takes to write every dwarf of every mission once, with `extra` bytes around each."""
    return sum(
        (len(name.encode()) + extra) * len(missions) for name, missions in zip(names, schedule.by_dwarf, strict=True)
    )
