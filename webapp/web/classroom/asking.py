"""The teacher's routes for a question: ask it, count the answers, and show the answer by playing the day."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.exercises.gold.predicting.questions import next_day_to_ask_about, question_after
from webapp.formats.problems import Refusal
from webapp.simulations.gold.schedule import Day
from webapp.storage.store import Run
from webapp.web.classroom import results, stored
from webapp.web.classroom.stored import Asked, classes, lesson_of, taught_class
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.frame.visitor import store
from webapp.web.gold.manual_moves import LOOP
from webapp.web.gold.manual_runs import is_manual
from webapp.web.gold.page import run_url
from webapp.web.gold.scene import scene_of
from webapp.web.gold.stored import day_of, gold_run, load, move_to
from webapp.web.gold.view import View
from webapp.web.gold.watch import parse_day

blueprint = Blueprint("asking", __name__)


@blueprint.post("/runs/<run_id>/class/ask/<gold_id>")
def ask(run_id: str, gold_id: str) -> ResponseReturnValue:
    """Ask about the day after the `shown` one, and open the question's page. The run moves to the shown day."""
    live, run = taught_class(run_id), gold_run(gold_id)
    loaded, lesson = load(run), lesson_of(live)
    day, schedule = parse_day(request.form.get("shown", ""), loaded), loaded.schedule
    if day == schedule.last_day and schedule.today is None:
        raise Refusal.because("This run has ended, so it has no tomorrow. Go to an earlier day, and ask then.")
    if is_manual(run):
        if day != schedule.today:
            raise Refusal.because("In a run that is played by hand, you can ask only on the day that awaits orders.")
        schedule = LOOP.replay(run).after("next").schedule  # its own schedule ends today
    question = question_after(schedule, day)
    run = _moved_to(run, day)
    is_open_already = lesson.phase == "asking" and (live.shown_run, live.shown_revision) == (run.id, run.revision)
    if question and not is_open_already:
        new = Asked(number=lesson.next_number(), run=run.id, title=run.title, revision=run.revision, question=question)
        stored.add_round(live, new, run.id)
    else:
        stored.show_run(live, run.id)
    if not question:
        flash(f"None of the mistakes that we know shows on day {day + 1}, so there is nothing to ask about it.")
    return go_to(url_for(".show", run_id=live.id))


def _moved_to(run: Run, day: Day) -> Run:
    """Let the run stand on this day, and return it."""
    if day_of(run) != day:
        run = move_to(run, load(run), run.revision, day) or gold_run(run.id)  # a repeated request may have moved it
    if day_of(run) != day:
        raise Refusal.because("The run has just moved on in another tab. Please ask again.")
    return run


@blueprint.get("/runs/<run_id>/class/question")
def show(run_id: str) -> ResponseReturnValue:
    """Show the map with the open question, or with its result, or else with the next day that is worth asking about."""
    lesson = lesson_of(live := taught_class(run_id, must_be_live=False))
    if not (run := lesson.run) or live.has_ended:
        return go_to(url_for("runs.show", run_id=live.id))
    schedule, day, phase = load(run).schedule, day_of(run), lesson.phase
    view = View.read(schedule.config, request.args)
    return render_template(
        "classroom/_question.html" if from_htmx() else "classroom/question.html",
        live=live,
        shown=run,
        shown_url=run_url(run),
        view=view,
        phase=phase,
        tally=results.tally_of(live, lesson.asked) if phase and lesson.asked else None,
        scene=scene_of(run, day, view, is_asking=phase == "asking"),
        has_next_day=day < schedule.last_day,
        has_next_question=phase != "asking" and question_after(schedule, day) is not None,
        next_day=None if phase == "asking" else next_day_to_ask_about(schedule, day),
    )


@blueprint.get("/runs/<run_id>/class/answered/<int(max=9999):number>")
def answered(run_id: str, number: int) -> str:
    """The number of members who have answered a question."""
    return str(len(classes().answers(taught_class(run_id, must_be_live=False).id, number)))


@blueprint.post("/runs/<run_id>/class/reveal")
def reveal(run_id: str) -> ResponseReturnValue:
    """Play the day of the posted question, which closes it and shows its answer. Doing it again changes nothing."""
    asked = lesson_of(live := taught_class(run_id)).asked
    run = store().find(live.owner, asked.run) if asked and request.form.get("round") == str(asked.number) else None
    if asked and run and run.revision == asked.revision:
        if is_manual(run):
            LOOP.save(run, LOOP.replay(run).after("next"), [*run.state["moves"], "next"])
        else:
            move_to(run, load(run), run.revision, asked.question.day)
        stored.show_run(live, run.id)  # another tab may have shown another run meanwhile
    return show(run_id) if from_htmx() else go_to(url_for(".show", run_id=run_id))


@blueprint.post("/runs/<run_id>/class/leave-question")
def leave(run_id: str) -> ResponseReturnValue:
    """Close the open question without playing its day, and go back to the run."""
    stored.leave_question(live := taught_class(run_id))
    return go_to(url_for("runs.show", run_id=live.shown_run or live.id))
