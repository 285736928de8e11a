"""Mistakes in the union's day of rest."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import State, can_work_if
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS, NO_ITEMS
from webapp.simulations.gold.schedule import PotIndex, Team


def start_rest_on_leaving(state: State, pot: PotIndex, idle: int = 0) -> None:
    """Set the rest counters of a pot's team to `idle` when it leaves, instead of when it comes back."""
    for dwarf in state.teams[pot] or ():
        state.idle[dwarf] = idle


def _pick_team_and_count_rest(
    state: State, _pot: PotIndex, _free: list[int], *, counts_first: bool, asks_all: bool
) -> Team:
    """Pick a team, and wrongly add a day of rest to each dwarf at home who is looked at."""
    team: list[int] = []
    for dwarf in state.dwarves:
        if len(team) == state.setup.team_size and not asks_all:
            break
        if not state.busy[dwarf]:
            state.idle[dwarf] += 1
            if state.idle[dwarf] - (0 if counts_first else 1) >= state.rest_needed:
                team.append(dwarf)
    return tuple(team[: state.setup.team_size])


def _count_rest_for_each_pot(state: State) -> None:
    """Wrongly count a day of rest once for each pot, instead of once a day."""
    for _ in state.pots:
        state.count_rest()


_WHEN_COUNTED: tuple[Callable[[State, PotIndex], bool], ...] = (
    lambda state, pot: True,
    lambda state, pot: state.is_out[pot],
    lambda state, pot: state.logic.needs_team(state, pot),
)


def _loop_over_pots_and_count_rest(
    state: State, *, counts_first: bool, when: Callable[[State, PotIndex], bool]
) -> Iterator[PotIndex]:
    """Yield each pot, and wrongly count a day of rest before or after each pot that passes the test `when`."""
    for pot in state.pots:
        counts = when(state, pot)
        if not counts_first:
            yield pot
        if counts:
            _count_rest_up_to(state, lambda state: len(state.dwarves))
        if counts_first:
            yield pot


def _rest_wrong_dwarves(state: State, pot: PotIndex, *, by_pot: bool) -> None:
    """Start the rest of the wrong dwarves: the one with the pot's number, or the first few in the config."""
    for dwarf in state.dwarves[pot : pot + 1] if by_pot else state.dwarves[: state.setup.team_size]:
        state.idle[dwarf] = 0


def _count_rest_up_to(state: State, end: Callable[[State], int]) -> None:
    """Count a day of rest only for the dwarves at home whose index is below `end(state)`."""
    for dwarf in state.dwarves[: end(state)]:
        if not state.busy[dwarf]:
            state.idle[dwarf] += 1


def _count_rest_of_first_only(state: State, *, until_ready: bool) -> None:
    """Count a day of rest, but stop at the first resting dwarf or, with `until_ready`, at the first who gets ready."""
    for dwarf in state.dwarves:
        if not state.busy[dwarf] and state.idle[dwarf] < state.rest_needed:
            state.idle[dwarf] += 1
            if state.idle[dwarf] == state.rest_needed or not until_ready:
                return


def _rest_only_carriers(state: State, _pot: PotIndex) -> None:
    """Start the rest of only those dwarves of the returning team who carried a coin."""
    _, team, load = state.returns[-1]
    _restart_rest(state, _pot, team[:load])


def _pick_first_at_home(state: State, _pot: PotIndex, free: list[int]) -> Team:
    """If enough dwarves are free, wrongly pick the first who are at home, even if they are resting."""
    size = state.setup.team_size
    return tuple([dwarf for dwarf in state.dwarves if not state.busy[dwarf]][:size] if len(free) >= size else free)


def _rest_only_after_first_trip(state: State, _pot: PotIndex, *, later: int) -> None:
    """Set a returning dwarf's rest counter to 0 after its first trip, but to `later` after all other trips."""
    for dwarf in state.returns[-1][1]:
        state.idle[dwarf] = 0 if state.trips[dwarf] == 1 else later


def _restart_rest(state: State, _pot: PotIndex, team: Team) -> None:
    """Set the rest counters of these dwarves to 0."""
    for dwarf in team:
        state.idle[dwarf] = 0


MISTAKES = (
    Mistake(
        "no-rest",
        "rest",
        "Dwarves leave again on the day they return",
        "Start the rest counter again when a team comes back. The condition for who can work must ask for rest, and "
        "not only whether the dwarf is busy. Check that the code that picks a team really uses that condition.",
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy)),
    ),
    Mistake(
        "rest-short",
        "rest",
        "Dwarves leave a day too early",
        "The day of the return is not a rest day. Look where you set the rest counter or the day when a dwarf is ready "
        "again, and at the condition for who can work. One of them is off by 1, such as a >= for a >. Also check that "
        "a rest counter changes only once a day.",
        Variant(idle_on_return=1),
    ),
    Mistake(
        "rest-long",
        "rest",
        "Dwarves leave a day too late",
        "In the condition for who can work, look for a > that should be a >=, or a limit that is 1 too high. Also "
        "check that the rest counter changes on the day of the return.",
        Variant(idle_on_return=-1),
        Variant("Nobody leaves on day 0 either.", idle_on_return=-1, idle_at_start=-1),
        *[Unlikely(f"They leave {days} days too late.", idle_on_return=-days) for days in (2, 3)],
    ),
    Mistake(
        "rest-at-start",
        "rest",
        "Dwarves rest before their first trip",
        "Nobody needs rest on day 0. When a dwarf is made, give the rest counter a value that already passes the "
        "condition for who can work.",
        *[Variant(idle_at_start=-days) for days in (2, 1, 3)],
    ),
    Mistake(
        "rest-on-the-road",
        "rest",
        "Days on the road count as rest",
        "The rest counter starts again when a dwarf leaves, and goes on counting during the trip. Start it when the "
        "team comes back, in the code that frees a team. If you store a date instead, add the trip’s days to it.",
        *[
            Variant(
                after_leaving=partial(start_rest_on_leaving, idle=idle),
                made_to_rest=NO_ITEMS,
                rests_on_trips=True,
            )
            for idle in (0, -1)
        ],
    ),
    Mistake(
        "rest-date",
        "rest",
        "The day on which a dwarf is ready again is calculated wrongly",
        "Start from the day of the return, which is today plus the days of the trip. The rest comes after that.",
        Variant("Today’s number is not added.", booked_for=lambda state, pot: state.days[pot] - state.today),
        Unlikely("The trip’s days are not added.", booked_for=lambda state, pot: 0),
        Variant(
            "The rest is as long as the trip.", booked_for=lambda state, pot: 2 * state.days[pot] - state.rest_needed
        ),
        Variant("The rest is subtracted.", booked_for=lambda state, pot: state.days[pot] - 2 * state.rest_needed),
        Unlikely("The trip’s days are subtracted.", booked_for=lambda state, pot: -state.days[pot]),
    ),
    Mistake(
        "tests-differ",
        "rest",
        "Dwarves are counted by one condition, and picked by another",
        "Use the condition for who can work both where you count the ready dwarves and where you pick them.",
        Variant("Resting dwarves are picked.", pick_team=_pick_first_at_home),
        Variant("Resting dwarves are counted.", count_team=lambda state, team: state.busy.count(False)),
    ),
    Mistake(
        "rest-per-look",
        "rest",
        "Rest is counted each time that a dwarf is looked at",
        "The rest counter changes inside the condition for who can work, or inside a loop over the pots. So it changes "
        "several times on one day, and not at all on another. The condition must not change anything. Count once for "
        "each dwarf, at the end of the code for one day.",
        *[
            Variant(
                pick_team=partial(_pick_team_and_count_rest, counts_first=first, asks_all=everyone),
                idle_on_return=idle,
                dwarves_resting=resting,
            )
            for first, everyone, (idle, resting) in product(
                (True, False), (False, True), ((0, NO_ITEMS), (0, slice(None)))
            )
        ],
        Variant(steps=(State.handle_returns, State.send_teams, _count_rest_for_each_pot, State.record_day)),
        *[
            Unlikely(
                dwarves_resting=NO_ITEMS,
                asks_everyone_again=True,
                **{loop: partial(_loop_over_pots_and_count_rest, counts_first=first, when=when)},
            )
            for loop, first, when in product(("pots_checked", "pots_served"), (True, False), _WHEN_COUNTED)
        ],
    ),
    Mistake(
        "rest-never-ends",
        "rest",
        "A dwarf who has come back never leaves again",
        "The rest counter never reaches the value that the condition for who can work asks for. Check that the code "
        "for one day changes it by 1 for every dwarf at home. Look for = 1 instead of += 1, for counting in the wrong "
        "direction, or for a function that is never called.",
        Variant(dwarves_resting=NO_ITEMS),
    ),
    Mistake(
        "rest-only-once",
        "rest",
        "Only a dwarf’s first rest is right",
        "The rest counter gets its value only when the dwarf is made. Set it again each time that the dwarf comes "
        "back.",
        *[
            Variant(made_to_rest=NO_ITEMS, after_return=partial(_rest_only_after_first_trip, later=later))
            for later in (-(10**9), 10**9, 1)
        ],
    ),
    Mistake(
        "rest-test",
        "rest",
        "A dwarf who has been home for longer is not picked",
        "The condition for who can work should let a dwarf go when the rest counter is at the limit or past it. "
        "Compare with >=, and not with == or <=. A counter that goes down must stop at 0.",
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy and idle == rested)),
        Unlikely(who_can_work=can_work_if(lambda busy, idle, rested: not busy and idle <= rested)),
    ),
    Mistake(
        "rest-for-some",
        "rest",
        "Some of a team get no rest",
        f"In the code that frees a team, look at the loop that starts the rest counter again. {LOOP_HINT}",
        *[
            Unlikely(f"In each team, the rest starts for {which}.", made_to_rest=part)
            for which, part in LOOP_PARTS.items()
        ],
        Variant("Only those who carried a coin rest.", made_to_rest=NO_ITEMS, after_return=_rest_only_carriers),
        *[
            Unlikely(
                "Other dwarves rest instead: check which index you use.",
                made_to_rest=NO_ITEMS,
                after_return=partial(_rest_wrong_dwarves, by_pot=by_pot),
            )
            for by_pot in (True, False)
        ],
    ),
    Mistake(
        "rest-skips-dwarves",
        "rest",
        "Some dwarves never finish their rest",
        f"In the code for one day, look at the loop that changes the rest counter of each dwarf. {LOOP_HINT}",
        *[Unlikely(f"Rest is counted for {which}.", dwarves_resting=part) for which, part in LOOP_PARTS.items()],
        *[
            Variant(
                "The loop stops at the first dwarf who rests.",
                steps=(
                    State.handle_returns,
                    State.send_teams,
                    partial(_count_rest_of_first_only, until_ready=until),
                    State.record_day,
                ),
            )
            for until in (False, True)
        ],
        *[
            Unlikely(
                f"The loop stops at {words}.",
                steps=(State.handle_returns, State.send_teams, partial(_count_rest_up_to, end=end), State.record_day),
            )
            for words, end in (
                ("the number of pots", lambda state: len(state.pots)),
                ("the team size", lambda state: state.setup.team_size),
            )
        ],
    ),
    Mistake(
        "rest-after-waiting",
        "rest",
        "Dwarves must rest although their team never left",
        "When a team is too small, the code that frees a team starts the rest counter again, as if the dwarves had "
        "been on a trip. Free them without changing the counter, or count the ready dwarves before you take any.",
        Variant(on_short_team=_restart_rest),
    ),
)
