"""The pages for teachers: the form that makes an assignment, and the page that its class gets.

An assignment is stored as a run, so it has an owner, limits, a share link and an export like any other.
"""

from flask import Blueprint, abort

from webapp.web.frame.simulation import Simulation
from webapp.web.teach import class_page, editor, stored

blueprint = Blueprint(stored.KEY, __name__)
for _part in (editor, class_page):
    blueprint.register_blueprint(_part.blueprint)

ASSIGNMENTS = Simulation(
    stored.KEY,
    "Assignment",
    blueprint,
    home="teach.editor.show",
    check_import=stored.check_import,
    show=class_page.show,
    can_be_shown_to_a_class=False,
    show_to_followers=lambda _run: abort(404),
    move=class_page.move_example,
    report=class_page.handout,
    config=class_page.assignment_file,
)
