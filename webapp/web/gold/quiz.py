"""Quiz me: one student predicts a day of a run. The day and the answer are kept only in the address."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request

from webapp.exercises.gold.predicting.questions import next_day_to_ask_about, question_after
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.visitor import visible_run
from webapp.web.gold.scene import scene_of
from webapp.web.gold.stored import KEY, load
from webapp.web.gold.view import View

blueprint = Blueprint("quiz", __name__)


@blueprint.get("/runs/<run_id>/quiz/<int:day>")
def show(run_id: str, day: int) -> str:
    """Ask about a day. With `?answer=`, play that day, and say whether the answer was right."""
    schedule = load(run := visible_run(run_id, KEY)).schedule
    if day > schedule.last_day:
        abort(404)
    question, chosen = question_after(schedule, day - 1), request.args.get("answer", type=int)
    view = View.read(schedule.config, request.args)
    if question and chosen is not None and 0 <= chosen < len(question.answers):
        view = replace(view, choices={**view.choices, "answer": chosen})
    else:
        chosen = None
    return render_template(
        "gold/_quiz.html" if from_htmx() else "gold/quiz.html",
        run=run,
        view=view,
        question=question,
        chosen=chosen,
        scene=scene_of(run, day - 1 if chosen is None else day, view, is_asking=chosen is None),
        next_day=None if question and chosen is None else next_day_to_ask_about(schedule, day),
    )
