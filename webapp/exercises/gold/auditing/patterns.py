"""Describe what is true of a whole output, for when no known mistake explains it."""

from collections.abc import Iterator

from webapp.exercises.gold.auditing.audit import ASPECTS, Audit
from webapp.formats.words import count, listing

_MEANINGS = {
    "format": "how it is written",
    "returns": "the days on which teams come back",
    "rest": "how long dwarves stay at home",
    "teams": "who leaves for which pot",
    "vault": "the loads and their sum",
    "ending": "the last day",
}
ASPECT_WORDS = {aspect: f"{aspect} ({meaning})" for aspect, meaning in _MEANINGS.items()}


def patterns(audit: Audit, aspects: dict[str, bool | None]) -> list[str]:
    """List in sentences what the audit found over the whole output: regular errors, broken aspects and right ones."""
    found = list(_trip_patterns(audit)) if audit.today else []
    for aspect in ASPECTS:
        if (times := audit.broken[aspect]) and aspect not in ("format", "ending"):
            first = next(fault.day for fault in audit.faults if fault.aspect == aspect)
            when = f"only once, on day {first}" if times == 1 else f"{times:,} times, from day {first} on"
            found.append(f"A rule about the {ASPECT_WORDS[aspect]} is broken {when}.")
    if holding := [aspect for aspect in ASPECTS if aspects[aspect]]:
        found.append(f"These are right: {listing(holding)}.")
    return found or ["Not even its first day can be made out, so begin with how a day is written."]


def _trip_patterns(audit: Audit) -> Iterator[str]:
    """Yield a sentence for each error that holds for all trips, such as "Every trip that ends is 1 day too long"."""
    config, trips = audit.config, audit.trips
    errors = {trip.returned - trip.left - config.pots[trip.pot].days for trip in trips if trip.returned is not None}
    if not trips:
        yield "No team ever leaves."
    elif not errors and audit.broken["returns"]:
        yield "No team ever comes back."
    elif len(errors) == 1 and (error := errors.pop()):
        yield f"Every trip that ends is {count(abs(error), 'day')} too {'long' if error > 0 else 'short'}."
    if len(sizes := {len(trip.team) for trip in trips}) == 1 and (size := sizes.pop()) != config.team_size:
        yield f"Every team has {count(size, 'dwarf')}, where it should have {config.team_size:,}."
    if trips and trips[-1].left < audit.today // 2 and audit.done_on is None:
        yield f"No team leaves after day {trips[-1].left}."
    if "vault" in audit.shown and not audit.vaults:
        yield "The vault stays at 0."
