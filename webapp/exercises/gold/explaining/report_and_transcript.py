"""Compare the results of a report and a transcript from one run, because each can narrow down the other's mistakes."""

from collections.abc import Sequence

from webapp.checking.verdicts import Result
from webapp.exercises.gold.mistakes import CRASH, MISTAKES
from webapp.exercises.gold.mistakes.files import FILE_EMPTY
from webapp.exercises.gold.mistakes.order import STOPS_EARLY


def are_report_and_transcript(results: Sequence[Result]) -> bool:
    """Tell whether these are exactly two results: a transcript's, and a report's or an empty file's."""
    formats = ["report" if result.diagnosis == [FILE_EMPTY.code] else str(result.format) for result in results]
    return sorted(formats) == ["report", "transcript"]


def cross_check(results: list[Result]) -> list[Result]:
    """Improve the results of a report and a transcript, each with the other. Any other results stay as they are."""
    if not are_report_and_transcript(results):
        return results
    first, second = results
    return [_improved_by(first, second), _improved_by(second, first)]


def _improved_by(result: Result, other: Result) -> Result:
    """Narrow down a wrong result's explanations, or add a note to it, using the result of the run's other output."""
    if result.passes:
        return result
    explanations, note, hints = result.explanations, "", result.hints
    if shared := [codes for codes in explanations if codes in other.explanations]:
        explanations = shared
    elif other.passes:
        about_printing = [codes for codes in explanations if all(_is_about_printing(code) for code in codes)]
        explanations = about_printing or explanations
        note = f"The {other.format} is right. " + (
            "If it is of the same run, look only at how this one is written."
            if about_printing or not explanations or explanations[0][-1] == STOPS_EARLY.code
            else "It shows another schedule, so one of the two may be left from an earlier version of the program."
        )
    elif CRASH.code in other.diagnosis and explanations and explanations[0][-1] in (FILE_EMPTY.code, STOPS_EARLY.code):
        note = f"The {other.format} shows a crash. If it is of the same run, that is why this file is not complete."
        hints = hints | {explanations[0][-1]: f"Fix the crash first. {other.headline}"}
    notes = [*filter(None, [note]), *result.notes]
    return result.model_copy(update={"explanations": explanations, "hints": hints, "notes": notes})


def _is_about_printing(code: str) -> bool:
    """Tell whether the mistake with this code is in printing or in handling the file, and not in the simulation."""
    return MISTAKES[code].family in ("printing", "files")
