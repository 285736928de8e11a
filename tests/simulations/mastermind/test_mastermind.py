from collections import Counter, defaultdict
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sizes import examples
from webapp.formats.problems import Refusal
from webapp.simulations.mastermind.hints import best_guess, review
from webapp.simulations.mastermind.rules import Game, Settings, Turn, digits, score


def plain_score(secret, guess):
    """By crossing pegs off."""
    unmatched = [(a, b) for a, b in zip(secret, guess, strict=True) if a != b]
    spare, white = [a for a, _ in unmatched], 0
    for _, peg in unmatched:
        if peg in spare:
            spare.remove(peg)
            white += 1
    return len(secret) - len(unmatched), white


def codes_of(chosen):
    codes = product(range(1, chosen.colours + 1), repeat=chosen.pegs)
    return [code for code in codes if chosen.repeats or len(set(code)) == chosen.pegs]


def test_each_secret_peg_earns_at_most_one_peg():
    assert score((1, 2, 3, 4), (1, 1, 2, 2)) == (1, 1)
    codes = codes_of(Settings(pegs=4, colours=4, repeats=True))
    assert all(score(secret, guess) == plain_score(secret, guess) for secret in codes for guess in codes[::3])


@pytest.mark.parametrize(("repeats", "codes", "total"), [(True, 1_296, 5_801), (False, 360, 1_490)])
@pytest.mark.sample(1)
def test_the_hint_against_every_code(repeats, codes, total):
    chosen = Settings(repeats=repeats)

    def guesses_needed(secrets, turns):
        guess, groups = best_guess(chosen, turns).guess, defaultdict(list)
        assert best_guess(chosen, turns).codes_left == len(secrets)
        for secret in secrets:
            groups[plain_score(secret, guess)].append(secret)
        needed = [len(turns) + 1] * len(groups.pop((4, 0), []))
        for scored, group in groups.items():
            needed += guesses_needed(group, (*turns, Turn(guess, scored)))
        return needed

    needed = guesses_needed(codes_of(chosen), ())
    assert (len(needed), sum(needed), max(needed)) == (codes, total, 5)


@examples(40)
@given(st.sampled_from([(3, 5, True), (3, 7, False), (4, 4, True), (5, 3, True), (5, 5, False)]), st.data())
def test_the_hint_after_any_guesses_is_that_of_a_plain_minimax(size, data):
    chosen = Settings(pegs=size[0], colours=size[1], repeats=size[2])
    codes = codes_of(chosen)
    secret, *guesses = data.draw(st.lists(st.sampled_from(codes), min_size=1, max_size=4))
    turns = tuple(Turn(guess, plain_score(secret, guess)) for guess in guesses)
    possible = [code for code in codes if all(plain_score(code, guess) == scored for guess, scored in turns)]
    worst = {guess: max(Counter(plain_score(code, guess) for code in possible).values()) for guess in codes}
    best = min(codes, key=lambda guess: (worst[guess], guess not in possible, guess))
    assert best_guess(chosen, turns) == (best, len(possible), worst[best])
    assert [each.codes_left for each in review(chosen, turns)][-1:] == [len(possible)][: len(turns)]


@pytest.mark.parametrize(
    ("guess", "cause"), [("1123", "red is used 2 times"), ("12_4", "Fill all 4"), ("1237", "from 1 to 6")]
)
def test_a_bad_guess_costs_no_turn(guess, cause):
    game = Game(Settings(), seed=1)
    with pytest.raises(Refusal, match=cause):
        game.play(guess)
    assert game.status() == "Guess 1 of 10."


def test_ten_wrong_guesses_lose_and_only_then_is_the_code_shown():
    game = Game(Settings(), seed=1)
    for _ in range(10):
        assert (game.outcome, game.revealed) == (None, None)
        game.play("6543")
    assert game.outcome == "lost"
    again = Game(Settings(), seed=1)
    again.play(digits(game.revealed))
    assert again.status() == "Game over: you won in 1 guess."
