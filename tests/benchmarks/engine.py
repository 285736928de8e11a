"""The Gold Fetchers engine beside SimPy, and how its cost grows: python -m tests.benchmarks.engine"""

import tracemalloc

from tests.benchmarks import simpy_model
from tests.benchmarks.measuring import heading, show, side_by_side
from tests.simulations.gold.companies import company
from tests.simulations.gold.oracle import trips_of
from webapp.simulations.chance import Chance
from webapp.simulations.gold.shortcut import last_day, simulate
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary


def large(dwarves=1_000, pots=200, stretch=1):
    chance = Chance(1)
    drawn = [(chance.between(100, 2_000), stretch * chance.between(1, 30)) for _ in range(pots)]
    return company(dwarves=dwarves, pots=drawn)


def beside_simpy(title, config, *, has_goals):
    heading(f"{title}: {sum(config.trips()):,} missions, {last_day(config):,} days")
    assert simpy_model.idiomatic(config) == simpy_model.lean(config) == trips_of(simulate(config))
    rivals = {
        "SimPy, idiomatic": lambda: simpy_model.idiomatic(config),
        "SimPy, tuned by hand": lambda: simpy_model.lean(config),
        "Full run": lambda: simulate(config),
        "Sweep row": lambda: last_day(config),
    }
    seconds = side_by_side(rivals)
    for name in rivals:
        show(name, 1000 * seconds[name], unit="ms")
    for name, goal in (("Full run", 25), ("Sweep row", 100)):
        ratio = seconds["SimPy, idiomatic"] / seconds[name]
        show(f"{name} against idiomatic SimPy", ratio, at_least=goal if has_goals else None, unit="x")
        show(f"{name} against tuned SimPy", seconds["SimPy, tuned by hand"] / seconds[name], unit="x")


def ready_to_show(config):
    """A run with every index that its pages use."""
    schedule = simulate(config)
    return schedule, Summary(schedule), Snapshot(schedule, 0)


def peak_bytes(config):
    tracemalloc.start()
    ready_to_show(config)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth():
    one, ten, slow = large(), large(10_000, 2_000), large(stretch=300)
    heading(f"Ten times the company: {sum(ten.trips()) / sum(one.trips()):.1f} times the missions")
    seconds = side_by_side({config: lambda config=config: ready_to_show(config) for config in (one, ten, slow)}, 5)
    show("The company, with its indexes", 1000 * seconds[one], unit="ms")
    show("Its peak memory", (memory := peak_bytes(one)) / 2**20, unit="MB")
    show("Ten times the company: time", seconds[ten] / seconds[one], at_most=11, unit="x")
    show("Ten times the company: peak memory", peak_bytes(ten) / memory, at_most=11, unit="x")
    show("Trips 300 times as long: time", seconds[slow] / seconds[one], at_most=1.2, unit="x")


if __name__ == "__main__":
    beside_simpy("1,000 dwarves, 200 pots", large(), has_goals=True)
    beside_simpy("100 dwarves, 200 pots", large(dwarves=100), has_goals=False)
    growth()
