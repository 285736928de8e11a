"""A company of dwarves and its pots, and the one validation that files, forms and flags share."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ValidationInfo, field_validator

from webapp.formats import fields
from webapp.formats.problems import Problem, Refusal
from webapp.formats.validation import LineFinder, no_line, validate
from webapp.formats.words import count, listing

MAX_DWARVES = 10_000
MAX_POTS = 2_000
MAX_TRIP_DAYS = 10_000
MAX_REST_DAYS = 1_000
MAX_MISSIONS = 1_000_000
MAX_FAIR_PLACES = 5_000_000  # fair crews are picked dwarf by dwarf, so missions x team size is the work

PotOrder = Literal["listed", "nearest", "farthest", "most-work"]
Crew = Literal["roster", "fair"]
POT_ORDERS: tuple[PotOrder, ...] = get_args(PotOrder)
CREWS: tuple[Crew, ...] = get_args(Crew)


class Pot(BaseModel, frozen=True, extra="forbid"):
    coins: Annotated[int, fields.number("the pot's coins", 0)]
    days: Annotated[int, fields.number("the days of the round trip", 1, MAX_TRIP_DAYS)]
    name: Annotated[str, fields.name("the pot's name", optional=True)] = ""


class Config(BaseModel, frozen=True, extra="forbid"):
    title: Annotated[str, fields.name("a title", optional=True)] = ""
    dwarves: Annotated[
        tuple[Annotated[str, fields.name("a dwarf's name")], ...], fields.several("dwarves", MAX_DWARVES)
    ]
    team_size: Annotated[int, fields.number("the team size", 1, MAX_DWARVES)]
    rest_days: Annotated[int, fields.number("the rest days", 0, MAX_REST_DAYS)] = 1
    pot_order: Annotated[PotOrder, fields.choice("the pot order", POT_ORDERS)] = "listed"
    crew: Annotated[Crew, fields.choice("the crew rule", CREWS)] = "roster"
    pots: Annotated[tuple[Pot, ...], fields.several("pots", MAX_POTS)]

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
