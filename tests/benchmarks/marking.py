"""Testing and marking real Java programs: python -m tests.benchmarks.marking [test] [grade]"""

import json
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.classes import bugs, canvas, marks_in, project, written
from tests.exercises.gold.checks import zip_of
from webapp.exercises.gold import suite
from webapp.simulations.chance import Chance
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reading import read_config

OURS = [sys.executable, "-m", "webapp"]
SEED = 1
# A folder at a time on each core. It gives up on a program at its first time-out, and judges nothing.
LOOP = """ls -d work/* | xargs -P "$(nproc)" -I{} sh -c 'cd {} && javac *.java && for config in ../../configs/*; do
  ulimit -f 10000; timeout 5 java Project3 $config output.txt >printed.txt </dev/null; [ $? != 124 ] || break; done'"""


def shell_loop(folder, work):
    configs = suite.configs(SEED, {}).values()
    written(folder / "configs", {str(number): write_course_format(config) for number, config in enumerate(configs)})
    for student, files in work.items():
        written(folder / "work" / student, files)
    return partial(subprocess.run, LOOP, shell=True, cwd=folder, capture_output=True, check=False)


def tested(folder):
    return json.loads(
        subprocess.run([*OURS, "test", folder, "--no-lines", "--json"], capture_output=True, check=False).stdout
    )


def measure_test(folder):
    heading("goldfetchers test")
    loop = shell_loop(folder, {"right": project("java_classes")})
    right = written(folder / "right", project("java_classes"))
    assert tested(right)["verdict"] == "pass"
    seconds = side_by_side({"ours": lambda: tested(right), "loop": loop}, rounds=5)
    show("A right solution", seconds["ours"], at_most=5, unit="s")
    show("  against the shell loop", seconds["ours"] / seconds["loop"], unit="×")
    times, sizes = [], []
    for cause in bugs("java_statuses"):
        start = perf_counter()
        if smallest := tested(written(folder / "broken", project("java_statuses", cause)))["smallest"]:
            times.append(perf_counter() - start)
            sizes.append(len(read_config(smallest["config"]).dwarves))
    show(f"{len(times)} of {len(bugs('java_statuses'))} bugs fail, and are shrunk in a median", median(times), unit="s")
    show("  at worst", max(times), at_most=15, unit="s")
    show("  to a median of so many dwarves", median(sizes))


def a_class(size):
    """Half are right. One in twenty doesn't compile, and the others have a natural bug each."""
    causes = iter(Chance(SEED).shuffled(list(bugs("java_classes"))))
    work = {f"s{n:03}": project("java_classes", next(causes) if n % 2 else None) for n in range(size)}
    return {
        name: files | ({"Team.java": "class"} if name.endswith(("19", "39", "59", "79", "99")) else {})
        for name, files in work.items()
    }


def graded(folder, size):
    """The seconds, and the peak memory of the command's own process."""
    written(folder, {"class.zip": zip_of(canvas(a_class(size)))})
    command = [*OURS, "grade", folder / "class.zip", "--out", folder / f"marks{size}", "--seed", str(SEED)]
    start, memory = perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            memory = max(memory, process.memory_info().rss)
            process.wait(0.2)
    assert len(marks_in(folder / f"marks{size}")) == size
    return perf_counter() - start, memory / 2**20


def measure_grade(folder):
    heading("goldfetchers grade")
    (_, small), (seconds, large) = graded(folder, 30), graded(folder, 120)
    print(" ", dict(Counter(row["status"] for row in marks_in(folder / "marks120").values())))
    show("120 submissions", seconds, at_most=240, unit="s")
    loop = side_by_side({"loop": shell_loop(folder, a_class(120))}, rounds=1)["loop"]
    show("  against the shell loop", seconds / loop, unit="×")
    show("Memory with 30", small, unit="MB")
    show("Memory with 120", large, unit="MB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("test", "grade"):
        with TemporaryDirectory() as scratch:
            {"test": measure_test, "grade": measure_grade}[part](Path(scratch))
