"""Find the fastest plan that is already known for a run. Every search starts from it, so none gives a slower one."""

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
INHERITED: Part = (PLAN, 0)  # stored as a part, as a plan is too large to read with every move


def as_part(plan: Plan) -> dict[Part, bytes]:
    """Serialize an inherited plan as a part, which is data that is stored beside a run."""
    return {INHERITED: json.dumps(plan._asdict(), separators=(",", ":")).encode()}


def best_known(run: Run) -> Best | None:
    """The fastest of the run's own schedule, the plan that it inherited and its search's result.

    Returns None if none of them is faster than the manager, or if the company has changes or a dragon.
    """
    loaded = load(run)
    own, config = loaded.schedule, loaded.schedule.calendar.start
    if config.changes or config.dragon_every:
        return None
    plans = [Plan(**json.loads(data)) for data in store().parts(run, [INHERITED]).values()]
    if own.today is None and not own.by_manager:
        plans.append(Plan(list(own.pots), list(own.left)))
    if not run.is_read_only and (job := jobs.find(run, SEARCH)) and job.result:  # a viewer can't see searches
        plans.append(Plan(**json.loads(job.result)["plan"]))
    best = min((Best.of(config, plan) for plan in plans), key=lambda each: each.last_day, default=None)
    return best if best and best.last_day < loaded.manager.last_day else None
