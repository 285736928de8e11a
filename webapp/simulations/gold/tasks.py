"""Gold Fetchers' jobs. Each task takes a run's saved form and a request, and yields its progress and result."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.best import Best, improvements
from webapp.simulations.gold.planning.sweep import Grid, sweep
from webapp.simulations.gold.schedule import Plan
from webapp.simulations.time_limit import SecondsLeft

Json = dict[str, Any]
Updates = Iterator[tuple[float, Json]]
Countdown = Callable[[float], SecondsLeft]


def compare(saved: Json, request: Json, _countdown: Countdown) -> Updates:
    grid, rows = Grid(**request["grid"]), _rows_so_far(request)
    return _table(rows, sweep(Config.model_validate(saved["company"]), grid, len(rows)), grid.combinations)


def _rows_so_far(request: Json) -> list[object]:
    return list((request.get("so_far") or {}).get("rows", []))


def _table(rows: list[object], more: Iterable[object], total: int) -> Updates:
    for row in more:
        rows.append(row)
        yield len(rows) / total, {"rows": rows}


def best(saved: Json, request: Json, countdown: Countdown) -> Updates:
    """Its progress is the time it has taken, which the page works out for itself."""
    config, known = Config.model_validate(saved["company"]), []
    if "plan" in saved:
        known.append(Best.of(config, Plan(**saved["plan"])))
    if so_far := request.get("so_far"):
        known.append(Best(Plan(**so_far["plan"]), so_far["last_day"], so_far["lower_bound"]))
    for found in improvements(config, countdown(request["seconds"] - request.get("spent", 0)), known):
        yield 0, {"last_day": found.last_day, "lower_bound": found.lower_bound, "plan": found.plan._asdict()}
