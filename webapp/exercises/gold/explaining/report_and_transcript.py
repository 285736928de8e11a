"""What a report and a transcript of one run say about each other."""

from collections.abc import Sequence

from webapp.checking.verdicts import Result
from webapp.exercises.gold.mistakes import CRASH, MISTAKES
from webapp.exercises.gold.mistakes.files import FILE_EMPTY


def are_report_and_transcript(results: Sequence[Result]) -> bool:
    """They may be: one is a report, or an empty file, and the other a transcript."""
    formats = ["report" if result.diagnosis == [FILE_EMPTY.code] else str(result.format) for result in results]
    return sorted(formats) == ["report", "transcript"]


def cross_check(results: list[Result]) -> list[Result]:
    if not are_report_and_transcript(results):
        return results
    first, second = results
    return [_beside(first, second), _beside(second, first)]


def _beside(result: Result, other: Result) -> Result:
    if result.passes:
        return result
    explanations, note, hints = result.explanations, "", result.hints
    if shared := [codes for codes in explanations if codes in other.explanations]:
        explanations = shared
    elif other.passes:
        of_writing = [codes for codes in explanations if all(_is_in_writing(code) for code in codes)]
        explanations = of_writing or explanations
        note = f"The {other.format} is right. " + (
            "If it is of the same run, look only at how this one is written."
            if of_writing or not explanations or explanations[0][-1] == "stops-early"
            else "It shows another schedule, so one of the two may be left from an earlier version of the program."
        )
    elif CRASH.code in other.diagnosis and explanations and explanations[0][-1] in (FILE_EMPTY.code, "stops-early"):
        note = f"The {other.format} shows a crash. If it is of the same run, that is why this file is not complete."
        hints = hints | {explanations[0][-1]: f"Mend the crash first. {other.headline}"}
    notes = [*filter(None, [note]), *result.notes]
    return result.model_copy(update={"explanations": explanations, "hints": hints, "notes": notes})


def _is_in_writing(code: str) -> bool:
    return MISTAKES[code].family in ("printing", "files")
