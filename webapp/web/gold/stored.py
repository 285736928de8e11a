"""A Gold Fetchers run in the store.

The manager's schedule follows from the company, so only the day is kept. A searched plan is stored whole,
because another search might find another.
"""

import json
from dataclasses import dataclass
from hashlib import sha256
from threading import Condition

from cachetools import LRUCache, cached
from flask import flash
from werkzeug import Response

from webapp.formats import values
from webapp.runs.store import Run
from webapp.runs.travelling import Portable
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, make_config, notices
from webapp.simulations.gold.crews import staff
from webapp.simulations.gold.planning.stored_plan import read_plan
from webapp.simulations.gold.rules import last_day, simulate
from webapp.simulations.gold.schedule import BEFORE_START, Day, Plan, Schedule
from webapp.simulations.gold.summary import Summary, summarise
from webapp.web.limits import heavy_work
from webapp.web.starting import go_to_run, new_run
from webapp.web.visitor import own_run, store

KEY = "gold"
HEAVY_MISSIONS = 100_000
CACHE_BYTES = 400 * 1024 * 1024  # the largest run takes about half of this


@dataclass(frozen=True, slots=True)
class Computed:
    schedule: Schedule
    summary: Summary
    manager: Schedule  # the same schedule, unless the run follows a plan
    digest: bytes  # of the stored config

    def footprint(self) -> int:
        """Roughly the bytes held, once all the schedule's indexes are built."""
        schedule, config = self.schedule, self.schedule.config
        places = len(schedule) * config.team_size if config.crew == "fair" else 0
        each = 10_000 + 600 * (len(config.dwarves) + len(config.pots)) + 110 * len(schedule) + 30 * places
        return each if schedule.by_manager else 2 * each


def start_run(config: Config, title: str = "", plan: Plan | None = None) -> Response:
    return go_to_run(new_gold_run(config, title, plan))


def new_gold_run(config: Config, title: str = "", plan: Plan | None = None) -> Run:
    title = title or config.title or story.company(config)
    run = new_run(KEY, title, _stored(config, plan), {"day": BEFORE_START}, _progress(BEFORE_START, 0))
    for notice in notices(config):
        flash(notice)
    return run


def vet(run: Portable) -> tuple[Portable, str]:
    config = make_config(run.config["company"])
    _mind_the_size(config)
    plan = read_plan(config, run.config["plan"]) if "plan" in run.config else None
    end = staff(config, plan).last_day if plan else last_day(config)
    day = values.whole_number(run.state["day"], "a day", BEFORE_START, end)
    return run._replace(config=_stored(config, plan), state={"day": day}, parts={}), _progress(day, end)


def _stored(config: Config, plan: Plan | None) -> dict[str, object]:
    return {"company": config.model_dump()} | ({"plan": {"pots": plan.pots, "left": plan.left}} if plan else {})


def _mind_the_size(config: Config) -> None:
    if sum(config.trips()) * (config.team_size if config.crew == "fair" else 1) > HEAVY_MISSIONS:
        heavy_work()


def gold_run(run_id: str) -> Run:
    return own_run(run_id, KEY)


def config_of(run: Run) -> Config:
    return Config.model_validate(json.loads(run.config)["company"])


# The condition makes a class that opens the same sample at once wait for a single computation.
@cached(LRUCache(CACHE_BYTES, Computed.footprint), key=lambda run: run.config, condition=Condition())
def computed(run: Run) -> Computed:
    _mind_the_size(config := config_of(run))
    manager, plan = simulate(config), json.loads(run.config).get("plan")
    schedule = staff(manager.config, Plan(**plan)) if plan else manager
    return Computed(schedule, summarise(schedule), manager, sha256(run.config.encode()).digest())


def day_of(run: Run) -> Day:
    return int(run.state["day"])


def move_to(run: Run, against: int, day: Day) -> Run | None:
    return store().move(run, against, {"day": day}, _progress(day, computed(run).schedule.last_day))


def go_to_day(run: Run, day: Day) -> None:
    move_to(run, run.revision, max(BEFORE_START, min(day, computed(run).schedule.last_day)))


def _progress(day: Day, end: Day) -> str:
    return {end: f"Completed on day {day}", BEFORE_START: "Not started"}.get(day, f"Day {day} of {end}")
