"""An animal's turn, also beside other commits: python -m tests.benchmarks.agents [COMMIT...]"""

import json
import os
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from statistics import median
from time import process_time

STEPS, ROUNDS = 60, 5


def turns():
    """Runs in a process of its own, on whichever commit is on the path."""
    from webapp.simulations.chance import Chance
    from webapp.simulations.life.animals import Agent
    from webapp.simulations.life.grid import Grid
    from webapp.simulations.life.world import World
    from webapp.web.life.samples import SAMPLE_WORLDS

    def scattered(count, wolves_percent, side):
        place = Chance(1).between
        agents = [Agent(int(n % 100 < wolves_percent), place(0, side - 1), place(0, side - 1)) for n in range(count)]
        return World(Grid.random_fill(side, side, 50, seed=1), agents=tuple(agents))

    worlds = {
        "The meadow": SAMPLE_WORLDS["meadow"].world,
        "1,000 on 324x324, a tenth wolves, sight 10": scattered(1_000, 10, 324),
        "300 wolves alone on 324x324, sight 10": scattered(300, 100, 324),
    }
    for name, world in worlds.items():
        seconds, count, digest = 0, 0, sha256()
        for _ in range(STEPS):
            bare, count, start = replace(world, agents=()), count + len(world.agents), process_time()
            world, middle = world.next(), process_time()
            bare.next()
            seconds += (middle - start) - (process_time() - middle)
            digest.update(world.to_bytes())
        yield name, (seconds / count, digest.hexdigest())


def measured_in(tree):
    command, environment = [sys.executable, "-P", __file__, "--measure"], os.environ | {"PYTHONPATH": str(tree)}
    return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def main():
    from tests.benchmarks.earlier import trees
    from tests.benchmarks.measuring import heading, show

    with trees() as all_trees:
        rounds = [{label: measured_in(tree) for label, tree in all_trees.items()} for _ in range(ROUNDS)]
    for name in rounds[0]["This tree"]:
        digests = {worlds[name][1] for each in rounds for worlds in each.values()}
        assert len(digests) == 1, "The commits play differently."
        heading(name)
        for label in all_trees:
            show(f"A turn, {label}", 1e6 * median(each[label][name][0] for each in rounds), unit="us")


if __name__ == "__main__":
    if "--measure" in sys.argv:
        print(json.dumps(dict(turns())))
    else:
        main()
