"""Students' projects, and a class's work packed as each course system does."""

import csv
import re
import tarfile
import tomllib
from io import BytesIO
from pathlib import Path

from tests.exercises.gold.checks import zip_of
from webapp.marking.intake import downloads
from webapp.marking.tables import classes

SOLUTIONS = Path(__file__).parent / "solutions"


def project(name, cause=None):
    """A right solution's sources by their names, or those with one of its natural bugs."""
    sources = {
        path.name: path.read_text("utf-8") for path in (SOLUTIONS / name).iterdir() if path.suffix in (".java", ".py")
    }
    for path, old, new in bugs(name)[cause] if cause else ():
        sources[path] = sources[path].replace(old, new)
    return sources


def bugs(name):
    return {
        bug["cause"]: bug["edits"] for bug in tomllib.loads((SOLUTIONS / name / "bugs.toml").read_text("utf-8"))["bug"]
    }


def python_with(first="", last="", old="", new=""):
    """The right Python solution, which does something else too."""
    source = project("python_lists")["gold.py"]
    assert old in source
    return {"gold.py": f"import os, subprocess, sys, time\n{first}\n{source.replace(old, new)}\n{last}\n"}


def solution_with(rules):
    """The Python solution that knows the further rules, with these settings. It lacks the rules that are left out."""
    source = project("further_rules")["gold.py"]
    for rule, setting in ({"carry": 1, "extra_rest_every": 0, "day_off_every": 0, "dragon_every": 0} | rules).items():
        source = re.sub(rf"\b{rule.upper()} = \d+", f"{rule.upper()} = {setting}", source)
    return {"gold.py": source}


RIGHT = python_with()
SHORT_REST = python_with(old="rest_left[member] = 2", new="rest_left[member] = 1")


def written(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def marks_in(folder):
    with (folder / "marks.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def _numbered(work):
    return [(student, 100 + number, files) for number, (student, files) in enumerate(work.items())]


def canvas(work):
    return {f"{student}_{id}_9{id}_{student}_proj3.zip": zip_of(files) for student, id, files in _numbered(work)}


def canvas_flat(work):
    return {
        f"{student}{'_LATE' * (id % 2)}_{id}_9{id}_{Path(name).name}": content
        for student, id, files in _numbered(work)
        for name, content in files.items()
    }


def moodle(work):
    return {
        f"{student}_{id}_assignsubmission_file/{name}": content
        for student, id, files in _numbered(work)
        for name, content in files.items()
    }


def moodle_flat(work):
    return {f"{student}_{id}_assignsubmission_file_p3.zip": zip_of(files) for student, id, files in _numbered(work)}


def blackboard(work):
    packed = {}
    for student, files in work.items():
        for day, its_files in ((1, {"out.csv": "0,a first try", "gold.py": "print(1)"}), (2, files)):
            attempt = f"Project 3_{student}_attempt_2026-03-0{day}-10-00-00"
            packed |= {
                f"{attempt}.txt": f"Name: {student}\nAssignment: Project 3\n",
                f"{attempt}_p.zip": zip_of(its_files),
            }
    return packed


def gradescope(work):
    entry = (
        "submission_{1}:\n  :submitters:\n  - :name: {0}\n    :sid: '{1}'\n    :email: x@example.org\n  :score: 0.0\n"
    )
    return {
        "assignment_7_export/submission_metadata.yml": "---\n"
        + "".join(entry.format(*each) for each in _numbered(work))
    } | {
        f"assignment_7_export/submission_{id}/{name}": content
        for _, id, files in _numbered(work)
        for name, content in files.items()
    }


def repositories(work):
    litter = {
        ".git/HEAD": "ref: main",
        ".idea/misc.xml": "<project/>",
        "README.md": "# Project 3",
        "Old.class": b"\xca\xfe",
    }
    return {
        f"repos/{student}/{name}": content
        for student, files in work.items()
        for name, content in (files | litter).items()
    }


def course_zips(work):
    return {f"{student}_proj3.zip": zip_of(files) for student, files in work.items()}


SYSTEMS = canvas, canvas_flat, moodle, moodle_flat, blackboard, gradescope, repositories, course_zips


def submissions_in(archive, grouping="outputs", name="class.zip"):
    return downloads.submissions(downloads.open_uploads([(name, archive)]), grouping)


def judged_class(archive, judge):
    """The results for each submission in an archive."""
    return [classes.judge_submission(each, {"": judge}) for each in submissions_in(archive)]


def tar_of(files, mode="w:gz"):
    with tarfile.open(fileobj=(packed := BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, BytesIO(data))
    return packed.getvalue()
