"""How well whole programs are diagnosed: python -m tests.benchmarks.whole_programs SOLUTION COUNT [PYTHON]

It draws COUNT natural bugs, COUNT pairs of them and COUNT slips. PYTHON may be that of another installation.
"""

import random
import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path

from tests.benchmarks.broken import SOLUTIONS, bug_variants, read_sources, slip_variants
from tests.benchmarks.measuring import heading, show
from tests.classes import bugs, marks_in, written
from webapp.exercises.gold.mistakes import MISTAKES


def programs(solution, count):
    """Each kind's programs, as their cause, their bugs' families and their sources."""
    sources, chance = read_sources(SOLUTIONS / solution), random.Random(1)
    singles = [bug for bug in bug_variants(SOLUTIONS / solution, sources) if bug.family != "crash"]
    pairs = [pair for two in combinations(singles, 2) if (pair := with_both(*two, bugs(solution)))]
    kinds = {
        "one bug": [(bug.cause, {bug.family}, bug.sources) for bug in singles],
        "two bugs": pairs,
        "one slip": [(slip.cause, set(), slip.sources) for slip in slip_variants(sources)],
    }
    return {kind: chance.sample(found, min(count, len(found))) for kind, found in kinds.items()}


def with_both(first, second, edits):
    sources = dict(first.sources)
    for name, old, new in edits[second.cause]:
        if first.family == second.family or sources[name].count(old) != 1:
            return None
        sources[name] = sources[name].replace(old, new)
    return f"{first.cause} + {second.cause}", {first.family, second.family}, sources


def diagnoses(drawn, python):
    """Each program's row of marks.csv. `grade` diagnoses as `test` does, and starts only once."""
    with tempfile.TemporaryDirectory() as scratch:
        for number, (_, _, sources) in enumerate(drawn):
            written(Path(scratch, "class", f"student{number}"), sources)
        command = [python, "-m", "webapp", "grade", "class", "--out", "marks", "--seed", "1", "--unsandboxed"]
        subprocess.run(command, cwd=scratch, capture_output=True, check=True)
        marks = marks_in(Path(scratch, "marks"))
    return [marks[f"student{number}"] for number in range(len(drawn))]


def measure(solution, count, python):
    heading(solution)
    for kind, drawn in programs(solution, count).items():
        failing = []
        for (cause, families, _), row in zip(drawn, diagnoses(drawn, python), strict=True):
            if row["status"] not in ("pass", "no-compile"):
                print(f"      {cause} {sorted(families)}: {row['status']} {row['score']} {row['diagnosis']}")
                failing.append((families, row["diagnosis"]))
        show(f"Programs with {kind} that fail", len(failing))
        show("  named", sum(bool(named) for _, named in failing))
        show("  named as several mistakes together", sum(" and " in named for _, named in failing))
        show("  with a choice of mistakes", sum(" or " in named for _, named in failing))
        if kind != "one slip":
            told = sum(families <= families_in(named) for families, named in failing)
            show("  with each bug’s own family named", told)


def families_in(diagnosis):
    return {MISTAKES[word].family for word in diagnosis.split() if word in MISTAKES}


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]), next(iter(sys.argv[3:]), sys.executable))
