"""Mistakes in forming, sending and freeing teams."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product, takewhile
from operator import eq, ge, le, ne

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import EVERY, Logic, Setup, State, can_work_if
from webapp.exercises.gold.mistakes.loops import BOUNDS, NONE, SOME
from webapp.exercises.gold.reading.transcript import lines_by_kind
from webapp.simulations.gold.reports.transcript import PRE_UNION
from webapp.simulations.gold.schedule import PotIndex, Team

_MOST_MEMBERS = 1_000  # or a run that never ends would fill the memory


def _stay_busy(state: State, _pot: PotIndex, team: Team, who: slice = EVERY) -> None:
    for dwarf in team[who]:
        state.busy[dwarf] = True


def _stay_with_the_pot(state: State, pot: PotIndex, team: Team) -> None:
    _stay_busy(state, pot, team)
    state.extra[pot] = team


def _topped_up(state: State, pot: PotIndex, free: list[int]) -> Team:
    return (*state.extra.pop(pot, ()), *free)[: state.setup.team_size]


def _taking_too_many(state: State, pot: PotIndex, free: list[int], most: int | None) -> Team:
    size = state.setup.team_size
    if len(free) >= size:
        _stay_busy(state, pot, tuple(free[size : most and size + most]))
    return tuple(free[:size])


def _until(state: State, outcomes: tuple[bool, ...]) -> Iterator[PotIndex]:
    return takewhile(lambda _: not any(has_left in outcomes for _, _, has_left in state.assignments), state.pots)


def once_a_day(state: State, free: list[int]) -> list[int]:
    """For a program that lists the ready dwarves each morning, and takes those who leave off that list."""
    _, team, has_left = state.assignments[-1]
    return [dwarf for dwarf in free if not (has_left and dwarf in team)]


def by_departure(state: State) -> list[PotIndex]:
    return sorted(state.pots, key=state.left_on.__getitem__)


def _skipping_after_a_return(state: State, order: Callable[[State], Iterable[PotIndex]]) -> Iterator[PotIndex]:
    skips = False
    for pot in [pot for pot in order(state) if state.is_out[pot]]:
        if not skips:
            yield pot
        skips = not skips and not state.is_out[pot]


def by_their_pot(state: State, pot: PotIndex, test: Callable[[int, int], bool] = eq) -> Team:
    """For a program whose dwarves know their pot, and whose pots don't know their team."""
    return tuple(dwarf for dwarf in state.dwarves if test(state.pot_of[dwarf], pot))


def _all_who_are_ready(state: State, _team: Team) -> int:
    return len(state.who_can_work(state.dwarves))


def _counted_in_the_morning(state: State, team: Team) -> int:
    return int(state.extra.setdefault(("counted", state.today), len(team)))


def _list_grows(state: State, pot: PotIndex, kept_for: Callable[[State, PotIndex], object]) -> None:
    members, pots = state.extra.setdefault(("members", kept_for(state, pot)), ([], set()))
    members += state.teams[pot] or ()
    del members[_MOST_MEMBERS:]
    pots.add(pot)
    for each in pots:
        state.teams[each] = tuple(members)


def _all_free_again(state: State) -> None:
    state.busy[:] = [False] * len(state.dwarves)


def _list_not_emptied(state: State, _pot: PotIndex, free: list[int], kept_for: Callable[[State], int]) -> Team:
    found: list[int] = state.extra.setdefault(("found", kept_for(state)), [])
    found += free[: state.setup.team_size - len(found)]
    return tuple(found)


def _by_place(state: State, pot: PotIndex, *, busy: bool) -> None:
    """As from dwarves[i] where team[i] was meant."""
    for dwarf in state.dwarves[: len(state.teams[pot] or ())]:
        state.busy[dwarf] = busy


def _sized(setup: Setup, size: int = 0, more: int = 0, *, widens: bool) -> Setup:
    size = max(1, size or setup.team_size + more)
    return setup._replace(team_size=size, cells=size if widens else setup.cells)


def _one_for_each_coin(state: State, pot: PotIndex, free: list[int]) -> Team:
    state.extra["wanted"] = max(1, min(state.setup.team_size, state.coins[pot]))
    return tuple(free[: state.extra["wanted"]])


def _full_if_as_wanted(state: State, team: Team) -> int:
    return state.setup.team_size * (len(team) == state.extra.get("wanted"))


def _added_to_the_last(state: State, pot: PotIndex, free: list[int]) -> Team:
    old = state.teams[pot] or ()
    return old if len(old) >= state.setup.team_size else tuple(free[: state.setup.team_size])


_SINGLE_DWARVES = {
    "read_setup": partial(_sized, size=1, widens=True),
    "who_can_work": can_work_if(lambda busy, idle, rested: not busy),
}
_STARTERS_LINES = lines_by_kind(PRE_UNION) | {"member": PRE_UNION.member}

MISTAKES = (
    Mistake(
        "still-the-starter",
        "teams",
        "It has no teams and no rest yet",
        "Dwarves still go alone, as in the course’s starter. Send a whole team to each pot, or nobody if too few are "
        "ready. Each dwarf of a team brings one coin. After a trip, let the team rest. Print the lines about teams as "
        "the assignment does.",
        Variant(**_SINGLE_DWARVES),
        Variant(**_SINGLE_DWARVES, reword=lambda kind, line: _STARTERS_LINES[kind]),
    ),
    Mistake(
        "incomplete-team",
        "teams",
        "Teams leave short-handed",
        "In the code that picks a team, count the dwarves who can work before you send any. If there are too few, "
        "the pot waits and they stay ready.",
        Variant(leaves=lambda dwarves, size: dwarves > 0),
        Variant(leaves=lambda dwarves, size: dwarves > 0, carriers=lambda dwarves, size: size),
        *[
            Unlikely(leaves=lambda dwarves, size: dwarves > 0, carriers=carriers, team_cells=lambda names, cells: names)
            for carriers in (min, max)
        ],
        Unlikely(leaves=lambda dwarves, size: dwarves >= max(1, size - 1)),
        Unlikely("The ready dwarves are counted only once a day.", count_team=_counted_in_the_morning),
        Unlikely(
            "The count of those picked isn’t set back to 0 for each pot.",
            count_team=_all_who_are_ready,
            pick_team=lambda state, pot, free: (
                () if state.today in state.left_on else tuple(free[: state.setup.team_size])
            ),
        ),
        *[
            Unlikely(
                f"Enough are ready, but {which} of them are taken. {BOUNDS}",
                count_team=_all_who_are_ready,
                carriers=carriers,
                pick_team=lambda state, pot, free, some=some: tuple(free[: state.setup.team_size][some]),
                team_cells=cells,
            )
            for (which, some), carriers, cells in product(
                (("none", NONE), ("all but one", slice(None, -1))),
                (min, max),
                (Printing().team_cells, lambda names, _: names),
            )
        ],
        Unlikely(
            "The last dwarf is counted, but never taken.", count_team=_all_who_are_ready, dwarves_asked=slice(None, -1)
        ),
        Unlikely("Even a team with nobody in it leaves.", leaves=lambda dwarves, size: True),
        Unlikely(
            "And full teams stay at home: the test is the wrong way round.", leaves=lambda dwarves, size: dwarves < size
        ),
    ),
    Mistake(
        "never-busy",
        "teams",
        "Dwarves who are away are sent again",
        "Mark every dwarf as busy in the code that picks a team. The test of who can work must say no for a busy "
        "dwarf. It needs “not busy and rested”, with && and not ||.",
        Variant(marked_busy=NONE),
        Variant(marked_busy=NONE, still_free=once_a_day),
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy or idle >= rested)),
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: True)),
        Variant("Everyone is free again each morning.", steps=(_all_free_again, *Logic().steps)),
        Variant(
            "Everyone is free again when any team is back.", after_return=lambda state, pot: _all_free_again(state)
        ),
        Unlikely(
            "The first of the roster are marked instead.", marked_busy=NONE, after_leaving=partial(_by_place, busy=True)
        ),
        *[Unlikely(f"Of each team, {which} are marked.", marked_busy=some) for which, some in SOME.items()],
    ),
    Mistake(
        "same-dwarf-twice",
        "teams",
        "One dwarf fills every place in a team",
        "The search finds the same dwarf again, as that dwarf isn’t marked as busy yet. Mark each one at once, "
        "inside the loop of the code that picks a team.",
        *[
            Variant(pick_team=lambda state, pot, free: tuple(free[:1] * state.setup.team_size), marked_busy=marked)
            for marked in (EVERY, NONE)
        ],
    ),
    Mistake(
        "never-freed",
        "teams",
        "Dwarves stay busy after they come back",
        "When a team comes back, the code that frees a team must run, and mark every member as not busy. Do that "
        "before the team is emptied or set to null.",
        Variant(freed=NONE),
        Variant("The first of the roster are freed instead.", freed=NONE, after_return=partial(_by_place, busy=False)),
        *[Unlikely(f"Of each team, {which} are freed.", freed=some) for which, some in SOME.items()],
    ),
    Mistake(
        "short-team-kept",
        "teams",
        "A team that is too small is not broken up",
        "When the code that picks a team finds too few dwarves, those it did find stay busy although they never "
        "left. Run the code that frees a team for them, or count the ready dwarves before you take any.",
        Variant(on_short_team=_stay_busy),
        *[Unlikely(on_short_team=partial(_stay_busy, who=some)) for some in SOME.values()],
        Variant(on_short_team=_stay_with_the_pot, pick_team=_topped_up),
    ),
    Mistake(
        "team-size",
        "teams",
        "Teams are not of the config’s size",
        "Use the size from the config’s first line everywhere, and never a fixed number. If you do, look for a < or "
        "<= that is off by one in the code that picks a team.",
        *[
            Variant(f"Every team has {size}.", read_setup=partial(_sized, size=size, widens=widens))
            for size, widens in product((3, 1, 2, 4, 5), (True, False))
        ],
        *[
            Variant(f"Every team has one {word}.", read_setup=partial(_sized, more=more, widens=widens))
            for (word, more), widens in product((("too many", 1), ("too few", -1)), (True, False))
        ],
        Variant("A team takes everyone who is ready.", pick_team=lambda state, pot, free: tuple(free)),
        Variant(
            "A team takes everyone who is ready.",
            pick_team=lambda state, pot, free: tuple(free),
            team_cells=lambda names, cells: names[:cells],
        ),
        Variant(
            "A team takes one more if there is one.",
            pick_team=lambda state, pot, free: tuple(free[: state.setup.team_size + 1]),
        ),
        Unlikely(
            "A team leaves only if exactly that many are ready.",
            pick_team=lambda state, pot, free: tuple(free),
            leaves=lambda dwarves, size: dwarves == size,
        ),
        Variant(
            "A team leaves only if one more dwarf is ready.",
            pick_team=lambda state, pot, free: tuple(free[: min(state.setup.team_size, max(0, len(free) - 1))]),
        ),
        *[
            Variant("More dwarves are marked as busy than leave.", pick_team=partial(_taking_too_many, most=most))
            for most in (1, None)
        ],
    ),
    Mistake(
        "team-fits-the-coins",
        "teams",
        "A smaller team is sent for a pot’s last coins",
        "A team is always of the config’s size, even if some come back with nothing. Use Math.min for the load only.",
        *[
            Variant(pick_team=_one_for_each_coin, count_team=count_team, team_cells=cells)
            for count_team, cells in product(
                (_all_who_are_ready, _full_if_as_wanted), (Printing().team_cells, lambda names, _: names)
            )
        ],
    ),
    Mistake(
        "nobody-leaves",
        "teams",
        "No team ever leaves",
        "Print what the test of who can work gives on day 0: it should be true for everyone. Usual causes: dwarves "
        "start as busy; the rest counter never passes; a test is the wrong way round; the code that picks a team "
        "doesn’t count the dwarves that it finds; or the code for one day never calls it.",
        Variant(leaves=lambda dwarves, size: False),
        Variant(needs_team=lambda state, pot: False),
        Unlikely(leaves=lambda dwarves, size: False, on_short_team=_stay_busy, wait_lines=("NAMES", "waiting")),
        Variant(needs_team=lambda state, pot: False, day_lines=("day", "work", "checking", "vault")),
    ),
    Mistake(
        "one-team-a-day",
        "teams",
        "Only one team leaves on a day",
        "The loop over the pots in the code for one day ends after the first assignment. Look for a break or a "
        "return in it.",
        Variant(pots_served=partial(_until, outcomes=(True,))),
        Variant("It ends even if no team could leave.", pots_served=partial(_until, outcomes=(True, False))),
    ),
    Mistake(
        "same-team-again",
        "teams",
        "An earlier team is sent again",
        "The list still holds the last team, so it counts as full. Begin the code that picks a team with an empty "
        "list each time.",
        Variant(pick_team=_added_to_the_last),
        *[
            Variant(pick_team=partial(_list_not_emptied, kept_for=kept))
            for kept in (lambda state: state.today, lambda state: 0)
        ],
    ),
    Mistake(
        "team-grows",
        "teams",
        "A team still has the members of earlier ones",
        "Make a new, empty list for each team, or clear it in the code that frees a team. It must not be static.",
        *[
            Variant(after_leaving=partial(_list_grows, kept_for=kept), carriers=carriers)
            for kept, carriers in product(
                (lambda state, pot: pot, lambda state, pot: state.today, lambda state, pot: 0),
                (min, lambda dwarves, size: dwarves),
            )
        ],
    ),
    Mistake(
        "wrong-dwarves-return",
        "teams",
        "Dwarves come back from a pot that they didn’t go to",
        "If each dwarf knows its pot, set that when the dwarf leaves. At home, and at the start, it needs a value that "
        "is no pot’s number, such as -1. Test it with ==.",
        Variant("It isn’t cleared on the return.", returning=by_their_pot, pot_at_home=None),
        *[Variant(f"It starts as {n}.", returning=by_their_pot, pot_at_start=n) for n in (0, 1)],
        *[Variant(f"It is set back to {n}.", returning=by_their_pot, pot_at_home=n) for n in (0, 1)],
        *[Unlikely(returning=partial(by_their_pot, test=test)) for test in (ne, le, ge)],
        Unlikely("It holds the dwarf’s own number.", returning=lambda state, pot: tuple(state.dwarves[pot : pot + 1])),
    ),
    Mistake(
        "removed-while-looping",
        "teams",
        "A loop skips the item after each one that it removes",
        "When you remove an item from a list, the next moves into its place, and i++ steps over it. Loop from the "
        "end, or over a copy.",
        Variant(
            "It passes over every second dwarf.",
            pick_team=lambda state, pot, free: tuple(free[::2][: state.setup.team_size]),
        ),
        *[
            Variant(
                "It passes over the team after one that is back.",
                pots_checked=partial(_skipping_after_a_return, order=order),
            )
            for order in (lambda state: state.pots, by_departure)
        ],
    ),
    Mistake(
        "pots-backwards",
        "teams",
        "Pots are served from the last to the first",
        "Look at the direction of the loop over the pots that assigns the teams.",
        Variant(pots_served=lambda state: state.pots[::-1]),
    ),
    Mistake(
        "pot-never-served",
        "teams",
        "Some pots never get a team",
        f"Look at the loop over the pots that assigns the teams. {BOUNDS}",
        *[
            Unlikely(f"It comes to {which}.", pots_served=lambda state, some=some: state.pots[some])
            for which, some in SOME.items()
        ],
    ),
)
