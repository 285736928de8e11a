"""The handouts, starters and right outputs of the hatchery, Life and Mastermind."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.classes import written
from tests.exercises.kit_parts import ODD_NAMES, RULES, cases_of, exercise_of, missing_fact
from tests.exercises.test_programs import BUGS, source
from webapp.countdown import countdown
from webapp.formats.markdown import to_html

PROGRAMS = Path(__file__).parent / "programs"


def page_of(name):
    return BeautifulSoup(to_html(exercise_of(name).handout([])), "lxml")


def blocks_of(name):
    return [each.text for each in page_of(name).select("pre")]


def python_starter(name):
    return {path.removeprefix("python/"): it for path, it in exercise_of(name).starters().items() if ".py" in path}


def finished(name):
    return python_starter(name) | {"main.py": (PROGRAMS / f"{name.split()[0]}.py").read_text("utf-8")}


def printed(folder, arguments=(), stdin=""):
    command = [sys.executable, "-X", "utf8", "main.py", *arguments]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", check=True).stdout


def missing_facts(name, folder):
    exercise = exercise_of(name)
    runs = [(exercise.right_outputs(case)[0], exercise.call(case)) for case in cases_of(name).values()]
    return {missing_fact(right, printed(folder, call.arguments.values(), call.stdin)) for right, call in runs} - {None}


@pytest.fixture
def results_of(goldfetchers, tmp_path):
    def run(name, files):
        written(tmp_path, {"a.toml": f'exercise = "{name.split()[0]}"\nseed = 77\n[rules]\n{RULES[name]}'})
        done = goldfetchers("test", written(tmp_path / "mine", files), "--assignment", "a.toml", "--json")
        return json.loads(done.stdout)["configs"]

    return run


@pytest.mark.parametrize("name", RULES)
def test_our_judge_passes_each_right_output_and_it_has_its_own_facts(name):
    exercise = exercise_of(name)
    for title, case in cases_of(name).items():
        (output,) = exercise.right_outputs(case)
        assert exercise.examiner(countdown).judge(title, case, output.text.encode()).passes, title
        assert missing_fact(output, output.text) is None
        assert bool(output.facts) == output.is_printed
        needs_python_3_11 = re.compile(r"[*+?}]\+|\(\?>")  # possessive repeats and atomic groups
        assert not [pattern for _, pattern in output.facts if needs_python_3_11.search(pattern)]


@pytest.mark.parametrize("seed", [14, 51, 100, 101, 102])
@pytest.mark.sample(seed=[14])
def test_no_drawn_plan_fails_a_hatchery_for_the_errors_of_its_floats(tmp_path, seed):
    exercise, folder = exercise_of("hatchery"), written(tmp_path, finished("hatchery"))
    for case in exercise.cases(seed).values():
        assert missing_fact(exercise.right_outputs(case)[0], printed(folder, stdin=exercise.call(case).stdin)) is None


@pytest.mark.parametrize("name", RULES)
@pytest.mark.sample(name=["mastermind"])
def test_the_python_starter_runs_and_earns_nothing(results_of, name):
    results = results_of(name, python_starter(name))
    assert {each["status"] for each in results} - {"pass", "unclear"} == {"fail"}
    assert not [it for it in exercise_of(name).aspects if all(each["aspects"].get(it) for each in results)]


@pytest.mark.parametrize("name", RULES)
@pytest.mark.sample(name=["hatchery with odd figures"])
def test_a_program_that_follows_the_handout_passes_and_has_every_fact(results_of, tmp_path, name):
    assert {each["status"] for each in results_of(name, finished(name))} == {"pass"}
    assert name.startswith("life") or not missing_facts(name, tmp_path / "mine")


@pytest.mark.parametrize("bug", [bug for bug, (name, *_) in BUGS.items() if name != "life"])
@pytest.mark.sample(bug=["extra peg"])
def test_a_wrong_program_misses_a_fact(tmp_path, bug):
    name, old, new, *_ = BUGS[bug]
    assert not missing_facts(name, written(tmp_path, {"main.py": source(name)}))
    assert missing_facts(name, written(tmp_path, {"main.py": source(name, old, new)}))


@pytest.mark.parametrize(
    ("form", "is_right"),
    [("£{:,.2f}", True), ("{}", True), ("{:_.2f}", True), ("1{:.2f}", False), ("{:.0f}.999", False)],
)
def test_the_cash_is_found_however_it_is_written(form, is_right):
    (output,) = exercise_of("hatchery").right_outputs(cases_of("hatchery")["trade"])
    text = re.sub(r"\d+\.\d\d", lambda amount: form.format(float(amount[0])), output.text)
    for each in text, text.translate(str.maketrans(",._", "., ")):
        assert (missing_fact(output, each) is None) == is_right


def test_a_hatchery_that_goes_on_after_its_bankruptcy_misses_a_fact():
    (output,) = exercise_of("hatchery").right_outputs(cases_of("hatchery")["wages"])
    assert "bankrupt" in missing_fact(output, f"{output.text}Quarter {output.text.count('Quarter') + 1}\n")


@pytest.mark.parametrize("name", ["hatchery", "hatchery with odd figures"])
def test_the_hatcherys_example_is_what_a_right_program_prints(tmp_path, name):
    *_, answers, console = blocks_of(name)
    ours = printed(written(tmp_path, finished(name)), stdin=answers)
    theirs, ours = ([*map(float, re.findall(r"Closing cash: (.*)", text))] for text in (console, ours))
    assert theirs == pytest.approx(ours, abs=0.011)
    assert all(f"The closing cash is £{cash:,.2f}" in page_of(name).text for cash in theirs)


@pytest.mark.parametrize("name", ["life", "life with a grid"])
def test_lifes_example_is_what_a_right_program_saves(tmp_path, name):
    call, world, _, _, closed, _, _, looping = blocks_of(name)
    written(tmp_path, finished(name) | {"world.csv": world})
    for border, saved in ("closed", closed), ("looping", looping):
        printed(tmp_path, call.replace("closed", border).split()[-5:])
        assert (tmp_path / "saved.csv").read_text("utf-8") == saved
    assert closed != looping


def test_a_teachers_names_stay_text_in_the_handout_and_the_starter():
    page, figures = page_of(name := "hatchery with odd figures"), {}
    assert set(ODD_NAMES) <= {cell.text for cell in page.select("td")}
    assert not page.select("a, b, i, td em, td code")
    exec(python_starter(name)["figures.py"], figures)
    assert [each.name for each in figures["SPECIES"] + figures["SUPPLIERS"]] == ODD_NAMES


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hatchery with odd figures", ["£250.50", "37.5 days", "40; 25; 30", "the list starts again", "£9.0125"]),
        ("life with a grid", ["12 columns and 16 rows", "never survives"]),
        ("mastermind with more pegs", ["5 pegs", "1 to 9"]),
    ],
)
def test_a_handout_has_the_assignments_rules(name, words):
    ours, usual = page_of(name).text, page_of(name.split()[0]).text
    assert [each for each in words if each not in ours or each in usual] == []
