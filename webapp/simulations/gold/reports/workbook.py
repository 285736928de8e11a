"""The run as an Excel workbook."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from webapp.formats.problems import Refusal
from webapp.formats.streaming import CHUNK_BYTES
from webapp.simulations.gold import story
from webapp.simulations.gold.reports import missions
from webapp.simulations.gold.reports.size import USE_MISSIONS, refuse_if_larger
from webapp.simulations.gold.schedule import BEFORE_START, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary, summarise

EXCEL_ROWS = 1_048_576
EXCEL_CELL_LENGTH = 32_767

Row = Sequence[str | float]


def write(schedule: Schedule, title: str) -> Iterator[bytes]:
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
    summary = summarise(schedule)
    # A workbook is a ZIP, which can't be sent until it is whole; on disk it at least takes no memory.
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.xlsx")
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": folder})
        _add_sheet(workbook, "Summary", _summary_rows(schedule, summary, title), width=26)
        _add_sheet(workbook, "Days", _day_rows(schedule))
        _add_sheet(workbook, "Missions", _mission_rows(schedule)).set_column(4, 4, 50)
        _add_sheet(workbook, "Dwarves", _dwarf_rows(summary)).set_column(0, 0, 26)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        with path.open("rb") as file:
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")


def _add_sheet(workbook: Workbook, name: str, rows: Iterable[Row], width: int = 14) -> "Workbook.worksheet_class":
    sheet = workbook.add_worksheet(name)
    header = workbook.add_format({"bold": True, "bg_color": "#F6E3A1"})
    share = workbook.add_format({"num_format": "0.0%"})
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows):
        if number == 0:
            for column in range(len(row)):
                sheet.set_column(column, column, width)
        for column, value in enumerate(row):
            if not isinstance(value, str):
                sheet.write_number(number, column, value, share if isinstance(value, float) else None)
            elif value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter takes such a string for its own markup and would write it unescaped.
                sheet.write_rich_string(number, column, value[0], value[1], value[2:])
            else:
                sheet.write_string(number, column, value, header if number == 0 else None)
    return sheet


def _summary_rows(schedule: Schedule, summary: Summary, title: str) -> Iterator[Row]:
    config = schedule.calendar.rules_on(BEFORE_START)
    figures: dict[str, str | int] = {
        "Item": "Value",
        "Run": title,
        "Last day" if schedule.today is None else "Played up to day": schedule.last_day,
        "Total coins": schedule.total_coins,
        "Missions": len(schedule),
        "Dwarves": len(config.dwarves),
        "Dwarves who never worked": len(summary.never_worked),
        "Pots": len(config.pots),
        "Days that pots waited": summary.days_waited,
        "Team size": config.team_size,
        "Rest days": config.rest_days,
        "Pot order": config.pot_order,
        "Crew": config.crew,
    }
    yield from figures.items()
    for change in schedule.calendar.changes:
        yield f"From day {change.day}", story.changed(change)


def _day_rows(schedule: Schedule) -> Iterator[Row]:
    yield ("Day", "Teams back", "Teams sent", "Pots waiting", "In pots", "In hand", "Vault")
    for day in range(schedule.last_day + 1):
        now = Snapshot(schedule, day)
        yield (day, len(now.returns), len(now.departures), now.pots_waiting, now.in_pots, now.in_hand, now.vault)


def _mission_rows(schedule: Schedule) -> Iterator[Row]:
    yield [column.capitalize() for column in missions.COLUMNS]
    yield from missions.rows(schedule)


def _dwarf_rows(summary: Summary) -> Iterator[Row]:
    yield ("Dwarf", "Trips", "Days away", "Coins", "Share")
    for dwarf in summary.dwarves:
        yield (dwarf.name, dwarf.trips, dwarf.days_away, dwarf.coins, dwarf.share)
