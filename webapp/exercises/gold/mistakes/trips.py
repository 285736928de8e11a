"""Mistakes in counting the days of a trip, and in the state of a pot."""

from functools import partial
from itertools import product, takewhile
from operator import eq, ge, le, lt, ne

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import DayState, State
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS
from webapp.exercises.gold.mistakes.report import team_sent
from webapp.exercises.gold.mistakes.teams import dwarves_by_their_pot
from webapp.simulations.gold.schedule import PotIndex, Team


def _mark_pot_taken(state: State, pot: PotIndex) -> None:
    """Mark the pot as having a team out."""
    state.is_out[pot] = True


def _mark_pot_free(state: State, pot: PotIndex) -> None:
    """Mark the pot as having no team out."""
    state.is_out[pot] = False


def _start_days_out_at_today(state: State, pot: PotIndex, sign: int) -> None:
    """Wrongly start a trip's count of days at today's number, times `sign`, instead of at 0."""
    state.days_out[pot] = sign * state.today


def _needs_team_even_if_taken(state: State, pot: PotIndex) -> bool:
    """Say that a pot needs a team whenever it has coins. Remember any team that is out, so that it is not lost."""
    state.extra["was out"] = (state.teams[pot], state.left_on[pot], state.days_out[pot]) if state.is_out[pot] else None
    return state.coins[pot] > 0


def _queue_behind_earlier_team(state: State, pot: PotIndex) -> None:
    """If the pot already had a team out, keep that as its team, and put the team that just left in a queue."""
    if earlier := state.extra.pop("was out", None):
        state.extra.setdefault(("behind", pot), []).append((state.teams[pot], state.today))
        state.teams[pot], state.left_on[pot], state.days_out[pot] = earlier


def _start_next_queued_team(state: State, pot: PotIndex) -> None:
    """After a return, make the next team in the pot's queue its team, with the days that it has been away."""
    if behind := state.extra.get(("behind", pot)):
        state.teams[pot], state.left_on[pot] = behind.pop(0)
        state.is_out[pot], state.days_out[pot] = True, state.today - state.left_on[pot]


def _first_team_sent(day: DayState, pot: PotIndex) -> Team | None:
    """Return the team that left for this pot today, unless an earlier team is still out there."""
    return team if (team := team_sent(day, pot)) == day.teams[pot] else None


def _mark_all_pots_taken(state: State) -> None:
    """Mark every pot as having a team out."""
    state.is_out[:] = [True] * len(state.pots)


def _make_all_trips_over(state: State) -> None:
    """Set each pot's count of days to the full length of its trip."""
    state.days_out[:] = state.days


def _mark_all_pots_free(state: State, _pot: PotIndex) -> None:
    """Mark every pot as having no team out."""
    state.is_out[:] = [False] * len(state.pots)


def _use_coins_as_days(state: State, pot: PotIndex) -> None:
    """Wrongly set the length of a pot's trip to the number of coins that it has left."""
    state.days[pot] = state.coins[pot]


def _mark_taken_without_team(state: State, pot: PotIndex, _team: Team) -> None:
    """Wrongly remember the pot as taken, although too few dwarves were found for its team."""
    state.extra["taken", pot] = True


OTHER_LENGTHS = Mistake(
    "trip-lengths",
    "trips",
    "Trips don’t take their pot’s days",
    "Print each pot’s days when a team leaves for it. Look for a fixed number, a division, or the index of another "
    "pot.",
)

MISTAKES = (
    Mistake(
        "trip-doubled",
        "trips",
        "Trips take twice as long as they should",
        "The config’s days are the whole round trip, there and back. Don’t double them.",
        Variant(trip_factor=2),
    ),
    Mistake(
        "trip-long",
        "trips",
        "Trips take a day too long",
        "A team that leaves on day 0 for a 2-day trip is back on day 2. Count the day before you check for the return, "
        "and look for a > that should be a >=.",
        Variant(trip_extra=1),
        Unlikely("They take two days too long.", trip_extra=2),
    ),
    Mistake(
        "trip-short",
        "trips",
        "Teams come back too early",
        "A team that leaves on day 0 for a 2-day trip is back on day 2. The pot’s count of days starts at 0, goes up "
        "once a day from the day after the team leaves, and is compared with the config’s days by >=.",
        Variant("Trips take one day less.", trip_extra=-1),
        Variant("Trips take one day less.", trip_extra=-1, is_back=eq),
        Variant("Trips take half their days.", count_day=lambda days_out, day: days_out + 2),
        Variant("Trips take half their days.", count_day=lambda days_out, day: days_out + 2, is_back=eq),
        Variant("Every trip takes one day.", is_back=lambda days_out, days: True),
        *[Unlikely("The comparison is reversed.", is_back=test) for test in (lt, le, ne)],
    ),
    Mistake(
        "clock-not-reset",
        "trips",
        "A pot’s second trip takes the wrong time",
        "The pot’s count of days still has its value from the last trip. Set it back to its starting value whenever a "
        "new team leaves.",
        *[Variant(days_out_on_leaving=int, days_out_on_return=int, is_back=test) for test in (ge, eq)],
        *[
            Variant(
                "The count is set back, but to the wrong value.",
                days_out_on_leaving=int,
                days_out_on_return=lambda _, n=n: n,
            )
            for n in (1, -1)
        ],
    ),
    Mistake(
        "first-trip-off",
        "trips",
        "A pot’s first trip takes the wrong time",
        "The pot’s count of days starts with one value for the first trip, and with another for later trips. Look at "
        "where a pot is made, such as the constructor of the pot’s class.",
        *[Variant(days_out_on_leaving=int, days_out_at_start=first) for first in (1, -1)],
    ),
    Mistake(
        "day-for-days",
        "trips",
        "The day of a return is mixed up with the length of the trip",
        "A team is back on the day it left plus the pot’s days. Either store that day and compare it with today, or "
        "count the days, but don’t mix the two.",
        *[
            Variant(
                "Today is compared with the trip’s length.",
                after_leaving=partial(_start_days_out_at_today, sign=1),
                is_back=test,
            )
            for test in (ge, eq)
        ],
        Variant("The day of the return is counted down.", after_leaving=partial(_start_days_out_at_today, sign=-1)),
    ),
    Mistake(
        "coins-for-days",
        "trips",
        "A trip takes as many days as its pot has coins left",
        "Check which of the pot’s two numbers you use when a team leaves. If a function gives you the pot’s days, "
        "check what it returns.",
        Unlikely(after_leaving=_use_coins_as_days),
    ),
    Mistake(
        "clock-runs-at-home",
        "trips",
        "A pot counts days although no team is out",
        "Add to a pot’s count of days only while it has a team, and set it to 0 when one leaves.",
        *[Variant(counts_days_without_team=True, days_out_on_leaving=int, is_back=test) for test in (ge, eq)],
    ),
    Mistake(
        "never-returns",
        "trips",
        "Teams never come back",
        "The pot’s count of days never reaches the trip’s length. Check that the code for one day adds 1 to it each "
        "day, and that nothing sets it back during the trip. Also check that the pot keeps its team, and that the "
        "check for a return is run at all.",
        Variant(is_back=lambda days_out, days: False),
        Variant(is_back=lambda days_out, days: False, day_lines=("day", "work", "doing", "ASSIGNMENTS", "vault")),
        Variant("Only trips of one day end.", count_day=lambda days_out, day: 1),
        Variant("Only trips of one day end.", count_day=lambda days_out, day: 1, is_back=eq),
    ),
    Mistake(
        "return-not-checked",
        "trips",
        "From some pots the team never comes back",
        f"Look at the loop over the pots that tests for returns. {LOOP_HINT}",
        *[
            Unlikely(f"The loop covers {which}.", pots_checked=lambda state, part=part: state.pots[part])
            for which, part in LOOP_PARTS.items()
        ],
    ),
    Mistake(
        "one-return-a-day",
        "trips",
        "Only one team comes back on a day",
        "The loop over the pots that tests for returns ends at the first one. Look for a break or a return in it.",
        Variant(pots_checked=lambda state: takewhile(lambda _: not state.returns, state.pots)),
    ),
    Mistake(
        "return-without-team",
        "trips",
        "A team comes back from a pot that has none",
        "Before you count a pot’s day or look for its return, check that it has a team.",
        *[
            Variant(
                counts_days_without_team=True,
                has_team=lambda state, pot: True,
                returning=dwarves_by_their_pot,
                is_back=test,
                days_out_on_return=int,
            )
            for test in (eq, ge)
        ],
        Variant(
            counts_days_without_team=True,
            has_team=lambda state, pot: True,
            returning=dwarves_by_their_pot,
            prepare=_make_all_trips_over,
            days_out_on_return=int,
        ),
        Variant(
            "A pot’s count starts running before any team has left.",
            prepare=_mark_all_pots_taken,
            returning=dwarves_by_their_pot,
        ),
        *[
            Variant(
                counts_days_without_team=True, has_team=lambda state, pot: True, is_back=test, days_out_on_return=reset
            )
            for test, reset in product((ge, eq), (lambda _: 0, int))
        ],
    ),
    Mistake(
        "empty-pot-served",
        "trips",
        "Teams are sent to empty pots",
        "A pot needs a team only if it has more than 0 coins and no team. Look for a missing if, a >= 0, or an “or” "
        "(|| in Java) that should be an “and” (&&).",
        Variant(needs_team=lambda state, pot: not state.is_out[pot]),
        Variant(needs_team=lambda state, pot: state.coins[pot] > 0 or not state.is_out[pot]),
    ),
    Mistake(
        "taken-pot-served",
        "trips",
        "A pot that has a team gets another",
        "Store the team in the pot when it leaves, and skip a pot that has one.",
        Variant(needs_team=lambda state, pot: state.coins[pot] > 0),
        Variant(needs_team=lambda state, pot: state.coins[pot] > 0, days_out_on_leaving=int),
        Variant(needs_team=lambda state, pot: True),
        *[
            Variant(
                needs_team=_needs_team_even_if_taken,
                after_leaving=_queue_behind_earlier_team,
                after_return=_start_next_queued_team,
                team=listed,
            )
            for listed in (team_sent, _first_team_sent)
        ],
        Unlikely(after_leaving=_mark_pot_free),
        Variant(after_return=_mark_all_pots_free),
    ),
    Mistake(
        "pot-never-freed",
        "trips",
        "A pot keeps its team after the team is back",
        "When a team comes back, set the pot’s team to null or None, or its flag to false, so that the pot can get a "
        "new team.",
        Variant(after_return=_mark_pot_taken),
        *[Variant(after_return=_mark_pot_taken, days_out_on_return=int, is_back=test) for test in (ge, eq)],
        Variant(
            needs_team=lambda state, pot: state.coins[pot] > 0 and not state.is_out[pot] and not state.was_back[pot]
        ),
    ),
    Mistake(
        "pot-taken-in-vain",
        "trips",
        "A pot that once had to wait never gets a team",
        "The pot is marked as taken although too few dwarves were ready. Mark it only when a team really leaves.",
        Variant(
            on_short_team=_mark_taken_without_team,
            needs_team=lambda state, pot: (
                state.coins[pot] > 0 and not state.is_out[pot] and ("taken", pot) not in state.extra
            ),
        ),
    ),
    Mistake(
        "pot-not-drained",
        "trips",
        "A pot doesn’t lose the coins that are taken from it",
        "When a team comes back, subtract its load from the pot’s coins with -=, once. Check that you change the "
        "pot’s own number, and not a local copy.",
        Variant("The pot never loses any.", take_from_pot=lambda coins, load: coins),
        Variant("The pot gains them instead.", take_from_pot=lambda coins, load: coins + load),
        Variant("The pot loses one coin for each trip.", take_from_pot=lambda coins, load: coins - 1),
        Variant("The pot loses them twice.", take_from_pot=lambda coins, load: coins - 2 * load),
        Variant("The pot is empty after one trip.", take_from_pot=lambda coins, load: 0),
        Variant("The pot is left with the load.", take_from_pot=lambda coins, load: load),
        Variant("The pot is left with one coin.", take_from_pot=lambda coins, load: 1),
    ),
    Mistake(
        "last-coins-left",
        "trips",
        "A pot’s last coins are never fetched",
        "A pot needs a team as long as it has more than 0 coins, even if that is less than a full load.",
        Variant(needs_team=lambda state, pot: state.coins[pot] > 1 and not state.is_out[pot]),
        Variant(needs_team=lambda state, pot: state.coins[pot] >= state.setup.team_size and not state.is_out[pot]),
        Variant(needs_team=lambda state, pot: state.coins[pot] > state.setup.team_size and not state.is_out[pot]),
    ),
)
