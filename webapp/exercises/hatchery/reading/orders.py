"""List the ways to read what was ordered and sold in a quarter. The money then shows which of them is right."""

from collections.abc import Iterator, Mapping
from heapq import nsmallest
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.order_lines import Count, Evidence, OrderLines

_MAX_READINGS = 60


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


def list_readings(lines: OrderLines, planned: Mapping[str, int] | None, *, chooses_itself: bool) -> list[Sales]:
    """List the likeliest readings, the best first. `planned` has the orders to assume if none is shown."""
    if chooses_itself or any(_contradicts(each, (planned or {}).get(name, 0)) for name, each in lines.evidence.items()):
        planned = None
    readings = [Sales(())]
    for species, evidence in lines.evidence.items():
        line = evidence.told[0].line if evidence.told else evidence.line
        options = _options(species, [Count(planned.get(species, 0), line)] if planned else _asked(evidence), evidence)
        longer = (Sales(it.orders + orders, it.unlikeliness + rank) for it in readings for orders, rank in options)
        readings = nsmallest(_MAX_READINGS, longer, key=lambda each: each.unlikeliness)
    readings = readings if planned else list(map(_in_order_of_lines, readings))
    return [_with_implied_orders(each, lines.evidence, chooses_itself=chooses_itself) for each in readings]


def _contradicts(evidence: Evidence, planned: int) -> bool:
    """Whether the lines show a species' orders themselves, or more sold than the plan has."""
    return bool(evidence.asked) or any(each.units > planned for each in evidence.told)


def _in_order_of_lines(sales: Sales) -> Sales:
    return sales._replace(orders=tuple(sorted(sales.orders, key=lambda order: order.line or 0)))


def _asked(evidence: Evidence) -> list[Count]:
    """List a species' separate orders. A number that only repeats an order is added to those that are told as sold.

    An order is separate if a refusal or the same question comes before it.
    """
    if evidence.refusals and evidence.offered and not any(each.units for each in evidence.asked):
        return evidence.offered[:1]
    kept = evidence.asked[:1]
    for each in evidence.asked[1:]:
        is_refused = any(kept[-1].line <= refusal <= each.line for refusal in evidence.refusals)
        is_asked_again = each.question == kept[-1].question and each.line != kept[-1].line
        if is_asked_again or (is_refused and each.units != kept[-1].units):
            kept.append(each)
        elif not is_refused:
            evidence.told.append(each)
    return kept


def _with_implied_orders(sales: Sales, evidence: Mapping[str, Evidence], *, chooses_itself: bool) -> Sales:
    """Add what a program must have tried, though it doesn't say so.

    One that sells each species' whole demand or nothing has tried the whole demand. One that cuts its orders, or
    chooses other numbers, has found at the end that one more fish doesn't fit.
    """
    sold, orders = sales.sold, sales.orders
    short = [each.species for each in orders if 0 < each.sold < each.asked]
    if chooses_itself:
        orders = tuple(each._replace(asked=each.sold) for each in orders if each.sold)
        short = [name for name, each in evidence.items() if sold.get(name, 0) < each.demand]
        if not any(map(sold.get, short)):
            refused = [
                Order(name, evidence[name].demand, 0, evidence[name].line) for name in short if evidence[name].line
            ]
            return _in_order_of_lines(sales._replace(orders=(*orders, *refused)))
    one_more = [Order(name, 1, 0, evidence[name].line or None, is_implied=True) for name in short]
    return sales._replace(orders=(*orders, *one_more))


def _options(species: str, asked: list[Count], evidence: Evidence) -> list[tuple[tuple[Order, ...], int]]:
    """List the ways to read one species' orders, each with its unlikeliness."""
    ranked = sorted(_units_sold(asked, evidence), key=lambda each: each[1])
    best = {sold.units: (sold, rank) for sold, rank in reversed(ranked)}
    distinct = [each for each in ranked if best[each[0].units] == each]
    return [(tuple(_orders(species, asked, sold)), rank - ranked[0][1]) for sold, rank in dict.fromkeys(distinct)]


def _units_sold(asked: list[Count], evidence: Evidence) -> Iterator[tuple[Count, int]]:
    """Yield each number that may have been sold, with its unlikeliness."""
    counts = [it for it in evidence.figures if it.value.is_integer() and 0 < it.value <= 10 * evidence.demand]
    ends = [*(each.line for each in asked[1:]), float("inf")]
    accepted = [
        each
        for each, end in zip(asked, ends, strict=False)
        if each.units and not any(each.line <= refusal < end for refusal in evidence.refusals)
    ]
    all_accepted = Count(sum(each.units for each in accepted), evidence.line)
    if evidence.told:
        is_each_order = len(accepted) > 1 and [it.units for it in evidence.told] == [it.units for it in accepted]
        yield all_accepted if is_each_order else evidence.told[-1], 0
    values = {each.value for each in evidence.figures}
    for each in counts:
        if each.value > 1 and each.value * evidence.price in values and not evidence.refusals:  # its revenue is there
            yield (
                Count(int(each.value), each.line),
                1 if not asked or any(it.units == each.value for it in asked) else 3,
            )
    yield accepted[-1] if accepted else Count(0, asked[-1].line if asked else evidence.line), 2
    yield from ((each, 3) for each in (all_accepted, Count(0, evidence.line), *asked, *evidence.told))
    yield from ((Count(int(it.value), it.line), 5 if words.A_LIMIT.search(it.label) else 4) for it in counts[:8])


def _orders(species: str, asked: list[Count], sold: Count) -> Iterator[Order]:
    """Yield a species' orders, given the units sold in all. Those that are not needed for that sum were refused."""
    asked = [each for each in asked if each.units > 0]
    if sold.units == sum(each.units for each in asked):
        yield from (Order(species, each.units, each.units, each.line or None) for each in asked)
        return
    *refused, last = asked or [sold]
    yield from (Order(species, each.units, 0, each.line or None) for each in refused)
    yield Order(species, last.units, sold.units, last.line or None)
