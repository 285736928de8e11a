"""The cash at the end of each quarter, from a program's console or from figures that are typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import groupby

from webapp.exercises.hatchery.amounts import AMOUNT, FIGURE, HEADING, NUMBER, POUND, Reading, Taken, taken
from webapp.exercises.hatchery.typed import typed_readings
from webapp.formats.problems import Refusal, describe
from webapp.formats.words import count

MAX_LINES = 50_000
_LONGEST_LINE = 400  # characters that are looked at
_MOST_LABELS = 8

_CASH = re.compile(
    r"(?:cash(?!ier)|balance|funds|money|\bbank\b|\baccount\b|budget|capital)"
    r"(?P<label>(?:[a-z _'\"()£]|(?<=[a-z])-(?=[a-z])){0,40}?)"
    rf"[ \t.*]*+(?>(?:[:=|>│┃║]|-(?= ))*)[ \t*]*+{AMOUNT}",
    re.IGNORECASE,
)
_LABEL_BEHIND = re.compile(
    rf"(?<![\d.,])(?P<amount>[-−–]?{POUND}[-−–]?(?:{NUMBER}))(?: pounds)? "
    r"(?:left )?(?P<label>in (?:the|your) (?:bank|account)|in hand|(?:in )?cash\b(?! *[:=]))"
    rf"|(?P<sum>[-−–]?[£$][-−–]?(?:{NUMBER})) (?:left|remaining)\b",
    re.IGNORECASE,
)
_BEFORE_AN_ARROW = re.compile(rf"-?{POUND}-?(?:{NUMBER}) ?(?:[-=]{{1,2}}>|→) ?", re.IGNORECASE)
_NO_BALANCE = re.compile(
    r"insufficient|not enough|need|requir|spent|earn|gain|change|flow|cost|\bpaid\b|\bfrom\b|short"
    r"|\bmade\b|profit|salt|feed|fertili[sz]er",
    re.IGNORECASE,
)
_NO_HEADING = re.compile(r"\b(?:this|per|each|next|many|number of|final state\W*+\w*)\s*$", re.IGNORECASE)
_FOOTER = re.compile(r"end of q|q\w*+ ?\d++ (?:is |has )?(?:end|over|done|finish|complete)", re.IGNORECASE)
ByQuarter = dict[int | None, Reading]


def last_run(text: str) -> tuple[str, bool]:
    """The text with any earlier runs blanked, and whether there were some. Each begins as the first did."""
    if text.count("\n") > MAX_LINES:
        raise Refusal.because(f"The file has more than {MAX_LINES:,} lines. Does the program ever stop?")
    lines, opening, start, has_gone_on = text.split("\n"), None, 0, False
    for place, line in enumerate(line[:_LONGEST_LINE] for line in lines):
        for quarter in _quarters_named(line):
            if quarter == 1:
                words = re.sub(r"[-\d.,\s]", "", line)
                opening = opening or words
                if has_gone_on and words == opening:
                    start, has_gone_on = place, False
            has_gone_on = has_gone_on or (quarter == 2 and opening is not None)
    return "\n" * start + "\n".join(lines[start:]), start > 0


def closing_cash(text: str, quarters: int, opening: Fraction, reach: Callable[[Reading], int]) -> Reading:
    """Where a console can be read in several ways, the one with the best `reach` counts, and of those the first."""
    lines = [line[:_LONGEST_LINE].replace("\xa0", " ") for line in text.split("\n")]
    if not (readings := typed_readings(lines, opening)):
        by_quarter = _by_quarter(lines)
        if not any(by_quarter.values()):
            first = next(filter(None, map(str.strip, lines)), "")
            raise Refusal.because(
                "No cash was found in it. Paste a console with lines such as “Cash: 9618.63”, or type each quarter’s "
                f"closing cash, one to a line. It begins with {describe(first)}."
            )
        has_footers = bool(_FOOTER.search(next(filter(HEADING.search, lines), "")))
        readings = _under_any_label(by_quarter, partial(_readings, quarters, opening, has_footers), reach)
    readings.sort(key=lambda reading: bool(reading) and reading[0].cash == opening)
    return max(readings, key=reach)


def _under_any_label(
    by_quarter: ByQuarter, readings_of: Callable[[ByQuarter], list[Reading]], reach: Callable[[Reading], int]
) -> list[Reading]:
    """Of all balances, and then of those under one label alone, where that gives a right figure."""
    labels, right = Counter(each.label for figures in by_quarter.values() for each in figures), list[Reading]()
    for label, _ in labels.most_common(_MOST_LABELS):
        its = {quarter: [each for each in figures if each.label == label] for quarter, figures in by_quarter.items()}
        with suppress(Refusal):
            right += filter(reach, readings_of(its))
    try:
        return [*readings_of(by_quarter), *right]
    except Refusal:
        if right:
            return right
        raise


def _readings(quarters: int, opening: Fraction, has_footers: bool, by_quarter: ByQuarter) -> list[Reading]:
    if not any(figures for quarter, figures in by_quarter.items() if quarter is not None):
        return _unheaded(by_quarter[None], quarters, opening)
    above_each = [figures[-1] for figures in by_quarter.values() if figures]
    return [above_each] * (has_footers and bool(by_quarter[None])) + _headed(by_quarter, opening)


def _quarters_named(line: str) -> Iterator[int]:
    for heading in HEADING.finditer(line):
        if not _NO_HEADING.search(line[: heading.start()]):
            yield int(heading["quarter"] or heading["ordinal"])


def _by_quarter(lines: Sequence[str]) -> ByQuarter:
    """Every balance, under the quarter that was last named. A “final state” often bears the next quarter's number."""
    found: ByQuarter = {None: []}
    quarter, has_a_first = None, any(1 in _quarters_named(line) for line in lines)
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        for named in _quarters_named(line):
            if (named <= 1 or not has_a_first) if quarter is None else named == quarter + 1:
                quarter = named
                found[quarter] = []
        if line.rstrip().endswith(":") and FIGURE.fullmatch(below.strip()) and not re.search(r"(?i)enter", line):
            line += below
        bare = _BEFORE_AN_ARROW.sub("", HEADING.sub("quarter", line))
        bare = _LABEL_BEHIND.sub(r"balance \g<label>: \g<amount>\g<sum>", bare)
        for cash in _CASH.finditer(bare):
            before = re.split(r"[,.;:|!\d]", bare[: cash.start()])[-1]
            if not _NO_BALANCE.search(f"{before[-14:]} {cash['label'].partition('after')[0]}"):
                found[quarter].append(taken(cash, number, line, before + bare[cash.start() : cash.end("label")]))
    return found


def _headed(by_quarter: ByQuarter, opening: Fraction) -> list[Reading]:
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
