"""No mark goes into a cell that isn't certain, and nobody gets a 0 that isn't."""

import csv
import random
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from itertools import permutations
from types import SimpleNamespace

import pytest

from tests.classes import submissions_in, written
from tests.exercises.gold.checks import zip_of
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.bad_input import BadInput
from webapp.formats.problems import Refusal
from webapp.marking.gradebooks.entering import EnteredMarks, Gradebook
from webapp.marking.marks_folder import MarksFolder, Work
from webapp.marking.scoring.class_list import MAY_HAVE_WORK, ClassList
from webapp.marking.scoring.lateness import lateness_of

CANVAS = 'Student,ID,Project 3 (5)\n"Lee, Ann",1,\n"Ray, Bo",2,\n"Fox, Cy",3,\n"Orr, Di",4,\n'
NAMES = "Ann Lee", "Bo Ray", "Cy Fox", "Di Orr"


def moodle(groups=None, heading="Group"):
    """A worksheet in which each participant's ID number is their id plus 10."""
    return f"Identifier,Full name,ID number,Status,{heading if groups else 'Marker'},Grade,Maximum Grade\n" + "".join(
        f"Participant {id},{name},{id + 10},Submitted,{groups[id - 1] if groups else ''},,100\n"
        for id, name in enumerate(NAMES, 1)
    )


def book_of(text, earlier=None, title="", column=None):
    return Gradebook(text.encode(), Decimal(100), column, earlier, EXERCISE.title_pattern, title)


def rows_of(book):
    return list(csv.reader(book.as_bytes().decode().splitlines()))


def marked(folder, text, scores, earlier=None):
    """Fill in a gradebook, given the score for each entry of a download."""
    found = submissions_in(zip_of(dict.fromkeys(scores, "print()")), "programs")
    by_name = {each.student: scores[next(path for path in scores if path.startswith(each.student))] for each in found}
    book, shown = book_of(text, earlier), []
    class_list = ClassList([Work.of(each, "", 1) for each in found], [], book, MarksFolder(folder))
    certain = {"extra_credit": 0, "comment": "", "is_final": True, "has_teachers_mark": False}
    points = [by_name[each.work.student] if each.work else 0 for each in class_list.students]
    class_list.fill_in([SimpleNamespace(score=Decimal(each), **certain) for each in points], shown.append)
    cells = [row[-2 if book.is_moodle else -1] for row in rows_of(book)[1:]]
    return SimpleNamespace(cells=cells, students=class_list.students, shown="\n".join(shown), entered=book.entered)


@pytest.mark.parametrize("cell", ["", "EX", "N/A", "7"])
@pytest.mark.parametrize(
    "titles",
    [
        ["Assignment 4", "Final Exam"],
        ["Project 3 quiz", "Final Exam"],
        ["Project 3", "Project 3 reflection"],
        ["Project 3", "Gold"],
        ["Project 3.5", "The gold rush"],
    ],
)
def test_an_uncertain_column_is_never_filled_in(titles, cell):
    for first, second in permutations(titles):
        book = book_of(f"Student,ID,{first} (5),{second} (6)\nAnn,1,{cell},\nBo,2,,\n")
        for row in book.students:
            book.fill_in(row, Decimal(80), "")
        assert [row[2:] for row in rows_of(book)[1:]] == [[cell, "", "80"], ["", "", "80"]]


@pytest.mark.parametrize("word", ["EX", "N/A", "ex"])
@pytest.mark.parametrize(
    ("heading", "clue"),
    [
        ("Project 3: Gold Fetchers", {}),
        ("Assignment 4", {"title": "assignment 4"}),
        ("Assignment 4", {"column": "Assignment 4"}),
        ("Renamed", {"earlier": EnteredMarks(heading="Assignment 4 (5)")}),
        ("Gold Fetchers", {"earlier": EnteredMarks(heading="Gold Fetchers")}),
    ],
)
def test_a_certain_column_is_filled_in_around_its_words(heading, clue, word):
    book = book_of(f"Student,ID,{heading} (5),Final Exam (6)\nAnn,1,{word},\nBo,2,,\n", **clue)
    assert [book.fill_in(row, Decimal(80), "") for row in book.students] == [False, True]
    assert [row[2:] for row in rows_of(book)[1:]] == [[word, ""], ["80", ""]]


def test_our_mark_in_one_column_does_not_make_that_number_ours_in_another():
    earlier = EnteredMarks(heading="Quiz (4)", marks={"1": [Decimal(7)]})
    book = book_of("Student,ID,Quiz (4),Lab (5)\nAnn,1,7,7\n", earlier, column="Lab")
    assert not book.fill_in(book.students[0], Decimal(80), "")


@pytest.mark.parametrize("names", [("Student", '"Lee, Ann"', ""), ("LastName,FirstName", "Lee,Ann", ",")])
@pytest.mark.parametrize("label", ["    Points Possible", "Points\xa0Possible", "\xa0points  possible"])
@pytest.mark.parametrize(("most", "mark"), [("50", "40"), ('"1,000.00"', "800"), ("1\xa0000", "800")])
def test_every_shape_of_export_is_scaled(names, label, most, mark):
    book = book_of(f"{names[0]},ID,Project 3\xa0(5)\n{label}{names[2]},,{most}\n{names[1]},1,\n")
    [row] = book.find_rows([("Ann Lee", "")])
    book.fill_in(row, Decimal(80), "")
    assert (row.student, rows_of(book)[2][-1], book.has_new_column) == ("Lee, Ann", mark, False)


def test_a_maximum_that_is_no_number_is_refused():
    with pytest.raises(Refusal, match="Points Possible"):
        book_of("Student,ID,Project 3 (5)\nPoints Possible,,50 pts\nAnn,1,\n")


TEAM_AND_CY = {"team1_2_901_a.py": 80, "foxcy_3_902_a.py": 60}


def test_canvas_teammates_are_left_blank_until_they_are_listed(tmp_path):
    done = marked(tmp_path, CANVAS, TEAM_AND_CY)
    assert done.cells == ["", "80", "60", ""]
    assert all(words in done.shown for words in ("team1", "groups.csv", "group,student,id"))
    assert [each.name for each in done.students if MAY_HAVE_WORK in each.concerns] == ["Lee, Ann", "Orr, Di"]
    assert marked(tmp_path, CANVAS, {"raybo_2_901_a.py": 80}).cells == ["0", "80", "0", "0"]


@pytest.mark.parametrize(
    "groups",
    [
        'group,student,id\nTeam 1,"Lee, Ann",1\nTeam 1,"Ray, Bo",2\nTeam 2,,4\n',
        "Group;Student\nteam1;Ann Lee\n",
        "id,group\n1.0,team 1\n2,Team 1\n2,Team 1\n",
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"Lee, Ann",1,4,ann,A,Team 1,3,\n"Ray, Bo",2,3,bo,A,Team 1,3,\n"Orr, Di",4,1,di,A,,,\n',
    ],
)
def test_listed_members_each_get_the_groups_mark(tmp_path, groups):
    done = marked(written(tmp_path, {"groups.csv": groups}), CANVAS, TEAM_AND_CY)
    assert (done.cells, done.shown) == (["80", "80", "60", "0"], "")
    assert len({each.file_stem for each in done.students}) == 4
    assert sorted(each.name for each in done.students if each.work and each.work.group) == ["Lee, Ann", "Ray, Bo"]


@pytest.mark.parametrize(
    ("lines", "cells", "words"),
    [
        ("team1,Anne Leigh,", ["", "80", "60", ""], "no row for Anne Leigh"),
        ("team1,,1\nteam1,,3", ["", "", "", ""], "some of the same students"),
    ],
)
def test_a_list_of_groups_that_does_not_fit_gives_nobody_a_zero(tmp_path, lines, cells, words):
    done = marked(written(tmp_path, {"groups.csv": f"group,student,id\n{lines}\n"}), CANVAS, TEAM_AND_CY)
    assert (done.cells, words in done.shown) == (cells, True)


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        ("team1,Ann Lee\n", "Expected the headings"),
        ("group,student,id\nteam1,Lee, Ann,1\n", "too many cells"),
        ("group,student,id\nteam1,Ann Lee,4\n", "belongs to .Orr, Di"),
    ],
)
def test_a_bad_list_of_groups_is_refused(tmp_path, groups, words):
    with pytest.raises(BadInput, match=f"(?s)groups.csv.*{words}"):
        marked(written(tmp_path, {"groups.csv": groups}), CANVAS, TEAM_AND_CY)


@pytest.mark.parametrize("group_id", [1, 3, 4, 14, 99])
def test_a_moodle_groups_id_is_never_taken_for_a_participants(tmp_path, group_id):
    scores = {f"Team A_{group_id}_assignsubmission_file/a.py": 80, "Default group_assignsubmission_file/a.py": 60}
    groups = "Team A", "Team A", "Default group", "Team B"
    for heading in ("Group", "Gruppe"):
        assert marked(tmp_path, moodle(groups, heading), scores).cells == ["80", "80", "60", "0"]
    unknown = marked(tmp_path, moodle(), scores)
    assert (unknown.cells, "groups.csv" in unknown.shown) == ([""] * 4, True)
    assert len({each.id or each.name for each in unknown.students}) == 6


@pytest.mark.parametrize("name", ["Bo Ray", "Ray Bo", "Team A-Bo Ray", "Participant"])
def test_a_moodle_participants_own_folder_is_found(tmp_path, name):
    assert marked(tmp_path, moodle(), {f"{name}_2_assignsubmission_file/a.py": 80}).cells == ["0", "80", "0", "0"]


def test_a_changed_mark_needs_a_fresh_worksheet(tmp_path):
    on_time = {"Ann Lee_1_assignsubmission_file/a.py": 80}
    first, late = marked(tmp_path, moodle(), on_time), on_time | {"Bo Ray_2_assignsubmission_file/a.py": 60}
    assert marked(tmp_path, moodle(), on_time, first.entered).shown == ""
    assert "marks of Bo Ray have changed" in marked(tmp_path, moodle(), late, first.entered).shown
    fresh = marked(tmp_path, moodle().replace("12,Submitted,,", "12,Submitted,,0.00"), late, first.entered)
    assert (fresh.cells[1], fresh.shown) == ("60", "")


@pytest.mark.parametrize("added", ["", "-1", "-12", "-0f8fad5b-d9cb-469f-a165-70867728950e"])
@pytest.mark.parametrize("file", ["Project3.java", "rules.py", "dwarf.h"])
def test_a_file_that_was_handed_in_again_gets_its_name_back(file, added):
    [found] = submissions_in(zip_of({f"leeann_LATE_1_901_{file.replace('.', added + '.')}": "x"}), "programs")
    assert (list(found.handed_in), found.is_late) == ([file], True)


@pytest.mark.parametrize(
    ("key", "students"),
    [(":submitters:", ["Ann", "Bo"]), (":submitters::", ["Ann", "Bo"]), (":submitters: : [", ["submission_7"])],
)
def test_gradescopes_metadata_gives_the_group_and_the_time(key, students):
    metadata = (
        f"submission_7:\n  {key}\n  - :name: Ann\n  - :name: Bo\n"
        "  :history:\n  - :created_at: 2026-01-01 00:00:00 Z\n  :created_at: 2026-03-02 10:00:00.123456000 -08:00\n"
    )
    found = submissions_in(zip_of({"submission_metadata.yml": metadata, "submission_7/a.py": "x"}), "programs")
    assert [each.student for each in found] == students
    facts = "submission_7" if len(students) > 1 else "", "2026-03-02 10:00:00-08:00"
    assert {(each.group, each.handed_in_at) for each in found} == {facts}


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("Submitted for grading - 2 days 3 hours late - Graded", (True, 3)),
        ("Submitted for grading - 5 mins 1 sec late", (True, 1)),
        ("Submitted for grading - 1\xa0day 1\xa0hour late", (True, 2)),
        ("Submitted for grading - 2 days late", (True, None)),
        ("No submission - Assignment is overdue by: 2 days 3 hours", (True, None)),
        ("Submitted for grading - Graded", (False, None)),
    ],
)
def test_moodles_status_says_how_late(status, expected):
    assert lateness_of(Work(student="", id=""), status, None)[:2] == expected


def test_a_mark_that_is_taken_back_takes_our_comment_with_it_and_not_the_teachers():
    text = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
    text += "Participant 1,Ann,0,100,Gold Fetchers: There is no program.\nParticipant 2,Bo,0,100,See me\n"
    book = book_of(text, EnteredMarks(marks={"1": [0], "2": [0]}))
    for row in book.students:
        book.take_back(row)
    assert [row[2:] for row in rows_of(book)[1:]] == [["", "100", ""], ["", "100", "See me"]]


def test_days_late_are_given_only_if_every_time_zone_agrees():
    chance, due, answers = random.Random(1), datetime(2026, 3, 1, 23, 59, tzinfo=UTC), set()
    zones = [timezone(timedelta(hours=hours)) for hours in range(-12, 15)]
    for _ in range(300):
        at = (due + timedelta(hours=chance.randint(-40, 80), seconds=chance.choice([0, 1]))).astimezone(
            chance.choice(zones)
        )
        stamp, deadline = [each.replace(tzinfo=chance.choice([None, each.tzinfo])) for each in (at, due)]
        readings = [[each.replace(tzinfo=each.tzinfo or zone) for each in (stamp, deadline)] for zone in zones]
        days = {next(n for n in range(9) if one <= other + timedelta(days=n)) for one, other in readings}
        late = lateness_of(Work(student="", id="", handed_in_at=str(stamp)), "", deadline)
        assert (late.is_late, late.days) == (0 not in days, min(days) if len(days) == 1 else None)
        answers.add(late.days)
    assert answers >= {None, 0, 1, 2}
