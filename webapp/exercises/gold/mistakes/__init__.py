"""The mistakes that students make: their words, and the fields of `Logic` and `Printing` that each replaces."""

from functools import partial
from operator import eq

from webapp.checking.mistakes import Mistake, Unlikely, Variant, catalogue
from webapp.exercises.gold.explaining.beginner_program import DayState
from webapp.exercises.gold.mistakes import (
    coins,
    files,
    order,
    reading,
    report,
    rest,
    teams,
    transcript,
    trips,
)
from webapp.exercises.gold.mistakes.loops import BOUNDS, SOME


def _as_objects(names: list[str]) -> list[str]:
    return ["@"] * len(names)


def _not_removed(day: DayState, *, before_returns: bool = False) -> list[int]:
    return [pot for pot, coins in enumerate(day.coins) if coins > 0 or (before_returns and report.came_back(day, pot))]


def _place_in_the_list(_kind: str, day: DayState, pot: int, *, at_once: bool) -> int:
    others = _not_removed(day, before_returns=not at_once)
    return sum(other < pot for other in others)


CRASH = Mistake(
    "crash",
    "crash",
    "It crashes",
    "Read the trace from the exception’s name to the first line that names a file of yours, and look at that line.",
)
OBJECT_PRINTED = Mistake(
    "object-printed",
    "printing",
    "A dwarf is printed as an object, and not by name",
    "Something like Dwarf@1b6d3586 is how an object prints. Print the dwarf’s name, or give its class a toString().",
    Variant(names=_as_objects),
    Variant(names=_as_objects, names_back=list),
    Variant(names_back=_as_objects),
)

_IN_BOTH_OUTPUTS = (
    OBJECT_PRINTED,
    Mistake(
        "team-misprinted",
        "printing",
        "A team that leaves is not listed in full",
        f"Look at the loop that writes its names. {BOUNDS}",
        *[
            Unlikely(f"It lists {which}.", leaving_listed=lambda team, some=some: team[some])
            for which, some in SOME.items()
        ],
        *[
            Unlikely(f"It lists {which}.", team_cells=lambda names, cells, some=some: names[some])
            for which, some in SOME.items()
        ],
        Variant("It lists the first in every place.", leaving_listed=lambda team: team[:1] * len(team)),
        Variant(
            "It lists the first of the roster, whoever left.", leaving_listed=lambda team: tuple(range(len(set(team))))
        ),
        Variant("It lists the last in every place.", leaving_listed=lambda team: team[-1:] * len(team)),
    ),
    Mistake(
        "pots-renumbered",
        "printing",
        "Pots change their numbers when one is empty",
        "Removing an empty pot from the list moves the others up. Leave it there, and skip it.",
        *[
            Variant(
                pots_shown=partial(_not_removed, before_returns=not at_once),
                pot_number=partial(_place_in_the_list, at_once=at_once),
            )
            for at_once in (True, False)
        ],
        Variant(
            pots_shown=_not_removed,
            pot_number=lambda kind, day, pot: _place_in_the_list(kind, day, pot, at_once=kind != "returned"),
        ),
    ),
    Mistake(
        "decimal-coins",
        "printing",
        "Coins are printed with a decimal point",
        "A double or a float prints as 3.0. Coins are whole, so keep them in an int.",
        Variant(vault=lambda day: float(day.vault)),
        Variant(vault=lambda day: float(day.vault), coins=lambda day, pot, coins: float(coins)),
        Variant(coins=lambda day, pot, coins: float(coins)),
    ),
    Mistake(
        "vault-a-day-late",
        "printing",
        "The vault is printed as it was in the morning",
        "Print the vault at the end of the code for one day, after the teams have handed in their coins.",
        Variant(vault=lambda day: day.vault_before),
        Variant(
            vault=lambda day: day.vault_before,
            day_lines=("day", "vault", "work", "checking", "RETURNS", "doing", "ASSIGNMENTS"),
        ),
        Variant(
            vault=lambda day: day.vault_before,
            day_lines=("vault", "day", "work", "checking", "RETURNS", "doing", "ASSIGNMENTS"),
        ),
    ),
)

# Programs that are right differ in these too. They show only beside a mistake, and are never named.
HARMLESS = Mistake(
    "",
    "",
    "",
    "",
    Variant(is_done=lambda state: max(state.coins, default=0) <= 0),
    Variant(is_done=lambda state: not any(state.coins)),
    Variant(is_done=lambda state: not any(state.coins) and not any(state.is_out)),
    Variant(is_done=lambda state: state.vault >= state.config.total_coins),
    Variant(is_done=lambda state: state.vault == state.config.total_coins),
    Variant(
        is_done=lambda state: (
            not any(state.is_out) and not any(state.logic.needs_team(state, pot) for pot in state.pots)
        )
    ),
    Variant(needs_team=lambda state, pot: state.coins[pot] != 0 and not state.is_out[pot]),
    Variant(is_back=eq),
    Variant(days_out_on_leaving=int, days_out_on_return=lambda _: 0),
    Variant(days_out_on_leaving=lambda _: 0, days_out_on_return=int),
    Variant(load=min),
    Variant(carriers=lambda dwarves, size: size),
    Variant(rests_on_trips=True),
    Variant(after_leaving=rest.rest_from_leaving),
    Variant(booked_for=lambda state, pot: state.config.pots[pot].days),
    Variant(booked_for=lambda state, pot: state.days[pot]),
    Variant(returning=teams.by_their_pot),
    Variant(still_free=teams.once_a_day),
)

# These are tried first, and where one of them gives an output, no other is named beside it.
COMMONEST = (
    "no-rest rest-short rest-long full-load one-coin incomplete-team no-same-day trip-doubled trip-long "
    "days-from-one stops-early"
).split()

_OF_THE_RUN = (*rest.MISTAKES, *teams.MISTAKES, *trips.MISTAKES, *coins.MISTAKES, *order.MISTAKES, *reading.MISTAKES)
_WITHOUT_WAYS = (
    order.STOPS_EARLY,
    CRASH,
    files.FILE_EMPTY,
    trips.OTHER_LENGTHS,
    reading.OTHER_NAMES,
    transcript.OWN_WORDING,
    transcript.EXTRA_LINES,
)
_ALL = catalogue(
    (*_OF_THE_RUN, *_IN_BOTH_OUTPUTS, *report.MISTAKES, *files.MISTAKES, *transcript.MISTAKES, *_WITHOUT_WAYS)
)
MISTAKES = {code: _ALL[code] for code in (*COMMONEST, *_ALL)}

COMMONEST_VARIANTS = [variant for code in COMMONEST for variant in MISTAKES[code].variants if not variant.is_unlikely]

_ONLY_IN = {"report": {*report.MISTAKES, *files.MISTAKES}, "transcript": set(transcript.MISTAKES)}
VARIANTS_BY_FORMAT = {
    output_format: [
        variant for mistake in MISTAKES.values() if mistake not in _ONLY_IN[other] for variant in mistake.variants
    ]
    for output_format, other in (("report", "transcript"), ("transcript", "report"))
}
