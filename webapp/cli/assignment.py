"""goldfetchers assignment"""

from pathlib import Path

import click

from webapp import exercises
from webapp.cli.files import read_text, write_output
from webapp.exercises.assignment_file import read_assignment
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.generated import GeneratedFolder
from webapp.formats.words import count, listing, printable
from webapp.kits.autograder import autograder_files
from webapp.kits.examples import Task
from webapp.kits.handout import handout_page
from webapp.kits.kit import as_zip, kit_files

_HANDOUT = "kit/handout.md"


@click.command("assignment")
@click.argument("file", metavar="FILE")
@click.option(
    "--out", metavar="FOLDER", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where it goes."
)
def command(file: str, out: Path) -> None:
    """Make the students' kit and the Gradescope autograder for the assignment in FILE.

    You may edit kit/handout.md. Then run this again, and your version goes into the page and the ZIP.
    """
    with refusing(file):
        task = Task(read_assignment(read_text(file)))
        kit = kit_files(task)
    with refusing(str(out)):
        folder, handout = GeneratedFolder(out), kit["handout.md"]
        # An edit is kept only while our handout stays the same, or it would describe another assignment.
        keep = folder.edited({_HANDOUT: handout}) if folder.wrote(_HANDOUT, handout) else []
        if keep:
            edited = read_text(str(out / _HANDOUT))
            kit |= {"handout.md": edited.encode(), "handout.html": handout_page(task, edited).encode()}
        files = {f"kit/{path}": data for path, data in kit.items()} | {_HANDOUT: handout}
        files |= {"kit.zip": as_zip(kit), "gradescope.zip": as_zip(autograder_files(task.assignment))}
        if lost := [name for name in folder.edited(files) if name not in keep]:
            raise BadInput(
                f"{out}: This would overwrite your own version of {listing(lost)}, so nothing was written. "
                "Choose another folder, or move your files away."
            )
        folder.write(files, keep)
    write_output(f"{printable(line)}\n".encode() for line in _summary(task, out, has_own_handout=bool(keep)))


def _summary(task: Task, out: Path, *, has_own_handout: bool) -> list[str]:
    """The lines that say what was written."""
    handout, name = "your own handout" if has_own_handout else "the handout", task.exercise.name
    lines = [
        f"Made the assignment {task.assignment.describe()}.",
        f"For students: {out / 'kit.zip'}, with {handout}, the starters and {count(len(task.examples), 'example')}.",
        f"To read and edit: {out / 'kit'}",
        f"For Gradescope: {out / 'gradescope.zip'}",
    ]
    if untested := task.untested_rules():
        lines.append(f"Warning: A program that ignores {listing(untested)} still passes every example.")
    return lines if exercises.is_ours(name) else [*lines, f"Add the wheel of the exercise {name} to gradescope.zip."]
