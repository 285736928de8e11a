"""What the frame needs to know of a simulation."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.runs.store import Run

RunView = Callable[[Run], ResponseReturnValue]


@dataclass(frozen=True, slots=True)
class Simulation:
    key: str  # stored with each run, so it never changes
    title: str
    blueprint: Blueprint
    home: str  # the endpoint of its start page
    # What answers at /runs/<id>, and at /move, /report and /config below that.
    show: RunView
    move: RunView
    report: RunView
    config: RunView | None = None
