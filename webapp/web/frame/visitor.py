"""Who is asking, and the runs that they may see."""

import re
from typing import Any

from flask import abort, current_app, g, session

from webapp.storage import upgrades
from webapp.storage.owners import Owners, new_owner
from webapp.storage.store import Run, RunStore
from webapp.web.frame.replies import from_htmx


def store() -> RunStore:
    runs: RunStore = current_app.extensions["runs"]
    return runs


def owners() -> Owners:
    return Owners(store().engine)


def owner() -> str:
    """The visitor's id, made on their first visit. It is all that ties a browser to its runs."""
    if "owner" not in g:
        become(owners().current(session["owner"]) if "owner" in session else new_owner())
    return str(g.owner)


def become(its_owner: str) -> None:
    g.owner = its_owner
    if session.get("owner") != its_owner or not from_htmx():  # whole pages renew the cookie
        session["owner"], session.permanent = its_owner, True


def own_run(run_id: str, simulation: str | None = None) -> Run:
    """Someone else's run looks just like one that doesn't exist."""
    if not re.fullmatch("[0-9a-f]{16}", run_id):
        abort(404)
    # A click goes by the cookie alone, which saves it a query.
    run = from_htmx() and store().find(session.get("owner", ""), run_id)
    return _usable(run or store().find(owner(), run_id), simulation)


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
