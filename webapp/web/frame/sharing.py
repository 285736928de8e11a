"""Share, copy, export and import runs."""

import zlib

from flask import Blueprint, current_app, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal, describe
from webapp.storage.export import MAX_EXPORT_BYTES, read_export, write_export
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.admission import BYTES_PER_SECOND, admit
from webapp.web.frame.inheritance import passed_on
from webapp.web.frame.new_runs import back_to_run, go_to_run, new_run
from webapp.web.frame.replies import download
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.uploads import large_upload, receive
from webapp.web.frame.visitor import own_run, store, visible_run

blueprint = Blueprint("sharing", __name__)


@blueprint.post("/runs/<run_id>/share")
def share(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    store().share(run)
    flash("The link is ready.", "shared")
    return back_to_run(run)


@blueprint.post("/runs/<run_id>/revoke")
def revoke(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    store().revoke(run)
    flash("The link is revoked. It no longer opens this run.")
    return back_to_run(run)


@blueprint.get("/runs/<run_id>/export")
def export(run_id: str) -> ResponseReturnValue:
    run = visible_run(run_id)
    return download([write_export(_export_of(run)).encode()], run.title, " run.json", "application/json")


@blueprint.post("/runs/<run_id>/copy")
def copy(run_id: str) -> ResponseReturnValue:
    original, at = visible_run(run_id), request.form.get("at", type=int)
    kept = passed_on("copy", _export_of(original), is_shared=original.is_read_only, at=at)
    run = _store_as_own(kept, "This is your own copy.")
    if at is not None:
        simulation_of(run).go_to(run, at)
    return go_to_run(run)


@blueprint.get("/import")
def import_form() -> ResponseReturnValue:
    return render_template("import.html", most_bytes=MAX_EXPORT_BYTES)


@blueprint.post("/import")
@large_upload(MAX_EXPORT_BYTES)
def import_run() -> ResponseReturnValue:
    try:
        text = receive(request.files.get("run"), None, if_missing="Choose a file first.", limit=MAX_EXPORT_BYTES).text
        try:
            return go_to_run(_store_as_own(passed_on("import", read_export(text)), "The run is imported."))
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError, zlib.error):
            raise Refusal.because("The file is damaged: what it holds is not a run that can be replayed.") from None
    except Refusal as refusal:
        return render_template("import.html", most_bytes=MAX_EXPORT_BYTES, refusal=refusal), 422


def _export_of(run: Run) -> Export:
    sizes = store().part_sizes(run)
    wanted = simulation_of(run).exported_parts(run, list(sizes))
    admit((len(run.config) + sum(sizes[part] for part in wanted)) / BYTES_PER_SECOND)
    return store().export(run, wanted)


def _store_as_own(found: Export, message: str) -> Run:
    if found.simulation not in current_app.extensions["simulations"]:
        raise Refusal.because(f"There is no simulation {describe(found.simulation)} here. A newer version may have it.")
    checked, progress = current_app.extensions["simulations"][found.simulation].check_import(found)
    run = new_run(
        checked.simulation, checked.title, checked.config, checked.state, progress, checked.parts, checked.seed
    )
    flash(message)
    return run
