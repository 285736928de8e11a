"""Stages of the search for a program that lacks several further rules, as a solution of the course's assignment does.

The other stages combine at most three mistakes. These stages do nothing if no further rule is in force.
"""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from webapp.checking.mistakes import Variants
from webapp.checking.search import MistakeSearch, Stage
from webapp.exercises.gold.mistakes.further_rules import LACKS


def try_lacking(rules: Sequence[str]) -> Stage:
    """Make the stage that tries lacking each choice of these rules."""
    return partial(MistakeSearch.try_groups, groups=_ways_to_lack(rules))


def try_lacking_with_more(rules: Sequence[str]) -> Stage:
    """Make the stage that tries lacking each choice of these rules, together with one or two other mistakes."""
    return partial(MistakeSearch.try_adding_to_groups, groups=_ways_to_lack(rules))


def _ways_to_lack(rules: Sequence[str]) -> list[Variants]:
    """List the variants of a program that lacks some of these rules, for each choice of one or more."""
    lacks = [LACKS[rule] for rule in rules]
    return [some for number in range(1, len(lacks) + 1) for some in combinations(lacks, number)]
