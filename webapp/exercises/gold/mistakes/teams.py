"""Mistakes in forming, sending and freeing teams."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product, takewhile
from operator import eq, ge, le, ne

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import EVERY, Logic, Setup, State, can_work_if
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS, NO_ITEMS
from webapp.exercises.gold.reading.transcript import FURTHER_LINES, lines_by_kind
from webapp.simulations.gold.reports.transcript import PRE_UNION
from webapp.simulations.gold.schedule import PotIndex, Team

_MAX_MEMBERS = 1_000  # or a run that never ends would fill the memory


def _leave_marked_busy(state: State, _pot: PotIndex, team: Team, who: slice = EVERY) -> None:
    """Mark these dwarves, or the part `who` of them, as busy although they don't leave."""
    for dwarf in team[who]:
        state.busy[dwarf] = True


def _keep_short_team(state: State, pot: PotIndex, team: Team) -> None:
    """Keep a team that is too small waiting at its pot, with its dwarves marked as busy."""
    _leave_marked_busy(state, pot, team)
    state.extra[pot] = team


def _fill_up_short_team(state: State, pot: PotIndex, free: list[int]) -> Team:
    """Pick a team from the dwarves who were kept waiting at this pot, and then from the free ones."""
    return (*state.extra.pop(pot, ()), *free)[: state.setup.team_size]


def _pick_team_and_mark_extra_busy(state: State, pot: PotIndex, free: list[int], most: int | None) -> Team:
    """Pick a team, and wrongly mark `most` more free dwarves as busy, or all of them if `most` is None."""
    size = state.setup.team_size
    if len(free) >= size:
        _leave_marked_busy(state, pot, tuple(free[size : most and size + most]))
    return tuple(free[:size])


def _pots_until(state: State, outcomes: tuple[bool, ...]) -> Iterator[PotIndex]:
    """Yield the pots in order, but stop once a team has left (True in `outcomes`) or failed to leave (False)."""
    return takewhile(lambda _: not any(has_left in outcomes for _, _, has_left in state.assignments), state.pots)


def remove_those_who_left(state: State, free: list[int]) -> list[int]:
    """Remove the team that just left from the list of free dwarves, without testing the others again."""
    _, team, has_left = state.assignments[-1]
    return [dwarf for dwarf in free if not (has_left and dwarf in team)]


def dwarves_by_their_pot(state: State, pot: PotIndex, test: Callable[[int, int], bool] = eq) -> Team:
    """Find a pot's team by comparing each dwarf's own pot number with the pot's, using `test`."""
    return tuple(dwarf for dwarf in state.dwarves if test(state.pot_of[dwarf], pot))


def _count_all_ready(state: State, _team: Team) -> int:
    """Count all dwarves who can work, instead of the dwarves who were picked."""
    return len(state.logic.who_can_work(state, state.dwarves))


def _count_once_a_day(state: State, team: Team) -> int:
    """Return the size of the first team that was picked today, instead of this team's size."""
    return int(state.extra.setdefault(("counted", state.today), len(team)))


def _add_to_shared_team_list(state: State, pot: PotIndex, kept_for: Callable[[State, PotIndex], object]) -> None:
    """Add the leaving team to a list of members that is never emptied, and make that list the pot's team.

    Teams for which `kept_for` gives the same value share one list.
    """
    members, pots = state.extra.setdefault(("members", kept_for(state, pot)), ([], set()))
    members += state.teams[pot] or ()
    del members[_MAX_MEMBERS:]
    pots.add(pot)
    for each in pots:
        state.teams[each] = tuple(members)


def _free_everyone(state: State) -> None:
    """Mark every dwarf as not busy."""
    state.busy[:] = [False] * len(state.dwarves)


def _pick_into_old_list(state: State, _pot: PotIndex, free: list[int], kept_for: Callable[[State], int]) -> Team:
    """Pick a team by filling up a list that is not emptied between teams. A new `kept_for` value starts a new list."""
    found: list[int] = state.extra.setdefault(("found", kept_for(state)), [])
    found += free[: state.setup.team_size - len(found)]
    return tuple(found)


def _mark_first_dwarves(state: State, pot: PotIndex, *, busy: bool) -> None:
    """Set the busy flag of the config's first dwarves instead of the team's, as with dwarves[i] for team[i]."""
    for dwarf in state.dwarves[: len(state.teams[pot] or ())]:
        state.busy[dwarf] = busy


def _with_team_size(setup: Setup, size: int = 0, more: int = 0, *, widens: bool) -> Setup:
    """Change the team size to `size`, or by `more`. With `widens`, the report's cells for a team change too."""
    size = max(1, size or setup.team_size + more)
    return setup._replace(team_size=size, cells=size if widens else setup.cells)


def _pick_one_dwarf_for_each_coin(state: State, pot: PotIndex, free: list[int]) -> Team:
    """Pick a team, but wrongly no more dwarves than the pot has coins."""
    state.extra["wanted"] = max(1, min(state.setup.team_size, state.coins[pot]))
    return tuple(free[: state.extra["wanted"]])


def _count_as_full_if_enough_for_coins(state: State, team: Team) -> int:
    """Count a team as full if it has as many dwarves as were wanted for the pot's coins, and else as empty."""
    return state.setup.team_size if len(team) == state.extra.get("wanted") else 0


def _pick_last_team_again(state: State, pot: PotIndex, free: list[int]) -> Team:
    """Wrongly pick the pot's last team again. Only a pot without one gets a team of free dwarves."""
    old = state.teams[pot] or ()
    return old if len(old) >= state.setup.team_size else tuple(free[: state.setup.team_size])


_SINGLE_DWARVES = {
    "read_setup": partial(_with_team_size, size=1, widens=True),
    "who_can_work": can_work_if(lambda busy, idle, rested: not busy),
}
_STARTERS_LINES = lines_by_kind(PRE_UNION, FURTHER_LINES) | {"member": PRE_UNION.member}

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
        Unlikely("The ready dwarves are counted only once a day.", count_team=_count_once_a_day),
        Unlikely(
            "The count of those picked isn’t set back to 0 for each pot.",
            count_team=_count_all_ready,
            pick_team=lambda state, pot, free: (
                () if state.today in state.left_on else tuple(free[: state.setup.team_size])
            ),
        ),
        *[
            Unlikely(
                f"Enough are ready, but {which} of them are taken. {LOOP_HINT}",
                count_team=_count_all_ready,
                carriers=carriers,
                pick_team=lambda state, pot, free, part=part: tuple(free[: state.setup.team_size][part]),
                team_cells=cells,
            )
            for (which, part), carriers, cells in product(
                (("none", NO_ITEMS), ("all but one", slice(None, -1))),
                (min, max),
                (Printing().team_cells, lambda names, _: names),
            )
        ],
        Unlikely(
            "The last dwarf is counted, but never taken.", count_team=_count_all_ready, dwarves_asked=slice(None, -1)
        ),
        Unlikely("Even a team with nobody in it leaves.", leaves=lambda dwarves, size: True),
        Unlikely("Full teams stay at home, so the condition is reversed.", leaves=lambda dwarves, size: dwarves < size),
    ),
    Mistake(
        "never-busy",
        "teams",
        "Dwarves who are away are sent again",
        "In the code that picks a team, mark every dwarf of the team as busy. The condition for who can work must say "
        "no for a busy dwarf. It needs “not busy and rested”: use and (&& in Java), not or (||).",
        Variant(marked_busy=NO_ITEMS),
        Variant(marked_busy=NO_ITEMS, still_free=remove_those_who_left),
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: not busy or idle >= rested)),
        Variant(who_can_work=can_work_if(lambda busy, idle, rested: True)),
        Variant("Everyone is free again each morning.", steps=(_free_everyone, *Logic().steps)),
        Variant("Everyone is free again when any team is back.", after_return=lambda state, pot: _free_everyone(state)),
        Unlikely(
            "The first dwarves of the config are marked instead.",
            marked_busy=NO_ITEMS,
            after_leaving=partial(_mark_first_dwarves, busy=True),
        ),
        *[
            Unlikely(f"In each team, your program marks {which}.", marked_busy=part)
            for which, part in LOOP_PARTS.items()
        ],
    ),
    Mistake(
        "same-dwarf-twice",
        "teams",
        "One dwarf fills every place in a team",
        "Your search finds the same dwarf again, because that dwarf isn’t marked as busy yet. Mark each dwarf at "
        "once, inside the loop of the code that picks a team.",
        *[
            Variant(pick_team=lambda state, pot, free: tuple(free[:1] * state.setup.team_size), marked_busy=marked)
            for marked in (EVERY, NO_ITEMS)
        ],
    ),
    Mistake(
        "never-freed",
        "teams",
        "Dwarves stay busy after they come back",
        "When a team comes back, the code that frees a team must run, and mark every member as not busy. Do that "
        "before the team is emptied or set to null or None.",
        Variant(freed=NO_ITEMS),
        Variant(
            "The first dwarves of the config are freed instead.",
            freed=NO_ITEMS,
            after_return=partial(_mark_first_dwarves, busy=False),
        ),
        *[Unlikely(f"In each team, your program frees {which}.", freed=part) for which, part in LOOP_PARTS.items()],
    ),
    Mistake(
        "short-team-kept",
        "teams",
        "A team that is too small is not broken up",
        "When the code that picks a team finds too few dwarves, those it did find stay busy although they never "
        "left. Run the code that frees a team for them, or count the ready dwarves before you take any.",
        Variant(on_short_team=_leave_marked_busy),
        *[Unlikely(on_short_team=partial(_leave_marked_busy, who=part)) for part in LOOP_PARTS.values()],
        Variant(on_short_team=_keep_short_team, pick_team=_fill_up_short_team),
    ),
    Mistake(
        "team-size",
        "teams",
        "Teams are not of the config’s size",
        "Use the size from the config’s first line everywhere, and never a fixed number. If you already do, look for "
        "a limit that is off by one in the code that picks a team.",
        *[
            Variant(f"Every team has {size}.", read_setup=partial(_with_team_size, size=size, widens=widens))
            for size, widens in product((3, 1, 2, 4, 5), (True, False))
        ],
        *[
            Variant(f"Every team has one {word}.", read_setup=partial(_with_team_size, more=more, widens=widens))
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
            Variant(
                "More dwarves are marked as busy than leave.",
                pick_team=partial(_pick_team_and_mark_extra_busy, most=most),
            )
            for most in (1, None)
        ],
    ),
    Mistake(
        "team-fits-the-coins",
        "teams",
        "A smaller team is sent for a pot’s last coins",
        "A team always has the config’s size, even if some dwarves come back with nothing. Use min (Math.min in Java) "
        "only for the load.",
        *[
            Variant(pick_team=_pick_one_dwarf_for_each_coin, count_team=count_team, team_cells=cells)
            for count_team, cells in product(
                (_count_all_ready, _count_as_full_if_enough_for_coins), (Printing().team_cells, lambda names, _: names)
            )
        ],
    ),
    Mistake(
        "nobody-leaves",
        "teams",
        "No team ever leaves",
        "Print what the condition for who can work gives on day 0: it should be true for everyone. The usual causes "
        "are that dwarves start as busy, that the rest counter never meets the condition, or that a condition is "
        "reversed. Also check that the code that picks a team counts the dwarves that it finds, and that the code for "
        "one day calls it.",
        Variant(leaves=lambda dwarves, size: False),
        Variant(needs_team=lambda state, pot: False),
        Unlikely(leaves=lambda dwarves, size: False, on_short_team=_leave_marked_busy, wait_lines=("NAMES", "waiting")),
        Variant(needs_team=lambda state, pot: False, day_lines=("day", "work", "checking", "vault")),
    ),
    Mistake(
        "one-team-a-day",
        "teams",
        "Only one team leaves on a day",
        "The loop over the pots in the code for one day ends after the first assignment. Look for a break or a "
        "return in it.",
        Variant(pots_served=partial(_pots_until, outcomes=(True,))),
        Variant("It ends even if no team could leave.", pots_served=partial(_pots_until, outcomes=(True, False))),
    ),
    Mistake(
        "same-team-again",
        "teams",
        "An earlier team is sent again",
        "The list still holds the last team, so it counts as full. Begin the code that picks a team with an empty "
        "list each time.",
        Variant(pick_team=_pick_last_team_again),
        *[
            Variant(pick_team=partial(_pick_into_old_list, kept_for=kept))
            for kept in (lambda state: state.today, lambda state: 0)
        ],
    ),
    Mistake(
        "team-grows",
        "teams",
        "A team still has the members of earlier ones",
        "Make a new, empty list for each team, or clear the list in the code that frees a team. It must not be "
        "shared: not static in Java, and not a class variable or a default argument in Python.",
        *[
            Variant(after_leaving=partial(_add_to_shared_team_list, kept_for=kept), carriers=carriers)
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
        "If each dwarf stores the number of its pot, set that when the dwarf leaves. At home, and at the start, it "
        "needs a value that no pot has, such as -1. Compare it with ==.",
        Variant("A dwarf’s pot number isn’t cleared on the return.", returning=dwarves_by_their_pot, pot_at_home=None),
        *[
            Variant(f"A dwarf’s pot number starts as {n}.", returning=dwarves_by_their_pot, pot_at_start=n)
            for n in (0, 1)
        ],
        *[
            Variant(f"A dwarf’s pot number is set back to {n}.", returning=dwarves_by_their_pot, pot_at_home=n)
            for n in (0, 1)
        ],
        *[Unlikely(returning=partial(dwarves_by_their_pot, test=test)) for test in (ne, le, ge)],
        Unlikely(
            "A dwarf’s pot number is set to the dwarf’s own number.",
            returning=lambda state, pot: tuple(state.dwarves[pot : pot + 1]),
        ),
    ),
)
