"""`test` and `grade` on Python programs, which need neither a JDK nor a sandbox."""

import json
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.classes import RIGHT, SHORT_REST, canvas, canvas_flat, marks_in, python_with, written
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.simulations.gold.reading import read_config

RELEASED = Path(__file__).parent / "released"
GRADEBOOK = "Student,ID,Project 3 (5)\nPoints Possible,,50\nDurin,100,\nGimli,101,\nNori,102,\nOri,103,\n"
FAIR = python_with(
    first="trips = {}",
    old="teams[pot] = ready[:team_size]",
    new="teams[pot] = sorted(ready, key=lambda d: trips.get(d, 0))[:team_size]; "
    "trips.update({d: trips.get(d, 0) + 1 for d in teams[pot]})",
)


def test_a_right_program_passes_with_no_options_and_its_folder_stays_as_it_was(goldfetchers, tmp_path):
    written(tmp_path, RIGHT)
    done = goldfetchers("test")
    assert (done.returncode, done.stdout.split()[0]) == (0, b"PASS")
    assert b"python3 gold.py" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["gold.py"]


def test_one_printed_digit_is_taken_for_no_known_mistake_and_no_other_kind_of_file(goldfetchers, tmp_path):
    done = goldfetchers("test", written(tmp_path / "mine", {"main.py": "print(1)"}), "--no-lines")
    assert b"This is neither the CSV report" in done.stdout
    assert b"fit every config" not in done.stdout


def test_a_failure_is_shrunk_and_named(goldfetchers, tmp_path):
    done = goldfetchers("test", written(tmp_path / "mine", SHORT_REST), "--json")
    found = json.loads(done.stdout)
    smallest = read_config(found["smallest"]["config"])
    assert (done.returncode, found["verdict"]) == (1, "fail")
    assert "rest-short" in found["smallest"]["result"]["diagnosis"]
    assert (len(smallest.dwarves), smallest.total_coins) == (1, 2)


@pytest.mark.parametrize(
    ("files", "words"),
    [({"a.py": "print(1)", "b.py": "print(2)"}, b"--run"), ({"notes.txt": "x"}, b"no Java, Python, C or C++")],
)
def test_with_nothing_to_run_it_is_a_bad_call(goldfetchers, tmp_path, files, words):
    done = goldfetchers("test", written(tmp_path / "mine", files))
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.fixture
def grade(goldfetchers, tmp_path):
    def run(files, *options):
        (tmp_path / "class.zip").write_bytes(zip_of(files))
        return goldfetchers("grade", "class.zip", "--out", "marks", "--unsandboxed", *options)

    return run


def test_a_class_gets_marks_pages_and_its_gradebook(grade, tmp_path):
    written(tmp_path, {"book.csv": GRADEBOOK})
    work = {"durin": FAIR, "gimli": SHORT_REST, "nori": {"gold.py": "print('<script>'"}}
    assert grade(canvas(work), "--gradebook", "book.csv", "--seed", 4).returncode == 0
    assert [list(row.values()) for row in marks_in(tmp_path / "marks").values()] == [
        ["Durin", "100", "100", "10", "pass", ""],
        ["Gimli", "101", "65", "0", "fail", "rest-short"],
        ["Nori", "102", "0", "0", "no-compile", ""],
        ["Ori", "103", "0", "0", "missing", ""],
    ]
    filled = (tmp_path / "marks/gradebook.csv").read_text().splitlines()
    assert filled[2:] == ["Durin,100,55", "Gimli,101,32.5", "Nori,102,0", "Ori,103,0"]
    index = BeautifulSoup((tmp_path / "marks/index.html").read_bytes(), "lxml")
    pages = [BeautifulSoup((tmp_path / "marks" / a["href"]).read_bytes(), "lxml") for a in index.select("tbody a")]
    assert [page.h1.text for page in pages] == ["Durin", "Gimli", "Nori", "Ori"]
    assert "<script>" in pages[2].pre.text
    assert not [tag for page in pages for tag in page.select("script, [src], link[href]:not([href^=data])")]


@pytest.mark.full
def test_late_work_is_added_and_only_what_changed_is_run(grade, tmp_path):
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    first = canvas_flat({"durin": RIGHT, "gimli": SHORT_REST, "ori": RIGHT})
    grade(first, "--config", "seven.txt", "--points", 12)
    late = canvas_flat({"durin": RIGHT, "gimli": RIGHT}) | {"nori_LATE_7_700_gold.py": SHORT_REST["gold.py"]}
    assert b"other configs or options" in grade(late, "--any-order").stderr
    again = grade(late, "--config", "seven.txt")
    assert (b"durin" in again.stderr, b"gimli" in again.stderr) == (False, True)
    scores = {student: row["score"] for student, row in marks_in(tmp_path / "marks").items()}
    assert scores == {"durin": "12", "gimli": "12", "nori": "7.8", "ori": "12"}


def test_a_rerun_changes_our_own_marks_and_never_the_teachers(grade, tmp_path):
    book = "Student,ID,Project 3 (5),Next (6)\nDurin,100,{},{}\nGimli,101,{},\nNori,102,{},\n"
    written(tmp_path, {"seven.txt": SEVEN_TEXT, "book.csv": book.format("", 1, "", "")})
    options = "--config", "seven.txt", "--gradebook", "book.csv"
    grade(canvas({"durin": SHORT_REST, "gimli": SHORT_REST}), *options)
    written(tmp_path, {"book.csv": book.format(90, "", "65", "0.00")})
    again = grade(canvas({"durin": RIGHT, "gimli": RIGHT, "nori": RIGHT}), *options)
    assert (tmp_path / "marks/gradebook.csv").read_text() == book.format(90, "", 100, 100)
    assert b"other marks for Durin," in again.stderr


def test_what_is_beside_the_point_costs_no_more_than_its_share(grade, tmp_path):
    unclosed = python_with(last="open(sys.argv[2], 'w').close()")
    beside = {"gold.zip": zip_of(RIGHT), "Dwarf.java": "class Dwarf {}"}
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    grade(canvas_flat({"durin": unclosed, "gimli": beside}), "--config", "seven.txt")
    marks = [(row["score"], row["diagnosis"]) for row in marks_in(tmp_path / "marks").values()]
    assert marks == [("85", "file-empty"), ("100", "")]


def test_a_crash_after_a_right_output_is_mentioned(goldfetchers, tmp_path):
    done = goldfetchers("test", written(tmp_path / "mine", python_with(last="[][1]")))
    assert (done.returncode, b"crashed" in done.stdout) == (0, True)


def test_a_released_folder_of_marks_is_added_to(grade, tmp_path):
    shutil.copytree(RELEASED / "marks1", tmp_path / "marks")
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    assert grade({"nori_7_700_gold.py": RIGHT["gold.py"]}, "--config", "seven.txt").returncode == 0
    marks = {student: (row["score"], row["diagnosis"]) for student, row in marks_in(tmp_path / "marks").items()}
    assert marks == {"durin": ("12", ""), "gimli": ("10", "rest-short"), "nori": ("12", "")}


@pytest.mark.full
def test_without_bubblewrap_grade_refuses_before_it_writes_anything(goldfetchers, tmp_path):
    written(tmp_path / "class", {"durin/gold.py": RIGHT["gold.py"]})
    done = goldfetchers("grade", "class", "--out", "marks", env={"PATH": str(tmp_path)})
    assert (done.returncode, b"--unsandboxed" in done.stderr, (tmp_path / "marks").exists()) == (2, True, False)


def test_an_archive_is_never_unpacked_outside_its_folder(grade, tmp_path):
    outside = tmp_path / "escaped.txt"
    escapes = dict.fromkeys([str(outside), "../" * 12 + str(outside), "a/" + "../" * 12 + str(outside)], "x")
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    grade(canvas({"durin": RIGHT | escapes}), "--config", "seven.txt")
    assert (outside.exists(), marks_in(tmp_path / "marks")["durin"]["status"]) == (False, "pass")
