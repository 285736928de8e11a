"""The kinds of job. Each takes a run's stored config and a request, and yields its progress and result so far.

A job that starts again finds its last result in the request, as `so_far`.
"""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webapp.countdown import countdown
from webapp.formats.archives import unpacked
from webapp.simulations.gold.checking.checker import Checker
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.best import Best, improvements
from webapp.simulations.gold.planning.sweep import Grid, sweep
from webapp.simulations.gold.schedule import Plan

Json = dict[str, Any]
Updates = Iterator[tuple[float, Json]]

_SECONDS_BETWEEN_UPDATES = 0.2


def compare(stored: Json, request: Json) -> Updates:
    grid = Grid(**request["grid"])
    return _gathered(sweep(Config.model_validate(stored["company"]), grid), grid.combinations)


def check(stored: Json, request: Json) -> Updates:
    checker = Checker(Config.model_validate(stored["company"]), strict=request["strict"])
    files = [file for name, data in request["uploads"] for file in unpacked(name, b64decode(data))]
    return _gathered((checker.check(file).model_dump() for file in files), len(files))


def _gathered(made: Iterable[object], total: int) -> Updates:
    rows = []
    quiet = countdown(0)
    for row in made:
        rows.append(row)
        if quiet() <= 0 or len(rows) == total:
            yield len(rows) / total, {"rows": rows}
            quiet = countdown(_SECONDS_BETWEEN_UPDATES)


def best(stored: Json, request: Json) -> Updates:
    """Its progress is the time it has taken, which the page works out for itself."""
    config, known = Config.model_validate(stored["company"]), []
    if "plan" in stored:
        known.append(Best.of(config, Plan(**stored["plan"])))
    if so_far := request.get("so_far"):
        known.append(Best(Plan(**so_far["plan"]), so_far["last_day"], so_far["lower_bound"]))
    for found in improvements(config, countdown(request["seconds"]), known):
        plan = {"pots": found.plan.pots, "left": found.plan.left}
        yield 0, {"last_day": found.last_day, "lower_bound": found.lower_bound, "plan": plan}


TASKS: dict[str, Callable[[Json, Json], Updates]] = {"compare": compare, "best": best, "check": check}
