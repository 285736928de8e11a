"""The dwarves' names that the members of a class get."""

from webapp.simulations.gold.random_company import NAMES

# They tell a member from a dwarf on the map. Their number shares no factor with that of the names.
_EPITHETS = (
    "Bold Wise Swift Merry Steady Keen Bright Brave Calm Clever Hardy Kind Lucky Nimble Patient Quick Sturdy True Witty"
).split()


def name_of(member: int) -> str:
    """The name of the member with this number, such as "Frosti the Bold". No two in a class are the same."""
    return f"{NAMES[-1 - member % len(NAMES)]} the {_EPITHETS[member % len(_EPITHETS)]}"
