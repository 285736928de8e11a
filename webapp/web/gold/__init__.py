"""Gold Fetchers in the browser."""

from flask import Blueprint

from webapp.web.gold import downloads, editor, start, watch
from webapp.web.gold.stored import KEY
from webapp.web.simulation import Simulation

blueprint = Blueprint(KEY, __name__)
for _part in (start, watch, editor, downloads):
    blueprint.register_blueprint(_part.blueprint)

SIMULATION = Simulation(KEY, "Gold Fetchers", blueprint, home="gold.start.home", show=watch.show)
