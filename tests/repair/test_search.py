"""The search for the line at fault, on a whole program. It gets so much time that the clock decides nothing."""

from pathlib import Path

import pytest

from tests.benchmarks import lines as benchmark
from webapp.exercises.gold.exercise import EXERCISE
from webapp.marking.lines import search as line_search
from webapp.repair.edit import ECHO, Edit, Splice
from webapp.repair.lines import fault_lines
from webapp.repair.ranking import Clues, ranked

pytestmark = pytest.mark.usefixtures("patient_search")

FOLDER = Path(__file__).parents[1] / "solutions/python_lists"
RIGHT = (FOLDER / "gold.py").read_text(encoding="utf-8")
SHORT_REST = "rest_left[member] = 2", "rest_left[member] = 1"
LONGER_REST = "teams[p] = []", "for it in teams[p]: rest_left[it] += 1\n                teams[p] = []"
LATE_DAY = "day = 0", "day = 1"


def replacing(source, old, new, cost=1):
    start = source.index(old)
    return Edit("gold.py", (Splice(start, start + len(old), new),), source[:start].count("\n") + 1, "test", cost)


@pytest.fixture
def search(monkeypatch):
    """Search the solution with these bugs in it. The only edits are the `offered` replacements, the first cheapest."""

    def run(bugs, offered):
        def edits_of(sources, *_):
            text = sources["gold.py"]
            return [replacing(text, old, new, 1 + n / 10) for n, (old, new) in enumerate(offered) if old in text]

        monkeypatch.setattr(line_search, "edits_of", edits_of)
        monkeypatch.setattr(line_search, "text_edits", lambda *_: [])
        monkeypatch.setattr(line_search, "spelling_edits", lambda *_: [])
        sources = benchmark.with_bugs({"gold.py": RIGHT}, [{"edits": [("gold.py", *bug) for bug in bugs]}])
        tester, work = benchmark.tester_for(FOLDER), benchmark.submission_of(sources)
        return tester.find_lines(work, tester.test(work), lambda _: None)

    return run


def test_the_line_that_mends_a_program_is_given_with_its_fix(search):
    found = search([SHORT_REST], [LATE_DAY, SHORT_REST[::-1]])
    (line,) = found.lines
    assert found.is_one_slip
    assert SHORT_REST[0] in RIGHT.split("\n")[line.line - 1]
    assert [(it[0], it[1:].strip()) for it in line.fix.split("\n")] == [("-", SHORT_REST[1]), ("+", SHORT_REST[0])]


@pytest.mark.parametrize(("builds", "outcome", "lines"), [(0, "timeout", 0), (1, "found", 1), (2, "found", 2)])
def test_the_lines_that_are_proven_by_the_deadline_are_given(search, monkeypatch, builds, outcome, lines):
    begun, build = [], line_search.build_program
    monkeypatch.setattr(line_search, "build_program", lambda *given: begun.append(given) or build(*given))
    monkeypatch.setattr(line_search, "countdown", lambda seconds: lambda: 0 if len(begun) > builds else seconds)
    found = search([SHORT_REST], [SHORT_REST[::-1], LONGER_REST])
    assert (found.outcome, len(found.lines)) == (outcome, lines)


def test_two_bugs_need_both_lines(search):
    found = search([SHORT_REST, LATE_DAY], [SHORT_REST[::-1], LATE_DAY[::-1]])
    assert found.needs_all
    assert {line.text.strip() for line in found.lines} == {SHORT_REST[1], LATE_DAY[1]}


@pytest.mark.parametrize(
    ("bugs", "other", "lines"),
    [([SHORT_REST, LATE_DAY], LATE_DAY[::-1], 2), ([SHORT_REST], ("day = 0", "day = 0 + 0"), 1)],
)
def test_an_echo_names_the_lines_that_need_it(search, monkeypatch, bugs, other, lines):
    def only_an_echo(_, sources, __):
        splices = [replacing(sources["gold.py"], *change).splices[0] for change in (other, SHORT_REST[::-1])]
        return [Edit("gold.py", tuple(splices), 1, ECHO, 1)]

    monkeypatch.setattr(line_search, "ranked", only_an_echo)
    found = search(bugs, [])
    assert [line.text.strip() for line in found.lines] == [LATE_DAY[1], SHORT_REST[1]][-lines:]
    assert found.is_one_slip == (lines == 1)


def test_an_edit_that_fits_only_the_tests_own_configs_is_no_mend(search):
    own, other = ({EXERCISE.call(case).input_text for case in EXERCISE.cases(seed).values()} for seed in (1, 2))
    is_fresh = f"open(sys.argv[1], encoding='utf-8').read() in {sorted(other - own)}"
    found = search([SHORT_REST], [(SHORT_REST[1], f"rest_left[member] = 1 if {is_fresh} else 2")])
    assert (found.outcome, found.lines) == ("none", [])


def test_a_syntax_error_is_mended_in_a_program_that_only_writes_its_report():
    silent = "def print(*words, **options):\n    pass\n" + RIGHT.replace("rest_left[d] > 0:", "rest_left[d] > 0")
    tester, work = benchmark.tester_for(FOLDER), benchmark.submission_of({"gold.py": silent})
    found = tester.find_lines(work, tester.test(work), lambda _: None)
    assert found.lines[0].text.endswith("rest_left[d] > 0")


def test_a_program_that_is_too_large_to_edit_is_not_said_to_have_no_mend(search, monkeypatch):
    monkeypatch.setattr("webapp.repair.edits.source.MOST_NODES", 100)
    assert search([SHORT_REST], [SHORT_REST[::-1]]).outcome == "skipped"


def test_dropping_the_wrong_report_is_no_mend(search):
    wrong_row = "row = [str(day)]", "row = [str(day + 1)]"
    found = search([wrong_row], [("open(sys.argv[2],", 'open("other.csv",')])
    assert (found.outcome, found.lines) == ("none", [])


def test_a_program_that_does_not_compile_is_searched(search):
    found = search([("while vault < total:", "while vault < total")], [])
    assert [line.text for line in found.lines] == ["while vault < total"]


def test_a_second_edit_is_numbered_as_in_the_students_file():
    source = "a = 1\nb = 2\n"
    first = replacing(source, "a = 1", "x = 0\ny = 0\na = 1")
    second = replacing(first.applied_to({"gold.py": source})["gold.py"], "2", "3")
    assert [(it.line, it.text) for it in fault_lines({"gold.py": source}, [first, second])] == [
        (1, "a = 1"),
        (2, "b = 2"),
    ]


def test_lines_that_never_ran_are_tried_last():
    source = "a = 1\n\n\n\nb = 2\n"
    edits = [replacing(source, "1", "0"), replacing(source, "2", "0", cost=3)]
    assert [edit.line for edit in ranked(edits, {"gold.py": source}, Clues(ran=[("gold.py", 5)]))] == [5, 1]


def test_a_java_constant_is_not_put_last_although_its_line_never_runs():
    source = "static final int REST = 1;\n\n\n\nrest = REST + 2;\n"
    edits = [replacing(source, "2", "0", cost=3), replacing(source, "1", "0")]
    assert [edit.line for edit in ranked(edits, {"gold.py": source}, Clues(ran=[("gold.py", 5)]))] == [1, 5]


def test_a_program_in_its_own_words_is_searched_with_the_real_edits(tmp_path):
    (tmp_path / "assignment.toml").write_text('exercise = "mastermind"', encoding="utf-8")
    right = (FOLDER.parents[1] / "exercises/programs/mastermind.py").read_text(encoding="utf-8")
    work = benchmark.submission_of({"game/main.py": right.replace("white += 1", "white = 1")})
    tester = benchmark.tester_for(tmp_path)
    found = tester.find_lines(work, tester.test(work), lambda _: None)
    assert (found.lines[0].file, found.lines[0].text.strip()) == ("main.py", "white = 1")
