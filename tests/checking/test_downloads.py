from html import escape

import pytest

from tests.classes import SYSTEMS, canvas, judged_class, repositories, submissions_in
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.problems import Refusal
from webapp.marking.intake.course_systems import owner_in
from webapp.marking.tables import classes

RIGHT, EARLY = outputs(company()), outputs(company(), "rest-short")
SOURCE = {"Project3.java": "class Project3 {}", "readme.txt": "It works."}


def checked(files):
    batches = judged_class(zip_of(files), GoldJudge(company()))
    return [result for batch in batches for result in batch]


@pytest.mark.parametrize("packed", SYSTEMS)
def test_every_system_gives_each_student_their_own_rows(packed):
    work = {
        "durin": SOURCE | {"out.csv": RIGHT["report"], "config.txt": "3\n1\nOri\n1\n2 2\n"},
        "gimli": {"output.txt": EARLY["transcript"]},
        "nori": SOURCE,
    }
    results = checked(packed(work))
    assert [(each.student, each.verdict, each.diagnosis) for each in results] == [
        ("durin", "match", []),
        ("gimli", "mismatch", ["rest-short"]),
        ("nori", "unreadable", []),
    ]
    assert results[2].message.startswith("No output, but 1 source file.")


@pytest.mark.parametrize("name", ["durin_7_text.html", "durin_7_assignsubmission_onlinetext/onlinetext.html"])
@pytest.mark.parametrize("line", ["<p>{}</p>\n", "{}<br>", "<div><span>{}</span></div>"])
def test_a_text_entry_is_read_as_it_was_typed(name, line):
    body = "".join(line.format(escape(each) or "&nbsp;") for each in RIGHT["transcript"].splitlines())
    (result,) = checked({name: f"<html><head><title>0,x</title><style>p{{}}</style></head><body>{body}</body></html>"})
    assert (result.student, result.verdict) == ("durin", "match")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("oin_LATE_12_3456_Dwarf-1.java", ("oin", "12", "Dwarf.java")),
        ("oin_12_3456_my_2_3456_out.csv", ("oin", "12", "my_2_3456_out.csv")),
        ("anon_a7Bc_3456_out.csv", ("anon_a7Bc", "a7Bc", "out.csv")),
        ("Óin the_Elder_55_assignsubmission_file_a_b.zip", ("Óin the_Elder", "55", "a_b.zip")),
        ("Project 3_oin_2_attempt_2026-01-02-03-04-05_out.csv", ("oin_2", "oin_2", "out.csv")),
        ("P3_oin_attempt_2026-01-02-03-04-05.txt", ("oin", "oin", None)),
        ("test_1_out.csv", None),
        ("out.csv", None),
    ],
)
def test_a_name_says_whose_file_it_is(name, read):
    assert (found[:3] if (found := owner_in(name)) else None) == read


def test_two_students_of_one_name_stay_two():
    results = checked({"oin_1_100_out.csv": RIGHT["report"], "oin_2_200_out.csv": EARLY["report"]})
    assert [[each.verdict for each in group] for group in classes.by_student(results)] == [["match"], ["mismatch"]]


def test_120_repositories_of_ten_files_are_120_students():
    files = {f"src/Part{number}.java": "class A {}" for number in range(9)} | {"out.csv": RIGHT["report"]}
    results = checked(repositories({f"s{number:03}": files for number in range(120)}))
    assert [(each.student, each.verdict) for each in results] == [(f"s{n:03}", "match") for n in range(120)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 cut short", "damaged"),
        (b"Rar!\x1a\x07", "not a ZIP"),
        (zip_of({"a.zip": zip_of({"b.zip": zip_of({"out.csv": "0"})})}), "at most 2 deep"),
        (zip_of({"out.csv": "0" * 101 * 2**20}), "100 MB"),
        (zip_of(dict.fromkeys(map(str, range(1_001)), "")), "1,000 files"),
    ],
    ids=["damaged", "RAR", "deep", "large", "many"],
)
def test_one_students_bad_archive_is_their_row_alone(content, cause):
    bad, good = checked({"balin_1_100_p.zip": content} | canvas({"durin": {"out.csv": RIGHT["report"]}}))
    assert (bad.student, bad.verdict, good.verdict) == ("balin", "unreadable", "match")
    assert cause in bad.message


def test_too_many_students_are_refused():
    with pytest.raises(Refusal, match="at most 1,000 files or students, found 1,001"):
        checked({f"s{number}/out.csv": "0" for number in range(1_001)})


ATTEMPT = "_attempt_2026-03-01-10-00-00"


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({f"Project3_{name}{ATTEMPT}_gold.py": "" for name in ("ann_lee", "bo_lee")}, ["ann_lee", "bo_lee"]),
        ({f"P_3_ann_lee{ATTEMPT}.txt": "Assignment: P_3\n", f"P_3_ann_lee{ATTEMPT}_gold.py": ""}, ["ann_lee"]),
        ({"late-work/ann/gold.py": ""}, ["ann"]),
        ({"cs_101_2026_ann/gold.py": "", "cs_101_2026_bo/gold.py": ""}, ["cs_101_2026_ann", "cs_101_2026_bo"]),
        ({"ann_1_100_p.zip": "", "ann_1_100_p/gold.py": ""}, ["ann"]),
        ({"ann_proj3.py": "", "bo_proj3.py": ""}, ["ann", "bo"]),
    ],
)
def test_names_that_look_alike_are_the_right_students(files, students):
    assert [each.student for each in submissions_in(zip_of(files), "programs", "all.zip")] == students


@pytest.mark.parametrize("grouping", ["outputs", "late students", "programs"])
@pytest.mark.parametrize(
    ("paths", "students"),
    [
        ("Section_1/ann/ Section_1/bo/ Section_2/cy/", ["ann", "bo", "cy"]),
        ("class/ann/ class/bo/ late/ann/", ["ann (class)", "bo", "ann (late)"]),
        ("Week_1/part1/ Week_2/part1/", ["Week_1", "Week_2"]),
        ("Class_A/ Class_B/", ["Class_A", "Class_B"]),
        ("Section_1/ann/ bo/", ["Section_1", "bo"]),
    ],
)
def test_students_are_found_inside_sections(grouping, paths, students):
    files = {f"{folder}{name}": "" for folder in paths.split() for name in ("gold.py", "out.csv")}
    assert [each.student for each in submissions_in(zip_of(files), grouping)] == students


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        ("ann.csv bo.csv", [None] * 2),
        ("ann.csv ann.txt bo.csv bo.txt", [None] * 4),
        ("out1.txt out2.txt out3.txt", [None] * 3),
        ("ann/out.csv bo/out.csv cy/out.csv", ["ann", "bo", "cy", None]),
        ("company.txt schedule.txt", ["dee"]),
        ("config.txt out.txt notes.txt", ["dee"]),
        ("models/dwarf.py logs/out.csv", ["dee"]),
    ],
)
def test_a_source_file_beside_outputs_leaves_a_class_a_class_and_a_project_a_project(paths, students):
    files = dict.fromkeys(["gold.py", *paths.split()], "")
    assert [each.student for each in submissions_in(zip_of(files), name="dee.zip")] == students
