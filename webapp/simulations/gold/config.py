"""The config of a company of dwarves and its pots, and the validation that files, forms and flags share."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, Field, ValidationInfo, create_model, field_validator

from webapp.formats import fields
from webapp.formats.problems import Problem, Refusal, describe
from webapp.formats.validation import Fault, LineFinder, no_line, refuse_if_any, validate
from webapp.formats.words import count, listing
from webapp.simulations.gold.rules import MAX_DWARVES, RULES, Rules, priority

MAX_POTS = 2_000
MAX_TRIP_DAYS = 10_000
MAX_MISSIONS = 1_000_000
MAX_FAIR_PLACES = 5_000_000  # fair crews are picked dwarf by dwarf, so missions x team size is the work
MAX_CHANGES, LATEST_CHANGE = 100, 1_000_000_000
MAX_ENGINE_COINS = 300_000  # for a run that the shortcut can't calculate. The engine moves each dwarf.
NAMES_IN_A_SENTENCE = 4


class Pot(BaseModel, frozen=True, extra="forbid"):
    """A pot of gold: the coins that it starts with, and the days of a round trip to it."""

    coins: Annotated[int, fields.number("the pot's coins", 0)]
    days: Annotated[int, fields.number("the days of the round trip", 1, MAX_TRIP_DAYS)]
    name: Annotated[str, fields.name("the pot's name", optional=True)] = ""


Names = Annotated[tuple[Annotated[str, fields.name("a dwarf's name")], ...], fields.list_of("dwarves", MAX_DWARVES)]
Pots = Annotated[tuple[Pot, ...], fields.list_of("pots", MAX_POTS)]
_IF_GIVEN = Field(exclude_if=lambda value: value is None or value == ())


class _OnADay(BaseModel, frozen=True, extra="forbid"):
    """The field of a Change that is written before the rules."""

    day: Annotated[int, fields.number("the day of the change", 0, LATEST_CHANGE)]


if TYPE_CHECKING:  # mypy can't follow a class that is made at run time
    _OptionalRules = _OnADay
else:
    _OptionalRules = create_model(
        "_OptionalRules",
        __base__=_OnADay,
        **{name: (Annotated[int | str | None, rule, _IF_GIVEN], None) for name, rule in RULES.items()},
    )


class Change(_OptionalRules, frozen=True):
    """New rules, dwarves or pots from some day on. It takes effect after that day's returns, before teams leave."""

    hire: Annotated[Names, _IF_GIVEN] = ()
    let_go: Annotated[Names, _IF_GIVEN] = ()
    pots: Annotated[Pots, _IF_GIVEN] = ()

    @property
    def rules(self) -> dict[str, Any]:
        """The rules that this change sets, with their new values."""
        return self.model_dump(include=set(RULES))


class _Roster(BaseModel, frozen=True, extra="forbid"):
    """The fields of a Config that are written and validated before the rules."""

    title: Annotated[str, fields.name("a title", optional=True)] = ""
    dwarves: Names


class Config(Rules, _Roster, frozen=True):
    """A company as a config file gives it: its dwarves, its rules, its pots, and any changes on later days."""

    pots: Pots
    changes: Annotated[tuple[Change, ...], fields.list_of("changes", MAX_CHANGES), _IF_GIVEN] = ()

    @field_validator("team_size")
    @classmethod
    def _fits_the_roster(cls, size: int, info: ValidationInfo) -> int:
        """Validate that the team size is not larger than the number of dwarves."""
        roster = info.data.get("dwarves")
        if roster is not None and size > len(roster):
            raise ValueError(
                f"Expected a team no larger than the roster of {count(len(roster), 'dwarf')}, "
                f"found a team of {size:,}. No team could ever leave."
            )
        return size

    @property
    def team_count(self) -> int:
        """The number of teams that can be out at the same time."""
        return len(self.dwarves) // self.team_size

    @property
    def total_coins(self) -> int:
        """The number of coins in all the pots at the start."""
        return sum(pot.coins for pot in self.pots)

    @property
    def max_missions(self) -> int:
        """The largest number of missions that is allowed for a run of this company."""
        return MAX_MISSIONS if self.crew == "roster" else min(MAX_MISSIONS, MAX_FAIR_PLACES // self.team_size)

    def trips(self) -> list[int]:
        """The number of trips that it takes to empty each pot."""
        return [self.trips_for(pot.coins) for pot in self.pots]

    def pot_rank(self, pot: int, coins_left: int) -> tuple[int, int]:
        """The sort key that puts waiting pots in the order they are served. Ties go to the pot listed first."""
        if self.pot_order == "listed":  # the usual order, for which the trips need not be counted
            return 0, pot
        return priority(self.pot_order, self.pots[pot].days, self.trips_for(coins_left)), pot

    def pot_name(self, pot: int) -> str:
        """A pot as it is named inside a sentence: "pot 2", or "pot 2 (Copper Hill)"."""
        name = self.pots[pot].name
        return f"pot {pot} ({name})" if name else f"pot {pot}"

    def team_names(self, team: Sequence[int], most: int = NAMES_IN_A_SENTENCE) -> str:
        """The names of a team's first `most` dwarves as a phrase, such as "Balin, Dís and 3 more"."""
        return listing([self.dwarves[dwarf] for dwarf in team[:most]], len(team))


def make_config(draft: Mapping[str, object], line_of: LineFinder = no_line) -> Config:
    """Build a Config from values that were typed or read from a file, or raise a Refusal that lists the problems."""
    config = validate(Config, draft, line_of)
    refuse_if_any(_faults_in_changes(config), line_of)
    if config.needs_engine and (too_large := engine_size_problem(config)):
        rule = next(name for name in ("dragon_every", "day_off_every", "extra_rest_every") if getattr(config, name))
        refuse_if_any([((rule,), too_large)], line_of)
    trips, most = config.trips(), config.max_missions
    if sum(trips) > most:
        path = ("pots", trips.index(max(trips)), "coins")
        run = "a run" if most == MAX_MISSIONS else f"a run with fair crews of {config.team_size:,}"
        message = (
            f"Expected at most {most:,} missions in {run}, found {sum(trips):,}; "
            f"this pot alone takes {max(trips):,}. Use fewer coins."
        )
        raise Refusal([Problem(message, line_of(path), path)])
    return config


def duplicate_name_labels(roster: Sequence[str]) -> dict[str, int]:
    """Label the dwarves who share a name, as in `Ori (1)` and `Ori (2)`, and map each label to the dwarf's index."""
    names, seen, labels = Counter(roster), Counter[str](), {}
    for place, name in enumerate(roster):
        if names[name] > 1:
            seen[name] += 1
            number = f"({seen[name]})"
            while f"{name} {number}" in names:  # another dwarf is really called that
                number = f"({number})"
            labels[f"{name} {number}"] = place
    return labels


def _faults_in_changes(config: Config) -> Iterator[Fault]:
    """Yield a field's path and a message for each invalid change, such as letting go of a dwarf who doesn't exist."""
    staff, size, roster, pots = Counter(config.dwarves), config.team_size, list(config.dwarves), len(config.pots)
    gone: set[int] = set()  # the dwarves with a shared name who were let go by their label
    for place, change in sorted(enumerate(config.changes), key=lambda pair: pair[1].day):
        path = ("changes", place)
        if change == Change(day=change.day):
            yield path, f"The change of day {change.day} changes nothing."
        labels = duplicate_name_labels(roster) if change.let_go else {}
        for number, label in enumerate(change.let_go):
            name = roster[labels[label]] if label in labels else label
            if not staff[name] or labels.get(label) in gone:
                yield (*path, "let_go", number), f"No dwarf called {describe(label)} works here on day {change.day}."
            staff[name] = max(0, staff[name] - 1)
            if label in labels:
                gone.add(labels[label])
        staff.update(change.hire)
        roster += change.hire
        new_size = change.rules.get("team_size")
        size, dwarves, pots = new_size or size, len(roster), pots + len(change.pots)
        if size > staff.total() and (new_size or change.let_go):
            left = f"the company has {count(staff.total(), 'dwarf')}, and a team is {size:,}"
            yield (*path, "team_size" if new_size else "let_go"), f"From day {change.day} {left}. No team could leave."
        for key, what, found, most in (("hire", "dwarves", dwarves, MAX_DWARVES), ("pots", "pots", pots, MAX_POTS)):
            if found > most and getattr(change, key):
                yield (*path, key), f"Expected at most {most:,} {what} in all, found {found:,}."
    if config.changes and (too_large := engine_size_problem(config)):
        yield ("changes",), too_large


def engine_size_problem(config: Config) -> str:
    """A message if this company is too large for the engine, or else an empty string."""
    pots = [*config.pots, *(pot for change in config.changes for pot in change.pots)]
    largest = max([config.team_size, *(change.rules.get("team_size", 0) for change in config.changes)])
    places = sum(pot.coins + largest for pot in pots)
    if places <= MAX_ENGINE_COINS:
        return ""
    kind = "with extra rest, a day off or a dragon" if config.needs_engine else "that changes, or is played by hand,"
    return (
        f"A company {kind} can have at most {MAX_ENGINE_COINS:,} coins, "
        f"counting a team's load more for each pot. This one has {places:,}."
    )


def refuse_if_it_changes(config: Config, tool: str) -> None:
    """Raise a Refusal if the company has changes on later days. `tool` names the feature that can't handle them."""
    if config.changes:
        day = min(change.day for change in config.changes)
        raise Refusal.because(f"{tool} needs a company that stays the same, and this one changes on day {day}.")


def with_rules(config: Config, **rules: Any) -> Config:
    """A validated copy of the config with some of its rules replaced."""
    return make_config({**dict(config), **rules})


def notices(config: Config) -> list[str]:
    """Warnings about names that are valid but are probably mistakes, such as two dwarves with the same name."""
    names = Counter(config.dwarves)
    numbers = [name for name in names if name.isdecimal()]
    doubts = {
        "Some dwarves share a name ({}). Each still counts separately.": [name for name in names if names[name] > 1],
        "A # after a name is part of that name ({}). Put a comment on a line of its own.": [
            name for name in names if re.search(r"#(\s|[^\W\d])", name[1:])
        ],
        "A number is read as a dwarf’s name ({}). If it is a count, a name is missing above it.": (
            numbers if len(numbers) == 1 and numbers[0] == config.dwarves[-1] else []
        ),
    }
    return [notice.format(listing(which[:5], len(which))) for notice, which in doubts.items() if which]
