"""Exact amounts of money and goods: read as people type them, and formatted for display."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from webapp.formats.problems import expected
from webapp.formats.values import SPACES

MAX_DECIMALS = 4

_PLAIN = re.compile(r"\d{1,15}(?:\.\d{0,15})?|\.\d{1,15}")
_ENGLISH = re.compile(r"[1-9]\d{0,2}(?:[,' \u00a0\u202f]\d{3}){1,4}(?:\.\d{0,15})?")
_DECIMAL_COMMA = re.compile(r"(?:\d{1,15}|[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3}){1,4}),\d{1,15}")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d\d0")  # nobody writes one and a half as 1.500


def amount(value: object, what: str, low: int, high: int, *, whole: bool = False, sign: str = "") -> Fraction:
    """Read a number between `low` and `high` as a Fraction, or raise ValueError with a message for the user.

    It accepts 12, 0.3, " 12 ", "1,500" and "0,30". A `sign`, such as £ or %, may stand before or after the number.
    """
    number = None
    if isinstance(value, str):
        text = value.strip(SPACES + sign)
        if _AMBIGUOUS.fullmatch(text):
            either = f"{text.replace('.', '')} or {text.rstrip('0').rstrip('.')}"
            raise ValueError(expected(f"{what} as either {either}", value))
        number = _parse_number(text.removeprefix("+"))
    elif isinstance(value, Fraction) or type(value) is int:
        number = Fraction(value)
    elif isinstance(value, float) and abs(value) <= high:
        number = Fraction(Decimal(repr(value)))  # the decimal that was written, not the binary float
    if number is None or not low <= number <= high or (number * (1 if whole else 10**MAX_DECIMALS)).denominator > 1:
        kind = "a whole number" if whole else f"at most {MAX_DECIMALS} decimals"
        raise ValueError(expected(f"{what} (from {low:,} to {high:,}, {kind})", value))
    return number


def _parse_number(text: str) -> Fraction | None:
    """The number in `text`, written with a decimal point or a decimal comma, or None if it is not a number."""
    if _PLAIN.fullmatch(text) or _ENGLISH.fullmatch(text):
        return Fraction(Decimal(re.sub(r"[^\d.]", "", text)))
    if _DECIMAL_COMMA.fullmatch(text):
        return Fraction(Decimal(re.sub(r"[^\d,]", "", text).replace(",", ".")))
    return None


def rounded(number: Fraction, decimals: int = 2) -> Decimal:
    """Round to the given number of decimals. Halves are rounded away from zero."""
    units = int(abs(number) * 10**decimals + Fraction(1, 2))
    return Decimal(units if number > 0 else -units).scaleb(-decimals)


def rounding_gap(parts: Iterable[Fraction], total: Fraction) -> Fraction:
    """The sum of the rounded parts minus the rounded total. All are rounded to the penny."""
    return Fraction(sum(map(rounded, parts)) - rounded(total))


def pounds(number: Fraction) -> str:
    """Format an amount of money with two decimals, such as £1,200.50."""
    return f"{'−' if rounded(number) < 0 else ''}£{abs(rounded(number)):,}"


def price(number: Fraction) -> str:
    """Format a unit price, which may be finer than a penny: £250, £612.50 or £0.0125."""
    whole, _, decimals = quantity(abs(number)).partition(".")
    sign = "−" if rounded(number, MAX_DECIMALS) < 0 else ""
    return f"{sign}£{whole}.{decimals:0<2}" if decimals else f"{sign}£{whole}"


def quantity(number: Fraction, decimals: int = MAX_DECIMALS) -> str:
    """Format a number without trailing zeros, such as 1,200 or 4.35."""
    return f"{rounded(number, decimals):,}".rstrip("0").rstrip(".")


def as_number(number: Fraction) -> int | float:
    """Convert a Fraction to an int or a float, for JSON and TOML. Within our limits, the float prints exactly."""
    return int(number) if number.denominator == 1 else float(number)
