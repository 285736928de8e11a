"""The page "Change from today": start a new run that keeps this run's past, and changes the company from one day on."""

import re
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import FieldPath, Problem, Refusal, describe
from webapp.simulations.gold.config import Config, duplicate_name_labels, make_config
from webapp.simulations.gold.engine import run_manager
from webapp.simulations.gold.manual_play import Past, refuse_if_dismissed_while_away, replay_past
from webapp.simulations.gold.rules import RULES
from webapp.simulations.gold.schedule import Day, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.storage.store import Run
from webapp.web.frame.admission import admit
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.visitor import visible_run
from webapp.web.gold.manual_moves import derived_title, inheritance, start_manual_run
from webapp.web.gold.manual_runs import engine_cost, is_manual
from webapp.web.gold.stored import KEY, Loaded, day_of, go_to_day, load, new_gold_run
from webapp.web.gold.watch import parse_day

POT_ROWS = 2
POT_BOXES = ("coins", "days", "name")

_BETWEEN_NAMES = re.compile("[,;]")

blueprint = Blueprint("change", __name__)


@blueprint.route("/runs/<run_id>/change", methods=["GET", "POST"])
def show(run_id: str) -> ResponseReturnValue:
    """Show the form for a change. On a POST, start the changed run, or show the form again with its problems."""
    loaded = load(run := visible_run(run_id, KEY))
    day = max(0, parse_day(request.args["day"], loaded) if "day" in request.args else day_of(run))
    if request.method == "GET":
        return _page(run, loaded.schedule, day)
    try:
        return _start(run, loaded, day)
    except Refusal as refusal:
        return _page(run, loaded.schedule, day, _with_field_names(refusal, loaded.schedule, day)), 422


def _start(run: Run, loaded: Loaded, day: Day) -> ResponseReturnValue:
    """Create a run with the posted change from `day` on, and redirect to it.

    Raises a Refusal if the change is invalid.
    """
    config = _changed_config(loaded.schedule, day)
    past = Past.of(loaded.schedule, loaded.manager, day)
    admit(engine_cost(config))
    if request.form.get("let_go") or any(change.let_go for change in config.changes if change.day > day):
        company, _ = replay_past(config, past)
        if not is_manual(run):
            run_manager(company, max(company.calendar.last_day, day))
        refuse_if_dismissed_while_away(company, since=day)
    title = derived_title(run, "changed", day)
    if is_manual(run):
        return start_manual_run(title, config, past, inheritance("change", run))
    changed = new_gold_run(config, title, past=None if past.manager_until == day else past)
    go_to_day(changed, day)
    return go_to_run(changed)


def _changed_config(schedule: Schedule, day: Day) -> Config:
    """The run's config with the posted change added on `day`. Later changes are kept only if the form asks for it."""
    sent, in_force, start = request.form, schedule.calendar.rules_on(day), schedule.calendar.start
    change: dict[str, Any] = {
        rule: sent[rule] for rule in RULES if sent.get(rule, "").strip() not in ("", str(getattr(in_force, rule)))
    }
    change["hire"] = _hired()
    change["let_go"] = sent.getlist("let_go")
    change["pots"] = list(_new_pots().values())
    if not any(change.values()):
        raise Refusal.because("Nothing is different yet. Change a rule, hire or let go of someone, or add a pot.")
    earlier = [each for each in start.changes if each.day <= day]
    later = [each for each in start.changes if each.day > day and "keep_later" in sent]
    return make_config({**dict(start), "changes": [*earlier, {"day": day, **change}, *later]})


def _hire_lines() -> list[str]:
    """The lines of the form's "Hire" box that are not blank."""
    return [line for line in request.form.get("hire", "").splitlines() if line.strip()]


def _line_with_commas() -> str | None:
    """The first line of the "Hire" box that has a comma or semicolon, or None."""
    return next(filter(_BETWEEN_NAMES.search, _hire_lines()), None)


def _hired() -> list[str]:
    """The names typed in the "Hire" box.

    A comma may separate names or be part of one, so this raises a Refusal until the visitor has said which.
    """
    answer = request.form.get("commas")
    if answer == "between":
        return [name for line in _hire_lines() for name in _BETWEEN_NAMES.split(line) if name.strip()]
    if answer != "within" and (line := _line_with_commas()):
        question = f"Is {describe(line.strip())} one dwarf or several? Choose below, or put one name on each line."
        raise Refusal([Problem(question, path=("hire",))])
    return _hire_lines()


def _new_pots() -> dict[int, dict[str, str]]:
    """The form's rows for new pots that have something typed in them, by row number."""
    rows = {row: {key: request.form.get(f"pot-{row}-{key}", "") for key in POT_BOXES} for row in range(POT_ROWS)}
    return {row: pot for row, pot in rows.items() if any(map(str.strip, pot.values()))}


def _with_field_names(refusal: Refusal, schedule: Schedule, day: Day) -> Refusal:
    """A copy of the refusal in which each problem's path is the name of the form field that it is about."""
    own_place = sum(change.day <= day for change in schedule.calendar.changes)

    def box(path: FieldPath) -> FieldPath:
        """Convert a path in the config to the name of a form field. Empty if the form has no such field."""
        match path:
            case ("changes", int(place), *_) if place != own_place:
                return ("keep_later",) if place > own_place else ()
            case ("changes", _, "pots", int(number), str(key)):
                return (f"pot-{list(_new_pots())[number]}-{key}",)
            case ("changes", _, "pots"):
                return (f"pot-{max(_new_pots())}-coins",)
            case ("changes", _, str(name), *_) | ("hire" as name,):
                return (name,)
        return ()

    return Refusal((Problem(each.message, path=box(each.path)) for each in refusal.problems), refusal.unlisted)


def _page(run: Run, schedule: Schedule, day: Day, refusal: Refusal | None = None) -> str:
    """Render the form for a change on `day`, with the rules in force or, after a refusal, with what was typed."""
    now = Snapshot(schedule, day)
    # Today's teams have not left yet when the change comes.
    states = map(now.dwarf, range(len(now.config.dwarves)))
    at_home = [
        each.index
        for each in states
        if each.state in ("ready", "resting") or (each.state == "away" and each.latest and each.latest.left == day)
    ]
    hired_later = sum(hired_on > day for hired_on in schedule.calendar.hired_on.values())
    roster = now.config.dwarves[: len(now.config.dwarves) - hired_later]
    labels = {dwarf: label for label, dwarf in duplicate_name_labels(roster).items()}
    usual = now.config.rule_values() | {"keep_later": "on"}
    return render_template(
        "gold/change.html",
        run=run,
        day=day,
        at_home=[labels.get(dwarf, roster[dwarf]) for dwarf in at_home],
        later=[change for change in schedule.calendar.changes if change.day > day],
        typed=request.form if refusal else usual,
        let_go=request.form.getlist("let_go"),
        asks_about_commas=_line_with_commas() is not None,
        pot_rows=POT_ROWS,
        refusal=refusal,
    )
