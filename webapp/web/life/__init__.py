"""The Game of Life in the browser."""

from flask import Blueprint

from webapp.web.life import downloads, editing, start, travelling, watch
from webapp.web.life.timeline import KEY
from webapp.web.simulation import Simulation

blueprint = Blueprint(KEY, __name__)
for _part in (start, watch, editing):
    blueprint.register_blueprint(_part.blueprint)

SIMULATION = Simulation(
    KEY,
    "Life",
    blueprint,
    home="life.start.home",
    vet=travelling.vet,
    exported_parts=travelling.exported_parts,
    go_to=watch.go_to_step,
    show=watch.show,
    move=editing.move,
    report=downloads.report,
)
