"""Mistakes in the union's day of rest."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import State, can_work_if
from webapp.exercises.gold.mistakes.loops import BOUNDS, NONE, SOME
from webapp.simulations.gold.schedule import PotIndex, Team


def rest_from_leaving(state: State, pot: PotIndex, idle: int = 0) -> None:
    for dwarf in state.teams[pot] or ():
        state.idle[dwarf] = idle


def _counting_each_look(state: State, _pot: PotIndex, _free: list[int], *, counts_first: bool, asks_all: bool) -> Team:
    team: list[int] = []
    for dwarf in state.dwarves:
        if len(team) == state.setup.team_size and not asks_all:
            break
        if not state.busy[dwarf]:
            state.idle[dwarf] += 1
            team += [dwarf] * (state.idle[dwarf] - (not counts_first) >= state.rest_needed)
    return tuple(team[: state.setup.team_size])


def _counted_for_each_pot(state: State) -> None:
    for _ in state.pots:
        state.count_rest()


_WHEN_COUNTED: tuple[Callable[[State, PotIndex], bool], ...] = (
    lambda state, pot: True,
    lambda state, pot: state.is_out[pot],
    lambda state, pot: state.logic.needs_team(state, pot),
)


def _counting_in_the_loop(
    state: State, *, counts_first: bool, when: Callable[[State, PotIndex], bool]
) -> Iterator[PotIndex]:
    for pot in state.pots:
        counts = when(state, pot)
        if not counts_first:
            yield pot
        for dwarf in state.dwarves if counts else ():
            state.idle[dwarf] += not state.busy[dwarf]
        if counts_first:
            yield pot


def _resting_by_the_wrong_index(state: State, pot: PotIndex, *, by_pot: bool) -> None:
    for dwarf in state.dwarves[pot : pot + 1] if by_pot else state.dwarves[: state.setup.team_size]:
        state.idle[dwarf] = 0


def _counted_up_to(state: State, end: Callable[[State], int]) -> None:
    for dwarf in state.dwarves[: end(state)]:
        state.idle[dwarf] += not state.busy[dwarf]


def _only_the_first_is_counted(state: State, *, until_ready: bool) -> None:
    for dwarf in state.dwarves:
        if not state.busy[dwarf] and state.idle[dwarf] < state.rest_needed:
            state.idle[dwarf] += 1
            if state.idle[dwarf] == state.rest_needed or not until_ready:
                return


def _only_carriers_rest(state: State, _pot: PotIndex) -> None:
    _, team, load = state.returns[-1]
    _rests_again(state, _pot, team[:load])


def _first_at_home(state: State, _pot: PotIndex, free: list[int]) -> Team:
    size = state.setup.team_size
    return tuple([dwarf for dwarf in state.dwarves if not state.busy[dwarf]][:size] if len(free) >= size else free)


def _rests_once(state: State, _pot: PotIndex, *, later: int) -> None:
    for dwarf in state.returns[-1][1]:
        state.idle[dwarf] = 0 if state.trips[dwarf] == 1 else later


def _rests_again(state: State, _pot: PotIndex, team: Team) -> None:
    for dwarf in team:
        state.idle[dwarf] = 0


MISTAKES = (
    Mistake(
        "no-rest",
        "rest",
        "Dwarves leave again on the day they return",
        "Start the rest counter again when a team comes back. The test of who can work must ask for rest, and not "
        "only whether the dwarf is busy. Check that the code that picks a team really uses that test.",
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy)),
    ),
    Mistake(
        "rest-short",
        "rest",
        "Dwarves leave a day too early",
        "The day of the return is not a rest day. In the test of who can work, look for a >= that should be a >, or "
        "a limit that is 1 too low. Or the rest counter changes more than once a day, as it does if the test counts "
        "each time that it is asked.",
        Variant(idle_on_return=1),
    ),
    Mistake(
        "rest-long",
        "rest",
        "Dwarves leave a day too late",
        "In the test of who can work, look for a > that should be a >=, or a limit that is 1 too high. Or the rest "
        "counter doesn’t count on the day of the return.",
        Variant(idle_on_return=-1),
        Variant("Nobody leaves on day 0 either.", idle_on_return=-1, idle_at_start=-1),
        *[Unlikely(f"They even leave {days} days too late.", idle_on_return=-days) for days in (2, 3)],
    ),
    Mistake(
        "rest-at-start",
        "rest",
        "Dwarves rest before their first trip",
        "Nobody needs rest on day 0. When a dwarf is made, give the rest counter a value that already passes the "
        "test of who can work.",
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
                after_leaving=partial(rest_from_leaving, idle=idle),
                made_to_rest=NONE,
                rests_on_trips=True,
            )
            for idle in (0, -1)
        ],
    ),
    Mistake(
        "rest-date",
        "rest",
        "The day on which a dwarf is ready again is worked out wrongly",
        "Start from the day of the return, which is today plus the days of the trip. The rest comes after that.",
        Variant("Today is left out.", booked_for=lambda state, pot: state.days[pot] - state.today),
        Unlikely("The trip is left out.", booked_for=lambda state, pot: 0),
        Variant(
            "The rest is as long as the trip.", booked_for=lambda state, pot: 2 * state.days[pot] - state.rest_needed
        ),
        Variant("The rest is taken off.", booked_for=lambda state, pot: state.days[pot] - 2 * state.rest_needed),
        Unlikely("The trip is taken off.", booked_for=lambda state, pot: -state.days[pot]),
    ),
    Mistake(
        "tests-differ",
        "rest",
        "Dwarves are counted by one test, and picked by another",
        "Use the test of who can work both where you count the ready dwarves and where you pick them.",
        Variant("Resting dwarves are picked.", pick_team=_first_at_home),
        Variant("Resting dwarves are counted.", count_team=lambda state, team: state.busy.count(False)),
    ),
    Mistake(
        "rest-per-look",
        "rest",
        "Rest is counted each time that a dwarf is looked at",
        "The rest counter changes inside the test of who can work or a loop over the pots, so several times on one "
        "day and never on another. The test should only answer. Count once for each dwarf, at the end of the code "
        "for one day.",
        *[
            Variant(
                pick_team=partial(_counting_each_look, counts_first=first, asks_all=everyone),
                idle_on_return=idle,
                dwarves_resting=resting,
            )
            for first, everyone, (idle, resting) in product((True, False), (False, True), ((0, NONE), (0, slice(None))))
        ],
        Variant(steps=(State.handle_returns, State.send_teams, _counted_for_each_pot, State.record_day)),
        *[
            Unlikely(
                dwarves_resting=NONE,
                asks_everyone_again=True,
                **{loop: partial(_counting_in_the_loop, counts_first=first, when=when)},
            )
            for loop, first, when in product(("pots_checked", "pots_served"), (True, False), _WHEN_COUNTED)
        ],
    ),
    Mistake(
        "rest-never-ends",
        "rest",
        "A dwarf who has come back never leaves again",
        "The rest counter never gets to what the test of who can work asks for. Check that the code for one day "
        "moves it on by 1, for every dwarf at home: not = 1, not the wrong way, and not in a method that nobody "
        "calls.",
        Variant(dwarves_resting=NONE),
    ),
    Mistake(
        "rest-only-once",
        "rest",
        "Only a dwarf’s first rest is right",
        "The rest counter gets its value only when the dwarf is made. Set it again each time that the dwarf comes "
        "back.",
        *[Variant(made_to_rest=NONE, after_return=partial(_rests_once, later=later)) for later in (-(10**9), 10**9, 1)],
    ),
    Mistake(
        "rest-test",
        "rest",
        "A dwarf who has been home for longer is not picked",
        "The test of who can work should let a dwarf go when the rest counter is at the limit or past it. Test it "
        "with >=, and not with == or <=. A counter that goes down must stop at 0.",
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy and idle == rested)),
        Unlikely(who_can_work=can_work_if(lambda busy, idle, rested: not busy and idle <= rested)),
    ),
    Mistake(
        "rest-for-some",
        "rest",
        "Some of a team get no rest",
        f"In the code that frees a team, look at the loop that starts the rest counter again. {BOUNDS}",
        *[Unlikely(f"Of each team, {which} rest.", made_to_rest=some) for which, some in SOME.items()],
        Variant("Only those who carried a coin rest.", made_to_rest=NONE, after_return=_only_carriers_rest),
        *[
            Unlikely(
                "Other dwarves rest instead: check which index you use.",
                made_to_rest=NONE,
                after_return=partial(_resting_by_the_wrong_index, by_pot=by_pot),
            )
            for by_pot in (True, False)
        ],
    ),
    Mistake(
        "rest-skips-dwarves",
        "rest",
        "Some dwarves never finish their rest",
        f"In the code for one day, look at the loop that moves the rest counter on for each dwarf. {BOUNDS}",
        *[Unlikely(f"Of the dwarves, it counts for {which}.", dwarves_resting=some) for which, some in SOME.items()],
        *[
            Variant(
                "It stops at the first who rests.",
                steps=(
                    State.handle_returns,
                    State.send_teams,
                    partial(_only_the_first_is_counted, until_ready=until),
                    State.record_day,
                ),
            )
            for until in (False, True)
        ],
        *[
            Unlikely(
                f"It stops at {words}.",
                steps=(State.handle_returns, State.send_teams, partial(_counted_up_to, end=end), State.record_day),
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
        "When a team is too small, the code that frees a team starts the rest counter again, as if they had been on "
        "a trip. Let those dwarves go without touching it, or count the ready dwarves before you take any.",
        Variant(on_short_team=_rests_again),
    ),
)
