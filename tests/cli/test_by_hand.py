"""The teacher's part of the marks: by_hand.csv, lateness, and edits to the files that `grade` writes."""

import csv
import os
import random
import shutil
from decimal import Decimal
from fractions import Fraction
from io import StringIO
from pathlib import Path

import pytest

from tests.classes import RIGHT, written
from tests.marking import NOTES, QuickTeacher
from webapp.checking.marks_table import Late, Marks
from webapp.exercises.assignment_file import read_assignment
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.bad_input import BadInput
from webapp.formats.generated import GeneratedFolder
from webapp.formats.problems import Refusal
from webapp.marking.marks_folder import MarksFolder, Work
from webapp.marking.scoring import by_hand
from webapp.marking.scoring.by_hand import Entry, Sheet
from webapp.marking.scoring.class_list import MAY_HAVE_WORK, Student
from webapp.marking.scoring.marks import add_up, mark_for
from webapp.marking.scoring.scheme import Scheme
from webapp.marking.testing.results import ProgramResult
from webapp.marking.work_queue import WorkQueue

TABLE = Marks(by_hand={"readme": 10}, late=Late(percent_a_day=10, at_most=40))
ASSIGNMENT = 'exercise = "gold"\n[marks]\nby_hand = { readme = 10 }\nlate = { percent_a_day = 10, at_most = 40 }\n'
HEAD = "student,id,readme,days_late,adjust,mark,reason\n"


def student(name, its_id="", work="first", **facts):
    return Student(name, its_id, Work(student=name, id=its_id, work=work), **facts)


ANN, BO = student("ann", "007"), student("Bø", "123456789012")


@pytest.fixture
def sheet(tmp_path):
    """Save the sheet if it is given, update it, and return the students' entries in their order."""
    (folder := MarksFolder(tmp_path)).make_subfolders()

    def update(content=None, students=(ANN, BO), table=TABLE):
        if content is not None:
            written(tmp_path, {"by_hand.csv": content})
        return list(Sheet(folder, table, students).update(update.shown.append).values())

    update.shown, update.path = [], tmp_path / "by_hand.csv"
    return update


@pytest.fixture
def teacher(tmp_path):
    book = "Student,ID,Project 3 (5)\nann,1,\nbo,2,\ncy,3,\n"
    teacher = QuickTeacher(written(tmp_path, {"a.toml": ASSIGNMENT, "book.csv": book}), "--unsandboxed")
    teacher.receives({"ann": RIGHT, "bo": NOTES})
    teacher.first = teacher.grade("--config", "seven.txt", "--assignment", "a.toml", "--gradebook", "book.csv")
    return teacher


def test_the_marks_the_gradebook_and_the_feedback_follow_the_sheet(teacher):
    assert "Not final yet: ann and bo" in teacher.first.stdout
    assert (teacher.scores()["ann"], teacher.gradebook()) == ("90", {"ann": "", "bo": "", "cy": "0"})
    written(teacher.marks, {"by_hand.csv": f"{HEAD}cy,,,,,50,\nann,,8,2,+1,,Neat <work>\nbo,,3,,,,\n"})
    shutil.rmtree(teacher.folder / "class")
    assert "Not final" not in teacher.apply_sheet().stdout
    assert teacher.scores() == teacher.gradebook() == {"ann": "79.4", "bo": "3", "cy": "50"}
    assert "79.4" in next((teacher.marks / "feedback").glob("ann-*")).read_text("utf-8")
    before = teacher.stamps()
    assert (teacher.apply_sheet().returncode, teacher.stamps()) == (0, before)
    assert "leaves none of 10 for the tests" in teacher.apply_sheet("--points", 10).stderr
    written(teacher.folder, {"a.toml": ASSIGNMENT.replace("at_most = 40", "at_most = 0")})
    teacher.apply_sheet("--assignment", "a.toml", "--points", 50)
    assert teacher.scores()["ann"] == "49"


def test_a_mark_for_an_absent_student_that_the_gradebook_does_not_get_is_pointed_out(teacher):
    written(teacher.folder, {"book.csv": "Student,ID,Project 3 (5)\nann,1,\nbo,2,\ncy,3,20\ndi,4,EX\n"})
    written(teacher.marks, {"by_hand.csv": f"{HEAD}cy,,,,,50,\n"})
    assert "other marks for cy, which stay" in teacher.apply_sheet("--gradebook", "book.csv").stderr


def test_a_bad_sheet_stops_before_testing_and_one_saved_meanwhile_counts(teacher, monkeypatch):
    teacher.receives({"cy": NOTES})
    written(teacher.marks, {"by_hand.csv": f"{HEAD}ann,,11,,,,\n"})
    before = teacher.files()
    assert ('Row 2 ("ann"): Expected readme' in teacher.grade().stderr, teacher.files()) == (True, before)

    def mark_all(queue, show, original=WorkQueue.mark_all):
        original(queue, show)
        written(teacher.marks, {"by_hand.csv": f"{HEAD}ann,,7,,,,\n"})

    written(teacher.marks, {"by_hand.csv": HEAD})
    monkeypatch.setattr(WorkQueue, "mark_all", mark_all)
    assert (teacher.grade().returncode, teacher.scores()["ann"]) == (0, "97")


def test_an_edit_to_a_file_that_is_written_again_is_kept(teacher):
    written(teacher.marks, {"marks.csv": "mine", "index.html": "mine too"})
    assert "you have edited marks.csv" in teacher.apply_sheet().stderr
    kept = {name: data for name, data in teacher.files().items() if "your edit" in name}
    assert kept == {"marks (your edit 1).csv": b"mine", "index (your edit 1).html": b"mine too"}
    assert "edited" not in teacher.apply_sheet("--points", 50).stderr
    next((teacher.marks / "feedback").glob("cy-*")).write_text("a page that is about to go")
    written(teacher.folder, {"book.csv": "Student,ID,Project 3 (5)\nann,1,\nbo,2,\n"})
    teacher.apply_sheet("--gradebook", "book.csv")
    assert b"a page that is about to go" in teacher.files().values()


def test_neither_an_interruption_nor_an_older_folder_looks_like_an_edit(tmp_path):
    path = written(tmp_path, {"marks.csv": "released"}) / "marks.csv"
    GeneratedFolder(tmp_path).replace(path, b"stopped before its end")
    assert GeneratedFolder(tmp_path).set_edits_aside() == {}
    assert (tmp_path / "marks (earlier 1).csv").read_text() == "released"


def test_a_page_that_is_skipped_after_an_interruption_is_listed_once_and_its_edits_are_noticed(tmp_path):
    calm, stopped = written(tmp_path / "calm", {}), written(tmp_path / "stopped", {})
    GeneratedFolder(calm).write({"page.html": b"new"})
    for version in (b"old", b"new"):
        GeneratedFolder(stopped).replace(stopped / "page.html", version)
    GeneratedFolder(stopped).finish()
    assert (stopped / ".generated").read_text() == (calm / ".generated").read_text()

    (stopped / "page.html").write_text("edited while a run was writing")
    GeneratedFolder(stopped).finish()
    assert GeneratedFolder(stopped).set_edits_aside() == {"page.html": "page (your edit 1).html"}


def test_a_released_folder_keeps_its_sheet_and_its_marks(tmp_path):
    shutil.copytree(Path(__file__).parent / "released/marks3", (teacher := QuickTeacher(tmp_path)).marks)
    assert (teacher.apply_sheet().stderr, teacher.scores()) == ("", {"durin": "88.2", "gimli": "65.5"})


def test_without_a_download_the_folder_must_have_marks(tmp_path):
    assert "It has no marks yet" in QuickTeacher(tmp_path).apply_sheet().stderr


@pytest.mark.parametrize("seed", range(30))
def test_rows_keep_their_students_and_cells_however_a_spreadsheet_saves_them(sheet, seed):
    pick = random.Random(seed).choice
    delimiter, encoding = pick(",;\t"), pick(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    rows = [
        [
            "=1+1",
            pick(["7", "7.0", "007", ""]),
            "ann",
            pick(["7.5", "7,50", "7.5E+00"]),
            pick(["-5", "- 5", "–5"]),
            'a "b",\nc',
        ],
        ["", pick(["1.23457E+11", "1,23457E+11", "123456789012"]), "Bø", "0", pick(["+5", "5"]), "'=é"],
        ["note", "", "Łucja", "10", "", ""],
    ]
    random.Random(seed).shuffle(rows)
    text = StringIO()
    text.write(pick(["", f"sep={delimiter}\r\n"]))
    csv.writer(text, delimiter=delimiter).writerows([["mine", "ID", "Student", "Readme", "adjust", "reason"], *rows])
    students = ANN, BO, student("Łucja"), student("=new")
    entries = sheet(text.getvalue().encode(encoding, errors="replace"), students)
    assert entries == [
        Entry({"readme": 7.5}, adjust=-5, reason='a "b",\nc'),
        Entry({"readme": 0}, adjust=5, reason="=é"),
        Entry({"readme": 10}),
        Entry(),
    ]
    saved = sheet.path.read_bytes()
    lines = StringIO(saved.decode("utf-16" if encoding == "utf-16" else "utf-8-sig"))
    *_, one, two, three, new = csv.reader(lines, delimiter=delimiter)
    assert [[row[0], *row[2:6]] for row in (one, two, three)] == [[row[0], *row[2:]] for row in rows]
    assert (new[2], sheet(None, students), sheet.path.read_bytes()) == ("'=new", entries, saved)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("ann,7,10.5,,,,", "from 0 to 10"),
        ("ann,7,,,10%,,", "not in percent"),
        ("ann,7,,1.5,,,", "days_late (a whole number"),
        ("ann,7,,,,−1,", "from 0 to 100"),
        ("ann,7,,,,NaN,", "from 0 to 100"),
        ("ann,7,,,,,#NAME?", "for a formula"),
        ("ann,7,7,5,,,,", "more cells"),
        ('ann,7,,,,,"open\nBø,,1,,,,', "Check its quotes"),
        ("ann,123456789012,1,,,,", "but the id is that of Bø"),
        ("ann,8,1,,,,", "the id is another"),
        ("cy,,1,,,,", "fits nobody"),
        ("cy,1.23457E+11,1,,,,", "fits nobody"),
        ("Bø,1.23457E+11,1,,,,", "fits each of"),
        ("ann,,1,,,,\nANN,7,2,,,,", "is for ann too"),
    ],
)
def test_an_unclear_row_is_refused_by_its_number_and_cause(sheet, rows, cause):
    with pytest.raises(BadInput, match="Row 2") as refusal:
        sheet(HEAD + rows, [ANN, BO, student("Bø", "123456789013")])
    assert (cause in str(refusal.value), sheet.path.read_text("utf-8")) == (True, HEAD + rows)


def test_a_row_follows_its_student_to_a_new_name_and_an_id(sheet):
    renamed = student("smithann")._replace(name="Smith, Ann", id="12")
    assert sheet(f"{HEAD}smithann,,4,,,,\n", [renamed]) == [Entry({"readme": 4})]
    assert sheet.path.read_text() == f'{HEAD}"Smith, Ann",12,4,,,,\n'


def test_each_member_of_a_group_has_a_row_and_the_groups_own_row_goes_to_none_of_them(sheet):
    team = [student("team", "1")._replace(name=name, id=id, is_member=True) for name, id in [("ann", "1"), ("bo", "2")]]
    sheet(f"{HEAD}ann,1.0,,,,60,\nbo,2,,,,70,\n", team)
    again = [each._replace(work=student("team", "1", "second").work) for each in team]
    assert sheet(None, again) == sheet(None, again) == [Entry(mark=n, is_for_earlier_work=True) for n in (60, 70)]
    with pytest.raises(BadInput, match="fits each of"):
        sheet(f"{HEAD}team,1,,,,60,\n", team)


def test_lateness_follows_the_download_until_the_teacher_gives_a_figure(sheet):
    assert [sheet(None, [student("ann", days_late=days)])[0].days_late for days in (2, 3, 0, 1)] == [2, 3, None, 1]
    assert sheet(f"{HEAD}ann,,,0,,,\n", [student("ann", days_late=4)])[0].days_late == 0


def test_new_work_after_a_decision_is_pointed_out_until_the_row_changes(sheet):
    again = [student("ann", work="second")]
    sheet(None, [student("ann")])
    assert sheet(f"{HEAD}ann,,,,,60,\n", again) == sheet(None, again) == [Entry(mark=60, is_for_earlier_work=True)]
    assert sheet(f"{HEAD}ann,,,,,60,Seen\n", again) == [Entry(mark=60, reason="Seen")]
    assert [line.startswith("Warning for ann: New work came") for line in sheet.shown] == [True, True]


@pytest.mark.parametrize(
    ("items", "warnings"),
    [
        ({"readme": 20}, ["Warning for ann: “readme” was out of 10, and is now out of 20"]),
        ({}, ["Warning for ann: The assignment no longer has “readme”, so your points in that column don’t count."]),
        ({"Readme": 10}, []),
    ],
)
def test_a_change_to_an_item_that_is_marked_already_is_pointed_out_once(sheet, items, warnings):
    sheet(f"{HEAD}ann,007,8,,,,\n")
    for _ in range(2):
        sheet(table=Marks(by_hand=items))
    assert [line.partition(". ")[0] for line in sheet.shown] == warnings


def test_emptying_days_late_excuses_nobody_and_the_teacher_is_told(sheet):
    late = [student("ann", days_late=2)]
    assert sheet(None, late) == sheet(None, late) == sheet(f"{HEAD}ann,,,,,,\n", late) == [Entry(days_late=2)]
    assert sheet.shown == ["Warning for ann: Their empty days_late is filled in again. To excuse them, type 0."]


def test_a_filled_row_that_has_gone_is_pointed_out(sheet):
    sheet(f"{HEAD}ann,7,,,,60,\n")
    sheet("")
    assert sheet.shown == ["Warning: the row that you filled in for ann has gone from by_hand.csv."]


def test_a_new_full_mark_is_pointed_out_for_each_typed_mark_and_adjustment(sheet):
    sheet(f"{HEAD}ann,007,,1,,18,\nBø,,,,-2,,\n", table=Marks(points=20))
    sheet(table=Marks(points=100))
    assert [line.partition(". ")[0] for line in sheet.shown] == [
        "Warning for ann: “mark” was out of 20, and is now out of 100",
        "Warning for Bø: “adjust” was out of 20, and is now out of 100",
    ]


@pytest.mark.parametrize("column", ["readme", "days_late", "adjust", "mark"])
def test_a_column_with_the_teachers_figures_cant_lose_its_heading(sheet, column):
    sheet(f"{HEAD}ann,007,8,0,2,60,\n")
    renamed = f"{HEAD.replace(column, 'mine')}ann,007,8,0,2,60,\n"
    with pytest.raises(BadInput, match=f"No column is headed “{column}” now"):
        sheet(renamed)
    assert sheet.path.read_text("utf-8") == renamed
    assert sheet(f"{HEAD}ann,007,,,,,\n")[0] == sheet("student,id\nann,007\n")[0] == Entry()


def test_a_workbook_beside_the_sheet_is_not_ignored(sheet):
    sheet()
    (workbook := sheet.path.with_suffix(".ods")).touch()
    os.utime(workbook, (0, 0))
    sheet()
    assert sheet.shown == ["Warning: by_hand.ods is not read. Only by_hand.csv counts."]
    os.utime(workbook, (0, sheet.path.stat().st_mtime + 9))
    with pytest.raises(BadInput, match="Save it as CSV"):
        sheet()


def test_a_locked_sheet_matters_only_if_it_must_change(sheet, monkeypatch):
    def locked(*_):
        raise PermissionError

    monkeypatch.setattr(by_hand, "write_whole", locked)
    assert sheet(f"{HEAD}ann,7,1,,,,\n", [ANN]) == [Entry({"readme": 1})]
    with pytest.raises(BadInput, match="If Excel has it open"):
        sheet()


def test_the_whole_mark_is_the_plain_sum_and_its_parts_add_up():
    draw = random.Random(1).randint
    for _ in range(300):
        tests, readme, days, adjust = draw(0, 90), draw(0, 10), draw(0, 6), draw(-30, 30)
        entry = Entry({"readme": Decimal(readme)}, days, Decimal(adjust))
        whole, left = add_up(Decimal(tests), Decimal(9), TABLE, entry), Fraction(10 - min(days, 4), 10)
        assert (whole.score, whole.extra_credit) == (sorted([0, (tests + readme) * left + adjust, 100])[1], 9 * left)
        assert sum(Decimal(amount.split()[0]) for _, amount in whole.parts) == whole.score
        assert add_up(Decimal(tests), Decimal(9), TABLE, entry._replace(mark=Decimal(5)))[:2] == (5, 0)


@pytest.mark.parametrize(
    ("status", "who", "points", "needed"),
    [
        ("fail", ANN, {}, "readme"),
        ("fail", student("ann", is_late=True), {"readme": 1}, "days_late"),
        ("unclear", ANN, {"readme": 1}, "your mark"),
        ("missing", Student("cy", "3", None, concerns=[MAY_HAVE_WORK]), {}, "your mark"),
        ("pasted", ANN, {"readme": 1}, "your mark"),
        ("ambiguous", ANN, {"readme": 1}, "your mark"),
        ("unreadable", ANN, {"readme": 1}, "your mark"),
    ],
)
def test_a_mark_is_not_final_until_the_teacher_has_given_what_it_needs(status, who, points, needed):
    scheme = Scheme(Decimal(90), dict.fromkeys(EXERCISE.aspects, Decimal(1)))
    facts = who, ProgramResult(status=status), EXERCISE, scheme, TABLE
    mark = mark_for(*facts, Entry(points))
    assert (mark.is_final, mark.concerns[-1]) == (False, f"Needs {needed} in by_hand.csv")
    assert mark_for(*facts, Entry(mark=Decimal(0))).is_final


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("by_hand = { a = 60, b = 40 }", "add up to 100"),
        ("by_hand = { a = -1 }", "its points"),
        ("by_hand = { mark = 1 }", "no other column’s"),
        ("by_hand = 10", "a table"),
        ("late = { percent_a_day = 101 }", "from 0 to 100"),
        ("late = { due = 2027-03-05 }", "a date and a time"),
    ],
)
def test_a_bad_table_of_marks_is_refused_by_its_line(line, cause):
    with pytest.raises(Refusal, match=f"Line 3: .*{cause}"):
        read_assignment(f'exercise = "gold"\n[marks]\n{line}')
