"""Mistakes in the loops that form teams, which then skip pots or dwarves, or take them in the wrong order."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import State
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS
from webapp.simulations.gold.schedule import PotIndex


def pots_by_departure(state: State) -> list[PotIndex]:
    """List the pots in the order in which their latest teams left."""
    return sorted(state.pots, key=state.left_on.__getitem__)


def _pots_skipping_one_after_a_return(state: State, order: Callable[[State], Iterable[PotIndex]]) -> Iterator[PotIndex]:
    """Yield the pots that have a team out, but wrongly skip the pot after each one whose team comes back."""
    skips = False
    for pot in [pot for pot in order(state) if state.is_out[pot]]:
        if not skips:
            yield pot
        skips = not skips and not state.is_out[pot]


# It is looked for only if the pots are not served as they are listed.
LACKS_POT_ORDER = Mistake(
    "lacks-pot-order",
    "teams",
    "It lacks the rule about the order of the pots",
    "Your program still takes the pots as they are listed. Sort the waiting pots before you assign the teams.",
    Variant(pots_served=lambda state: state.pots),
)

MISTAKES = (
    Mistake(
        "removed-while-looping",
        "teams",
        "A loop skips the item after each one that it removes",
        "When you remove an item from a list inside a loop, the next item moves into its place, and the loop skips "
        "it. Loop over a copy of the list, or from its end.",
        Variant(
            "Your loop skips every second dwarf.",
            pick_team=lambda state, pot, free: tuple(free[::2][: state.setup.team_size]),
        ),
        *[
            Variant(
                "Your loop skips the team after one that is back.",
                pots_checked=partial(_pots_skipping_one_after_a_return, order=order),
            )
            for order in (lambda state: state.pots, pots_by_departure)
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
        f"Look at the loop over the pots that assigns the teams. {LOOP_HINT}",
        *[
            Unlikely(f"The loop covers {which}.", pots_served=lambda state, part=part: state.pots[part])
            for which, part in LOOP_PARTS.items()
        ],
    ),
)
