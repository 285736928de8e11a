"""The Mastermind exercise scores as the game does, and reads many wordings."""

import pytest

from tests.exercises.kit_parts import missing_fact
from tests.sizes import size
from webapp.exercises.mastermind.exercise import EXERCISE
from webapp.formats.problems import Refusal
from webapp.simulations.mastermind.rules import score


def console(game, wording, won="You won!", lost="You did not win."):
    lines = []
    for turn, guess in enumerate(game.guesses[:10], 1):
        black, white = score(tuple(game.code), tuple(guess))
        lines.append(wording.format(turn=turn, guess=guess, black=black, white=white))
        if guess == game.code:
            return "\n".join([*lines, won])
    return "\n".join([*lines, lost])


@pytest.mark.parametrize(
    "wording",
    [
        "{black} black, {white} white",
        "Guess {turn} {black} black {white} white",
        "Turn {turn} black: {black} white: {white}",
        "Guess {turn}: {guess} -> White pegs = {white}, black pegs = {black}",
        "You have {black} black peg(s) and {white} white peg(s), {turn} guesses used",
        "{turn} tries used, a few left to win or to lose. Guess: {black} black, {white} white",
        "{black} blacks {white} whites {turn} of 10",
        "Guess {turn}\nBlack: {black}\nWhite: {white}",
        "{white} white pegs\r\n{black} black pegs\r",
    ],
)
def test_a_right_game_passes_in_any_wording(wording):
    for game in (game for seed in range(size(10, 200)) for game in EXERCISE.cases(seed).values()):
        assert EXERCISE.judge_text(game, console(game, wording)).passes
        assert missing_fact(EXERCISE.right_outputs(game)[0], console(game, wording)) is None


def test_scores_on_two_lines_are_judged_unless_a_count_is_left_over():
    game = next(iter(EXERCISE.cases(1).values()))
    assert EXERCISE.judge_text(game, console(game, "Black: {white}\nWhite: {black}")).verdict == "mismatch"
    text = console(game, "Black: {black}\nWhite: {white}")
    assert EXERCISE.judge_text(game, text.replace("Black: 0\n", "")).verdict == "unreadable"


def test_every_seed_shows_the_extra_peg_in_both_its_forms():
    for games in (EXERCISE.cases(seed).values() for seed in range(size(50, 2_000))):
        turns = [(game.code, guess) for game in games for guess in game.guesses[: game.guesses.index(game.code)]]
        for pairs in turns, [(guess, code) for code, guess in turns]:
            assert any(sum(peg in code for peg in guess) != sum(score(code, guess)) for code, guess in pairs)


def test_a_win_that_is_also_called_a_loss_is_told_so():
    game = next(iter(EXERCISE.cases(1).values()))
    result = EXERCISE.judge_text(game, console(game, "{black} black, {white} white", won="You won\nYou lost"))
    assert (result.verdict, "says that it is lost" in result.message) == ("mismatch", True)


def test_scores_in_other_words_are_in_doubt_and_not_wrong():
    game = next(iter(EXERCISE.cases(1).values()))
    result = EXERCISE.judge_text(game, console(game, "{black} noirs, {white} blancs"))
    assert (result.verdict, result.doubts) == ("unreadable", list(EXERCISE.aspects))


@pytest.mark.parametrize("text", ["", "1234", "1234 1111", "1234 123 1234", "1237 1237"])
def test_a_file_that_is_no_whole_game_is_refused(text):
    with pytest.raises(Refusal, match="a whole game, each as 4 digits from 1 to 6"):
        EXERCISE.read_case(text, print)
