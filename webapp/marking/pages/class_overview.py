"""Sum up a class for its page: who needs a look, and how the marks are spread."""

import statistics
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from webapp.marking.scoring.class_list import MAY_HAVE_WORK, Student
from webapp.marking.scoring.marks import NEEDS_A_MARK, Mark
from webapp.marking.scoring.scheme import round_mark
from webapp.marking.testing.contents import lacks_files
from webapp.marking.testing.results import UNCLEAR
from webapp.marking.testing.second_programs import has_second_program
from webapp.marking.testing.starters import TWO_PROGRAMS

BANDS = 10


class Reason(NamedTuple):
    """Why the teacher should look at some students, and what to do about it."""

    title: str
    advice: str = ""


_NOT_BUILT = Reason("Didn’t build or start", "One small slip can stop a nearly right program. Read it, and mark it.")
_FOR_STATUS = {
    **dict.fromkeys(("no-compile", "no-main"), _NOT_BUILT),
    "ambiguous": Reason(
        "Several programs", "We can’t tell which one is meant, and tested none. Try them, and mark it."
    ),
    "unreadable": Reason("Work that we can’t open", "Nothing was tested. Ask for it again, or open it and mark it."),
    "missing": Reason("No program", "Check that the work was not handed in somewhere else."),
    "pasted": Reason("Pasted output", "The source seems to hold the expected output. It earns 0 until you mark it."),
    "starter": Reason("Only the starter", "Check that they handed in the right files."),
    UNCLEAR: Reason("Output that we can’t read", "The automatic mark may be too low. Read the output, and mark it."),
}
_ZERO = Reason("No points from the tests", "Read the work before you hand back a zero.")
_LATE = Reason("Late work", "Check their days_late in by_hand.csv.")
_MAY_HAVE_WORK = Reason(MAY_HAVE_WORK.capitalize(), "List the groups in groups.csv, or give their mark in by_hand.csv.")
_TWO_PROGRAMS = Reason(
    "Changed both starters", "Only the Java program was tested. See if the Python one is their work."
)
_SECOND_PROGRAM = Reason("More than one program", "Only one was tested. See if another is the one that they meant.")
_MISSING_FILES = Reason("Missing files", "The assignment asks for a file that we can’t find.")
SLIP_IN_DOUBT = {
    "timeout": Reason(
        "The search for one slip ran out of time",
        "They may deserve its credit. Read the work, or run grade with --regrade on a quiet machine to search again.",
    ),
    "skipped": Reason(
        "We can’t search for one slip", "They may deserve its credit. Read the work, and give their mark."
    ),
    "waiting": Reason("Not searched for one slip yet", "They may deserve its credit. Run grade again on their work."),
}


def reasons_to_look(student: Student, mark: Mark, from_tests: Decimal) -> list[Reason]:
    """List why the teacher should look at one student. Giving or adjusting the mark settles most reasons."""
    if MAY_HAVE_WORK in student.concerns:
        return [] if mark.is_final else [_MAY_HAVE_WORK]
    reasons = [SLIP_IN_DOUBT[mark.slip_in_doubt]] if mark.slip_in_doubt else []
    concerns = list(mark.concerns)
    if not mark.has_teachers_mark:
        if (mark.status in _FOR_STATUS or not from_tests) and not mark.has_slip_credit:
            reasons.append(_FOR_STATUS.get(mark.status, _ZERO))
            concerns = [concern for concern in concerns if concern != NEEDS_A_MARK]  # the advice says so
        if TWO_PROGRAMS in mark.warnings and mark.status != "pass":
            reasons.append(_TWO_PROGRAMS)
        if has_second_program(mark.warnings):
            reasons.append(_SECOND_PROGRAM)
        if lacks_files(mark.warnings):
            reasons.append(_MISSING_FILES)
        is_dealt_with = mark.is_lateness_settled or any("days_late" in concern for concern in concerns)
        if (student.is_late or student.days_late) and not is_dealt_with:
            reasons.append(_LATE)
    return [*reasons, *(Reason(concern[:1].upper() + concern[1:]) for concern in concerns)]


class Spread(NamedTuple):
    """How a class's marks are spread, without extra credit."""

    median: Decimal
    mean: Decimal
    bands: list[tuple[int, int]]  # the percentage at which each band starts, and how many marks are in it


def spread_of(marks: Sequence[Mark]) -> Spread | None:
    """Work out the spread of these marks. The top band includes the full mark. None if there are no marks."""
    if not (scores := [mark.score for mark in marks]):
        return None
    times = Counter(min(int(BANDS * mark.score / (mark.out_of or 1)), BANDS - 1) for mark in marks)
    bands = [(100 * band // BANDS, times[band]) for band in range(BANDS)]
    return Spread(round_mark(statistics.median(scores)), round_mark(statistics.mean(scores)), bands)
