"""The option --assignment, which `check`, `test` and `grade` share."""

from typing import Any

import click

from webapp import exercises
from webapp.checking.assignment import Assignment
from webapp.checking.exercise import RunnableExercise
from webapp.cli.files import read_text
from webapp.exercises.assignment_file import load_exercise, read_assignment
from webapp.formats.bad_input import refusing
from webapp.formats.problems import as_refusal

DEFAULT_EXERCISE = "gold"

assignment_option = click.option(
    "--assignment", "assignment_file", metavar="FILE", help="An assignment file: the exercise, its rules and more."
)


def load_assignment(name: str | None) -> Assignment | None:
    """Read the assignment file with this name, if one is given. Raises BadInput if it is bad."""
    if not name:
        return None
    with refusing(name):
        return read_assignment(read_text(name))


def exercise_for(assignment: Assignment | None) -> RunnableExercise[Any]:
    """The exercise that an assignment names, or the default one. The assignment is not yet applied to it."""
    if not assignment:
        return exercises.load_runnable(DEFAULT_EXERCISE)
    with refusing("The assignment"), as_refusal():  # a marks folder may name one that is no longer installed
        return load_exercise(assignment.exercise)
