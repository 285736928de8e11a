"""Says what a project holds when it has no source that we can build, and what to do about it."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import count, listing
from webapp.programs.finding import CannotRun, is_runner

_GIVE_COMMANDS = "Give its commands with --build and --run, or in the assignment’s [languages]."
_OTHER_LANGUAGES = {
    "C#": "cs",
    "Go": "go",
    "JavaScript": "js|mjs",
    "Kotlin": "kt",
    "Ruby": "rb",
    "Rust": "rs",
    "TypeScript": "ts",
}
# By how a file's name ends: what it is, and the advice. The first that fits is used.
_KINDS = {
    r"\.py(?:\.txt|\.rtf|\.docx?|\.pdf)?": ("Python under another name", "Save it as plain text that ends in .py."),
    r"\.java(?:\.txt|\.rtf|\.docx?|\.pdf)?": ("Java under another name", "Save it as plain text that ends in .java."),
    r"\.c(?:pp)?(?:\.txt|\.rtf|\.docx?|\.pdf)?": (
        "C or C++ under another name",
        "Save it as plain text that ends in .c or .cpp.",
    ),
    r"\.ipynb": ("a Jupyter notebook", "Export it as a Python script."),
    **{rf"\.(?:{endings})": (name, _GIVE_COMMANDS) for name, endings in _OTHER_LANGUAGES.items()},
    r"\.(?:jar|class)": ("compiled Java", "Its .java files are needed."),
}


def explain_no_source(paths: Sequence[str]) -> CannotRun:
    """Make the error for a project with these files. Its status is "missing" only if none looks like a program."""
    names = [PurePosixPath(path).name for path in paths]
    for ending, (kind, advice) in _KINDS.items():
        for name in names:
            if re.search(rf"{ending}$", name, re.IGNORECASE) and not name.endswith(SOURCE_ENDINGS):  # or it is empty
                return CannotRun(
                    "no-main", f"There is no Java, Python, C or C++ source to run. {name} is {kind}. {advice}"
                )
    if any(map(is_runner, paths)):
        return CannotRun("missing", "Only the kit’s runner is here. The program that it tests is missing.")
    found = f"{count(len(names), 'file')}: {listing(names[:3], len(names))}"
    return CannotRun("missing", f"There is no Java, Python, C or C++ source in {found}.")
