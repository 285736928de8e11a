"""What a run inherits from the run that it is made from. The manual has the same table, in sharing.md.

Each name below is also the key under which the thing is stored: in a run's config or state, or as a kind of part.
"""

from collections.abc import Mapping
from typing import Any, Literal

from webapp.storage.upgrades import Export

CHALLENGE = "challenge"  # the challenge that the run can solve
HINTS = "hints"  # how many have been used
SAW_ANSWER = "saw_answer"  # whether the challenge's best plan has been shown
PLAN = "plan"  # the fastest schedule that is known
ADVISED = "advised"  # the numbers of the moves for which the adviser was asked

# The ways in which a run is made from another.
Way = Literal["take over", "change", "watch the plan", "copy", "import", "undo"]

_EVERYTHING = {CHALLENGE, SAW_ANSWER, HINTS, PLAN, ADVISED}
_FROM_OWN_RUN: dict[Way, set[str]] = {
    "take over": {CHALLENGE, SAW_ANSWER, HINTS, PLAN},
    "change": {HINTS},  # it is another company, so no challenge or plan fits it
    "watch the plan": {PLAN},
    "copy": {HINTS, PLAN, ADVISED},
    "import": {HINTS, PLAN, ADVISED},
    "undo": _EVERYTHING,  # as after any move
}
# Nobody solves a challenge with another visitor's moves, or has another visitor's hints counted against them.
_FROM_SHARED_RUN: dict[Way, set[str]] = {
    "take over": {PLAN},
    "change": set(),
    "copy": {PLAN, ADVISED},  # the advice only for the moves that the copy keeps
}


def _inherited_keys(way: Way, is_shared: bool) -> set[str]:
    """The keys that a run inherits when it is made in this way, from a shared run or from the visitor's own."""
    return (_FROM_SHARED_RUN if is_shared else _FROM_OWN_RUN)[way]


def inherited(way: Way, items: Mapping[str, Any], *, is_shared: bool = False) -> dict[str, Any]:
    """Pick from an old run's `items` those that a new run inherits when it is made in this way."""
    return {key: value for key, value in items.items() if key in _inherited_keys(way, is_shared) and value is not None}


def inherited_export(way: Way, run: Export, *, is_shared: bool = False, at: int | None = None) -> Export:
    """Return a whole run without the items that a new run does not inherit when it is made in this way.

    `at` is the number of moves that the new run keeps, or None for all of them.
    """
    dropped = _EVERYTHING - _inherited_keys(way, is_shared)
    config = {key: value for key, value in run.config.items() if key not in dropped}
    state = {key: value for key, value in run.state.items() if key not in dropped}
    parts = {(kind, number): data for (kind, number), data in run.parts.items() if kind not in dropped}
    if is_shared and ADVISED in state:
        kept = len(state["moves"]) if at is None else min(at, len(state["moves"]))
        state[ADVISED] = [number for number in state[ADVISED] if number <= kept]
    return run._replace(config=config, state=state, parts=parts)
