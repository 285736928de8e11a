"""Decide which programs get a search for the line at fault, and what their authors are told of it."""

from textwrap import dedent

from webapp.checking.assignment import Assignment
from webapp.checking.fault_lines import LineSearch, as_one_line
from webapp.formats.words import count
from webapp.marking.testing.results import NOTHING_TO_RUN, ProgramResult

_NOTHING_TO_MEND = "pass", "missing-files", "starter", "pasted", *NOTHING_TO_RUN
_WITHOUT_LINES = {
    "none": "We found no small change that makes it pass, so we can’t name a line.",
    "timeout": "The search for the line at fault ran out of time, so we can’t name a line.",
    "skipped": "We can’t search this program for the line at fault.",
}


def may_have_a_slip(result: ProgramResult) -> bool:
    """Whether there is a program of the student's own, and it fails."""
    return result.status not in _NOTHING_TO_MEND


def hints_for(assignment: Assignment | None, *, asks_for_fix: bool = False) -> str:
    """How much a student is told: "cause", "line" or "fix". Their own wish counts only if the teacher has none."""
    return (assignment and assignment.hints) or ("fix" if asks_for_fix else "line")


def for_student(search: LineSearch | None, hints: str) -> LineSearch | None:
    """The part of a search that the student may see. All that is shown to a student must pass through this."""
    if not search or hints == "cause":
        return None
    lines = [line if hints == "fix" else line.model_copy(update={"fix": ""}) for line in search.lines]
    return search.model_copy(update={"lines": lines})


def describe_search(search: LineSearch, result: ProgramResult) -> str:
    """Say in a sentence what a change to the lines would do, or why there are none."""
    if not search.lines:
        return _WITHOUT_LINES.get(search.outcome, _WITHOUT_LINES["none"])
    which = "this line" if len(search.lines) == 1 else f"{'each' if search.needs_all else 'any one'} of these lines"
    configs = len(result.cases) + result.cases_not_run
    passing = f"all {count(configs, 'config')}" if configs > 1 else "the program"
    return f"A small change to {which} makes {passing} pass."


def rows_of_fix(fix: str) -> list[str]:
    """The lines of a fix, each with its sign, and without the indentation that they all share."""
    rows = fix.rstrip("\n").split("\n") if fix else []
    code = dedent("\n".join(row[2:].expandtabs(4) for row in rows)).split("\n")
    return [as_one_line(row[:2] + text) for row, text in zip(rows, code, strict=False)]
