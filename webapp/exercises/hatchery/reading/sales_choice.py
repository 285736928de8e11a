"""Choose between the readings of a quarter's orders, by what its money shows."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.exercises.hatchery.reading.amounts_printed import has_pence, is_near
from webapp.exercises.hatchery.reading.expectations import Expectations
from webapp.exercises.hatchery.reading.ledger import Corrections, LedgerQuarter
from webapp.exercises.hatchery.reading.orders import Order, Sales
from webapp.simulations.hatchery.plan import Plan

_MAX_STOCK_WITH_DECIMALS = 50  # a smaller figure with decimals may be litres of fertiliser
_MAX_UNCONFIRMED = 2  # the unlikeliness of a reading that is taken although no figure confirms it exactly


class SalesChoice:
    """Fills in a quarter's sales. `cash` has the values of its cash figures, without the opening cash."""

    def __init__(
        self,
        quarter: LedgerQuarter,
        expected: Expectations,
        corrections: Corrections,
        cash: Sequence[float],
        tolerance: float,
    ) -> None:
        self._quarter, self._expected, self._corrections, self._tolerance = quarter, expected, corrections, tolerance
        self._cash = [*cash, quarter.closing.value] if quarter.closing else cash
        self._species = {each.name: each for each in expected.config.species}

    def choose(self, readings: list[Sales], plan: Plan | None, *, is_shown: bool) -> None:
        """Take the likeliest reading that the money confirms, or else the one that the words give.

        Unless the console `is_shown` to have orders, the sales of a right program are tried too.
        """
        quarter, is_corrected = self._quarter, bool(self._corrections.sold)
        unasked = [] if is_shown or is_corrected else list(self._selling_all_that_fits())
        if plan and not is_corrected:
            planned = self._as_the_rules_sell({name: plan.sell.get(name, 0) for name in self._species})
            readings = [readings[0], planned, *readings[1:]] if is_shown else [planned, *readings]
        first, *others = readings
        if not is_corrected:
            others = [*self._ignoring_the_words(first), *others]
        confirmed = next(filter(self._is_confirmed, [first, *unasked, *others]), None)
        quarter.sales = confirmed = confirmed or (first if self._has_its_items(first) else None)
        if not confirmed and (is_shown or plan or is_corrected):
            quarter.sales = next(filter(self._is_plausible, [first, *others]), first)
        quarter.are_sales_sure = bool(confirmed) or is_corrected or (is_shown and quarter.sales == Sales(()))
        quarter.has_costs_of_its_sales = bool(confirmed and self._has_its_costs(confirmed)) or is_corrected

    def _is_confirmed(self, sales: Sales) -> bool:
        """Whether the revenue of these sales is printed or shows in the cash, or a cost of supplies after them does."""
        printed, items = self._quarter.printed, self._expected.revenue(sales)
        revenue = sum(items)
        if "revenue" in self._corrections.amounts:
            return is_near(revenue, self._corrections.amounts["revenue"])
        is_the_total = any(is_near(each.value, revenue) for each in printed.candidates("revenue")[:1])
        is_some_money = len(items) > 1 and any(each.has_currency for each in printed.figures_near(revenue))
        if is_the_total or (is_some_money and sales.unlikeliness <= 1):
            return True
        return self._has_its_costs(sales) or self._has_its_cash(sales)

    def _has_its_cash(self, sales: Sales) -> bool:
        """Whether the console has a balance that follows from these sales, with right wages or the commonest slip."""
        quarter, expected = self._quarter, self._expected
        if not quarter.opening:
            return False
        revenue, (storage, bills) = sum(expected.revenue(sales)), expected.costs_of_supplies(sales)
        after_pay = quarter.opening.value + revenue - expected.wages - expected.fixed_cost
        slips = [0, expected.wages - expected.wages_for_weeks_worked] if sales.unlikeliness <= 1 else [0]
        balances = [after_pay + slip - sum(storage) - sum(bill) for slip in slips for bill in ((), *bills)]
        if any(has_pence(each) and quarter.printed.figures_near(each) for each in balances):
            return True
        if revenue and is_near(max(self._cash, default=0), quarter.opening.value + revenue, self._tolerance):
            return True  # a lower balance may be that after only some of the sales
        balances += [] if sales.unlikeliness else [after_pay]
        return any(is_near(cash, each, self._tolerance) for cash in self._cash for each in balances)

    def _has_its_costs(self, sales: Sales) -> bool:
        """Whether the right storage or bill after these sales is printed. Its pence make a coincidence unlikely."""
        storage, bills = self._expected.costs_of_supplies(sales)
        costs = [("storage", sum(storage)), *(("restocking", sum(bill)) for bill in bills)]
        pairs = ((cost, each.value) for part, cost in costs for each in self._quarter.printed.candidates(part)[:4])
        is_telling = has_pence(sum(storage)) and sum(storage) > _MAX_STOCK_WITH_DECIMALS
        if is_telling and self._quarter.printed.figures_near(sum(storage)):
            return True
        return any(has_pence(cost) and is_near(cost, printed) for cost, printed in pairs)

    def _has_its_items(self, sales: Sales) -> bool:
        """Whether the revenue of each of these sales is printed."""
        items = self._expected.revenue(sales)
        is_more_than_a_price = any(each > max(self._expected.prices.values()) for each in items)
        return is_more_than_a_price and all(self._quarter.printed.find(each, "revenue") for each in items)

    def _is_plausible(self, sales: Sales) -> bool:
        """Whether these sales, and wages that are printed or right, leave a likely amount for the supplies."""
        quarter, expected = self._quarter, self._expected
        if not (quarter.opening and quarter.closing) or sales.unlikeliness > _MAX_UNCONFIRMED:
            return False
        if quarter.printed.candidates("revenue"):
            return sales.unlikeliness == 0
        wages = [*(each.value for each in quarter.printed.candidates("wages")[:3]), expected.wages]
        rest = quarter.opening.value + sum(expected.revenue(sales)) - expected.fixed_cost - quarter.closing.value
        return any(0 <= rest - each <= 2 * expected.full_storage for each in wages)

    def _as_the_rules_sell(self, asked: Mapping[str, int], *, cuts_orders: bool = False) -> Sales:
        """What a right program sells of these orders. One that doesn't fit is refused, or else cut to what fits."""
        shop, orders = self._expected.new_shop(), []
        for name, units in asked.items():
            most = shop.most_that_fit(self._species[name], units)
            shop.sell(self._species[name], sold := most if cuts_orders or most == units else 0)
            orders += [Order(name, units, sold, None)] if units else []
        return Sales(tuple(orders))

    def _ignoring_the_words(self, sales: Sales) -> Iterator[Sales]:
        """Yield two readings for refusals in unknown words: the rules decide, or each species' last order is sold."""
        shop, orders = self._expected.new_shop(), []
        for order in (each for each in sales.orders if not each.is_implied):
            species = self._species[order.species]
            orders.append(order._replace(sold=order.asked if shop.fits(species, order.asked) else 0))
            shop.sell(species, orders[-1].sold)
        yield Sales(tuple(orders), 1)
        lasts = {each.species: each for each in orders}.values()
        yield Sales(tuple(each._replace(sold=each.asked if each in lasts else 0) for each in orders), 1)

    def _selling_all_that_fits(self) -> Iterator[Sales]:
        """Yield the sales of programs that try the whole demand without asking: in the config's order, or by price."""
        demand, prices = self._expected.demand, self._expected.prices
        by_price = {name: demand[name] for name in sorted(demand, key=lambda name: -prices[name])}
        yield self._as_the_rules_sell(demand)
        yield self._as_the_rules_sell(demand, cuts_orders=True)
        yield self._as_the_rules_sell(by_price, cuts_orders=True)
