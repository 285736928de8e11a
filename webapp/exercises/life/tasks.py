"""Life's one job: a check. The request holds the world, as a run keeps its own in parts."""

from base64 import b64decode
from collections.abc import Iterator

from webapp.exercises.life.judge import LifeJudge
from webapp.marking import classes
from webapp.marking.classes import Json
from webapp.simulations.life.world import World


def check(_saved: Json, request: Json, _countdown: object) -> Iterator[tuple[float, Json]]:
    return classes.job(request, {"": LifeJudge(World.from_bytes(b64decode(request["world"])), request["steps"])})
