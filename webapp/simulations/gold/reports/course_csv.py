"""The course's report: per day, which pots had a team come back, who was sent to each, and the vault."""

from collections.abc import Iterator

from webapp.formats.spreadsheet import text_cell
from webapp.formats.streaming import utf8_chunks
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
    config = schedule.config
    pot_count = len(config.pots)
    cells = [f"{text_cell(name)}," for name in config.dwarves]
    quiet_day = ["false,"] * pot_count + ["," * config.team_size] * pot_count
    for day in range(schedule.last_day + 1):
        row = quiet_day.copy()
        for index in schedule.returning(day):
            row[schedule.pots[index]] = "true,"
        for index in schedule.leaving(day):
            team = schedule.teams[schedule.team_numbers[index]]
            row[pot_count + schedule.pots[index]] = "".join([cells[dwarf] for dwarf in team])
        yield f"{day},{''.join(row)}{schedule.vault.by(day)}\n"
