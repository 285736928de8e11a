"""The fish hatchery in the browser."""

from flask import Blueprint

from webapp.web.frame import check_jobs
from webapp.web.frame.simulation import Simulation
from webapp.web.hatchery import check, downloads, editor, play, start
from webapp.web.hatchery.play import KEY, LOOP

blueprint = Blueprint(KEY, __name__)
for _part in (start, editor, play, check):
    blueprint.register_blueprint(_part.blueprint)

SIMULATION = Simulation(
    KEY,
    "Hatchery",
    blueprint,
    home="hatchery.start.home",
    check_import=LOOP.check_import,
    move_copy_to=LOOP.move_copy_to,
    show=LOOP.show,
    move=LOOP.move,
    report=downloads.report,
    config=downloads.config,
    check_page=check.HatcheryCheckPage,
    tasks={"check": check_jobs.TASK},
)
