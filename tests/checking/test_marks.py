import csv
from decimal import Decimal

import pytest

from webapp.checking.runs import CaseResult
from webapp.checking.shrinking import shrink
from webapp.checking.verdicts import Result
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.problems import Refusal
from webapp.marking.gradebooks.entering import Gradebook
from webapp.marking.scoring.scheme import Scheme, read_weights
from webapp.marking.testing.results import ProgramResult

ASPECTS = "format", "rest", "vault"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Project 3 (12),Current Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,10.00,50.00,(read only)\n"
    '"Stonehelm, Thorin",100,s1,thorin,A,9.00,,90\n'
    '"Ironfoot, Dáin",101,s2,dain,A,=1,,0\n'
)
MOODLE = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),"
    "Last modified (grade),Feedback comments\n"
    "Participant 100,Thorin Stonehelm,Submitted,,20.00,Yes,-,-,\n"
    "Participant 101,Dáin Ironfoot,Submitted,,20.00,Yes,-,-,See me\n"
)


def case(**aspects):
    return CaseResult(config="", status="fail", result=Result(verdict="mismatch", message="", aspects=aspects))


@pytest.mark.parametrize(
    ("weights", "score"), [(None, "33.33"), ("rest=2", "25"), ("3, 1, 0", "75"), ("REST: 0", "50")]
)
def test_under_formula_1_an_aspect_counts_only_if_it_holds_for_every_config(weights, score):
    cases = [case(format=True, rest=False, vault=True), case(format=True, rest=True, vault=None)]
    scheme = Scheme(Decimal(100), read_weights(weights, ASPECTS), formula=1)
    assert str(scheme.score(ProgramResult(status="fail", cases=cases))) == score
    assert scheme.score(ProgramResult(status="no-compile")) == 0


@pytest.mark.parametrize(
    ("weights", "score"), [(None, "75"), ("rest=4", "61"), ("1, 0, 0", "77.5"), ("0, 0, 1", "100")]
)
def test_a_weight_changes_what_an_aspect_costs(weights, score):
    cases = [case(format=True, rest=False, vault=True), case(format=False, rest=True, vault=True)]
    scheme = Scheme(Decimal(100), read_weights(weights, ASPECTS))
    assert str(scheme.score(ProgramResult(status="fail", cases=cases))) == score


@pytest.mark.parametrize("weights", ["1,2", "sleep=1", "rest=-1", "rest=nan", "0,0,0"])
def test_bad_weights_are_refused(weights):
    with pytest.raises(Refusal, match="weight"):
        read_weights(weights, ASPECTS)


def filled_in(data, column=None, delimiter=","):
    book = Gradebook(data, Decimal(100), column, title_pattern=EXERCISE.title_pattern)
    thorin, dain = book.find_rows([("stonehelmthorin", "100"), ("Dáin Ironfoot", "")])
    book.fill_in(thorin, Decimal(110), "Well done.")
    book.fill_in(dain, Decimal("83.33"), "Rest.")
    return list(csv.reader(book.as_bytes().decode("utf-8-sig").splitlines(), delimiter=delimiter))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_canvas_gets_the_marks_to_its_own_scale_and_all_else_unchanged(encoding):
    expected = list(csv.reader(CANVAS.splitlines()))
    expected[3][6], expected[4][6] = "55", "41.67"
    assert filled_in(CANVAS.replace("\n", "\r\n").encode(encoding)) == expected


def test_a_gradebook_that_a_spreadsheet_has_touched_is_still_filled_in():
    touched = "sep=,\n" + CANVAS.replace("Student", "STUDENT ").replace("(12)", "(12) ").replace(",100,", ",100.0,")
    assert [row[6] for row in filled_in(touched.encode())[3:]] == ["55", "41.67"]


def test_semicolons_and_decimal_commas_are_kept():
    text = "\n".join(";".join(row).replace(".", ",") for row in csv.reader(CANVAS.splitlines()))
    assert filled_in(text.encode(), delimiter=";")[4][6] == "41,67"


@pytest.mark.parametrize("title", ["Essay", "Goldbach"])
def test_another_assignments_marks_are_never_overwritten(title):
    taken = CANVAS.replace("Project 3", title).replace("9.00,,", "9.00,7,").encode()
    assert [row[5:] for row in filled_in(taken)[2:4]] == [
        ["10.00", "50.00", "(read only)", "100"],
        ["9.00", "7", "90", "110"],
    ]
    assert [row[6] for row in filled_in(taken, title.lower())[3:]] == ["7", "41.67"]
    with pytest.raises(Refusal, match="No one column"):
        filled_in(taken, "Project 3")


@pytest.mark.parametrize(
    "heading",
    [
        MOODLE.partition("\n")[0],
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Abgabe,Geändert,Feedback",
    ],
)
def test_moodle_gets_nothing_over_its_maximum_and_keeps_the_teachers_comment(heading):
    rows = filled_in("\n".join([heading, *MOODLE.splitlines()[1:]]).encode())
    assert [(row[3], row[8]) for row in rows[1:]] == [("20", "Gold Fetchers: Well done."), ("16.67", "See me")]


def test_a_name_that_two_share_or_a_wrong_id_finds_nobody():
    book = Gradebook((CANVAS + '"Ironfoot, Dain",102,s3,dain2,A,,,0\n').encode(), Decimal(100), None)
    assert book.find_rows([("Dáin Ironfoot", ""), ("stonehelmthorin", "999")]) == [None, None]


@pytest.mark.parametrize(
    ("works", "rows"),
    [
        ([("Thorin Stonehelm", "999"), ("Dáin Ironfoot", "101")], [None, "101"]),
        ([("Thorin Stonehelm", "100"), ("Thorin Stonehelm", "")], ["100", None]),
        ([("Thorin Stonehelm", "7"), ("Thorin Stonehelm", "8"), ("Dáin Ironfoot", "9")], [None, None, "101"]),
    ],
)
def test_a_namesake_never_gets_anothers_row(works, rows):
    assert [row and row.id for row in Gradebook(MOODLE.encode(), Decimal(100), None).find_rows(works)] == rows


@pytest.mark.parametrize("text", ["name,mark\nOri,1\n", "Identifier,Full name\n", ",,\n"])
def test_any_other_table_is_refused(text):
    with pytest.raises(Refusal, match="neither Canvas"):
        Gradebook(text.encode(), Decimal(100), None)


def test_shrinking_ends_at_the_smallest_failure_or_at_its_budget():
    tried = []

    def attempt(number):
        tried.append(number)
        return number if number >= 13 else None

    assert shrink(100, 100, lambda n: (n // 2, n - 1), attempt, lambda: True) == 13
    assert len(tried) == len(set(tried))
    assert shrink(100, 100, lambda n: (n // 2, n - 1), attempt, iter([True, True, False]).__next__) == 25
