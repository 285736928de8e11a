"""The fastest plan that a run already knows. Every search starts from it, so none can end with a slower one."""

import json

from webapp.simulations.gold.planning.best import Best
from webapp.simulations.gold.schedule import Plan
from webapp.storage.store import Run
from webapp.storage.upgrades import Part
from webapp.web.frame import jobs
from webapp.web.frame.inheritance import PLAN
from webapp.web.frame.visitor import store
from webapp.web.gold.stored import load

SEARCH = "best"  # the kind of job
INHERITED: Part = (PLAN, 0)  # a part, as it is too bulky to read with every move


def as_part(plan: Plan) -> dict[Part, bytes]:
    return {INHERITED: json.dumps(plan._asdict(), separators=(",", ":")).encode()}


def best_known(run: Run) -> Best | None:
    """The best of the run's own schedule, the plan that it inherited and its search. None if the manager is as fast."""
    loaded = load(run)
    own, config = loaded.schedule, loaded.schedule.calendar.start
    if config.changes:
        return None
    plans = [Plan(**json.loads(data)) for data in store().parts(run, [INHERITED]).values()]
    if own.today is None and not own.by_manager:
        plans.append(Plan(list(own.pots), list(own.left)))
    if not run.is_read_only and (job := jobs.follow(run, SEARCH)) and job.result:  # a viewer can't see searches
        plans.append(Plan(**json.loads(job.result)["plan"]))
    best = min((Best.of(config, plan) for plan in plans), key=lambda each: each.last_day, default=None)
    return best if best and best.last_day < loaded.manager.last_day else None
