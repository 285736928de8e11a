"""A live class: phones that follow the teacher, predict tomorrow and play a challenge.

A class belongs to a run of its own, so it is listed, renamed, deleted and pruned like any other.
"""

from typing import NoReturn

from flask import Blueprint, abort

from webapp.formats.problems import Refusal
from webapp.web.classroom import asking, bar, challenge, joining, names, phones, results, stored, teacher
from webapp.web.frame.simulation import Simulation

blueprint = Blueprint(stored.KEY, __name__)
for _part in (teacher, bar, asking, challenge, joining, phones):
    blueprint.register_blueprint(_part.blueprint)
blueprint.add_app_template_filter(names.name_of, "member_name")


def _refuse_to_copy(*_run: object) -> NoReturn:
    """Refuse to export, import or copy a class."""
    raise Refusal.because("A class can’t be copied or exported. Its answers download as CSV.")


CLASSES = Simulation(
    stored.KEY,
    "Live class",
    blueprint,
    home="gold.start.home",
    check_import=_refuse_to_copy,
    exported_parts=_refuse_to_copy,
    show=teacher.show,
    can_be_shown_to_a_class=False,
    move=lambda _run: abort(404),
    report=results.download,
)
