"""Checking an output, and one ten times its size: python -m tests.benchmarks.long_outputs COMMIT (Linux)"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.earlier import trees
from tests.benchmarks.measuring import heading, show
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.shortcut import simulate


def last_digit_wrong(kind, days):
    config = f"2\n5\nAda\nBo\nCy\nDi\nEd\n2\n{days // 2} 4\n{days // 3} 3\n"
    right = b"".join(FORMATS[kind].write(simulate(read_config(config)), ""))
    at = max(right.rfind(bytes([digit])) for digit in b"0123456789")
    return config, right[:at] + (b"1" if right[at : at + 1] == b"0" else b"0") + right[at + 1 :]


def repeated(unit, size):
    return "1\n1\nOri\n1\n2 3", unit * (size // len(unit))


CASES = {
    "A report of 99,000 days, its last digit wrong": lambda tenths: last_digit_wrong("csv", 9_900 * tenths),
    "A transcript of 60,000 days, likewise": lambda tenths: last_digit_wrong("transcript", 6_000 * tenths),
    "49 MB of report on one line": lambda tenths: repeated(b"0,false,Ori,0", 4_900_000 * tenths),
    "49 MB in lines of a million": lambda tenths: repeated(b"0,false," * 125_000 + b"\n", 4_900_000 * tenths),
    "49 MB in short lines": lambda tenths: repeated(b"0,false," + b"Ori ," * 9 + b"0\n", 4_900_000 * tenths),
}


def cost(tree, config, output):
    """The command's CPU seconds and its peak megabytes."""
    with TemporaryDirectory() as folder:
        Path(folder, "config").write_text(config)
        Path(folder, "output").write_bytes(output)
        timed = ["/usr/bin/time", "-f", "%U %S %M", sys.executable, "-m", "webapp", "check", "config", "output"]
        done = subprocess.run(timed, cwd=folder, env=os.environ | {"PYTHONPATH": str(tree)}, capture_output=True)
    assert done.returncode == 1, done.stderr
    user, system, peak = map(float, done.stderr.split()[-3:])
    return user + system, peak / 1024


if __name__ == "__main__":
    with trees() as all_trees:
        for title, case in CASES.items():
            heading(title)
            for name, tree in all_trees.items():
                for size, tenths in (("a tenth", 1), ("whole", 10)):
                    seconds, megabytes = cost(tree, *case(tenths))
                    show(f"{name}, {size}", seconds, unit=f"s {megabytes:6,.0f} MB")
