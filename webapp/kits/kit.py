"""Put together the files that students get."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webapp.exercises.assignment_file import FILE_NAME, write_assignment
from webapp.kits.examples import Task
from webapp.kits.handout import handout_markdown, handout_page
from webapp.kits.runners import runner_files

LANGUAGES = "java", "python"


def kit_files(task: Task) -> dict[str, bytes]:
    """The content of each file of the kit, by its path. The same assignment always gives the same bytes."""
    handout = handout_markdown(task)
    files = {"handout.html": handout_page(task, handout), "handout.md": handout, **task.exercise.starters()}
    for folder in ("", *(f"{language}/" for language in LANGUAGES)):  # `test` looks for it beside the program
        files[folder + FILE_NAME] = write_assignment(task.assignment)
    files |= {f"examples/{name}": text for example in task.examples for name, text in example.files().items()}
    files |= runner_files(task)
    return {path: text.encode() for path, text in files.items()}


def as_zip(files: dict[str, bytes]) -> bytes:
    """Pack files into a ZIP. A script, which begins with #!, may be run after unpacking."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for path, data in files.items():
            entry = ZipInfo(path)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()
