"""The course's CSV report. A day's row has the pots whose teams came back, the dwarves sent to each, and the vault."""

from collections.abc import Callable, Iterator

from webapp.formats.spreadsheet import csv_lines, escape_formula, line_writer
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.entries import daily_entries
from webapp.simulations.gold.reports.size import name_bytes, refuse_if_larger
from webapp.simulations.gold.schedule import Entry, Schedule


def write(schedule: Schedule, _title: str) -> Iterator[bytes]:
    """Write the course's CSV report as chunks of bytes, or raise a Refusal if it would be too large."""
    refuse_if_larger(size(schedule))
    return utf8_chunks(rows(schedule))


def size(schedule: Schedule) -> int:
    """Estimate the report's size in bytes. The estimate is never too low."""
    config = schedule.config
    row = len(f"{schedule.last_day},{schedule.total_coins}\n") + len(config.pots) * (len("false,") + config.team_size)
    return (schedule.last_day + 1) * row + name_bytes(schedule, [line[:-1] for line in csv_lines(zip(config.dwarves))])


def rows(schedule: Schedule) -> Iterator[str]:
    """Yield the report's CSV line for each day."""
    return map(day_writer(schedule.config), daily_entries(schedule))


def day_writer(config: Config) -> Callable[[Entry], str]:
    """Make a function that formats one day of this company as a line of the CSV report."""
    pot_count, size = len(config.pots), config.team_size
    names, write = [escape_formula(name) for name in config.dwarves], line_writer()
    quiet_day = ["false"] * pot_count + [""] * (size * pot_count)

    def write_day(entry: Entry) -> str:
        """Format one day as a line of the CSV report."""
        row = [entry.day, *quiet_day, entry.vault]
        for mission in entry.returns:
            row[1 + mission.pot] = "true"
        for pot, team, *_ in entry.departures:
            start = 1 + pot_count + pot * size
            row[start : start + len(team)] = [names[dwarf] for dwarf in team]
        return write(row)

    return write_day
