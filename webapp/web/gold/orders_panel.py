"""The panel beside the map of a run that is played by hand: its orders, its hint and its final review."""

from hashlib import sha256
from threading import Condition

from cachetools import LRUCache, cached

from webapp.countdown import countdown
from webapp.formats.problems import Refusal
from webapp.simulations.gold.planning.advice import Hint, Review, hint, hint_baseline, review
from webapp.simulations.gold.planning.best import Best, best_from
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.schedule import Day, Schedule
from webapp.storage.store import Run
from webapp.web.frame.admission import admit
from webapp.web.frame.inheritance import HINTS, SAW_ANSWER
from webapp.web.gold.known_plans import best_known
from webapp.web.gold.manual_runs import cache_key, challenge_of, start_of
from webapp.web.gold.stored import load

HINT_SECONDS, REVIEW_SECONDS = 3, 4
QUICK_MISSIONS = 15


class OrdersPanel:
    """The values that the templates need for one day of a run that is played by hand.

    `review` is set only on the last day of a finished run without a dragon. `refusal` says why the player's last move
    was refused.
    """

    def __init__(self, run: Run, schedule: Schedule, day: Day, refusal: Refusal | None) -> None:
        self.refusal = refusal
        self.is_owner = not run.is_read_only
        self.takes_orders = self.is_owner and day == schedule.today
        self.can_undo = bool(run.state["moves"])
        self.can_redo = bool(run.state.get("redo"))
        self.hint = Hint(*run.state["hint"]) if self.takes_orders and run.state.get("hint") else None
        self.hints_used = run.state[HINTS]
        self.taken_over_on = start_of(run).play.company.today
        self.challenge = challenge_of(run)
        self.hides_answer = hides_answer(run)
        self.is_the_end = day == schedule.last_day and schedule.today is None
        has_review = self.is_the_end and not schedule.calendar.has_dragon
        self.review = _review(run, schedule, best_known(run)) if has_review else None


def hides_answer(run: Run) -> bool:
    """Whether the run is a challenge that is not solved, and its player has not asked for the best plan."""
    if not (challenge := challenge_of(run)) or run.state.get(SAW_ANSWER):
        return False
    schedule = load(run).schedule
    return schedule.today is not None or schedule.last_day != challenge["best_day"]


def search_cost(run: Run, time_limit: float) -> float:
    """Estimate the seconds that a search for this run's best plan takes: none if it is tiny, or else the time limit."""
    return 0 if len(start_of(run).manager) <= QUICK_MISSIONS else time_limit


def find_hint(run: Run, schedule: Schedule) -> Hint:
    """Calculate a hint for today's orders. Only a run's first hint solves the run from its start."""
    baseline = hint_baseline(schedule)
    admit(search_cost(run, HINT_SECONDS))
    seconds_left = countdown(HINT_SECONDS)
    return hint(schedule, _best_from_baseline(baseline, HINT_SECONDS / 2, best_known(run)), seconds_left)


@cached(
    LRUCache(400_000, lambda best: 20 + len(best.plan.pots)),
    key=lambda baseline, seconds, known: (sha256(repr(baseline).encode()).digest(), seconds, known and known.last_day),
    condition=Condition(),
)
def _best_from_baseline(baseline: Position, seconds: float, known: Best | None) -> Best:
    """Search this many seconds for the best plan from a position. Cached, as all hints of a run need the same one."""
    return best_from(baseline, countdown(seconds), known)


@cached(
    LRUCache(1_000_000, lambda found: 500 + 3 * len(found.planned)),
    key=lambda run, _, known: (cache_key(run, run.state["moves"]), known and known.last_day),
    condition=Condition(),
)
def _review(run: Run, schedule: Schedule, known: Best | None) -> Review:
    """Compare a finished run with the best plan for it. Cached, as the search can take seconds."""
    admit(search_cost(run, REVIEW_SECONDS))
    return review(schedule, start_of(run).manager, countdown(REVIEW_SECONDS), known)
