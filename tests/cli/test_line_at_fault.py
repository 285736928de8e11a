"""What students and teachers see of the line at fault. A stand-in gives each search's result, so none is timed."""

import json
import signal
from html import unescape

import pytest

from tests import command
from tests.classes import RIGHT, SHORT_REST, written
from tests.marking import NOTES, QuickTeacher
from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.checking.assignment import Assignment
from webapp.checking.fault_lines import FaultLine, LineSearch
from webapp.exercises.assignment_file import read_assignment, write_assignment
from webapp.formats.problems import Refusal
from webapp.marking.testing.one_program import ProgramTester
from webapp.programs.machine import MachineFault, stopping
from webapp.web.teach.form import AssignmentForm

TEXT, FIX = "rest = '<b>' \x1b[2J", "the <i>mend"
LINE = FaultLine(file="gold.py", line=3, text=TEXT, fix=f"- {TEXT}\n+ {FIX}")
FOUND = LineSearch(outcome="found", lines=[LINE])
TWO = LineSearch(outcome="found", lines=[LINE, LINE.model_copy(update={"line": 5})])
ONE_SLIP = "[marks]\none_slip = 10"


def assignment(keys):
    return f'exercise = "gold"\n{keys}\n'


@pytest.fixture
def search(monkeypatch):
    """Its `ends` is the result of each search, or a function that gives it. `students` are those who were searched."""

    def find_lines(_, submission, result, show):
        find_lines.students.append(submission.student)
        return find_lines.ends() if callable(find_lines.ends) else find_lines.ends

    find_lines.students, find_lines.ends = [], FOUND
    monkeypatch.setattr(ProgramTester, "find_lines", find_lines)
    monkeypatch.delenv("GOLDFETCHERS_NO_LINES")
    return find_lines


@pytest.fixture
def run_test(tmp_path):
    def run(*options, keys="", files=SHORT_REST):
        written(tmp_path, {"a.toml": assignment(keys), "seven.txt": SEVEN_TEXT})
        written(tmp_path / "work", files)
        arguments = ["test", "work", "--assignment", "a.toml", "--config", "seven.txt", *options]
        done = command.in_this_process(arguments, tmp_path, {})
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture
def teacher(tmp_path):
    teacher = QuickTeacher(tmp_path, "--unsandboxed", "--config", "seven.txt", "--assignment", "a.toml")
    teacher.receives({"ann": RIGHT, "bo": SHORT_REST, "cy": NOTES})
    teacher.sets = lambda keys: written(tmp_path, {"a.toml": assignment(keys)})
    teacher.page = lambda pattern: next(teacher.marks.glob(pattern)).read_text("utf-8")
    return teacher


@pytest.mark.parametrize("keys", ["", 'hints = "line"', 'hints = "cause"', "[marks]\none_slip = 0"])
def test_a_key_that_is_not_set_stays_so(app, keys):
    read = read_assignment(assignment(keys))
    assert read.asks_for_lines == bool(keys)
    assert read_assignment(write_assignment(read)) == read
    assert Assignment.model_validate_json(read.model_dump_json()) == read
    with app.test_request_context():
        assert AssignmentForm.showing(read).assignment() == read


@pytest.mark.parametrize(
    ("keys", "cause"), [('hints = "all"', "2.*cause.*fix"), ("[marks]\none_slip = 101", "3.*one slip.*0 to 100")]
)
def test_a_bad_key_is_refused_by_line_and_cause(keys, cause):
    with pytest.raises(Refusal, match=cause):
        read_assignment(assignment(keys))


@pytest.mark.parametrize(
    ("hints", "flags", "has_line", "has_fix"),
    [
        ("", [], True, False),
        ("", ["--show-fix"], True, True),
        ("", ["--no-lines"], False, False),
        ("cause", ["--show-fix"], False, False),
        ("line", ["--show-fix"], True, False),
        ("fix", [], True, True),
    ],
)
def test_a_student_sees_only_what_is_allowed(run_test, search, tmp_path, hints, flags, has_line, has_fix):
    keys = hints and f'hints = "{hints}"'
    status, printed, errors = run_test(*flags, "--gradescope", "results.json", keys=keys)
    assert (status, printed.split()[0], bool(search.students)) == (1, "FAIL", has_line)
    assert ("--show-fix is turned off" in errors) == (hints in ("cause", "line"))
    for text in (printed, json.loads((tmp_path / "results.json").read_bytes())["output"]):
        assert ("Look at gold.py, line 3:\n    3 | rest = '<b>'  [2J\n" in text, FIX in text) == (has_line, has_fix)
    line = {"file": "gold.py", "line": 3} | ({"fix": LINE.fix} if has_fix else {})
    assert json.loads(run_test(*flags, "--json", keys=keys)[1])["lines"] == [line] * has_line


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        (FOUND, "this line makes the program pass. --show-fix shows it."),
        (TWO, "Or at gold.py, line 5"),
        (TWO.model_copy(update={"needs_all": True}), "each of these lines"),
        (LineSearch(outcome="none"), "no small change"),
        (LineSearch(outcome="timeout"), "ran out of time"),
    ],
)
def test_each_end_of_a_search_is_told_last(run_test, search, ends, words):
    search.ends = ends
    assert words in " ".join(run_test()[1].rpartition("\n\n")[2].split())


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)
    stopping.raise_if_asked()


def fail():
    raise MachineFault("The disk is full.")


@pytest.mark.parametrize(("ends", "words"), [(press_ctrl_c, "was stopped"), (fail, "The disk is full")])
def test_a_search_that_is_cut_short_keeps_the_verdict(run_test, search, ends, words):
    search.ends = ends
    status, printed, errors = run_test()
    assert (status, printed.split()[0], words in errors) == (1, "FAIL", True)


def test_gradescope_credits_one_slip_even_where_it_shows_no_line(run_test, search, tmp_path):
    run_test("--gradescope", "results.json", "--no-lines", keys=f'hints = "cause"\n{ONE_SLIP}')
    text = (tmp_path / "results.json").read_text("utf-8")
    assert (json.loads(text)["score"], "line 3" in text, FIX in text) == (90, False, False)
    search.ends = LineSearch(outcome="timeout")
    run_test("--gradescope", "results.json", keys=ONE_SLIP)
    assert "should be 90: ask your teacher" in (tmp_path / "results.json").read_text("utf-8")


def test_grade_searches_once_and_only_when_it_is_asked_to(teacher, search):
    teacher.sets("")
    teacher.grade()
    assert (search.students, teacher.scores()["bo"]) == ([], "65")
    teacher.sets(ONE_SLIP)
    assert "Not searched for one slip yet: bo." in teacher.apply_sheet().stdout
    for _ in range(2):
        printed = teacher.grade().stdout
        assert f"  bo: gold.py, line 3\n    - rest = '<b>'  [2J\n    + {FIX}\n" in printed
    assert (search.students, teacher.scores()) == (["bo"], {"ann": "100", "bo": "90", "cy": "0"})
    assert "you get 100 less 10%, which is 90" in teacher.page("feedback/bo-*")
    assert 'class="line at-fault" id="fault-1"' in teacher.page("review/bo-*")

    for hints, has_line, has_fix in [("cause", False, False), ("line", True, False), ("fix", True, True)]:
        teacher.sets(f'hints = "{hints}"\n[marks]\none_slip = 50')
        teacher.grade()
        page = unescape(teacher.page("feedback/bo-*"))
        assert ("line 3" in page, FIX in page, teacher.scores()["bo"]) == (has_line, has_fix, "65")
        for page in map(teacher.page, ["index.html", "review/bo-*"]):
            assert (FIX in page, FIX in unescape(page)) == (False, True)


def test_the_teacher_is_told_of_a_search_that_did_not_end(teacher, search):
    teacher.sets(ONE_SLIP)
    search.ends = fail
    assert teacher.grade().returncode == 2
    search.ends = LineSearch(outcome="timeout")
    assert "ran out of time: bo." in teacher.grade().stdout
    search.ends = TWO.model_copy(update={"needs_all": True})
    teacher.grade()
    assert "one slip ran out of time" in teacher.page("index.html")
    teacher.grade("--regrade")
    assert "one slip ran out of time" not in teacher.page("index.html")
    assert (search.students, teacher.scores()["bo"]) == (["bo"] * 3, "65")


def test_the_teacher_is_not_asked_to_mark_a_program_that_has_its_credit(teacher, search):
    teacher.receives({"di": {"gold.py": SHORT_REST["gold.py"] + "\nif True\n"}})
    for keys, is_credited in [('hints = "line"', False), (ONE_SLIP, True)]:
        teacher.sets(keys)
        teacher.grade()
        page = teacher.page("index.html")
        assert teacher.scores()["di"] == ("90" if is_credited else "0")
        assert ("Credited as one slip" in page) == is_credited
        asked = page.partition("Read it, and mark it")[2].partition("</li>")[0]
        assert ("review/di-" in asked) != is_credited
