"""The rules of Gold Fetchers: their settings, and their effect on loads, rest and departures.

To add a rule, add a field to `Rules` and use it in the methods. The forms, flags, TOML, changes, reports and cache keys
follow from the fields. Give the field `Field(exclude_if=...)` for its default, so that existing files keep their bytes.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Protocol, get_args

from pydantic import BaseModel, Field

from webapp.formats.words import count
from webapp.simulations.gold.rule_info import RuleInfo

if TYPE_CHECKING:
    from webapp.simulations.gold.config import Config

MAX_DWARVES = 10_000
MAX_REST_DAYS = 1_000
MAX_CARRY = 1_000
MAX_PERIOD = 10_000  # days, for the rules that apply every so many days

PotOrder = Literal["listed", "nearest", "farthest", "most-work"]
Crew = Literal["roster", "fair"]
POT_ORDERS: tuple[PotOrder, ...] = get_args(PotOrder)
POT_ORDER_WORDS = {
    "listed": "as listed",
    "nearest": "nearest first",
    "farthest": "farthest first",
    "most-work": "most work first",
}
CREW_WORDS = {"roster": "in roster order", "fair": "fewest missions first"}


def _describe_rest(days: int) -> str:
    """A number of rest days in words, such as "2 rest days" or "no rest"."""
    return count(days, "rest day") if days else "no rest"


def _describe_period(days: int) -> str:
    """How often something happens, in words, such as "every 7 days"."""
    return "every day" if days == 1 else f"every {days:,} days"


def _describe_extra_rest(days: int) -> str:
    """The rule `extra_rest_every` in words."""
    if not days:
        return "no extra rest"
    return f"an extra rest day for {_describe_period(days)} away"


_TEAM_SIZE = RuleInfo(
    label="Team size",
    noun="the team size",
    limits=(1, MAX_DWARVES),
    describe=lambda size: f"teams of {size:,}",
    describe_change=lambda size: f"teams are of {size}",
    is_always_described=True,
)
_REST_DAYS = RuleInfo(
    label="Rest days",
    noun="the rest days",
    limits=(0, MAX_REST_DAYS),
    describe=_describe_rest,
    describe_change=lambda days: f"dwarves get {_describe_rest(days)}",
    describe_loss=lambda days: f"{count(days, 'rest day')} (it always means 1)",
    is_always_described=True,
)
_POT_ORDER = RuleInfo(
    label="Pot order",
    form_label="Serve pots",
    noun="the pot order",
    choices=POT_ORDER_WORDS,
    describe=lambda order: POT_ORDER_WORDS[order],
    describe_change=lambda order: f"pots are served {POT_ORDER_WORDS[order]}",
    describe_loss=lambda order: f"the pot order “{order}”",
)
_CREW = RuleInfo(
    label="Crew",
    form_label="Pick dwarves",
    noun="the crew rule",
    choices=CREW_WORDS,
    describe=lambda crew: f"{crew} crews",
    describe_change=lambda crew: f"dwarves are picked {CREW_WORDS[crew]}",
)
_CARRY = RuleInfo(
    label="Carry",
    explanation="Each dwarf carries this many coins.",
    noun="the coins that a dwarf carries",
    limits=(1, MAX_CARRY),
    describe=lambda coins: f"{count(coins, 'coin')} per dwarf",
    describe_change=lambda coins: f"a dwarf carries {count(coins, 'coin')}",
)
_EXTRA_REST = RuleInfo(
    label="Extra rest every",
    explanation="This many days of a trip earn one more rest day. 0 is never.",
    noun="the days of a trip that earn an extra rest day",
    limits=(0, MAX_PERIOD),
    describe=_describe_extra_rest,
    describe_change=lambda days: f"dwarves get {_describe_extra_rest(days)}",
)
_DAY_OFF = RuleInfo(
    label="Day off every",
    explanation="Once in this many days, no team leaves. 0 is never.",
    noun="the days from one day off to the next",
    limits=(0, MAX_PERIOD),
    refused={1: "Expected a day off every 2 days or more, or 0 for none, found 1. No team could ever leave."},
    describe=lambda days: f"a day off {_describe_period(days)}" if days else "no day off",
    describe_change=lambda days: f"there is a day off {_describe_period(days)}" if days else "there is no day off",
)
_DRAGON = RuleInfo(
    label="Dragon every",
    explanation="Once in this many days, a dragon robs the pots that have no team. 0 is never.",
    noun="the days from one visit of the dragon to the next",
    limits=(0, MAX_PERIOD),
    describe=lambda days: f"a dragon {_describe_period(days)}" if days else "no dragon",
    describe_change=lambda days: f"a dragon comes {_describe_period(days)}" if days else "no dragon comes",
)
_UNLESS_ZERO = Field(exclude_if=lambda value: value == 0)
_UNLESS_ONE = Field(exclude_if=lambda value: value == 1)


class TripDays(Protocol):
    """The pot and the days of a team's trip. `returned` is None if it is not known when the team comes back."""

    @property
    def pot(self) -> int: ...
    @property
    def left(self) -> int: ...
    @property
    def returned(self) -> int | None: ...
    @property
    def ready_on(self) -> int: ...


class RunState(Protocol):
    """What `Rules.violations` reads of a run. The engine and the audit of a student's output both provide it."""

    config: "Config"
    today: int
    coins: list[int]  # left in each pot

    @property
    def out(self) -> Mapping[int, TripDays]:
        """The trip that is in progress, for each pot that has one."""

    @property
    def latest(self) -> Mapping[int, TripDays]:
        """The latest trip of each dwarf who has made one."""


class Violation(NamedTuple):
    """A rule that a departure breaks, with the pot and the dwarves concerned."""

    topic: Literal["teams", "rest"]
    message: str
    pot: int | None = None
    dwarves: tuple[int, ...] = ()


class Rules(BaseModel, frozen=True, extra="forbid"):
    """The rules that a company works by. The defaults are the course's."""

    team_size: Annotated[int, _TEAM_SIZE]
    rest_days: Annotated[int, _REST_DAYS] = 1
    pot_order: Annotated[PotOrder, _POT_ORDER] = "listed"
    crew: Annotated[Crew, _CREW] = "roster"
    carry: Annotated[int, _CARRY, _UNLESS_ONE] = 1
    extra_rest_every: Annotated[int, _EXTRA_REST, _UNLESS_ZERO] = 0
    day_off_every: Annotated[int, _DAY_OFF, _UNLESS_ZERO] = 0
    dragon_every: Annotated[int, _DRAGON, _UNLESS_ZERO] = 0

    def rule_values(self) -> dict[str, Any]:
        """The value of every rule, by its name."""
        return {name: getattr(self, name) for name in RULES}

    def capacity(self, dwarves: int) -> int:
        """The most coins that this many dwarves can carry on one trip."""
        return dwarves * self.carry

    def load(self, coins_in_pot: int, dwarves: int) -> int:
        """The coins that this many dwarves bring from a pot: all that they can carry, or what is left."""
        return min(self.capacity(dwarves), coins_in_pot)

    def describe_capacity(self) -> str:
        """What one dwarf carries, in words, such as "one coin"."""
        return "one coin" if self.capacity(1) == 1 else count(self.capacity(1), "coin")

    def trips_for(self, coins: int) -> int:
        """The number of trips that teams need to fetch this many coins from one pot."""
        return -(-coins // self.capacity(self.team_size))

    def extra_rest(self, trip_days: int) -> int:
        """The rest days that a trip of this length earns on top of `rest_days`."""
        return trip_days // self.extra_rest_every if self.extra_rest_every else 0

    def turnaround_after(self, trip_days: int) -> int:
        """The days from a dwarf's return to the first day it may leave again. The day of return is not a rest day."""
        rest = self.rest_days + self.extra_rest(trip_days)
        return rest + 1 if rest else 0

    @property
    def turnaround(self) -> int:
        """The turnaround after a trip that earns no extra rest."""
        return self.turnaround_after(0)

    def ready_on(self, left: int, returned: int) -> int:
        """The first day on which a dwarf may leave again, after a trip from day `left` to day `returned`."""
        return returned + self.turnaround_after(returned - left)

    def is_day_off(self, day: int) -> bool:
        """Whether no team may leave on this day."""
        return self.day_off_every > 0 and day >= 0 and (day + 1) % self.day_off_every == 0

    def next_working_day(self, day: int) -> int:
        """The first day, from this one on, on which teams may leave. Two days off never follow each other."""
        return day + 1 if self.is_day_off(day) else day

    def is_dragon_day(self, day: int) -> bool:
        """Whether the dragon comes on this day, after the teams have left."""
        return self.dragon_every > 0 and day >= 0 and (day + 1) % self.dragon_every == 0

    def next_dragon_day(self, day: int) -> int:
        """The first day, from this one on, on which the dragon comes. There must be a dragon."""
        return day + -(day + 1) % self.dragon_every

    @property
    def needs_engine(self) -> bool:
        """Whether a rule is in force that the shortcut can't follow: extra rest, a day off or a dragon."""
        return bool(self.extra_rest_every or self.day_off_every or self.dragon_every)

    def violations(
        self, run: RunState, pot: int, team: tuple[int, ...], *, is_team_ready: bool = False
    ) -> Iterator[Violation]:
        """Yield each rule that would be broken if this team left for this pot today.

        Pass `is_team_ready` if its dwarves are known to be home and rested. That saves checking each of them.
        """
        if pot >= len(run.coins):
            last = len(run.coins) - 1
            yield Violation("teams", f"A team left for pot {pot}, but pots count from 0, so the last is {last}.")
            return
        if self.is_day_off(run.today):
            reason = f", which is a day off. There is one {_describe_period(self.day_off_every)}."
            yield _departure_violation(run, pot, reason)._replace(topic="rest")
        if pot in run.out:
            reason = f", while that of day {run.out[pot].left} is out. A pot has one team at a time."
            yield _departure_violation(run, pot, reason)
        elif run.coins[pot] <= 0:
            yield _departure_violation(run, pot, ", although that pot is empty.")
        if not is_team_ready:
            yield from _dwarf_violations(run, pot, team)
        if len(team) != self.team_size:
            reason = f" with {count(len(team), 'dwarf')}, but a team is always {self.team_size:,}."
            yield _departure_violation(run, pot, reason, team)


RULES: dict[str, RuleInfo] = {name: field.metadata[0] for name, field in Rules.model_fields.items()}
DEFAULT_RULES = {name: field.default for name, field in Rules.model_fields.items() if not field.is_required()}
# The rules that a file mentions only if they differ from their defaults.
FURTHER_RULES = {name: field.default for name, field in Rules.model_fields.items() if field.exclude_if}


def priority(pot_order: PotOrder, days: int, trips_left: int) -> int:
    """The sort key of a waiting pot whose round trip takes `days`. The pot with the lowest is served first."""
    match pot_order:
        case "listed":
            return 0
        case "nearest":
            return days
        case "farthest":
            return -days
        case "most-work":
            return -trips_left * days


def _departure_violation(run: RunState, pot: int, reason: str, team: tuple[int, ...] = ()) -> Violation:
    """Build a violation that reads "A team left for pot 2 on day 5", followed by `reason`."""
    return Violation("teams", f"A team left for {run.config.pot_name(pot)} on day {run.today}{reason}", pot, team)


def _dwarf_violations(run: RunState, pot: int, team: Sequence[int]) -> Iterator[Violation]:
    """Yield a violation for each dwarf of a leaving team who is away, still resting, or in the team twice."""
    today, seen = run.today, set()
    for dwarf in team:
        last = run.latest.get(dwarf)
        if dwarf in seen:
            yield _away_violation(run, dwarf, pot, away_at=pot, since=today)
        elif last and (last.returned is None or last.returned > today):
            yield _away_violation(run, dwarf, pot, away_at=last.pot, since=last.left)
        elif last and last.ready_on > today:
            name, too_early = run.config.dwarves[dwarf], f"left on day {today}; the earliest is day {last.ready_on}"
            yield Violation("rest", f"{name} came back on day {last.returned} and {too_early}.", pot, (dwarf,))
        seen.add(dwarf)


def _away_violation(run: RunState, dwarf: int, pot: int, *, away_at: int, since: int) -> Violation:
    """Build the violation for a dwarf who leaves for `pot` while it is on a trip to the pot `away_at`."""
    config = run.config
    away = f"already on a trip to {config.pot_name(away_at)} until day {since + config.pots[away_at].days}"
    message = f"{config.dwarves[dwarf]} left for {config.pot_name(pot)} on day {run.today}, but is {away}."
    return Violation("teams", message, pot, (dwarf,))
