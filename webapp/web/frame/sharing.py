"""The routes that share, copy, export and import runs."""

import zlib

from flask import Blueprint, current_app, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal, describe
from webapp.storage.export import MAX_EXPORT_BYTES, read_export, write_export
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.admission import BYTES_PER_SECOND, admit
from webapp.web.frame.inheritance import inherited_export
from webapp.web.frame.new_runs import back_to_run, go_to_run, new_run
from webapp.web.frame.replies import download
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.uploads import large_upload, receive
from webapp.web.frame.visitor import own_run, store, visible_run

blueprint = Blueprint("sharing", __name__)


@blueprint.post("/runs/<run_id>/share")
def share(run_id: str) -> ResponseReturnValue:
    """Create the link that lets other people view the visitor's run."""
    run = own_run(run_id)
    store().share(run)
    flash("The link is ready.", "shared")
    return back_to_run(run)


@blueprint.post("/runs/<run_id>/revoke")
def revoke(run_id: str) -> ResponseReturnValue:
    """Revoke the link that lets other people view the visitor's run."""
    run = own_run(run_id)
    store().revoke(run)
    flash("The link is revoked. It no longer opens this run.")
    return back_to_run(run)


@blueprint.get("/runs/<run_id>/export")
def export(run_id: str) -> ResponseReturnValue:
    """Download a run as a JSON file that can be imported again."""
    run = visible_run(run_id)
    return download([write_export(_export_of(run)).encode()], run.title, " run.json", "application/json")


@blueprint.post("/runs/<run_id>/copy")
def copy(run_id: str) -> ResponseReturnValue:
    """Copy a run into the visitor's own runs, and open the copy. A posted `at` moves it to that day, step or move."""
    original, at = visible_run(run_id), request.form.get("at", type=int)
    kept = inherited_export("copy", _export_of(original), is_shared=original.is_read_only, at=at)
    run = _store_as_own(kept, "This is your own copy.")
    if at is not None:
        simulation_of(run).move_copy_to(run, at)
    return go_to_run(run)


@blueprint.get("/import")
def import_form(refusal: Refusal | None = None) -> str:
    """Show the form for importing a run, with the reason why the last file was refused, if it was."""
    return render_template("import.html", max_bytes=MAX_EXPORT_BYTES, refusal=refusal)


@blueprint.post("/import")
@large_upload(MAX_EXPORT_BYTES)
def import_run() -> ResponseReturnValue:
    """Store the uploaded export as a new run and open it, or show why the file is refused."""
    try:
        text = receive(request.files.get("run"), None, if_missing="Choose a file first.", limit=MAX_EXPORT_BYTES).text
        try:
            return go_to_run(_store_as_own(inherited_export("import", read_export(text)), "The run is imported."))
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, zlib.error):
            raise Refusal.because("The file is damaged: what it holds is not a run that can be replayed.") from None
    except Refusal as refusal:
        return import_form(refusal), 422


def _export_of(run: Run) -> Export:
    """Read from the database everything of a run that goes into an export or a copy."""
    sizes = store().part_sizes(run)
    wanted = simulation_of(run).exported_parts(run, list(sizes))
    admit((len(run.config) + sum(sizes[part] for part in wanted)) / BYTES_PER_SECOND)
    return store().export(run, wanted)


def _store_as_own(exported: Export, message: str) -> Run:
    """Check an exported run, store it as a new run of the visitor's, and show `message` on the next page."""
    simulations, key = current_app.extensions["simulations"], exported.simulation
    if key not in simulations:
        raise Refusal.because(f"There is no simulation {describe(key)} here. A newer version may have it.")
    checked, progress = simulations[key].check_import(exported)
    run = new_run(
        checked.simulation, checked.title, checked.config, checked.state, progress, checked.parts, checked.seed
    )
    flash(message)
    return run
