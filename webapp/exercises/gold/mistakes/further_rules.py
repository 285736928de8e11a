"""Mistakes in the four further rules. Each is looked for only if its rule is in force."""

from collections.abc import Callable
from operator import add, mod

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import State

_WRONG_DAYS: dict[str, Callable[[int, int], bool]] = {
    "a day late, and on day 0": lambda day, every: day % every == 0,
    "a day late": lambda day, every: day > 0 and day % every == 0,
    "a day early": lambda day, every: (day + 2) % every == 0,
    "only once": lambda day, every: day + 1 == every,
}
_WHICH_DAYS = "Days count from 0, so add 1 to the day before you take the remainder with %."


def _count_rest_on_working_days(state: State) -> None:
    """Count a day of rest, but wrongly not on a day off."""
    if not state.is_day_off:
        state.count_rest()


_CARRY = (
    Mistake(
        "lacks-carry",
        "coins",
        "It lacks the rule about bigger loads",
        "Each dwarf still carries a single coin. Change the code that calculates a team’s load.",
        Variant(capacity=lambda dwarves, carry: dwarves),
    ),
    Mistake(
        "carry-wrong",
        "coins",
        "The bigger load is calculated wrongly",
        "First multiply the team’s size by what one dwarf carries. The load is the smaller of that and the pot’s "
        "coins. The pot loses it, and the vault gains it.",
        Variant("The whole team carries what one dwarf should.", capacity=lambda dwarves, carry: carry),
        Variant("The two numbers are added.", capacity=add),
        Variant(
            "The pot still loses a single coin for each dwarf.",
            capacity=lambda dwarves, carry: dwarves,
            handed_in=lambda state, pot, load: load * state.config.carry,
        ),
        Variant(
            "The vault still gains a single coin for each dwarf.",
            handed_in=lambda state, pot, load: min(load, state.setup.team_size),
        ),
        *[
            Unlikely(f"Each dwarf carries one too {word}.", capacity=lambda dwarves, carry, n=n: dwarves * (carry + n))
            for word, n in (("few", -1), ("many", 1))
        ],
    ),
)
_EXTRA_REST = (
    Mistake(
        "lacks-extra-rest",
        "rest",
        "It lacks the rule about longer rest after long trips",
        "Dwarves still get the same rest after every trip. In the code that frees a team, calculate the rest from the "
        "days of the trip.",
        Variant(extra_rest=lambda days, every: 0),
    ),
    Mistake(
        "extra-rest-wrong",
        "rest",
        "The longer rest is calculated wrongly",
        "Divide the days of the round trip by the rule’s number, and round down. Add that to the usual rest.",
        Variant("Your program rounds up.", extra_rest=lambda days, every: -(-days // every)),
        Variant("Your program never adds more than a day.", extra_rest=lambda days, every: min(1, days // every)),
        Variant("Your program counts the trip a day short.", extra_rest=lambda days, every: (days - 1) // every),
        Variant("Your program counts the trip a day long.", extra_rest=lambda days, every: (days + 1) // every),
        Variant("Your program takes the remainder.", extra_rest=mod),
        Unlikely("Your program adds a day only if nothing remains.", extra_rest=lambda days, every: days % every == 0),
    ),
)
_DAY_OFF = (
    Mistake(
        "lacks-day-off",
        "rest",
        "It lacks the rule about the day off",
        "Teams still leave on any day. In the code for one day, skip the assignments on a day off.",
        Variant(is_day_off=lambda day, every: False),
    ),
    Mistake(
        "day-off-wrong-day",
        "rest",
        "The day off is on the wrong days",
        _WHICH_DAYS,
        *[Variant(f"Yours comes {when}.", is_day_off=test) for when, test in _WRONG_DAYS.items()],
    ),
    Mistake(
        "day-off-stops-trips",
        "trips",
        "Trips are held up by a day off",
        "Teams still travel and come back on a day off. Skip only the assignments.",
        Variant(pots_checked=lambda state: () if state.is_day_off else state.pots),
        Variant(has_team=lambda state, pot: state.is_out[pot] and not state.is_day_off),
    ),
    Mistake(
        "day-off-stops-rest",
        "rest",
        "A day off doesn’t count as rest",
        "The rest counter must change on a day off too. Skip only the assignments.",
        Variant(steps=(State.handle_returns, State.send_teams, _count_rest_on_working_days, State.record_day)),
    ),
    Mistake(
        "day-off-not-printed",
        "printing",
        "The line for a day off is never printed",
        "Compare a day off with the expected one, and add the missing print statement.",
        Variant(on_day_off=()),
    ),
)
_DRAGON = (
    Mistake(
        "lacks-dragon",
        "coins",
        "It lacks the rule about the dragon",
        "No coin is ever stolen. In the code for one day, add the dragon’s visit after the assignments.",
        Variant(dragon_comes=lambda day, every: False),
    ),
    Mistake(
        "dragon-wrong-day",
        "coins",
        "The dragon comes on the wrong days",
        _WHICH_DAYS,
        *[Variant(f"Yours comes {when}.", dragon_comes=test) for when, test in _WRONG_DAYS.items()],
    ),
    Mistake(
        "dragon-wrong-pots",
        "coins",
        "The dragon steals from the wrong pots",
        "Let the dragon come after the day’s assignments, also on a day off. For each pot, test both that it has coins "
        "and that no team is out for it.",
        Variant("Yours comes before the teams leave.", dragon_is_first=True),
        Variant("Yours also robs a pot that has a team.", is_robbed=lambda state, pot: state.coins[pot] > 0),
        Variant("Yours also robs an empty pot.", is_robbed=lambda state, pot: not state.is_out[pot]),
        Variant(
            "Yours stops after the first pot.",
            is_robbed=lambda state, pot: state.is_unguarded(pot) and not state.thefts,
        ),
        Variant(
            "Yours stays away on a day off.",
            is_robbed=lambda state, pot: state.is_unguarded(pot) and not state.is_day_off,
        ),
    ),
    Mistake(
        "waits-for-stolen-coins",
        "order",
        "The run waits for coins that the dragon has taken",
        "Your loop of days goes on until the vault has all the coins, and that never happens. End it when no pot has "
        "a coin and no team is out.",
        Variant(is_done=lambda state: state.vault >= state.config.total_coins),
    ),
    Mistake(
        "theft-misprinted",
        "printing",
        "The line for the dragon’s theft is missing or in the wrong place",
        "Print it for each pot that loses a coin, after the day’s assignments and before “Glad to report”.",
        Variant("Your program never prints it.", after_assignments=()),
        Variant("Your program prints it last.", after_assignments=(), day_lines=(*Printing().day_lines, "THEFTS")),
    ),
)

# The mistakes of each further rule, by the rule's name. The first is always that the program lacks the rule.
BY_RULE = {"carry": _CARRY, "extra_rest_every": _EXTRA_REST, "day_off_every": _DAY_OFF, "dragon_every": _DRAGON}
RULE_OF = {mistake: rule for rule, mistakes in BY_RULE.items() for mistake in mistakes}
LACKS = {rule: mistakes[0].variants[0] for rule, mistakes in BY_RULE.items()}
