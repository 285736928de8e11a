"""The reports with one record for each mission, as CSV or JSON."""

import json
from collections.abc import Iterator
from itertools import chain

from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.reports.size import name_bytes, refuse_if_larger
from webapp.simulations.gold.rules import RULES
from webapp.simulations.gold.schedule import Schedule

COLUMNS = ("pot", "left", "returned", "coins", "dwarves")


def size(schedule: Schedule) -> int:
    """Estimate the size of the missions CSV in bytes."""
    day, load = schedule.last_day, schedule.calendar.largest_load
    numbers = f"{len(schedule.config.pots)},{day},{day},{load},\n"
    return len(schedule) * len(numbers) + name_bytes(schedule, schedule.config.dwarves, len("; "))


def write_csv(schedule: Schedule, _title: str) -> Iterator[bytes]:
    """Write the missions CSV as chunks of bytes, or raise a Refusal if it would be too large."""
    refuse_if_larger(size(schedule), advice="Use smaller teams or fewer coins.")
    return utf8_chunks(csv_lines(chain([COLUMNS], rows(schedule))))


def rows(schedule: Schedule) -> Iterator[tuple[int, int, int, int, str]]:
    """Yield each mission's pot, day of departure, day of return, coins and dwarves' names."""
    for pot, team, left, returned, coins, _ in schedule:
        yield pot, left, returned, coins, "; ".join([schedule.config.dwarves[dwarf] for dwarf in team])


def write_json(schedule: Schedule, _title: str = "", **more: object) -> Iterator[bytes]:
    """Write the JSON report, with `more` as extra top-level keys. Raises a Refusal if it would be too large."""
    keys_and_quotes = sum(len(f'"{key}": ') for key in COLUMNS) + 12 + 2 * schedule.config.team_size
    refuse_if_larger(size(schedule) + len(schedule) * keys_and_quotes)
    return utf8_chunks(_json_pieces(schedule, more))


def _json_pieces(schedule: Schedule, more: dict[str, object]) -> Iterator[str]:
    """Yield the JSON report's text in pieces: the run's totals and rules, then each mission, and any thefts."""
    config = schedule.config
    head = {
        "last_day": schedule.last_day,
        "total_coins": schedule.total_coins,
        **({"hoard": len(schedule.thefts)} if schedule.calendar.has_dragon else {}),
        **schedule.calendar.start.model_dump(include={*RULES, "changes"}),
        **({} if schedule.today is None else {"completed": False}),
        **more,
    }
    names = [json.dumps(name, ensure_ascii=False) for name in config.dwarves]
    yield json.dumps(head, indent=2).removesuffix("\n}") + ',\n  "missions": ['
    for index, mission in enumerate(schedule):
        yield (
            f'{"," if index else ""}\n    {{"pot": {mission.pot}, "left": {mission.left}, '
            f'"returned": {mission.returned}, "coins": {mission.coins}, '
            f'"dwarves": [{", ".join([names[dwarf] for dwarf in mission.team])}]}}'
        )
    if schedule.calendar.has_dragon:
        yield '\n  ],\n  "thefts": ['
        for index, (day, pot) in enumerate(schedule.thefts):
            yield f'{"," if index else ""}\n    {{"day": {day}, "pot": {pot}}}'
    yield "\n  ]\n}\n"
