"""The files of a large run that are built in a child process.

Each function takes the run's saved form and a request, and returns the file's bytes in chunks.
"""

from collections.abc import Iterable
from typing import Any

from webapp.formats import mapped
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.saved import load_schedules, replay_manual_run
from webapp.simulations.gold.summary import Summary


def indexed_run(saved: dict[str, Any], _request: dict[str, Any]) -> Iterable[bytes]:
    """Serialize a run's schedule, its summary and the manager's schedule, with all their indexes built."""
    schedule, manager = load_schedules(saved)
    for each in {schedule, manager}:
        each.build_indexes()
    return mapped.dump((schedule, Summary(schedule), manager))


def report(saved: dict[str, Any], request: dict[str, Any]) -> Iterable[bytes]:
    """Write a run's report in the requested format."""
    moves = request["moves"]
    schedule = load_schedules(saved)[0] if moves is None else replay_manual_run(saved, moves).schedule
    return FORMATS[request["format"]].write(schedule, request["title"])
