"""Knuth's minimax guess. It knows only the scores so far, never the secret."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.simulations.mastermind.rules import Code, Settings, Turn

Codes = NDArray[np.uint8]
"""A row for each code, lowest first."""

_SCORES = 36  # a score is 6 x black + the pegs of either kind
_PAIRS_AT_ONCE = 250_000


class Hint(NamedTuple):
    guess: Code
    codes_left: int
    at_worst: int  # what the guess can leave


class Review(NamedTuple):
    turn: Turn
    codes_left: int
    hint: Hint  # as it was before the turn


@lru_cache(4096)
def hint(settings: Settings, turns: tuple[Turn, ...]) -> Hint:
    """The guess whose worst score leaves the fewest codes. Ties go to a possible code, then to the lowest."""
    codes, is_possible = _all_codes(settings), _possible(settings, turns)
    possible = codes[is_possible]
    tried = np.flatnonzero(_stands_for_its_kind(codes, settings, turns))
    scorer, rows = _Scorer(possible, settings.colours), max(1, _PAIRS_AT_ONCE // len(possible))
    worst = np.concatenate([scorer.largest_groups(codes[tried[at : at + rows]]) for at in range(0, len(tried), rows)])
    best = int(np.argmin(2 * worst - is_possible[tried]))
    return Hint(tuple(codes[tried[best]].tolist()), len(possible), int(worst[best]))


def review(settings: Settings, turns: Sequence[Turn]) -> list[Review]:
    return [
        Review(turn, int(_possible(settings, turns[: place + 1]).sum()), hint(settings, tuple(turns[:place])))
        for place, turn in enumerate(turns)
    ]


@cache
def _all_codes(settings: Settings) -> Codes:
    colours = range(1, settings.colours + 1)
    codes = product(colours, repeat=settings.pegs) if settings.repeats else permutations(colours, settings.pegs)
    return np.array(list(codes), np.uint8)


def _possible(settings: Settings, turns: Sequence[Turn]) -> NDArray[np.bool_]:
    guesses = np.array([turn.guess for turn in turns], np.uint8).reshape(-1, settings.pegs)
    scores = np.array([7 * black + white for _, (black, white) in turns]).reshape(-1, 1)
    fits: NDArray[np.bool_] = _Scorer(_all_codes(settings), settings.colours).scores(guesses) == scores
    return np.asarray(fits.all(axis=0))


def _stands_for_its_kind(codes: Codes, settings: Settings, turns: Sequence[Turn]) -> NDArray[np.bool_]:
    """Colours that were never guessed are alike, so only codes that bring them in lowest first are tried."""
    unused = sorted(set(range(1, settings.colours + 1)).difference(*[turn.guess for turn in turns]))
    rank = np.zeros(settings.colours + 1, np.int8)
    rank[unused] = range(1, len(unused) + 1)
    highest_so_far = np.maximum.accumulate(rank[codes], axis=1)
    return np.asarray((np.diff(highest_so_far, axis=1, prepend=0) <= 1).all(axis=1))


class _Scorer:
    """A guess's scores against all the secrets are a sum of rows: one for each of its pegs, and one for each colour."""

    def __init__(self, secrets: Codes, colours: int) -> None:
        self._colours, pegs = np.arange(1, colours + 1, dtype=np.uint8), secrets.shape[1]
        in_place = np.ascontiguousarray(secrets.T)[:, None, :] == self._colours[None, :, None]
        self._black = in_place * np.uint8(6)
        self._shared = np.minimum(
            in_place.sum(axis=0, dtype=np.uint8)[:, None, :], np.arange(pegs + 1, dtype=np.uint8)[:, None]
        )

    def scores(self, guesses: Codes) -> Codes:
        total = np.zeros((len(guesses), self._black.shape[2]), np.uint8)
        for rows, pegs in zip(self._black, guesses.T, strict=True):
            total += rows[pegs - 1]
        for rows, colour in zip(self._shared, self._colours, strict=True):
            total += rows[(guesses == colour).sum(axis=1)]
        return total

    def largest_groups(self, guesses: Codes) -> NDArray[np.intp]:
        slots = self.scores(guesses) + np.arange(len(guesses))[:, None] * _SCORES
        return np.asarray(np.bincount(slots.ravel(), minlength=len(guesses) * _SCORES).reshape(-1, _SCORES).max(axis=1))
