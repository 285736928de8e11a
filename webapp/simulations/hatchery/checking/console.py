"""The cash at the end of each quarter, from a program's console or from figures that are typed."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from webapp.formats.problems import Refusal, describe
from webapp.formats.words import count, printable, shorten

MAX_LINES = 50_000
_LONGEST_LINE = 400  # characters that are looked at

_NUMBER = (
    r"\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d{1,30})?"  # 9,618.63
    r"|(?:\d{1,3}(?:[. \xa0\u202f]\d{3}){1,4}|\d{1,15}),\d{1,2}(?!\d|\.\d)"  # 9.618,63
    r"|\d{1,15}(?:\.\d{1,30})?(?:e[+-]?\d{1,2})?"
)
_POUND = r"(?:gbp ?|[$?]|[^\x00-\x7f−–]{1,3} ?)?"  # also as consoles garble it
_MINUS = rf"[-−–](?={_POUND}\d)|\((?={_POUND}[\d,.]++\))"
_AMOUNT = rf"(?P<minus>{_MINUS})?{_POUND}(?P<also>[-−–])?(?P<number>{_NUMBER})(?!\d)"
_QUARTER = (
    r"\b(?:quarter(?: number| no\.?)?[ #:]{0,3}|q(?:tr\.? ?)?)"
    r"(?P<quarter>\d{1,3})\b(?![.,]\d)(?: ?(?:of|/) ?\d{1,3}\b)?"
)
_HEADING = re.compile(rf"{_QUARTER}|\b(?P<ordinal>\d{{1,3}})(?:st|nd|rd|th) quarter", re.IGNORECASE)
_CASH = re.compile(
    rf"\b(?:cash|balance|funds|money)(?:_\w++)?\b(?P<label>[a-z _'\"()£]{{0,40}}?)"
    rf"[ \t.*]*+(?:[:=|>]|-(?= ))*+[ \t]*+{_AMOUNT}",
    re.IGNORECASE,
)
_NO_BALANCE = re.compile(
    r"insufficient|not enough|need|requir|spent|earn|gain|change|flow|cost|\bpaid\b|\bfrom\b|short", re.IGNORECASE
)
_NO_HEADING = re.compile(r"\b(?:this|per|each|next|many|number of|final state\W*+\w*)\s*$", re.IGNORECASE)
_FOOTER = re.compile(r"end of q|q\w*+ ?\d++ (?:is |has )?(?:end|over|done|finish|complete)", re.IGNORECASE)
_TYPED = re.compile(_AMOUNT, re.IGNORECASE)
_LIST_MARK = re.compile(r"^\s*\d{1,3}(?:[.)] |:)")


class Taken(NamedTuple):
    cash: Fraction
    line: int
    text: str


Reading = list[Taken]


def closing_cash(text: str, quarters: int, opening: Fraction, reach: Callable[[Reading], int]) -> Reading:
    """Where a console can be read in several ways, the one with the best `reach` counts, and of those the first."""
    if text.count("\n") > MAX_LINES:
        raise Refusal.because(f"The file has more than {MAX_LINES:,} lines. Does the program ever stop?")
    lines = [line[:_LONGEST_LINE].replace("\xa0", " ") for line in text.split("\n")]
    if typed := _typed(lines):
        readings = [typed, *[typed[1:]] * (typed[0].cash == opening)]
    else:
        by_quarter = _by_quarter(lines)
        if not any(by_quarter.values()):
            first = next(filter(None, map(str.strip, lines)), "")
            raise Refusal.because(
                "No cash was found in it. Paste a console with lines such as “Cash: 9618.63”, or type each quarter’s "
                f"closing cash, one to a line. It begins with {describe(first)}."
            )
        has_headings = any(figures for quarter, figures in by_quarter.items() if quarter is not None)
        readings = _headed(by_quarter, opening) if has_headings else _unheaded(by_quarter[None], quarters, opening)
        if has_headings and by_quarter[None] and _FOOTER.search(next(filter(_HEADING.search, lines))):
            readings.insert(0, [figures[-1] for figures in by_quarter.values() if figures])
    readings.sort(key=lambda reading: bool(reading) and reading[0].cash == opening)
    return max(readings, key=reach)


def _taken(found: re.Match[str], line: int, text: str) -> Taken:
    number = found["number"]
    digits = (
        re.sub(r"[^\d,]", "", number).replace(",", ".") if re.search(r",\d\d?$", number) else number.replace(",", "")
    )
    cash = Fraction(min(Decimal(digits), Decimal(10**18))) * (-1 if found["minus"] or found["also"] else 1)
    return Taken(cash, line, printable(shorten(" ".join(text.split()), 120)))


def _typed(lines: Sequence[str]) -> Reading:
    """Empty, unless there is nothing but figures, perhaps with their quarters."""
    figures = []
    for number, line in enumerate(lines, 1):
        bare = _LIST_MARK.sub("", _HEADING.sub("", line))
        if re.search(r"[a-zA-Z]", _TYPED.sub("", bare)):
            return []
        figures += [_taken(found, number, line) for found in _TYPED.finditer(bare)]
    return figures


def _by_quarter(lines: Sequence[str]) -> dict[int | None, Reading]:
    """Every balance, under the quarter that was last named. A “final state” often bears the next quarter's number."""
    found: dict[int | None, Reading] = {None: []}
    quarter = None
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        for heading in _HEADING.finditer(line):
            named = int(heading["quarter"] or heading["ordinal"])
            if not _NO_HEADING.search(line[: heading.start()]) and (quarter is None or named == quarter + 1):
                quarter = named
                found[quarter] = []
        if line.rstrip().endswith(":") and _TYPED.fullmatch(below.strip()) and not re.search(r"(?i)enter", line):
            line += below
        bare = _HEADING.sub("quarter", line)
        for cash in _CASH.finditer(bare):
            before = re.split(r"[,.;:|!\d]", bare[: cash.start()])[-1]
            if not _NO_BALANCE.search(f"{before[-14:]} {cash['label'].partition('after')[0]}"):
                found[quarter].append(_taken(cash, number, line))
    return found


def _headed(by_quarter: dict[int | None, Reading], opening: Fraction) -> list[Reading]:
    """Each quarter's last balance, or else the first of the next."""
    first = 0 if by_quarter.get(0) and by_quarter[0][-1].cash != opening else 1
    lasts, nexts = list[Taken](), list[Taken]()
    while figures := by_quarter.get(first + len(lasts)):
        lasts.append(figures[-1])
        nexts.append((by_quarter.get(first + len(lasts)) or figures[-1:])[0])
    if not lasts:
        named = {quarter: figures for quarter, figures in by_quarter.items() if quarter is not None and figures}
        if min(named) > 2 or 1 not in by_quarter:
            raise Refusal.because(f"Its first cash is in quarter {min(named)}. Give the whole console, from quarter 1.")
        return [[figures[0] for figures in named.values()]]
    return [lasts, nexts]


def _unheaded(figures: Reading, quarters: int, opening: Fraction) -> list[Reading]:
    """One balance a quarter, or the same number of them in each."""
    changes = [list(same)[-1] for _, same in groupby(figures, key=lambda each: each.cash)]
    if (later := changes[changes[0].cash == opening :]) and len(later) > quarters:
        if len(later) % quarters and len(later) > quarters + 1:
            raise Refusal.because(
                f"It has {count(len(later), 'balance')} for {count(quarters, 'quarter')}, and doesn’t number its "
                "quarters. Print “Quarter 1” and so on, or type each quarter’s closing cash."
            )
        return [later[len(later) // quarters - 1 :: len(later) // quarters]]
    return [later]
