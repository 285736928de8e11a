import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from tests.sizes import examples
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import MAX_ENGINE_COINS, with_rules
from webapp.simulations.gold.planning.sweep import csv_lines, read_grid, sweep, usual_grid


@examples(20, quick=8)
@given(companies())
def test_every_row_ends_when_the_oracle_does(config):
    rows = list(sweep(config, read_grid(config, usual_grid(config))))
    assert (config.team_size, config.rest_days, config.pot_order) in [row[:3] for row in rows]
    for row in rows:
        variant = with_rules(config, team_size=row.team_size, rest_days=row.rest_days, pot_order=row.pot_order)
        assert (row.last_day, row.missions) == (oracle.play(variant)[-1].day, len(oracle.missions(variant)))
        assert row.stolen == len(oracle.thefts(variant))


def test_with_a_dragon_the_csv_counts_the_stolen_coins():
    config = company(dragon_every=2)
    rows = list(sweep(config, read_grid(config, {"team_size": "3,8"})))
    day, missions, stolen = oracle.play(config)[-1].day, len(oracle.missions(config)), len(oracle.thefts(config))
    assert "".join(csv_lines(config, rows, [(9, 1, "listed")])).splitlines() == [
        "team_size,rest_days,pot_order,last_day,missions,stolen,note",
        f"3,1,listed,{day},{missions},{stolen},best so far",
        "8,1,listed,,,,can't run: the roster has only 7 dwarves",
        "9,1,listed,,,,not compared",
    ]


def test_a_combination_that_could_not_be_opened_as_a_run_is_not_run():
    config = company(1, pots=[(MAX_ENGINE_COINS - 1, 1)], day_off_every=7)
    with pytest.raises(Refusal):
        with_rules(config, team_size=2)
    (row,) = sweep(config, read_grid(config, {"team_size": "2"}))
    assert (row.last_day, row.problem) == (None, "can't run: too many coins for teams of this size")


def test_the_csv_marks_the_best_and_what_cannot_run():
    rows = list(sweep(company(), read_grid(company(), {"team_size": "3,8", "pot_order": "listed,farthest"})))
    assert "".join(csv_lines(company(), rows)).splitlines() == [
        "team_size,rest_days,pot_order,last_day,missions,note",
        "3,1,listed,9,4,",
        "3,1,farthest,7,4,best",
        "8,1,listed,,,can't run: the roster has only 7 dwarves",
        "8,1,farthest,,,can't run: the roster has only 7 dwarves",
    ]


@pytest.mark.parametrize("typed", ["1-3,5", "1 - 3; 5", "5 1 2 3 3", "1–3, 5,", "1..3 5", "1 to 3, 5"])
def test_lists_are_read_as_people_type_them(typed):
    assert read_grid(company(), {"team_size": typed}).team_size == [1, 2, 3, 5]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"team_size": ""}, "found nothing"),
        ({"team_size": "0-3"}, "from 1 to 10,000"),
        ({"team_size": "7-1"}, "a range that rises"),
        ({"team_size": f"1-{10**15}"}, "from 1 to 10,000"),
        ({"rest_days": "-1"}, "from 0 to 1,000"),
        ({"pot_order": "longest"}, "one of listed"),
        ({"team_size": "1-100", "rest_days": "0-100"}, "at most 1,000 combinations"),
        ({"team_size": "1", "rest_days": "0-99"}, "at most 50,000,000 missions"),
    ],
    ids=str,
)
def test_a_bad_or_oversized_grid_is_refused_by_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(company(pots=[(900_000, 1)]), typed)
