import pytest
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from tests.sizes import examples
from webapp.simulations.gold.random_company import random_company
from webapp.simulations.gold.shortcut import last_day, simulate


def trips(config):
    return oracle.trips_of(simulate(config))


def test_the_seven_dwarves_whole_run():
    assert trips(company()) == [
        (0, (0, 1, 2), 0, 2, 3),
        (1, (3, 4, 5), 0, 1, 3),
        (2, (3, 4, 5), 3, 6, 3),
        (2, (0, 1, 2), 6, 9, 1),
    ]


@pytest.mark.parametrize(("rest_days", "leaves_again"), [(0, 1), (1, 3), (2, 4), (5, 7)])
def test_when_a_dwarf_back_on_day_1_leaves_again(rest_days, leaves_again):
    schedule = simulate(company(1, 1, [(2, 1)], rest_days=rest_days))
    assert [mission.left for mission in schedule] == [0, leaves_again]


def test_a_pot_gets_a_new_team_on_the_day_its_last_one_came_back():
    assert trips(company(1, 2, [(2, 4)])) == [(0, (0,), 0, 4, 1), (0, (1,), 4, 8, 1)]


@pytest.mark.parametrize("pots", [[], [(0, 5)]])
def test_a_run_without_coins_ends_on_day_0(pots):
    schedule = simulate(company(pots=pots))
    assert (len(schedule), schedule.last_day) == (0, 0)


@pytest.mark.parametrize(
    ("pot_order", "served"),
    [("listed", [0, 1, 1, 1, 2, 3]), ("nearest", [1, 1, 1, 0, 3, 2]), ("farthest", [2, 0, 3, 1, 1, 1]),
     ("most-work", [1, 2, 1, 0, 3, 1])],
)  # fmt: skip
def test_pots_are_served_in_the_chosen_order_with_ties_to_the_first(pot_order, served):
    schedule = simulate(company(1, 1, [(1, 3), (3, 2), (1, 5), (1, 3)], pot_order=pot_order))
    assert list(schedule.pots) == served


def test_fair_crews_give_the_seventh_dwarf_work():
    assert [team for _, team, *_ in trips(company(crew="fair"))] == [(0, 1, 2), (3, 4, 5), (3, 4, 6), (0, 1, 2)]


def test_idle_stretches_are_skipped():
    """Day by day, these billion days would never finish."""
    schedule = simulate(company(1, 1, [(100_000, 10_000)], rest_days=1_000))
    assert schedule.last_day == 100_000 * 11_001 - 1_001


@given(companies())
def test_the_shortcut_agrees_with_the_oracle(config):
    schedule = simulate(config)
    assert oracle.trips_of(schedule) == oracle.missions(config)
    assert (schedule.last_day, list(schedule.thefts)) == (oracle.play(config)[-1].day, oracle.thefts(config))


@examples(600)
@given(companies(max_dwarves=30, max_coins=40, crew="roster"))
def test_with_teams_to_spare_the_shortcuts_agree_with_the_oracle(config):
    assert trips(config) == oracle.missions(config)
    assert last_day(config) == oracle.play(config)[-1].day


@given(companies(max_dwarves=60, max_pots=25, max_coins=60, max_days=12, dragon_every=0))
def test_coins_are_conserved_no_dwarf_is_in_two_teams_and_rest_is_kept(config):
    assert oracle.broken_rules(config, trips(config)) == []


def test_the_rule_checker_notices_broken_rules():
    right = trips(company())
    too_early = [*right[:2], (2, (3, 4, 5), 2, 5, 3), right[3]]
    assert [rule for rule, _ in oracle.broken_rules(company(), too_early)] == ["dwarf busy or resting"]
    assert [rule for rule, _ in oracle.broken_rules(company(), right[:3])] == ["coins left"]


def test_a_seed_always_gives_the_same_company():
    config = random_company(7)
    assert (config.team_size, config.dwarves[:2], len(config.pots)) == (2, ("Dvalinn", "Ginnarr"), 6)
    assert random_company(8).dwarves != config.dwarves
