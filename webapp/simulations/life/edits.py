"""The changes that a person makes to a world between steps. They are stored as JSON, and always replay the same."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.formats.problems import Refusal
from webapp.formats.validation import validate
from webapp.simulations.life.animals import MAX_AGENTS, Agent, Habits
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World

Edit = dict[str, Any]

MAX_PAINTED = 20_000
_MAX_EFFORT_PER_STEP = 500  # the simplest edit has an effort of 1
_EFFORT = {"random": 60, "whole": 60, "paint": 2}


def replacement_edit(world: World) -> Edit:
    """Make the edit that replaces any world with this one."""
    return {"kind": "whole", "world": b64encode(world.to_bytes()).decode()}


def append_edit(edits: Sequence[Edit], current: World, edit: Edit) -> list[Edit]:
    """Return a step's edits with a new one added. `current` is the world after the existing edits.

    If replaying the existing edits would be too slow, they are merged into one.
    """
    if not is_quick_to_replay(edits):
        edits = _drop_overwritten(edits)
    return [*edits, edit] if is_quick_to_replay(edits) else [replacement_edit(current), edit]


def _drop_overwritten(edits: Sequence[Edit]) -> list[Edit]:
    """Remove the edits of cells that come before the last random fill, because that fill overwrites all cells."""
    last = max((index for index, edit in enumerate(edits) if edit["kind"] == "random"), default=0)
    return [edit for index, edit in enumerate(edits) if index >= last or edit["kind"] not in ("paint", "random")]


def is_quick_to_replay(edits: Sequence[Edit]) -> bool:
    """Whether the estimated work of replaying these edits is within the limit for one step."""
    effort = sum(_EFFORT.get(each["kind"], 1) + len(each.get("cells", ())) // 1_000 for each in edits)
    return effort < _MAX_EFFORT_PER_STEP


def apply_edit(world: World, edit: Edit) -> World:
    """Return the world after one edit. Raise a Refusal if the edit is not valid for this world."""
    width, height = world.grid.width, world.grid.height
    match edit:
        case {"kind": "paint", "cells": cells, "alive": alive}:
            grid = world.grid.copy()
            for x, y in cells:
                grid.set(*_require_inside(world, x, y), bool(alive))
            return replace(world, grid=grid)
        case {"kind": "agent", "animal": 0 | 1 as kind, "x": x, "y": y}:
            return replace(world, agents=_toggle_agent(world.agents, Agent(kind, *_require_inside(world, x, y))))
        case {"kind": "random", "percent": percent, "seed": seed}:
            return replace(world, grid=Grid.random_fill(width, height, percent, seed))
        case {"kind": "clear"}:
            return replace(world, grid=Grid(width, height), agents=())
        case {"kind": "border", "looping": looping}:
            return replace(world, looping=bool(looping))
        case {"kind": "rule", "rule": rule}:
            return replace(world, rule=read_rule(rule))
        case {"kind": "habits", "habits": habits}:
            return replace(world, habits=validate(Habits, habits))
        case {"kind": "whole", "world": stored}:
            return replace(World.from_bytes(b64decode(stored)), step=world.step)
    raise Refusal.because("That is not a known kind of edit.")


def _require_inside(world: World, x: int, y: int) -> tuple[int, int]:
    """Return x and y unchanged, or raise a Refusal if that cell is outside the grid."""
    if not (0 <= x < world.grid.width and 0 <= y < world.grid.height):
        raise Refusal.because(f"The cell {x},{y} is outside the grid.")
    return x, y


def _toggle_agent(agents: Sequence[Agent], new: Agent) -> tuple[Agent, ...]:
    """Remove the agents of the new agent's kind from its cell. If there are none, add the new agent."""
    others = tuple(agent for agent in agents if agent[:3] != new[:3])
    if len(others) == len(agents) >= MAX_AGENTS:
        raise Refusal.because(f"A world can have at most {MAX_AGENTS:,} agents.")
    return others if len(others) < len(agents) else (*agents, new)
