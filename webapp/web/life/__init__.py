"""The Game of Life in the browser."""

from flask import Blueprint

from webapp.web.frame import check_jobs
from webapp.web.frame.simulation import Simulation
from webapp.web.life import check, downloads, editing, start, stored, watch
from webapp.web.life.stored import KEY

blueprint = Blueprint(KEY, __name__)
for _part in (start, watch, editing, check):
    blueprint.register_blueprint(_part.blueprint)

SIMULATION = Simulation(
    KEY,
    "Life",
    blueprint,
    home="life.start.home",
    check_import=stored.check_import,
    exported_parts=stored.exported_parts,
    move_copy_to=watch.go_to_step,
    show_to_followers=watch.followed,
    show=watch.show,
    move=editing.move,
    report=downloads.report,
    check_page=check.LifeCheckPage,
    tasks={"check": check_jobs.TASK},
)
