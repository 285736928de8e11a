"""Change from today: a new run that keeps the past."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Problem, Refusal
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.engine import let_the_manager
from webapp.simulations.gold.managing import Past, company_on, refuse_to_let_go_of_the_absent
from webapp.simulations.gold.schedule import Day, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.storage.store import Run
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.visitor import visible_run
from webapp.web.gold.manage import start_playing, title_from
from webapp.web.gold.plays import is_played, limit_stepping
from webapp.web.gold.stored import KEY, Loaded, day_of, go_to_day, load, new_gold_run
from webapp.web.gold.watch import day_typed

RULES = ("team_size", "rest_days", "pot_order", "crew")
POT_ROWS = 2

blueprint = Blueprint("change", __name__)


@blueprint.route("/runs/<run_id>/change", methods=["GET", "POST"])
def show(run_id: str) -> ResponseReturnValue:
    loaded = load(run := visible_run(run_id, KEY))
    day = max(0, day_typed(request.args["day"], loaded) if "day" in request.args else day_of(run))
    if request.method == "GET":
        return _page(run, loaded.schedule, day)
    try:
        return _start(run, loaded, day)
    except Refusal as refusal:
        return _page(run, loaded.schedule, day, refusal), 422


def _start(run: Run, loaded: Loaded, day: Day) -> ResponseReturnValue:
    config = _changed(loaded.schedule, day)
    past = Past.of(loaded.schedule, loaded.manager, day)
    limit_stepping(config)
    if request.form.get("let_go") or any(change.let_go for change in config.changes if change.day > day):
        company, _ = company_on(config, past)
        if not is_played(run):
            let_the_manager(company, max(company.calendar.last_day, day))
        refuse_to_let_go_of_the_absent(company, since=day)
    title = title_from(run, "changed", day)
    if is_played(run):
        return start_playing(title, config, past, run.state["hints"])
    changed = new_gold_run(config, title, past=None if past.manager_until == day else past)
    go_to_day(changed, day)
    return go_to_run(changed)


def _changed(schedule: Schedule, day: Day) -> Config:
    sent, in_force, start = request.form, schedule.calendar.rules_on(day), schedule.calendar.start
    change: dict[str, Any] = {
        rule: sent[rule] for rule in RULES if sent.get(rule, "").strip() not in ("", str(getattr(in_force, rule)))
    }
    change["hire"] = [name for name in sent.get("hire", "").splitlines() if name.strip()]
    change["let_go"] = sent.getlist("let_go")
    rows = [{key: sent.get(f"pot-{row}-{key}", "") for key in ("coins", "days", "name")} for row in range(POT_ROWS)]
    change["pots"] = [row for row in rows if any(map(str.strip, row.values()))]
    if not any(change.values()):
        raise Refusal.because("Nothing is different yet. Change a rule, hire or let go of someone, or add a pot.")
    earlier = [each for each in start.changes if each.day <= day]
    later = [each for each in start.changes if each.day > day and "keep_later" in sent]
    try:
        return make_config({**dict(start), "changes": [*earlier, {"day": day, **change}, *later]})
    except Refusal as refusal:
        raise Refusal(Problem(problem.message) for problem in refusal.problems) from None


def _page(run: Run, schedule: Schedule, day: Day, refusal: Refusal | None = None) -> str:
    now = Snapshot(schedule, day)
    # Today's teams have not left yet when the change comes.
    states = map(now.dwarf, range(len(now.config.dwarves)))
    at_home = [
        each.index
        for each in states
        if each.state in ("ready", "resting") or (each.state == "away" and each.latest and each.latest.left == day)
    ]
    usual = {rule: getattr(now.config, rule) for rule in RULES} | {"keep_later": "on"}
    return render_template(
        "gold/change.html",
        run=run,
        day=day,
        at_home=[now.config.dwarves[dwarf] for dwarf in at_home],
        later=[change for change in schedule.calendar.changes if change.day > day],
        typed=request.form if refusal else usual,
        let_go=request.form.getlist("let_go"),
        pot_rows=POT_ROWS,
        refusal=refusal,
    )
