"""How long a class's outputs take to check: python -m tests.benchmarks.checking"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.simulations.gold.student import CODES, FORMATS, fewest_trips_first, outputs
from webapp.checking.mistakes import Mistake
from webapp.resources import SAMPLES
from webapp.simulations.chance import Chance
from webapp.simulations.gold.checking import exercise
from webapp.simulations.gold.checking.mistakes import CATALOGUE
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


def measure(sample, folder):
    hand_in(read_config(sample.read_text(encoding="utf-8")), folder)

    def check(output):
        command = [sys.executable, "-m", "webapp", "check", sample, output, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

    assert len(check(folder)) == STUDENTS
    seconds = side_by_side({"one": lambda: check(folder / "1.txt"), "all": lambda: check(folder)})
    heading(f"{STUDENTS} outputs for {sample.name}")
    show("Start-up, with one output", seconds["one"], unit="s")
    show("The class, past that", seconds["all"] - seconds["one"], at_most=1, unit="s")


def with_fifty_mistakes(sample, folder):
    """Forty more that each lengthen a trip, a rest or a pot's pause, or change a load."""
    more = [
        Mistake(f"{rule}-{n}", "", "", rule, [way])
        for n in range(2, 12)
        for rule, way in {
            "trip_days": lambda usual, n=n: lambda config, pot: usual(config, pot) + (n if pot == n % 3 else 0),
            "dwarves_pause": lambda usual, n=n: lambda config: usual(config) + n,
            "pot_pause": lambda _, n=n: n,
            "load": lambda usual, n=n: lambda capacity, coins: usual(capacity, coins) + (coins == n),
        }.items()
    ]
    config, outputs = read_config(sample.read_text(encoding="utf-8")), [path.read_bytes() for path in folder.iterdir()]

    def judge_all(catalogue):
        with patch.object(exercise, "CATALOGUE", catalogue):
            return list(map(exercise.GoldExercise(config).judge, outputs))

    seconds = side_by_side({"usual": lambda: judge_all(CATALOGUE), "more": lambda: judge_all([*CATALOGUE, *more])})
    show(f"With {len(CATALOGUE) + len(more)} mistakes and their pairs", seconds["more"] / seconds["usual"])


if __name__ == "__main__":
    for name in ("seven_dwarves.txt", "copper_hill.toml"):
        with TemporaryDirectory() as scratch:
            measure(SAMPLES / "gold" / name, Path(scratch))
            with_fifty_mistakes(SAMPLES / "gold" / name, Path(scratch))
