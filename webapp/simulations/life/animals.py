"""Sheep and wolves, and the settings of how they live."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from struct import Struct
from typing import Annotated, Any, NamedTuple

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


Row = tuple[int, int, int, int, int]
"""An agent's fields."""

_ROW = Struct("<5H")
MOST_HUNGER = 2**16 - 1  # that a row holds; it is so far past every limit that more would change nothing


class Herd(Sequence[Agent]):
    """Agents at ten bytes each, so that thousands of steps can be kept."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.packed = b"".join(starmap(_ROW.pack, rows))

    @property
    def wolves(self) -> int:
        return self.packed[:: _ROW.size].count(WOLF)

    def rows(self) -> list[Row]:
        return list(_ROW.iter_unpack(self.packed))

    def __len__(self) -> int:
        return len(self.packed) // _ROW.size

    def __iter__(self) -> Iterator[Agent]:
        return map(Agent._make, self.rows())

    def __getitem__(self, place: Any) -> Any:
        return tuple(self)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self.rows() == list(other)


class Habits(BaseModel, frozen=True, extra="forbid"):
    sight: Annotated[int, fields.number("a wolf's sight", 1, 20), Field(title="A wolf’s sight")] = 10
    bite: Annotated[int, fields.number("what a bite is worth", 0, 1_000), Field(title="A bite is worth")] = 5
    sheep_hunger: Annotated[int, fields.number("a sheep's hunger limit", 1, 1_000), Field(title="Sheep starve at")] = 30
    wolf_hunger: Annotated[int, fields.number("a wolf's hunger limit", 1, 1_000), Field(title="Wolves starve at")] = 50
    sheep_breeding: Annotated[int, fields.number("the sheep's breeding", 0, 100), Field(title="Sheep breed, %")] = 0
    wolf_breeding: Annotated[int, fields.number("the wolves' breeding", 0, 100), Field(title="Wolves breed, %")] = 0


def make_habits(draft: Mapping[str, object]) -> Habits:
    return validate(Habits, draft, no_line)
