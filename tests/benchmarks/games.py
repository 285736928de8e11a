"""Mastermind's hint, and Go Fish's two levels against each other: python -m tests.benchmarks.games"""

from collections import Counter
from itertools import product
from time import perf_counter

from tests.benchmarks.measuring import heading, show
from webapp.simulations.go_fish import rules as go_fish
from webapp.simulations.go_fish.players import STRATEGIES
from webapp.simulations.mastermind import hints
from webapp.simulations.mastermind.rules import Settings, Turn, score

GAMES = 2_000


def slowest_hint(settings, openings):
    """Before any guess, and after each opening with every score that it can get. Nothing is cached."""
    codes = list(product(range(1, settings.colours + 1), repeat=settings.pegs))
    codes = [code for code in codes if settings.repeats or len(set(code)) == len(code)]
    histories = {tuple(Turn(guess, score(code, guess)) for guess in opening) for opening in openings for code in codes}
    times = []
    for turns in [(), *histories]:
        hints._all_codes.cache_clear()
        start = perf_counter()
        hints.best_guess.__wrapped__(settings, turns)
        times.append(perf_counter() - start)
    return 1000 * max(times)


def duel(seed):
    """They take turns at going first."""
    first, second = ("sharp", "easy") if seed % 2 else ("easy", "sharp")
    game = go_fish.Game(go_fish.Settings(opponents=1, level=second), seed)
    while not game.outcome:
        game.play(game.choose_question(STRATEGIES[first]))
    return first if game.outcome == "won" else second


if __name__ == "__main__":
    heading("The slowest hint")
    show("4 pegs, 6 colours", slowest_hint(Settings(), [[(1, 2, 3, 4)]]), at_most=200, unit="ms")
    wide = [[(1, 1, 1, 1, 1)], [(1, 1, 2, 2, 3)], [(1, 2, 3, 4, 5)], [(1, 2, 3, 4, 5), (1, 2, 6, 7, 8)]]
    show(
        "5 pegs, 8 colours, repeats",
        slowest_hint(Settings(pegs=5, colours=8, repeats=True), wide),
        at_most=2000,
        unit="ms",
    )
    heading(f"{GAMES:,} two-player games of Go Fish")
    show("Sharp beats Easy", 100 * Counter(map(duel, range(GAMES)))["sharp"] / GAMES, unit="%")
