"""What the page of a run that is played by hand shows beside the map."""

from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.simulations.gold.planning.advice import Hint, Review, review
from webapp.simulations.gold.schedule import Day, Schedule
from webapp.storage.store import Run
from webapp.web.frame.limits import heavy_work
from webapp.web.gold.plays import key_of, start_of

REVIEW_SECONDS = 4
QUICK_MISSIONS = 15


class Desk(NamedTuple):
    is_owners: bool
    takes_orders: bool
    can_undo: bool
    can_redo: bool
    hint: Hint | None
    hints_used: int
    taken_over_on: Day
    challenge: dict[str, Any] | None
    review: Review | None
    refusal: Refusal | None


def desk_of(run: Run, schedule: Schedule, day: Day, refusal: Refusal | None) -> Desk:
    start, state, is_latest = start_of(run), run.state, day == schedule.last_day
    takes_orders = day == schedule.today and not run.is_read_only
    return Desk(
        not run.is_read_only,
        takes_orders,
        bool(state["moves"]),
        bool(state.get("redo")),
        Hint(*state["hint"]) if takes_orders and state.get("hint") else None,
        state["hints"],
        start.taken_over_on,
        start.challenge,
        _review(run, schedule) if is_latest and schedule.today is None else None,
        refusal,
    )


def limit_searching(run: Run) -> None:
    if len(start_of(run).manager) > QUICK_MISSIONS:
        heavy_work()


@cached(
    LRUCache(1_000_000, lambda found: 500 + 3 * len(found.planned)),
    key=lambda run, _: key_of(run, run.state["moves"]),
    condition=Condition(),
)
def _review(run: Run, schedule: Schedule) -> Review:
    limit_searching(run)
    return review(schedule, start_of(run).manager, countdown(REVIEW_SECONDS))
