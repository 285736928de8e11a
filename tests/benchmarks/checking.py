"""How long a class's outputs take to check: python -m tests.benchmarks.checking [COMMIT]"""

import json
import resource
import subprocess
import sys
from functools import partial
from itertools import count, islice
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


def with_common_mistakes(config):
    """Yield outputs without end. A third are right, a few pick other dwarves, and the rest have 1 to 3 mistakes."""
    chance = Chance(1)
    for student in count():
        mistakes = chance.shuffled(CODES)[: (0, 0, 1, 1, 2, 3)[chance.between(0, 5)]]
        options = {"pick": fewest_trips_first} if student % 10 == 0 else {}
        yield outputs(config, *mistakes, **options)[FORMATS[student % 2]]


def with_natural_bugs(config, share=1, longest=10**6):
    """Yield what the beginners' solutions wrote with one natural bug, for this share of a class. The rest is right."""
    right = outputs(config)
    pool = [
        each.output
        for name in ("java_classes", "python_lists")
        for each in broken_outputs(name, with_slips=False)
        if read_config(each.config).dwarves == config.dwarves
        and each.output not in right.values()
        and len(each.output) <= longest
    ]
    wrong = Chance(1).shuffled(pool)[: None if share == 1 else round(STUDENTS * share)]
    for student in count():
        yield wrong[student] if student < len(wrong) else right[FORMATS[student % 2]]


def all_different(write_outputs, config):
    """Yield only the outputs that have not come before, so that no result can be used twice."""
    seen = set()
    for text in islice(write_outputs(config), 20 * STUDENTS):
        if text not in seen:
            seen.add(text)
            yield text


def hand_in(config, write_outputs, folder):
    """Save a class's outputs in three encodings. The file 1.txt is right, and measures the start-up."""
    for student, text in enumerate(islice(write_outputs(config), STUDENTS)):
        (folder / f"{student}.txt").write_bytes(text.encode(("utf-8", "utf-16", "cp850")[student % 3], "replace"))
    (folder / "1.txt").write_text(outputs(config)["report"], encoding="utf-8")


def children_cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(title, sample, write_outputs, folder, rivals):
    hand_in(read_config(sample.read_text(encoding="utf-8")), write_outputs, folder)
    students = len(list(folder.iterdir()))

    def check(tree, output):
        command = [sys.executable, "-m", "webapp", "check", sample, output, "--json"]
        return json.loads(subprocess.run(command, cwd=tree, capture_output=True, check=False).stdout)

    assert all(len(check(tree, folder)) == students for tree in rivals.values())
    paths = {"one": folder / "1.txt", "all": folder}
    seconds = side_by_side(
        {(name, many): partial(check, tree, paths[many]) for name, tree in rivals.items() for many in paths},
        clock=children_cpu_seconds,
    )
    past_start_up = {name: seconds[name, "all"] - seconds[name, "one"] for name in rivals}
    heading(f"CPU time of {students} outputs for {sample.name}: {title}")
    for name in rivals:
        show(f"{name}: start-up, with one output", seconds[name, "one"], unit="s")
        show(f"{name}: the class, past that", past_start_up[name], at_most=1, unit="s")
    for name in list(rivals)[1:]:
        show(f"This tree's share of {name}'s time", past_start_up["This tree"] / past_start_up[name])


CLASSES = [
    ("the commonest mistakes", "seven_dwarves.txt", with_common_mistakes),
    ("the commonest mistakes", "copper_hill.toml", with_common_mistakes),
    ("half with a natural bug", "seven_dwarves.txt", partial(with_natural_bugs, share=0.5, longest=7_000)),
    ("all with a natural bug, endless runs too", "seven_dwarves.txt", with_natural_bugs),
    ("the commonest mistakes, no two alike", "copper_hill.toml", partial(all_different, with_common_mistakes)),
    ("natural bugs, no two alike", "seven_dwarves.txt", partial(all_different, with_natural_bugs)),
]

if __name__ == "__main__":
    for title, name, write_outputs in CLASSES:
        with TemporaryDirectory() as scratch, trees() as rivals:
            measure(title, SAMPLES / "gold" / name, write_outputs, Path(scratch), rivals)
