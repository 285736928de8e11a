import csv
import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.hatchery import oracle
from tests.simulations.hatchery.playing import play
from tests.sizes import examples
from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.formats.spreadsheet import csv_lines
from webapp.resources import SAMPLES
from webapp.simulations.hatchery import reports
from webapp.simulations.hatchery.adviser import advise, best_play, binding_limits
from webapp.simulations.hatchery.config import make_config, read_config
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words, play_plan_file
from webapp.simulations.hatchery.plan import Technician, make_plan

USUAL = make_config({})
CASES = Path(__file__).parent / "cases"


def plan(sell, specialties=("", ""), supplier="Slippery Lakes", config=USUAL):
    staff = [{"name": f"T{place}", "specialty": each} for place, each in enumerate(specialties)]
    return make_plan(config, {"technicians": staff, "sell": sell, "supplier": supplier})


PUBLISHED = plan({"Clef Fins": 25, "Timpani Snapper": 10, "Andalusian Brim": 15})


def test_the_published_quarter():
    money = reports.money(play(USUAL, [PUBLISHED]).quarters[0])
    figures = [money[column] for column in ("sales", "storage", "restocking", "closing_cash")]
    assert figures == [13_500, Fraction("322.565"), Fraction("58.805"), Fraction("9618.63")]


def test_a_specialist_is_quick_only_while_their_own_days_last():
    def days(sell):
        return Game(USUAL).forecast(plan(sell, ["Modal Bass", ""])).labour.needed

    assert days({"Modal Bass": 10}) == 20
    assert days({"Modal Bass": 30}) == 45 + Fraction("22.5")


def test_a_plan_that_does_not_fit_names_each_shortfall():
    with pytest.raises(Refusal) as refusal:
        Game(USUAL).after(plan({"Modal Bass": 51}, specialties=()))
    assert refusal.value.sentences() == [
        "Staff: expected 1 to 5 technicians, found 0.",
        "Modal Bass: the plan sells 51, but the demand is 50.",
        "Labour: 153 days needed, 0 available.",
        "Feed: 612 kg needed, 600 available.",
        "Salt: 306 kg needed, 300 available.",
    ]


@pytest.mark.parametrize(
    ("cash", "words"),
    [
        ("6500", "Wages, the fixed cost and storage came to £14,403.00, with £6,500.00 in hand: £7,903.00 short."),
        ("14402", "Wages, the fixed cost and storage came to £14,403.00, with £14,402.00 in hand: £1.00 short."),
        ("14403", "Restocking from Slippery Lakes came to £9.60, with £0.00 in hand: £9.60 short."),
        ("14412.59", "Restocking from Slippery Lakes came to £9.60, with £9.59 in hand: £0.01 short."),
    ],
)
def test_bankruptcy_names_the_payment_and_what_it_lacked(cash, words):
    game = play(make_config({"cash": cash}), [plan({})])
    assert (game.bankrupt_in, game.is_over) == (1, True)
    assert bankruptcy_in_words(game.quarters[0]) == words
    with pytest.raises(Refusal, match="over"):
        game.after(PUBLISHED)


def test_the_published_bankruptcy_has_one_figure_in_every_report():
    game = play_plan_file(USUAL, (CASES / "bankrupt_plan.toml").read_text(encoding="utf-8"))
    report, rows = json.loads(reports.as_json(game)), list(csv.DictReader(csv_lines(reports.csv_rows(game))))
    for quarters in (report["quarters"], rows):
        assert [each["closing_cash"] for each in quarters] == ["9618.63", "1206.03", "-7196.97"]
        assert (quarters[-1]["profit"], quarters[-1]["restocking"]) == ("-8403.00", "0.00")
    assert (report["final_cash"], report["bankruptcy"]["short_by"]) == ("-7196.97", "7196.97")
    assert rows[-1]["bankruptcy"].endswith("£7,196.97 short.")
    page = reports.as_html(game, None, "Ruin")
    assert "−£7,196.97" in page
    assert "£7,196.97 short." in page


def test_the_json_report_says_whether_the_game_is_finished():
    games = [play(make_config(draft), [plan({})]) for draft in ({"cash": 20_000}, {"cash": 20_000, "quarters": 1}, {})]
    assert [json.loads(reports.as_json(game))["finished"] for game in games] == [False, True, True]


def test_paying_the_last_penny_is_no_bankruptcy():
    assert play(make_config({"cash": "14412.60"}), [plan({})]).status() == "Quarter 2 of 8: £0.00 in hand."


@given(oracle.hatcheries(), st.data())
def test_any_plan_does_what_the_oracle_says_and_the_ledger_adds_up(config, data):
    game, names = Game(config), [species.name for species in config.species]
    while not game.is_over:
        sell = {name: data.draw(st.integers(0, 3)) for name in names}
        specialties = data.draw(st.lists(st.sampled_from(["", *names]), min_size=1, max_size=config.staff.most))
        supplier = data.draw(st.sampled_from(config.suppliers))
        quarter = game.forecast(plan(sell, specialties, supplier.name, config))
        expected = oracle.takings_and_bill(config, quarter.number, specialties, sell, supplier)
        assert bool(quarter.shortfalls) == (expected is None)
        if expected is None:
            break
        takings, bill = expected
        closing = oracle.closing_cash(game.cash, takings, bill)
        assert (quarter.closing_cash, quarter.profit) == (closing, closing - game.cash)
        assert quarter.profit_after_all_dues == takings - bill
        assert (quarter.bankruptcy.short_by if quarter.bankruptcy else 0) == max(0, -closing)
        game = game.after(quarter.plan)
    paid = sum(payment.amount for quarter in game.quarters for payment, _ in quarter.ledger)
    assert game.cash == config.cash + sum(quarter.revenue for quarter in game.quarters) - paid


def test_the_best_quarter_and_the_best_game_on_the_defaults():
    quarter, proven = advise(Game(USUAL), (), countdown(60))
    assert (quarter.profit, proven) == (Fraction("12797.572"), True)
    assert quarter.plan.sell == {"Andalusian Brim": 6, "Fugue Flounder": 30, "Modal Bass": 17}
    assert binding_limits(quarter) == [
        "Labour (89.5 of 90 days)",
        "Feed (600 of 600 kg)",
        "the demand for Fugue Flounder",
    ]
    assert json.loads(reports.as_json(best_play(USUAL, countdown(60)).game))["final_cash"] == "112380.58"


@examples(80, quick=12)
@given(oracle.hatcheries())
def test_the_adviser_finds_what_brute_force_does(config):
    quarter, proven = advise(Game(config), (), countdown(60))
    assert (quarter.shortfalls, quarter.profit_after_all_dues, proven) == ([], oracle.best_profit(config, 1), True)


def test_advice_keeps_the_first_hired_and_their_specialties():
    staff = [Technician(name="Zed", specialty="Modal Bass"), Technician(name="Yan"), Technician(name="Xi")]
    kept = advise(Game(USUAL), staff, countdown(60)).quarter.plan.technicians
    assert [(each.name, each.specialty) for each in kept] == [("Zed", "Modal Bass"), ("Yan", "Fugue Flounder")]


def test_the_seasons_change_the_best_staff_fish_and_supplier():
    config = read_config((SAMPLES / "hatchery" / "four_seasons.toml").read_text(encoding="utf-8"))
    game, proven = best_play(config, countdown(60))
    plans = [quarter.plan for quarter in game.quarters]
    assert proven
    assert [len({repr(getattr(each, part)) for each in plans}) for part in ("technicians", "sell", "supplier")] == [
        4,
        4,
        2,
    ]


def test_names_stay_text_in_the_reports():
    risky = PUBLISHED.model_copy(update={"technicians": (Technician(name="=1+1"), Technician(name="<b>x</b>"))})
    game = play(USUAL, [risky])
    row = next(csv.DictReader(csv_lines(reports.csv_rows(game))))
    assert (row["technicians"], row["profit"], row["closing_cash"]) == ("'=1+1; <b>x</b>", "-381.37", "9618.63")
    assert "<b>x" not in reports.as_html(game, None, "<b>x</b>")
