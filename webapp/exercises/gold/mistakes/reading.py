"""Mistakes in reading the config, and in keeping what was read."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import eq, le
from typing import Any

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import Setup, State
from webapp.exercises.gold.mistakes.loops import BOUNDS, SOME
from webapp.exercises.gold.mistakes.report import team_sent
from webapp.simulations.gold.schedule import PotIndex


class _Static(list[Any]):
    """One value for all objects, as a static field in Java."""

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(slice(None), (value[-1:] if isinstance(index, slice) else [value]) * len(self))


def _static(state: State, fields: tuple[str, ...]) -> None:
    for field in fields:
        values = getattr(state, field)
        setattr(state, field, _Static(values[-1:] * len(values)))


def _start_the_countdown(state: State, pot: PotIndex) -> None:
    state.extra["countdown"] = state.days[pot]


def _counting_down_together(state: State, is_over: Callable[[int, int], bool]) -> Iterator[PotIndex]:
    """Only those who are back are given, with their clocks run out."""
    for pot in state.pots:
        if state.is_out[pot]:
            state.extra["countdown"] = state.extra.get("countdown", 0) - 1
            if is_over(state.extra["countdown"], 0):
                state.days_out[pot] = state.days[pot] - 1
                yield pot


def _only(setup: Setup, pots: slice) -> Setup:
    return setup._replace(coins=setup.coins[pots], days=setup.days[pots])


def _all_like(setup: Setup, pot: int, fields: tuple[str, ...]) -> Setup:
    return setup._replace(**{name: getattr(setup, name)[pot:][:1] * len(setup.coins) for name in fields})


_STATIC_FIELDS = {
    "Whether a dwarf is busy": ("busy",),
    "The rest counter": ("idle",),
    "A pot’s count of coins": ("coins",),
    "A pot’s count of days": ("days_out",),
    "The length of a pot’s trip": ("days",),
    "The list of a team’s members": ("teams",),
    "A pot’s team": ("teams", "is_out"),
}

OTHER_NAMES = Mistake(
    "names-changed",
    "reading",
    "The names are not those of the config",
    "Print each name after you have read it. Read a whole line for it, and write the name itself, not its index.",
)

MISTAKES = (
    Mistake(
        "coins-and-days-swapped",
        "reading",
        "A pot’s coins and days are mixed up",
        "Each pot’s line has the coins first, and then the days. Check the order in which you read them, and the "
        "order of the arguments of the constructor of the pot’s class.",
        Variant(read_setup=lambda setup: setup._replace(coins=setup.days, days=setup.coins)),
        Variant("The coins are used for both.", read_setup=lambda setup: setup._replace(days=setup.coins)),
        Variant("The days are used for both.", read_setup=lambda setup: setup._replace(coins=setup.days)),
    ),
    Mistake(
        "dwarf-skipped",
        "reading",
        "Some dwarves are never asked",
        f"Look at the loop that reads the names, and at the loop in the code that picks a team. {BOUNDS}",
        *[Unlikely(f"Your program knows {which}.", dwarves_asked=some) for which, some in SOME.items()],
    ),
    Mistake(
        "pot-not-read",
        "reading",
        "Some pots are not read",
        f"Look at the loop that reads the pots. {BOUNDS}",
        *[Unlikely(f"It keeps {which}.", read_setup=partial(_only, pots=some)) for which, some in SOME.items()],
        Unlikely("It keeps none.", read_setup=partial(_only, pots=slice(0, 0))),
    ),
    Mistake(
        "pots-misread",
        "reading",
        "The pots don’t hold what the config says",
        "Print each pot after you have read it. In the constructor of the pot’s class, write this.coins = coins: "
        "coins = coins does nothing. Make a new pot for each line.",
        Variant("All are empty from the start.", read_setup=lambda setup: setup._replace(coins=[0] * len(setup.coins))),
        *[
            Variant(f"All are like the {which}.", read_setup=partial(_all_like, pot=pot, fields=("coins", "days")))
            for which, pot in (("first", 0), ("last", -1))
        ],
    ),
    Mistake(
        "first-name-empty",
        "reading",
        "The first dwarf has an empty name",
        "nextInt() leaves the end of its line behind, and the next nextLine() reads that. Call nextLine() once more "
        "after the number of dwarves.",
        Variant(names=lambda names: ["", *names[:-1]]),
    ),
    Mistake(
        "names-lost",
        "reading",
        "The dwarves don’t have their names",
        "In a dwarf’s constructor, write this.name = name. The field must not be static.",
        Variant("All are called null.", names=lambda names: ["null"] * len(names)),
        Variant("All names are empty.", names=lambda names: [""] * len(names)),
        Variant("All have the last name that was read.", names=lambda names: names[-1:] * len(names)),
        Variant(
            "Each still has its line end: use strip() or trim().", names=lambda names: [f"{name}\n" for name in names]
        ),
        Variant("All have the first name that was read.", names=lambda names: names[:1] * len(names)),
    ),
    Mistake(
        "shared-field",
        "reading",
        "All dwarves or all pots share one variable",
        "Each object needs its own. Take static off the field, and make a new array or list for each team.",
        *[
            Unlikely(f"{what} is the same for all.", prepare=partial(_static, fields=fields))
            for what, fields in _STATIC_FIELDS.items()
        ],
        Unlikely(
            "The list of a team’s members is the same for all.",
            prepare=partial(_static, fields=("teams",)),
            team=team_sent,
        ),
        *[
            Unlikely(
                "The days left of a trip are the same for all.",
                after_leaving=_start_the_countdown,
                pots_checked=partial(_counting_down_together, is_over=test),
            )
            for test in (eq, le)
        ],
    ),
)
