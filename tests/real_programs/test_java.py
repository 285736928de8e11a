import re

import pytest

from tests.classes import SYSTEMS, marks_in, project, written
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT

RIGHT = project("java_classes")
SHORT_REST = project("java_classes", "one idle day is enough, counting the day of return")
LAYOUTS = {
    "flat": RIGHT,
    "a package in src": {f"src/edu/gold/{name}": f"package edu.gold;\n{text}" for name, text in RIGHT.items()},
    "a package with no folder": {name: f"package gold;\n{text}" for name, text in RIGHT.items()},
    "saved on Windows": {
        name: f"// Náin’s\n{text}".replace("\n", "\r\n").encode("cp1252") for name, text in RIGHT.items()
    },
    "a test that needs JUnit": RIGHT | {"test/DwarfTest.java": "import org.junit.*; class DwarfTest {}"},
    "that test, and a class in a file of another name": {
        name.replace("Team.", "Teams."): text.replace("public class Team ", "class Team ")
        for name, text in (RIGHT | {"DwarfTest.java": "import org.junit.*; class DwarfTest {}"}).items()
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_right_project_passes_with_no_options(goldfetchers, tmp_path, layout):
    written(tmp_path, LAYOUTS[layout])
    done = goldfetchers("test")
    assert done.returncode == 0, done.stdout
    assert not list(tmp_path.rglob("*.class"))


def test_a_program_that_asks_only_the_last_pot_whether_to_end_fails(goldfetchers, tmp_path):
    written(
        tmp_path,
        project("java_statuses", "The finished flag is overwritten for each pot, so only the last pot decides"),
    )
    assert goldfetchers("test").returncode == 1


def test_the_courses_own_commands_are_used(goldfetchers, tmp_path):
    written(tmp_path, RIGHT)
    assert goldfetchers("test", "--build", "javac *.java", "--run", "java Project3 {config} {output}").returncode == 0


def test_a_compilers_errors_are_shown(goldfetchers, tmp_path):
    written(tmp_path, RIGHT | {"Team.java": RIGHT["Team.java"].replace(";", "", 1)})
    done = goldfetchers("test")
    assert (done.returncode, bool(re.search(rb"\n  Team.java:\d+: error", done.stdout))) == (1, True)
    assert re.search(rb"The compiler is javac \d", done.stdout)


@pytest.mark.parametrize("packed", SYSTEMS)
def test_every_systems_download_is_marked(goldfetchers, tmp_path, packed):
    work = {"durin": RIGHT | {"readme.txt": "Mine."}, "gimli": SHORT_REST, "nori": {"essay.pdf": "%PDF-"}}
    written(tmp_path, {"class.zip": zip_of(packed(work)), "seven.txt": SEVEN_TEXT})
    goldfetchers("grade", "class.zip", "--out", "marks", "--config", "seven.txt")
    marks = {student: (row["score"], row["status"]) for student, row in marks_in(tmp_path / "marks").items()}
    no_source = "no-main" if packed.__name__ == "repositories" else "missing"  # each repository has a .class file
    assert marks == {"durin": ("100", "pass"), "gimli": ("65", "fail"), "nori": ("0", no_source)}
