"""The hatchery's one job: a check."""

from collections.abc import Iterator

from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.marking import classes
from webapp.marking.classes import Json
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan


def check(saved: Json, request: Json, _countdown: object) -> Iterator[tuple[float, Json]]:
    plans = list(map(Plan.model_validate, request["plans"]))
    return classes.job(request, {"": HatcheryJudge(Config.model_validate(saved["hatchery"]), plans)})
