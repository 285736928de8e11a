"""Identifies the visitor who made the request, and finds the runs that they may see."""

import re
from dataclasses import replace
from typing import Any

from flask import abort, current_app, g, session

from webapp.storage import upgrades
from webapp.storage.owners import Owners, new_id
from webapp.storage.store import Run, RunStore
from webapp.web.frame.replies import from_htmx

CLASS_KEY = "class-"  # before a run's id, it opens the run for the members of a live class that is showing it


def store() -> RunStore:
    """Return the app's store of runs."""
    runs: RunStore = current_app.extensions["runs"]
    return runs


def owners() -> Owners:
    """Return the object that reads and changes, in the database, which browsers belong to which owner."""
    return Owners(store().engine)


def browser() -> str:
    """Return this browser's id from its cookie, creating one on the first visit."""
    if "owner" not in session:
        session["owner"], session.permanent = new_id(), True
    session.modified |= not from_htmx()  # whole pages renew it
    return str(session["owner"])


def owner() -> str:
    """Return the id under which this visitor's runs are stored. Browsers that have joined each other share it."""
    if "owner" not in g:
        g.owner = owners().of(browser())
    return str(g.owner)


def own_run(run_id: str, simulation: str | None = None) -> Run:
    """Find one of the visitor's own runs. Ends the request with 404 if it is missing or belongs to someone else."""
    return _require_run(store().find(browser(), run_id, by_browser=True) if is_run_id(run_id) else None, simulation)


def is_run_id(text: str) -> bool:
    """Whether a part of an address can be a run's own id."""
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def is_share_key(run_id: str) -> bool:
    """Whether the id in a run's address is a share key, which lets anyone view the run, and not the run's own id."""
    return re.fullmatch("[0-9a-f]{32}", run_id) is not None


def visible_run(run_id: str, simulation: str | None = None) -> Run:
    """Find a run that the visitor may view: their own by its id, or anyone's, read-only, by its share key."""
    if not is_share_key(run_id):
        return own_run(run_id, simulation)
    g.shared_run = run = _require_run(store().find_shared(run_id), simulation)
    return run


def followed_run(run_id: str, simulation: str | None = None) -> Run:
    """Do as `visible_run`, but accept a class key too. Only the routes that a class needs to watch may use this."""
    if not run_id.startswith(CLASS_KEY):
        return visible_run(run_id, simulation)
    shown_id = run_id.removeprefix(CLASS_KEY)
    run = _require_run(store().find_shown(shown_id, browser()) if is_run_id(shown_id) else None, simulation)
    if current_app.extensions["simulations"][run.simulation].page_shows_the_future:
        abort(404)
    g.shared_run = run = replace(run, share_key=run_id)
    return run


def use_share_key_in_urls(_endpoint: str, values: dict[str, Any]) -> None:
    """Make `url_for` put the share key in place of the run's id, while a shared run is being viewed."""
    if "run_id" in values and "shared_run" in g and values["run_id"] == g.shared_run.id:
        values["run_id"] = g.shared_run.share_key


def refuse_if_shared(run: Run) -> None:
    """End the request with 403 if the run was opened through a share link, and so is read-only."""
    if run.is_read_only:
        abort(403)


def _require_run(run: Run | None, simulation: str | None) -> Run:
    """Return the run. End the request with 404 if it is None or of another simulation, or 409 if it is too new."""
    if run is None or simulation not in (None, run.simulation):
        abort(404)
    if run.format_version > upgrades.FORMAT_VERSION or run.simulation not in current_app.extensions["simulations"]:
        abort(409, "This run was made by a newer Gold Fetchers. Upgrade this one to open it.")
    return run
