"""The agents of a Life world, which are sheep and wolves, and the settings for their behaviour."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from struct import Struct
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from webapp.formats import fields

MAX_AGENTS = 20_000

SHEEP, WOLF = 0, 1
KINDS = ("sheep", "wolf")
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Agent(NamedTuple):
    """One sheep or wolf. `kind` is `SHEEP` or `WOLF`."""

    kind: int
    x: int
    y: int
    hunger: int = 0
    heading: int = 0  # the direction of its last move, as an index into HEADINGS


Row = tuple[int, int, int, int, int]
"""An agent as a plain tuple, which is faster than `Agent`."""

_ROW = Struct("<5H")
MAX_HUNGER = 2**16 - 1  # the most that a row can store; far above every hunger limit


class Herd(Sequence[Agent]):
    """A read-only list of agents, packed into ten bytes each so that thousands of steps fit in memory."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.packed = b"".join(starmap(_ROW.pack, rows))

    @property
    def wolves(self) -> int:
        """The number of wolves."""
        return self.packed[:: _ROW.size].count(WOLF)

    def rows(self) -> list[Row]:
        """Unpack the agents as plain tuples."""
        return list(_ROW.iter_unpack(self.packed))

    def __len__(self) -> int:
        return len(self.packed) // _ROW.size

    def __iter__(self) -> Iterator[Agent]:
        return map(Agent._make, self.rows())

    def __getitem__(self, index: Any) -> Any:
        """Return the agent at an index, or a tuple for a slice. This unpacks all the agents, so it is slow."""
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self.rows() == list(other)


class Habits(BaseModel, frozen=True, extra="forbid"):
    """The settings for how sheep and wolves see, eat, starve and breed."""

    sight: Annotated[int, fields.number("a wolf's sight", 1, 20), Field(title="A wolf’s sight")] = 10
    bite: Annotated[int, fields.number("what a bite is worth", 0, 1_000), Field(title="A bite is worth")] = 5
    sheep_hunger: Annotated[int, fields.number("a sheep's hunger limit", 1, 1_000), Field(title="Sheep starve at")] = 30
    wolf_hunger: Annotated[int, fields.number("a wolf's hunger limit", 1, 1_000), Field(title="Wolves starve at")] = 50
    sheep_breeding: Annotated[int, fields.number("the sheep's breeding", 0, 100), Field(title="Sheep breed, %")] = 0
    wolf_breeding: Annotated[int, fields.number("the wolves' breeding", 0, 100), Field(title="Wolves breed, %")] = 0
