"""The run that a student's output describes. It is stored with the check's result, so that it can be watched later."""

from typing import Any

from pydantic import BaseModel

from webapp.exercises.gold.auditing.audit import Audit, Fault
from webapp.simulations.gold.schedule import Day, PotIndex, Team

_MAX_PLACES = 3_000  # the most dwarves on trips that are stored, and the most thefts
_DAYS_PAST_THE_FAULT = 200


class OwnRun(BaseModel, frozen=True):
    """The trips, vault totals, faults and thefts of the run that an output describes, up to `last_day`."""

    last_day: Day
    is_whole: bool  # False if the output goes on after last_day
    trips: list[tuple[PotIndex, Team, Day, Day | None, int]]  # pot, team, left, returned, coins
    vaults: list[tuple[Day, int]]
    faults: list[Fault]
    thefts: list[tuple[Day, PotIndex]] = []


def own_run(audit: Audit) -> dict[str, Any] | None:
    """Extract the fields of an OwnRun from an audit. A long run is cut short some time after its first fault.

    Returns None if no day could be read, or if the first fault comes too late to be included.
    """
    first_fault = audit.faults[0].day if audit.faults else 0
    last_day, places = min(audit.today - 1, first_fault + _DAYS_PAST_THE_FAULT), 0
    for trip in audit.trips:
        if (places := places + len(trip.team) + 1) > _MAX_PLACES:
            last_day = min(last_day, trip.left - 1)
            break
    if len(audit.thefts) > _MAX_PLACES:
        last_day = min(last_day, audit.thefts[_MAX_PLACES][0] - 1)
    if last_day < max(0, min(first_fault, audit.today - 1)):
        return None
    is_whole = last_day == audit.today - 1
    trips = [trip for trip in audit.trips if trip.left <= last_day]
    faults = [fault for fault in audit.faults if is_whole or fault.day <= last_day]
    thefts = [theft for theft in audit.thefts if theft[0] <= last_day]
    return {
        "last_day": last_day,
        "is_whole": is_whole,
        "trips": [(trip.pot, trip.team, trip.left, trip.returned, trip.coins) for trip in trips],
        "vaults": [change for change in audit.vaults if change[0] <= last_day],
        "faults": [fault._replace(day=min(fault.day, last_day)) for fault in faults],
        **({"thefts": thefts} if thefts else {}),
    }
