"""The judgement on one line of a student's ledger, and what many such lines say about each aspect."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from webapp.checking.mistakes import Variants
from webapp.exercises.hatchery.reading.ledger import Amount
from webapp.formats.amounts import pounds

ASPECTS = {
    "sales": "sales (what is sold and refused, and the revenue)",
    "pay": "pay (the wages and the fixed cost)",
    "storage": "storage (the charge for what is left)",
    "restocking": "restocking (the losses, the bill and the full warehouses)",
    "ending": "ending (bankrupt exactly when it should be)",
}

Status = Literal["right", "wrong", "unclear", "unseen"]
"""An unclear line stops a console from passing. An unseen one needn't be printed, as after a bankruptcy."""


class Finding(NamedTuple):
    """One line of a student's ledger beside the right one. `remark` says why it is wrong, or what would show it."""

    quarter: int
    aspect: str  # empty if it is not known which aspect the line belongs to
    label: str
    status: Status
    yours: str = ""
    right: str = ""
    line: int | None = None
    remark: str = ""
    causes: Variants = ()
    suspected: tuple[str, ...] = ()  # if it has no aspect, those that it may belong to
    is_from_cash: bool = False  # whether their amount is not printed, but follows from their cash

    def with_amounts(self, yours: Amount | None, right: float | None) -> "Finding":
        """Copy it, with the student's amount and the right one."""
        return self._replace(
            yours=money(yours.value) if yours else "",
            right="" if right is None else money(right),
            line=yours and yours.line,
            is_from_cash=bool(yours and yours.source == "cash"),
        )


def money(value: float) -> str:
    """Format an amount that was read from a console."""
    return pounds(Fraction(round(value * 10**6), 10**6))


def judge_aspects(findings: Sequence[Finding]) -> dict[str, bool | None]:
    """Say whether each aspect holds. It is None if no line shows it, or if some line is unclear."""
    seen = {(each.aspect, each.status) for each in findings}
    seen |= {(aspect, "unclear") for each in findings if not each.aspect for aspect in each.suspected}

    def holds(aspect: str) -> bool | None:
        if (aspect, "wrong") in seen:
            return False
        return True if (aspect, "right") in seen and (aspect, "unclear") not in seen else None

    return {aspect: holds(aspect) for aspect in ASPECTS}
