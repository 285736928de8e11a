"""Creates a run, chooses its title, and sends the browser to it."""

import re
from itertools import chain, count
from typing import Any

from flask import url_for
from werkzeug import Response

from webapp.storage.store import Run, as_stored
from webapp.storage.upgrades import Part, State
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.replies import go_back, go_to
from webapp.web.frame.visitor import browser, owner, store


def new_run(
    simulation: str,
    title: str,
    config: dict[str, Any],
    state: State,
    progress: str,
    parts: dict[Part, bytes] | None = None,
    seed: int | None = None,
) -> Run:
    """Store a new run for the visitor. Raises a Refusal if that would take them over their limits."""
    stored = as_stored(config)
    refuse_if_full(len(stored) + sum(map(len, (parts or {}).values())), more_runs=1)
    return store().create(browser(), simulation, title, stored, state, progress, parts, seed)


def unused_title(title: str) -> str:
    """Return the title, with "(edited)" or "(edited 2)" and so on added if one of the visitor's runs has it."""
    base, taken = re.sub(r" \(edited( \d+)?\)$", "", title)[:85], store().titles(owner())
    candidates = chain([title, f"{base} (edited)"], (f"{base} (edited {number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def go_to_run(run: Run) -> Response:
    """Redirect the browser to the run's main page."""
    return go_to(url_for("runs.show", run_id=run.id))


def back_to_run(run: Run) -> Response:
    """Redirect the browser to the page of this run that it came from, or else to the run's main page."""
    address = url_for("runs.show", run_id=run.id)
    return go_back(address, within=address)
