"""Who is asking, and the runs that are theirs."""

import secrets

from flask import abort, current_app, session

from webapp.runs.store import FORMAT_VERSION, Run, RunStore


def store() -> RunStore:
    runs: RunStore = current_app.extensions["runs"]
    return runs


def owner() -> str:
    """The visitor's id, made on their first visit. It is all that ties a browser to its runs."""
    if "owner" not in session:
        session["owner"] = secrets.token_hex(16)
        session.permanent = True
    return str(session["owner"])


def own_run(run_id: str, simulation: str | None = None) -> Run:
    """Someone else's run looks just like one that doesn't exist."""
    run = store().find(owner(), run_id)
    if run is None or simulation not in (None, run.simulation):
        abort(404)
    if run.format_version > FORMAT_VERSION or run.simulation not in current_app.extensions["simulations"]:
        abort(409, "This run was made by a newer Gold Fetchers. Upgrade this one to open it.")
    return run
