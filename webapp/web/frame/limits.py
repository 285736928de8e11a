"""What one visitor may store. Limits go by cookie, not by address, so a class behind one router counts as many."""

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.storage.usage import usage_of
from webapp.web.frame.visitor import owner, store

MAX_RUNS = 500
MAX_STORED_BYTES = 200 * MEGABYTE


def refuse_if_full(more_bytes: int, more_runs: int = 0) -> None:
    """Raise a Refusal if storing this much more would take the visitor over their limit of bytes or of runs."""
    usage = usage_of(store().engine, owner())
    if more_runs and usage.runs + more_runs > MAX_RUNS:
        raise Refusal.because(
            f"You have reached the limit of {count(MAX_RUNS, 'run')}. Delete some under “Your runs” first."
        )
    if usage.bytes + more_bytes > MAX_STORED_BYTES:
        limit = MAX_STORED_BYTES // MEGABYTE
        raise Refusal.because(f"Your runs would take more than the limit of {limit} MB. Delete a large one first.")
