"""The hatchery's one job: a check."""

from collections.abc import Iterator

from webapp.checking import classes
from webapp.checking.classes import Json
from webapp.simulations.hatchery.checking.exercise import HatcheryExercise
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan


def check(saved: Json, request: Json, _countdown: object) -> Iterator[tuple[float, Json]]:
    plans = list(map(Plan.model_validate, request["plans"]))
    return classes.job(request, HatcheryExercise(Config.model_validate(saved["hatchery"]), plans))
