"""How the time of an audit grows with a console's size: python -m tests.benchmarks.long_consoles"""

from functools import partial
from itertools import cycle, islice
from time import process_time

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.exercises.hatchery import messy
from webapp.checking.verdicts import check
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.plans import make_test_plans
from webapp.formats.archives import in_memory

PLANS = make_test_plans(messy.CONFIG)["trade"]
GAME = messy.console("tuned_a1", PLANS, messy.bugs_of("tuned_a1")).split("\n")
BYTES, WIDTH = 5_000_000, 104  # a console may have 50,000 lines


def with_lines_in_the_middle(patterns, size):
    lines = (
        f"{each.format(n=n, x=n * 1.37):.<{WIDTH}}" for n, each in enumerate(islice(cycle(patterns), size // WIDTH))
    )
    return "\n".join([*GAME[:70], *lines, *GAME[70:]])


def audit(judge, file):
    assert check(judge, file).details.get("lines")


def many_quarters(size):
    quarters = max(1, 100 * size // BYTES)
    game = messy.console("tuned_a1", PLANS[:1] * quarters, messy.bugs_of("tuned_a1")).split("\n")
    return "\n".join(f"{line:<{size // len(game)}}"[:395] + "|" for line in game)


CONSOLES = {
    "Debugging lines, full of figures": partial(with_lines_in_the_middle, ["DEBUG {n} " + "feed {x:.2f} " * 6]),
    "Orders without end": partial(with_lines_in_the_middle, ["How many Modal Bass to sell? {n}", "Not enough feed"]),
    "Hirings without end": partial(with_lines_in_the_middle, ["Hired Person{n}, 500 a week", "Cash: {x:.2f}"]),
    "100 wide quarters": many_quarters,
}

if __name__ == "__main__":
    judge = HatcheryJudge(messy.CONFIG, [])
    for title, write in CONSOLES.items():
        files = {size: in_memory("console.txt", write(size).encode()) for size in (BYTES // 10, BYTES)}
        seconds = side_by_side(
            {size: partial(audit, judge, file) for size, file in files.items()}, 1, clock=process_time
        )
        heading(title)
        show("0.5 MB", seconds[BYTES // 10], unit="s")
        show("5 MB", seconds[BYTES], unit="s")
        show("  against a tenth of it", seconds[BYTES] / seconds[BYTES // 10], at_most=12, unit="×")
