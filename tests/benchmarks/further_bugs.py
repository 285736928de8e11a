"""How often a further bug raises a mark: python -m tests.benchmarks.further_bugs [PAIRS] [SEED]"""

import sys
from functools import cache
from itertools import combinations
from random import Random

from tests.marked_programs import edited, natural_bugs, result_of, right_source, score_of
from webapp.marking.testing import one_program

one_program.MAX_SHRINKING_RUNS_FOR_A_MARK = 0  # it takes time, and changes no mark


def measure(exercise, most, seed):
    bugs, right = natural_bugs(exercise), right_source(exercise)

    def source(*names):
        return edited(right, [edit for name in names for edit in bugs[name]])

    @cache
    def mark(*names):
        return score_of(exercise, result_of(exercise, source(*names)))

    pairs = [(a, b) for a, b in combinations(bugs, 2) if source(a, b) and source(b, a)]  # neither undoes the other
    pairs = Random(seed).sample(pairs, min(most, len(pairs)))
    raised = [(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if mark(*pair) > mark(a)]
    print(f"{exercise}: {len(pairs)} pairs; a further bug raises {len(raised)} of {2 * len(pairs)} marks")
    for a, b in raised:
        print(f"  {mark(a)} for “{a}”, {mark(*sorted((a, b), key=list(bugs).index))} with “{b}”", flush=True)


if __name__ == "__main__":
    most, seed = map(int, [*sys.argv[1:], *["50", "0"][len(sys.argv) - 1 :]])
    for name in ("mastermind", "life", "hatchery", "gold"):
        measure(name, most, seed)
