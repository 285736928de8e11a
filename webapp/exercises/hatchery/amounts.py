"""Sums of money and the numbers of quarters, as programs and people write them."""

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
POUND = r"(?:gbp ?|[$] ?|[?]|[^\x00-\x7f−–]{1,3} ?)?"  # also as consoles garble it
_MINUS = rf"[-−–](?={POUND}\d)|\((?={POUND}[\d,.]++\))"
AMOUNT = rf"(?P<minus>{_MINUS})?{POUND}(?P<also>[-−–])?(?P<number>{NUMBER})(?!\d)"
_QUARTER = (
    r"\b(?:quarter(?: number| no\.?)?[ #:]{0,3}|q(?:tr\.? ?)?)"
    r"(?P<quarter>\d{1,3})\b(?![.,]\d)(?: ?(?:of|/) ?\d{1,3}\b)?"
)
HEADING = re.compile(rf"{_QUARTER}|\b(?P<ordinal>\d{{1,3}})(?:st|nd|rd|th) quarter", re.IGNORECASE)
FIGURE = re.compile(AMOUNT, re.IGNORECASE)


class Taken(NamedTuple):
    cash: Fraction
    line: int
    text: str
    label: str = ""


Reading = list[Taken]


def taken(found: re.Match[str], line: int, text: str, label: str = "") -> Taken:
    number = found["number"]
    digits = (
        re.sub(r"[^\d,]", "", number).replace(",", ".") if re.search(r",\d\d?$", number) else number.replace(",", "")
    )
    cash = Fraction(min(Decimal(digits), Decimal(10**18))) * (-1 if found["minus"] or found["also"] else 1)
    return Taken(cash, line, printable(shorten(" ".join(text.split()), 120)), label)
