"""Tell which figures of a console are the hatchery's cash, and where the program says that it is bankrupt."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.amounts_printed import has_pence, is_near
from webapp.exercises.hatchery.reading.lines import Figure, Line
from webapp.exercises.hatchery.reading.quarters import shape_of

_LINES_AT_A_TURN = 3  # from one quarter to the next
_MIN_CARRIED = 100  # a smaller figure may be a number of days
_MAX_COUNT = 20  # a whole number up to this counts quarters or people, even beside the word "cash"
_WHEN = re.compile(r"(?i)\b(?:after|before|with|once|at|is|now|left)\b")
_AT_THE_START = re.compile(r"(?i)start|initial|open|beg[ai]n|highest|lowest|best|average")


class CashFinder:
    """Knows a console's cash by the words beside it, as a running balance, or because the next quarter begins with it.

    Any other line that repeats such a figure is then known to give the cash too.
    """

    def __init__(self, lines: Sequence[Line], quarters: Sequence[Sequence[Line]], opening: float) -> None:
        self._named = {(it.line, it.start) for it in _balances(lines, opening)}
        amounts = {
            round(each.value, 2) for line in lines for each in line.figures if (each.line, each.start) in self._named
        }
        for earlier, later in pairwise(quarters):
            amounts |= _money_with_pence(earlier[-_LINES_AT_A_TURN:]) & _money_with_pence(later[:_LINES_AT_A_TURN])
        self._places = {  # the shape of a line, and the position of a figure in it
            (shape_of(line.text), position)
            for line in lines
            for position, each in enumerate(line.figures)
            if each.value % 1 and round(each.value, 2) in amounts and not each.topics and each.may_be_money
        }

    def find(self, lines: Sequence[Line]) -> list[Figure]:
        """List the figures in these lines that are the cash."""
        found: list[Figure] = []
        for line in lines:
            shape = shape_of(line.text) if self._places and line.figures else ""
            is_cash = [
                (shape, at) in self._places or (it.line, it.start) in self._named for at, it in enumerate(line.figures)
            ]
            found += compress(line.figures, is_cash)
        return found

    def cash_at_start(self, lines: Sequence[Line]) -> Figure | None:
        """The cash that a quarter shows before it sells or pays anything."""
        for line in lines:
            if found := self.find([line]):
                return None if line.species or any(each.topics for each in line.figures) else found[0]
            if line.species and (words.SOLD.search(line.text) or words.HOW_MANY.search(line.text)):
                break
        return None

    def final_cash(self, ending: Sequence[Line]) -> Figure | None:
        """The last cash in a summary of the game that is not said to be an earlier one."""
        cash = (each for line in ending if not re.search(r"(?i)\bq\w*\W*\d", line.text) for each in self.find([line]))
        return next((each for each in reversed(list(cash)) if not _AT_THE_START.search(each.label)), None)


def _balances(lines: Sequence[Line], opening: float) -> Iterator[Figure]:
    """Yield each figure that is called cash, or is the last cash with the figure before it paid or received."""
    balance, change = opening, 0.0
    for line in lines:
        if len(line.figures) > 1 and _is_a_row_of_a_cash_book(line, balance):
            balance, change = line.figures[-1].signed, 0
            yield line.figures[-1]
            continue
        for position, figure in enumerate(line.figures):
            is_large = abs(balance) + figure.value > _MIN_CARRIED
            is_telling = figure.may_be_money and is_large and change not in (0, figure.value)
            follows = is_telling and is_near(abs(figure.signed - balance), change)
            may_be_a_stock = (line.names_a_supply or words.A_STORE.search(line.text)) and not has_pence(figure.value)
            if (follows and not may_be_a_stock) or _is_called_cash(figure, line, position):
                balance, change = figure.signed, 0
                yield figure
            else:
                change = figure.value


def _is_a_row_of_a_cash_book(line: Line, balance: float) -> bool:
    """Whether a line ends with a signed amount and the cash that this leaves of a `balance`."""
    *_, amount, after = line.figures
    return amount.label.endswith(("+", "-")) and amount.value > 0 and is_near(balance + amount.signed, after.signed)


def _money_with_pence(lines: Sequence[Line]) -> set[float]:
    figures = (each for line in lines if not line.names_a_supply for each in line.figures if each.may_be_money)
    return {round(each.value, 2) for each in figures if each.value % 1 and each.value > _MIN_CARRIED}


def _is_called_cash(figure: Figure, line: Line, position: int) -> bool:
    """Whether the words beside a figure say that it is the cash."""
    label = figure.label
    if not figure.may_be_money or ("<" in label[-3:] and not figure.value) or "shortfall" in label[-14:].lower():
        return False
    if figure.digits.isdecimal() and 0 < figure.value <= _MAX_COUNT and not figure.has_currency:
        return False
    if position and line.figures[position - 1].is_a_quarter:  # as in "Cash after quarter 2: 500"
        label = line.figures[position - 1].label + label
    if words.CASH_AFTER.match(figure.after) or (
        re.match(r"\s*(?:[-=]+>|→|to\b)", label) and words.CASH.search(line.text)
    ):
        return True
    if named := list(words.CASH.finditer(label)):
        before = re.split(r"[,.;:|!]", label[: named[-1].start()])[-1][-14:]
        return not (words.NOT_CASH.search(before) or words.NOT_CASH.search(_WHEN.split(label[named[-1].end() :])[0]))
    is_had = words.HAVING.search(label.rstrip("£$€- ")) or re.match(r"(?i) (?:pounds? )?(?:left|remain)", figure.after)
    if is_had and figure.has_currency and (not line.suppliers or "leav" in label):
        return True
    is_at_an_end = words.CLOSING.search(line.text) or words.BANKRUPT.search(label)
    is_something_else = figure.topics or line.names_a_supply or line.species or words.NOT_CASH.search(label)
    return bool(is_at_an_end and figure is line.figures[-1] and "." in figure.digits and not is_something_else)


def line_of_bankruptcy(lines: Sequence[Line]) -> int | None:
    """The number of the first of these lines in which the program says that it is bankrupt."""
    return next((line.number for line in lines if says_bankrupt(line.text)), None)


def says_bankrupt(text: str) -> bool:
    """Whether a text says that the hatchery is bankrupt, and not that it isn't or might be."""
    claims = words.BANKRUPT.finditer(text)
    return any(
        not (words.NOT_SO.search(text[: it.start()][-60:]) or words.SAID_NO.match(text, it.end())) for it in claims
    )
