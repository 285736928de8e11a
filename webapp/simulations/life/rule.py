"""Life's birth and survival rules, and the notations in which people write them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from webapp.formats.problems import describe, expected
from webapp.formats.values import SPACES

NAMED_RULES = {
    "Conway": "B3/S23",
    "Blob": "B357/S1358",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Life without death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Diamoeba": "B35678/S5678",
    "Replicator": "B1357/S1357",
    "Meadow": "B45678/S012345678",
}

_OTHER_NAMES = {"Life": "B3/S23", "Conway's Life": "B3/S23"}
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        r"b(?P<birth>[0-8]*)[/_]?s(?P<survival>[0-8]*)",
        r"s(?P<survival>[0-8]*)[/_]?b(?P<birth>[0-8]*)",
        r"(?P<survival>[0-8]*)/(?P<birth>[0-8]*)",
        r"b(?P<birth>[0-8]+)/?(?P<survival>)",
        r"s(?P<survival>[0-8]+)/?(?P<birth>)",
    )
]
_OTHER_FAMILIES = {
    r"[bs\d/]*\dh|[bs\d/]+/s?h": "a hexagonal rule",
    r"[bs\d/]+v": "a rule with four neighbours (von Neumann)",
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+b.*|.*(history|super)|wireworld|briansbrain": "a rule with more than two states",
    r"w\d+": "a one-dimensional rule",
    r"r\d+,c.*": "a Larger than Life rule",
    r"map.*|[bs](\d-?[cekainyqjrtwz]*)*[/_]?[bs](\d-?[cekainyqjrtwz]*)*(?<!9)": "a non-totalistic rule",
}


class Rule(NamedTuple):
    """The numbers of live neighbours with which a dead cell is born, and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    def __str__(self) -> str:
        return f"B{''.join(map(str, sorted(self.birth)))}/S{''.join(map(str, sorted(self.survival)))}"


def rule_of(birth: Iterable[int], survival: Iterable[int]) -> Rule:
    """Make a rule from the neighbour counts for birth and for survival."""
    return Rule(frozenset(birth), frozenset(survival))


def read_rule(typed: str, *, may_name_a_table: bool = False) -> Rule:
    """Parse a rule such as B3/S23, S23/B3, 23/3 (survival first), B234 or a name. Raise a ValueError if invalid.

    With `may_name_a_table`, the error for an unknown name explains that it may be one of Golly's rule tables.
    """
    text = re.sub(f"[{SPACES}]", "", typed[:200]).lower()
    names = {_normalize_name(name): rule for name, rule in (NAMED_RULES | _OTHER_NAMES).items()}
    text = names.get(_normalize_name(text), text).lower()
    for spelling in _SPELLINGS:
        if counts := spelling.fullmatch(text):
            return rule_of(map(int, counts["birth"]), map(int, counts["survival"]))
    for pattern, family in _OTHER_FAMILIES.items():
        if "9" not in text.partition(",")[0].rstrip("0123456789") and re.fullmatch(pattern, text):
            raise ValueError(
                f"{describe(typed.strip())} is {family}. Only birth/survival rules such as B3/S23 run here."
            )
    if may_name_a_table and re.fullmatch(r"(?![bs]\d)[a-z][\w+-]*", text):
        raise ValueError(
            f"The pattern needs the rule {describe(typed.strip())}, which is not one that we know. Golly has such "
            "rules as tables; only birth/survival rules such as B3/S23 run here."
        )
    raise ValueError(
        expected("a rule such as B3/S23, with counts from 0 to 8, or a name such as HighLife", typed.strip())
    )


def _normalize_name(name: str) -> str:
    """Put a rule's name in lower case, without spaces, hyphens, apostrophes, "&" or "and"."""
    return re.sub(r"&|and|[\s'’-]", "", name.lower())


CONWAY = read_rule("Conway")
