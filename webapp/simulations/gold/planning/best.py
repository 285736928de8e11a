"""Find the earliest finish that the rules allow, if pots may be served in any sequence and teams may be held back."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from webapp.formats import words
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.depth_first import DepthFirstSearch
from webapp.simulations.gold.planning.ending_search import search_ending
from webapp.simulations.gold.planning.list_scheduler import ListScheduler
from webapp.simulations.gold.planning.position import Answer, Position, Solver
from webapp.simulations.gold.rules import POT_ORDERS
from webapp.simulations.gold.schedule import Day, Plan, PotIndex
from webapp.simulations.gold.shortcut import last_day, managers_plan
from webapp.simulations.time_limit import SecondsLeft, within

DEFAULT_SECONDS = 10
# The time that each solver gets for one question in the first round. It doubles with each round.
SEARCH_SECONDS = 0.1
HIGHS_SECONDS = 0.5
ENDING_SECONDS = 4
LONG_RUN = 200  # missions


@dataclass(frozen=True, slots=True)
class Best:
    """The fastest plan found, its last day, and a `lower_bound`: a day before which no plan can end."""

    plan: Plan
    last_day: Day
    lower_bound: Day

    @classmethod
    def of(cls, config: Config, plan: Plan) -> "Best":
        """Start from this plan as the fastest one so far. Calculates its last day, and the earliest possible one."""
        returns = (day + config.pots[pot].days for pot, day in zip(plan.pots, plan.left, strict=True))
        return cls(plan, max(returns, default=0), lower_bound(config))

    @property
    def proven(self) -> bool:
        """Whether it is proven that no plan ends earlier than this one."""
        return self.last_day == self.lower_bound


def lower_bound(config: Config) -> Day:
    """A day before which this company can't finish, calculated without any search."""
    return Position.at_the_start(config).lower_bound()


def verdict(day: Day, bound: Day) -> str:
    """Say whether `day` is proven to be the best, or else how many days might be saved, given the lower `bound`."""
    if day == bound:
        return f"Day {day} is the best possible: it is proven that no schedule ends sooner."
    return (
        f"Day {day} is the best found, but it is not proven. No schedule ends before day {bound}, "
        f"so at most {words.count(day - bound, 'more day')} could be saved."
    )


def improvements(config: Config, seconds_left: SecondsLeft, known: Sequence[Best] = ()) -> Iterator[Best]:
    """Search for a company's fastest plan, and yield the result each time that the plan or its lower bound improves.

    The search starts from the manager's runs and any `known` results. It ends when the plan is proven or time is up.
    Raises a Refusal if the company has a dragon.
    """
    position = Position.at_the_start(config)
    variants = [config.model_copy(update={"pot_order": order}) for order in (config.pot_order, *POT_ORDERS)]
    day, fastest = min(((last_day(each), each) for each in dict.fromkeys(variants)), key=lambda pair: pair[0])
    starts = [*known, Best(managers_plan(fastest), day, position.lower_bound())]
    best = replace(min(starts, key=lambda each: each.last_day), lower_bound=max(each.lower_bound for each in starts))
    return _improve(position, best, seconds_left)


def best_from(position: Position, seconds_left: SecondsLeft, known: Best | None = None, bound: Day = 0) -> Best:
    """Find the fastest plan for the rest of a run, or the fastest that can be found in the time.

    The search may start from the rest of a `known` plan. No plan is looked for that ends before day `bound`.
    """
    bound = max(bound, position.lower_bound())
    starts = [_best_of_sequence(position, _remaining_sequence(position, known.plan), bound)] if known else []
    for pot_order in POT_ORDERS:
        if not any(start.proven for start in starts):
            scheduler = ListScheduler(position)
            deque(scheduler.send_by_priority(pot_order), maxlen=0)
            starts.append(Best(scheduler.plan(), scheduler.position().busy_until, bound))
    *_, best = _improve(position, min(starts, key=lambda each: each.last_day), seconds_left)
    return best


def _remaining_sequence(position: Position, plan: Plan) -> list[PotIndex]:
    """The pots that a plan visits, in sequence, without the trips that have already been made in this position."""
    trips, sequence = list(position.trips), []
    for pot in reversed(plan.pots):
        if trips[pot]:
            trips[pot] -= 1
            sequence.append(pot)
    return sequence[::-1]


def _improve(position: Position, best: Best, seconds_left: SecondsLeft) -> Iterator[Best]:
    """Yield `best`, and then each better plan or higher bound that the solvers find, until it is proven or time is up.

    The solvers take turns, and the time for a turn doubles with each round.
    """
    yield best
    solvers: list[tuple[Solver, float]] = [
        (DepthFirstSearch(position).finish_by, SEARCH_SECONDS),
        (partial(_ask_highs, position), HIGHS_SECONDS),
    ]
    if sum(position.trips) > LONG_RUN:
        solvers.insert(0, (partial(search_ending, position, _ask_highs), ENDING_SECONDS))
    for doublings in count():
        used_its_time = False
        for solver, seconds in solvers:
            # The bound is usually reached, so it is tried first. After that the range is halved.
            target = floor = best.lower_bound
            while floor < best.last_day and seconds_left() > 0:
                turn_left = within(seconds * 2**doublings, seconds_left)
                answer = solver(target, turn_left)
                if isinstance(answer, list):
                    yield (best := _best_of_sequence(position, answer, best.lower_bound))
                else:
                    floor = target + 1
                    used_its_time |= turn_left() <= 0
                    if answer == "impossible":
                        yield (best := replace(best, lower_bound=floor))
                target = (floor + best.last_day - 1) // 2
        if not used_its_time:  # proven, out of time, or too large for the solvers
            return


def _ask_highs(position: Position, target: Day, seconds_left: SecondsLeft) -> Answer:
    """Ask the HiGHS integer solver whether all the gold can be home by day `target`."""
    from webapp.simulations.gold.planning import integer_program  # slow to load, and most companies never need it

    return integer_program.finish_by(position, target, seconds_left)


def _best_of_sequence(position: Position, sequence: Iterable[PotIndex], bound: Day) -> Best:
    """Send teams to the pots in this sequence, each as early as possible, and return the plan as a Best."""
    scheduler = ListScheduler(position).send_all(sequence)
    return Best(scheduler.plan(), scheduler.position().busy_until, bound)
