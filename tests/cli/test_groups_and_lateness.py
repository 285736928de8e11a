"""What a download says about groups and lateness lasts through later runs of `grade`."""

import pytest

from tests.classes import RIGHT, marks_in, written
from tests.marking import NOTES, QuickTeacher
from webapp.formats.words import list_names
from webapp.marking.marks_folder import MarksFolder
from webapp.marking.scoring.class_list import ClassList

BOOK = 'Student,ID,Project 3 (5)\n"Lee, Ann",1,\n"Ray, Bo",2,\n"Fox, Cy",3,\n'


@pytest.fixture
def teacher(tmp_path):
    return QuickTeacher(tmp_path, "--unsandboxed", "--config", "seven.txt")


def lateness(teacher):
    folder = MarksFolder(teacher.marks)
    students = ClassList(list(folder.marked.values()), [], None, folder).students
    return {each.name: (each.is_late, each.days_late) for each in students}


def test_a_group_is_listed_once_and_each_member_has_a_page(teacher):
    written(teacher.folder, {"book.csv": BOOK, "class/team1_2_901_gold.py": RIGHT["gold.py"]})
    assert "groups.csv" in teacher.grade("--gradebook", "book.csv").stderr
    assert teacher.gradebook() == {"Lee, Ann": "", "Ray, Bo": "100", "Fox, Cy": ""}
    written(teacher.marks, {"groups.csv": "group,student,id\nteam1,Ann Lee,\n"})
    teacher.receives({"": {"foxcy_LATE_3_902_notes.txt": NOTES["notes.txt"]}})
    assert teacher.grade().returncode == 0
    assert teacher.gradebook() == teacher.scores() == {"Lee, Ann": "100", "Ray, Bo": "100", "Fox, Cy": "0"}
    assert [row["id"] for row in marks_in(teacher.marks).values()] == ["3", "1", "2"]
    pages = sorted(path.name.rpartition("-")[0] for path in (teacher.marks / "feedback").glob("*.html"))
    assert pages == ["Lee-Ann", "Ray-Bo", "foxcy"]


def test_lateness_is_stored_with_the_work(teacher):
    assignment = 'exercise = "gold"\n[marks]\nlate = { percent_a_day = 10, due = 2026-03-01 23:59:00 }'
    written(teacher.folder, {"a.toml": assignment})
    attempts = {"ann": "01-23-59-00", "bo": "03-00-30-00"}
    teacher.receives({"": {f"Lab 9_{name}_attempt_2026-03-{at}_notes.txt": "x" for name, at in attempts.items()}})
    assert teacher.grade("--assignment", "a.toml").returncode == 0
    for name in ("foxcy_3_902_notes.txt", "foxcy_LATE_3_903_notes.txt"):  # the same file, handed in again
        teacher.receives({"": {name: "x"}})
        teacher.grade()
        assert lateness(teacher) == {"ann": (False, 0), "bo": (True, 2), "foxcy": ("LATE" in name, None)}


def test_a_moodle_group_gets_its_members_once_they_are_listed(teacher):
    people = enumerate(["Ann Lee", "Bo Ray", "Cy Fox"], 1)
    book = "Identifier,Full name,Grade,Maximum Grade\n" + "".join(
        f"Participant {id},{name},,100\n" for id, name in people
    )
    written(teacher.folder, {"book.csv": book, "class/Team A_3_assignsubmission_file/gold.py": RIGHT["gold.py"]})
    teacher.grade("--gradebook", "book.csv")
    assert list(teacher.gradebook().values()) == ["", "", ""]
    written(teacher.marks, {"groups.csv": "group,student,id\nTeam A,,1\nTeam A,,2\n"})
    assert teacher.grade().returncode == 0
    assert list(teacher.gradebook().values()) == ["100", "100", "0"]
    assert teacher.scores() == {"Ann Lee": "100", "Bo Ray": "100", "Cy Fox": "0"}


def test_names_with_commas_can_be_told_apart_in_a_list():
    assert list_names(["Ray, Bo", "Lee, Ann"]) == "Lee, Ann; Ray, Bo"
    assert list_names(f"Lee, {letter}" for letter in "ABCDEFGHIJKL").endswith("Lee, I; Lee, J; and 2 more")
    assert list_names(["cy", "bo", "ann"]) == "ann, bo and cy"
