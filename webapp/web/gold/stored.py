"""A Gold Fetchers run in the store.

The manager's schedule follows from the company, so only the day is kept. A searched plan is stored whole,
because another search might find another.
"""

import json
from dataclasses import dataclass
from threading import Condition

from cachetools import LRUCache, cached
from flask import flash, url_for
from werkzeug import Response

from webapp.runs.store import Run
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, notices
from webapp.simulations.gold.crews import staff
from webapp.simulations.gold.rules import simulate
from webapp.simulations.gold.schedule import BEFORE_START, Day, Plan, Schedule
from webapp.simulations.gold.summary import Summary, summarise
from webapp.web.replies import go_to
from webapp.web.visitor import own_run, owner, store

KEY = "gold"
CACHE_BYTES = 400 * 1024 * 1024  # the largest run takes about half of this


@dataclass(frozen=True, slots=True)
class Computed:
    schedule: Schedule
    summary: Summary
    manager: Schedule  # the same schedule, unless the run follows a plan

    def footprint(self) -> int:
        """Roughly the bytes held, once all the schedule's indexes are built."""
        schedule, config = self.schedule, self.schedule.config
        places = len(schedule) * config.team_size if config.crew == "fair" else 0
        each = 10_000 + 600 * (len(config.dwarves) + len(config.pots)) + 110 * len(schedule) + 30 * places
        return each if schedule.by_manager else 2 * each


def start_run(config: Config, title: str = "", plan: Plan | None = None) -> Response:
    """Store a new run and go to it."""
    return go_to(url_for("runs.show", run_id=new_run(config, title, plan).id))


def new_run(config: Config, title: str = "", plan: Plan | None = None) -> Run:
    planned = {"plan": {"pots": plan.pots, "left": plan.left}} if plan else {}
    stored = json.dumps({"company": config.model_dump(), **planned}, separators=(",", ":"))
    title = title or config.title or story.company(config)
    run = store().create(owner(), KEY, title, stored, {"day": BEFORE_START}, "Not started")
    for notice in notices(config):
        flash(notice)
    return run


def follows_a_plan(run: Run) -> bool:
    return "plan" in json.loads(run.config)


def gold_run(run_id: str) -> Run:
    return own_run(run_id, KEY)


def config_of(run: Run) -> Config:
    return Config.model_validate(json.loads(run.config)["company"])


# The condition makes a class that opens the same sample at once wait for a single computation.
@cached(LRUCache(CACHE_BYTES, Computed.footprint), key=lambda run: run.config, condition=Condition())
def computed(run: Run) -> Computed:
    manager, plan = simulate(config_of(run)), json.loads(run.config).get("plan")
    schedule = staff(manager.config, Plan(**plan)) if plan else manager
    return Computed(schedule, summarise(schedule), manager)


def day_of(run: Run) -> Day:
    return int(run.state["day"])


def move_to(run: Run, against: int, day: Day) -> Run | None:
    last_day = computed(run).schedule.last_day
    progress = {BEFORE_START: "Not started", last_day: f"Completed on day {day}"}.get(day, f"Day {day} of {last_day}")
    return store().move(run, against, {"day": day}, progress)
