"""The results.json that Gradescope reads from an autograder."""

from decimal import Decimal
from typing import Any

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import RunnableExercise
from webapp.marking.results import ProgramResult
from webapp.marking.scheme import Scheme, full_mark, read_weights


def gradescope_results(
    exercise: RunnableExercise[Any], result: ProgramResult, seed: int, text: str, assignment: Assignment | None = None
) -> dict[str, Any]:
    """Build Gradescope's results for a program, with a score for each aspect. `text` is the feedback to show."""
    scheme = Scheme(full_mark(assignment), read_weights(None, list(exercise.aspects)))
    entries = []
    for aspect, description in exercise.aspects.items():
        message = _describe_aspect(result, aspect) if result.cases else result.describe_status(exercise)
        points, is_right = scheme.points_for(aspect), result.is_right_in(aspect)
        entries.append(_entry(description.capitalize(), points, message, is_right=is_right))
    if extra := scheme.extra_credit(result):
        entries.append(
            _entry("Extra credit", extra, f"{exercise.extra_credit_task}.", is_right=True) | {"max_score": 0}
        )
    flag = f"--stage {exercise.stages[0]}" if result.only else f"--seed {seed}"
    if assignment:
        flag += " --assignment FILE, with this assignment’s file"
    return {
        "score": float(scheme.score(result) + extra),
        "output": f"{text}\nTo run the same configs yourself: goldfetchers test {flag}",
        "output_format": "text",
        "tests": entries,
    }


def _entry(name: str, points: Decimal, message: str, *, is_right: bool) -> dict[str, Any]:
    """Build one entry of Gradescope's list "tests". It earns all its points or none."""
    return {
        "name": name,
        "score": float(points if is_right else 0),
        "max_score": float(points),
        "status": "passed" if is_right else "failed",
        "output": message,
        "visibility": "visible",
    }


def _describe_aspect(result: ProgramResult, aspect: str) -> str:
    """Say that an aspect is right in every case, or name the first case in which it is not."""
    case = next((case for case in result.cases if not case.is_right_in(aspect)), None)
    if not case:
        return "It holds for every config."
    if aspect in result.doubts:
        return f"We can’t tell from the output for {case.result.file}. Ask your teacher to mark this by hand."
    is_wrong = case.result.aspects.get(aspect) is False
    return f"{'It is wrong' if is_wrong else 'The output is too short or broken to show it'} for {case.result.file}."
