"""Finds each quarter's closing cash in a program's output, or in a typed list."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import groupby

from webapp.exercises.hatchery.reading.amounts import (
    AMOUNT,
    AMOUNT_PATTERN,
    HEADING,
    NUMBER,
    POUND,
    YEAR,
    Balance,
    Reading,
    parse_balance,
)
from webapp.exercises.hatchery.reading.quarters import shape_of_heading
from webapp.exercises.hatchery.reading.typed import read_typed_cash
from webapp.formats.problems import Refusal, describe
from webapp.formats.words import count

MAX_LINES = 50_000
_MAX_LINE_LENGTH = 400  # the rest of a longer line is ignored
_MAX_LABELS = 8

_CASH = re.compile(
    r"(?:cash(?!ier)|balance|funds|money|\bbank\b|\baccount\b|budget|capital)"
    r"(?P<label>(?:[a-z _'\"()£]|(?<=[a-z])-(?=[a-z])){0,40}?)"
    rf"[ \t.*]*+(?>(?:[:=|>│┃║]|-(?= ))*)[ \t*]*+{AMOUNT}",
    re.IGNORECASE,
)
_LABEL_AFTER_AMOUNT = re.compile(
    rf"(?<![\d.,])(?P<amount>[-−–]?{POUND}[-−–]?(?:{NUMBER}))(?: pounds)? "
    r"(?:left )?(?P<label>in (?:the|your) (?:bank|account)|in hand|(?:in )?cash\b(?! *[:=]))"
    rf"|(?P<sum>[-−–]?[£$][-−–]?(?:{NUMBER})) (?:left|remaining)\b",
    re.IGNORECASE,
)
_BEFORE_AN_ARROW = re.compile(rf"-?{POUND}-?(?:{NUMBER}) ?(?:[-=]{{1,2}}>|→) ?", re.IGNORECASE)
_NOT_A_BALANCE = re.compile(
    r"insufficient|not enough|need|requir|spent|earn|gain|change|flow|cost|\bpaid\b|\bfrom\b|short"
    r"|\bmade\b|profit|salt|feed|fertili[sz]er",
    re.IGNORECASE,
)
_NOT_A_HEADING = re.compile(r"\b(?:this|per|each|next|many|number of|final state\W*+\w*)\s*$", re.IGNORECASE)
_FOOTER = re.compile(r"end of q|q\w*+ ?\d++ (?:is |has )?(?:end|over|done|finish|complete)", re.IGNORECASE)
ByQuarter = dict[int | None, Reading]  # the key None holds the balances before the first heading
_FIRST_QUESTION = re.compile(r"(?i)how many quarters|(?:enter|input) (?:the )?number of quarters")
_A_LARGE_AMOUNT = re.compile(r"\d{3}\.\d*[1-9]")  # with pence, so it is no price in an introduction
_MIN_LINES_OF_A_RUN = 8


def keep_last_run(text: str) -> tuple[str, bool]:
    """Replace all but the last run in a program's output with empty lines, and say whether there were earlier runs.

    A new run begins where the number of quarters is asked again. It also begins where the first heading of quarter 1
    appears again, after quarter 2 or after the text's first line has come again.
    """
    if text.count("\n") > MAX_LINES:
        raise Refusal.because(f"The file has more than {MAX_LINES:,} lines. Does the program ever stop?")
    lines, first_heading, start, is_past_quarter_1 = text.split("\n"), None, 0, False
    has_paid = False
    first_line = next((_without_figures(line) for line in lines if any(map(str.isalpha, line))), "")
    for index, line in enumerate(line[:_MAX_LINE_LENGTH] for line in lines):
        if has_paid and index < len(lines) - _MIN_LINES_OF_A_RUN and _FIRST_QUESTION.search(line):
            start, first_heading, is_past_quarter_1, has_paid = index, None, False, False
        has_paid = has_paid or (index > start + _MIN_LINES_OF_A_RUN and bool(_A_LARGE_AMOUNT.search(line)))
        if first_heading and _without_figures(line) == first_line != first_heading:
            is_past_quarter_1 = True
        for quarter, _ in _find_headings(line):
            if quarter == 1 and not ((year := YEAR.search(line)) and int(year[1]) > 1):
                words = _without_figures(line)
                first_heading = first_heading or words
                if is_past_quarter_1 and words == first_heading:
                    start, is_past_quarter_1 = index, False
            is_past_quarter_1 = is_past_quarter_1 or (quarter == 2 and first_heading is not None)
    return "\n" * start + "\n".join(lines[start:]), start > 0


def _without_figures(line: str) -> str:
    return re.sub(r"[-\d.,\s]", "", line[:_MAX_LINE_LENGTH])


def read_closing_cash(
    text: str, quarters: int, opening_cash: Fraction, count_right: Callable[[Reading], int]
) -> Reading:
    """Read each quarter's closing cash from a program's output or a typed list. Raise a Refusal if there is none.

    If the text can be read in several ways, return the first reading for which `count_right` is highest.
    """
    lines = [line[:_MAX_LINE_LENGTH].replace("\xa0", " ") for line in text.split("\n")]
    if not (readings := read_typed_cash(lines, opening_cash)):
        by_quarter = _group_balances_by_quarter(lines)
        if not any(by_quarter.values()):
            first = next(filter(None, map(str.strip, lines)), "")
            raise Refusal.because(
                "No cash was found in it. Paste a console with lines such as “Cash: 9618.63”, or type each quarter’s "
                f"closing cash, one to a line. It begins with {describe(first)}."
            )
        has_footers = bool(_FOOTER.search(next(filter(HEADING.search, lines), "")))
        readings_of = partial(_possible_readings, quarters, opening_cash, has_footers)
        readings = _readings_for_each_label(by_quarter, readings_of, count_right)
    readings.sort(key=lambda reading: bool(reading) and reading[0].cash == opening_cash)
    return max(readings, key=count_right)


def _readings_for_each_label(
    by_quarter: ByQuarter, readings_of: Callable[[ByQuarter], list[Reading]], count_right: Callable[[Reading], int]
) -> list[Reading]:
    """List the ways to pick closing balances: from all balances, and from those with one label, such as "Cash".

    A choice from one label is included only if `count_right` finds a right amount in it.
    """
    labels, right = Counter(each.label for balances in by_quarter.values() for each in balances), list[Reading]()
    for label, _ in labels.most_common(_MAX_LABELS):
        with_label = {
            quarter: [each for each in balances if each.label == label] for quarter, balances in by_quarter.items()
        }
        with suppress(Refusal):
            right += filter(count_right, readings_of(with_label))
    try:
        return [*readings_of(by_quarter), *right]
    except Refusal:
        if right:
            return right
        raise


def _possible_readings(
    quarters: int, opening_cash: Fraction, has_footers: bool, by_quarter: ByQuarter
) -> list[Reading]:
    """List the ways to choose one closing balance for each quarter.

    `has_footers` says that the output names each quarter at its end, and not at its start.
    """
    if not any(balances for quarter, balances in by_quarter.items() if quarter is not None):
        return _readings_without_headings(by_quarter[None], quarters, opening_cash)
    readings = _readings_with_headings(by_quarter, opening_cash)
    if has_footers and by_quarter[None]:
        return [[balances[-1] for balances in by_quarter.values() if balances], *readings]
    return readings


def _find_headings(line: str) -> Iterator[tuple[int, str]]:
    """Yield the number and the shape of each quarter heading in a line, such as 2 and "quarter" for "Quarter 2"."""
    for heading in HEADING.finditer(line):
        if not _NOT_A_HEADING.search(line[: heading.start()]):
            shape = shape_of_heading(line[: heading.end("quarter") if heading["quarter"] else heading.start()])
            yield int(heading["quarter"] or heading["ordinal"]), shape


def _group_balances_by_quarter(lines: Sequence[str]) -> ByQuarter:
    """Find every balance in the lines, and group the balances by the quarter heading above them.

    A later heading must be worded like one of the first quarter, as a hiring or a summary may name a false quarter.
    """
    found: ByQuarter = {None: []}
    quarter, first_shapes = None, {shape for line in lines for named, shape in _find_headings(line) if named <= 1}
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        for named, shape in _find_headings(line):
            is_next = (named <= 1 or not first_shapes) if quarter is None else named == quarter + 1
            if is_next and (shape in first_shapes or not first_shapes):
                quarter = named
                found[quarter] = []
        is_label_alone = line.rstrip().endswith(":") and not re.search(r"(?i)enter", line)
        if is_label_alone and AMOUNT_PATTERN.fullmatch(below.strip()):
            line += below
        bare = _BEFORE_AN_ARROW.sub("", HEADING.sub("quarter", line))
        bare = _LABEL_AFTER_AMOUNT.sub(r"balance \g<label>: \g<amount>\g<sum>", bare)
        for cash in _CASH.finditer(bare):
            before = re.split(r"[,.;:|!\d]", bare[: cash.start()])[-1]
            if not _NOT_A_BALANCE.search(f"{before[-14:]} {cash['label'].partition('after')[0]}"):
                label = before + bare[cash.start() : cash.end("label")]
                found[quarter].append(parse_balance(cash, number, line, label))
    return found


def _readings_with_headings(by_quarter: ByQuarter, opening_cash: Fraction) -> list[Reading]:
    """List the ways to pick each quarter's closing balance from an output that numbers its quarters.

    The closing balance is either the quarter's last balance, or the first balance of the next quarter.
    """
    first = 0 if by_quarter.get(0) and by_quarter[0][-1].cash != opening_cash else 1
    lasts, nexts = list[Balance](), list[Balance]()
    while balances := by_quarter.get(first + len(lasts)):
        lasts.append(balances[-1])
        nexts.append((by_quarter.get(first + len(lasts)) or balances[-1:])[0])
    if not lasts:
        named = {quarter: balances for quarter, balances in by_quarter.items() if quarter is not None and balances}
        if min(named) > 2 or 1 not in by_quarter:
            raise Refusal.because(f"Its first cash is in quarter {min(named)}. Give the whole console, from quarter 1.")
        return [[balances[0] for balances in named.values()]]
    return [lasts, nexts]


def _readings_without_headings(balances: Reading, quarters: int, opening_cash: Fraction) -> list[Reading]:
    """List the ways to pick each quarter's closing balance from an output that does not number its quarters.

    Each quarter must print the same number of balances, and the last of them is its closing cash.
    """
    changes = [list(same)[-1] for _, same in groupby(balances, key=lambda each: each.cash)]
    later = changes[1:] if changes[0].cash == opening_cash else changes
    if len(later) > quarters:
        if len(later) % quarters and len(later) > quarters + 1:
            raise Refusal.because(
                f"It has {count(len(later), 'balance')} for {count(quarters, 'quarter')}, and doesn’t number its "
                "quarters. Print “Quarter 1” and so on, or type each quarter’s closing cash."
            )
        return [later[len(later) // quarters - 1 :: len(later) // quarters]]
    return [later]
