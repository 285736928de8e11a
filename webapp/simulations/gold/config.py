"""A company of dwarves and its pots, and the one validation that files, forms and flags share."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from webapp.formats import fields
from webapp.formats.problems import FieldPath, Problem, Refusal, describe
from webapp.formats.validation import LineFinder, no_line, validate
from webapp.formats.words import count, listing

MAX_DWARVES = 10_000
MAX_POTS = 2_000
MAX_TRIP_DAYS = 10_000
MAX_REST_DAYS = 1_000
MAX_MISSIONS = 1_000_000
MAX_FAIR_PLACES = 5_000_000  # fair crews are picked dwarf by dwarf, so missions x team size is the work
MAX_CHANGES, LATEST_CHANGE = 100, 1_000_000_000
MAX_STEPPED_PLACES = 300_000  # a run with changes or orders has no shortcut, and moves every dwarf

PotOrder = Literal["listed", "nearest", "farthest", "most-work"]
Crew = Literal["roster", "fair"]
POT_ORDERS: tuple[PotOrder, ...] = get_args(PotOrder)
CREWS: tuple[Crew, ...] = get_args(Crew)


class Pot(BaseModel, frozen=True, extra="forbid"):
    coins: Annotated[int, fields.number("the pot's coins", 0)]
    days: Annotated[int, fields.number("the days of the round trip", 1, MAX_TRIP_DAYS)]
    name: Annotated[str, fields.name("the pot's name", optional=True)] = ""


Names = Annotated[tuple[Annotated[str, fields.name("a dwarf's name")], ...], fields.list_of("dwarves", MAX_DWARVES)]
Pots = Annotated[tuple[Pot, ...], fields.list_of("pots", MAX_POTS)]
_TEAM_SIZE, _REST_DAYS = (
    fields.number("the team size", 1, MAX_DWARVES),
    fields.number("the rest days", 0, MAX_REST_DAYS),
)
_POT_ORDER, _CREW = fields.choice("the pot order", POT_ORDERS), fields.choice("the crew rule", CREWS)
_IF_GIVEN = Field(exclude_if=lambda value: value is None or value == ())


class Change(BaseModel, frozen=True, extra="forbid"):
    """It takes effect after its day's returns, and before that day's teams leave."""

    day: Annotated[int, fields.number("the day of the change", 0, LATEST_CHANGE)]
    team_size: Annotated[int | None, _TEAM_SIZE, _IF_GIVEN] = None
    rest_days: Annotated[int | None, _REST_DAYS, _IF_GIVEN] = None
    pot_order: Annotated[PotOrder | None, _POT_ORDER, _IF_GIVEN] = None
    crew: Annotated[Crew | None, _CREW, _IF_GIVEN] = None
    hire: Annotated[Names, _IF_GIVEN] = ()
    let_go: Annotated[Names, _IF_GIVEN] = ()
    pots: Annotated[Pots, _IF_GIVEN] = ()

    @property
    def rules(self) -> dict[str, Any]:
        return self.model_dump(include={"team_size", "rest_days", "pot_order", "crew"})


class Config(BaseModel, frozen=True, extra="forbid"):
    title: Annotated[str, fields.name("a title", optional=True)] = ""
    dwarves: Names
    team_size: Annotated[int, _TEAM_SIZE]
    rest_days: Annotated[int, _REST_DAYS] = 1
    pot_order: Annotated[PotOrder, _POT_ORDER] = "listed"
    crew: Annotated[Crew, _CREW] = "roster"
    pots: Pots
    changes: Annotated[tuple[Change, ...], fields.list_of("changes", MAX_CHANGES), _IF_GIVEN] = ()

    @field_validator("team_size")
    @classmethod
    def _fits_the_roster(cls, size: int, info: ValidationInfo) -> int:
        roster = info.data.get("dwarves")
        if roster is not None and size > len(roster):
            raise ValueError(
                f"Expected a team no larger than the roster of {count(len(roster), 'dwarf')}, "
                f"found a team of {size:,}. No team could ever leave."
            )
        return size

    @property
    def team_count(self) -> int:
        """How many teams can be out at once."""
        return len(self.dwarves) // self.team_size

    @property
    def turnaround(self) -> int:
        """The days from a dwarf's return to the first day it may leave again."""
        return self.rest_days + 1 if self.rest_days else 0

    @property
    def total_coins(self) -> int:
        return sum(pot.coins for pot in self.pots)

    @property
    def most_missions(self) -> int:
        return MAX_MISSIONS if self.crew == "roster" else min(MAX_MISSIONS, MAX_FAIR_PLACES // self.team_size)

    def trips(self) -> list[int]:
        """How many missions each pot takes."""
        return [-(-pot.coins // self.team_size) for pot in self.pots]

    def work(self) -> list[int]:
        """How many days each pot has a team out."""
        return [trips * pot.days for trips, pot in zip(self.trips(), self.pots, strict=True)]


def make_config(draft: Mapping[str, object], line_of: LineFinder = no_line) -> Config:
    """Validate what was typed or read, or raise a Refusal that lists its problems."""
    config = validate(Config, draft, line_of)
    if problems := list(_problems_with_changes(config)):
        raise Refusal([Problem(message, line_of(path), path) for message, path in problems])
    trips = config.trips()
    most = config.most_missions
    if sum(trips) > most:
        path = ("pots", trips.index(max(trips)), "coins")
        run = "a run" if most == MAX_MISSIONS else f"a run with fair crews of {config.team_size:,}"
        message = (
            f"Expected at most {most:,} missions in {run}, found {sum(trips):,}; "
            f"this pot alone takes {max(trips):,}. Use fewer coins."
        )
        raise Refusal([Problem(message, line_of(path), path)])
    return config


def namesakes(roster: Sequence[str]) -> dict[str, int]:
    """The place of each dwarf who shares a name, by a label that tells them apart: `Ori (1)`, `Ori (2)`."""
    names, seen, labels = Counter(roster), Counter[str](), {}
    for place, name in enumerate(roster):
        if names[name] > 1:
            seen[name] += 1
            number = f"({seen[name]})"
            while f"{name} {number}" in names:  # another dwarf is really called that
                number = f"({number})"
            labels[f"{name} {number}"] = place
    return labels


def _problems_with_changes(config: Config) -> Iterator[tuple[str, FieldPath]]:
    staff, size, roster, pots = Counter(config.dwarves), config.team_size, list(config.dwarves), len(config.pots)
    gone: set[int] = set()  # the namesakes who were let go by their label
    for place, change in sorted(enumerate(config.changes), key=lambda pair: pair[1].day):
        path = ("changes", place)
        if change == Change(day=change.day):
            yield f"The change of day {change.day} changes nothing.", path
        labels = namesakes(roster) if change.let_go else {}
        for number, label in enumerate(change.let_go):
            name = roster[labels[label]] if label in labels else label
            if not staff[name] or labels.get(label) in gone:
                yield f"No dwarf called {describe(label)} works here on day {change.day}.", (*path, "let_go", number)
            staff[name] = max(0, staff[name] - 1)
            if label in labels:
                gone.add(labels[label])
        staff.update(change.hire)
        roster += change.hire
        size, dwarves, pots = change.team_size or size, len(roster), pots + len(change.pots)
        if size > staff.total() and (change.team_size or change.let_go):
            left = f"the company has {count(staff.total(), 'dwarf')}, and a team is {size:,}"
            yield (
                f"From day {change.day} {left}. No team could leave.",
                (*path, "team_size" if change.team_size else "let_go"),
            )
        for key, what, found, most in (("hire", "dwarves", dwarves, MAX_DWARVES), ("pots", "pots", pots, MAX_POTS)):
            if found > most and getattr(change, key):
                yield f"Expected at most {most:,} {what} in all, found {found:,}.", (*path, key)
    if config.changes and (too_large := too_large_to_step(config)):
        yield too_large, ("changes",)


def too_large_to_step(config: Config) -> str:
    """Why this company can't be changed or played by hand, if so."""
    pots = [*config.pots, *(pot for change in config.changes for pot in change.pots)]
    largest = max([config.team_size, *(change.team_size or 0 for change in config.changes)])
    places = sum(pot.coins + largest for pot in pots)
    return (
        f"A company that changes, or is played by hand, can have at most {MAX_STEPPED_PLACES:,} coins, "
        f"counting a team's load more for each pot. This one has {places:,}."
        if places > MAX_STEPPED_PLACES
        else ""
    )


def refuse_if_it_changes(config: Config, tool: str) -> None:
    if config.changes:
        day = min(change.day for change in config.changes)
        raise Refusal.because(f"{tool} needs a company that stays the same, and this one changes on day {day}.")


def with_rules(config: Config, **rules: Any) -> Config:
    """The same company under other rules."""
    return make_config({**dict(config), **rules})


def notices(config: Config) -> list[str]:
    """What is legal but may not be meant."""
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
