"""How soon the fastest schedule is proven: python -m tests.benchmarks.best"""

from time import perf_counter

from tests.benchmarks.measuring import heading, percentile, show
from tests.simulations.gold.companies import company
from webapp.countdown import countdown
from webapp.simulations.chance import Chance
from webapp.simulations.gold.planning.best import improvements

COMPANIES, SECONDS = 250, 2


def small_company(chance, longest_trip):
    """5 to 10 pots, 25 to 40 missions, and 2 to 5 teams."""
    while True:
        pots = [(chance.between(1, 24), chance.between(1, longest_trip)) for _ in range(chance.between(5, 10))]
        config = company(dwarves=3 * chance.between(2, 5), pots=pots, rest_days=chance.between(0, 3))
        if 25 <= sum(config.trips()) <= 40:
            return config


def small():
    for longest_trip in (5, 10, 30, 300):
        heading(f"{COMPANIES} companies with trips of up to {longest_trip} days")
        chance, times, gaps = Chance(longest_trip), [], []
        for _ in range(COMPANIES):
            config, start = small_company(chance, longest_trip), perf_counter()
            *_, best = improvements(config, countdown(SECONDS))
            times.append(perf_counter() - start)
            gaps += [] if best.proven else [best.last_day / best.lower_bound - 1]
        show("Median", 1000 * percentile(times, 0.5), unit="ms")
        show("95th percentile", 1000 * percentile(times, 0.95), unit="ms")
        show(f"Not proven within {SECONDS} s", len(gaps), at_most=0)
        show("Widest gap left", 100.0 * max(gaps, default=0), unit="%")


def large():
    """Seeds from 100 on; the search was tuned on other companies."""
    heading("20 companies of 200 pots and 100 to 300 dwarves")
    times, proven = [], 0
    for chance in map(Chance, range(100, 120)):
        pots = [(chance.between(100, 2_000), chance.between(1, 30)) for _ in range(200)]
        config, start = company(dwarves=chance.between(100, 300), pots=pots), perf_counter()
        *_, best = improvements(config, countdown(10))
        times.append(perf_counter() - start)
        proven += best.proven
    show("Proven within 10 s", proven, at_least=20)
    show("Median", percentile(times, 0.5), unit="s")
    show("Slowest", max(times), unit="s")


if __name__ == "__main__":
    small()
    large()
