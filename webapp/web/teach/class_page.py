"""The page that a class gets: the handout, the example, the kit and a check. Its teacher also sees a panel on top."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.kits.which_example import CANT_TELL
from webapp.simulations.gold import story
from webapp.simulations.gold.schedule import BEFORE_START
from webapp.storage.store import Run
from webapp.web.frame.replies import download, from_htmx, go_to, requested_format
from webapp.web.frame.uploads import file_name
from webapp.web.frame.visitor import owner, visible_run
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import Loaded
from webapp.web.gold.view import View
from webapp.web.gold.watch import destination
from webapp.web.teach import pictures, slow_work, stored

_HANDOUT_TYPES = {"html": "text/html", "md": "text/markdown"}

blueprint = Blueprint("class_page", __name__)


def show(run: Run) -> ResponseReturnValue:
    """Show the class's page. Its teacher sees it at the class's address too, so either may be handed out."""
    if not run.is_read_only:
        return redirect(stored.class_link(run))
    if from_htmx():
        return render_template("gold/_own_stage.html", run=run, **_map(run, stored.task_of(run)) or abort(404))
    return _page(run)


def move_example(run: Run) -> ResponseReturnValue:
    """Show another day of the example on the map. The day is kept only in the address."""
    shown = _map(run, stored.task_of(run), is_a_move=True) or abort(404)
    if from_htmx():
        return render_template("gold/_own_stage.html", run=run, **shown)
    return go_to(f"{shown['page_url']}{shown['view'].query()}#example")


@blueprint.post("/runs/<run_id>/results")
def check(run_id: str) -> ResponseReturnValue:
    """Judge a student's files and pasted text, and show the verdict on the class's page."""
    run, pasted = visible_run(run_id, stored.KEY), request.form.get("text", "")
    uploads = [(file_name(file), file.read()) for file in request.files.getlist("output") if file]
    example = request.form.get("example")
    pasted_name = f"pasted text ({example})" if example else "pasted text"  # an example's name in it decides
    try:
        if not uploads and not pasted.strip():
            raise Refusal.because("Choose results.zip or an output first, or paste an output.")
        name = slow_work.judge(run, uploads or [(pasted_name, pasted.replace("\r\n", "\n").encode())])
    except Refusal as refusal:
        if uploads or CANT_TELL not in str(refusal):
            return _page(run, refusal=refusal, pasted=pasted), 422
        question = Refusal.because(f"{CANT_TELL} Choose its example below, and check again.")
        return _page(run, refusal=question, pasted=pasted, examples=slow_work.example_names(stored.text_of(run))), 422
    return go_to(f"{stored.class_link(run)}?checked={name[:8]}#result")  # a new address, so the browser scrolls there


@blueprint.get("/runs/<run_id>/kit")
def kit(run_id: str) -> ResponseReturnValue:
    """Download the kit."""
    run = visible_run(run_id, stored.KEY)
    stored.mark_as_used(run)
    content = slow_work.materials(stored.text_of(run))["kit"]
    return download([content], stored.task_of(run).title, " kit.zip", "application/zip")


def handout(run: Run) -> ResponseReturnValue:
    """Download the handout, as a page to print or as Markdown."""
    kind = requested_format(*_HANDOUT_TYPES)
    content = slow_work.materials(stored.text_of(run))[kind]
    return download([content], stored.task_of(run).title, f" handout.{kind}", _HANDOUT_TYPES[kind])


def assignment_file(run: Run) -> ResponseReturnValue:
    """Download the assignment's file."""
    return download([stored.text_of(run).encode()], "assignment", ".toml", "application/toml")


def _page(run: Run, **context: object) -> str:
    """Render the whole page. After a refused check, `context` has what was pasted and what is wrong."""
    task = stored.task_of(run)
    stored.mark_as_used(run)
    return render_template(
        "teach/class.html",
        run=run,
        task=task,
        is_teacher=run.owner == owner(),
        handout=slow_work.handout_fragment(stored.text_of(run)),
        untested=slow_work.untested_rules(stored.text_of(run)),
        life_steps=pictures.life_steps(task),
        program=None if context else slow_work.latest_verdict(run),
        **_map(run, task),
        **context,
    )


def _map(run: Run, task: Task, *, is_a_move: bool = False) -> dict[str, Any]:
    """What the template needs to draw the requested day of Gold Fetchers' example. Empty if there is no example."""
    if (schedule := pictures.gold_example(task)) is None:
        return {}
    loaded, sent = Loaded(schedule, None, schedule, b""), request.values.to_dict()
    day = destination(loaded, sent, 0) if is_a_move else request.args.get("day", 0, type=int)
    day = max(BEFORE_START, min(day, schedule.last_day))
    view = View.read(schedule.config, sent, day)
    stage = Stage(loaded, day, view)
    return {
        "side": "right",
        "stage": stage,
        "schedule": schedule,
        "now": stage.now,
        "view": view,
        "events": story.events(stage.now),
        "move_url": url_for("runs.move", run_id=run.id),
        "page_url": stored.class_link(run),
    }
