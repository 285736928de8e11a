"""The teacher's form: make an assignment or change one, with a preview of its example."""

from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from webapp.checking.assignment import Assignment
from webapp.exercises.assignment_file import read_assignment, write_assignment
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.storage.store import Run
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.frame.uploads import receive
from webapp.web.frame.visitor import own_run
from webapp.web.teach import pictures, slow_work, stored
from webapp.web.teach.form import MAX_TOML_LENGTH, SETTINGS, AssignmentForm

blueprint = Blueprint("editor", __name__)


@blueprint.get("/teach")
@blueprint.get("/teach/<assignment_id>")
def show(assignment_id: str = "") -> str:
    """Show the form for a new assignment, or for one of the visitor's own."""
    run = own_run(assignment_id, stored.KEY) if assignment_id else None
    return _page(AssignmentForm.showing(stored.task_of(run).assignment if run else Assignment(exercise="gold")), run)


@blueprint.post("/teach")
@blueprint.post("/teach/<assignment_id>")
def save(assignment_id: str = "") -> ResponseReturnValue:
    """Store the posted assignment and open its class's page. With `?preview`, only show its example."""
    run, form = own_run(assignment_id, stored.KEY) if assignment_id else None, AssignmentForm()
    if "preview" in request.args:
        return render_template("teach/_live.html", form=form, **_preview(form)) if from_htmx() else _page(form, run)
    try:
        task = Task(form.assignment())
        slow_work.materials(write_assignment(task.assignment))  # so that no class gets a link without a kit
        if run:
            stored.update(run, task, request.form.get("revision", -1, type=int))
            flash("The assignment is saved. Students who have the kit must download it again.")
        return go_to(stored.class_link(run or stored.create(task)))
    except Refusal as refusal:
        return _page(form, run, problems=form.show_problems(refusal), is_refused=True), 422


@blueprint.post("/teach/file")
def open_file() -> ResponseReturnValue:
    """Fill the form from an uploaded or pasted assignment file, or show the file's problems."""
    text = request.form.get("text", "")
    try:
        missing = "Choose a file or paste its text first."
        text = receive(request.files.get("file"), text, if_missing=missing, limit=MAX_TOML_LENGTH).text
        return _page(AssignmentForm.showing(read_assignment(text)), None, is_from_a_file=True)
    except Refusal as refusal:
        return _page(AssignmentForm(formdata=None), None, text=text, refusal=refusal), 422


def _page(form: AssignmentForm, run: Run | None, **context: Any) -> str:
    """Render the form's page. It has a preview, unless the context has the form's problems already."""
    context |= {} if "problems" in context else _preview(form)
    return render_template("teach/editor.html", form=form, edited=run, settings=SETTINGS, **context)


def _preview(form: AssignmentForm) -> dict[str, Any]:
    """What the preview shows: a picture of the example, or else the handout, or else the form's problems."""
    try:
        task = Task(form.assignment())
        if timelines := pictures.gold_timelines(task):
            return {"timelines": timelines}
        if steps := pictures.life_steps(task):
            return {"life_steps": steps}
        return {"handout": slow_work.handout_fragment(write_assignment(task.assignment))}
    except Refusal as refusal:
        return {"problems": form.show_problems(refusal)}
