"""How well messy hatchery programs are audited: python -m tests.benchmarks.hatchery_audit [unseen|tuned]

Each program runs with all its bugs, with each bug alone and with none. Each of those plays our four plans and six free
games. The audit gets only the console, and no plan. `--redirected` leaves out what was typed, and gives the plan.
"""

import sys
from collections import Counter
from statistics import median
from time import process_time

from tests.benchmarks.measuring import heading, show
from tests.exercises.hatchery import messy
from webapp.checking.verdicts import check
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.plans import make_test_plans
from webapp.formats.archives import in_memory

GAMES = [*make_test_plans(messy.CONFIG).values(), *map(messy.free_game, range(6))]


def tally(program, is_redirected, seconds):
    """Count a program's aspects and runs by what they are, and by what the audit says. Adds each audit's CPU time."""
    counts, bugs = Counter(), messy.bugs_of(program)
    for plans in GAMES:
        judge = HatcheryJudge(messy.CONFIG, plans if is_redirected else [])
        for its_bugs in (bugs, [], *([bug] for bug in bugs)):
            run, start = messy.run(program, plans, its_bugs, echoes=not is_redirected), process_time()
            result = check(judge, in_memory("console.txt", run.console.encode()))
            seconds.append(process_time() - start)
            counts.update((holds, result.aspects[aspect]) for aspect, holds in run.aspects.items())
            if its_bugs == bugs:
                counts.update(("all bugs", result.aspects[it]) for it, holds in run.aspects.items() if holds is False)
            counts[run.label, result.verdict] += 1
    return counts


def share(counts, what, said, all_said):
    total = sum(counts[what, each] for each in all_said)
    return 100 * counts[what, said] / max(1, total), total


def report(title, counts):
    heading(title)
    aspects, verdicts = (True, False, None), ("match", "mismatch", "unreadable")
    for label, what, said, all_said, goal in [
        ("Wrong aspects that are found", False, False, aspects, {"at_least": 80}),
        ("  with all bugs at once", "all bugs", False, aspects, {}),
        ("Right aspects that are blamed", True, False, aspects, {"at_most": 2}),
        ("Wrong runs that pass", "wrong", "match", verdicts, {"at_most": 0}),
        ("Wrong runs that get “can’t tell”", "wrong", "unreadable", verdicts, {}),
        ("Right runs that fail", "right", "mismatch", verdicts, {"at_most": 0}),
        ("Right runs that get “can’t tell”", "right", "unreadable", verdicts, {}),
    ]:
        percent, total = share(counts, what, said, all_said)
        show(f"{label}: {counts[what, said]} of {total}", percent, unit="%", **goal)


def main(group="unseen", *options):
    seconds = []
    by_program = {program: tally(program, "--redirected" in options, seconds) for program in messy.programs(group)}
    for program, counts in by_program.items() if "--each" in options else ():
        report(program, counts)
    report(f"{len(by_program)} programs, {group}", sum(by_program.values(), Counter()))
    show("CPU time of an audit, median", median(seconds), unit="s")
    show("  at worst", max(seconds), at_most=1, unit="s")


if __name__ == "__main__":
    main(*sys.argv[1:])
