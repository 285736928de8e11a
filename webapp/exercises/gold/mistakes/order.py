"""Mistakes in the order of a day's steps, the count of days, and the ending."""

from functools import partial
from itertools import product
from operator import eq, ge

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import Logic, State

STOPS_EARLY = Mistake(
    "stops-early",
    "order",
    "The output ends too soon",
    "Look at the condition that ends your loop of days. Go on until every pot is empty and the last team is back, and "
    "write that day too. One empty pot, or a day with no team out, is not the end.",
)
IN_MID_DAY = (
    "The output stops in the middle of a day. A file that is never closed loses its last lines, so call close() "
    "at the end. If this is console output, the program is stuck in a loop at this point, or not all of the "
    "output was copied."
)
ONLY_THE_LAST_LINE = "Every day is there. After the last one, print “Simulation was completed!”."
_ASSIGNMENTS_FIRST = "day", "work", "doing", "ASSIGNMENTS", "checking", "RETURNS", "vault"


def _has_been_done_for(state: State, days: int) -> bool:
    """Tell whether all coins are in the vault, and the last team came back at least `days` days ago."""
    return Logic().is_done(state) and state.today >= max(state.last_return, default=0) + days


MISTAKES = (
    Mistake(
        "no-same-day",
        "order",
        "A pot gets no new team on the day that one returns from it",
        "In the code for one day, handle all of the day’s returns first, and then all assignments. An else between "
        "the two causes this.",
        Variant(
            needs_team=lambda state, pot: (
                state.coins[pot] > 0 and not state.is_out[pot] and state.last_return[pot] < state.today
            )
        ),
    ),
    Mistake(
        "assignments-first",
        "order",
        "Teams are assigned before the day’s returns",
        "The code for one day has its two steps in the wrong order. First handle the teams that are back, and then "
        "assign new teams.",
        *[
            Variant(
                steps=(State.send_teams, State.handle_returns, State.count_rest, State.record_day),
                trip_extra=extra,
                **more,
            )
            for extra, more in product(
                (0, 1),
                (
                    {"day_lines": _ASSIGNMENTS_FIRST},
                    {"day_lines": ("day", "work", "checking", "doing", "ASSIGNMENTS", "RETURNS", "vault")},
                    {"day_lines": ("day", "work", "checking", "ASSIGNMENTS", "doing", "RETURNS", "vault")},
                ),
            )
        ],
    ),
    Mistake(
        "days-from-one",
        "order",
        "Days count from 1",
        "The first day is day 0. Start the counter at 0, and add to it at the end of the day, after all printing.",
        Variant(day_number=lambda day: day + 1),
    ),
    Mistake(
        "day-miscounts",
        "order",
        "The day’s number doesn’t count 0, 1, 2",
        "Start the counter at 0, outside the loop of days, and add 1 to it once, at the end of each day.",
        Variant("The number stays at 0.", day_number=lambda day: 0),
        *[
            Variant(
                "The number stays at 0, so the day of a return never comes.",
                day_number=lambda day: 0,
                is_back=lambda *_: False,
                team=listed,
            )
            for listed in (None, lambda day, pot: day.teams[pot])
        ],
        Variant("The number stays at 1.", day_number=lambda day: min(1, day)),
        Variant("The number is always 1.", day_number=lambda day: 1),
        Variant("The number starts at -1.", day_number=lambda day: day - 1),
        Variant("The number goes up by 2.", day_number=lambda day: 2 * day),
        Variant("The number goes up by 2.", day_number=lambda day: 2 * day + 1),
        *[
            Unlikely(
                "The number goes up by 2, and the days of the returns are calculated from it.",
                day_number=lambda day: 2 * day,
                count_day=lambda days_out, day: days_out + 2,
                is_back=test,
                idle_on_return=idle,
            )
            for test, idle in product((eq, ge), (0, 1))
        ],
        Variant("The number goes down.", day_number=lambda day: -day),
    ),
    Mistake(
        "never-ends",
        "order",
        "The days go on after the last coin is in",
        "The condition that ends your loop of days is never true. It should be true when every pot has 0 coins and no "
        "team is out. Look for a >= 0 that should be > 0, or a flag that is calculated only once, before the loop.",
        Variant(is_done=lambda state: False),
    ),
    Mistake(
        "ends-late",
        "order",
        "The run ends too late",
        "Stop on the day that the last coin comes in. Check for the end after that day’s returns, and don’t wait for "
        "the dwarves to finish their rest.",
        *[Variant(is_done=partial(_has_been_done_for, days=days)) for days in (1, 2)],
    ),
)
