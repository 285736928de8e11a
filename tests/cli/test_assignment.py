"""`check`, `test`, `grade` and Gradescope follow the teacher's assignment file, and never a student's."""

import json

import pytest

from tests.classes import RIGHT, SHORT_REST, SOLUTIONS, marks_in, project, python_with, written
from tests.exercises.gold.checks import zip_of
from tests.marking import QuickTeacher
from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.formats import program_kinds

GOLD = 'exercise = "gold"\n'
BOTH = GOLD + 'outputs = ["report", "transcript"]\n'
TWO_DAYS = GOLD + "[rules]\nrest_days = 2\n"
LONG_REST = python_with(old="rest_left[member] = 2", new="rest_left[member] = 3")
NO_REPORT = python_with(old="open(sys.argv[2],", new="open(os.devnull,")
NO_TRANSCRIPT = python_with("print = lambda *words: None")
BAD_REPORT = python_with(old='",".join(row)', new='",".join(row[1:])')
BAD_TRANSCRIPT = python_with(old='"Simulating day", day', new='"Simulating day", day + 1')
REPORT_TWICE = python_with("print = lambda *words: None", "sys.stdout.write(open(sys.argv[2]).read())")
ONE_CONFIG = "--config", "seven.txt"


@pytest.fixture
def tested(goldfetchers, tmp_path):
    def run(files, *options):
        written(tmp_path, {"seven.txt": SEVEN_TEXT})
        done = goldfetchers("test", written(tmp_path / "mine", files), "--json", *options)
        found = json.loads(done.stdout)
        assert done.returncode == (found["verdict"] == "fail")
        return found

    return run


@pytest.fixture
def teacher(tmp_path):
    return QuickTeacher(tmp_path, "--unsandboxed", *ONE_CONFIG)


def test_test_finds_the_file_in_its_folder_and_a_flag_goes_before_it(tested):
    files = LONG_REST | {"assignment.toml": "seed = 77\n" + TWO_DAYS}
    found = tested(files)
    assert (found["status"], found["seed"], len(found["configs"]) > 1) == ("pass", 77, True)
    assert tested(files, *ONE_CONFIG, "--rest-days", 1)["status"] == "fail"
    assert tested(files, *ONE_CONFIG, "--assignment", "")["status"] == "fail"


def test_test_finds_the_file_beside_a_zip_and_refuses_a_bad_one(goldfetchers, tmp_path):
    written(tmp_path, {"work.zip": zip_of(RIGHT), "assignment.toml": GOLD + "[rules]\nrest_days = -2"})
    done = goldfetchers("test", "work.zip")
    assert done.returncode == 2
    assert b"assignment.toml:\n  Line 3: Expected the rest days" in done.stderr.replace(b"\r", b"")


def test_gradescope_takes_only_the_teachers_file_and_never_its_seed(goldfetchers, tmp_path):
    written(tmp_path, {"seven.txt": SEVEN_TEXT, "ours.toml": f"seed = 123456789\n{TWO_DAYS}[marks]\npoints = 12"})
    written(tmp_path / "mine", LONG_REST | {"assignment.toml": TWO_DAYS + "[marks]\npoints = 500"})

    def results(*options):
        goldfetchers("test", "mine", "--gradescope", "results.json", *ONE_CONFIG, *options)
        return json.loads((tmp_path / "results.json").read_bytes())

    assert results()["score"] == 65
    ours = results("--assignment", "ours.toml")
    assert (ours["score"], sum(each["max_score"] for each in ours["tests"])) == (12, 12)
    assert "123456789" not in ours["output"]


@pytest.mark.parametrize(
    ("files", "outputs", "status", "warning"),
    [
        (RIGHT, [], "pass", ""),
        (NO_REPORT, [], "pass", "It writes no report"),
        (NO_TRANSCRIPT, [], "pass", "It prints no transcript"),
        (BAD_TRANSCRIPT, [], "pass", "Its transcript is wrong"),
        (NO_TRANSCRIPT, ["report"], "pass", ""),
        (BAD_TRANSCRIPT, ["report"], "pass", ""),
        (NO_REPORT, ["report"], "missing-output", "It writes no report"),
        (BAD_REPORT, ["transcript"], "pass", ""),
        (BAD_TRANSCRIPT, ["transcript"], "fail", ""),
        (REPORT_TWICE, ["transcript"], "missing-output", "It prints no transcript"),
    ],
)
@pytest.mark.sample(5)
def test_only_the_required_outputs_count_and_without_any_the_second_gets_a_warning(
    tested, files, outputs, status, warning
):
    found = tested(files | ({"assignment.toml": f"{GOLD}outputs = {outputs}"} if outputs else {}), *ONE_CONFIG)
    assert found["status"] == status
    assert [each[: len(warning)] for each in found["warnings"]] == ([warning] if warning else [])


@pytest.mark.full
def test_a_wrong_transcript_beside_a_right_report_is_diagnosed(tested):
    files = BAD_TRANSCRIPT | {"assignment.toml": BOTH}
    alone = tested(files | {"assignment.toml": GOLD + 'outputs = ["transcript"]'})
    found = tested(files)
    assert found["diagnosis"] == alone["diagnosis"] != []
    assert "The report is right." in found["smallest"]["result"]["notes"]


def test_a_missing_or_wrong_output_costs_one_aspect_beside_any_other_bug(teacher):
    short_and_silent = {"gold.py": "print = lambda *words: None\n" + SHORT_REST["gold.py"]}
    work = [RIGHT, NO_REPORT, NO_TRANSCRIPT, BAD_REPORT, BAD_TRANSCRIPT, SHORT_REST, short_and_silent]
    teacher.receives({f"s{number}": files for number, files in enumerate(work)})
    written(teacher.folder, {"a.toml": BOTH + "[marks]\npoints = 6"})
    assert teacher.grade("--assignment", "a.toml").returncode == 0
    assert list(teacher.scores().values()) == ["6", "4.2", "4.2", "5.1", "5.1", "3.9", "2.76"]
    assert marks_in(teacher.marks)["s6"]["diagnosis"] == marks_in(teacher.marks)["s5"]["diagnosis"] != ""


def test_lab_8_does_not_pass_where_the_report_is_required(tested, goldfetchers):
    assert tested(project("lab_8") | {"assignment.toml": BOTH}, *ONE_CONFIG)["status"] == "missing-output"
    for stage, cause in (("teams", b"leave out --stage teams"), ("lab", b"Expected teams or files")):
        done = goldfetchers("test", "mine", "--stage", stage)
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_missing_file_is_named_and_a_teachers_text_stays_text(teacher):
    teacher.receives(
        {
            "ann": RIGHT | {"notes/README.md": "Hello"},
            "bo": {"work.zip": zip_of(RIGHT | {"readme.txt": "Hello"})},
            "cy": RIGHT | {"not_a_readme.txt": "Hello"},
        }
    )
    written(teacher.folder, {"a.toml": GOLD + 'title = "<b>{{ 7 * 7 }}"\nrequired_files = ["ReadMe.*"]'})
    assert "Warning for cy: The assignment asks for ReadMe.*, which" in teacher.grade("--assignment", "a.toml").stderr
    marks = [(row["status"], row["score"]) for row in marks_in(teacher.marks).values()]
    assert marks == [("pass", "100"), ("pass", "100"), ("missing-files", "100")]
    for page in (teacher.marks / "index.html", *teacher.marks.glob("feedback/cy*")):
        assert "asks for ReadMe.*" in page.read_text("utf-8")
        assert "&lt;b&gt;{{ 7 * 7 }}" in page.read_text("utf-8")


def test_a_marks_folder_remembers_the_teachers_assignment_and_takes_no_students(teacher):
    teacher.receives({"ann": RIGHT | {"assignment.toml": GOLD}})
    written(teacher.folder / "class", {"assignment.toml": f"seed = 123456789\n{TWO_DAYS}[marks]\npoints = 6"})
    assert "123456789" not in teacher.grade("--assignment", "class/assignment.toml").stderr
    assert teacher.scores() == {"ann": "3.9"}
    teacher.receives({"bo": LONG_REST | {"assignment.toml": "not even TOML"}})
    assert teacher.grade().returncode == 0
    assert teacher.scores() == {"ann": "3.9", "bo": "6"}


def test_only_a_change_in_what_is_asked_needs_a_regrade(teacher):
    def grade(text, *options):
        return teacher.grade("--assignment", written(teacher.folder, {"a.toml": text}) / "a.toml", *options)

    teacher.receives({"ann": NO_REPORT})
    teacher.grade()
    assert "marked already" in grade(GOLD + 'title = "New"\nseed = 5\n[marks]\npoints = 12').stderr
    assert teacher.scores() == {"ann": "12"}
    for asked in (BOTH, TWO_DAYS, GOLD + 'required_files = ["a.txt"]'):
        done = grade(asked)
        assert (done.returncode, "add --regrade" in done.stderr) == (2, True)
    grade(BOTH + "[marks]\npoints = 12", "--regrade", "--points", 6)
    teacher.grade()
    assert teacher.scores() == {"ann": "4.2"}
    teacher.grade("--assignment", "", "--regrade")
    assert teacher.scores() == {"ann": "100"}


def test_check_takes_the_rules_from_the_file(goldfetchers, tmp_path):
    written(tmp_path, {"seven.txt": SEVEN_TEXT, "assignment.toml": TWO_DAYS})
    goldfetchers("run", "seven.txt", "out.csv", "--rest-days", 2)
    given = "--assignment", "assignment.toml"
    options = (), given, (*given, "--rest-days", 1)
    assert [goldfetchers("check", "seven.txt", "out.csv", *each).returncode for each in options] == [1, 0, 1]


def test_a_hatchery_is_told_that_it_is_another_exercise(teacher, tested):
    hatchery = project("hatchery_classes")
    assert "another exercise: the fish hatchery" in tested(hatchery, *ONE_CONFIG)["warnings"][0]
    teacher.receives({"ann": hatchery, "bo": SHORT_REST, "cy": {"gold.py": "print()"}})
    assert "Warning for ann: This seems to be a program for another exercise" in teacher.grade().stderr
    assert (teacher.marks / "index.html").read_text("utf-8").count("another exercise") == 1


def test_no_program_is_taken_for_an_exercise_that_it_is_not_for():
    recognised = set()
    for path in sorted(SOLUTIONS.glob("*/")):
        own = next((name for name in ("hatchery", "life", "mastermind") if name[:7] in path.name), "gold")
        files = [each for each in path.iterdir() if each.suffix in (".py", ".java")]
        for kind in program_kinds.KINDS:
            if other := program_kinds.other_than(kind.exercise, [each.read_bytes() for each in files]):
                assert kind.exercise != other.exercise == own
                recognised.add(own)
    assert recognised >= {"gold", "hatchery", "life"}
