"""How a simulation plugs its pages into the web app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from webapp.storage.store import Run
from webapp.storage.upgrades import Export, Part
from webapp.web.frame.check_page import CheckPage

RunView = Callable[[Run], ResponseReturnValue]


@dataclass(frozen=True, slots=True)
class Simulation:
    """A simulation's name, routes and jobs, and the functions that the shared routes call for its runs."""

    key: str  # stored with each run, so it never changes; also the name of its folder of templates
    title: str
    blueprint: Blueprint
    home: str  # the endpoint of its start page
    # Checks an imported or copied run as strictly as any upload. Returns it as it will be stored, and its progress.
    check_import: Callable[[Export], tuple[Export, str]]
    # The views for /runs/<id>, and for /move, /report and /config below that. The run may be read-only.
    show: RunView
    move: RunView
    report: RunView
    config: RunView | None = None
    # The view for followers, if `show` does not suit them. All followers get one reply, so it must name no visitor.
    show_to_followers: RunView | None = None
    can_be_shown_to_a_class: bool = True
    # Whether its page gives later days away. A live class then gets a page of its own, and never this one.
    page_shows_the_future: bool = False
    # Picks the run's parts that go into an export or a copy. It may raise a Refusal.
    exported_parts: Callable[[Run, list[Part]], list[Part]] = lambda _, parts: parts
    # Moves a new copy to where its viewer was: a day, a step or a number of moves.
    move_copy_to: Callable[[Run, int], None] = lambda _run, _at: None
    tasks: Mapping[str, str] = field(default_factory=dict)  # its kinds of job, each with its `module:function`
    check_page: type[CheckPage[Any]] | None = None  # if students' outputs for it can be checked


def simulation_of(run: Run) -> Simulation:
    """Return the simulation that a run belongs to."""
    simulation: Simulation = current_app.extensions["simulations"][run.simulation]
    return simulation
