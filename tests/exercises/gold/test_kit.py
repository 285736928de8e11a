"""The Gold Fetchers part of a kit: its handout, starters and right outputs."""

import re

import pytest

from tests.classes import marks_in, solution_with, written
from tests.exercises.gold.checks import check
from tests.exercises.gold.test_further_rules import RULES, outputs
from tests.simulations.gold import student
from tests.simulations.gold.companies import NAMES, company
from webapp.checking.assignment import Assignment
from webapp.exercises.assignment_file import write_assignment
from webapp.exercises.gold.exercise import EXERCISE
from webapp.exercises.gold.worked_example import MAX_DAYS, example_showing
from webapp.formats.markdown import to_html
from webapp.kits.examples import Task
from webapp.kits.handout import handout_markdown
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import RULES as ALL_RULES

# For each rule: a setting, and words that a handout has only under it.
TOLD = {
    "team_size": (4, "exactly 4 dwarves"),
    "rest_days": (3, "rests for 3 full days"),
    "pot_order": ("most-work", "most work left"),
    "crew": ("fair", "Fair turns"),
    "carry": (2, "carries 2 coins"),
    "extra_rest_every": (3, "`1 + days / 3`"),
    "day_off_every": (7, "days 6, 13, 20"),
    "dragon_every": (5, "days 4, 9, 14"),
}


def handout(required=(), stage="files", **rules):
    return EXERCISE.with_rules(rules).with_flags({"stage": stage}).handout(required)


def block_under(heading, text):
    return re.search(rf"# {heading}\n.*?```text\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("rule", ALL_RULES)
def test_a_handout_tells_a_rule_only_if_it_is_in_force(rule):
    text = handout(**{rule: TOLD[rule][0]})
    assert [each for each, (_, words) in TOLD.items() if words in text] == [rule]
    assert ("dragon" in text.lower(), "day off" in text) == (rule == "dragon_every", rule == "day_off_every")


@pytest.mark.parametrize("rules", [{}, RULES, RULES | {"team_size": 3}, {"dragon_every": 1, "day_off_every": 2}])
def test_the_worked_example_is_what_a_students_program_gives(rules):
    text = handout(**rules)
    right = outputs(with_rules(read_config(block_under("A worked example", text)), **rules))
    assert {name: block_under(f"Its {name}", text) for name in right} == right
    *_, timeline = to_html(text).split("<tbody>")
    rows = [re.findall("<td>(.*?)</td>", row) for row in timeline.split("<tr>")[1:]]
    lines = [line.split(",") for line in right["report"].splitlines()]
    assert [(row[0].split()[0], row[-1]) for row in rows] == [(line[0], line[-1]) for line in lines]


@pytest.mark.parametrize("rule", RULES)
def test_a_program_that_lacks_a_rule_gets_the_worked_example_wrong(rule):
    config = example_showing(EXERCISE.with_rules(RULES).rules).config
    assert outputs(config, lacks=[rule])["report"] != outputs(config)["report"]


@pytest.mark.parametrize(
    ("required", "shown"),
    [((), ["report", "transcript"]), (["report"], ["report"]), (["transcript"], ["transcript"])],
)
def test_a_handout_describes_only_the_outputs_that_count(required, shown):
    text = handout(required)
    assert re.findall("## The (report|transcript)", text) == re.findall("### Its (report|transcript)", text) == shown
    assert ("Either will do" in text) == (not required)


def test_a_handout_gives_the_words_for_single_dwarves_only_where_a_config_needs_them():
    words = "Assigned a dwarf", "Assigned a team"
    assert [each in handout(rest_days=0) for each in words] == [True, True]
    assert [each in handout(rest_days=0, team_size=1) for each in words] == [True, False]
    assert [each in handout(team_size=1) for each in words] == [False, True]


def test_extra_credit_is_offered_only_if_it_can_be_earned():
    assert "Extra credit" in handout()
    assert "Extra credit" not in handout(crew="fair")
    assert "Extra credit" not in handout(stage="teams")


def test_lab_8_is_given_its_company_and_no_files():
    text = handout(stage="teams")
    assert ", ".join(NAMES) in text
    assert "config" not in text
    assert block_under("Its transcript", text) == student.outputs(company())["transcript"]
    (example,) = Task(Assignment(exercise="gold", stage="teams")).examples
    assert [output.file_name for output in example.right_outputs] == ["transcript.txt"]


@pytest.mark.parametrize("stage", EXERCISE.stages)
@pytest.mark.parametrize("rule", [name for name, info in ALL_RULES.items() if not info.choices and name != "team_size"])
def test_a_handout_stays_short_under_the_largest_setting(rule, stage):
    text = handout(stage=stage, **{rule: ALL_RULES[rule].limits[1]})
    assert len(re.findall(r"Simulating day \d", text)) <= MAX_DAYS
    assert len(text) < 20_000


def test_the_examples_are_what_a_students_program_gives():
    for example in Task(Assignment(exercise="gold", rules=RULES)).examples:
        files = example.files()
        right = outputs(with_rules(read_config(files[example.file_name("config.txt")]), **RULES))
        assert files[example.file_name("report.csv")] == right["report"]
        assert files[example.file_name("transcript.txt")] == right["transcript"]
        assert [output.is_printed for output in example.right_outputs] == [False, True]


def test_the_python_starter_is_a_right_program_from_before_the_union(capsys):
    exec(EXERCISE.starters()["python/main.py"], {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert printed == student.outputs(company(team_size=1, rest_days=0))["transcript"]
    assert check(printed, company()).diagnosis == ["still-the-starter"]


def test_the_starter_earns_nothing(goldfetchers, tmp_path):
    starter = {"main.py": EXERCISE.starters()["python/main.py"]}
    written(tmp_path / "class" / "Ann", starter)
    written(tmp_path / "class" / "Bo", solution_with({}))
    goldfetchers("grade", "class", "--out", "marks", "--seed", 1)
    assert {name: float(row["score"]) for name, row in marks_in(tmp_path / "marks").items()} == {"Ann": 0, "Bo": 100}


@pytest.mark.parametrize(
    ("stage", "rules", "untested"),
    [
        ("files", RULES | {"rest_days": 2, "pot_order": "nearest"}, []),
        ("files", {"crew": "fair"}, ["crew"]),
        ("teams", {"day_off_every": 20, "carry": 2}, ["day_off_every"]),
        ("teams", {"day_off_every": 3, "rest_days": 1}, []),
    ],
)
def test_a_teacher_is_warned_of_a_rule_that_a_program_can_ignore(goldfetchers, tmp_path, stage, rules, untested):
    written(tmp_path, {"a.toml": write_assignment(Assignment(exercise="gold", stage=stage, rules=rules))})
    done = goldfetchers("assignment", "a.toml", "--out", "out")
    assert done.returncode == 0
    assert re.findall("Warning: A program that ignores (.*) still", done.stdout.decode()) == untested


@pytest.mark.parametrize("stage", EXERCISE.stages)
def test_a_handout_speaks_of_other_inputs_only_if_the_marking_has_them(stage):
    text = handout_markdown(Task(Assignment(exercise="gold", stage=stage)))
    assert ("not only on those" in text) == (stage == "files")
    assert "| ending | the last day |" in text
