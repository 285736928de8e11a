"""Create, load and move a stored Gold Fetchers run. Its state is its day, or its moves if it is played by hand."""

import json
from dataclasses import dataclass
from hashlib import sha256
from threading import Condition

from cachetools import LRUCache, cached
from flask import flash
from werkzeug import Response

from webapp.formats import mapped, values
from webapp.jobs.files import FileRecipe
from webapp.simulations.gold import story
from webapp.simulations.gold.config import Config, make_config, notices
from webapp.simulations.gold.manual_play import Past, finish_with_manager
from webapp.simulations.gold.saved import check_plan, checked_past, load_schedules, saved_form
from webapp.simulations.gold.schedule import BEFORE_START, Day, Plan, Schedule
from webapp.simulations.gold.shortcut import last_day
from webapp.simulations.gold.summary import Summary
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.admission import admit, build_in_subprocess, is_heavy
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.visitor import browser, own_run, store
from webapp.web.gold.manual_runs import engine_cost, is_manual, replay_moves, start_of

KEY = "gold"
MISSIONS_PER_SECOND = 400_000  # the shortcut's speed, for costs
CACHE_BYTES = 128 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Loaded:
    """A stored run after its schedule has been calculated, with the manager's schedule to compare with."""

    schedule: Schedule
    summary: Summary | None  # None for a run that is played by hand
    manager: Schedule  # the same schedule, unless the run has orders of its own
    digest: bytes  # of the stored config

    def footprint(self) -> int:
        """Estimate the bytes of memory that this run uses with all its indexes. A large run's columns are on disk."""
        schedule, config = self.schedule, self.schedule.config
        places = len(schedule) * config.team_size if config.crew == "fair" else 0
        columns = 4 * 1024 * 1024 if isinstance(schedule.left, memoryview) else 80 * len(schedule) + 4 * places
        teams = len(schedule.teams) * (60 + 40 * config.team_size)
        each = 10_000 + 800 * (len(config.dwarves) + len(config.pots)) + columns + teams + 20 * len(schedule.thefts)
        return each if schedule.by_manager else 2 * each


def start_run(config: Config, title: str = "") -> Response:
    """Store a new run of this company, and redirect to its page."""
    return go_to_run(new_gold_run(config, title))


def new_gold_run(config: Config, title: str = "", plan: Plan | None = None, past: Past | None = None) -> Run:
    """Store and return a new run that has not started, and flash any warnings about its config."""
    title = title or config.title or story.company_size(config)
    run = new_run(KEY, title, saved_form(config, plan, past), {"day": BEFORE_START}, _progress(BEFORE_START, 0))
    for notice in notices(config):
        flash(notice)
    return run


def check_import(run: Export) -> tuple[Export, str]:
    """Validate an imported run that is not played by hand. Returns the cleaned run and its progress in words."""
    config = make_config(run.config["company"])
    plan, past = None, None
    if config.changes or "past" in run.config:
        past = checked_past(config, run.config["past"]) if "past" in run.config else None
        admit(engine_cost(config))
        end = finish_with_manager(config, past).last_day
    else:
        admit(schedule_cost(config, effort=5 if "plan" in run.config else 1))
        plan, end = check_plan(config, run.config["plan"]) if "plan" in run.config else (None, last_day(config))
    day = values.whole_number(run.state["day"], "a day", BEFORE_START, end)
    return run._replace(config=saved_form(config, plan, past), state={"day": day}, parts={}), _progress(day, end)


def schedule_cost(config: Config, effort: int = 1) -> float:
    """Estimate the seconds needed to calculate this company's schedule, or to do `effort` times as much."""
    if config.needs_engine:
        return engine_cost(config)
    return sum(config.trips()) * max(effort, config.team_size if config.crew == "fair" else 1) / MISSIONS_PER_SECOND


def gold_run(run_id: str) -> Run:
    """Get the visitor's own Gold Fetchers run with this id, or abort with 404."""
    return own_run(run_id, KEY)


def config_of(run: Run) -> Config:
    """Parse the company's config from a stored run."""
    return Config.model_validate(json.loads(run.config)["company"])


def load(run: Run) -> Loaded:
    """Get a stored run's schedules, from the cache if possible. A run that is played by hand includes all its moves."""
    if not is_manual(run):
        return _load(run)
    start = start_of(run)
    return Loaded(replay_moves(run, run.state["moves"]).schedule, None, start.manager, start.digest)


# With the condition, visitors who open the same company at the same time wait for one shared computation.
@cached(LRUCache(CACHE_BYTES, Loaded.footprint), key=lambda run: run.config, condition=Condition())
def _load(run: Run) -> Loaded:
    """Calculate the schedules of a run that is not played by hand. Cached; a large run is built in a child process."""
    saved, digest = json.loads(run.config), sha256(run.config.encode()).digest()
    config = Config.model_validate(saved["company"])
    needs_engine = bool(config.changes) or "past" in saved
    cost = engine_cost(config) if needs_engine else schedule_cost(config)
    if is_heavy(cost) and not needs_engine:
        recipe = FileRecipe("webapp.simulations.gold.large_files:indexed_run", run.config, {})
        with build_in_subprocess(recipe, cost) as file:
            schedule, summary, manager = mapped.load(file)
        return Loaded(schedule, summary, manager, digest)
    admit(cost)
    schedule, manager = load_schedules(saved)
    return Loaded(schedule, Summary(schedule), manager, digest)


def day_of(run: Run) -> Day:
    """The day that a run has reached."""
    return load(run).schedule.last_day if is_manual(run) else int(run.state["day"])


def move_to(run: Run, loaded: Loaded, against: int, day: Day) -> Run | None:
    """Store `day` as the run's current day. Returns None unless it is still the visitor's, and at `against`."""
    return store().move(run, against, {"day": day}, _progress(day, loaded.schedule.last_day), browser=browser())


def go_to_day(run: Run, day: Day) -> None:
    """Move a newly made run to `day`, or to the nearest day that it has. A run played by hand is not moved."""
    if is_manual(run):  # its day follows from its moves
        return
    loaded = load(run)
    move_to(run, loaded, run.revision, max(BEFORE_START, min(day, loaded.schedule.last_day)))


def _progress(day: Day, end: Day) -> str:
    """A run's progress in words, such as "Day 3 of 9", for the list of runs."""
    return {end: f"Completed on day {day}", BEFORE_START: "Not started"}.get(day, f"Day {day} of {end}")
