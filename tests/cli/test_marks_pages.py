"""The pages of a marks folder: what the student is given, and what only the teacher sees."""

import random
from decimal import Decimal
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from tests.classes import RIGHT, SHORT_REST, written
from tests.exercises.gold.checks import zip_of
from tests.marking import QuickTeacher
from webapp.checking.fault_lines import LineSearch
from webapp.checking.marks_table import Late, Marks
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.archives import opened
from webapp.marking.intake.submissions import Submission
from webapp.marking.marks_folder import MarksFolder, Work
from webapp.marking.pages import feedback_pages, listings, student_texts
from webapp.marking.pages.class_overview import reasons_to_look, spread_of
from webapp.marking.scoring.by_hand import Entry
from webapp.marking.scoring.class_list import MAY_HAVE_WORK, Student
from webapp.marking.scoring.marks import Mark, mark_for
from webapp.marking.scoring.scheme import Scheme
from webapp.marking.testing.results import ProgramResult

README = "<script>alert(1)</script> {{ 7 * 7 }}"
SHELL = '[languages.shell]\nfiles = ["*.sh"]\nrun = "sh gold.sh"'
CLASS = {
    "ann": RIGHT | {"readme.txt": README},
    "bo": SHORT_REST | {"README.pdf": "%PDF-1.7"},
    "cy": {"gold.py": "print("},
}


def marked(folder, work):
    teacher = QuickTeacher(folder, "--unsandboxed")
    written(folder, {"a.toml": 'exercise = "gold"\nrequired_files = ["readme.*"]\n' + SHELL})
    teacher.receives(work)
    assert teacher.grade("--config", "seven.txt", "--assignment", "a.toml").returncode == 0
    return teacher


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    return marked(tmp_path_factory.mktemp("pages"), CLASS)


def page_of(teacher, pattern):
    [path] = teacher.marks.glob(pattern)
    return BeautifulSoup(path.read_bytes(), "lxml")


def test_feedback_says_what_works_first_and_stands_alone(teacher):
    page = page_of(teacher, "feedback/bo-*")
    assert [heading.text for heading in page.select("h2")][:2] == ["What works", "The mark"]
    assert "fail" not in page.header.text + page.select_one("#mark .verdict").text
    assert not page.select("a, script")
    right = {row.th.text.split()[0]: row.td.text for row in page.select("#mark tbody tr")}
    assert (right["Rest"], right["Vault"]) == ("0 of 1", "1 of 1")


def who_needs_a_look(teacher):
    groups = page_of(teacher, "index.html").section.select(".group")
    return {group.h3.contents[0].strip(): [link.text for link in group.select("li a")] for group in groups}


def test_the_class_page_leads_with_who_needs_a_look(teacher):
    named = who_needs_a_look(teacher)
    assert named["Didn’t build or start"] == named["Missing files"] == ["cy"]


def test_every_link_leads_to_a_file_and_the_students_are_in_a_chain(teacher):
    for path in teacher.marks.rglob("*.html"):
        for link in BeautifulSoup(path.read_bytes(), "lxml").select("a:not([href^='#'])"):
            assert (path.parent / unquote(link["href"].partition("#")[0])).is_file()
    assert [link.text for link in page_of(teacher, "review/bo-*").nav.select("[rel]")] == ["← ann", "cy →"]


def test_the_teacher_sees_the_files_as_text(teacher):
    page = page_of(teacher, "review/ann-*")
    assert [each.text.strip() for each in page.select(".listing pre")] == [README, RIGHT["gold.py"].strip()]
    assert page.select_one(".listing .kn").text == "import"
    assert not page.select("script")
    assert "README.pdf" in page_of(teacher, "review/bo-*").select_one("#files .notice").text


def test_a_rerun_highlights_and_writes_nothing(teacher, monkeypatch):
    before = teacher.stamps()
    monkeypatch.setattr(feedback_pages, "highlighted_lines", None)
    assert teacher.grade().returncode == 0
    assert teacher.stamps() == before


def test_late_work_keeps_the_others_files_and_a_removed_student_leaves_none(tmp_path):
    teacher = marked(tmp_path, {"ann": {"readme": "By Ann"}, "bo": {"readme": "By Bo"}})
    next(teacher.marks.glob("records/bo-*")).unlink()
    teacher.receives({"cy": {"readme": "By Cy"}, "di": {"readme": "By Di"}})
    teacher.grade()
    page = page_of(teacher, "review/ann-*")
    assert (page.select_one(".listing pre").text, page.select_one("[rel=next]").text) == ("By Ann\n", "cy →")
    assert not [name for name, data in teacher.files().items() if b"By Bo" in data]


def test_late_work_and_zeros_need_a_look_and_the_assignments_own_language_is_shown(tmp_path):
    teacher = marked(tmp_path, {".": {"ann_LATE_7_700_gold.sh": "echo hi", "bo_8_800_gold.sh": "echo ho"}})
    named = who_needs_a_look(teacher)
    assert (named["Late work"], named["No points from the tests"]) == (["ann"], ["ann", "bo"])
    assert page_of(teacher, "review/ann-*").select_one(".listing .nb").text == "echo"


def stored(tmp_path, files):
    (folder := MarksFolder(tmp_path)).make_subfolders()
    submission = Submission("Ann", "", handed_in=dict(opened("work.zip", zip_of(files)).files))
    student_texts.store_texts(folder, Work(student="Ann", id="7"), submission)
    return student_texts.read_files(folder, Work(student="Ann Renamed", id="7"))


def test_sources_beside_a_broken_archive_are_kept(tmp_path):
    files = stored(tmp_path, {"a.py": "x = 1", "old.zip": "no ZIP", "out.csv": "1,2"})
    assert (files.texts, list(files.left_out), files.others) == ({"a.py": "x = 1"}, ["old.zip"], ["out.csv"])


@pytest.mark.parametrize(("count", "lines", "kept"), [(70, 1, 60), (5, 30_000, 3), (1, 40_000, 0)])
def test_files_beyond_the_limits_are_named(tmp_path, count, lines, kept):
    files = stored(tmp_path, {f"{number}.py": "x = 1\n" * lines for number in range(count)})
    assert (len(files.texts), len(files.left_out)) == (kept, count - kept)


def test_long_files_are_cut_and_unchanged_starters_come_last():
    found = listings.listings(
        {"a.py": "x  =  1\n", "b.py": "\n\ny\n" * 900, "readme.md": "Hi"}, {"main.py": "x = 1  # one"}
    )
    assert [(each.path, each.is_cut, each.is_starter) for each in found] == [
        ("readme.md", False, False),
        ("b.py", True, False),
        ("a.py", False, True),
    ]
    assert len(listings.highlighted_lines(found[1])) == listings.MAX_LINES


@pytest.mark.parametrize("seed", range(5))
def test_each_mark_is_in_its_band(seed):
    scores = [0, 50, *random.Random(seed).choices(range(51), k=29)]
    blank = Mark(*[None] * len(Mark._fields))
    spread = spread_of([blank._replace(score=Decimal(score), out_of=Decimal(50)) for score in scores])
    in_bands = [sum(low <= min(score, 49) < low + 5 for score in scores) for low in range(0, 50, 5)]
    assert ([times for _, times in spread.bands], spread.median) == (in_bands, sorted(scores)[15])


def mark_of(student, entry, result=None):
    """A student's mark, and the titles under which they need a look."""
    scheme = Scheme(Decimal(100), dict.fromkeys(EXERCISE.aspects, Decimal(1)), one_slip=Decimal(10))
    table = Marks(late=Late(percent_a_day=10))
    mark = mark_for(student, result or ProgramResult(status="pass"), EXERCISE, scheme, table, entry)
    return mark, [reason.title for reason in reasons_to_look(student, mark, Decimal(100))]


@pytest.mark.parametrize(
    ("facts", "entry", "titles"),
    [
        ({"days_late": 2}, Entry(days_late=2), ["Late work"]),
        ({"days_late": 2}, Entry(days_late=0), []),
        ({"days_late": 2}, Entry(days_late=2, reason="No excuse."), []),
        ({"is_late": True}, Entry(), ["Needs days_late in by_hand.csv"]),
        ({"is_late": True, "concerns": ["1 to 2 days late"]}, Entry(days_late=1), []),
        ({"concerns": [MAY_HAVE_WORK]}, Entry(), [MAY_HAVE_WORK.capitalize()]),
        ({"concerns": [MAY_HAVE_WORK]}, Entry(mark=Decimal(0)), []),
    ],
)
def test_a_student_needs_one_look_for_one_cause_until_it_is_settled(facts, entry, titles):
    assert mark_of(Student("ann", "1", Work(student="ann", id="1"), **facts), entry)[1] == titles


@pytest.mark.parametrize(("entry", "looks"), [(Entry(adjust=Decimal(2)), 1), (Entry(mark=Decimal(90)), 0)])
def test_only_a_whole_mark_settles_a_search_that_ran_out_of_time(entry, looks):
    result = ProgramResult(status="fail", line_search=LineSearch(outcome="timeout"))
    assert mark_of(Student("ann", "1", None), entry, result)[1] == ["The search for one slip ran out of time"] * looks


def test_the_mean_leaves_out_those_without_work_and_feedback_shows_whose_it_is(tmp_path):
    teacher = QuickTeacher(written(tmp_path, {"book.csv": "Student,ID,P (5)\nAnn,7,\nBo,8,EX\n"}), "--unsandboxed")
    teacher.receives({".": {"ann_7_700_gold.py": RIGHT["gold.py"]}})
    teacher.grade("--config", "seven.txt", "--gradebook", "book.csv", "--column", "P")
    assert [each.text for each in page_of(teacher, "index.html").select(".figures b")] == ["100", "100"]
    assert "id 7" in page_of(teacher, "feedback/[aA]nn*").header.text


def test_the_gradebooks_comment_names_the_extra_credit():
    mark, _ = mark_of(Student("ann", "1", None), Entry(), ProgramResult(status="pass", has_extra_credit=True))
    assert mark.comment.endswith("Extra credit: 10.")
