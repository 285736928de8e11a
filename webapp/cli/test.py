"""goldfetchers test"""

import secrets
import sys
from pathlib import Path
from typing import Any

import click

from webapp.checking.runs import CaseResult
from webapp.cli.assignment_option import exercise_for, load_assignment
from webapp.cli.files import write_output
from webapp.cli.program_feedback import format_feedback, format_lines, lines_as_json
from webapp.cli.program_options import given_flags, program_options, read_configs
from webapp.cli.verdicts import write_json
from webapp.exercises.assignment_file import FILE_NAME
from webapp.formats.archives import File
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.words import printable
from webapp.marking.gradebooks.gradescope import gradescope_results
from webapp.marking.intake import handed_in
from webapp.marking.intake.submissions import Submission
from webapp.marking.lines.hints import for_student, hints_for
from webapp.marking.testing.options import Options
from webapp.marking.testing.own_program import OwnProgram
from webapp.marking.testing.results import NOTHING_TO_RUN


@click.command("test")
@click.argument("folder", metavar="[FOLDER]", default=".", type=click.Path(exists=True))
@program_options
@click.option("--show-fix", is_flag=True, help="Show the change that mends the line at fault.")
@click.option("--no-lines", is_flag=True, envvar="GOLDFETCHERS_NO_LINES", help="Don't search for the line at fault.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of words.")
@click.option("--gradescope", metavar="FILE", help="Write Gradescope's results.json.")
def command(
    folder: str,
    assignment_file: str | None,
    config_files: tuple[str, ...],
    seed: int | None,
    show_fix: bool,
    no_lines: bool,
    as_json: bool,
    gradescope: str | None,
    **flags: Any,
) -> None:
    """Build the Java, Python, C or C++ program in FOLDER, and run it on many configs. It works on a copy.

    It follows the assignment.toml in FOLDER, if there is one, but never with --gradescope.
    The exit status is 1 if the program fails.
    """
    if as_json and gradescope:
        raise BadInput("Give --json or --gradescope, not both.")
    submission = _read_project(folder)
    if assignment_file is None and not gradescope:  # for a mark, the folder is a student's
        assignment_file = _find_assignment(Path(folder))
    assignment = load_assignment(assignment_file)
    exercise = exercise_for(assignment)
    options = Options(assignment=assignment).updated(given_flags(flags), read_configs(config_files))
    if seed is None:
        seed = secrets.randbelow(10**6) if gradescope else assignment.seed if assignment else 1
    if assignment:
        _show_progress(printable(f"From {assignment_file}: the assignment {assignment.describe()}"))
    hints = hints_for(assignment, asks_for_fix=show_fix)
    if show_fix and hints != "fix":
        _show_progress(f'--show-fix is turned off, as the assignment says hints = "{hints}".')
    program = OwnProgram(exercise, submission, options, seed, _show_progress, for_a_mark=bool(gradescope))
    result = program.test()
    if result.status in NOTHING_TO_RUN and not gradescope:
        why = result.detail if submission.handed_in else "This folder is empty."
        raise BadInput("\n".join([f"{folder}: {why}", *result.warnings]))
    feedback, lines = "".join(format_feedback(result, exercise)), ""
    if not as_json:
        _print(feedback)

    counts_for_the_mark = gradescope and assignment and assignment.marks.one_slip is not None
    if counts_for_the_mark or not (no_lines or hints == "cause"):
        result = program.with_lines(result)
    if search := for_student(result.line_search, hints):
        offers_fix = not (show_fix or gradescope or (assignment and assignment.hints))
        lines = "".join(format_lines(search, result, offers_fix=offers_fix))
    if gradescope:
        text = click.unstyle(f"{feedback}\n{lines}" if lines else feedback)
        with refusing(gradescope):
            write_json(gradescope_results(exercise, result, seed, text, assignment), gradescope)
    if as_json:
        write_json(result.as_json(exercise) | lines_as_json(search) | {"seed": seed})
    elif lines:
        _print(lines)
    sys.exit(0 if result.passes else 1)


def _print(text: str) -> None:
    """Print a text after a blank line. It keeps its colours only in a terminal."""
    if sys.stdout.isatty():
        click.echo(f"\n{text}", nl=False)
    else:
        write_output([click.unstyle(f"\n{text}").encode()])


def _find_assignment(project: Path) -> str | None:
    """Find the assignment file in a project's folder, or beside a project that is a file. None if there is none."""
    path = (project if project.is_dir() else project.parent) / FILE_NAME
    return str(path) if path.is_file() else None


def _read_project(name: str) -> Submission:
    """Read the user's program from a folder, an archive or a single source file."""
    with refusing(name):
        found = handed_in.list_folder(Path(name)) if Path(name).is_dir() else handed_in.open_path(name)
    return Submission("", name, handed_in={Path(name).name: found} if isinstance(found, File) else found.files)


def _show_progress(progress: str | CaseResult) -> None:
    """Print a message, or the status of one case, to standard error."""
    if isinstance(progress, CaseResult):
        status = click.style(f"{progress.status:<5}", "green" if progress.passes else "red")
        progress = f"  {status} {progress.result.file}"
    click.echo(progress, err=True)
