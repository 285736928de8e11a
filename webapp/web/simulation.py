"""What the frame needs to know of a simulation."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.runs.store import Run


@dataclass(frozen=True, slots=True)
class Simulation:
    key: str  # stored with each run, so it never changes
    title: str
    blueprint: Blueprint
    home: str  # the endpoint of its start page
    show: Callable[[Run], ResponseReturnValue]
