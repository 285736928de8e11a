"""Read an assignment file, and check it against the exercise that it names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from webapp import exercises
from webapp.checking.assignment import Assignment
from webapp.formats import values
from webapp.formats.problems import FieldPath, Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import validate

FILE_NAME = "assignment.toml"


def read_assignment(text: str) -> Assignment:
    """Parse the TOML text of an assignment file, or raise a Refusal that gives the line of each problem."""
    document = TomlDocument(text)
    assignment = validate(Assignment, document.values, document.line_of)
    problems: list[Problem] = []

    @contextmanager
    def checking(*path: str | int) -> Iterator[None]:
        """Add an error in the block to `problems`. It is about the value at `path`, or about a part of that value."""
        try:
            yield
        except ValueError as error:
            problems.append(Problem(str(error), document.line_of(path), path))
        except Refusal as refusal:
            for problem in refusal.problems:
                place: FieldPath = (*path, *problem.path)
                problems.append(replace(problem, line=document.line_of(place), path=place))

    with checking("exercise"):
        exercise = exercises.load_runnable(_choose(assignment.exercise, "exercise", exercises.names()))
    if problems:
        raise Refusal(problems)
    chosen: dict[str, object] = {"exercise": exercise.name}
    if assignment.stage:
        with checking("stage"):
            chosen["stage"] = _choose(assignment.stage, "stage", exercise.stages)
    with checking("rules"):
        exercise.with_rules(assignment.rules)
    if problems:
        raise Refusal(problems)
    return assignment.model_copy(update=chosen)


def _choose(word: str, what: str, choices: Sequence[str]) -> str:
    """Find the choice that a word names, in any letter case. Raises ValueError if there is none."""
    if not choices:
        raise ValueError(f"This exercise has no {what}s to choose from. Leave this line out.")
    return word if word in choices else values.choice(word, f"the {what}", choices)
