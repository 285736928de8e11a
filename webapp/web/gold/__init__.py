"""The web pages of Gold Fetchers."""

from flask import Blueprint

from webapp.exercises.gold.predicting.questions import is_small_enough
from webapp.simulations.gold import story
from webapp.simulations.gold.course_format import left_out_of_course_format
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.rules import FURTHER_RULES, RULES
from webapp.web.frame import check_jobs
from webapp.web.frame.simulation import Simulation
from webapp.web.gold import best, challenges, change, check, compare, downloads, editor, own_run, quiz, start, watch
from webapp.web.gold.manual_moves import LOOP
from webapp.web.gold.stored import KEY, check_import, go_to_day

blueprint = Blueprint(KEY, __name__)
for _part in (start, watch, change, challenges, editor, compare, best, check, own_run, quiz):
    blueprint.register_blueprint(_part.blueprint)

_FOR_TEMPLATES = {
    "story": story,
    "is_small_enough_for_questions": is_small_enough,
    "gold_rules": RULES,
    "further_rules": FURTHER_RULES,
    "report_formats": FORMATS,
    "has_slow_reports": downloads.has_slow_reports,
    "left_out_of_course_format": left_out_of_course_format,
}
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(_FOR_TEMPLATES))

SIMULATION = Simulation(
    KEY,
    "Gold Fetchers",
    blueprint,
    home="gold.start.home",
    check_import=lambda run: (LOOP.check_import if "moves" in run.state else check_import)(run),
    move_copy_to=go_to_day,
    show_to_followers=watch.followed,
    page_shows_the_future=True,
    show=watch.show,
    move=watch.move,
    report=downloads.report,
    config=downloads.config,
    check_page=check.GoldCheckPage,
    tasks={
        compare.KIND: "webapp.simulations.gold.tasks:compare",
        best.KIND: "webapp.simulations.gold.tasks:best",
        "check": check_jobs.TASK,
    },
)
