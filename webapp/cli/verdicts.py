"""Check outputs for a command, and print the results: what is wrong, where to look, and then the evidence."""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import Any, NoReturn

from webapp.checking.exercise import Exercise, Settings
from webapp.checking.mistakes import Catalogue
from webapp.checking.verdicts import Result, common_mistakes, worst_verdict
from webapp.cli.files import write_output
from webapp.countdown import countdown
from webapp.formats.bad_input import BadInput
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.marking.intake import handed_in
from webapp.marking.tables import classes
from webapp.resources import collect_garbage_rarely

WIDTH = 110


def check_and_exit(
    exercise: Exercise[Settings],
    settings: Mapping[str, Settings],
    outputs: Sequence[str],
    *,
    without: Collection[Path],
    as_json: bool,
) -> NoReturn:
    """Judge the named files, folders and archives, print the results, and exit with status 1 if any is wrong.

    `settings` has one entry for each test of a pack, or a single one under "". The paths in `without` are no outputs.
    """
    collect_garbage_rarely()
    judges = {test: exercise.judge(each, countdown) for test, each in settings.items()}
    submissions = handed_in.submissions(outputs, "outputs", without=without, for_pack="" not in judges)
    results = [result for submission in submissions for result in classes.judge_submission(submission, judges)]
    if as_json:
        write_json(list(map(exercise.as_json, results)))
    else:
        write_output(utf8_chunks(_format_results(results, exercise)))
    if missing := [output for output in outputs if output != "-" and not Path(output).exists()]:
        raise BadInput(f"{missing[0]}: No such file or directory.")
    sys.exit(0 if all(result.passes for result in results) else 1)


def write_json(value: object, name: str = "-") -> None:
    """Write a value as indented JSON to a file, or to standard output for `-`."""
    write_output([json.dumps(value, ensure_ascii=False, indent=2).encode(), b"\n"], name)


def wrap(text: str, indent: int) -> str:
    """Indent a text, and break it into lines that fit the terminal. It ends with a line break."""
    width = max(40, min(WIDTH, get_terminal_size((WIDTH, 0)).columns))
    return fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent, break_on_hyphens=False) + "\n"


def format_findings(result: Result, mistakes: Catalogue) -> Iterator[str]:
    """Yield the lines that name a result's mistakes with their hints, or else the patterns seen in the output."""
    if result.has_diagnosis_lead:
        yield f"  {result.diagnosis_lead}\n"
    for code, title, hint in result.findings(mistakes):
        yield f"    {code}: {title}.\n{wrap(hint, 6)}"
    yield from (f"    {pattern}\n" for pattern in result.patterns)


def format_differences(result: Result, exercise: Exercise[Any]) -> Iterator[str]:
    """Yield the lines that show what was expected beside what was found, and then the result's notes."""
    yield from (f"  {line}\n" for line in exercise.evidence(result))
    for excerpt in result.excerpts[-1:]:
        for row in [row for row in excerpt.rows if row.differs][:3]:
            yield f"  Day {excerpt.day}{', ' + row.label.lower() if row.label else ''}\n"
            yield f"    expected: {row.expected or '(nothing)'}\n    found:    {row.actual or '(nothing)'}\n"
    yield from (f"  Note: {note}\n" for note in result.notes)


def _format_results(results: list[Result], exercise: Exercise[Any]) -> Iterator[str]:
    """Yield the lines for each result. For more than one student, add the totals and the commonest mistakes."""
    for result in results:
        day = result.first_day if result.fault_day is None else result.fault_day
        name = f"{result.student} ({result.file})" if result.student else result.file
        yield f"{name}: {result.verdict}{'' if day is None else f' from day {day}'}. {result.whole_message}\n"
        yield from format_findings(result, exercise.mistakes)
        yield from format_differences(result, exercise)
    if len(students := classes.by_student(results)) > 1:
        verdicts = Counter(map(worst_verdict, students))
        total = count(len(students), "student" if any(result.student for result in results) else "file")
        yield f"\n{total}: {', '.join(f'{n} {verdict}' for verdict, n in verdicts.items())}.\n"
        for code, times in common_mistakes(students):
            yield f"  {times} × {code}: {exercise.mistakes[code].title}\n"
