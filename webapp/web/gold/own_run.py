"""Watch my run: a checked output on the map, with its faults marked, and the right run beside it.

The day that is shown is kept only in the address.
"""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.checking.verdicts import Result
from webapp.exercises.gold.auditing.own_run import OwnRun
from webapp.exercises.gold.auditing.replay import OwnSnapshot, schedule_of
from webapp.simulations.gold import story
from webapp.simulations.gold.schedule import BEFORE_START, Day, Schedule
from webapp.simulations.gold.shortcut import simulate
from webapp.storage.store import Run
from webapp.web.frame.check_table import Table
from webapp.web.frame.replies import from_htmx, go_to
from webapp.web.gold.check import GoldOptions
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import Loaded, gold_run, load
from webapp.web.gold.view import View
from webapp.web.gold.watch import destination

_PAGE = "/runs/<run_id>/check/<int:file>/<any(yours, right):side>"

blueprint = Blueprint("own_run", __name__)


class _Watched(NamedTuple):
    """A checked output, its own run if one could be read, the right run, and the one of the two that is shown."""

    run: Run
    result: Result
    own: OwnRun | None
    right: Schedule
    shown: Loaded


@blueprint.route(_PAGE, methods=["GET", "POST"])
def show(run_id: str, file: int, side: str) -> ResponseReturnValue:
    """Show one day of an output's own run or of the right run. A post moves to another day."""
    watched = _load_watched(gold_run(run_id), file, side)
    sent, shown = request.values.to_dict(), watched.shown
    if request.method == "POST":
        day = destination(shown, sent, 0)
    else:
        day = min(request.args.get("day", watched.result.fault_day or 0, type=int), shown.schedule.last_day)
        day = max(day, BEFORE_START)
    view = View.read(shown.schedule.config, sent, day)
    if request.method == "POST" and not from_htmx():
        return go_to(request.script_root + request.path + view.query())
    return _render(watched, file, side, day, view)


def _load_watched(run: Run, file: int, side: str) -> _Watched:
    """Load the run's checked output with this number, and the schedule to show. Ends with 404 if there is none."""
    table = Table.of(run)
    if not table or not 1 <= file <= len(table.results) or (side == "yours" and not table.results[file - 1].own_run):
        abort(404, "The run’s latest check has no such output to watch.")
    result = table.results[file - 1]
    test = result.details.get("test")
    right = simulate(GoldOptions.model_validate(table.check.options).tests[test]) if test else load(run).manager
    own = OwnRun.model_validate(result.own_run) if result.own_run else None
    schedule = schedule_of(right.config, own) if own and side == "yours" else right
    return _Watched(run, result, own, right, Loaded(schedule, None, schedule, b""))


def _render(watched: _Watched, file: int, side: str, day: Day, view: View) -> str:
    """Render a day with its faults marked: the whole page, or for htmx only the stage."""
    run, result, own, right, shown = watched
    now = OwnSnapshot(shown.schedule, own, day) if own and side == "yours" else None
    faults = now.faults if now else []
    pots = [fault.pot for fault in faults if fault.pot is not None]
    dwarves = [dwarf for fault in faults for dwarf in fault.dwarves]
    stage = Stage(shown, day, view, now=now, at_fault=(pots, dwarves))

    def address(its_side: str, last_day: Day) -> str:
        """The address of the same day on the other side, or of its last day if it ends sooner."""
        its_view = replace(view, day=min(day, last_day))
        return url_for(".show", run_id=run.id, file=file, side=its_side) + its_view.query()

    return render_template(
        "gold/_own_stage.html" if from_htmx() else "gold/own_run.html",
        run=run,
        result=result,
        file=file,
        side=side,
        stage=stage,
        schedule=shown.schedule,
        now=stage.now,
        view=view,
        events=now.events() if now else story.events(stage.now),
        faults=faults,
        fault_days=sorted({fault.day for fault in own.faults}) if own and now else [],
        move_url=url_for(".show", run_id=run.id, file=file, side=side),
        other_url=address("right", right.last_day) if now else own and address("yours", own.last_day),
    )
