"""A mistake is a code, its words, and the one rule that it replaces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any, NamedTuple

Codes = tuple[str, ...]
Rules = Any
"""A simulation's rules: a frozen dataclass with a field for each."""

STOPS_EARLY = "stops-early"  # replaces no rule: it is any run, cut short


class Mistake(NamedTuple):
    code: str
    title: str
    hint: str
    rule: str = ""
    # Each takes the usual rule and gives the mistaken one. A mistake that programs make in two ways has two.
    ways: Sequence[Callable[[Any], Any]] = ()
    stacks: bool = False  # with other mistakes in the same rule that stack, in either order


def singles(rules: Rules, mistakes: Sequence[Mistake]) -> Iterator[tuple[Codes, Rules]]:
    for mistake in mistakes:
        for way in mistake.ways:
            yield (mistake.code,), _changed(rules, mistake.rule, way)


def pairs(rules: Rules, mistakes: Sequence[Mistake]) -> Iterator[tuple[Codes, Rules]]:
    for a, b in combinations(mistakes, 2):
        orders = [(a, b)] if a.rule != b.rule else [(a, b), (b, a)] if a.stacks and b.stacks else []
        for first, second in orders:
            for one, other in product(first.ways, second.ways):
                yield (a.code, b.code), _changed(_changed(rules, first.rule, one), second.rule, other)


def _changed(rules: Rules, rule: str, way: Callable[[Any], Any]) -> Rules:
    return replace(rules, **{rule: way(getattr(rules, rule))})
