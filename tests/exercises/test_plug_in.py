"""Exercises load through an entry point: ours, and the manual's example from a package of its own."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.classes import marks_in, written
from webapp import exercises
from webapp.exercises import api
from webapp.formats.bad_input import BadInput

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs" / "examples" / "plug_in"
OURS = ["gold", "hatchery", "life", "mastermind"]
READ = "import sys\nyear = int(sys.argv[1])\n"
RIGHT = READ + "print(365 + (year % 4 == 0) - (year % 100 == 0) + (year % 400 == 0))"
JULIAN = READ + "print(365 + (year % 4 == 0))"


def metadata(package, entries):
    """The files that say what a package is, and which exercises it has."""
    folder, lines = f"{package.replace('-', '_')}-1.0.dist-info", [f"{name} = {it}" for name, it in entries.items()]
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
        f"{folder}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{folder}/RECORD": "",
        f"{folder}/entry_points.txt": "\n".join([f"[{exercises.GROUP}]", *lines]),
    }


def install_the_example(folder):
    """Pack the wheel here, as a build tool would have to be downloaded, and let pip install it."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    with ZipFile(wheel := folder / "leap_years-1.0-py3-none-any.whl", "w") as archive:
        archive.write(EXAMPLE / "leap_years.py", "leap_years.py")
        for name, text in metadata(project["name"], project["entry-points"][exercises.GROUP]).items():
            archive.writestr(name, text)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", folder / "site", wheel], check=True)
    return folder / "site"


def test_a_fifth_exercise_is_set_checked_tested_and_marked(goldfetchers, tmp_path):
    env = {"PYTHONPATH": os.pathsep.join([str(install_the_example(tmp_path)), str(ROOT)])}
    written(tmp_path, {"a.toml": 'exercise = "leap"', "year.txt": "1900", "days.txt": "365"})
    written(tmp_path / "class", {"ann/main.py": RIGHT, "bo/main.py": JULIAN, "cy/main.py": READ + "print(year / 0)"})

    def run(*arguments):
        return goldfetchers(*arguments, "--assignment", "a.toml", env=env)

    made = goldfetchers("assignment", "a.toml", "--out", "set", env=env)
    assert b"Add the wheel of the exercise leap" in made.stdout
    assert "years that end in 00" in (tmp_path / "set/kit/handout.html").read_text("utf-8")
    assert b"FAIL (0 of 4 configs)" in goldfetchers("test", "set/kit/python", env=env).stdout
    assert b"days.txt: match. 1900 has 365 days." in run("check", "year.txt", "days.txt").stdout
    assert b"Wrong: centuries (1 of 4 configs). Right: usual." in run("test", "class/bo").stdout
    assert run("grade", "class", "--out", "marks", "--seed", 1, "--unsandboxed").returncode == 0
    marks = {student: (row["score"], row["status"]) for student, row in marks_in(tmp_path / "marks").items()}
    assert marks == {"ann": ("100", "pass"), "bo": ("91.25", "fail"), "cy": ("0", "crash")}


def test_old_metadata_and_other_packages_change_none_of_ours(tmp_path, monkeypatch):
    old, rival = metadata("goldfetchers", {"gone": "gone:IT"}), metadata("rival", {"life": "os:sep", "new": "new:IT"})
    monkeypatch.syspath_prepend(written(tmp_path, old | rival))
    assert exercises.names() == [*OURS, "new"]
    assert [exercises.load_runnable(name).name for name in OURS] == OURS
    with pytest.raises(KeyError):
        exercises.load("gone")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (["no_such_module:IT"], "from p0, can’t be loaded. ModuleNotFoundError"),
        (["os:sep"], "os:sep is not"),
        (["webapp.exercises.life.exercise:EXERCISE"], 'needs name = "new"'),
        (["os:sep", "os:sep"], "from p0 and p1, is installed more than once"),
    ],
)
def test_a_broken_plug_in_is_refused_with_its_cause(tmp_path, monkeypatch, values, words):
    for number, value in enumerate(values):
        written(tmp_path, metadata(f"p{number}", {"new": value}))
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadInput, match=words):
        exercises.load_runnable("new")


def test_the_manual_has_every_public_name():
    page = (ROOT / "docs" / "exercises.md").read_text("utf-8")
    assert [name for name in api.__all__ if f"`{name}" not in page] == []
