"""Mistakes in forming, sending and freeing teams."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product, takewhile
from operator import eq, ge, le, ne

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing, kinds_of_line
from webapp.exercises.gold.explaining.beginner_program import EVERY, Logic, Setup, State
from webapp.exercises.gold.mistakes.loops import BOUNDS, NONE, SOME
from webapp.simulations.gold.reports.transcript import PRE_UNION
from webapp.simulations.gold.schedule import PotIndex, Team

_MOST_MEMBERS = 1_000  # or a run that never ends would fill the memory


def _stay_busy(run: State, _pot: PotIndex, team: Team, who: slice = EVERY) -> None:
    for dwarf in team[who]:
        run.busy[dwarf] = True


def _stay_with_the_pot(run: State, pot: PotIndex, team: Team) -> None:
    _stay_busy(run, pot, team)
    run.kept[pot] = team


def _topped_up(run: State, pot: PotIndex, free: list[int]) -> Team:
    return (*run.kept.pop(pot, ()), *free)[: run.setup.team_size]


def _taking_too_many(run: State, pot: PotIndex, free: list[int], most: int | None) -> Team:
    size = run.setup.team_size
    if len(free) >= size:
        _stay_busy(run, pot, tuple(free[size : most and size + most]))
    return tuple(free[:size])


def _until(run: State, outcomes: tuple[bool, ...]) -> Iterator[PotIndex]:
    return takewhile(lambda _: not any(has_left in outcomes for _, _, has_left in run.visits), run.pots)


def once_a_day(run: State, free: list[int]) -> list[int]:
    """For a program that lists the ready dwarves each morning, and takes those who leave off that list."""
    _, team, has_left = run.visits[-1]
    return [dwarf for dwarf in free if not (has_left and dwarf in team)]


def by_departure(run: State) -> list[PotIndex]:
    return sorted(run.pots, key=run.left_on.__getitem__)


def _skipping_after_a_return(run: State, order: Callable[[State], Iterable[PotIndex]]) -> Iterator[PotIndex]:
    skips = False
    for pot in [pot for pot in order(run) if run.is_out[pot]]:
        if not skips:
            yield pot
        skips = not skips and not run.is_out[pot]


def by_their_pot(run: State, pot: PotIndex, test: Callable[[int, int], bool] = eq) -> Team:
    """For a program whose dwarves know their pot, and whose pots don't know their team."""
    return tuple(dwarf for dwarf in run.dwarves if test(run.pot_of[dwarf], pot))


def _all_who_are_ready(run: State, _team: Team) -> int:
    return len(run.free_among(run.dwarves))


def _counted_in_the_morning(run: State, team: Team) -> int:
    return int(run.kept.setdefault(("counted", run.today), len(team)))


def _list_grows(run: State, pot: PotIndex, kept_for: Callable[[State, PotIndex], object]) -> None:
    members, pots = run.kept.setdefault(("members", kept_for(run, pot)), ([], set()))
    members += run.teams[pot] or ()
    del members[_MOST_MEMBERS:]
    pots.add(pot)
    for each in pots:
        run.teams[each] = tuple(members)


def _all_free_again(run: State) -> None:
    run.busy[:] = [False] * len(run.dwarves)


def _list_not_emptied(run: State, _pot: PotIndex, free: list[int], kept_for: Callable[[State], int]) -> Team:
    found: list[int] = run.kept.setdefault(("found", kept_for(run)), [])
    found += free[: run.setup.team_size - len(found)]
    return tuple(found)


def _by_place(run: State, pot: PotIndex, *, busy: bool) -> None:
    """As from dwarves[i] where team[i] was meant."""
    for dwarf in run.dwarves[: len(run.teams[pot] or ())]:
        run.busy[dwarf] = busy


def _sized(setup: Setup, size: int = 0, more: int = 0, *, widens: bool) -> Setup:
    size = max(1, size or setup.team_size + more)
    return setup._replace(team_size=size, cells=size if widens else setup.cells)


def _one_for_each_coin(run: State, pot: PotIndex, free: list[int]) -> Team:
    run.kept["wanted"] = max(1, min(run.setup.team_size, run.coins[pot]))
    return tuple(free[: run.kept["wanted"]])


def _full_if_as_wanted(run: State, team: Team) -> int:
    return run.setup.team_size * (len(team) == run.kept.get("wanted"))


def _added_to_the_last(run: State, pot: PotIndex, free: list[int]) -> Team:
    old = run.teams[pot] or ()
    return old if len(old) >= run.setup.team_size else tuple(free[: run.setup.team_size])


_SINGLE_DWARVES = {"read": partial(_sized, size=1, widens=True), "can_work": lambda busy, idle, rested: not busy}
_STARTERS_LINES = kinds_of_line(PRE_UNION) | {"member": PRE_UNION.member}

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
        Unlikely("The ready dwarves are counted only once a day.", counted=_counted_in_the_morning),
        Unlikely(
            "The count of those picked isn’t set back to 0 for each pot.",
            counted=_all_who_are_ready,
            assemble=lambda run, pot, free: () if run.today in run.left_on else tuple(free[: run.setup.team_size]),
        ),
        *[
            Unlikely(
                f"Enough are ready, but {which} of them are taken. {BOUNDS}",
                counted=_all_who_are_ready,
                carriers=carriers,
                assemble=lambda run, pot, free, some=some: tuple(free[: run.setup.team_size][some]),
                team_cells=cells,
            )
            for (which, some), carriers, cells in product(
                (("none", NONE), ("all but one", slice(None, -1))),
                (min, max),
                (Printing().team_cells, lambda names, _: names),
            )
        ],
        Unlikely(
            "The last dwarf is counted, but never taken.", counted=_all_who_are_ready, dwarves_asked=slice(None, -1)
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
        Variant(can_work=lambda busy, idle, rested: not busy or idle >= rested),
        Variant(can_work=lambda busy, idle, rested: True),
        Variant("Everyone is free again each morning.", steps=(_all_free_again, *Logic().steps)),
        Variant("Everyone is free again when any team is back.", after_return=lambda run, pot: _all_free_again(run)),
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
            Variant(assemble=lambda run, pot, free: tuple(free[:1] * run.setup.team_size), marked_busy=marked)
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
        Variant(break_up=_stay_busy),
        *[Unlikely(break_up=partial(_stay_busy, who=some)) for some in SOME.values()],
        Variant(break_up=_stay_with_the_pot, assemble=_topped_up),
    ),
    Mistake(
        "team-size",
        "teams",
        "Teams are not of the config’s size",
        "Use the size from the config’s first line everywhere, and never a fixed number. If you do, look for a < or "
        "<= that is off by one in the code that picks a team.",
        *[
            Variant(f"Every team has {size}.", read=partial(_sized, size=size, widens=widens))
            for size, widens in product((3, 1, 2, 4, 5), (True, False))
        ],
        *[
            Variant(f"Every team has one {word}.", read=partial(_sized, more=more, widens=widens))
            for (word, more), widens in product((("too many", 1), ("too few", -1)), (True, False))
        ],
        Variant("A team takes everyone who is ready.", assemble=lambda run, pot, free: tuple(free)),
        Variant(
            "A team takes everyone who is ready.",
            assemble=lambda run, pot, free: tuple(free),
            team_cells=lambda names, cells: names[:cells],
        ),
        Variant(
            "A team takes one more if there is one.",
            assemble=lambda run, pot, free: tuple(free[: run.setup.team_size + 1]),
        ),
        Unlikely(
            "A team leaves only if exactly that many are ready.",
            assemble=lambda run, pot, free: tuple(free),
            leaves=lambda dwarves, size: dwarves == size,
        ),
        Variant(
            "A team leaves only if one more dwarf is ready.",
            assemble=lambda run, pot, free: tuple(free[: min(run.setup.team_size, max(0, len(free) - 1))]),
        ),
        *[
            Variant("More dwarves are marked as busy than leave.", assemble=partial(_taking_too_many, most=most))
            for most in (1, None)
        ],
    ),
    Mistake(
        "team-fits-the-coins",
        "teams",
        "A smaller team is sent for a pot’s last coins",
        "A team is always of the config’s size, even if some come back with nothing. Use Math.min for the load only.",
        *[
            Variant(assemble=_one_for_each_coin, counted=counted, team_cells=cells)
            for counted, cells in product(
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
        Variant(needs_team=lambda run, pot: False),
        Unlikely(leaves=lambda dwarves, size: False, break_up=_stay_busy, of_a_wait=("NAMES", "waiting")),
        Variant(needs_team=lambda run, pot: False, of_a_day=("day", "work", "checking", "vault")),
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
        Variant(assemble=_added_to_the_last),
        *[
            Variant(assemble=partial(_list_not_emptied, kept_for=kept))
            for kept in (lambda run: run.today, lambda run: 0)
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
                (lambda run, pot: pot, lambda run, pot: run.today, lambda run, pot: 0),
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
        Variant("It isn’t cleared on the return.", returning=by_their_pot, pot_at_home=int),
        *[Variant(f"It starts as {n}.", returning=by_their_pot, first_pot=lambda _, n=n: n) for n in (0, 1)],
        *[Variant(f"It is set back to {n}.", returning=by_their_pot, pot_at_home=lambda _, n=n: n) for n in (0, 1)],
        *[Unlikely(returning=partial(by_their_pot, test=test)) for test in (ne, le, ge)],
        Unlikely("It holds the dwarf’s own number.", returning=lambda run, pot: tuple(run.dwarves[pot : pot + 1])),
    ),
    Mistake(
        "removed-while-looping",
        "teams",
        "A loop skips the item after each one that it removes",
        "When you remove an item from a list, the next moves into its place, and i++ steps over it. Loop from the "
        "end, or over a copy.",
        Variant(
            "It passes over every second dwarf.",
            assemble=lambda run, pot, free: tuple(free[::2][: run.setup.team_size]),
        ),
        *[
            Variant(
                "It passes over the team after one that is back.",
                pots_checked=partial(_skipping_after_a_return, order=order),
            )
            for order in (lambda run: run.pots, by_departure)
        ],
    ),
    Mistake(
        "pots-backwards",
        "teams",
        "Pots are served from the last to the first",
        "Look at the direction of the loop over the pots that assigns the teams.",
        Variant(pots_served=lambda run: run.pots[::-1]),
    ),
    Mistake(
        "pot-never-served",
        "teams",
        "Some pots never get a team",
        f"Look at the loop over the pots that assigns the teams. {BOUNDS}",
        *[
            Unlikely(f"It comes to {which}.", pots_served=lambda run, some=some: run.pots[some])
            for which, some in SOME.items()
        ],
    ),
)
