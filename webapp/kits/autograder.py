"""The files of an assignment's autograder for Gradescope."""

from collections.abc import Iterator
from pathlib import Path

from webapp.checking.assignment import Assignment
from webapp.exercises.assignment_file import FILE_NAME, write_assignment
from webapp.resources import PACKAGE, PROJECT_FILE, SAMPLES, STATIC, TEMPLATES


def autograder_files(assignment: Assignment) -> dict[str, bytes]:
    """Two scripts, the assignment, and this version of Gold Fetchers for pip to install. Each is under its path."""
    # Bash can't read the line endings that git may give these on Windows.
    files = {it.name: it.read_text(encoding="utf-8").encode() for it in (TEMPLATES / "kit" / "gradescope").iterdir()}
    files[FILE_NAME] = write_assignment(assignment).encode()
    files["goldfetchers/README.md"] = b"Gold Fetchers, for this autograder.\n"  # pyproject.toml asks for one
    return files | {f"goldfetchers/{name}": path.read_bytes() for name, path in sorted(_project_files())}


def _project_files() -> Iterator[tuple[str, Path]]:
    """Yield each of our files with its path in a checkout. An installed package has them all inside its folder."""
    beside_the_package = PROJECT_FILE, TEMPLATES, STATIC, SAMPLES
    for top in PACKAGE, *beside_the_package:
        for path in [top] if top.is_file() else top.rglob("*"):
            belongs_here = top != PACKAGE or not any(map(path.is_relative_to, beside_the_package))
            if belongs_here and path.is_file() and path.suffix != ".pyc":
                yield path.relative_to(top.parent).as_posix(), path
