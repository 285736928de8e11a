"""The hatchery's cases, and how a console is judged for a mark when the answers came from a file."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.exercises.hatchery import messy
from webapp.countdown import countdown
from webapp.exercises.hatchery.exercise import EXERCISE
from webapp.exercises.hatchery.handout import right_console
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


def in_debt_with(line):
    """The plan that is bankrupt before a bill of 9.60, and its right console with one more line after the storage."""
    case = cases(1)["wages"]
    return case, right_console(case).text.replace("Closing cash", f"{line}\nClosing cash")


@pytest.mark.parametrize(
    "line",
    [
        "Restocking from Slippery Lakes: 0.00",
        "Restocking would cost 9.60",
        "Restocking (9.60) is skipped",
        "We can't afford to restock.\nThe supplier asks for 9.60",
        "With restocking it would be -4412.60",
        "Restocking would have cost:\n  Slippery Lakes: 9.60",
        "Restocking never happened (bill 9.60)",
        "Restocking avoided, saving 9.60",
        "1. Slippery Lakes: restocking costs 9.60",
        "Slippery Lakes offers to refill the warehouses for £9.60",
        "Forecast cash after restocking: -4412.60",
    ],
)
def test_a_program_in_debt_may_mention_a_bill_that_it_does_not_pay(line):
    assert judged(*in_debt_with(line)).passes


def test_the_right_debt_on_the_way_does_not_hide_a_restocking():
    case = cases(1)["wages"]
    start = right_console(case).text.partition("Revenue")[0]
    start += "+10000.00 | takings\n-2000.00 | payroll\n-3500.00 | rent\n-4403.00 | keeping stock\n"
    assert judged(case, f"{start}-4403.00 | left in the bank\nBANKRUPT").passes
    result = judged(case, f"{start}-4412.60 | top-up, Slippery Lakes\n-4412.60 | left in the bank\nBANKRUPT")
    assert not result.passes
    assert result.doubts


def test_restocking_that_wrong_sales_never_reach_is_not_in_doubt():
    console = right_console(cases(1)["wages"]).text.replace("Clef Fins: ordered 0", "Clef Fins: ordered 17")
    result = judged(cases(1)["restocking"], console)
    assert (result.aspects["sales"], result.aspects["restocking"], result.doubts) == (False, None, [])


def test_a_free_restocking_that_avoids_the_bankruptcy_is_not_in_doubt():
    case = cases(1)["restocking"]
    console = right_console(case).text.partition("Restocking")[0]
    first = f"{console}Restocking from Scaly Wholesaler: 0.00\nClosing cash: 85.17\n"
    second = f"{console.replace('Quarter 1', 'Quarter 2')}Closing cash: -9829.66\nThe hatchery is bankrupt.\n"
    result = judged(case, first + second)
    assert (result.verdict, result.doubts) == ("mismatch", [])
    assert not result.aspects["restocking"]
