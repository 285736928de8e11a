"""The share of broken hatcheries and Lifes that get a diagnosis.

python -m tests.benchmarks.other_diagnoses [--misses] SOLUTION...
Each slip of a solution is run on every plan or world that is handed out. Outputs that are alike count once.
"""

import resource
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.broken import SOLUTIONS, build, read_sources, slip_variants
from tests.benchmarks.measuring import heading, show
from tests.exercises.hatchery.typing_in import keystrokes
from webapp.checking.verdicts import check
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.plans import make_test_plans
from webapp.exercises.life.judge import LifeJudge
from webapp.exercises.life.worlds import TEST_WORLDS
from webapp.formats.archives import File
from webapp.simulations.hatchery.config import make_config
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.world import BORDERS

SEEN_AT_A_GLANCE = {"crash", "stops-early"}


def run(command, folder, typed=""):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (200_000, 200_000))
    with (folder / "console").open("wb") as console, suppress(subprocess.TimeoutExpired):
        streams = {"input": typed.encode(), "stdout": console, "stderr": console}
        subprocess.run(command, cwd=folder, timeout=3, preexec_fn=limit, check=False, **streams)


def console_of(typed, command, folder):
    run(command, folder, typed)
    return (folder / "console").read_bytes()


def world_of(test, command, folder):
    (folder / "world.csv").write_text("".join(write_world(test.world)))
    (folder / "out.csv").write_bytes(b"")
    run([*command, "world.csv", "out.csv", str(test.steps), BORDERS[test.looping]], folder)
    return (folder / "out.csv").read_bytes()


def tests_for(solution):
    """Each exercise, with what gets a program's output for it. These Lifes know only Conway's rule."""
    if solution.startswith("life"):
        return [
            (LifeJudge(it.world, it.steps), partial(world_of, it)) for it in TEST_WORLDS.values() if it.rule == "B3/S23"
        ]
    config = make_config({})
    return [
        (HatcheryJudge(config, it), partial(console_of, keystrokes(config, it)))
        for it in make_test_plans(config).values()
    ]


def judged(exercise, output):
    return check(exercise, File("", len(output), lambda: output))


def measure(solution, folder):
    sources, tests = read_sources(SOLUTIONS / solution), tests_for(solution)
    slips = list(slip_variants(sources))
    right, *commands = build([sources, *(slip.sources for slip in slips)], folder / "built")
    assert all(judged(exercise, output_of(right, folder)).passes for exercise, output_of in tests)
    wrong, by_slip, unreadable = {}, defaultdict(list), set()
    for slip, command in zip(slips, commands, strict=True):
        for exercise, output_of in tests if command else ():
            result = judged(exercise, output := output_of(command, folder))
            if result.verdict == "mismatch" or "too small to hold" in result.message:
                # Consoles count as alike if the same cash was taken from them.
                wrong[exercise, result.headline, str(result.details.get("figures", output))] = result
                by_slip[slip.cause].append(result)
            elif not result.passes:
                unreadable.add(slip.cause)
    heading(solution)
    named = [result for result in wrong.values() if result.diagnosis]
    show(f"Of {len(wrong)} wrong outputs, named", 100 * len(named) / len(wrong), at_least=80, unit="%")
    if plain := sum(set(result.diagnosis) <= SEEN_AT_A_GLANCE for result in named):
        share = 100 * (len(named) - plain) / (len(wrong) - plain)
        show("  leaving out crashes and outputs that only stop", share, unit="%")
    found = sum(any(result.diagnosis for result in results) for results in by_slip.values())
    show(f"Of {len(by_slip)} slips that show, named on some test", 100 * found / len(by_slip), unit="%")
    show("Further slips that leave nothing to read", len(unreadable - by_slip.keys()))
    if "--misses" in sys.argv:
        for cause, results in by_slip.items():
            if missed := [result for result in results if not result.diagnosis]:
                print(f"    {len(missed)}/{len(results)} {cause}  {missed[0].message[-45:]}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if name != "--misses":
            with TemporaryDirectory() as scratch:
                measure(name, Path(scratch))
