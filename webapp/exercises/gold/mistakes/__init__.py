"""The catalogue of Gold Fetchers mistakes: their words, and the rules of `Logic` and `Printing` that each replaces."""

from collections.abc import Set
from functools import partial
from operator import eq

from webapp.checking.mistakes import Mistake, Unlikely, Variant, Variants, catalogue
from webapp.exercises.gold.explaining.beginner_program import DayState
from webapp.exercises.gold.mistakes import (
    coins,
    files,
    further_rules,
    order,
    reading,
    report,
    rest,
    skipping,
    teams,
    transcript,
    trips,
)
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS
from webapp.simulations.gold.rules import FURTHER_RULES, Rules


def _as_objects(names: list[str]) -> list[str]:
    """Replace each name by "@", which stands for a printed object such as Dwarf@1b6d3586."""
    return ["@"] * len(names)


def _pots_not_removed(day: DayState, *, before_returns: bool = False) -> list[int]:
    """List the pots that a program which removes empty pots still has, after or before the day's returns."""
    return [
        pot for pot, coins in enumerate(day.coins) if coins > 0 or (before_returns and report.team_came_back(day, pot))
    ]


def _index_after_removals(_kind: str, day: DayState, pot: int, *, at_once: bool) -> int:
    """Return a pot's index once the empty pots are removed. With `at_once`, those emptied today are gone too."""
    others = _pots_not_removed(day, before_returns=not at_once)
    return sum(other < pot for other in others)


CRASH = Mistake(
    "crash",
    "crash",
    "It crashes",
    "In the error message, find the line that names a file of yours: the first such line in Java, the last in Python. "
    "Look at that line of your program.",
)
OBJECT_PRINTED = Mistake(
    "object-printed",
    "printing",
    "A dwarf is printed as an object, and not by name",
    "Text like Dwarf@1b6d3586 or <Dwarf object at 0x7f3a> appears when you print a whole object. Print the dwarf’s "
    "name instead, or give its class a toString() in Java or a __str__ in Python.",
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
        f"Look at the loop that writes its names. {LOOP_HINT}",
        *[
            Unlikely(f"Your program lists {which}.", leaving_listed=lambda team, part=part: team[part])
            for which, part in LOOP_PARTS.items()
        ],
        *[
            Unlikely(f"Your program lists {which}.", team_cells=lambda names, cells, part=part: names[part])
            for which, part in LOOP_PARTS.items()
        ],
        Variant("Your program lists the first in every place.", leaving_listed=lambda team: team[:1] * len(team)),
        Variant(
            "Your program lists the first dwarves of the config, whoever left.",
            leaving_listed=lambda team: tuple(range(len(set(team)))),
        ),
        Variant("Your program lists the last in every place.", leaving_listed=lambda team: team[-1:] * len(team)),
    ),
    Mistake(
        "pots-renumbered",
        "printing",
        "Pots change their numbers when one is empty",
        "When you remove an empty pot from the list, the pots after it get new indexes. Leave it in the list, and "
        "skip it.",
        *[
            Variant(
                pots_shown=partial(_pots_not_removed, before_returns=not at_once),
                pot_number=partial(_index_after_removals, at_once=at_once),
            )
            for at_once in (True, False)
        ],
        Variant(
            pots_shown=_pots_not_removed,
            pot_number=lambda kind, day, pot: _index_after_removals(kind, day, pot, at_once=kind != "returned"),
        ),
    ),
    Mistake(
        "decimal-coins",
        "printing",
        "Coins are printed with a decimal point",
        "A double or a float is printed as 3.0. Coins are whole numbers, so keep them in an int. In Python, divide "
        "with // and not with /.",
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

# Ways in which right programs differ. They change the output only together with a mistake, and are never reported.
HARMLESS = Mistake(
    "",
    "",
    "",
    "",
    Variant(is_done=lambda state: max(state.coins, default=0) <= 0),
    Variant(is_done=lambda state: not any(state.coins)),
    Variant(is_done=lambda state: not any(state.coins) and not any(state.is_out)),
    Variant(is_done=lambda state: state.vault + state.hoard >= state.config.total_coins),
    Variant(is_done=lambda state: state.vault + state.hoard == state.config.total_coins),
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
    Variant(after_leaving=rest.start_rest_on_leaving),
    Variant(booked_for=lambda state, pot: state.config.pots[pot].days),
    Variant(booked_for=lambda state, pot: state.days[pot]),
    Variant(returning=teams.dwarves_by_their_pot),
    Variant(still_free=teams.remove_those_who_left),
)

# These are tried first. If one of them explains an output, no other mistake is offered as an alternative.
COMMONEST = (
    "no-rest rest-short rest-long full-load one-coin incomplete-team no-same-day trip-doubled trip-long "
    "days-from-one stops-early"
).split()

_IN_THE_LOGIC = (
    *rest.MISTAKES,
    *teams.MISTAKES,
    *skipping.MISTAKES,
    *trips.MISTAKES,
    *coins.MISTAKES,
    *order.MISTAKES,
    *reading.MISTAKES,
)
_WITHOUT_VARIANTS = (
    order.STOPS_EARLY,
    CRASH,
    files.FILE_EMPTY,
    trips.OTHER_LENGTHS,
    reading.OTHER_NAMES,
    transcript.OWN_WORDING,
    transcript.EXTRA_LINES,
)
_ALL = catalogue(
    (*_IN_THE_LOGIC, *_IN_BOTH_OUTPUTS, *report.MISTAKES, *files.MISTAKES, *transcript.MISTAKES, *_WITHOUT_VARIANTS)
)
_UNDER_ANY_RULES = {code: _ALL[code] for code in (*COMMONEST, *_ALL)}
MISTAKES = {**_UNDER_ANY_RULES, **catalogue([*further_rules.RULE_OF, skipping.LACKS_POT_ORDER])}
_LACKING_A_RULE = {variant.mistake.code for variant in further_rules.LACKS.values()}

COMMONEST_VARIANTS = [variant for code in COMMONEST for variant in MISTAKES[code].variants if not variant.is_unlikely]

_ONLY_IN = {"report": {*report.MISTAKES, *files.MISTAKES}, "transcript": set(transcript.MISTAKES)}
VARIANTS_BY_FORMAT = {
    output_format: [
        variant
        for mistake in _UNDER_ANY_RULES.values()
        if mistake not in _ONLY_IN[other]
        for variant in mistake.variants
    ]
    for output_format, other in (("report", "transcript"), ("transcript", "report"))
}


def unlikeliness(codes: Set[str], variants: Variants, *, is_cut_short: bool = False) -> tuple[int, ...]:
    """Return a sort key that is lowest for the likeliest mistakes: few of them, likely variants, and common ones.

    Lacking any number of further rules counts as one common mistake, because an older solution lacks them all.
    """
    others = codes - _LACKING_A_RULE
    mistakes = len(others) + (others != codes) + is_cut_short
    return mistakes, sum(variant.is_unlikely for variant in variants), len(others - set(COMMONEST)), len(codes - others)


def further_rules_in(rules: Rules) -> list[str]:
    """List the names of the further rules that are in force."""
    return [rule for rule, default in FURTHER_RULES.items() if getattr(rules, rule) != default]


def variants_under(rules: Rules, output_format: str) -> list[Variant]:
    """List the variants to look for in a report or a transcript: the usual ones, and those of the rules in force."""
    mistakes = [mistake for rule in further_rules_in(rules) for mistake in further_rules.BY_RULE[rule]]
    if rules.pot_order != "listed":
        mistakes.append(skipping.LACKS_POT_ORDER)
    return [*VARIANTS_BY_FORMAT[output_format], *(variant for mistake in mistakes for variant in mistake.variants)]
