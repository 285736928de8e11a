"""A Gold Fetchers run in the store. Its schedule follows from the config, so only the day is kept."""

import json
from dataclasses import dataclass
from threading import Condition

from cachetools import LRUCache, cached
from flask import flash, url_for
from werkzeug import Response

from webapp.runs.store import Run
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, notices
from webapp.simulations.gold.rules import simulate
from webapp.simulations.gold.schedule import BEFORE_START, Day, Schedule
from webapp.simulations.gold.summary import Summary, summarise
from webapp.web.replies import go_to
from webapp.web.visitor import own_run, owner, store

KEY = "gold"
CACHE_BYTES = 400 * 1024 * 1024  # the largest run takes about half of this


@dataclass(frozen=True, slots=True)
class Computed:
    schedule: Schedule
    summary: Summary

    def footprint(self) -> int:
        """Roughly the bytes held, once all the schedule's indexes are built."""
        schedule, config = self.schedule, self.schedule.config
        places = len(schedule) * config.team_size if config.crew == "fair" else 0
        return 10_000 + 600 * (len(config.dwarves) + len(config.pots)) + 110 * len(schedule) + 30 * places


def start_run(config: Config, title: str = "") -> Response:
    """Store a new run and go to it."""
    stored = json.dumps({"company": config.model_dump()})
    title = config.title or title or story.company(config)
    run = store().create(owner(), KEY, title, stored, {"day": BEFORE_START}, "Not started")
    for notice in notices(config):
        flash(notice)
    return go_to(url_for("runs.show", run_id=run.id))


def gold_run(run_id: str) -> Run:
    return own_run(run_id, KEY)


def config_of(run: Run) -> Config:
    return Config.model_validate(json.loads(run.config)["company"])


# The condition makes a class that opens the same sample at once wait for a single computation.
@cached(LRUCache(CACHE_BYTES, Computed.footprint), key=lambda run: run.config, condition=Condition())
def computed(run: Run) -> Computed:
    schedule = simulate(config_of(run))
    return Computed(schedule, summarise(schedule))


def day_of(run: Run) -> Day:
    return int(run.state["day"])


def move_to(run: Run, against: int, day: Day) -> Run | None:
    last_day = computed(run).schedule.last_day
    progress = {BEFORE_START: "Not started", last_day: f"Completed on day {day}"}.get(day, f"Day {day} of {last_day}")
    return store().move(run, against, {"day": day}, progress)
