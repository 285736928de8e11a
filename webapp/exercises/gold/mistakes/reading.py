"""Mistakes in reading the config, and in keeping what was read."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import eq, le
from typing import Any

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import Setup, State
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS
from webapp.exercises.gold.mistakes.report import team_sent
from webapp.simulations.gold.schedule import PotIndex


class _SharedList(list[Any]):
    """A list in which setting any item sets all of them. It acts like one variable that all objects share."""

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(slice(None), (value[-1:] if isinstance(index, slice) else [value]) * len(self))


def _share_fields(state: State, fields: tuple[str, ...]) -> None:
    """Make all dwarves or all pots share one value for each of these lists of the state, as a static field does."""
    for field in fields:
        values = getattr(state, field)
        setattr(state, field, _SharedList(values[-1:] * len(values)))


def _start_shared_countdown(state: State, pot: PotIndex) -> None:
    """Set the one countdown that all trips wrongly share to the length of this pot's trip."""
    state.extra["countdown"] = state.days[pot]


def _pots_back_by_shared_countdown(state: State, is_over: Callable[[int, int], bool]) -> Iterator[PotIndex]:
    """Lower the shared countdown once for each team that is out, and yield each pot whose team then comes back."""
    for pot in state.pots:
        if state.is_out[pot]:
            state.extra["countdown"] = state.extra.get("countdown", 0) - 1
            if is_over(state.extra["countdown"], 0):
                state.days_out[pot] = state.days[pot] - 1
                yield pot


def _keep_pots(setup: Setup, pots: slice) -> Setup:
    """Keep only this part of the list of pots."""
    return setup._replace(coins=setup.coins[pots], days=setup.days[pots])


def _make_all_pots_like(setup: Setup, pot: int, fields: tuple[str, ...]) -> Setup:
    """Give every pot the same values as this pot, in the named fields ("coins" or "days")."""
    return setup._replace(**{name: getattr(setup, name)[pot:][:1] * len(setup.coins) for name in fields})


_SHARED_FIELDS = {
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
    "To see where a name changes, print it just after you have read it. Read a whole line for each name, and write "
    "the name itself, not its index.",
)

MISTAKES = (
    Mistake(
        "coins-and-days-swapped",
        "reading",
        "A pot’s coins and days are mixed up",
        "Each pot’s line has the coins first, and then the days. Check the order in which you read them, and the "
        "order in which you pass them to the constructor of the pot’s class.",
        Variant(read_setup=lambda setup: setup._replace(coins=setup.days, days=setup.coins)),
        Variant("The coins are used for both.", read_setup=lambda setup: setup._replace(days=setup.coins)),
        Variant("The days are used for both.", read_setup=lambda setup: setup._replace(coins=setup.days)),
    ),
    Mistake(
        "dwarf-skipped",
        "reading",
        "Some dwarves are never asked",
        f"Look at the loop that reads the names, and at the loop in the code that picks a team. {LOOP_HINT}",
        *[Unlikely(f"Your program knows {which}.", dwarves_asked=part) for which, part in LOOP_PARTS.items()],
    ),
    Mistake(
        "pot-not-read",
        "reading",
        "Some pots are not read",
        f"Look at the loop that reads the pots. {LOOP_HINT}",
        *[
            Unlikely(f"Your program keeps {which}.", read_setup=partial(_keep_pots, pots=part))
            for which, part in LOOP_PARTS.items()
        ],
        Unlikely("Your program keeps none.", read_setup=partial(_keep_pots, pots=slice(0, 0))),
    ),
    Mistake(
        "pots-misread",
        "reading",
        "The pots don’t hold what the config says",
        "Print each pot just after you have read it. In the constructor of the pot’s class, coins = coins does "
        "nothing: write this.coins = coins in Java, or self.coins = coins in Python. Make a new pot for each line.",
        Variant(
            "All pots are empty from the start.", read_setup=lambda setup: setup._replace(coins=[0] * len(setup.coins))
        ),
        *[
            Variant(
                f"All pots are like the {which}.",
                read_setup=partial(_make_all_pots_like, pot=pot, fields=("coins", "days")),
            )
            for which, pot in (("first", 0), ("last", -1))
        ],
    ),
    Mistake(
        "first-name-empty",
        "reading",
        "The first dwarf has an empty name",
        "In Java, nextInt() doesn’t read the end of its line, so the next nextLine() gives an empty name. Call "
        "nextLine() once more after the number of dwarves. In Python, check which line you take as the first name.",
        Variant(names=lambda names: ["", *names[:-1]]),
    ),
    Mistake(
        "names-lost",
        "reading",
        "The dwarves don’t have their names",
        "In a dwarf’s constructor, write this.name = name in Java, or self.name = name in Python. The name must not "
        "be static, or a variable of the class.",
        Variant("All are called null.", names=lambda names: ["null"] * len(names)),
        Variant("All names are empty.", names=lambda names: [""] * len(names)),
        Variant("All have the last name that was read.", names=lambda names: names[-1:] * len(names)),
        Variant(
            "Each name still has its line end: use strip() or trim().",
            names=lambda names: [f"{name}\n" for name in names],
        ),
        Variant("All have the first name that was read.", names=lambda names: names[:1] * len(names)),
    ),
    Mistake(
        "shared-field",
        "reading",
        "All dwarves or all pots share one variable",
        "Each object needs its own variable. In Java, remove static from the field. In Python, set it on self in "
        "__init__. Make a new array or list for each team.",
        *[
            Unlikely(f"{what} is the same for all.", prepare=partial(_share_fields, fields=fields))
            for what, fields in _SHARED_FIELDS.items()
        ],
        Unlikely(
            "The list of a team’s members is the same for all.",
            prepare=partial(_share_fields, fields=("teams",)),
            team=team_sent,
        ),
        *[
            Unlikely(
                "The days left of a trip are the same for all.",
                after_leaving=_start_shared_countdown,
                pots_checked=partial(_pots_back_by_shared_countdown, is_over=test),
            )
            for test in (eq, le)
        ],
    ),
)
