"""Read an assignment file, and check it against the exercise that it names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import tomli_w

from webapp import exercises
from webapp.checking.assignment import Assignment
from webapp.checking.exercise import RunnableExercise
from webapp.formats import kinds, values
from webapp.formats.bad_input import BadInput
from webapp.formats.problems import FieldPath, Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import LineFinder, validate

FILE_NAME = "assignment.toml"


def read_assignment(text: str) -> Assignment:
    """Parse the TOML text of an assignment file, or raise a Refusal that gives the line of each problem."""
    with kinds.expecting(kinds.ASSIGNMENT, text):
        document = TomlDocument(text)
        return _checked(validate(Assignment, document.values, document.line_of), document.line_of)


def write_assignment(assignment: Assignment) -> str:
    """Write an assignment as the text of its file, without the settings that have their default."""
    return tomli_w.dumps(assignment.model_dump(exclude_defaults=True))


def load_exercise(name: str) -> RunnableExercise[Any]:
    """The exercise that an assignment names. Raises ValueError, with a message for the user, if it can't be used."""
    try:
        return exercises.load_runnable(_choose(name, "exercise", exercises.names()))
    except KeyError:
        raise ValueError(f"Programs for the exercise {name} can’t be run, so it can’t have an assignment.") from None
    except BadInput as bad:
        raise ValueError(str(bad)) from None


def _checked(assignment: Assignment, line_of: LineFinder) -> Assignment:
    """Return the assignment with its names spelt as its exercise spells them. Raises a Refusal if it doesn't fit."""
    problems: list[Problem] = []

    @contextmanager
    def checking(*path: str | int) -> Iterator[None]:
        """Add an error in the block to `problems`. It is about the value at `path`, or about a part of that value."""
        try:
            yield
        except ValueError as error:
            problems.append(Problem(str(error), line_of(path), path))
        except Refusal as refusal:
            for problem in refusal.problems:
                place: FieldPath = (*path, *problem.path)
                problems.append(replace(problem, line=line_of(place), path=place))

    with checking("exercise"):
        exercise = load_exercise(assignment.exercise)
    if problems:
        raise Refusal(problems)
    stage, outputs = "", []
    if assignment.stage:
        with checking("stage"):
            stage = _choose(assignment.stage, "stage", exercise.stages)
    for index, word in enumerate(assignment.outputs):
        with checking("outputs", index):
            outputs.append(_choose(word, "output", exercise.outputs.names))
            if outputs[-1] == exercise.outputs.written and stage in exercise.stages[:-1]:
                raise ValueError(f"At the stage {stage} a program writes no file, so leave the {outputs[-1]} out.")
    with checking("rules"):
        exercise.with_rules(assignment.rules)
    if problems:
        raise Refusal(problems)
    assignment = assignment.model_copy(update={"exercise": exercise.name, "stage": stage, "outputs": tuple(outputs)})
    if assignment.rules:
        with checking("rules"):
            assignment.applied_to(exercise).refuse_if_it_has_no_cases()
    for name, table in assignment.languages.items():
        if table.argument_names and not problems:
            with checking("languages", name, "run"):
                varied = assignment.applied_to(exercise)
                table.check_argument_names(varied.call(next(iter(varied.cases(assignment.seed).values()))).arguments)
    if problems:
        raise Refusal(problems)
    return assignment


def _choose(word: str, what: str, choices: Sequence[str]) -> str:
    """Find the choice that a word names, in any letter case. Raises ValueError if there is none."""
    if not choices:
        raise ValueError(f"This exercise has no {what}s to choose from. Leave this line out.")
    return word if word in choices else values.choice(word, f"the {what}", choices)
