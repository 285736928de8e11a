"""A class whose students use several languages, one of them added by the assignment."""

import json
import os
from pathlib import Path

import pytest

from tests.classes import RIGHT, marks_in, project, repositories, written
from tests.exercises.gold.checks import zip_of
from tests.kits.running import GOLD, kit_of
from tests.simulations.gold.companies import SEVEN_TEXT

IN_C = Path(__file__).with_name("gold.c").read_text("utf-8")
CRASHING = IN_C.replace(
    '        fprintf(report, "%d", day);', 'if (day == 2) *(int *) 0 = 1; fprintf(report, "%d", day);'
)
CMAKE_LITTER = {"build/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c": "int main(int c, char **v) { return !v; }"}
# A language whose tool is in the teacher's own folder: C under another name.
TOOL = '#!/bin/sh\nexec gcc -x c "$@"\n'
ASSIGNMENT = 'exercise = "gold"\n[languages.dwarvish]\nfiles = ["*.dw"]\nbuild = "dwc *.dw -o gold"\nrun = "./gold"\n'
GRADE = "grade", "class.zip", "--out", "marks", "--config", "seven.txt", "--assignment", "task.toml"


def statuses(tmp_path):
    return {student: row["status"] for student, row in marks_in(tmp_path / "marks").items()}


def test_each_students_language_is_found_and_a_missing_tool_costs_no_mark(goldfetchers, tmp_path):
    own_table = 'exercise = "gold"\n[languages.c]\nfiles = ["*.c"]\nrun = "true"'
    work = {
        "ann": RIGHT,
        "bo": project("java_classes"),
        "cy": kit_of(GOLD) | {"c/gold.c": IN_C, "assignment.toml": own_table} | CMAKE_LITTER,
        "di": {"gold.cpp": IN_C},
        "ed": {"gold.c": CRASHING},
        "flo": kit_of(GOLD) | {"gold.dw": IN_C},
    }
    written(tmp_path, {"class.zip": zip_of(repositories(work)), "seven.txt": SEVEN_TEXT, "task.toml": ASSIGNMENT})
    done = goldfetchers(*GRADE)
    assert (done.returncode, b"needs dwc" in done.stdout + done.stderr) == (2, True)
    assert list(statuses(tmp_path).values()) == [*["pass"] * 4, "crash", "unmarked"]
    (written(tmp_path / "tools", {"dwc": TOOL}) / "dwc").chmod(0o755)
    assert goldfetchers(*GRADE, env={"PATH": f"{tmp_path / 'tools'}:{os.environ['PATH']}"}).returncode == 0
    assert list(statuses(tmp_path).values()) == [*["pass"] * 4, "crash", "pass"]


@pytest.mark.parametrize(("source", "words"), [(IN_C, b"PASS"), (CRASHING, b"crashed with a segmentation fault")])
def test_a_student_tests_a_program_in_c(goldfetchers, tmp_path, source, words):
    written(tmp_path, {"gold.c": source} | CMAKE_LITTER)
    assert words in goldfetchers("test").stdout


def test_a_table_found_in_the_folder_builds_in_the_sandbox_and_never_counts_for_a_mark(goldfetchers, tmp_path):
    build = f"touch {tmp_path / 'outside'}; gcc gold.c -o mine"
    table = f'[languages.c]\nfiles = ["gold.c"]\nbuild = "{build}"\nrun = "./mine {{config}} {{output}}"'
    written(tmp_path / "work", {"gold.c": IN_C, "assignment.toml": f'exercise = "gold"\n{table}'})
    result = json.loads(goldfetchers("test", "work", "--json").stdout)
    assert (result["status"], result["command"].split()[0], (tmp_path / "outside").exists()) == (
        "pass",
        "./mine",
        False,
    )
    assert b"Running: ./gold " in goldfetchers("test", "work", "--gradescope", "results.json").stderr
