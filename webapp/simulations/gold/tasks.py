"""The background jobs of Gold Fetchers.

Each takes a run's saved form and a request, and yields its progress (from 0 to 1) with its result so far.
"""

from collections.abc import Callable, Iterator
from typing import Any

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.best import Best, improvements
from webapp.simulations.gold.planning.sweep import SweepValues, sweep
from webapp.simulations.gold.schedule import Plan
from webapp.simulations.time_limit import SecondsLeft

Json = dict[str, Any]
Updates = Iterator[tuple[float, Json]]
Countdown = Callable[[float], SecondsLeft]


def compare(saved: Json, request: Json, _countdown: Countdown) -> Updates:
    """Run the company under each combination of rules in the request. Yields the progress and the rows so far.

    A job that was interrupted continues after the rows that it already has.
    """
    grid, rows = SweepValues(**request["grid"]), list((request.get("so_far") or {}).get("rows", []))
    for row in sweep(Config.model_validate(saved["company"]), grid, len(rows)):
        rows.append(row)
        yield len(rows) / grid.combinations, {"rows": rows}


def best(saved: Json, request: Json, countdown: Countdown) -> Updates:
    """Search for the company's fastest plan, and yield each improvement.

    The progress is always 0, as the page works it out from the time spent.
    """
    config, known = Config.model_validate(saved["company"]), []
    if "plan" in saved:
        known.append(Best.of(config, Plan(**saved["plan"])))
    if so_far := request.get("so_far"):
        known.append(Best(Plan(**so_far["plan"]), so_far["last_day"], so_far["lower_bound"]))
    for found in improvements(config, countdown(request["seconds"] - request.get("spent", 0)), known):
        yield 0, {"last_day": found.last_day, "lower_bound": found.lower_bound, "plan": found.plan._asdict()}
