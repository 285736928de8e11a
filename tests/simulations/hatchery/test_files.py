from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.hatchery.oracle import hatcheries
from webapp.formats.amounts import price
from webapp.formats.problems import Refusal
from webapp.resources import SAMPLES
from webapp.simulations.hatchery.config import make_config, read_config, write_config
from webapp.simulations.hatchery.game import play_plan_file

SEASONS = (SAMPLES / "hatchery" / "four_seasons.toml").read_text(encoding="utf-8")
PLAN = (SAMPLES / "hatchery" / "two_quarters_plan.toml").read_text(encoding="utf-8")


@given(hatcheries())
def test_a_written_config_reads_back(config):
    assert read_config(write_config(config)) == config


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("£1,500", 1500), (" 12 ", 12), ("1 500.50", "1500.5"), ("0,30", "0.3"), ("1.500,25 £", "1500.25"),
     (".5", "0.5"), ("1.125", "1.125"), (0.1, "0.1"), ("0,300", "0.3")],
)  # fmt: skip
def test_amounts_are_read_as_people_type_them(typed, meant):
    assert make_config({"cash": typed}).cash == Fraction(meant)


@pytest.mark.parametrize(
    "typed", ["", "-1", "1.500", "1e9", "1,50,0", "$5", "0.00001", "9" * 5000, True, 1e300, float("nan")]
)
def test_other_amounts_are_refused(typed):
    with pytest.raises(Refusal, match="Expected the cash"):
        make_config({"cash": typed})


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("cash =", "csah =", 'Line 3: Unknown key "csah". Did you mean "cash"?'),
        ("cash = 15000", "quarters = 101", "Line 3: Expected the number of quarters (from 1 to 100"),
        ("cash = 15000", "staff = {fewest = 6}", "Line 3: Expected at most 5, the most technicians, found 6."),
        ("cash = 15000", 'staff = {specialist_time = "3/2"}', "above 0 and at most 1"),
        ("loss_percent = 40", "loss_percent = 140", "Line 10: Expected the loss in percent (from 0 to 100"),
        (
            "Fertiliser = 3",
            "Fertilizer = 3",
            'Line 29: There is no supply called "fertilizer". Did you mean "Fertiliser"?',
        ),
        ("Fertiliser = 3, ", "", "Line 29: Slippery Lakes needs a price for Fertiliser."),
        ('"Plagal Cod"', '"modal  bass"', 'The name "Modal Bass" is used twice.'),
        ("[45, 25, 10, 5]", "[]", "for 1 to 100 quarters, found 0"),
        ("[45, 25, 10, 5]", "[45, 2.5]", "a whole number"),
        ("price = 250", 'price = "250,300"', "a list with semicolons"),
    ],
)
def test_a_bad_config_is_refused_by_line_and_cause(old, new, problem):
    with pytest.raises(Refusal) as refusal:
        read_config(SEASONS.replace(old, new))
    assert problem in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "meant"),
    [("1 500", [1500]), ("12 000", [12_000]), ("50,100", [50_100]), ("80,95", ["80.95"]), ("25, 40", [25, 40])],
)
def test_a_seasonal_string_in_a_file_is_read_without_a_question(written, meant):
    place = [each.price for each in read_config(SEASONS).species].index((250,))
    config = read_config(SEASONS.replace("price = 250", f'price = "{written}"'))
    assert config.species[place].price == tuple(map(Fraction, meant))


@pytest.mark.parametrize(
    ("number", "shown"),
    [("250", "£250"), ("0", "£0"), ("612.5", "£612.50"), ("0.0125", "£0.0125"), ("0.125", "£0.125"),
     ("100000", "£100,000"), ("1/3", "£0.3333"), ("-1.5", "−£1.50")],
)  # fmt: skip
def test_a_unit_price_has_no_decimals_or_two_to_four(number, shown):
    assert price(Fraction(number)) == shown


def test_new_supplies_need_new_species_and_suppliers():
    with pytest.raises(Refusal, match="list the species too"):
        make_config({"supplies": [{"name": "Ice", "main": 1, "auxiliary": 1, "loss_percent": "50%", "storage": 0}]})


def test_a_plan_runs_for_as_many_quarters_as_it_lists_in_any_letter_case():
    assert (
        play_plan_file(make_config({"quarters": 1}), PLAN.upper()).status() == "2 quarters completed, with £20,775.56."
    )


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"Plagal Cod" = 15', '"Plagal Cod" = 21', "Line 10: Quarter 2. Plagal Cod: the plan sells 21, but the demand"),
        (
            '"Plagal Cod"',
            '"Plagal Code"',
            'Line 10: There is no species called "plagal code". Did you mean "Plagal Cod"?',
        ),
        ('{ name = "Bo" }', '{ name = " ada" }', 'Line 4: Two technicians are called "ada".'),
        ('{ name = "Bo" }', '{ name = "" }', "Line 4: Expected the technician's name, found nothing."),
        ("Slippery Lakes", "Harrods", "Choose from Slippery Lakes, Scaly Wholesaler."),
    ],
)
def test_a_bad_plan_is_refused_by_line_and_cause(old, new, problem):
    with pytest.raises(Refusal) as refusal:
        play_plan_file(make_config({}), PLAN.replace(old, new))
    assert problem in str(refusal.value)


@given(st.sampled_from([SEASONS, PLAN]), st.data())
def test_a_damaged_file_is_read_or_refused(text, data):
    lines = text.split("\n")
    values = st.sampled_from(
        ["[]", "{}", "[[1]]", "{a=[{}]}", "[{}]", '"x"', "-1", "1e99", "nan", "true", "2020-01-01", "0"]
    )
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if "=" in line]))
        lines[at] = lines[at].partition("=")[0] + "= " + data.draw(values)
    with suppress(Refusal):
        result = play_plan_file(make_config({}), "\n".join(lines)) if text is PLAN else read_config("\n".join(lines))
        assert result.quarters
