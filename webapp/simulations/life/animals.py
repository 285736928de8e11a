"""Sheep and wolves, and the settings of how they live."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from webapp.formats import fields
from webapp.formats.validation import no_line, validate

MAX_AGENTS = 20_000

SHEEP, WOLF = 0, 1
KINDS = ("sheep", "wolf")
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Agent(NamedTuple):
    kind: int
    x: int
    y: int
    hunger: int = 0
    heading: int = 0  # of its last move


class Habits(BaseModel, frozen=True, extra="forbid"):
    sight: Annotated[int, fields.number("a wolf's sight", 1, 20), Field(title="A wolf’s sight")] = 10
    bite: Annotated[int, fields.number("what a bite is worth", 0, 1_000), Field(title="A bite is worth")] = 5
    sheep_hunger: Annotated[int, fields.number("a sheep's hunger limit", 1, 1_000), Field(title="Sheep starve at")] = 30
    wolf_hunger: Annotated[int, fields.number("a wolf's hunger limit", 1, 1_000), Field(title="Wolves starve at")] = 50
    sheep_breeding: Annotated[int, fields.number("the sheep's breeding", 0, 100), Field(title="Sheep breed, %")] = 0
    wolf_breeding: Annotated[int, fields.number("the wolves' breeding", 0, 100), Field(title="Wolves breed, %")] = 0


def make_habits(draft: Mapping[str, object]) -> Habits:
    return validate(Habits, draft, no_line)
