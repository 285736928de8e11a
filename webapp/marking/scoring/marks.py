"""Each student's mark, and marks.csv."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from webapp.checking.exercise import RunnableExercise
from webapp.checking.fault_lines import FaultLine
from webapp.checking.marks_table import Marks
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count, listing
from webapp.marking.marks_folder import UNMARKED, MarksFolder, Work
from webapp.marking.scoring.by_hand import Entry
from webapp.marking.scoring.class_list import MAY_HAVE_WORK, Student
from webapp.marking.scoring.scheme import Scheme, round_mark
from webapp.marking.testing.results import UNCLEAR, ProgramResult

NO_WORK = ProgramResult(status="missing", detail="No work was found under this name.")
NEEDS_A_MARK = "Needs your mark in by_hand.csv"
_NEEDS_A_PERSON = UNCLEAR, "pasted", "ambiguous", "unreadable"  # the statuses whose score is not to be trusted


class Mark(NamedTuple):
    """One student's row in the class's table. Whole records are too large to keep in memory for a class."""

    student: str
    id: str
    score: Decimal  # the whole mark, without extra credit
    extra_credit: Decimal
    status: str
    diagnosis: str
    codes: list[str]  # of the mistakes in the diagnosis
    page: str  # the path of the feedback page
    comment: str  # for the gradebook
    warnings: list[str]
    out_of: Decimal  # the full mark
    is_final: bool  # or else a person must still decide something, and the gradebook gets no entry
    parts: Sequence[tuple[str, str]] = ()  # the student's own sum, as labels and amounts; empty if all is automatic
    reason: str = ""  # the teacher's own words
    has_teachers_mark: bool = False  # whether the teacher has given or adjusted the mark
    concerns: Sequence[str] = ()  # why the teacher should look at it, each in a few words
    is_lateness_settled: bool = False  # whether the teacher has given or accepted their days_late
    slip: FaultLine | None = None  # one edit that makes the program pass; it is only for the teacher
    has_slip_credit: bool = False
    slip_in_doubt: str = ""  # see `Scheme.slip_in_doubt`


def mark_for(
    student: Student, result: ProgramResult, exercise: RunnableExercise[Any], scheme: Scheme, table: Marks, entry: Entry
) -> Mark:
    """Work out a student's mark from the result of testing their work, and from their row of by_hand.csv."""
    whole = add_up(scheme.score(result), scheme.extra_credit(result), table, entry)
    needed = _still_needed(student, result, table, entry)
    outdated = ["New work came after you filled in their row of by_hand.csv"] if entry.is_for_earlier_work else []
    titles = [f"{exercise.mistakes[code].title}." for code in result.diagnosis[:3]]
    parts = whole.parts if student.work or entry.decision() else []
    its_sum = ["; ".join(f"{label}: {amount}" for label, amount in parts) + "."] if parts else []
    extra = [f"Extra credit: {whole.extra_credit}."] if whole.extra_credit else []
    is_lateness_settled = entry.days_late is not None and (
        entry.days_late != student.days_late or bool(entry.decision() or entry.reason)
    )
    concerns = [concern for concern in student.concerns if entry.days_late is None or " late" not in concern]
    return Mark(
        student=student.name,
        id=student.id,
        score=whole.score,
        extra_credit=whole.extra_credit,
        status=result.status,
        diagnosis=result.diagnosis_in_codes,
        codes=result.diagnosis,
        page=f"feedback/{student.file_stem}.html",
        comment=" ".join([result.describe_status(exercise), *titles, *its_sum, *extra, *entry.reason.split()]),
        warnings=result.warnings,
        out_of=table.points,
        is_final=not needed,
        parts=parts,
        reason=entry.reason,
        has_teachers_mark=entry.mark is not None or bool(entry.adjust),
        concerns=[*concerns, *needed, *outdated],
        is_lateness_settled=is_lateness_settled,
        slip=result.line_search.lines[0] if result.line_search and result.line_search.is_one_slip else None,
        has_slip_credit=scheme.has_slip_credit(result),
        slip_in_doubt=scheme.slip_in_doubt(result) if entry.mark is None else "",
    )


class WholeMark(NamedTuple):
    """A mark with the teacher's part in it, and the steps that lead to it."""

    score: Decimal
    extra_credit: Decimal
    parts: list[tuple[str, str]]


def add_up(automatic: Decimal, extra_credit: Decimal, table: Marks, entry: Entry) -> WholeMark:
    """Add the points by hand to the automatic ones, take off the penalty for lateness, and then adjust the sum."""
    if entry.mark is not None:
        return WholeMark(entry.mark, Decimal(0), [("Your teacher’s mark, in place of the tests’", str(entry.mark))])
    parts = [("Tests", f"{automatic} of {round_mark(table.automatic_points)}")]
    for name, most in table.by_hand.items():
        given = f"{entry.points[name]} of {round_mark(most)}" if name in entry.points else "not marked yet"
        parts.append((name.replace("_", " ").capitalize(), given))
    total = automatic + sum(entry.points.values())
    if entry.days_late and (percent := table.late.percent_for(entry.days_late)):
        penalty = round_mark(total * percent / 100)
        parts.append((f"{count(entry.days_late, 'day')} late, {round_mark(percent)}% off", f"-{penalty}"))
        total, extra_credit = total - penalty, round_mark(extra_credit * (100 - percent) / 100)
    if entry.adjust:
        parts.append(("Your teacher’s adjustment", f"{entry.adjust:+}"))
        total += entry.adjust
    score = round_mark(min(max(total, Decimal(0)), table.points))
    if score != total:
        parts.append((f"Kept from 0 to {table.points}", f"{round_mark(score - total):+}"))
    return WholeMark(score, extra_credit, parts if len(parts) > 1 else [])


def _still_needed(student: Student, result: ProgramResult, table: Marks, entry: Entry) -> list[str]:
    """List what the teacher must fill in before the mark is final."""
    if entry.mark is not None:
        return []
    if result.status in _NEEDS_A_PERSON or MAY_HAVE_WORK in student.concerns:
        return [NEEDS_A_MARK]
    if not student.work:
        return []
    needed = [name for name in table.by_hand if name not in entry.points]
    if student.needs_days_late and entry.days_late is None and table.late.percent_for(1):
        needed.append("days_late")
    return [f"Needs {listing(needed)} in by_hand.csv"] if needed else []


def write_marks_csv(folder: MarksFolder, marks: Sequence[Mark], unmarked: Sequence[Work]) -> None:
    """Write marks.csv, with a row for every student."""
    rows: list[tuple[Any, ...]] = [Mark._fields[:6], *(mark[:6] for mark in sorted(marks, key=name_order))]
    rows += [(work.student, work.id, "", "", UNMARKED, "") for work in sorted(unmarked, key=name_order)]
    folder.write(folder.path / "marks.csv", b"".join(utf8_chunks(csv_lines(rows))))


def name_order(each: Mark | Work) -> tuple[str, str, str]:
    """The key that sorts students by name, in any letter case."""
    return each.student.casefold(), each.id, each.student
