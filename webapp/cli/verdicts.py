"""Results in a terminal: what is wrong, where to look, and then the evidence."""

import json
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

from webapp.checking.exercise import Exercise
from webapp.checking.mistakes import Catalogue
from webapp.checking.verdicts import Judge, Result, common_mistakes, worst_verdict
from webapp.cli import handed_in
from webapp.cli.files import write_output
from webapp.formats.bad_input import BadInput
from webapp.formats.streaming import utf8_chunks
from webapp.formats.words import count
from webapp.marking import classes

WIDTH = 110


def wrapped(text: str, indent: int) -> str:
    width = max(40, min(WIDTH, get_terminal_size((WIDTH, 0)).columns))
    return fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent, break_on_hyphens=False) + "\n"


def in_words(result: Result, exercise: Exercise[Any]) -> Iterator[str]:
    day = result.first_day if result.fault_day is None else result.fault_day
    name = f"{result.student} ({result.file})" if result.student else result.file
    yield f"{name}: {result.verdict}{'' if day is None else f' from day {day}'}. {result.whole_message}\n"
    yield from findings(result, exercise.mistakes)
    yield from (f"  {line}\n" for line in exercise.evidence(result))
    yield from evidence(result)


def findings(result: Result, mistakes: Catalogue) -> Iterator[str]:
    if result.has_diagnosis_lead:
        yield f"  {result.diagnosis_lead}\n"
    for code, title, hint in result.findings(mistakes):
        yield f"    {code}: {title}.\n{wrapped(hint, 6)}"
    yield from (f"    {pattern}\n" for pattern in result.patterns)


def evidence(result: Result) -> Iterator[str]:
    for excerpt in result.excerpts[-1:]:
        for row in [row for row in excerpt.rows if row.differs][:3]:
            yield f"  Day {excerpt.day}{', ' + row.label.lower() if row.label else ''}\n"
            yield f"    expected: {row.expected or '(nothing)'}\n    found:    {row.actual or '(nothing)'}\n"
    yield from (f"  Note: {note}\n" for note in result.notes)


def checked(outputs: Sequence[str], judges: Mapping[str, Judge], without: Collection[Path] = ()) -> list[Result]:
    """Judge all the outputs that a command was given. `judges` has one for each test of a pack, or only one, at ""."""
    found = handed_in.submissions(outputs, "outputs", without=without, for_pack="" not in judges)
    return [result for submission in found for result in classes.judge_submission(submission, judges)]


def write_json(value: object, name: str = "-") -> None:
    write_output([json.dumps(value, ensure_ascii=False, indent=2).encode(), b"\n"], name)


def report(outputs: Sequence[str], results: list[Result], exercise: Exercise[Any], *, as_json: bool) -> None:
    """It ends the command, with its exit status."""
    if as_json:
        write_json(list(map(exercise.as_json, results)))
    else:
        write_output(utf8_chunks(_all_in_words(results, exercise)))
    if missing := [output for output in outputs if output != "-" and not Path(output).exists()]:
        raise BadInput(f"{missing[0]}: No such file or directory.")
    sys.exit(0 if all(result.passes for result in results) else 1)


def _all_in_words(results: list[Result], exercise: Exercise[Any]) -> Iterator[str]:
    for result in results:
        yield from in_words(result, exercise)
    if len(students := classes.by_student(results)) > 1:
        verdicts = Counter(map(worst_verdict, students))
        total = count(len(students), "student" if any(result.student for result in results) else "file")
        yield f"\n{total}: {', '.join(f'{n} {verdict}' for verdict, n in verdicts.items())}.\n"
        for code, times in common_mistakes(students):
            yield f"  {times} × {code}: {exercise.mistakes[code].title}\n"
