"""Gold Fetchers' jobs. Each task takes a run's saved form and a request, and yields its progress and result."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from webapp.checking import classes
from webapp.formats.archives import unpacked
from webapp.simulations.gold.checking import hand_in
from webapp.simulations.gold.checking.exercise import GoldExercise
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


def check(saved: Json, request: Json, countdown: Countdown) -> Updates:
    tests = {number: Config.model_validate(config) for number, config in request.get("tests", {}).items()}

    def exercise_for(test: str) -> GoldExercise:
        config = tests.get(test) or Config.model_validate(saved["company"])
        return GoldExercise(config, strict=request["strict"], any_order=countdown if request.get("any_order") else None)

    if not tests:
        return classes.job(request, exercise_for(""))
    done = classes.done_in(request.get("so_far") or {})
    if request.get("students"):
        students = classes.submissions_of(request)
        return classes.table(request, len(students), hand_in.by_student(students[done:], tests, exercise_for))
    files = [file for name, data in request["uploads"] for file in unpacked(name, b64decode(data))]
    handed_in = hand_in.entries(files, tests)
    results = hand_in.results(handed_in, exercise_for, done)
    return classes.table(request, len(handed_in), ([result] for result in results))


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
