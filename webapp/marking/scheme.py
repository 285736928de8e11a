"""Turn the result of testing a program into a mark."""

import re
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from webapp.checking.assignment import Assignment, Marks
from webapp.formats.problems import Refusal, expected
from webapp.formats.words import listing
from webapp.marking.results import ProgramResult

EXTRA_CREDIT = Decimal("0.1")  # of the full mark


class Scheme(NamedTuple):
    """A marking scheme: the full mark, and the weight of each aspect."""

    points: Decimal
    weights: Mapping[str, Decimal]

    def points_for(self, *aspects: str) -> Decimal:
        """The points that these aspects are worth together."""
        return round_mark(self.points * sum(self.weights[aspect] for aspect in aspects) / sum(self.weights.values()))

    def score(self, result: ProgramResult) -> Decimal:
        """A program's mark without extra credit: the points for the aspects that it gets right in every case."""
        return self.points_for(*filter(result.is_right_in, self.weights))

    def extra_credit(self, result: ProgramResult) -> Decimal:
        """The points of extra credit that a program has earned, or 0."""
        return round_mark(self.points * EXTRA_CREDIT) if result.has_extra_credit else Decimal(0)


def full_mark(assignment: Assignment | None) -> Decimal:
    """The points that an assignment is worth. Without one, they are 100."""
    return round_mark((assignment.marks if assignment else Marks()).points)


def round_mark(mark: Decimal) -> Decimal:
    """Round a mark to two decimals and drop trailing zeros, so that 100 prints as 100."""
    return Decimal(f"{mark.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}")


def read_weights(text: str | None, aspects: Sequence[str]) -> dict[str, Decimal]:
    """Parse --weights: one number for each aspect in order, or pairs such as "format=2". The default weight is 1."""
    weights, items = dict.fromkeys(aspects, Decimal(1)), re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", text or ""))
    if items and not any("=" in item for item in items):
        if len(items) != len(aspects):
            raise Refusal.because(f"Expected a weight each for {listing(aspects)}, found {len(items)}.")
        items = [f"{aspect}={item}" for aspect, item in zip(aspects, items, strict=True)]
    for item in items:
        aspect, _, weight = item.lower().partition("=")
        if aspect not in aspects or not re.fullmatch(r"\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}", weight):
            raise Refusal.because(expected(f"a weight such as {aspects[0]}=2, for one of {listing(aspects)}", item))
        weights[aspect] = Decimal(weight)
    if not any(weights.values()):
        raise Refusal.because("At least one weight must be more than 0.")
    return weights
