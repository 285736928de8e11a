"""The job that checks Gold Fetchers outputs."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import Any

from webapp.exercises.gold import hand_in
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.archives import unpacked
from webapp.marking import classes
from webapp.simulations.gold.config import Config
from webapp.simulations.time_limit import SecondsLeft

Json = dict[str, Any]
Updates = Iterator[tuple[float, Json]]
Countdown = Callable[[float], SecondsLeft]


def check(saved: Json, request: Json, countdown: Countdown) -> Updates:
    tests = {number: Config.model_validate(config) for number, config in request.get("tests", {}).items()}

    def exercise_for(test: str) -> GoldJudge:
        config = tests.get(test) or Config.model_validate(saved["company"])
        return GoldJudge(config, strict=request["strict"], any_order=countdown if request.get("any_order") else None)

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
