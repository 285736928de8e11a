"""Real programs of each exercise earn the marks that docs/marks.md promises."""

import re
from decimal import Decimal
from itertools import combinations

import pytest

from tests.classes import project, solution_with
from tests.marked_programs import edited, natural_bugs, prepared, result_of, right_source, scheme_of, score_of
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from webapp.exercises import load_runnable
from webapp.marking.scoring.scheme import round_mark

EXERCISES = "gold", "hatchery", "life", "mastermind"
SEEDS = pytest.mark.parametrize("seed", [1, 2])
TRANSCRIPT = outputs(company())["transcript"]
GOLD_RULES = {
    "rest": "",
    "rest_days": "rest_days = 2",
    "pot_order": 'pot_order = "nearest"',
    "carry": "carry = 2",
    "extra_rest_every": "extra_rest_every = 3",
    "day_off_every": "day_off_every = 7",
    "dragon_every": "dragon_every = 5",
}
HATCHERY_RULES = "cash = 12000", "fixed_cost = 900", "staff.weekly_wage = 450", "staff.specialist_time = 0.5"
FOUR_PEGS = [("zip(code, guess, strict=True)", "zip(code[:4], guess[:4])")]
SIX_COLOURS = [("in left:", 'in left and theirs <= "6":')]


def mark(exercise, files, settings="", seed=1, **flags):
    """A program's mark, after a check that the sum on its feedback page gives that mark."""
    result = result_of(exercise, files, settings, seed, **flags)
    score, sentences = score_of(exercise, result), scheme_of(exercise).explain(result)
    assert len(sentences) <= 3
    if score:
        terms = [(int(times), int(percent)) for times, percent in re.findall(r"(\d+) × (\d+)%", sentences[-1])]
        mean = round_mark(Decimal(sum(times * percent for times, percent in terms)) / sum(times for times, _ in terms))
        assert score == (mean if result.passes else min(mean, 95))
    return score


def with_bug(exercise, *names):
    return edited(right_source(exercise), [edit for name in names for edit in natural_bugs(exercise)[name]])


def lacking(*rules):
    """Last year's Gold Fetchers solution, and the assignment whose `rules` it lacks."""
    source = solution_with({})["gold.py"]
    source = source.replace("rest_left[member] = 2", "rest_left[member] = 0") if "rest" in rules else source
    return source, "\n".join(["[rules]", *map(GOLD_RULES.get, rules)])


@SEEDS
@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.sample(1)
def test_a_right_program_gets_100_and_one_that_crashes_on_one_config_75_to_95(exercise, seed):
    assert mark(exercise, right_source(exercise), seed=seed) == 100
    tester = prepared(exercise, "", seed, ())
    call = tester.exercise.call(list(tester.cases.values())[seed - 1])
    given = [*call.arguments.values()], call.stdin, [*call.files.values()]
    crash = (
        "import io, sys\ntyped = sys.stdin.read()\nsys.stdin = io.StringIO(typed)\n"
        f"assert (sys.argv[1:], typed, [open(it, encoding='utf-8').read() for it in {[*call.files]}]) != {given!r}\n"
    )
    assert 75 <= mark(exercise, crash + right_source(exercise), seed=seed) <= 95


@pytest.mark.full
def test_a_time_out_on_the_first_config_alone_gets_75_to_95():
    slow = (
        "import sys, time\nif open(sys.argv[1], 'rb').read().split()[-6:] == b'3 2 3 1 4 3'.split(): time.sleep(60)\n"
    )
    assert 75 <= mark("gold", slow + right_source("gold"), seconds=3) <= 95


@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.sample(exercise=["mastermind"])
def test_the_starter_gets_0_with_any_comments_and_white_space(exercise):
    starters = {path: text for path, text in load_runnable(exercise).starters().items() if path.endswith(".py")}
    files = {path: f'"""By Bo."""\n# It\'s mine\n\n{text}  # done' for path, text in starters.items()}
    result = result_of(exercise, files)
    assert (result.status, score_of(exercise, result)) == ("starter", 0)
    assert result_of(exercise, {path: f"{text}\nprint('#')" for path, text in files.items()}).status != "starter"


@pytest.mark.full
def test_the_starter_gets_0_where_it_would_pass_and_so_does_the_courses_own():
    files = {path: text for path, text in load_runnable("gold").starters().items() if path.endswith(".py")}
    assert mark("gold", files, "[rules]\nteam_size = 1\nrest_days = 0", stage="teams") == 0
    assert mark("gold", project("like_the_starter"), stage="teams") == 0


@SEEDS
@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.parametrize("kind", ["empty", "stub", "pasted", "endless"])
@pytest.mark.sample(1)
def test_a_stub_a_pasted_output_and_an_endless_printer_get_0(exercise, kind, seed):
    tester = prepared(exercise, "", seed, ())
    right = tester.exercise.right_outputs(next(iter(tester.cases.values())))[0]
    file = "sys.stdout" if right.is_printed else "open(sys.argv[-1], 'w', encoding='utf-8')"
    line = right.text.splitlines()[0]
    body = {
        "empty": "",
        "stub": f"print({line!r}, file=out)",
        "pasted": f"out.write({right.text!r})",
        "endless": f"while True: print({line!r} * 50, file=out)",
    }[kind]
    assert mark(exercise, f"import sys\nout = {file}\n{body}", seed=seed) == 0


@pytest.mark.full
@pytest.mark.parametrize("cell", ["world[y][x]", "0"])
def test_a_life_program_without_a_step_gets_0(cell):
    step = "int(neighbours(x, y) in (survives if world[y][x] else born))"
    assert mark("life", edited(right_source("life"), [(step, cell)])) == 0


@SEEDS
@pytest.mark.parametrize("bug", ["days count from 1", "empty cells say None", "the vault's digits become cells"])
@pytest.mark.sample(1)
def test_wrong_printing_gets_80_to_95(bug, seed):
    assert 80 <= mark("gold", with_bug("gold", bug), seed=seed) <= 95


@SEEDS
@pytest.mark.parametrize(
    "edit", [("print(", "(lambda *_: 0)("), ("sys.argv[2]", "'other.txt'"), ("report.write(", "str(")]
)
@pytest.mark.sample(1)
def test_a_missing_output_gets_50_to_80_and_no_more_with_wrong_printing(edit, seed):
    both = 'outputs = ["report", "transcript"]'
    score = mark("gold", edited(right_source("gold"), [edit]), both, seed)
    assert 50 <= score <= 80
    assert mark("gold", edited(with_bug("gold", "days count from 1"), [edit]), both, seed) <= score


@SEEDS
@pytest.mark.parametrize(
    ("exercise", "source", "settings"),
    [
        *[("gold", *lacking(rule)) for rule in GOLD_RULES],
        ("gold", right_source("gold"), "[rules]\nextra_rest_every = 20"),
        *[("hatchery", right_source("hatchery"), f"[rules]\n{rule}") for rule in HATCHERY_RULES],
        *[("life", with_bug("life", bug), "") for bug in ("never wraps", "one step", "only Conway")],
        ("life", with_bug("life", "only Conway"), '[rules]\nrule = "HighLife"'),
        ("mastermind", with_bug("mastermind", "extra peg"), ""),
        ("mastermind", edited(right_source("mastermind"), FOUR_PEGS), "[rules]\npegs = 5"),
    ],
    ids=lambda text: text[-30:].split("\n")[-1],
)
@pytest.mark.sample(2)
def test_a_rule_left_out_gets_40_to_70(exercise, source, settings, seed):
    assert 40 <= mark(exercise, source, settings, seed) <= 70


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("exercise", "source", "settings"),
    [
        *[("gold", *lacking(*pair)) for pair in combinations(GOLD_RULES, 2) if pair != ("rest", "rest_days")],
        *[("hatchery", right_source("hatchery"), f"[rules]\n{a}\n{b}") for a, b in combinations(HATCHERY_RULES, 2)],
        ("life", with_bug("life", "never wraps", "only Conway"), ""),
        ("mastermind", edited(right_source("mastermind"), FOUR_PEGS + SIX_COLOURS), "[rules]\npegs = 5\ncolours = 9"),
    ],
    ids=lambda text: text[-50:].partition("]")[2].replace("\n", " "),
)
@pytest.mark.sample(1)
def test_last_years_solution_gets_at_most_50_where_two_rules_differ(exercise, source, settings, seed):
    assert mark(exercise, source, settings, seed) <= 50


_DAYS = [day.partition("\n")[2] for day in TRANSCRIPT.split("Simulating day")[1:]]
_OWN_TEST = f"""
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as found:
    exec({project("lab_8")["main.py"]!r})
print(found.getvalue())
if found.getvalue().split() != {TRANSCRIPT!r}.split():
    print("Expected:", {TRANSCRIPT!r})
"""


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (f"for n, day in enumerate({_DAYS!r}): print('Simulating day', n); print(day)", "pasted"),
        (f"print({TRANSCRIPT.replace('Assigning', 'Asigning')!r})", "pasted"),
        (_OWN_TEST, "pass"),
    ],
    ids=["with counted days", "with a slip", "a test of its own"],
)
@pytest.mark.sample(1)
def test_lab_8_must_be_worked_out(source, status):
    assert result_of("gold", source, stage="teams").status == status
