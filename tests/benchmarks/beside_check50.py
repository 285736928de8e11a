"""`test` beside check50, on one right Python program: python -m tests.benchmarks.beside_check50 CHECK50 [ROUNDS]

CHECK50 is the path of check50's command, installed in a virtual environment of its own.

Both tools run the program on the same eight configs, and compare its report with the right one. check50 is given the
configs and the right reports ready-made. Both start as new processes, with their bytecode compiled, and take turns.
"""

import compileall
import json
import resource
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.measuring import heading, show
from tests.classes import project, written
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import course_csv
from webapp.simulations.gold.shortcut import simulate

ROOT = Path(__file__).resolve().parents[2]
OTHER_SEED = "3"  # its pack also makes eight configs
CHECK = '''

@check50.check()
def config_{number}():
    """config {number} gives the right report"""
    check50.include("{number}.txt", "{number}.csv")
    check50.run("{python} gold.py {number}.txt output.txt").exit(0)
    if Path("output.txt").read_text("utf-8") != Path("{number}.csv").read_text("utf-8"):
        raise check50.Failure("The report is wrong.")
'''


def write_checks(folder, configs):
    """Write one check for each config. They use the interpreter that `test` uses, and don't depend on each other."""
    python, checks = Path(sys._base_executable).resolve(), "from pathlib import Path\n\nimport check50\n"
    for number, text in enumerate(configs):
        report = "".join(course_csv.rows(simulate(read_config(text))))
        written(folder, {f"{number}.txt": text, f"{number}.csv": report})
        checks += CHECK.format(number=number, python=python)
    return written(folder, {".cs50.yml": "check50: true\n", "__init__.py": checks})


def run(command, folder):
    """Run a command that must succeed. Returns what it printed, its seconds, and the CPU seconds of its processes."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), perf_counter()
    printed = subprocess.run(command, cwd=folder, capture_output=True, check=True, text=True).stdout
    seconds, after = perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(check50, rounds=15):
    compileall.compile_dir(ROOT / "webapp", quiet=2)
    with TemporaryDirectory() as scratch:
        program = written(Path(scratch, "program"), project("python_lists"))
        ours = [sys.executable, "-m", "webapp", "test", program]
        configs = [each["config"] for each in json.loads(run([*ours, "--json"], ROOT)[0])["configs"]]
        checks = write_checks(Path(scratch, "checks"), configs)
        rivals = {
            "check50": ([check50, "--dev", checks, "--output", "ansi"], program, ":) config 7"),
            "test": (ours, ROOT, "PASS (8 of 8"),
            f"test --seed {OTHER_SEED}": ([*ours, "--seed", OTHER_SEED], ROOT, "PASS (8 of 8"),
        }
        times = defaultdict(list)
        for _ in range(int(rounds)):
            for name, (command, folder, sign_of_passing) in rivals.items():
                printed, *seconds = run(command, folder)
                assert sign_of_passing in printed, printed
                times[name].append(seconds)
    heading(f"A right Python program on {len(configs)} configs, median of {rounds} rounds")
    medians = {name: [median(column) for column in zip(*rows, strict=True)] for name, rows in times.items()}
    for name, (seconds, cpu_seconds) in medians.items():
        show(name, seconds, unit="s")
        show("  CPU time, without that of sandboxed programs", cpu_seconds, unit="s")
        if name != "check50":
            show("  against check50", seconds / medians["check50"][0], at_most=0.75, unit="×")


if __name__ == "__main__":
    main(*sys.argv[1:])
