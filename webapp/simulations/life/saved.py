"""Validates the stored data of an imported Life run. A malformed part raises a ValueError."""

import json
import zlib
from base64 import b64decode
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictBool, TypeAdapter

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.formats.values import MAX_SEED
from webapp.simulations.life.animals import MAX_AGENTS, Habits
from webapp.simulations.life.census import RECORD
from webapp.simulations.life.edits import MAX_PAINTED, is_quick_to_replay
from webapp.simulations.life.files.pattern import Size
from webapp.simulations.life.grid import MAX_SIDE
from webapp.simulations.life.parts import CENSUS, CHECKPOINT, EDITS, START, Part
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.timeline import MAX_EDIT_BYTES, MAX_EDITED_STEPS, STEPS_PER_CENSUS_PAGE
from webapp.simulations.life.world import MAX_STEPS, World
from webapp.simulations.time_limit import SecondsLeft

_Count = Annotated[int, Field(strict=True, ge=0)]
_Side = Annotated[_Count, Field(ge=1, le=MAX_SIDE)]


class _Head(BaseModel):
    """The values in a serialized world's JSON line that must be checked before the world is built."""

    width: _Side
    height: _Side
    seed: Annotated[_Count, Field(le=MAX_SEED)]
    step: Annotated[_Count, Field(le=MAX_STEPS)]
    agents: Annotated[
        list[tuple[Annotated[_Count, Field(le=1)], _Count, _Count, _Count, Annotated[_Count, Field(le=3)]]],
        Field(max_length=MAX_AGENTS),
    ]


class _Edit(BaseModel, extra="forbid"):
    """The fields of all kinds of stored edit. `_KEYS` says which of them each kind must have."""

    kind: Literal["paint", "agent", "random", "clear", "border", "rule", "habits", "whole"]
    cells: list[tuple[_Count, _Count]] = Field([], max_length=MAX_PAINTED)
    alive: StrictBool = False
    animal: Annotated[_Count, Field(le=1)] = 0
    x: _Count = 0
    y: _Count = 0
    percent: Annotated[_Count, Field(le=100)] = 0
    seed: _Count = 0
    looping: StrictBool = False
    rule: Annotated[str, AfterValidator(read_rule)] = ""
    habits: Habits = Habits()
    world: str = ""


_KEYS = {
    "paint": {"cells", "alive"},
    "agent": {"animal", "x", "y"},
    "random": {"percent", "seed"},
    "clear": set(),
    "border": {"looping"},
    "rule": {"rule"},
    "habits": {"habits"},
    "whole": {"world"},
}
_EDITS = TypeAdapter(list[_Edit])


def check_saved(state: Mapping[str, Any], parts: Mapping[Part, bytes], seconds_left: SecondsLeft) -> dict[str, int]:
    """Check that an imported run's state and parts are valid and agree with each other. Return the state to store."""
    step, counted, edit_count = (state[key] for key in ("step", "counted", "edits"))
    undos = state.get("undos", 0)
    edits, checkpoints, censuses = (
        {number: data for (its_kind, number), data in sorted(parts.items()) if its_kind == kind}
        for kind in (EDITS, CHECKPOINT, CENSUS)
    )
    start = read_untrusted_world(parts[START, 0])
    is_consistent = (
        0 <= step < counted <= MAX_STEPS + 1
        and {type(step), type(edit_count), type(undos)} == {int}
        and 0 <= undos <= edit_count < 2**31
        and {page: len(data) for page, data in censuses.items()} == _census_page_sizes(counted)
        and len(parts) == 1 + len(edits) + len(checkpoints) + len(censuses)
        and len(checkpoints) <= 1
        and start.step == 0
        and all(number == read_untrusted_world(data).step < counted for number, data in checkpoints.items())
        and len(edits) <= MAX_EDITED_STEPS
        and sum(map(len, edits.values())) <= MAX_EDIT_BYTES
    )
    if not is_consistent:
        raise Refusal.because("The file is damaged: the world’s steps, edits and history don’t agree.")
    size = start.grid.width, start.grid.height
    for data in edits.values():
        size = check_edits(data, size)
        if seconds_left() <= 0:
            raise Refusal.because("The world has more edits than can be checked in the time allowed.")
    return {"step": step, "edits": edit_count, "counted": counted} | ({"undos": undos} if undos else {})


def _census_page_sizes(counted: int) -> dict[int, int]:
    """Return the bytes that each page of a census of `counted` steps must have, by the page's number."""
    firsts = range(0, counted, STEPS_PER_CENSUS_PAGE)
    return {page: min(STEPS_PER_CENSUS_PAGE, counted - first) * RECORD.itemsize for page, first in enumerate(firsts)}


def read_untrusted_world(data: bytes) -> World:
    """Read a serialized world from an imported file, after checking its size and its agents' positions."""
    head = _Head.model_validate_json(_decompress(data, 4 * MEGABYTE).partition(b"\n")[0])
    _require(all(x < head.width and y < head.height for _, x, y, _, _ in head.agents))
    return World.from_bytes(data)


def check_edits(data: bytes, size: Size) -> Size:
    """Validate one step's stored edits for a grid of this size, and return the grid's size after them."""
    text = _decompress(data, 48 * MEGABYTE)
    _require(text.count(b",") <= 2_000_000)
    edits = _EDITS.validate_json(text)
    _require(is_quick_to_replay(json.loads(text)[:-1]))
    for edit in edits:
        _require(edit.model_fields_set == {"kind", *_KEYS[edit.kind]})
        _require(all(x < size[0] and y < size[1] for x, y in [*edit.cells, (edit.x, edit.y)]))
        if edit.kind == "whole":
            grid = read_untrusted_world(b64decode(edit.world, validate=True)).grid
            size = grid.width, grid.height
    return size


def _decompress(data: bytes, max_bytes: int) -> bytes:
    """Decompress zlib data. Raise a ValueError if it is incomplete, or larger than `max_bytes` when decompressed."""
    stream = zlib.decompressobj()
    text = stream.decompress(data, max_bytes)
    _require(stream.eof)
    return text


def _require(condition: bool) -> None:
    """Raise a ValueError unless the condition is true."""
    if not condition:
        raise ValueError("not a part of a Life run")
