"""goldfetchers grade"""

from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import click

from webapp.checking.marks_table import MAX_POINTS, MIN_POINTS
from webapp.cli.assignment_option import DEFAULT_EXERCISE, exercise_for, load_assignment
from webapp.cli.files import write_output
from webapp.cli.program_options import given_flags, program_options, read_configs
from webapp.formats.bad_input import BadInput
from webapp.marking.scoring.scheme import round_mark
from webapp.marking.whole_class import RISK_WITHOUT_SANDBOX, GradeRequest, grade_class

_POINTS = click.FloatRange(float(MIN_POINTS), int(MAX_POINTS))
_DEFAULT_ASPECTS = f"The aspects of {DEFAULT_EXERCISE} are {', '.join(exercise_for(None).aspects)}."


@click.command("grade")
@click.argument("download", metavar="[SUBMISSIONS]", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    metavar="FOLDER",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the marks go.",
)
@program_options
@click.option("--points", type=_POINTS, metavar="N", help="The full mark: 100, or the assignment's.")
@click.option("--weights", metavar="LIST", help=f"Such as rest=2,format=0.5. {_DEFAULT_ASPECTS}")
@click.option(
    "--gradebook",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Canvas's export or Moodle's worksheet.",
)
@click.option("--column", metavar="TITLE", help="The assignment's column in Canvas's export.")
@click.option("--regrade", is_flag=True, help="Allow other test options than FOLDER has, and mark everyone again.")
@click.option("--unsandboxed", is_flag=True, help=f"Without bubblewrap: {RISK_WITHOUT_SANDBOX}.")
def command(
    download: Path | None,
    out: Path,
    assignment_file: str | None,
    config_files: tuple[str, ...],
    seed: int | None,
    points: float | None,
    weights: str | None,
    gradebook: Path | None,
    column: str | None,
    regrade: bool,
    unsandboxed: bool,
    **flags: Any,
) -> None:
    """Build, test and mark each student's program in SUBMISSIONS, a course system's download or a folder.

    A rerun with late work adds to FOLDER, with the options that it remembers, and redoes only what has changed.
    Without SUBMISSIONS, it tests nothing, and applies what you have filled in in FOLDER/by_hand.csv.
    """
    if points != points:  # not a number
        raise BadInput("--points needs a number.")
    request = GradeRequest(
        download,
        out,
        flags=given_flags(flags),
        configs=read_configs(filter(None, config_files)) if config_files else None,  # --config "" goes back to ours
        assignment_file=assignment_file,
        assignment=load_assignment(assignment_file),
        seed=seed,
        points=None if points is None else round_mark(Decimal(str(points))),
        weights=weights,
        gradebook=gradebook,
        column=column,
        regrade=regrade,
        unsandboxed=unsandboxed,
    )
    summary = grade_class(exercise_for, request, partial(click.echo, err=True))
    write_output([summary.text.encode(errors="replace")])
    if summary.problem:
        raise BadInput(summary.problem)
