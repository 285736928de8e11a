"""Later downloads and gradebooks never silently cost a student their work, their mark or their lateness."""

import pytest

from tests.classes import RIGHT, SHORT_REST, written
from tests.marking import QuickTeacher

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
