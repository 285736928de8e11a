"""Create a run, name it, and send the browser to it."""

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
    stored = as_stored(config)
    refuse_if_full(len(stored) + sum(map(len, (parts or {}).values())), more_runs=1)
    return store().create(browser(), simulation, title, stored, state, progress, parts, seed)


def edited_title(title: str) -> str:
    """The title itself if none of the visitor's runs has it, or else the first free one of its edits."""
    base, taken = re.sub(r" \(edited( \d+)?\)$", "", title)[:85], store().titles(owner())
    candidates = chain([title, f"{base} (edited)"], (f"{base} (edited {number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def go_to_run(run: Run) -> Response:
    return go_to(url_for("runs.show", run_id=run.id))


def back_to_run(run: Run) -> Response:
    """To the page of the run that the visitor was on."""
    address = url_for("runs.show", run_id=run.id)
    return go_back(address, within=address)
