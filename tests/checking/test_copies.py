"""Submissions that are much alike are found and shown, and no others are."""

import csv
from random import Random
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from tests.classes import RIGHT
from tests.disguises import DISGUISES, SOLUTIONS, class_of_40, disguised, solution, store
from tests.marking import QuickTeacher
from webapp.exercises.gold.exercise import EXERCISE as GOLD
from webapp.marking.copies import alike
from webapp.marking.copies.search import find_matches
from webapp.marking.copies.tokens import Program
from webapp.marking.marks_folder import Work, open_marks_folder

JAVA, PYTHON = solution(SOLUTIONS / "java_classes"), solution(SOLUTIONS / "python_lists")
HATCHERIES = {path.name: solution(path) for path in sorted(SOLUTIONS.glob("messy_hatcheries/tuned_[a-f]*"))[:34]}


def pairs_in(programs, starters=None):
    matches = find_matches({key: Program(texts) for key, texts in programs.items()}, starters or {})
    return {match.keys for match in matches}


@pytest.fixture
def folder(tmp_path):
    with open_marks_folder(tmp_path) as opened:
        opened.make_subfolders()
        yield opened


def write(folder, programs, groups=None):
    works = [Work(student=name, id="", group=(groups or {}).get(name, "")) for name in programs]
    for work in works:
        store(folder, work, programs[work.student])
    return alike.write_copies(folder, works, GOLD.starters(), {})


def page(folder, name):
    return BeautifulSoup((folder.path / name).read_text("utf-8"), "html.parser")


@pytest.mark.parametrize("ways", [*([way] for way in DISGUISES), DISGUISES], ids="+".join)
def test_disguised_copies_are_found_and_independent_solutions_are_not(ways):
    programs = {name: solution(SOLUTIONS / name) for name in ("java_statuses", "kept_aside")}
    for name, texts in ("java", JAVA), ("python", PYTHON):
        programs |= {name: texts, f"{name} copy": disguised(texts, ways, Random(1))}
    assert pairs_in(programs, GOLD.starters()) == {("java", "java copy"), ("python", "python copy")}


def test_copies_that_were_disguised_by_hand_are_the_only_pairs_in_a_class():
    programs, copied = class_of_40()
    assert pairs_in(programs, GOLD.starters()) == copied


def test_rewriting_an_owner_or_a_sum_changes_nothing():
    one, copy = "total = total + pots[i] * 2;", "Vault.sum += this.all.mines[k] * 2;"
    assert Program({"A.java": one}).phrases == Program({"A.java": copy}).phrases != Program({}).phrases


def test_a_class_of_nothing_but_copies_is_listed():
    assert len(pairs_in({str(n): disguised(PYTHON, DISGUISES, Random(n)) for n in range(6)})) == 15


@pytest.mark.parametrize(
    ("ending", "function"),
    [
        (".c", "int f{n}(int *{a}) {{ {note} if ({a}[{n}] > {n}) return {a}[0] % {n}; return -{n}; }}"),
        (".cpp", "auto f{n}(std::vector<int> &{a}) {{ {note} std::cout << {a}[{n}] * {n}; return {n}; }}"),
        (".unheard", "to f{n} {a}: {note} when {a}[{n}] > {n} give {a}[0] % {n} otherwise -{n}"),
        (".js", "function f{n}({a}) {{ {note} if ({a}[{n}] > {n}) return {a}[0] % {n}; return -{n}; }}"),
    ],
)
def test_other_languages_are_compared(ending, function):
    def program(numbers, **words):
        return {f"main{ending}": "\n".join(function.format(n=n, **words) for n in numbers)}

    one, copy = program(range(30), a="pots", note=""), program(range(29, -1, -1), a="x", note="/* mine */")
    assert pairs_in({"a": one, "b": copy, "c": program(range(40, 70), a="pots", note="")}) == {("a", "b")}


def test_a_java_program_on_one_line_is_more_than_its_imports():
    lines = {name: text.replace("\n", " ") for name, text in disguised(JAVA, [], Random(1)).items()}
    assert pairs_in({"a": JAVA, "b": lines}) == {("a", "b")}


def test_barely_touched_starters_are_no_pair():
    touched = {path: text.replace("load = 1", "load = min(2, self.coins)") for path, text in GOLD.starters().items()}
    assert pairs_in({"a": touched, "b": touched})
    assert not pairs_in({"a": touched, "b": touched}, GOLD.starters())


def test_short_programs_and_readmes_are_no_pair():
    short = solution(SOLUTIONS / "like_the_starter") | {"README.md": PYTHON["gold.py"] * 9}
    assert not pairs_in({"a": short, "b": short, "c": {}, "d": {"empty.py": ""}})


def test_a_ring_of_six_is_found_in_a_class_that_shares_lecture_code():
    programs = dict(HATCHERIES) | {f"ring {n}": disguised(PYTHON, DISGUISES, Random(n)) for n in range(6)}
    programs |= dict.fromkeys(list(HATCHERIES)[:12], JAVA)
    ring = {(f"ring {one}", f"ring {other}") for other in range(6) for one in range(other)}
    assert pairs_in(programs) == ring


def test_a_pair_is_listed_and_shown_side_by_side_as_text(folder):
    copy = disguised(PYTHON, ["renamed", "reordered"], Random(1))
    copy["extra.py"] = "print('<script>alert(1)</script>')\r\n"
    [pair] = write(folder, {"=Ann <b>": PYTHON, "Bo": copy, "Cy": JAVA, "Di": {}})
    rows = list(csv.reader((folder.path / "alike.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["student", "other", "share"], ["'=Ann <b>", "Bo", str(pair.share)]]
    listed, shown = page(folder, "alike.html"), page(folder, pair.page)
    assert unquote(listed.select_one(".pairs a")["href"]) == pair.page
    assert "no source of theirs: Di." in listed.text
    assert all("not proof" in each.text and not each.select("script, b") for each in (listed, shown))
    assert [code.text for code in shown.select("code") if "alert" in code.text] == [copy["extra.py"].strip()]
    for side, texts in zip(shown.select_one(".sides").select(":scope > div"), (PYTHON, copy), strict=True):
        assert side.select("mark")
        for number in side.select(".lines span"):
            assert number.find_next_sibling().text == texts["gold.py"].splitlines()[int(number.text) - 1]


def test_members_of_a_group_are_no_copies_of_each_other(folder):
    [pair] = write(folder, dict.fromkeys(["Ann", "Bo", "Cy"], PYTHON), groups={"Ann": "Team 1", "Bo": "Team 1"})
    assert (pair.student.group, pair.other.student) == ("Team 1", "Cy")


def test_a_rerun_searches_and_rewrites_nothing_and_pages_that_are_gone_are_removed(folder, monkeypatch):
    def times():
        return {path: path.stat().st_mtime_ns for path in folder.path.rglob("alike*") if path.is_file()}

    pairs = write(folder, {"Ann": PYTHON, "Bo": PYTHON})
    (folder.path / pairs[0].page).unlink()
    assert write(folder, {"Ann": PYTHON, "Bo": PYTHON}) == pairs
    assert (folder.path / pairs[0].page).exists()
    before = times()
    with monkeypatch.context() as patch:
        patch.delattr(alike, "find_matches")
        assert write(folder, {"Ann": PYTHON, "Bo": PYTHON}) == pairs
    assert times() == before
    assert not write(folder, {"Ann": PYTHON, "Bo": JAVA})
    assert not list(folder.path.glob("alike/*"))


def test_many_pairs_get_few_pages_that_show_every_student(folder, monkeypatch):
    monkeypatch.setattr(alike, "MAX_PAGES", 6)
    pairs = write(folder, dict.fromkeys("ABCDE", PYTHON) | dict.fromkeys("FG", JAVA))
    with_a_page = [pair for pair in pairs if pair.page != "alike.html"]
    assert (len(pairs), len(with_a_page), len(list(folder.path.glob("alike/*")))) == (11, 5, 5)
    assert {work.student for pair in with_a_page for work in pair[:2]} == set("ABCDEFG")
    assert [each.text for each in page(folder, "alike.html").select("h2")] == ["A · B · C · D · E", "F · G"]


def test_grade_compares_sources_in_a_language_of_the_assignment(tmp_path):
    teacher = QuickTeacher(tmp_path, "--unsandboxed")
    (tmp_path / "a.toml").write_text('exercise = "gold"\n[languages.dwarvish]\nfiles = ["*.dw"]\nrun = "true"')
    teacher.receives({name: {"gold.dw": "\n".join(JAVA.values())} for name in ("ann", "bo")})
    teacher.grade("--config", "seven.txt", "--assignment", "a.toml")
    assert (teacher.marks / "alike.csv").read_text("utf-8-sig").splitlines()[1:] == ["ann,bo,100"]


def test_grade_tells_the_teacher_of_a_late_copy_and_not_the_students(tmp_path):
    teacher = QuickTeacher(tmp_path, "--unsandboxed")
    teacher.receives({"ann": RIGHT})
    assert teacher.grade("--config", "seven.txt").returncode == 0
    feedback = {path: path.read_bytes() for path in teacher.marks.glob("feedback/*")}
    teacher.receives({"bo": disguised(RIGHT, ["reordered", "recommented"], Random(1))})
    assert teacher.grade().returncode == 0
    [pair] = teacher.marks.glob("alike/*")
    assert all(
        pair.name in path.read_text("utf-8") for path in [teacher.marks / "index.html", *teacher.marks.glob("review/*")]
    )
    assert feedback.items() < {path: path.read_bytes() for path in teacher.marks.glob("feedback/*")}.items()
    assert not any("alike" in path.read_text("utf-8") for path in teacher.marks.glob("feedback/*"))
    with (teacher.marks / "marks.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [100, 100]
