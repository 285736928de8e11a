"""Later downloads and gradebooks never silently cost a student their work, their mark or their lateness."""

import pytest

from tests.classes import RIGHT, SHORT_REST, marks_in, written
from tests.marking import QuickTeacher
from webapp.formats.archives import in_memory
from webapp.marking.testing.second_programs import warnings_about
from webapp.programs.languages import BUILT_IN

GOOD, WRONG = RIGHT["gold.py"], SHORT_REST["gold.py"]
CANVAS = 'Student,ID,Project 3 (5)\n"Lee, Ann",1,\n"Ray, Bo",2,\n'
ANN = "Ann Lee_1_assignsubmission_file/gold.py"


@pytest.fixture
def teacher(tmp_path):
    return QuickTeacher(tmp_path, "--unsandboxed", "--config", "seven.txt")


def grade(teacher, download, *options, book=None):
    teacher.receives({"": download})
    written(teacher.folder, {"book.csv": book} if book else {})
    return teacher.grade(*options, *(["--gradebook", "book.csv"] if book else []))


def worksheet(*rows):
    """Each row has a name, and may have a group and a status after it."""
    lines = [f"Participant {id},{row}{',' * (2 - row.count(','))},,100\n" for id, row in enumerate(rows, 1)]
    return "Identifier,Full name,Group,Status,Grade,Maximum Grade\n" + "".join(lines)


def cells(teacher):
    return [line.split(",")[-2] for line in (teacher.marks / "gradebook.csv").read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize("other", ['Student,ID,Essay (9)\n"Orr, Di",7,\n', worksheet("Di Orr", "Ed Poe")])
def test_another_courses_gradebook_is_refused_and_changes_nothing(teacher, other):
    grade(teacher, {"leeann_1_901_gold.py": GOOD}, book=CANVAS)
    before = teacher.stamps()
    for done in (
        grade(teacher, {"leeann_LATE_1_902_gold.py": GOOD}, book=other),
        teacher.apply_sheet("--gradebook", "book.csv"),
    ):
        assert (done.returncode, "another course" in done.stderr, teacher.stamps()) == (2, True, before)


def test_a_first_gradebook_must_fit_too(teacher):
    done = grade(teacher, {"orrdi_7_901_gold.py": GOOD}, book=CANVAS)
    assert (done.returncode, "another course" in done.stderr, teacher.marks.exists()) == (2, True, False)


def test_a_fresh_worksheet_is_taken_while_the_groups_are_not_known(teacher):
    for book in (worksheet("Ann Lee"), worksheet("Ann Lee", "Bo Ray")):
        assert grade(teacher, {"Team A_9_assignsubmission_file/gold.py": GOOD}, book=book).returncode == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ann_1_999_gold.py", "ann_LATE_1_1000_gold-1.py"),
        ("P 3_ann_attempt_2026-03-01-10-00-00_gold.py", "P 3_ann_attempt_2026-03-02-09-00-00_gold.py"),
    ],
)
def test_older_work_does_not_replace_newer_work(teacher, first, second):
    grade(teacher, {first: WRONG})
    assert "Warning" not in grade(teacher, {second: GOOD}).stderr.replace("Warning: without the sandbox", "")
    before = teacher.files()
    for source in (WRONG, GOOD):
        done = grade(teacher, {first: source})
        assert (done.returncode, "Kept the newer work of ann" in done.stderr, teacher.files()) == (0, True, before)
    refused = teacher.grade("--rest-days", 2, "--regrade")
    assert (refused.returncode, teacher.files(), teacher.scores()) == (2, before, {"ann": "100"})


def test_gradescopes_times_are_compared_with_their_time_zones(teacher):
    for source, time in ((GOOD, "09:00:00 -08:00"), (WRONG, "10:00:00 Z")):
        metadata = f"submission_7:\n  :submitters:\n  - :name: Ann\n  :created_at: 2026-03-02 {time}\n"
        grade(teacher, {"submission_metadata.yml": metadata, "submission_7/gold.py": source})
    assert teacher.scores() == {"Ann": "100"}


@pytest.mark.parametrize("path", [ANN, "Ann Lee/gold.py"])
def test_replaced_work_is_named_if_the_order_is_not_known(teacher, path):
    said = ["replaces the work of Ann Lee" in grade(teacher, {path: it}).stderr for it in (GOOD, GOOD, WRONG)]
    assert (said, teacher.scores()) == ([False, False, True], {"Ann Lee": "65"})


TEAM = {"Team A_1_assignsubmission_file/gold.py": WRONG}


@pytest.mark.parametrize("downloads", [[TEAM | {ANN: GOOD}], [TEAM, {ANN: GOOD}], [{ANN: GOOD}, TEAM]])
def test_a_moodle_group_and_a_participant_with_one_id_stay_two(teacher, downloads):
    book = worksheet("Ann Lee", "Bo Ray,Team A", "Cy Fox,Team A")
    for download in downloads:
        assert grade(teacher, download, book=book).returncode == 0
    assert cells(teacher) == ["100", "65", "65"]
    for download in (TEAM, {ANN: GOOD}, TEAM | {ANN: GOOD}):
        assert "marked already" in grade(teacher, download).stderr
    grade(teacher, dict.fromkeys(TEAM, GOOD))
    assert (cells(teacher), len(list(teacher.marks.glob("records/*.json")))) == (["100"] * 3, 2)


def test_one_id_under_another_name_is_one_student_only_if_the_files_are_the_same(teacher):
    grade(teacher, {"Participant_1_assignsubmission_file/gold.py": GOOD})
    assert "is taken to be “Participant”" in grade(teacher, {ANN: GOOD}).stderr
    assert "“Team A” has the id of “Participant”" in grade(teacher, TEAM).stderr
    assert teacher.scores() == {"Participant": "100", "Team A": "65"}


LATE_RULE = {"a.toml": 'exercise = "gold"\n[marks]\nlate = { percent_a_day = 10 }'}


@pytest.mark.parametrize("is_given_again", [False, True])
@pytest.mark.parametrize("status", ["Submitted for grading", "Submitted for grading - 5 mins late"])
def test_a_resubmission_needs_a_new_worksheet_for_its_lateness(teacher, status, is_given_again):
    written(teacher.folder, LATE_RULE)
    old = worksheet(f"Ann Lee,,{status}")
    assert "new worksheet" not in grade(teacher, {ANN: WRONG}, "--assignment", "a.toml", book=old).stderr
    for options in ([], ["--seed", 5, "--seconds", 9, "--regrade"]):
        done = grade(teacher, {ANN: GOOD}, *options, book=is_given_again and old)
        assert ("new worksheet" in done.stderr, cells(teacher)) == (True, [""])
    assert "new worksheet" in (teacher.marks / "index.html").read_text("utf-8")
    done = grade(teacher, {ANN: GOOD}, book=worksheet("Ann Lee,,Submitted for grading - 2 days 3 hours late"))
    assert ("new worksheet" in done.stderr, cells(teacher)) == (False, ["70"])


def test_a_worksheet_that_shows_no_submission_does_not_show_that_work_is_on_time(teacher):
    assert "new worksheet" in grade(teacher, {ANN: GOOD}, book=worksheet("Ann Lee,,No submission")).stderr


@pytest.mark.parametrize(
    ("given", "required", "status"),
    [
        ("readme-1.txt", "readme.txt", "pass"),
        ("README-2", "README", "pass"),
        ("report-0f8fad5b-d9cb-469f-a165-70867728950e.pdf", "report.pdf", "pass"),
        ("part-1.txt", "part-1.txt", "pass"),
        ("part-1-1.txt", "part-1.txt", "pass"),
        ("part-1.zip", "part-1.zip", "pass"),
        ("part-1.zip", "part.zip", "pass"),
        ("notes-1.txt", "readme.txt", "missing-files"),
    ],
)
def test_a_required_file_is_found_under_the_name_that_canvas_gave_it(teacher, given, required, status):
    written(teacher.folder, {"a.toml": f'exercise = "gold"\nrequired_files = ["{required}"]'})
    done = grade(teacher, {"ann_1_901_gold-1.py": GOOD, f"ann_1_902_{given}": "Text"}, "--assignment", "a.toml")
    assert (done.returncode, marks_in(teacher.marks)["ann"]["status"]) == (0, status)


def test_a_program_finds_its_own_files_under_either_name(teacher):
    files = {"ann_1_901_gold.py": f"open('names.txt'), open('level-1.txt')\n{GOOD}"}
    grade(teacher, files | {"ann_1_902_names-1.txt": "x", "ann_1_903_level-1.txt": "x"})
    assert teacher.scores() == {"ann": "100"}


@pytest.mark.parametrize(
    ("main", "other"), [(WRONG, "main_final.py"), (WRONG, "final/main.py"), (f"{WRONG}\nprint(", "gold.py")]
)
def test_teacher_and_student_are_told_of_a_second_program(teacher, main, other):
    done = grade(teacher, {"ann/main.py": main, f"ann/{other}": GOOD})
    assert "Warning for ann: There is more than one program." in done.stderr
    assert "More than one program" in (teacher.marks / "index.html").read_text("utf-8")
    [page] = teacher.marks.glob("feedback/*.html")
    assert f"We tested main.py, and not {other}." in page.read_text("utf-8")


def test_copies_old_versions_modules_and_small_scripts_are_no_second_program(teacher):
    others = {"same.py": GOOD, "main_old.py": WRONG, "backup/main.py": WRONG, "test_it.py": WRONG, "a.py": "print()"}
    teacher.receives({"ann": {"main.py": GOOD} | others, "bo": {"main.py": "import gold", "gold.py": GOOD}})
    written(
        teacher.folder / "class/cy", {"main.py": f"if 0:\n  import gold\n{GOOD}", "gold.py": f"'__main__'\n{WRONG}"}
    )
    assert "more than one program" not in teacher.grade().stderr


@pytest.mark.parametrize(("line", "warnings"), [("// Final is newer", 1), ("new Final();", 0)])
def test_a_java_class_that_the_program_uses_is_no_second_program(line, warnings):
    source = "class %s { public static void main(String[] args) { int n = args.length; %s\n} }"
    texts = {"Main.java": source % ("Main", line), "Final.java": source % ("Final", "")}
    files = {path: in_memory(path, text.encode()) for path, text in texts.items()}
    assert len(warnings_about(files, {}, BUILT_IN)) == warnings
