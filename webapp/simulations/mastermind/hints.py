"""Suggests guesses by Knuth's minimax method. It uses only the scores so far, never the secret code."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.simulations.mastermind.rules import Code, Settings, Turn

Codes = NDArray[np.uint8]
"""An array with one row for each code, in ascending order."""

_SCORES = 36  # a score is encoded as 6 x black + (black + white)
_PAIRS_AT_ONCE = 250_000


class Hint(NamedTuple):
    """A suggested guess, with the number of codes that are still possible before it."""

    guess: Code
    codes_left: int
    at_worst: int  # the most codes that can remain possible after this guess


class Review(NamedTuple):
    """One turn of a finished game, with the number of codes possible after it and the hint for it."""

    turn: Turn
    codes_left: int
    hint: Hint  # as it was before the turn


@lru_cache(4096)
def best_guess(settings: Settings, turns: tuple[Turn, ...]) -> Hint:
    """Find the guess whose worst score leaves the fewest codes. Ties go to a possible code, then to the lowest."""
    codes, is_possible = _all_codes(settings), _possible_codes_mask(settings, turns)
    possible = codes[is_possible]
    tried = np.flatnonzero(_distinct_guesses_mask(codes, settings, turns))
    scorer, rows = _Scorer(possible, settings.colours), max(1, _PAIRS_AT_ONCE // len(possible))
    worst = np.concatenate([scorer.largest_groups(codes[tried[at : at + rows]]) for at in range(0, len(tried), rows)])
    best = int(np.argmin(2 * worst - is_possible[tried]))
    return Hint(tuple(codes[tried[best]].tolist()), len(possible), int(worst[best]))


def review(settings: Settings, turns: Sequence[Turn]) -> list[Review]:
    """For each turn, count the codes still possible after it, and find the guess that a hint would have suggested."""
    reviews = []
    for index, turn in enumerate(turns):
        codes_left = int(_possible_codes_mask(settings, turns[: index + 1]).sum())
        reviews.append(Review(turn, codes_left, best_guess(settings, tuple(turns[:index]))))
    return reviews


@cache
def _all_codes(settings: Settings) -> Codes:
    """Return every code that the settings allow, in ascending order."""
    colours = range(1, settings.colours + 1)
    codes = product(colours, repeat=settings.pegs) if settings.repeats else permutations(colours, settings.pegs)
    return np.array(list(codes), np.uint8)


def _possible_codes_mask(settings: Settings, turns: Sequence[Turn]) -> NDArray[np.bool_]:
    """Return a flag for each of all codes: whether it agrees with the scores of these turns."""
    guesses = np.array([turn.guess for turn in turns], np.uint8).reshape(-1, settings.pegs)
    scores = np.array([7 * black + white for _, (black, white) in turns]).reshape(-1, 1)
    fits: NDArray[np.bool_] = _Scorer(_all_codes(settings), settings.colours).scores(guesses) == scores
    return np.asarray(fits.all(axis=0))


def _distinct_guesses_mask(codes: Codes, settings: Settings, turns: Sequence[Turn]) -> NDArray[np.bool_]:
    """Return a flag for each code: whether it needs to be tried as a guess.

    Colours that were never guessed are interchangeable, so only codes that use them in ascending order are flagged.
    """
    unused = sorted(set(range(1, settings.colours + 1)).difference(*[turn.guess for turn in turns]))
    rank = np.zeros(settings.colours + 1, np.int8)
    rank[unused] = range(1, len(unused) + 1)
    highest_so_far = np.maximum.accumulate(rank[codes], axis=1)
    return np.asarray((np.diff(highest_so_far, axis=1, prepend=0) <= 1).all(axis=1))


class _Scorer:
    """Scores many guesses against many secret codes at once, by adding up precomputed rows for pegs and colours."""

    def __init__(self, secrets: Codes, colours: int) -> None:
        self._colours, pegs = np.arange(1, colours + 1, dtype=np.uint8), secrets.shape[1]
        in_place = np.ascontiguousarray(secrets.T)[:, None, :] == self._colours[None, :, None]
        self._black = in_place * np.uint8(6)
        self._shared = np.minimum(
            in_place.sum(axis=0, dtype=np.uint8)[:, None, :], np.arange(pegs + 1, dtype=np.uint8)[:, None]
        )

    def scores(self, guesses: Codes) -> Codes:
        """Score each guess (rows) against each secret code (columns), as the number 7 x black pegs + white pegs."""
        total = np.zeros((len(guesses), self._black.shape[2]), np.uint8)
        for rows, pegs in zip(self._black, guesses.T, strict=True):
            total += rows[pegs - 1]
        for rows, colour in zip(self._shared, self._colours, strict=True):
            total += rows[(guesses == colour).sum(axis=1)]
        return total

    def largest_groups(self, guesses: Codes) -> NDArray[np.intp]:
        """For each guess, count the largest group of secret codes that give it the same score."""
        slots = self.scores(guesses) + np.arange(len(guesses))[:, None] * _SCORES
        return np.asarray(np.bincount(slots.ravel(), minlength=len(guesses) * _SCORES).reshape(-1, _SCORES).max(axis=1))
