"""Edits to the numbers that are written in a source."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from difflib import SequenceMatcher
from heapq import nsmallest

from webapp.repair.edit import Edit
from webapp.repair.edits.source import Node, Source
from webapp.repair.edits.stock import Stock


def constants(stock: Stock) -> Iterator[Edit]:
    """Change a number or a truth value, or put a variable or another of the source's numbers in its place."""
    source, language = stock.source, stock.source.language
    for node in source.all("boolean"):
        yield source.replace(node, language.false if node.text == language.true else language.true, "constant", 1.2)
    numbers = {Decimal(node.text): node.text for node in _numbers(source)}
    for node in _numbers(source):
        if (own := Decimal(node.text)) not in (0, 1) and not language.typed:
            for rank, number in enumerate(nsmallest(5, numbers, key=lambda it: abs(it - own))):
                yield source.replace(node, numbers[number], "constant", 3 + rank / 5)
        if node.kind == "integer":
            value = int(node.text)
            for other, cost in ((value + 1, 1.3), (value - 1, 1.3 if value else 2.3), (0, 2), (1, 2), (value + 2, 2.6)):
                yield source.replace(node, str(other), "constant", cost)
            for rank, name in enumerate(stock.near(node, "int", 6)):
                yield source.replace(node, name, "variable", (2 if value > 1 else 3) + rank / 4)
        if node.kind == "float" or node.text.endswith(("00", "50")):
            for shift in (1, -1):
                yield source.replace(node, f"{Decimal(node.text).scaleb(shift):f}", "constant", 2.6)


def miscopied(source: Source, starters: Iterable[Source]) -> Iterator[Edit]:
    """Put back a starter's number, where the numbers around it are still the starter's."""
    own = _numbers(source)
    for starter in starters:
        given = _numbers(starter)
        values, given_values = ([Decimal(node.text) for node in nodes] for nodes in (own, given))
        matcher = SequenceMatcher(None, values, given_values, autojunk=False)
        for kind, start, end, given_start, given_end in matcher.get_opcodes():
            if kind == "replace" and end - start == given_end - given_start == 1:
                yield source.replace(own[start], given[given_start].text, "constant", 0.8)


def _numbers(source: Source) -> list[Node]:
    """The numbers that are written plainly, such as 12 or 0.5."""
    found = source.all("integer", "float")
    return [node for node in found if len(node.text) < 10 and node.text.replace(".", "", 1).isdecimal()]
