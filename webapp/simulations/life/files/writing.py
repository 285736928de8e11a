"""The formats in which a world can be saved, each with its file name ending, media type and writer."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from webapp.simulations.life.files import rle, sheets
from webapp.simulations.life.world import World


class Format(NamedTuple):
    """One format for saving a world: its file name's ending, its media type and its writer."""

    ending: str
    media_type: str
    write: Callable[[World], Iterable[str]]


FORMATS = {
    "rle": Format(".rle", "text/plain", rle.write_rle),
    "csv": Format(" world.csv", "text/csv", sheets.write_world),
    "json": Format(".json", "application/json", lambda world: [json.dumps(world.facts(), indent=2), "\n"]),
    "rule": Format(" rule.csv", "text/csv", lambda world: [sheets.write_rule(world.rule)]),
    "agents": Format(" agents.csv", "text/csv", lambda world: [sheets.write_agents(world)]),
    "animals": Format(" agents.csv", "text/csv", lambda world: [sheets.write_agents_and_habits(world)]),
}
