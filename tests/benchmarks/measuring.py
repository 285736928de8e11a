"""What the benchmarks share. Each prints its figures beside their goals; none is a test."""

import gc
import os
import platform
import sys
from statistics import median
from time import perf_counter


def side_by_side(rivals, rounds=7, clock=perf_counter):
    """The median seconds of each function. They take turns, so that a noisy moment hits them all alike."""
    times = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            gc.collect()
            start = clock()
            rival()
            times[name].append(clock() - start)
    return {name: median(seconds) for name, seconds in times.items()}


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def heading(title):
    print(f"\n{title} ({platform.machine()}, {os.cpu_count()} cores, Python {sys.version.split()[0]})")


def show(label, figure, *, at_least=None, at_most=None, unit=""):
    goal = ""
    if at_least is not None:
        goal = f"goal at least {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    if at_most is not None:
        goal = f"goal at most {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    print(f"  {label:<62}{figure:>10,.{0 if isinstance(figure, int) else 2}f} {unit:<4} {goal}", flush=True)
