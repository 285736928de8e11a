"""goldfetchers check"""

import sys
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import click

from webapp.cli.assignment_option import assignment_option, exercise_for, load_assignment
from webapp.cli.company import rule_options
from webapp.cli.files import read_text, write_output
from webapp.cli.program_feedback import format_feedback
from webapp.cli.verdicts import check_and_exit, write_json
from webapp.formats.archives import has_archive_name
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.kits.results import judge_uploads
from webapp.marking.intake import handed_in

_NOT_KNOWN = "stage", "command"  # the keys of `test --json` that a results.zip doesn't tell


@click.command("check")
@click.argument("config_file", metavar="CONFIG")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1)
@assignment_option
@click.option("--strict", is_flag=True, help="Forgive only encoding and line ends.")
@click.option("--any-order", is_flag=True, help="Accept any schedule that keeps the union's rules.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
@rule_options
def command(
    config_file: str, outputs: tuple[str, ...], assignment_file: str | None, as_json: bool, **flags: Any
) -> None:
    """Check the outputs, such as reports or transcripts, that programs wrote for CONFIG or for a test pack.

    Each OUTPUT is a file, a folder or a ZIP, such as a course system's download.
    The exit status is 1 if any is a mismatch or unreadable.

    With --assignment, a results.zip from the kit's runners may take the place of CONFIG and OUTPUT.
    """
    exercise = exercise_for(assignment := load_assignment(assignment_file))
    flags = {name: value for name, value in flags.items() if value not in (None, False)}
    if not outputs:
        if not (assignment and has_archive_name(config_file)):
            raise click.UsageError("Missing argument 'OUTPUT...'. Only a results.zip with --assignment needs none.")
        if flags:
            raise BadInput("A results.zip is judged by its assignment alone, so leave out the other options.")
        _check_results_and_exit(Task(assignment), config_file, as_json=as_json)
    with refusing("The options"):
        exercise = assignment.applied_to(exercise) if assignment else exercise
        exercise = exercise.with_flags(flags)
    with refusing(config_file):
        may_be_a_pack = Path(config_file).is_dir() or has_archive_name(config_file)
        tests = exercise.read_pack(handed_in.files_in(config_file)) if may_be_a_pack else {}
        settings = tests or {"": exercise.read_settings(read_text(config_file), partial(click.echo, err=True))}
    without = [Path(name) for name in (config_file, assignment_file) if name]
    check_and_exit(exercise, settings, outputs, without=without, as_json=as_json)


def _check_results_and_exit(task: Task, name: str, *, as_json: bool) -> NoReturn:
    """Judge the results.zip with this name, print what `test` would, and exit with status 1 if the program fails."""
    with refusing(name):
        data = Path(name).read_bytes()
    try:
        result = judge_uploads(task, [(name, data)])
    except Refusal as refusal:  # it names the file itself
        raise BadInput(str(refusal)) from None
    if as_json:
        write_json({key: value for key, value in result.as_json(task.exercise).items() if key not in _NOT_KNOWN})
    else:
        write_output([click.unstyle("".join(format_feedback(result, task.exercise))).encode()])
    sys.exit(0 if result.passes else 1)
