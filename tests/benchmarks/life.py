"""Life beside Golly's QuickLife, and the cost of agents: python -m tests.benchmarks.life (needs bgolly)"""

import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import heading, show, side_by_side
from webapp.simulations.chance import Chance
from webapp.simulations.life.animals import Agent
from webapp.simulations.life.files.rle import write_rle
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import World


def stepping(world, steps):
    def run():
        now = world
        for _ in range(steps):
            now = now.next()
        return now

    return run


def golly(path, steps, *flags):
    """The words of each line that bgolly prints after its clock."""
    command = ["bgolly", "-a", "QuickLife", "-b", *flags, "-m", str(steps), "-i", str(steps), path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [line.split() for line in lines if line[:1].isdigit()]


def golly_seconds(path, steps):
    """By its own clock, without loading the file or counting the population."""
    first, *_, last = golly(path, steps, "-q")
    return float(last[0]) - float(first[0])


def beside_golly(side, steps, goal, rule, folder):
    world = World(Grid.random_fill(side, side, 50, seed=1), read_rule(rule), looping=True)
    text, torus, plane = "".join(write_rle(world)), folder / "torus.rle", folder / "plane.rle"
    torus.write_text(text)
    plane.write_text(text.replace(f":T{side},{side}", ""))
    assert golly(torus, steps)[-1][-1] == f"{stepping(world, steps)().grid.population:,}"
    rounds = [
        (side_by_side({"": stepping(world, steps)}, 1)[""], golly_seconds(torus, steps), golly_seconds(plane, steps))
        for _ in range(9)
    ]
    ours, on_torus, on_plane = map(median, zip(*rounds, strict=True))
    heading(f"{rule}, {side}x{side}, {steps} steps from a 50% soup")
    show("Ours, a step", 1000 * ours / steps, unit="ms")
    show("Against QuickLife on the same torus", on_torus / ours, at_least=goal, unit="x")
    show("Against QuickLife on its unbounded plane", on_plane / ours, unit="x")


def with_agents(count, side):
    chance = Chance(1)
    agents = [Agent(int(n % 10 == 0), chance.between(0, side - 1), chance.between(0, side - 1)) for n in range(count)]
    return World(Grid.random_fill(side, side, 50, seed=1), agents=tuple(agents))


def agents():
    worlds = {1_000: with_agents(1_000, 324), 10_000: with_agents(10_000, 1024), "crowded": with_agents(10_000, 324)}
    bare = {f"bare {name}": replace(world, agents=()) for name, world in worlds.items()}
    seconds = side_by_side({name: stepping(world, 5) for name, world in (worlds | bare).items()}, 15)
    cost = {name: (seconds[name] - seconds[f"bare {name}"]) / 5 for name in worlds}
    heading("The agents' part of a step, a tenth of them wolves")
    show("1,000 on 324x324", 1000 * cost[1_000], unit="ms")
    show("10,000 on 1024x1024, as dense", cost[10_000] / cost[1_000], at_most=12, unit="x")
    show("10,000 on 324x324, ten times as dense", cost["crowded"] / cost[1_000], at_most=12, unit="x")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for each in ("B3/S23", "B357/S1358"):
            beside_golly(1024, 500, 5, each, Path(scratch))
            beside_golly(4096, 100, 3, each, Path(scratch))
    agents()
