"""Who is asking, and the runs that they may see."""

import re
from typing import Any

from flask import abort, current_app, g, session

from webapp.storage import upgrades
from webapp.storage.owners import Owners, new_id
from webapp.storage.store import Run, RunStore
from webapp.web.frame.replies import from_htmx


def store() -> RunStore:
    runs: RunStore = current_app.extensions["runs"]
    return runs


def owners() -> Owners:
    return Owners(store().engine)


def browser() -> str:
    """The id in the cookie, made on the first visit. It is all that ties a browser to its runs."""
    if "owner" not in session:
        session["owner"], session.permanent = new_id(), True
    session.modified |= not from_htmx()  # whole pages renew it
    return str(session["owner"])


def owner() -> str:
    if "owner" not in g:
        g.owner = owners().of(browser())
    return str(g.owner)


def own_run(run_id: str, simulation: str | None = None) -> Run:
    """Someone else's run looks just like one that doesn't exist."""
    is_an_id = re.fullmatch("[0-9a-f]{16}", run_id)
    return _usable(store().find(browser(), run_id, by_browser=True) if is_an_id else None, simulation)


def is_share_key(run_id: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", run_id) is not None


def visible_run(run_id: str, simulation: str | None = None) -> Run:
    """The visitor's own, or one whose share key stands in the place of its id."""
    if not is_share_key(run_id):
        return own_run(run_id, simulation)
    run: Run = _usable(store().find_shared(run_id), simulation)
    g.shared_run = run
    return run


def use_share_key_in_urls(_endpoint: str, values: dict[str, Any]) -> None:
    """Every address that a viewer's page builds for the run goes by its share key too."""
    if "run_id" in values and "shared_run" in g and values["run_id"] == g.shared_run.id:
        values["run_id"] = g.shared_run.share_key


def refuse_if_shared(run: Run) -> None:
    if run.is_read_only:
        abort(403)


def _usable(run: Run | None, simulation: str | None) -> Run:
    if run is None or simulation not in (None, run.simulation):
        abort(404)
    if run.format_version > upgrades.FORMAT_VERSION or run.simulation not in current_app.extensions["simulations"]:
        abort(409, "This run was made by a newer Gold Fetchers. Upgrade this one to open it.")
    return run
