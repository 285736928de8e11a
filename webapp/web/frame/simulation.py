"""What the frame needs to know of a simulation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from webapp.checking.exercise import Exercise
from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part

RunView = Callable[[Run], ResponseReturnValue]


class Checking(NamedTuple):
    """For a simulation whose students' programs can be checked."""

    exercise: Exercise[Any]
    form: str  # the endpoint of its page under Check my output
    tab: RunView  # what answers at /runs/<id>/check


@dataclass(frozen=True, slots=True)
class Simulation:
    key: str  # stored with each run, so it never changes; also the name of its folder of templates
    title: str
    blueprint: Blueprint
    home: str  # the endpoint of its start page
    # Checks a run from elsewhere as strictly as any upload. Gives it as it is to be stored, and its progress.
    check_import: Callable[[Export], tuple[Export, str]]
    # What answers at /runs/<id>, and at /move, /report and /config below that. The run may be read-only.
    show: RunView
    move: RunView
    report: RunView
    config: RunView | None = None
    # What its followers get when it moves, if that is not what `show` gives htmx. It must name no visitor.
    followed: RunView | None = None
    # Picks from a run's parts for an export or a copy, or refuses to let the run go.
    exported_parts: Callable[[Run, list[Part]], list[Part]] = lambda _, parts: parts
    # Takes a fresh copy to where its viewer was: a day, a step or a number of moves.
    go_to: Callable[[Run, int], None] = lambda _run, _at: None
    tasks: Mapping[str, str] = field(default_factory=dict)  # its kinds of job, each with its `module:function`
    checking: Checking | None = None


def simulation_of(run: Run) -> Simulation:
    simulation: Simulation = current_app.extensions["simulations"][run.simulation]
    return simulation
