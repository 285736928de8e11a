"""How long a class's outputs take to check: python -m tests.benchmarks.checking [COMMIT]"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.broken import broken_outputs
from tests.benchmarks.earlier import trees
from tests.benchmarks.measuring import heading, show, side_by_side
from tests.simulations.gold.student import CODES, FORMATS, fewest_trips_first, outputs
from webapp.resources import SAMPLES
from webapp.simulations.chance import Chance
from webapp.simulations.gold.reading import read_config

STUDENTS = 200


def hand_in(config, folder):
    """A third right, a few with other dwarves, the rest with one to three mistakes; half are transcripts."""
    chance = Chance(1)
    for student in range(STUDENTS):
        mistakes = chance.shuffled(CODES)[: (0, 0, 1, 1, 2, 3)[chance.between(0, 5)]]
        options = {"pick": fewest_trips_first} if student % 10 == 0 else {}
        text = outputs(config, *mistakes, **options)[FORMATS[student % 2]]
        (folder / f"{student}.txt").write_bytes(text.encode(("utf-8", "utf-16", "cp850")[student % 3], "replace"))


def hand_in_broken(config, folder, right_share, longest):
    """What the beginners' solutions wrote with one natural bug, each drawn at most once. The others are right."""
    chance, right = Chance(1), outputs(config)
    pool = [
        each.output
        for name in ("java_classes", "python_lists")
        for each in broken_outputs(name, with_slips=False)
        if each.kind == "bug"
        and read_config(each.config).dwarves == config.dwarves
        and each.output not in right.values()
        and len(each.output) <= longest
    ]
    wrong = chance.shuffled(pool)[: round(STUDENTS * (1 - right_share))]
    for student in range(STUDENTS):
        text = wrong[student] if student < len(wrong) else right[FORMATS[student % 2]]
        (folder / f"{student}.txt").write_bytes(text.encode(("utf-8", "utf-16", "cp850")[student % 3], "replace"))
    (folder / "1.txt").write_text(right["report"], encoding="utf-8")


def measure(title, sample, fill, folder, rivals):
    fill(read_config(sample.read_text(encoding="utf-8")), folder)

    def check(tree, output):
        command = [sys.executable, "-m", "webapp", "check", sample, output, "--json"]
        return json.loads(subprocess.run(command, cwd=tree, capture_output=True, check=False).stdout)

    assert all(len(check(tree, folder)) == STUDENTS for tree in rivals.values())
    outputs = {"one": folder / "1.txt", "all": folder}
    seconds = side_by_side(
        {(name, many): partial(check, tree, outputs[many]) for name, tree in rivals.items() for many in outputs}
    )
    heading(f"{STUDENTS} outputs for {sample.name}: {title}")
    for name in rivals:
        show(f"{name}: start-up, with one output", seconds[name, "one"], unit="s")
        show(f"{name}: the class, past that", seconds[name, "all"] - seconds[name, "one"], at_most=1, unit="s")


CLASSES = [
    ("the commonest mistakes", "seven_dwarves.txt", hand_in),
    ("the commonest mistakes", "copper_hill.toml", hand_in),
    ("half with a natural bug", "seven_dwarves.txt", partial(hand_in_broken, right_share=0.5, longest=7_000)),
    (
        "all with a natural bug, endless runs too",
        "seven_dwarves.txt",
        partial(hand_in_broken, right_share=0, longest=10**6),
    ),
]

if __name__ == "__main__":
    for title, name, fill in CLASSES:
        with TemporaryDirectory() as scratch, trees() as rivals:
            measure(title, SAMPLES / "gold" / name, fill, Path(scratch), rivals)
