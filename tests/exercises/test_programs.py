"""Right and wrong programs for the hatchery, Life and Mastermind go through `test` and `grade`."""

import json
from pathlib import Path

import pytest

from tests.classes import SOLUTIONS, marks_in, written

PROGRAMS = Path(__file__).parent / "programs"
RIGHT = {
    "hatchery": SOLUTIONS / "hatchery_classes" / "hatchery.py",
    "life": PROGRAMS / "life.py",
    "mastermind": PROGRAMS / "mastermind.py",
}
PLAN = '[[quarters]]\ntechnicians = [{ name = "Ada" }]\nsupplier = "Slippery Lakes"'
# Each has its exercise, an edit of the right program, the aspects that it costs, and the mistake that is named.
BUGS = {
    "wages": ("hatchery", "WEEKLY_WAGE * PAID_WEEKS", "WEEKLY_WAGE * WORKING_WEEKS", "pay", "wages-for-weeks-worked"),
    "salt": ("hatchery", '"salt": 0.0}', '"salt": 0.1}', "restocking", "salt-spoils"),
    "no speed-up": ("hatchery", "technician.specialty == fish", "False", "sales", "no-speed-up"),
    "own orders": (
        "hatchery",
        "if self.can_sell(fish, quantity):",
        "while not self.can_sell(fish, quantity):\n                quantity -= 1\n            if True:",
        "sales",
        "",
    ),
    "never wraps": ("life", 'border == "looping"', "False", "looping", "other-border"),
    "always wraps": ("life", 'border == "looping"', "True", "closed", "other-border"),
    "one step": ("life", "range(int(steps))", "range(1)", "steps", ""),
    "only Conway": ("life", 'rule.split("/")', '["B3", "S23"]', "rules", "other-rule"),
    "no step": ("life", "world = new", "pass", "step closed looping steps rules", ""),
    "extra peg": (
        "mastermind",
        "in left:\n            white += 1\n            left.remove(theirs)",
        "in code:\n            white += 1",
        "repeats",
        "extra-peg",
    ),
    "both pegs": ("mastermind", "{white} white", "{black + white} white", "pegs repeats", "black-also-white"),
    "eleven turns": ("mastermind", "range(1, 11)", "range(1, 12)", "turns", ""),
    "nine turns": ("mastermind", "range(1, 11)", "range(1, 10)", "turns", ""),
    "silent win": ("mastermind", 'print("You win!")', "pass", "winning turns", ""),
}


def source(exercise, old="", new=""):
    text = RIGHT[exercise].read_text("utf-8")
    assert old in text
    return text.replace(old, new)


@pytest.fixture
def run_test(goldfetchers, tmp_path):
    def run(exercise, program, rules="", *flags):
        written(tmp_path, {"a.toml": f'exercise = "{exercise}"\n[rules]\n{rules}', "mine/main.py": program})
        return goldfetchers("test", "mine", "--assignment", "a.toml", *flags)

    return run


@pytest.mark.parametrize("bug", BUGS)
@pytest.mark.sample(bug=["wages", "never wraps", "extra peg"])
def test_a_bug_costs_only_its_aspects_and_is_named(run_test, bug):
    exercise, old, new, aspects, mistake = BUGS[bug]
    result = json.loads(run_test(exercise, source(exercise, old, new), "", "--json").stdout)
    failed = [case for case in result["configs"] if case["status"] != "pass"]
    lost = {name for case in failed for name, holds in case["aspects"].items() if not holds}
    assert (result["status"], lost) == ("fail", set(aspects.split()))
    assert not mistake or mistake in result["diagnosis"]


@pytest.mark.parametrize(
    ("exercise", "rules", "old", "new"),
    [
        ("hatchery", "fixed_cost = 900", "FIXED_COST = 1500", "FIXED_COST = 900"),
        ("life", 'grid = "12x16"', "len(world), len(world[0])", "16, 12"),
        ("life", 'rule = "HighLife"', "", ""),
        ("mastermind", "pegs = 5\ncolours = 8", "code = sys.argv[1]", "code = sys.argv[1]; code[4]"),
    ],
)
@pytest.mark.sample(exercise=["mastermind"])
def test_the_assignments_rules_decide_what_is_right(run_test, exercise, rules, old, new):
    assert run_test(exercise, source(exercise, old, new), rules).returncode == 0
    assert run_test(exercise, source(exercise, old, new)).returncode == (1 if old else 0)


@pytest.mark.parametrize(
    ("exercise", "rules", "words"),
    [
        ("hatchery", "fixed_cots = 1", 'Line 3: Unknown key "fixed_cots"'),
        ("hatchery", "fixed_cost = 900000", "Line 2: With these figures, we found no way"),
        ("life", 'rule = "B9"', "Line 3: Expected a rule"),
        ("life", "rule = 3", "Line 3: Expected a rule"),
        ("life", 'grid = "5x5"', "Line 3: "),
        ("life", "grids = 1", 'Did you mean "grid"?'),
        ("mastermind", "pegs = 9", "Line 3: "),
    ],
)
def test_bad_rules_are_refused(run_test, exercise, rules, words):
    done = run_test(exercise, "", rules)
    assert done.returncode == 2
    assert words in done.stderr.decode()


@pytest.mark.parametrize("exercise", RIGHT)
def test_a_class_is_marked(goldfetchers, tmp_path, exercise):
    work = {"ann/main.py": source(exercise), "bo/main.py": "print('To do')", "cy/main.py": "print(1 / 0)"}
    written(tmp_path, {"a.toml": f'exercise = "{exercise}"'})
    goldfetchers("grade", written(tmp_path / "class", work), "--out", "m", "--assignment", "a.toml", "--unsandboxed")
    marks = {student: (row["score"], row["status"]) for student, row in marks_in(tmp_path / "m").items()}
    assert marks == {"ann": ("100", "pass"), "bo": ("0", "no-output"), "cy": ("0", "crash")}


@pytest.mark.parametrize(
    ("exercise", "config", "output", "status", "words"),
    [
        ("mastermind", "1234 1243 1234", "2 black 2 white\nYou win", 0, "match. Every score is right"),
        ("mastermind", "1234 1243 1234", "2 black 4 white\nYou win", 1, "black-also-white"),
        ("hatchery", PLAN, "Quarter 1\nCash: 1.25", 1, "After quarter 1 the cash should be"),
        ("life", "0;1\n1;0", "0;0\n0;0", 2, "goldfetchers life WORLD"),
    ],
)
def test_one_output_is_checked(goldfetchers, tmp_path, exercise, config, output, status, words):
    written(tmp_path, {"a.toml": f'exercise = "{exercise}"', "config.txt": config, "out.txt": output})
    done = goldfetchers("check", "config.txt", "out.txt", "--assignment", "a.toml")
    assert done.returncode == status
    assert words in (done.stdout + done.stderr).decode()


def test_a_program_that_asks_too_much_is_told_so(run_test):
    assert b"It reads more input than it is given." in run_test("mastermind", "while True: input()").stdout


def test_output_that_we_cannot_read_is_left_to_the_teacher(goldfetchers, tmp_path):
    work = {"ann/main.py": source("mastermind"), "bo/main.py": source("mastermind", "You lose.", "Perdu !")}
    book = "Student,ID,Pegs (5)\nann,1,\nbo,2,\n"
    written(tmp_path, {"a.toml": 'exercise = "mastermind"', "book.csv": book})
    flags = "--out", "m", "--assignment", "a.toml", "--gradebook", "book.csv", "--column", "Pegs", "--unsandboxed"
    done = goldfetchers("grade", written(tmp_path / "class", work), "--seed", 1, *flags)
    assert "Mark by hand: bo." in done.stdout.decode()
    row = marks_in(tmp_path / "m")["bo"]
    assert (row["score"], row["status"]) == ("91.25", "unclear")
    assert (tmp_path / "m/gradebook.csv").read_text("utf-8").split()[-2:] == ["ann,1,100", "bo,2,"]
    assert "We can’t tell about turns" in next((tmp_path / "m/feedback").glob("bo*")).read_text("utf-8")
