"""The report as an Excel workbook."""

from collections.abc import Iterator

from webapp.formats.problems import Refusal
from webapp.formats.workbook import Row, Sheet, chunks
from webapp.simulations.gold import story
from webapp.simulations.gold.reports import missions
from webapp.simulations.gold.reports.size import USE_MISSIONS, refuse_if_larger
from webapp.simulations.gold.rules import RULES
from webapp.simulations.gold.schedule import BEFORE_START, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary

EXCEL_ROWS = 1_048_576
EXCEL_CELL_LENGTH = 32_767


def write(schedule: Schedule, title: str) -> Iterator[bytes]:
    """Write the workbook as chunks of bytes.

    Raises a Refusal if the run is too large for Excel or for the size limit.
    """
    if schedule.last_day + 2 > EXCEL_ROWS:
        raise Refusal.because(f"This run has more days than the {EXCEL_ROWS:,} rows of a sheet. {USE_MISSIONS}")
    lengths = [len(name) + len("; ") for name in schedule.config.dwarves]
    if any(sum(map(lengths.__getitem__, team)) > EXCEL_CELL_LENGTH for team in schedule.teams):
        raise Refusal.because(
            f"A team’s names are more than the {EXCEL_CELL_LENGTH:,} characters of a cell. {USE_MISSIONS}"
        )
    refuse_if_larger(missions.size(schedule))
    return _chunks(schedule, title)


def _chunks(schedule: Schedule, title: str) -> Iterator[bytes]:
    """Yield the bytes of a workbook with the sheets Summary, Days, Missions and Dwarves."""
    summary = Summary(schedule)
    yield from chunks(
        Sheet("Summary", _summary_rows(schedule, summary, title), {0: 26, 1: 26}),
        Sheet("Days", _day_rows(schedule), {}),
        Sheet("Missions", _mission_rows(schedule), {4: 50}),
        Sheet("Dwarves", _dwarf_rows(summary), {0: 26}),
    )


def _summary_rows(schedule: Schedule, summary: Summary, title: str) -> Iterator[Row]:
    """Yield the rows of the Summary sheet: the run's totals, its rules and its changes."""
    config = schedule.calendar.rules_on(BEFORE_START)
    figures: dict[str, str | int] = {
        "Item": "Value",
        "Run": title,
        "Last day" if schedule.today is None else "Played up to day": schedule.last_day,
        "Total coins": schedule.total_coins,
        **({"Coins that the dragon took": len(schedule.thefts)} if schedule.calendar.has_dragon else {}),
        "Missions": len(schedule),
        "Dwarves": len(config.dwarves),
        "Dwarves who never worked": len(summary.never_worked),
        "Pots": len(config.pots),
        "Days that pots waited": summary.days_waited,
        **{RULES[name].label: value for name, value in config.model_dump(include=set(RULES)).items()},
    }
    yield from figures.items()
    for change in schedule.calendar.changes:
        yield f"From day {change.day}", story.describe_change(change)


def _day_rows(schedule: Schedule) -> Iterator[Row]:
    """Yield the Days sheet's header, and a row of totals for each day. Only a run with a dragon has its hoard."""
    header = ("Day", "Teams back", "Teams sent", "Pots waiting", "In pots", "In hand", "Vault", "Dragon’s hoard")
    columns = len(header) if schedule.calendar.has_dragon else len(header) - 1
    yield header[:columns]
    for day in range(schedule.last_day + 1):
        now = Snapshot(schedule, day)
        coins = now.in_pots, now.in_hand, now.vault, now.hoard
        yield (day, len(now.returns), len(now.departures), now.pots_waiting, *coins)[:columns]


def _mission_rows(schedule: Schedule) -> Iterator[Row]:
    """Yield the Missions sheet's header, and a row for each mission."""
    yield [column.capitalize() for column in missions.COLUMNS]
    yield from missions.rows(schedule)


def _dwarf_rows(summary: Summary) -> Iterator[Row]:
    """Yield the Dwarves sheet's header, and a row of totals for each dwarf."""
    yield ("Dwarf", "Trips", "Days away", "Coins", "Share")
    for dwarf in summary.dwarves:
        yield (dwarf.name, dwarf.trips, dwarf.days_away, dwarf.coins, dwarf.share)
