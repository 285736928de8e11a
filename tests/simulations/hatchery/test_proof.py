"""The adviser says "proven" only of the best plan."""

from itertools import count
from pathlib import Path
from random import Random

import pytest
from highspy import Highs, HighsModelStatus
from hypothesis import given

from tests.simulations.hatchery import brute_force, oracle
from tests.sizes import examples, size
from webapp.formats.amounts import pounds
from webapp.simulations.hatchery.adviser import advise, best_play
from webapp.simulations.hatchery.config import make_config, read_config
from webapp.simulations.hatchery.game import Game, play_plan_file

CASES = Path(__file__).parent / "cases"


def steps(allowed):
    """A clock that runs out after so many looks, whatever the machine's speed."""
    looks = count()
    return lambda: allowed - next(looks)


@examples(25)
@given(oracle.hatcheries())
def test_the_quick_brute_force_agrees_with_the_plain_one(config):
    assert brute_force.best_profit(config) == oracle.best_profit(config, 1)


@pytest.mark.parametrize("kind", brute_force.KINDS)
def test_the_adviser_proves_what_brute_force_finds(kind):
    for seed in range(size(3, 15)):
        config = brute_force.seeded(kind, seed)
        quarter, proven = advise(Game(config), (), steps(20_000))
        found = (quarter.shortfalls, quarter.profit_after_all_dues, proven)
        assert found == ([], brute_force.best_profit(config), True), f"seed {seed}"


def test_the_best_of_thousands_of_fish_is_found():
    config = read_config((CASES / "not_the_best.toml").read_text(encoding="utf-8"))
    known = play_plan_file(config, (CASES / "not_the_best_plan.toml").read_text(encoding="utf-8"))
    game, proven = best_play(config, steps(20_000))
    assert (game.cash, pounds(game.cash), proven) == (known.cash, "£1,001,939,558.76", True)


def test_the_proof_does_not_rest_on_the_solver(monkeypatch):
    chance, true_solution = Random(1), Highs.getSolution
    statuses = [HighsModelStatus.kOptimal, HighsModelStatus.kInfeasible, HighsModelStatus.kUnknown]

    def spoilt_solution(highs):
        solution = true_solution(highs)
        solution.row_dual = [weight * chance.uniform(-1, 3) for weight in solution.row_dual]
        solution.col_value = [round(value * chance.random()) for value in solution.col_value]
        return solution

    monkeypatch.setattr(Highs, "getSolution", spoilt_solution)
    monkeypatch.setattr(Highs, "getModelStatus", lambda _: chance.choice(statuses))
    for seed in range(5):
        config = make_config(brute_force.ordinary(brute_force.Dice(seed), [20, 12]))
        quarter, proven = advise(Game(config), (), steps(20_000))
        assert (quarter.profit_after_all_dues, proven) == (brute_force.best_profit(config), True)


def test_a_search_cut_short_gives_a_plan_that_fits_but_is_not_proven():
    quarter, proven = advise(Game(make_config({})), (), steps(0))
    assert (quarter.shortfalls, quarter.profit > 0, proven) == ([], True, False)
