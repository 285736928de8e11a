import subprocess
import sys
from fractions import Fraction
from itertools import permutations

import pytest

from tests.classes import SOLUTIONS, canvas, judged_class
from tests.exercises.gold.checks import zip_of
from tests.exercises.hatchery.typing_in import keystrokes
from tests.sizes import some
from webapp.checking.verdicts import check
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.mistakes import COMMON, RARER
from webapp.exercises.hatchery.model import HatcheryModel
from webapp.exercises.hatchery.plans import make_test_plans, play_plans
from webapp.formats.amounts import rounded
from webapp.formats.archives import File
from webapp.resources import SAMPLES
from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.config import make_config, read_config
from webapp.simulations.hatchery.defaults import SUPPLIES
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import make_plan

CONFIG = make_config({})
SEASONS = read_config((SAMPLES / "hatchery/four_seasons.toml").read_text("utf-8"))
UNEVEN = make_config({"supplies": [each | {"auxiliary": each["auxiliary"] + 1} for each in SUPPLIES]})
PLANS = make_test_plans(CONFIG)
EXERCISES = {key: HatcheryJudge(CONFIG, plans) for key, plans in PLANS.items()}
SOURCE = (SOLUTIONS / "hatchery_classes/hatchery.py").read_text("utf-8")
CASH = [float(quarter.closing_cash) for quarter in play_plans(CONFIG, PLANS["trade"]).quarters]


def judged(text, plan="trade"):
    data = text.encode() if isinstance(text, str) else text
    return check(EXERCISES[plan], File("out.txt", len(data), lambda: data))


def console(plan, old="", new=""):
    assert old in SOURCE
    command, typed = [sys.executable, "-X", "utf8", "-c", SOURCE.replace(old, new)], keystrokes(CONFIG, PLANS[plan])
    return subprocess.run(command, input=typed.encode(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


@pytest.mark.parametrize("config", [CONFIG, SEASONS], ids=["defaults", "seasons"])
def test_the_right_program_takes_just_the_orders_that_the_real_rules_allow(config):
    chance, names = Chance(3), [each.name for each in config.species]
    for _ in range(60):
        staff = [{"name": f"T{n}", "specialty": chance.shuffled(["", *names])[0]} for n in range(chance.between(1, 5))]
        draft = {"technicians": staff, "supplier": chance.shuffled(config.suppliers)[0].name}
        asked, sold = {name: chance.between(0, 30) for name in names}, {}
        for name, units in asked.items():
            if not Game(config).forecast(make_plan(config, draft | {"sell": sold | {name: units}})).shortfalls:
                sold[name] = units
        (outcome,) = HatcheryModel().play(config, [make_plan(config, draft | {"sell": asked})])
        assert outcome.cash == Game(config).after(make_plan(config, draft | {"sell": sold})).cash


@pytest.mark.parametrize("plan", PLANS)
def test_a_right_program_passes_every_plan(plan):
    assert judged(console(plan), plan).verdict == "match"


@pytest.mark.parametrize(
    ("code", "plan", "old", "new"),
    [
        ("loss-not-rounded", "trade", "math.ceil(round(loss, 6))", "loss"),
        ("rest-rounded-down", "trade", "max(0, self.stock[supply] - loss)",
         "int(self.stock[supply] * (1 - self.loss_rate[supply]) + 1e-9)"),
        ("salt-spoils", "trade", '"salt": 0.0}', '"salt": 0.1}'),
        ("main-restocked-only", "trade", "bill += self.aux", "self.aux"),
        ("restocking-free", "trade", "self.cash -= bill", "pass"),
        ("goes-on-unpaid", "restocking", "self.cash -= bill", "self.cash -= bill * (bill <= self.cash)"),
        ("wages-for-weeks-worked", "trade", "WEEKLY_WAGE * PAID_WEEKS", "WEEKLY_WAGE * WORKING_WEEKS"),
        ("priced-by-the-gram", "trade", "0.3, 0.1, 0.05)", "0.3, 100, 50)"),
        ("no-speed-up", "limits", "technician.specialty == fish", "technician.specialty == fish.name"),
        ("everyone-speeds-up", "limits", "if fast_days <= specialist_days:", "if specialist_days:"),
        ("specialty-inherited", "limits", "specialty = None",
         "specialty = self.technicians and self.technicians[-1].specialty"),
        ("opening-stock", "limits", "self.main.stock[supply] + self.auxiliary.stock[supply]",
         "self.main.capacity[supply] * 1.5"),
        ("stops-after-refusal", "limits", "if self.can_sell(fish, quantity):",
         "if fish is self.fish_types[0]: on = True\n"
         "            if on := on and self.can_sell(fish, quantity):"),
        ("species-figure", "trade", "20, 400)", "20, 425)"),
        ("crash", "trade", "self.technicians.pop()", "self.technicians.pop(9)"),
    ],
)  # fmt: skip
@pytest.mark.sample(5)
def test_a_real_programs_bug_is_named(code, plan, old, new):
    assert code in judged(console(plan, old, new), plan).diagnosis


# Pooling can't show where a full auxiliary warehouse loses whole units, as the course's does.
@pytest.mark.parametrize(
    ("config", "harmless"), [(CONFIG, {"losses-pooled"}), (UNEVEN, set())], ids=["course", "uneven"]
)
def test_the_plans_show_every_common_mistake(config, harmless):
    def cash(program):
        return [[each.cash for each in program.play(config, plans)] for plans in offered_plans]

    offered_plans = make_test_plans(config).values()
    shown = {way.mistake.code for way in COMMON if cash(HatcheryModel(**way.rules)) != cash(HatcheryModel())}
    assert {way.mistake.code for way in COMMON} - shown == harmless


def test_whatever_a_known_mistake_gives_is_explained():
    for way in some([*COMMON, *RARER], 15):
        for key, plans in PLANS.items():
            result = judged(
                "\n".join(str(rounded(it.cash)) for it in HatcheryModel(**way.rules).play(CONFIG, plans)), key
            )
            assert result.passes or result.diagnosis, (way.mistake.code, way.detail, key)


def test_figures_that_no_program_gave_are_not_explained():
    chance = Chance(8)
    for size in (1, 2, 4) * 5:
        cash = [each + chance.between(100, 90_000) / 100 for each in CASH[:size]]
        assert judged("\n".join(f"{each:.2f}" for each in cash)).diagnosis == []


@pytest.mark.parametrize(
    "quarter",
    [
        "{c:.2f}\n",
        "{c:.2f}, ",
        "£{c:,.2f}; ",
        "Q{n}: {c:,.2f}\n",
        "{n}. {c:.2f}\n",
        "{n} {c:.2f}\n",
        "{n}\t{c:.2f}\n",
        "{n},{c:.2f}\n",
        "Q{n}-{c:.2f}\n",
        "{c:.2f} pounds\n",
        "Cash: {c}\n",
        "current_cash = {c}\n",
        "--- Q{n} of 4 ---\nYou finish Q{n} with £{c:,.2f} in the bank.\n",
        "Quarter {n}\n3 days left\nYou have £{c:.2f} left.\n",
        "Bank: {c:.2f}\n",
        "cashBalance=$ {c}\n",
        "Cash at end-of-quarter: **£{c:.2f}**\n",
        "│ Cash │ {c:.2f} │\n",
        "Quarter {n}\nCash: {before:.2f} -> {c:.2f}\nMoney made: 7\nSalt balance: 200\n",
        "Quarter {n}\nClosing cash: {c:.2f}\nStarting cash: {before:.2f}\nCash in the till: 7\n",
        "Cash Balance : £{c:,.2f}\n",
        "Cash balance after Quarter {n}: {c:.11f}\n",
        "== Quarter {n} ==\nHow many this quarter: 2\nCash: 17.5\nCash spent: 5\n"
        "Hatchery Name: Eastaboga, Cash: {c:.2f}\nCash earned: 9\n",
        "Quarter {n} of 4\nCash: {before:.2f}\nEnd. Your balance is Â£{c:.2f}.\n",
        "Sales done. Cash: 20000\nCash - {c:.2f}\nEND OF QUARTER {n}\n",
        "END OF QUARTER {n}\nCash:\n  {c:.2f}\n",
        "Cash: {n}0000\nCash: {c:.2f}1\n",
        "quarter {zero}\n{{'cash': {c}, 'feed': 400}}\n",
    ],
)
@pytest.mark.parametrize(("error", "first"), [(0, None), (0.01, None), (0.02, 2)])
def test_cash_is_found_however_it_is_printed_and_a_penny_passes(quarter, error, first):
    cash = [10_000, CASH[0], *(each + error for each in CASH[1:])]
    text = "".join(quarter.format(n=n, zero=n - 1, c=cash[n], before=cash[n - 1]) for n in range(1, 5))
    result = judged(text.replace("Cash: 10000\n", "Cash: 5\n").encode("utf-16"))
    assert (result.verdict, result.details.get("first_quarter")) == ("mismatch" if first else "match", first)


@pytest.mark.parametrize("form", ["-{:.2f}", "£-{:,.2f}", "-£{:.2f}", "−£{:,.2f}", "(£{:.2f})"])
def test_a_debt_is_read_with_its_sign(form):
    debt = -float(play_plans(CONFIG, PLANS["wages"]).cash)
    ending = f"FINAL STATE quarter 2\nCash: {form.format(debt)}"
    assert judged(f"Quarter 1\nCash: {form.format(debt)}\n{ending}", "wages").verdict == "match"
    assert judged(f"Quarter 1\nCash: {debt}", "wages").verdict == "mismatch"


def test_any_cash_passes_where_restocking_cant_be_paid_but_going_on_does_not():
    assert [judged(text, "restocking").verdict for text in ("12.34", "-5", "12.34\n-9000")] == [
        "match",
        "match",
        "mismatch",
    ]


@pytest.mark.parametrize(
    ("text", "diagnosis"),
    [
        ('Quarter 1\nCash: 7\nTraceback (most recent call last):\n  File "h.py", line 3\nKeyError: 1', ["crash"]),
        ("Cash: 10000", ["stops-early"]),
        ("Cash: 10000\nWent bankrupt restocking.", []),
    ],
)
def test_a_program_must_get_as_far_as_the_bankruptcy(text, diagnosis):
    result = judged(text, "restocking")
    assert (result.passes, result.diagnosis) == (not diagnosis, diagnosis)


def run_of(cash):
    return "".join(f"== Quarter {n} ==\nHired in quarter 1: Ori\nCash: {each}\n" for n, each in enumerate(cash, 1))


@pytest.mark.parametrize("before", [run_of([5, 6]), run_of([5, 6, 7, 8]), "Enter quarter number: 4\n"])
def test_only_the_last_run_counts(before):
    assert [judged(before + run_of(CASH)).passes, judged(run_of(CASH) + run_of([5, 6])).passes] == [True, False]


def test_whole_pounds_and_another_plans_figures_are_known():
    assert judged(run_of(map(int, CASH))).diagnosis == ["pence-lost"]
    assert "plan 1 (trade)" in judged(run_of(CASH), "limits").headline


@pytest.mark.parametrize(("typed", "chosen"), list(permutations(EXERCISES, 2)))
def test_the_right_figures_of_any_other_plan_lead_to_that_plan(typed, chosen):
    result = judged(run_of(float(each.closing_cash) for each in play_plans(CONFIG, PLANS[typed]).quarters), chosen)
    assert result.passes or f"({typed})" in result.headline


def test_a_file_of_figures_beside_a_students_console_is_passed_over():
    work = canvas({"ori": {"console.txt": run_of(CASH), "prices.csv": "250\n350\n"}})
    (results,) = judged_class(zip_of(work), EXERCISES["trade"])
    assert [each.verdict for each in results] == ["match"]


def test_the_ledger_of_the_first_wrong_quarter_ends_at_the_right_cash():
    result = judged(f"{CASH[0]}\n5000")
    assert result.details["ledger"][0][3] == f"£{CASH[0]:,.2f}"
    assert result.details["ledger"][-1][3] == f"£{rounded(Fraction(CASH[1])):,}"


@pytest.mark.parametrize(
    ("text", "words"), [(SOURCE, "source code"), ("Welcome!", "No cash"), ("Quarter 3\nCash: 5", "from quarter 1")]
)
def test_what_holds_no_run_is_unreadable(text, words):
    assert (judged(text).verdict, words in judged(text).message) == ("unreadable", True)


def test_the_plans_for_the_course_stay_as_they_were_handed_out():
    final_cash = {key: str(rounded(play_plans(CONFIG, plans).cash)) for key, plans in PLANS.items()}
    assert final_cash == {"trade": "18954.27", "limits": "12068.33", "restocking": "-23.67", "wages": "-4403.00"}
