"""Format the result of testing a program as text for its author."""

from collections.abc import Iterator
from typing import Any

import click

from webapp.checking.exercise import RunnableExercise
from webapp.checking.fault_lines import LineSearch, as_one_line
from webapp.checking.runs import CaseResult
from webapp.cli.verdicts import format_differences, format_findings, wrap
from webapp.formats.words import count, printable
from webapp.marking.lines.hints import describe_search, rows_of_fix
from webapp.marking.testing.results import ProgramResult, status_messages

MAX_CONFIG_LINES = 40


def format_feedback(program: ProgramResult, exercise: RunnableExercise[Any]) -> Iterator[str]:
    """Yield the lines that `test` prints: PASS or FAIL in colour, what is wrong, and then the evidence."""
    verdict = click.style("PASS", "green", bold=True) if program.passes else click.style("FAIL", "red", bold=True)
    if program.only:
        verdict += f" for {program.only}"
    elif program.cases:
        verdict += f" ({sum(case.passes for case in program.cases)} of {count(len(program.cases), 'config')})"
    yield wrap(f"{verdict}. {program.describe_status(exercise)}", 0)
    yield from (wrap(line, 2) if program.cases else f"  {line}\n" for line in program.detail.splitlines())
    yield from (wrap(f"Warning: {warning}", 2) for warning in program.warnings)
    if program.has_extra_credit:
        yield f"{exercise.extra_credit_task}, which earns the extra credit.\n"
    passed = [case.result for case in program.cases if case.passes]
    warnings = [note for result in passed if result.never_worked for note in result.notes]
    yield from (wrap(warning, 2) for warning in warnings[:1])
    if not ((result := program.main_result) and program.smallest):
        return
    headline = result.headline.removeprefix(status_messages(exercise)[program.status]).strip()
    yield from (wrap(text, 0) for text in (headline, result.message) if text)
    yield "\n"
    yield from format_findings(result, exercise.mistakes)
    yield from (wrap(note, 2) for note in result.notes)
    is_shrunk = program.command and not program.only  # without a command, we had only the outputs
    source = "the smallest config that we found to show it" if is_shrunk else program.smallest.result.file
    yield f"\nEvidence, from {source}:\n"
    yield from _format_evidence(program.smallest, exercise)
    if program.has_only_a_clue:
        yield "\nThis is only a clue, as it is about this one config:\n"
        yield from format_findings(program.smallest.result, exercise.mistakes)


def format_lines(search: LineSearch, program: ProgramResult, *, offers_fix: bool) -> Iterator[str]:
    """Yield the text that shows each line at fault, with its fix if the search has that, or says why there is none."""
    for number, line in enumerate(search.lines):
        lead = "Look" if not number else "And" if search.needs_all else "Or"
        yield click.style(f"{lead} at {printable(line.file)}, line {line.line}:", bold=True) + "\n"
        yield f"{line.line:>5} | {as_one_line(line.text)}\n"
        if line.fix:
            yield "  The change:\n"
        for row in rows_of_fix(line.fix):
            yield click.style(f"      {row}", {"-": "red", "+": "green"}.get(row[:1])) + "\n"
    offer = " --show-fix shows it." if offers_fix and search.lines else ""
    yield wrap(describe_search(search, program) + offer, 0)


def lines_as_json(search: LineSearch | None) -> dict[str, Any]:
    """The keys of `test --json` that are about the line at fault."""
    search = search or LineSearch(outcome="skipped")
    lines = [{"file": it.file, "line": it.line} | ({"fix": it.fix} if it.fix else {}) for it in search.lines]
    return {"lines": lines, "needs_all_lines": search.needs_all, "line_search": search.outcome}


def _format_evidence(case: CaseResult, exercise: RunnableExercise[Any]) -> Iterator[str]:
    """Yield the lines that show one failing case: its input, what that means, and where the output is wrong."""
    lines = case.config.splitlines()
    yield from (f"    {line}\n" for line in lines[:MAX_CONFIG_LINES])
    if hidden := lines[MAX_CONFIG_LINES:]:
        yield f"    …and {count(len(hidden), 'more line')}, which --json has.\n"
    yield wrap(case.meaning, 2)
    yield "\n" + wrap(case.result.message, 0)
    yield from format_differences(case.result, exercise)
