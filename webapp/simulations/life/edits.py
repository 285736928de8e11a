"""What a person does to a world between steps. Edits are stored as JSON, and replay the same."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.formats.problems import Refusal
from webapp.simulations.life.animals import MAX_AGENTS, Agent, make_habits
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World

Edit = dict[str, Any]

MAX_PAINTED = 20_000
_MOST_EFFORT_A_STEP = 500  # in small edits
_EFFORT = {"random": 60, "whole": 60, "paint": 2}


def whole(world: World) -> Edit:
    """The edit that makes any world into this one."""
    return {"kind": "whole", "world": b64encode(world.to_bytes()).decode()}


def with_one_more(edits: Sequence[Edit], so_far: World, edit: Edit) -> list[Edit]:
    """A step's edits. Many are merged into their result, so that replaying a step is never much work."""
    if not is_within_effort(edits):
        edits = _without_the_overwritten(edits)
    return [*edits, edit] if is_within_effort(edits) else [whole(so_far), edit]


def _without_the_overwritten(edits: Sequence[Edit]) -> list[Edit]:
    """A random field leaves nothing of the cells before it. Its seed is far smaller than its result."""
    last = max((place for place, edit in enumerate(edits) if edit["kind"] == "random"), default=0)
    return [edit for place, edit in enumerate(edits) if place >= last or edit["kind"] not in ("paint", "random")]


def is_within_effort(edits: Sequence[Edit]) -> bool:
    return (
        sum(_EFFORT.get(each["kind"], 1) + len(each.get("cells", ())) // 1_000 for each in edits) < _MOST_EFFORT_A_STEP
    )


def applied(world: World, edit: Edit) -> World:
    width, height = world.grid.width, world.grid.height
    match edit:
        case {"kind": "paint", "cells": cells, "alive": alive}:
            grid = world.grid.copy()
            for x, y in cells:
                grid.set(*_inside(world, x, y), bool(alive))
            return replace(world, grid=grid)
        case {"kind": "agent", "animal": 0 | 1 as kind, "x": x, "y": y}:
            return replace(world, agents=_toggled(world.agents, Agent(kind, *_inside(world, x, y))))
        case {"kind": "random", "percent": percent, "seed": seed}:
            return replace(world, grid=Grid.soup(width, height, percent, seed))
        case {"kind": "clear"}:
            return replace(world, grid=Grid(width, height), agents=())
        case {"kind": "border", "looping": looping}:
            return replace(world, looping=bool(looping))
        case {"kind": "rule", "rule": rule}:
            return replace(world, rule=read_rule(rule))
        case {"kind": "habits", "habits": habits}:
            return replace(world, habits=make_habits(habits))
        case {"kind": "whole", "world": stored}:
            return replace(World.from_bytes(b64decode(stored)), step=world.step)
    raise Refusal.because("That is no edit of a world.")


def _inside(world: World, x: int, y: int) -> tuple[int, int]:
    if not (0 <= x < world.grid.width and 0 <= y < world.grid.height):
        raise Refusal.because(f"The cell {x},{y} is outside the grid.")
    return x, y


def _toggled(agents: Sequence[Agent], new: Agent) -> tuple[Agent, ...]:
    """Without those of its kind in its cell or, if there are none, with it."""
    others = tuple(agent for agent in agents if agent[:3] != new[:3])
    if len(others) == len(agents) >= MAX_AGENTS:
        raise Refusal.because(f"A world can have at most {MAX_AGENTS:,} agents.")
    return others if len(others) < len(agents) else (*agents, new)
