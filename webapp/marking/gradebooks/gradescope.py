"""The results.json that Gradescope reads from an autograder."""

from decimal import Decimal
from typing import Any

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import RunnableExercise
from webapp.checking.marks_table import Marks
from webapp.marking.scoring.scheme import Scheme, read_weights, round_mark
from webapp.marking.testing.results import NO_WORK_OF_ITS_OWN, ProgramResult


def gradescope_results(
    exercise: RunnableExercise[Any], result: ProgramResult, seed: int, text: str, assignment: Assignment | None = None
) -> dict[str, Any]:
    """Build Gradescope's results: the automatic mark, and a verdict on each aspect. `text` is the feedback."""
    table = assignment.marks if assignment else Marks()
    scheme = Scheme(
        round_mark(table.automatic_points), read_weights(None, list(exercise.aspects)), one_slip=table.one_slip
    )
    score, extra = scheme.score(result), scheme.extra_credit(result)
    the_sum = " ".join([scheme.what_works(result), *scheme.explain(result)])
    if scheme.slip_in_doubt(result):
        the_sum += (
            " We could not finish the search for one small edit that makes it pass. "
            f"If there is one, your mark should be {scheme.with_one_slip(result)}: ask your teacher to look."
        )
    entries = [_entry("Automatic mark", the_sum, score, scheme.points, is_right=score == scheme.points)]
    for aspect, description in exercise.aspects.items():
        is_judged = bool(result.cases) and result.status not in NO_WORK_OF_ITS_OWN
        message = _describe_aspect(result, aspect) if is_judged else result.describe_status(exercise)
        entries.append(_entry(description.capitalize(), message, is_right=is_judged and result.is_right_in(aspect)))
    if extra:
        entries.append(_entry("Extra credit", f"{exercise.extra_credit_task}.", extra, is_right=True))
    flag = f"--stage {exercise.stages[0]}" if result.only else f"--seed {seed}"
    if assignment:
        flag += " --assignment FILE, with this assignment’s file"
    return {
        "score": float(score + extra),
        "output": f"{text}\nTo run the same configs yourself: goldfetchers test {flag}",
        "output_format": "text",
        "tests": entries,
    }


def _entry(
    name: str, message: str, score: Decimal = Decimal(0), most: Decimal = Decimal(0), *, is_right: bool
) -> dict[str, Any]:
    """Build one entry of Gradescope's list "tests". By default it has no points."""
    return {
        "name": name,
        "score": float(score),
        "max_score": float(most),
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
