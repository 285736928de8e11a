"""The course's report: per day, which pots had a team come back, who was sent to each, and the vault."""

from collections.abc import Callable, Iterator

from webapp.formats.spreadsheet import text_cell
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.daybook import Entry, daybook
from webapp.simulations.gold.reports.size import name_bytes, refuse_if_larger
from webapp.simulations.gold.schedule import Schedule


def write(schedule: Schedule, _title: str) -> Iterator[bytes]:
    refuse_if_larger(size(schedule))
    return utf8_chunks(rows(schedule))


def size(schedule: Schedule) -> int:
    """An upper bound, off only by the digits of the early days and totals."""
    config = schedule.config
    row = len(f"{schedule.last_day},{schedule.total_coins}\n") + len(config.pots) * (len("false,") + config.team_size)
    return (schedule.last_day + 1) * row + name_bytes(schedule, [text_cell(name) for name in config.dwarves])


def rows(schedule: Schedule) -> Iterator[str]:
    return map(day_writer(schedule.config), daybook(schedule))


def day_writer(config: Config) -> Callable[[Entry], str]:
    pot_count, size = len(config.pots), config.team_size
    cells = [f"{text_cell(name)}," for name in config.dwarves]
    quiet_day = ["false,"] * pot_count + ["," * size] * pot_count

    def write_day(entry: Entry) -> str:
        row = quiet_day.copy()
        for pot, _, _ in entry.returns:
            row[pot] = "true,"
        for pot, team in entry.departures:
            row[pot_count + pot] = "".join([cells[dwarf] for dwarf in team]) + "," * (size - len(team))
        return f"{entry.day},{''.join(row)}{entry.vault}\n"

    return write_day
