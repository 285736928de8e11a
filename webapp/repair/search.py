"""Search on a bench for edits that make a program pass. What passes is decided by the checks that are given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from webapp.repair.bench import Bench, Probe, Trial
from webapp.repair.edit import ECHO, Edit, Splice

PASSES = 1.0
_SECONDS_BETWEEN_SIFTINGS = 0.4
_SECONDS_FOR_LATE_TRIALS = 1  # to judge those that were under way when the time to try edits ran out
_MOST_STEPS_COMPARED = 16

Clock = Callable[[], float]
"""Tells how many seconds are left."""


class Check(NamedTuple):
    """One case, with a measure of how far a trial gets on it: from below 0, if it doesn't compile, up to PASSES."""

    probe: Probe
    progress: Callable[[Trial], float]


def run_unedited(bench: Bench, probe: Probe, seconds_left: Clock) -> Trial:
    """Run the program as it is. If the time is up, the trial ends as "endless"."""
    nothing = Edit(next(iter(bench.sources)), (Splice(0, 0, ""),), 1, "nothing", 0)
    return next(bench.try_edits([nothing], probe, seconds_left), Trial(nothing, "endless", b"", None))


def passing(bench: Bench, edits: Sequence[Edit], checks: Iterable[Check], seconds_left: Clock) -> list[Edit]:
    """Keep the edits that pass every check."""
    for probe, progress in checks:
        edits = [trial.edit for trial in bench.try_edits(edits, probe, seconds_left) if progress(trial) == PASSES]
        if not edits:
            break
    return sorted(edits, key=lambda edit: edit.cost)


class Sweep:
    """One pass over the edits of the bench's program. Each is tried on the first check, which the program fails."""

    def __init__(self, bench: Bench, checks: Sequence[Check], count_trial: Callable[[], None]) -> None:
        self._bench, self._checks, self._count_trial = bench, checks, count_trial
        self._progress: dict[Edit, float] = {}

    def mends(
        self, edits: Sequence[Edit], may_try: Clock, seconds_left: Clock, highest_cost: Callable[[], float]
    ) -> Iterator[list[Edit]]:
        """Try edits in their order, and yield those that pass all the checks, a few at a time.

        It ends when `may_try` has no time left, or at the first edit that costs more than `highest_cost`.
        """
        (probe, progress), *others = self._checks
        hopeful: list[Edit] = []
        sifted_at = seconds_left()
        for trial in self._bench.try_edits(edits, probe, may_try):
            if trial.edit.cost > highest_cost():
                break
            self._count_trial()
            self._progress[trial.edit] = progress(trial)
            if self._progress[trial.edit] == PASSES:
                hopeful.append(trial.edit)
            if hopeful and (sifted_at - seconds_left() > _SECONDS_BETWEEN_SIFTINGS or may_try() <= 0):
                yield passing(self._bench, hopeful, others, seconds_left)
                hopeful, sifted_at = [], seconds_left()
            if may_try() < -_SECONDS_FOR_LATE_TRIALS:
                break
        yield passing(self._bench, hopeful, others, seconds_left)

    def untried(self, edits: Sequence[Edit]) -> list[Edit]:
        """Those of the edits that this sweep has not come to."""
        return [edit for edit in edits if edit not in self._progress]

    def best_step(self, seconds_left: Clock) -> Edit | None:
        """Of the edits tried, choose the one that gets furthest on all checks together, and does worse on none."""
        start = self._checks[0].progress(run_unedited(self._bench, self._checks[0].probe, seconds_left))
        further = [edit for edit, progress in self._progress.items() if progress > start and edit.kind != ECHO]
        further.sort(key=lambda edit: (-self._progress[edit], edit.cost))
        totals = dict.fromkeys(further[:_MOST_STEPS_COMPARED], 0.0)
        for probe, progress in self._checks:
            if not totals:
                break
            start = progress(run_unedited(self._bench, probe, seconds_left))
            trials = self._bench.try_edits(list(totals), probe, seconds_left)
            totals = {it.edit: totals[it.edit] + reached for it in trials if (reached := progress(it)) >= start}
        return min(totals, key=lambda edit: (-totals[edit], edit.cost), default=None)
