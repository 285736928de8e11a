"""The routes of the check pages. They serve every exercise, and know it only through its `CheckPage`."""

from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.checking.records import Check
from webapp.checking.verdicts import worst_verdict
from webapp.formats import workbook
from webapp.formats.archives import MAX_FILES
from webapp.formats.problems import Refusal
from webapp.formats.spreadsheet import XLSX_MEDIA_TYPE
from webapp.marking.tables import table_edits
from webapp.storage import checks
from webapp.storage.store import Run
from webapp.web.frame import check_jobs
from webapp.web.frame.check_page import CheckPage, posted_uploads
from webapp.web.frame.check_table import Table
from webapp.web.frame.replies import download, download_csv, go_to
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import own_run, store

blueprint = Blueprint("checks", __name__)
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(max_files=MAX_FILES))
blueprint.add_app_template_filter(worst_verdict)


def form_blueprint(page_type: type[CheckPage[Any]], path: str) -> Blueprint:
    """Make the blueprint that shows an exercise's check form at this path, and takes its posts."""
    forms = Blueprint("check", page_type.__module__)
    forms.add_url_rule(path, "form", lambda: render(page_type(), None))
    forms.add_url_rule(path, "start", lambda: _start(page_type()), methods=["POST"])
    return forms


def _start(page: CheckPage[Any]) -> ResponseReturnValue:
    """Check the posted outputs. With the field `merge`, they are late work for the chosen run's class."""
    try:
        subject, uploads = page.read_form()
        run = subject.picked_run
        table = Table.of(run) if request.form.get("merge") else None
        if run and table and table.check.is_class:
            _refuse_more_late_work(table)
            if page.options_type.model_validate(table.check.options) != subject.options:
                raise Refusal.because("The table was checked with other settings. Choose the same for late work.")
            check_jobs.start_late_work(run, table.check, subject, uploads, adds_if_sure=True)
        else:
            run = check_jobs.start_check(subject, uploads)
    except Refusal as refusal:
        return render(page, own_run(page.posted_tab(), page.name) if page.posted_tab() else None, refusal=refusal), 422
    return go_to(url_for("checks.show", run_id=run.id))


@blueprint.get("/runs/<run_id>/check")
def show(run_id: str) -> ResponseReturnValue:
    """Show a run's Check tab."""
    page = _page_of(run := own_run(run_id))
    return page.page_instead(run) or render(page, run)


@blueprint.post("/runs/<run_id>/check")
def change(run_id: str) -> ResponseReturnValue:
    """Take late work for a class's table, or do to the check what the field `action` says."""
    page, table = _page_of(run := own_run(run_id)), Table.of(run)
    if table and request.form.get("action") == "correct":
        return _correct(page, run, table)
    if not table or not table.check.is_class:
        abort(404)
    if "action" not in request.form:
        return _take_late_work(page, run, table)
    try:
        if request.form.get("revision", type=int) != table.check.revision or table.is_working:
            raise checks.Outdated
        flash(_do_action(run, table.check), "check")
    except Refusal as refusal:
        return render(page, run, table_refusal=refusal), 422
    # htmx follows this too, and swaps the table in from the page that it leads to.
    return redirect(url_for(".show", run_id=run.id, page=request.args.get("page", type=int)), 303)


def _take_late_work(page: CheckPage[Any], run: Run, table: Table) -> ResponseReturnValue:
    """Start judging the posted outputs as late work, with the options that the class was checked with."""
    try:
        _refuse_more_late_work(table)
    except Refusal as refusal:  # the page may be older than that work, so it gets the table as it is now
        return render(page, run, table_refusal=refusal), 422, {"HX-Retarget": "#work", "HX-Reselect": "#work"}
    try:
        uploads = posted_uploads({"Pasted output": request.form.get("text")})
        subject = page.subject_of(run, page.options_type.model_validate(table.check.options), uploads)
        check_jobs.start_late_work(run, table.check, subject, uploads, adds_if_sure=False)
    except Refusal as refusal:
        return render(page, run, refusal=refusal), 422
    return go_to(url_for(".show", run_id=run.id))


def _refuse_more_late_work(table: Table) -> None:
    """Raise a Refusal if the table's job is still working, or if earlier late work still waits to be added."""
    if table.is_working:
        raise Refusal.because("The class is still being checked. Add the late work once that has ended.")
    if table.check.late_rows:
        raise Refusal.because("Other late work is waiting on the run’s Check tab. Add or discard that first.")


def _do_action(run: Run, check: Check) -> str:
    """Do the posted action: undo, discard, add, rename or remove. Returns a few words that say it is done."""
    form, engine = request.form, store().engine
    row = next((row for row in check.rows if row.number == form.get("row", type=int)), None)
    match form["action"]:
        case "undo" if check.last_change:
            checks.undo(engine, run, check.revision)
            return "The change is undone."
        case "discard" if check.late_rows:
            checks.discard_late_work(engine, run, check.revision)
            return "The late work is discarded."
        case "add" if check.late_rows:
            edit = table_edits.add_late_work(check, _posted_answers(check))
        case "rename" if row:
            edit = table_edits.rename(check, row, form.get("title", ""))
        case "remove" if row:
            edit = table_edits.remove(row)
        case _:
            abort(400, "The table has no such action or row.")
    checks.apply(engine, run, check.revision, edit)
    return "Saved."


def _correct(page: CheckPage[Any], run: Run, table: Table) -> ResponseReturnValue:
    """Judge the chosen output again with the posted corrections, and store the result."""
    try:
        if request.form.get("revision", type=int) != table.check.revision or table.is_working:
            raise checks.Outdated
        number = table.chosen or abort(400, "The check has no such file.")
        row = next(line.row for line in table.lines if number in line.results)
        position = number - min(first for line in table.lines if line.row is row for first in line.results)
        result = page.corrected(run, page.options_type.model_validate(table.check.options), row.results[position])
        checks.apply(store().engine, run, table.check.revision, table_edits.replace_result(row, position, result))
    except checks.Outdated:  # what was typed is dropped, as it may be for another output
        outdated = Refusal.because("The check has changed since that page was shown. Here it is as it is now.")
        return render(page, run, table_refusal=outdated), 422
    except Refusal as refusal:
        return render(page, run, correction_refusal=refusal), 422
    flash(request.form["part"], "corrected")  # the part of the output that the page then shows
    return redirect(url_for(".show", run_id=run.id, file=number), 303)


def _posted_answers(check: Check) -> dict[int, table_edits.Answer]:
    """The answers that the preview's form has posted, by the numbers of the late rows.

    Empty if the form was made for another revision, as its numbers may mean other rows by now.
    """
    form = request.form
    return {
        late.number: table_edits.Answer(form[f"whose-{late.number}"], form.get(f"name-{late.number}", ""))
        for late in check.late_rows
        if f"whose-{late.number}" in form and form.get("revision", type=int) == check.revision
    }


def _page_of(run: Run) -> CheckPage[Any]:
    """The check page of a run's simulation. Ends the request with 404 if the simulation has none."""
    return (simulation_of(run).check_page or abort(404))()


def render(page: CheckPage[Any], run: Run | None, **refusals: Refusal) -> str:
    """Render a run's Check tab, or without a run the exercise's general page.

    `refusal` is shown in the upload form, `table_refusal` above the table, and `correction_refusal` in the form that
    posted a correction.
    """
    table = Table.of(run)
    options = page.options_type.model_validate(table.check.options) if table else None
    context = page.context(run, options) | refusals | ({"run": run} if run else {})
    answers = _posted_answers(table.check) if table else {}
    return render_template("check/page.html", exercise=page, table=table, options=options, answers=answers, **context)


@blueprint.get("/runs/<run_id>/check.csv")
def as_csv(run_id: str) -> Response:
    """Download a check's verdicts as CSV."""
    table = Table.of(run := own_run(run_id)) or abort(404)
    rows = table.exercise.table_rows(table.results, table.unchecked)
    return download_csv(rows, run.title, _file_name_ending(table, "csv"))


@blueprint.get("/runs/<run_id>/check.xlsx")
def as_workbook(run_id: str) -> Response:
    """Download a check's verdicts and its commonest mistakes as an Excel workbook."""
    table = Table.of(run := own_run(run_id)) or abort(404)
    rows = table.exercise.table_rows(table.results, table.unchecked)
    sheets = (
        workbook.Sheet("Verdicts", rows, {0: 50, 3: 28, 4: 80, 5: 26}),
        workbook.Sheet("Mistakes", [("mistake", f"{table.noun}s"), *table.common], {0: 28}),
    )
    return download(workbook.chunks(*sheets), run.title, _file_name_ending(table, "xlsx"), XLSX_MEDIA_TYPE)


def _file_name_ending(table: Table, extension: str) -> str:
    """What follows the run's title in the name of a download. It says if some files are unchecked."""
    return f" verdicts{' (unfinished)' if table.unchecked else ''}.{extension}"
