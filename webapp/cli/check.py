"""goldfetchers check"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from webapp.cli.assignment_option import assignment_option, exercise_for, load_assignment
from webapp.cli.company import rule_options
from webapp.cli.files import read_text
from webapp.cli.verdicts import check_and_exit
from webapp.formats.archives import has_archive_name
from webapp.formats.bad_input import refusing
from webapp.marking import handed_in


@click.command("check")
@click.argument("config_file", metavar="CONFIG")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1, required=True)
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
    """
    exercise = exercise_for(assignment := load_assignment(assignment_file))
    with refusing("The options"):
        exercise = assignment.applied_to(exercise) if assignment else exercise
        exercise = exercise.with_flags({name: value for name, value in flags.items() if value not in (None, False)})
    with refusing(config_file):
        may_be_a_pack = Path(config_file).is_dir() or has_archive_name(config_file)
        tests = exercise.read_pack(handed_in.files_in(config_file)) if may_be_a_pack else {}
        settings = tests or {"": exercise.read_settings(read_text(config_file), partial(click.echo, err=True))}
    without = [Path(name) for name in (config_file, assignment_file) if name]
    check_and_exit(exercise, settings, outputs, without=without, as_json=as_json)
