"""The job that checks Gold Fetchers outputs."""

from collections.abc import Callable, Iterator
from typing import Any

from webapp.exercises.gold.judge import GoldJudge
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

    return classes.job(request, {test: exercise_for(test) for test in tests or [""]})
