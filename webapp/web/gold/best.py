"""The page "Best possible": search for a company's fastest plan, and open that plan as a run."""

import json

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import Refusal, as_refusal
from webapp.formats.words import shorten
from webapp.jobs.store import Job, Json
from webapp.simulations.gold.charts import Timeline, VaultChart
from webapp.simulations.gold.config import refuse_if_it_changes
from webapp.simulations.gold.planning.best import DEFAULT_SECONDS, verdict
from webapp.simulations.gold.planning.position import Position, refuse_a_dragon
from webapp.simulations.gold.planning.reasons import where_days_were_lost, why_not_sooner
from webapp.simulations.gold.rules import POT_ORDERS
from webapp.simulations.gold.saved import planned_run
from webapp.simulations.gold.schedule import Plan, Schedule
from webapp.storage.store import Run
from webapp.web.frame import jobs
from webapp.web.frame.admission import admit, is_heavy
from webapp.web.frame.inheritance import HINTS, PLAN, SAW_ANSWER, inherited
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import store
from webapp.web.gold.known_plans import SEARCH, best_known
from webapp.web.gold.manual_runs import engine_cost
from webapp.web.gold.orders_panel import hides_answer
from webapp.web.gold.page import page_if_it_changes
from webapp.web.gold.stage import MAX_LANES, SEATS_A_PAGE
from webapp.web.gold.stored import config_of, gold_run, load, new_gold_run, schedule_cost

KIND = SEARCH
MAX_SECONDS = 60
MAX_MISSIONS = 200_000  # the plan is stored with its run
QUICK_SECONDS = 0.03  # a first search, within the request
MISSIONS_PER_SECOND = 50_000  # for the cost of starting a search
TIMELINE_DAYS = 60

blueprint = Blueprint(KIND, __name__)


@blueprint.get("/runs/<run_id>/best")
def show(run_id: str) -> ResponseReturnValue:
    """Show the page "Best possible", with the result of the latest search if there is one."""
    run = gold_run(run_id)
    return _page_if_it_has_a_dragon(run) or page_if_it_changes(run, "Best possible") or _page(run)


@blueprint.post("/runs/<run_id>/best")
def start(run_id: str) -> ResponseReturnValue:
    """Start a search for the run's fastest plan and redirect to its page, or show why it is refused."""
    run = gold_run(run_id)
    try:
        _start(run)
    except Refusal as refusal:
        return _page_if_it_has_a_dragon(run) or _page(run, refusal), 422
    return go_to(url_for(".show", run_id=run.id))


def _start(run: Run) -> None:
    """Start a search from the best plan known, with the posted time limit. Raises a Refusal if that isn't possible.

    A small company is first searched briefly within the request. A background job starts only if that proves nothing.
    """
    with as_refusal():
        seconds = values.whole_number(request.form.get("seconds", DEFAULT_SECONDS), "seconds", 1, MAX_SECONDS)
    refuse_a_dragon(config := config_of(run), "Best possible")
    refuse_if_it_changes(config, "Best possible")
    missions = len(load(run).manager)
    if missions > MAX_MISSIONS:
        advice = "The command “goldfetchers best” takes more."
        raise Refusal.because(f"Expected at most {MAX_MISSIONS:,} missions, found {missions:,}. {advice}")
    _count_as_a_hint(run)
    found = _found(jobs.find(run, KIND))
    if (known := best_known(run)) and not (found and found["last_day"] <= known.last_day):
        bound = found["lower_bound"] if found else known.lower_bound
        found = {"last_day": known.last_day, "lower_bound": bound, "plan": known.plan._asdict()}
    cost = QUICK_SECONDS + missions / MISSIONS_PER_SECOND
    if config.needs_engine:  # the search starts from the manager's run under each pot order
        cost += (len(POT_ORDERS) + 1) * engine_cost(config)
    if not is_heavy(cost):
        admit(cost)
        found, _ = jobs.run_in_request(run, KIND, {"seconds": QUICK_SECONDS, "so_far": found})
    if found and found["last_day"] == found["lower_bound"]:
        jobs.store_done(run, KIND, {"seconds": seconds}, found)
    else:
        jobs.start(run, KIND, {"seconds": seconds}, so_far=found)


def _count_as_a_hint(run: Run) -> None:
    """If the run is an unsolved challenge, record that its player has seen the answer, and count that as one hint."""
    if hides_answer(run):
        store().note(run, run.state | {SAW_ANSWER: True, HINTS: run.state[HINTS] + 1})


def _found(job: Job | None) -> Json | None:
    """The parsed result of a search job, or None if there is no job or no result yet."""
    return json.loads(job.result) if job and job.result else None


@blueprint.post("/runs/<run_id>/best/watch")
def watch(run_id: str) -> ResponseReturnValue:
    """Create a new run that follows the plan that the search found, and redirect to it."""
    run = gold_run(run_id)
    job = jobs.find(run, KIND) or abort(404)
    found = _found(job) or abort(404)
    name = "best possible" if found["last_day"] == found["lower_bound"] else "best found"
    title = run.title.removesuffix(": best possible").removesuffix(": best found")
    _count_as_a_hint(run)
    plan = Plan(**inherited("watch the plan", found)[PLAN])
    planned = new_gold_run(config_of(run), f"{shorten(title, 80)}: {name}", plan)
    jobs.store_done(planned, KIND, job.request, found)  # so that its own tab knows the bound too
    return go_to_run(planned)


def _page_if_it_has_a_dragon(run: Run) -> str | None:
    """If the company has a dragon, render a page that says that the search can't follow it. Otherwise return None."""
    try:
        refuse_a_dragon(config_of(run), "The search")
    except Refusal as refusal:
        return render_template("gold/best_dragon.html", run=run, schedule=load(run).schedule, refusal=refusal)
    return None


def _page(run: Run, refusal: Refusal | None = None) -> str:
    """Render the page "Best possible". An unsolved challenge does not show the search's result."""
    loaded, is_hidden = load(run), hides_answer(run)
    found = _found(job := None if is_hidden else jobs.find(run, KIND))
    if job and not job.is_active and found and (known := best_known(run)) and found["last_day"] > known.last_day:
        job = None  # the run knows a faster plan than this stored search found
    return render_template(
        "gold/best.html",
        run=run,
        schedule=loaded.schedule,
        manager=loaded.manager,
        job=job,
        hides_answer=is_hidden,
        refusal=refusal,
        seconds=request.form.get("seconds", job.request["seconds"] if job else DEFAULT_SECONDS),
        max_seconds=MAX_SECONDS,
        max_missions=MAX_MISSIONS,
        **_result_context(job, found, loaded.manager) if job else {},
    )


def _result_context(job: Job, found: Json | None, manager: Schedule) -> dict[str, object]:
    """The template values for a search: its progress and verdict, and its charts and reasons once it has ended."""
    shown: dict[str, object] = {"progress": min(1, job.spent / job.request["seconds"])}
    if found:
        shown |= {"found": found, "verdict": verdict(found["last_day"], found["lower_bound"])}
        if not job.is_active:
            config = manager.config
            admit(schedule_cost(config))
            schedules = [manager, planned_run(config, Plan(**found["plan"]))]
            shown |= {
                "timelines": [
                    Timeline(each, 0, min(manager.last_day, TIMELINE_DAYS), title)
                    for title, each in zip(("The manager", "The plan"), schedules, strict=True)
                ],
                "reasons": [
                    why_not_sooner(config, Position.at_the_start(config), found["lower_bound"]),
                    where_days_were_lost(*schedules),
                ],
                "vault_charts": [VaultChart(each, manager.last_day) for each in schedules],
                "pots": range(len(config.pots))[:MAX_LANES],
                "dwarves": range(len(config.dwarves))[:SEATS_A_PAGE],
            }
    return shown
