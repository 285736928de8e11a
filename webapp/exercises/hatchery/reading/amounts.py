"""Patterns for amounts of money and for quarter headings, as programs and people write them."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from webapp.formats.words import printable, shorten

NUMBER = (
    r"\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d{1,30})?"  # 9,618.63
    r"|(?:\d{1,3}(?:[. \xa0\u202f]\d{3}){1,4}|\d{1,15}),\d{1,2}(?!\d|\.\d)"  # 9.618,63
    r"|\d{1,15}(?:\.\d{1,30})?(?:e[+-]?\d{1,2})?"
)
POUND = r"(?:gbp ?|[$] ?|[?]|[^\x00-\x7f−–]{1,3} ?)?"  # a currency sign, also in the wrong encoding
_MINUS = rf"[-−–](?={POUND}\d)|\((?={POUND}[\d,.]++\))"
AMOUNT = rf"(?P<minus>{_MINUS})?{POUND}(?P<also>[-−–])?(?P<number>{NUMBER})(?!\d)"
_QUARTER = (
    r"\b(?:quarter(?: number| no\.?)?[ #:]{0,3}|q(?:tr\.? ?)?)"
    r"(?P<quarter>\d{1,3})\b(?![.,]\d)(?: ?(?:of|/) ?\d{1,3}\b)?"
)
HEADING = re.compile(rf"{_QUARTER}|\b(?P<ordinal>\d{{1,3}})(?:st|nd|rd|th) quarter", re.IGNORECASE)
YEAR = re.compile(r"\by(?:ear)? ?([1-9]\d?)\b", re.IGNORECASE)
AMOUNT_PATTERN = re.compile(AMOUNT, re.IGNORECASE)


class Balance(NamedTuple):
    """An amount of cash that was read from an output, with its line's number and text, and the words before it."""

    cash: Fraction
    line: int
    text: str
    label: str = ""


Reading = list[Balance]  # one way to read an output: usually the closing balance of each quarter


def plain_digits(number: str) -> str:
    """Rewrite a match of `NUMBER` with a decimal point and without separators between its thousands."""
    has_decimal_comma = re.search(r",\d\d?$", number)
    return re.sub(r"[^\d,]", "", number).replace(",", ".") if has_decimal_comma else number.replace(",", "")


def parse_balance(match: re.Match[str], line: int, text: str, label: str = "") -> Balance:
    """Make a `Balance` from a match of the `AMOUNT` pattern in the line with this number and text."""
    digits = plain_digits(match["number"])
    cash = Fraction(min(Decimal(digits), Decimal(10**18))) * (-1 if match["minus"] or match["also"] else 1)
    return Balance(cash, line, printable(shorten(" ".join(text.split()), 120)), label)
