"""Projects of many shapes, each built and run for real."""

import pytest

from tests.classes import RIGHT, canvas, canvas_flat, marks_in, repositories, written
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.checking.runs import Call
from webapp.formats.archives import File
from webapp.programs.finding import CannotRun
from webapp.programs.program import Commands, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.programs.sandbox import Sandbox


def built(files):
    files = {path: File(path, len(text), text.encode) for path, text in files.items()}
    return build_program(files, Commands(), CommandRunner(None), CommandRunner(None))


def script(imports):
    return (
        f"import random, sys\n{imports}\nif __name__ == '__main__':\n    print(NAME, sys.argv[1], random.choice('x'))"
    )


DWARF = "NAME = 'Ori'"
ABSOLUTE, RELATIVE = script("from gold.dwarf import NAME"), script("from .dwarf import NAME")
PROJECTS = {
    "a script": ({"gold.py": script("from dwarf import NAME"), "dwarf.py": DWARF}, "gold.py"),
    "a script beside its package": ({"main.py": ABSOLUTE, "gold/dwarf.py": DWARF}, "main.py"),
    "a function with a file's name": (
        {"main.py": script("from dwarf import NAME, main"), "dwarf.py": f"{DWARF}; main = 0"},
        "main.py",
    ),
    "a file with a standard name": ({"main.py": script(f"import os.path\n{DWARF}"), "path.py": ""}, "main.py"),
    "a package alone": ({"gold/main.py": ABSOLUTE, "gold/dwarf.py": DWARF}, "-m gold.main"),
    "a package from inside": ({"main.py": ABSOLUTE, "dwarf.py": DWARF}, "-m gold.main"),
    "a package and a readme": ({"gold/main.py": ABSOLUTE, "gold/dwarf.py": DWARF, "readme.txt": "x"}, "-m gold.main"),
    "a package in src": ({"src/gold/__main__.py": ABSOLUTE, "src/gold/dwarf.py": DWARF}, "-m gold"),
    "a script with its package's name": ({"gold/gold.py": ABSOLUTE, "gold/dwarf.py": DWARF}, "-m gold.gold"),
    "a script that imports a module from its own name": (
        {"gold/gold.py": script("from gold import dwarf\nNAME = dwarf.NAME"), "gold/dwarf.py": DWARF},
        "-m gold.gold",
    ),
    "the same, with a readme and a second importer": (
        {
            "gold/gold.py": script("from gold import team\nNAME = team.dwarf.NAME"),
            "gold/team.py": "from gold import dwarf",
            "gold/dwarf.py": DWARF,
            "readme.txt": "x",
        },
        "-m gold.gold",
    ),
    "a script in a folder beside": ({"bin/main.py": ABSOLUTE, "gold/dwarf.py": DWARF}, "-m bin.main"),
    "modules by name": (
        {"main.py": script("from gold import (\n  dwarf as d,\n)\nNAME = d.NAME"), "dwarf.py": DWARF},
        "-m gold.main",
    ),
    "both kinds of name": (
        {"main.py": script("from team import NAME"), "team.py": "from gold.dwarf import *", "dwarf.py": DWARF},
        "-m gold.main",
    ),
    "a module that hides no standard one": ({"main.py": ABSOLUTE, "dwarf.py": DWARF, "random.py": ""}, "-m gold.main"),
    "relative": ({"gold/__main__.py": RELATIVE, "gold/dwarf.py": DWARF}, "-m program"),
    "relative and absolute": (
        {"__main__.py": RELATIVE, "dwarf.py": "from gold.names import NAME", "names.py": DWARF},
        "-m gold",
    ),
    "relative, from a package within": (
        {"g/n.py": DWARF, "g/a/main.py": RELATIVE, "g/a/dwarf.py": "from ..n import *", "x": ""},
        "-m g.a.main",
    ),
}


@pytest.mark.parametrize("name", PROJECTS)
def test_a_python_project_is_started_so_that_its_imports_work(name):
    files, command = PROJECTS[name]
    with built(files) as program:
        outcome = program.run(call := Call({"config": "a.txt"}), Limits(60))
        assert (outcome.errors, outcome.printed.split()) == (b"", [b"Ori", b"a.txt", b"x"])
        assert program.command_line(call) == f"python3 {command} a.txt"


def test_a_crash_in_a_package_names_the_students_line():
    with built({"main.py": ABSOLUTE, "dwarf.py": "\n[][1]"}) as program:
        assert program.run(Call({}), Limits(60)).find_crash().place == "line 2 of dwarf.py"


@pytest.mark.parametrize(
    ("names", "status", "words"),
    [
        ("Makefile gold.rs", "no-main", r"gold\.rs is Rust\. .* --build and --run"),
        ("Gold.ipynb", "no-main", "Gold.ipynb is a Jupyter notebook. Export"),
        ("notes.txt gold.py.txt", "no-main", r"gold\.py\.txt is Python .* ends in \.py"),
        ("Gold.class Gold.JAVA", "no-main", r"Gold\.JAVA is Java .* ends in \.java"),
        ("essay.pdf happy.txt", "missing", "2 files: essay.pdf and happy.txt"),
    ],
)
def test_what_was_found_in_the_place_of_a_source_is_named(names, status, words):
    with pytest.raises(CannotRun, match=words) as raised, built(dict.fromkeys(names.split(), "x")):
        pass
    assert raised.value.status == status


@pytest.mark.sample(1)
@pytest.mark.parametrize("packed", [canvas, canvas_flat, repositories])
def test_work_that_we_cant_run_is_not_marked_as_absent(goldfetchers, tmp_path, packed):
    others = {"bo": "gold.rs", "cy": "gold.ipynb", "di": "gold.py.txt"}
    work = {"ann": RIGHT} | {student: {name: "x"} for student, name in others.items()}
    written(tmp_path, {"class.zip": zip_of(packed(work)), "seven.txt": SEVEN_TEXT})
    goldfetchers("grade", "class.zip", "--out", "marks", "--config", "seven.txt", "--unsandboxed")
    assert [row["status"] for row in marks_in(tmp_path / "marks").values()] == ["pass", *["no-main"] * 3]
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "marks").rglob("*.html"))
    assert [name for name in others.values() if f"{name} is " not in pages] == []


@pytest.mark.parametrize(
    ("error", "is_apparmor"),
    [("setting up uid map: Permission denied", True), ("Can't mount proc on /newroot/proc", False)],
)
def test_a_bubblewrap_that_is_blocked_gets_its_own_advice(tmp_path, monkeypatch, error, is_apparmor):
    (written(tmp_path, {"bwrap": f'#!/bin/sh\necho "bwrap: {error}" >&2; exit 1'}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    why = Sandbox.for_own_program().why_unavailable()
    assert (error in why, "bwrap-userns-restrict" in why, "install bubblewrap" in why) == (True, is_apparmor, False)
