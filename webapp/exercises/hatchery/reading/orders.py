"""List the ways to read what was ordered and sold in a quarter. The money then shows which of them is right."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.lines import Figure, Line, first_menu_number
from webapp.exercises.hatchery.reading.quarters import shape_of
from webapp.exercises.hatchery.reading.vocabulary import Names
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter

_LINES_ABOUT_A_SPECIES = 12  # after its name
_MAX_READINGS, _MAX_FIGURES = 60, 60
_ASKING = re.compile(r"(?i)\?|how m|enter|type\b|quantity|qty|input|to sell")
_MENU_QUESTION = re.compile(r"(?i)choi[cs]e|option")
_DEMAND = re.compile(r"(?i)dem|max|want|up to|most|sell|many|of$")
_CLOSE_BEFORE_A_NAME = re.compile(r"(?i)\s*(?:(?:x|units?|of|fish)\s+)*")


class Order(NamedTuple):
    """An order for one species, and how many of it were sold. A refused order has sold none."""

    species: str
    asked: int
    sold: int
    line: int | None
    is_implied: bool = False  # it is for one more fish, after all other orders, and is not in the console


class Sales(NamedTuple):
    """One way to read a quarter's orders. `unlikeliness` is 0 where the words say just this."""

    orders: tuple[Order, ...]
    unlikeliness: int = 0

    @property
    def sold(self) -> dict[str, int]:
        """The units sold of each species that was ordered."""
        sold = dict.fromkeys((order.species for order in self.orders), 0)
        for order in self.orders:
            sold[order.species] += order.sold
        return sold

    @property
    def refused(self) -> dict[str, int]:
        """The units of each species' last order that was refused."""
        return {order.species: order.asked for order in self.orders if not (order.sold or order.is_implied)}


@dataclass
class _Evidence:
    """All that a quarter's lines say about one species."""

    asked: list[tuple[int, int]] = field(default_factory=list)  # the units and the line of each order
    told: list[tuple[int, int]] = field(default_factory=list)  # the same for each number that is said to be sold
    offered: list[tuple[int, int]] = field(default_factory=list)  # as 25 in "sell 25: 0", which is a prompt or an order
    figures: list[Figure] = field(default_factory=list)
    refusals: list[int] = field(default_factory=list)  # lines
    line: int = 0


class OrderReader:
    """Collects what one quarter's lines say about each species."""

    def __init__(self, config: Config, number: int, lines: Sequence[Line], names: Names) -> None:
        self._demand = {each.name: int(in_quarter(each.demand, number)) for each in config.species}
        self._price = {each.name: float(in_quarter(each.price, number)) for each in config.species}
        self._shapes = {line.number: shape_of(line.question) for line in lines}
        self._evidence: dict[str, _Evidence] = defaultdict(_Evidence)
        self.asks = False  # whether the program asks what to sell
        species, named_at, listed, first = None, 0, set[str](), first_menu_number(lines, names.names[0])
        for position, line in enumerate(lines):
            if len(listed) > 2 and not line.species and line.answer and _is_a_choice(line.question):
                species, named_at, listed, self.asks = names.typed(line.answer, first), position, set(), True
                continue
            listed = (listed if position - named_at < 4 else set()) | {each.name for each in line.species}
            if not line.species and (position - named_at > _LINES_ABOUT_A_SPECIES or _is_about_payments(line)):
                species = None
            self._read_line(line, species)
            if line.species:
                species, named_at = line.species[-1].name, position
            if line.typed_number is not None and _ASKING.search(line.question):
                listed = set()

    @property
    def last_line(self) -> int:
        """The line where the selling ends: that of the last order. Sales may be told again much later."""
        asked = [line for each in self._evidence.values() for _, line in each.asked]
        return max(asked or [each.told[0][1] for each in self._evidence.values() if each.told], default=0)

    @property
    def typed(self) -> dict[str, int]:
        """The first order that was typed for each species, without those for none. Empty if nothing was asked."""
        firsts = {name: each.asked[0][0] for name, each in self._evidence.items() if each.asked and self.asks}
        return {name: units for name, units in firsts.items() if units}

    @property
    def shows_orders(self) -> bool:
        """Whether the lines give a number that was ordered or sold, or a refusal, for any species."""
        return self.shows_numbers or any(each.refusals for each in self._evidence.values())

    @property
    def shows_numbers(self) -> bool:
        """Whether the lines give a number that was ordered or sold, for any species."""
        return any(each.asked or each.told for each in self._evidence.values())

    def readings(self, planned: Mapping[str, int] | None, *, chooses_itself: bool) -> list[Sales]:
        """List the likeliest readings, the best first. `planned` has the orders to assume if none is shown."""
        is_planned = planned is not None and not chooses_itself and not any(it.asked for it in self._evidence.values())
        is_planned = is_planned and all(
            units <= (planned or {}).get(name, 0) for name, it in self._evidence.items() for units, _ in it.told
        )
        readings = [Sales(())]
        for species in self._demand:
            evidence = self._evidence[species]
            is_an_order = evidence.refusals and evidence.offered and not any(units for units, _ in evidence.asked)
            asked = evidence.offered[:1] if is_an_order else evidence.asked
            if planned and is_planned:
                asked = [(planned.get(species, 0), evidence.told[0][1] if evidence.told else evidence.line)]
            options = self._options(species, self._without_repeats(asked, evidence), evidence)
            longer = (Sales(it.orders + orders, it.unlikeliness + rank) for it in readings for orders, rank in options)
            readings = nsmallest(_MAX_READINGS, longer, key=lambda each: each.unlikeliness)
        if not is_planned:
            readings = [
                it._replace(orders=tuple(sorted(it.orders, key=lambda order: order.line or 0))) for it in readings
            ]
        return [self._with_implied_orders(each, chooses_itself=chooses_itself) for each in readings]

    def _with_implied_orders(self, sales: Sales, *, chooses_itself: bool) -> Sales:
        """Add what a program must have tried, though it doesn't say so.

        One that sells each species' whole demand or nothing has tried the whole demand. One that cuts its orders, or
        chooses other numbers, has found at the end that one more fish doesn't fit.
        """
        sold, orders = sales.sold, sales.orders
        if chooses_itself and all(units in (0, self._demand[name]) for name, units in sold.items()):
            shown = [(name, it.line) for name, it in self._evidence.items() if it.line and not sold.get(name)]
            refused = [Order(name, self._demand[name], 0, line) for name, line in shown]
            orders = (*(each for each in orders if each.sold), *refused)
            return sales._replace(orders=tuple(sorted(orders, key=lambda order: order.line or 0)))
        cut = [each.species for each in orders if 0 < each.sold < each.asked]
        unmet = [name for name, demand in self._demand.items() if sold.get(name, 0) < demand]
        more = [
            Order(name, 1, 0, self._evidence[name].line or None, True) for name in (unmet if chooses_itself else cut)
        ]
        if chooses_itself:
            orders = tuple(each._replace(asked=each.sold) for each in orders if each.sold)
        return sales._replace(orders=(*orders, *more))

    def _read_line(self, line: Line, species_above: str | None) -> None:
        """Give each of a line's figures, and any refusal, to the species that it is about."""
        for figure in line.figures:
            if (species := _species_of(figure, line) or species_above) and not _is_a_menu_number(figure, line):
                self._read_figure(figure, line, species)
        refusal, asking = words.REFUSED.search(line.text), _ASKING.search(line.text)
        named_before = [each.name for each in line.species if refusal and each.start < refusal.start()]
        for name in filter(None, named_before[-1:] or [each.name for each in line.species] or [species_above]):
            self._evidence[name].refusals += [line.number] if refusal else []
        if len(line.species) < 3 and (species := line.species[-1].name if line.species else species_above):
            self.asks |= bool(asking)
            self._evidence[species].line = line.number if line.species else self._evidence[species].line

    def _read_figure(self, figure: Figure, line: Line, species: str) -> None:
        evidence, demand = self._evidence[species], str(self._demand[species])
        if len(evidence.figures) >= _MAX_FIGURES:
            return
        evidence.figures += [figure] if figure.may_be_money else []
        if not figure.digits.isdecimal() or figure.has_currency or not figure.may_be_money:
            return
        label, is_last = _last_words(figure.label, line), figure is line.figures[-1] and not figure.after
        is_a_limit = words.A_LIMIT.search(label) and not words.SOLD.match(label.rstrip(" :=").rpartition(" ")[2])
        is_asking = _ASKING.search(line.question or line.text) and not words.SOLD.search(label)
        entry, is_named = (
            (int(figure.value), line.number),
            line.species or line.text == line.answer or not evidence.asked,
        )
        is_in_a_list = len(line.species) > 2 and words.SOLD.search(line.text[: line.species[0].start])
        if (
            is_last
            and _DEMAND.search(label)
            and figure.digits.startswith(demand)
            and figure.digits != demand
            and not line.answer
        ):
            evidence.asked.append((int(figure.digits.removeprefix(demand)), line.number))  # glued to the prompt
            self.asks = True
        elif (
            entry[0] > 10 * max(10, int(demand))
            or entry[0] == self._price[species] > int(demand)
            or (_MENU_QUESTION.search(line.question) and not line.species)
        ):
            return
        elif (
            is_last
            and line.typed_number is not None
            and (is_asking or (is_named and not (is_a_limit or words.SOLD.search(label))))
        ):
            evidence.asked.append(entry)
            self.asks = True
        elif is_a_limit or figure.topics - {"revenue"}:
            return
        elif words.REFUSED.search(line.text[: figure.start]) and entry[0]:
            evidence.asked += [] if evidence.asked else [entry]
        elif is_in_a_list or words.SOLD.search(label) or words.SOLD.search(_without_names(figure.after, line)[:20]):
            evidence.told.append(entry)
        elif words.ORDERED.search(label) and line.typed_number is not None:
            evidence.offered.append(entry)
        elif words.ORDERED.search(label) and not evidence.asked:
            evidence.asked.append(entry)

    def _without_repeats(self, asked: list[tuple[int, int]], evidence: _Evidence) -> list[tuple[int, int]]:
        """Keep the orders that are really separate. One is, if a refusal or the same question comes before the next."""
        kept = asked[:1]
        for units, line in asked[1:]:
            earlier = kept[-1][1]
            is_refused = any(earlier <= refusal <= line for refusal in evidence.refusals)
            if (self._shapes.get(earlier) == self._shapes.get(line) and earlier != line) or (
                is_refused and units != kept[-1][0]
            ):
                kept.append((units, line))
            elif not is_refused:
                evidence.told.append((units, line))
        return kept

    def _options(
        self, species: str, asked: list[tuple[int, int]], evidence: _Evidence
    ) -> list[tuple[tuple[Order, ...], int]]:
        """List the ways to read one species' orders, each with its unlikeliness."""
        ranks: dict[int, tuple[int, int]] = {}
        for units, line, rank in self._units_sold(species, asked, evidence):
            ranks[units] = min(ranks.get(units, (rank, line)), (rank, line), key=lambda each: each[0])
        best = min(rank for rank, _ in ranks.values())
        return [(tuple(_orders(species, asked, units, line)), rank - best) for units, (rank, line) in ranks.items()]

    def _units_sold(
        self, species: str, asked: list[tuple[int, int]], evidence: _Evidence
    ) -> Iterator[tuple[int, int, int]]:
        """Yield each number that may have been sold, with its line and its unlikeliness, the likeliest first."""
        counts = [
            each
            for each in evidence.figures
            if each.value.is_integer() and 0 < each.value <= 10 * self._demand[species]
        ]
        amounts = {each.value for each in evidence.figures}
        ends = [*(line for _, line in asked[1:]), float("inf")]
        accepted = [
            (units, line)
            for (units, line), end in zip(asked, ends, strict=False)
            if units and not any(line <= refusal < end for refusal in evidence.refusals)
        ]
        if evidence.told:
            units, line = evidence.told[-1]
            is_each_order = len(accepted) > 1 and [each for each, _ in evidence.told] == [each for each, _ in accepted]
            yield (sum(each for each, _ in accepted) if is_each_order else units), line, 0
        for each in counts:
            if each.value > 1 and each.value * self._price[species] in amounts and not evidence.refusals:
                is_ordered = not asked or each.value in dict(asked)
                yield int(each.value), each.line, 1 if is_ordered else 3
        yield (*accepted[-1], 2) if accepted else (0, asked[-1][1] if asked else evidence.line, 2)
        yield sum(units for units, _ in accepted), evidence.line, 3
        yield 0, evidence.line, 3
        yield from ((units, line, 3) for units, line in (*asked, *evidence.told))
        yield from ((int(each.value), each.line, 5 if words.A_LIMIT.search(each.label) else 4) for each in counts[:8])


def _orders(species: str, asked: list[tuple[int, int]], sold: int, line: int) -> Iterator[Order]:
    """Yield a species' orders, given the units sold in all. Those that are not needed for that sum were refused."""
    asked = [(units, its_line) for units, its_line in asked if units > 0]
    if sold == sum(units for units, _ in asked):
        yield from (Order(species, units, units, its_line or None) for units, its_line in asked)
        return
    *refused, (last, last_line) = asked or [(sold, line)]
    yield from (Order(species, units, 0, its_line or None) for units, its_line in refused)
    yield Order(species, last, sold, last_line or None)


def _is_a_choice(question: str) -> bool:
    """Whether a question asks for an item of a menu, and not for a quantity."""
    return bool(words.A_CHOICE.search(question)) and not re.search(r"(?i)how m|quantity|qty|amount|units", question)


def _is_about_payments(line: Line) -> bool:
    is_storage = line.names_a_supply and any("storage" in it.topics and it.has_currency for it in line.figures)
    return bool(line.suppliers or is_storage) or any(each.topics & {"wages", "fixed_cost"} for each in line.figures)


def _is_a_menu_number(figure: Figure, line: Line) -> bool:
    return figure.value <= 12 and any(
        0 < each.start - figure.start <= 4 and re.match(r"[).:=\]]", figure.after) for each in line.species
    )


def _species_of(figure: Figure, line: Line) -> str | None:
    """The species of the line that a figure is about: the one right after it, or else the last one before it."""
    end = figure.start + len(figure.digits)
    later = [each for each in line.species if each.start >= end]
    earlier = [each for each in line.species if each.start < end]
    if later and (not earlier or _CLOSE_BEFORE_A_NAME.fullmatch(line.text[end : later[0].start])):
        return later[0].name
    return earlier[-1].name if earlier else None


def _without_names(text: str, line: Line) -> str:
    for each in line.species:
        text = text.replace(line.text[each.start : each.end], "")
    return text.strip()


def _last_words(label: str, line: Line) -> str:
    """The last few words of a figure's label, which say the most about it. Species' names are left out."""
    clause = re.split(r"[,;|(]|\. ", _without_names(label, line).rstrip("|( "))[-1]
    return " ".join(clause.split()[-4:]) if "  " not in label else _without_names(label, line)
