"""The share of wrong outputs that get a diagnosis: python -m tests.benchmarks.diagnosis [--misses] SOLUTION...

Outputs that are alike count once. One that is `valid` is not wrong.
"""

import sys
from collections import Counter
from functools import cache

from tests.benchmarks.broken import broken_outputs
from tests.benchmarks.measuring import heading, show
from tests.exercises.gold.checks import judged
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.simulations.gold.reading import read_config

GOALS = {"slip": 80, "bug": 90}
SEEN_AT_A_GLANCE = {"crash", "file-empty", "stops-early"}


@cache
def exercise(config):
    return GoldJudge(read_config(config))


def wrong_outputs(solution, kind, layout):
    """Each with its result, and the broken programs that wrote it."""
    written = {}
    for broken in broken_outputs(solution):
        if (broken.kind, broken.layout) == (kind, layout):
            written.setdefault((broken.config, broken.output), []).append(broken)
    results = [(judged(exercise(config), output), programs) for (config, output), programs in written.items()]
    return [(result, programs) for result, programs in results if not result.passes]


def measure(solution, lists_misses):
    heading(solution)
    for kind, layout in ((kind, layout) for kind in GOALS for layout in ("report", "transcript")):
        wrong = wrong_outputs(solution, kind, layout)
        named = [(result, programs) for result, programs in wrong if result.diagnosis]
        show(
            f"Of {len(wrong)} {layout}s of {kind}s, named",
            100 * len(named) / len(wrong),
            at_least=GOALS[kind],
            unit="%",
        )
        plain = sum(set(result.diagnosis) <= SEEN_AT_A_GLANCE for result, _ in named)
        show(
            "  leaving out crashes and outputs that only stop",
            100 * (len(named) - plain) / (len(wrong) - plain),
            unit="%",
        )
        if kind == "bug":
            own = sum(
                bool({MISTAKES[code].family for code in result.diagnosis} & {each.family for each in programs})
                for result, programs in named
            )
            show("  of those named, in the bug’s own family", 100 * own / len(named), unit="%")
        if lists_misses:
            misses = Counter(programs[0].cause for result, programs in wrong if not result.diagnosis)
            print(*[f"      {times} × {cause}" for cause, times in misses.items()], sep="\n")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if name != "--misses":
            measure(name, "--misses" in sys.argv)
