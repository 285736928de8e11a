"""Find the amounts that a quarter's lines may be giving for revenue, wages or another part of the ledger."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.lines import Figure, Line, topics_of
from webapp.exercises.hatchery.reading.quarters import shape_of
from webapp.simulations.hatchery.config import MAX_SUPPLIERS

PENNY = 0.016  # two figures that were each rounded to a penny may differ by this much, and be the same
_OF_SUPPLIES = {"storage", "restocking"}
_BEFORE_A_SALES_AMOUNT = re.compile(r"(?i)(?:\bfor|made|earned|income|revenue)\W*(?:gbp )?$")
_MIN_TELLING = 100  # a larger figure counts by its value, even if it follows the words for another topic
_MAX_BALANCES = 8
_MAX_LINES = 24  # of one topic in one quarter


class Printed(NamedTuple):
    """An amount that is in a console, as one figure or as the sum of several. `line` is the first of their lines."""

    value: float
    line: int


def is_near(one: float, other: float, tolerance: float = PENNY) -> bool:
    """Whether two amounts are the same, but for rounding."""
    return abs(one - other) <= tolerance


def has_pence(amount: float) -> bool:
    """Whether an amount is not in whole pounds. Such an amount is seldom in a console by chance."""
    return bool(round(amount, 2) % 1)


class PrintedAmounts:
    """The figures of one quarter, arranged for looking up by value and by topic.

    `cash` are the figures that are the cash. `sales_end` and `restocking_start` are line numbers.
    """

    def __init__(self, lines: Sequence[Line], cash: Sequence[Figure], sales_end: int, restocking_start: float) -> None:
        self.sales_end = sales_end
        self._by_pence: dict[int, list[Figure]] = defaultdict(list)
        for figure in (figure for line in lines for figure in line.figures):
            self._by_pence[round(figure.value * 100)].append(figure)
        cash_places, cash_pence = (
            {(it.line, it.start) for it in cash},
            {round(it.value, 2) for it in cash if it.value % 1},
        )
        self._by_topic: dict[str, dict[int, list[Figure]]] = defaultdict(dict)
        self._lines = {line.number: line for line in lines}
        for line in lines:
            for figure in line.figures:
                if (
                    figure.may_be_money
                    and (figure.line, figure.start) not in cash_places
                    and round(figure.value, 2) not in cash_pence
                ):
                    for topic in _topics(figure, line, sales_end, restocking_start):
                        if len(by_line := self._by_topic[topic]) < _MAX_LINES:
                            by_line.setdefault(line.number, []).append(figure)
        between = [line for line in lines if sales_end < line.number < restocking_start and not line.names_a_supply]
        sums = [it for line in between for it in line.figures if not it.topics and words.ALL_COSTS.search(it.label)]
        self.running_costs = Printed(sums[-1].value, sums[-1].line) if sums else None  # wages, fixed cost and storage
        self._candidates = {topic: list(dict.fromkeys(self._sums(topic))) for topic in words.TOPICS}
        self._candidates["revenue"] = self._candidates["revenue"] or list(_sum_of_sales(lines))

    def figures_near(self, value: float) -> list[Figure]:
        """List the figures that have this value, whatever their sign."""
        pence = round(abs(value) * 100)
        found = (each for key in (pence, pence - 1, pence + 1) for each in self._by_pence.get(key, ())[:8])
        return [each for each in found if is_near(each.value, abs(value))]

    def find(self, value: float, topic: str = "") -> Printed | None:
        """Find an amount among those of a topic, or else as any figure that may be money and has no other topic."""
        if found := next((each for each in self.candidates(topic) if is_near(each.value, value)), None):
            return found
        figures = [each for each in self.figures_near(value) if value and each.may_be_money]
        others = [each for each in figures if topic in each.topics or not each.topics]
        others = others or [each for each in figures if each.value > _MIN_TELLING and not topics_of(each.label)]
        return Printed(others[0].value, others[0].line) if others else None

    def find_items(self, items: Sequence[float], topic: str) -> Printed | None:
        """Find the sum of some items, or else each item."""
        if (found := self.find(sum(items), topic)) or not any(items):
            return found
        lines = []
        for item in filter(None, items):
            # A cost of supplies is often beside the word for another, as the stock in "storage" that is bought.
            figures = [it for it in self.figures_near(item) if topic in it.topics or it.topics <= _OF_SUPPLIES]
            if len(figures) < items.count(item):
                return None
            lines.append(max(figures, key=lambda each: topic in each.topics).line)
        return Printed(sum(items), min(lines))

    def candidates(self, topic: str) -> list[Printed]:
        """List the amounts that the lines may be giving for a topic, the likeliest first."""
        return self._candidates.get(topic, [])

    def last_line(self, topic: str, before: int | None = None) -> int:
        """The number of the last line with a figure of this topic, or 0. A line `before` that number is preferred."""
        return max(self._by_topic[topic], key=lambda line: (not before or line < before, line), default=0)

    def with_pence(self) -> list[Printed]:
        """List the last figures that have pence and may be money, whatever they are called."""
        found = [each[0] for pence, each in self._by_pence.items() if pence % 100 and each[0].may_be_money]
        return [Printed(each.value, each.line) for each in found[-_MAX_LINES:]]

    def possible_balances(self) -> list[Figure]:
        """List the last figures after the sales that may be the cash whatever they are called, the last one first."""
        figures = (it for line in self._lines.values() if line.number >= self.sales_end for it in line.figures)
        found = [it for it in figures if it.may_be_money and (has_pence(it.value) or it.signed < 0)]
        return found[-_MAX_BALANCES:][::-1]

    def _sums(self, topic: str) -> Iterator[Printed]:
        """Yield a topic's total, and the sums of its items. It is not known which lines are which, so try each way."""
        rows = list(self._by_topic[topic].values())
        lasts = [([each for each in row if each.has_currency] or row)[-1] for row in rows]
        items = [each for each in lasts if self._lines[each.line].names_a_supply]
        others = [each for each in lasts if each not in items]
        totals = [each for each in others if words.A_TOTAL.search(each.label)]
        by_shape = defaultdict(list)
        for each in lasts:
            by_shape[shape_of(each.label)].append(each)
        every = [each for row in rows for each in row]
        with_currency = [each for each in every if each.has_currency]
        groups = [totals[-1:], others[-1:] if len(others) == 1 or items else [], with_currency, items, lasts, others]
        groups += [totals, every, *by_shape.values(), *([each] for each in reversed(every))]
        for group in filter(None, groups):
            yield Printed(round(sum(each.value for each in group), 4), group[0].line)


def _sum_of_sales(lines: Sequence[Line]) -> Iterator[Printed]:
    """Yield the sum of the amounts in lines such as "Sold 5 Plagal Cod for £2000", if there are any."""
    sales = [line for line in lines if len(line.species) == 1 and line.figures and words.SOLD.search(line.text)]
    lasts = [line.figures[-1] for line in sales if not words.REFUSED.search(line.text)]
    if items := [each for each in lasts if each.may_be_money and _BEFORE_A_SALES_AMOUNT.search(each.label)]:
        yield Printed(sum(each.value for each in items), items[0].line)


def _topics(figure: Figure, line: Line, sales_end: int, restocking_start: float) -> frozenset[str]:
    """The topics that a figure may be an amount of. A cost of supplies is storage at first, and restocking later."""
    is_typed = figure is line.figures[-1] and line.typed_number is not None and "?" in line.question
    is_in_a_menu = "restocking" in figure.topics and figure.digits.isdecimal() and 0 < figure.value <= MAX_SUPPLIERS
    is_a_price_list = line.suppliers and sum(0 < each.value < 1 for each in line.figures) > 1
    counts_a_supply = line.names_a_supply and figure.after.strip().isalpha() and not figure.has_currency  # "34 salt"
    if (
        is_typed
        or is_in_a_menu
        or is_a_price_list
        or counts_a_supply
        or line.species
        or "capac" in figure.label.lower()
    ):
        return frozenset()
    if line.number <= sales_end or (line.number < restocking_start and words.A_SHORTAGE.search(line.text)):
        return figure.topics - _OF_SUPPLIES - {"wages"}
    if line.number > restocking_start and "restocking" in figure.topics:  # "Refilling the warehouses costs"
        return figure.topics - {"storage"}
    is_money = figure.has_currency or words.A_COST.search(line.text) or ("=" in figure.label and "." in figure.digits)
    if figure.has_currency and not figure.topics and line.number >= restocking_start:
        return frozenset({"restocking"})
    if figure.topics or not (is_money and (line.names_a_supply or words.A_STORE.search(line.text))):
        return figure.topics
    return frozenset({"restocking" if line.number >= restocking_start else "storage"})
