"""The hatchery's cases, and how a console is judged for a mark when the answers came from a file."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.exercises.hatchery import messy
from webapp.countdown import countdown
from webapp.exercises.hatchery.exercise import EXERCISE
from webapp.exercises.hatchery.model import HatcheryModel
from webapp.formats.problems import Refusal

cases = cache(EXERCISE.cases)


def judged(case, console):
    return EXERCISE.examiner(countdown).judge("case", case, console.encode())


def console_of(program, case):
    return messy.console(program, case.plans, [], echoes=False)


def test_the_manuals_plan_gives_the_manuals_answers():
    page = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text("utf-8")
    plan, answers = re.search(r"```toml\n(\[\[quarters.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    assert EXERCISE.call(EXERCISE.read_case(plan, print)).stdin == "".join(f"{each}\n" for each in answers.split())


def test_a_plan_that_the_answers_cannot_express_is_refused():
    quarter = '[[quarters]]\ntechnicians = [{{ name = "{}" }}]\nsupplier = "Slippery Lakes"\n'
    with pytest.raises(Refusal, match=r"Quarter 2\. A program can only hire"):
        EXERCISE.read_case(quarter.format("Ada") + quarter.format("Bo"), print)


def test_the_seed_changes_the_answers():
    assert cases(1)["random trade"] != cases(2)["random trade"]


@pytest.mark.parametrize("limit", ["demand", "labour", "supplies"])
def test_some_case_shows_each_limit_that_a_program_may_not_test(limit):
    right = HatcheryModel()
    careless = HatcheryModel(limits=tuple(each for each in right.limits if each != limit))
    cash = [[[*model.play(it.config, it.plans)][-1].cash for it in cases(1).values()] for model in (right, careless)]
    assert cash[0] != cash[1]


def test_right_cash_passes_whatever_the_words():
    case = cases(1)["limits"]
    console = console_of("tuned_j3", case)
    for text in (console, re.sub("[A-Za-z]", "x", console)):
        assert judged(case, text).passes


@pytest.mark.parametrize("plan", ["restocking", "wages"])
def test_a_number_in_a_prompt_is_not_taken_for_the_order(plan):
    console = console_of("tuned_j1", case := cases(1)[plan])
    assert "demand 25, sell 25:" in console
    result = judged(case, console)
    assert (result.verdict, result.notes) == ("match", [])


def test_a_right_ledger_for_other_answers_fails():
    other = cases(1)["trade"]
    result = judged(cases(1)["limits"], messy.console("tuned_j3", other.plans, []))
    assert (result.verdict, result.aspects["sales"]) == ("mismatch", False)


def test_a_bankruptcy_in_unknown_words_is_in_doubt_and_not_wrong():
    case = cases(1)["wages"]
    result = judged(case, re.sub("[A-Za-z]", "x", console_of("tuned_j3", case)))
    assert "ending" in result.doubts
    assert False not in result.aspects.values()
