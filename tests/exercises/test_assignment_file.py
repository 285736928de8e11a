"""An assignment file is read like any config, and a bad one is refused by line and cause."""

import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.checking.assignment import Assignment
from webapp.exercises.assignment_file import load_exercise, read_assignment
from webapp.formats.problems import Refusal
from webapp.simulations.gold.rules import RULES

MANUAL = (Path(__file__).resolve().parents[2] / "docs/assignments.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
GOLD = 'exercise = "gold"\n'


def test_the_manuals_example_is_read_and_every_key_is_listed():
    assignment = read_assignment(EXAMPLE)
    assert assignment.model_dump(exclude_defaults=True) == {
        "exercise": "gold",
        "title": "Project 3",
        "stage": "files",
        "outputs": ("report", "transcript"),
        "required_files": ("readme.txt",),
        "seed": 2027,
        "rules": {"rest_days": 2},
        "marks": {"points": Decimal(20)},
    }
    assert [key for key in Assignment.model_fields if f"| `{key}`" not in MANUAL and f"| `[{key}" not in MANUAL] == []


@pytest.mark.parametrize("text", [GOLD, EXAMPLE, GOLD + "[marks]\npoints = 12.5"])
def test_an_assignment_is_the_same_after_it_was_stored(text):
    assignment = read_assignment(text)
    assert Assignment.model_validate_json(assignment.model_dump_json()) == assignment


def test_keys_and_choices_may_be_in_any_letter_case():
    typed = 'Exercise = "GOLD"\nSTAGE = " Files"\noutputs = ["Report"]\n[Rules]\nPot_Order = "Most work"'
    assignment = read_assignment(typed)
    assert (assignment.exercise, assignment.stage, assignment.outputs) == ("gold", "files", ("report",))
    cases = assignment.applied_to(load_exercise("gold")).cases(1).values()
    assert {case.config.pot_order for case in cases} == {"most-work"}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('title = "Lab"', 1, '"exercise", but it is missing'),
        ('\nexcercise = "gold"', 2, 'Did you mean "exercise"'),
        ('\nexercise = "chess"', 2, "one of gold, hatchery"),
        ("exercise = gold", 1, "not valid TOML"),
        (GOLD + 'title = "a\\nb"', 2, "without tabs, line breaks"),
        (GOLD + 'stage = "lab 7"', 2, "one of teams, files"),
        (GOLD + 'outputs = "report"', 2, "in square brackets"),
        (GOLD + 'outputs = [\n"report",\n"essay"]', 4, 'one of report, transcript), found "essay"'),
        (GOLD + 'stage = "teams"\noutputs = ["report"]', 3, "writes no file"),
        (GOLD + "required_files = [3]", 2, "in quotes"),
        (GOLD + 'required_files = ["a",\n"../b"]', 3, "such as readme.txt"),
        (GOLD + 'required_files = ["/etc/b"]', 2, "such as readme.txt"),
        (GOLD + 'required_files = [".gitignore"]', 2, "can’t be required"),
        (GOLD + "seed = -1", 2, "the seed"),
        (GOLD + "rules = 2", 2, "a table of rules"),
        (GOLD + "[rules]\n\nrest_day = 2", 4, 'Did you mean "rest_days"'),
        (GOLD + '[rules]\ndwarves = ["Ori"]', 3, 'Unknown key "dwarves"'),
        *((f"{GOLD}[rules]\n{rule} = -1", 3, "found -1") for rule in RULES),
        *((f"{GOLD}[marks]\npoints = {bad}", 3, "the full mark") for bad in ("0", "nan", "inf", "true", '"ten"', "[]")),
        (GOLD + "[rules]\ncarry = 2\nteam_size = 17", 4, "roster of 16 dwarves"),
        (GOLD + 'stage = "teams"\n[rules]\nteam_size = 8', 4, "roster of 7 dwarves"),
        (GOLD + "[rules]\nday_off_every = 1", 3, "No team could ever leave"),
        ('exercise = "hatchery"\n\n[rules]\nfixed_cost = 900000', 3, "no way through the first quarter"),
        (GOLD + "[marks]\nlate = 10", 3, "percent_a_day"),
    ],
)
def test_a_bad_file_is_refused_by_line_and_cause(text, line, cause):
    with pytest.raises(Refusal) as refusal:
        read_assignment(text)
    [problem] = refusal.value.problems
    assert problem.line == line
    assert cause in problem.message


def test_another_kind_of_file_is_named():
    with pytest.raises(Refusal, match="This is a Gold Fetchers config"):
        read_assignment(SEVEN_TEXT)


def test_the_largest_team_that_is_accepted_has_cases_for_any_seed():
    exercise = read_assignment(GOLD + "[rules]\nteam_size = 16").applied_to(load_exercise("gold"))
    assert all(exercise.cases(seed) for seed in range(20))
