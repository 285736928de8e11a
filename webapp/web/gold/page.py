"""Helpers that the pages of a run share."""

from typing import Any

from flask import render_template, url_for

from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import refuse_if_it_changes
from webapp.simulations.gold.schedule import Day
from webapp.simulations.gold.snapshot import Snapshot
from webapp.storage.store import Run
from webapp.web.gold.day_cache import cached_day, render_day
from webapp.web.gold.manual_runs import is_manual
from webapp.web.gold.orders_panel import OrdersPanel
from webapp.web.gold.stored import Loaded, day_of, load
from webapp.web.gold.view import View


def run_url(run: Run) -> str:
    """The URL of the run's page."""
    return url_for("runs.show", run_id=run.id)


def stage_context(
    run: Run, loaded: Loaded, view: View, day: Day | None = None, refusal: Refusal | None = None
) -> dict[str, Any]:
    """The template values for one day of a run: `day`, or else the day being looked at, or else the run's own day."""
    day = next(each for each in (day, view.day, day_of(run)) if each is not None)
    panel = OrdersPanel(run, loaded.schedule, day, refusal) if is_manual(run) else None
    return {
        "schedule": loaded.schedule,
        "now": Snapshot(loaded.schedule, day),
        "view": view,
        "panel": panel,
        "drawn": render_day(loaded, day, view, panel) if panel else cached_day(loaded, day, view),
        "run_url": run_url(run),
    }


def page_if_it_changes(run: Run, tool: str) -> str | None:
    """If the company has changes, render a page that says that `tool` can't handle them. Otherwise return None."""
    schedule = load(run).schedule
    try:
        refuse_if_it_changes(schedule.calendar.start, tool)
    except Refusal as refusal:
        return render_template("gold/unchanging.html", run=run, schedule=schedule, tool=tool, refusal=refusal)
    return None
