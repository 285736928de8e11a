from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from webapp.formats.problems import Refusal
from webapp.simulations.over_under.rules import CASH_OUT, MAX_ROLLS, WAYS, Game, Settings, gain, ways_to_win

THROWS = list(product(range(1, 7), repeat=2))


@pytest.mark.parametrize(
    ("bet", "wins", "pays"), [("under", range(2, 7), 1), ("seven", [7], 4), ("over", range(8, 13), 1)]
)
def test_the_payouts_over_all_36_outcomes(bet, wins, pays):
    gains = [gain(Settings(), bet, 10, dice) for dice in THROWS]
    assert gains == [10 * pays if sum(dice) in wins else -10 for dice in THROWS]
    assert ways_to_win(bet) == sum(each > 0 for each in gains)
    assert Settings().house_keeps(bet) == Fraction(-sum(gains), 360) == Fraction(1, 6)


def test_five_to_one_on_seven_is_fair():
    assert sum(gain(Settings(seven_pays=5), "seven", 1, dice) for dice in THROWS) == 0
    assert Counter(map(sum, THROWS)) == WAYS


def test_a_long_game_adds_up_rolls_every_throw_about_as_often_and_ends():
    game = Game(Settings(balance="10,000"), seed=3)
    while not game.outcome:
        game.play(["over", "1"])
    assert (len(game.rolls), game.balance) == (MAX_ROLLS, 10_000 + sum(roll.gain for roll in game.rolls))
    counts = Counter(roll.dice for roll in game.rolls)
    assert sum((counts[dice] - MAX_ROLLS / 36) ** 2 / (MAX_ROLLS / 36) for dice in THROWS) < 67  # chi-squared, 0.1%


@pytest.mark.parametrize("move", [["under", "0"], ["under", "101"], ["under", "1.5"], ["under", "-5"], ["eight", "1"]])
def test_a_bad_bet_changes_nothing_not_even_the_next_roll(move):
    game, twin = Game(Settings(), seed=1), Game(Settings(), seed=1)
    with pytest.raises(Refusal, match="Expected"):
        game.play(move)
    for each in (game, twin):
        each.play(["seven", " 10 "])
    assert game.rolls == twin.rolls


def test_the_game_ends_broke_or_on_cashing_out():
    outcomes = set()
    for seed in range(9):
        game = Game(Settings(), seed)
        game.play(["under", "100"])
        if not game.outcome:
            game.play(CASH_OUT)
        outcomes.add((game.outcome, game.balance))
    assert outcomes == {("lost", 0), ("won", 200)}
