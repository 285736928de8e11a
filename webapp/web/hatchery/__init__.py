"""The fish hatchery in the browser."""

from flask import Blueprint

from webapp.web.hatchery import downloads, editor, play, start
from webapp.web.hatchery.stored import KEY, go_to_quarter, vet
from webapp.web.simulation import Simulation

blueprint = Blueprint(KEY, __name__)
for _part in (start, editor, play):
    blueprint.register_blueprint(_part.blueprint)

SIMULATION = Simulation(
    KEY,
    "Hatchery",
    blueprint,
    home="hatchery.start.home",
    vet=vet,
    go_to=go_to_quarter,
    show=play.show,
    move=play.move,
    report=downloads.report,
    config=downloads.config,
)
