"""Follow one quarter's cash, to learn which reading of its orders is right, and what it really paid."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import copysign

from webapp.exercises.hatchery.model import HatcheryModel, Shop, Stocks, starting_state
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import PARTS, Amount, Corrections, LedgerQuarter
from webapp.exercises.hatchery.reading.lines import Figure
from webapp.exercises.hatchery.reading.money import Guess, Items, MoneyReader, Split
from webapp.exercises.hatchery.reading.orders import Order, Sales
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import Stock

_RIGHT = HatcheryModel()
_MAX_CASH_FIGURES = 40
_MAX_UNCONFIRMED = 2  # the unlikeliness of a reading that is taken although no figure confirms it exactly


class CashFlow:
    """Fills in a quarter's sales and amounts. `cash` has its cash figures."""

    def __init__(
        self, config: Config, quarter: LedgerQuarter, corrections: Corrections, cash: Sequence[Figure], tolerance: float
    ) -> None:
        self._config, self._quarter, self._corrections, self._tolerance = config, quarter, corrections, tolerance
        opening = quarter.opening.value if quarter.opening else 0
        self._cash = [each for each in cash[-_MAX_CASH_FIGURES:] if not is_near(each.signed, opening)]
        self._full_storage = float(sum(each.capacity * each.storage for each in config.supplies))
        self._prices = {each.name: float(in_quarter(each.price, quarter.number)) for each in config.species}

    def choose_sales(self, readings: list[Sales], plan: Plan | None, *, is_shown: bool) -> None:
        """Take the likeliest reading of the orders that the money bears out, or else the one that the words give."""
        quarter, is_corrected = self._quarter, bool(self._corrections.sold)
        unasked = [] if is_shown or is_corrected else list(self._selling_all_that_fits())
        if plan and unasked:
            readings = [self._as_the_rules_sell(plan.sell), *readings]
        if not is_corrected:
            readings = [readings[0], *self._ignoring_the_words(readings[0]), *readings[1:]]
        confirmed = next(filter(self._is_borne_out, [readings[0], *unasked, *readings[1:]]), None)
        confirmed = confirmed or next(filter(self._has_its_items, readings[:1]), None)
        quarter.has_costs_of_its_sales = bool(confirmed and self._has_its_costs(confirmed)) or is_corrected
        if is_shown or plan or is_corrected:
            quarter.sales = confirmed or next(filter(self._is_plausible, readings), readings[0])
        else:
            quarter.sales = confirmed
        quarter.are_sales_sure = bool(confirmed) or is_corrected or (is_shown and quarter.sales == Sales(()))

    def split(self, bought_at: int | None) -> None:
        """Find the quarter's amounts: from its cash where possible, and otherwise as they are printed.

        `bought_at` is the line where the supplier is chosen, or None if nothing is said about restocking.
        """
        quarter = self._quarter
        reader = MoneyReader(
            quarter.printed,
            self._guesses(),
            self._corrections.amounts,
            4 * self._full_storage,
            self._tolerance,
            are_sales_sure=quarter.are_sales_sure,
        )
        split = None
        if quarter.opening and "cash" not in self._corrections.amounts:
            quarter.closing = self._closing_that_adds_up(reader, quarter.opening.value) or quarter.closing
        if quarter.opening and quarter.closing:
            split = self._split_cash(reader, quarter.opening.value, quarter.closing, bought_at)
        quarter.amounts = dict(split.amounts) if split else {}
        reaches_restocking = bought_at is not None and not quarter.has_restocked
        reaches_restocking &= bool(quarter.decisions.supplier_line or quarter.cannot_restock)
        for part in PARTS:
            if (reaches_restocking if part == "restocking" else not split) and (amount := reader.as_printed(part)):
                quarter.amounts[part] = amount
        for part in quarter.amounts.keys() & set(PARTS[3:]) if quarter.follows_a_shortfall else ():
            quarter.amounts[part] = quarter.amounts[part]._replace(is_sure=False)
        revenue = quarter.amounts.get("revenue")
        if quarter.sales and revenue and is_near(revenue.value, sum(self._revenue(quarter.sales))):
            quarter.are_sales_sure = True

    def _closing_that_adds_up(self, reader: MoneyReader, opening: float) -> Amount | None:
        """Find the figure that the likeliest amounts lead to, if the words have pointed to another as the closing cash."""
        quarter, ends = self._quarter, list[float]()
        for before, after in reader.likely_balances(opening):
            if (
                quarter.closing
                and quarter.stops_paying
                and after - self._tolerance <= quarter.closing.value <= before + self._tolerance
            ):
                return None
            ends += [before] if before < 0 else [after, before] if after < 0 and quarter.stops_paying else [after]
        if quarter.closing and any(is_near(quarter.closing.value, each, self._tolerance) for each in ends):
            return None
        for end in ends:
            figures = [it for it in quarter.printed.figures_near(end) if it.line >= quarter.printed.sales_end]
            if figures and (round(end, 2) % 1 or end < 0):
                return Amount(copysign(figures[-1].value, end), figures[-1].line)
        return None

    def _split_cash(self, reader: MoneyReader, opening: float, closing: Amount, bought_at: int | None) -> Split | None:
        """Split the change in the cash into its parts, and note how far the closing cash has got."""
        quarter, may_have_restocked = self._quarter, (closing.line or bought_at or 0) >= (bought_at or 0)
        whole = (
            reader.split(opening, closing.value, has_restocked=True, only_exact=True) if may_have_restocked else None
        )
        if quarter.stops_paying and reader.split(opening, closing.value, has_restocked=False, only_exact=True):
            whole = None
        if whole and len(whole.amounts) == len(PARTS) and (bill := whole.amounts["restocking"].value) > 0:
            # A program that can't pay may have bought a part, which is not its bill.
            if not (quarter.cannot_restock or 0 <= closing.value < 1) or any(
                is_near(bill, sum(each)) for each in self._guesses()["restocking"].right
            ):
                quarter.adds_up = quarter.has_restocked = True
                quarter.cannot_restock &= closing.value < 0
                return whole
        right_bill = min(map(sum, self._guesses()["restocking"].right), default=0)
        stops = quarter.stops_paying or not may_have_restocked
        for cash, only_exact in self._cash_before_restocking(closing.value, bought_at, may_be_closing=stops):
            if split := reader.split(opening, cash, has_restocked=False, only_exact=only_exact):
                storage = split.amounts.get("storage")
                if (
                    quarter.bankruptcy_line
                    and storage
                    and storage.value == 0
                    and not quarter.printed.last_line("storage")
                ):
                    return None  # it has stopped before the storage
                is_unchanged = is_near(cash, closing.value)
                if not stops and 0 <= closing.value <= cash < right_bill and (quarter.may_give_up or closing.value < 1):
                    stops = quarter.cannot_restock = (
                        is_unchanged
                        or closing.value < 1
                        or not quarter.printed.find(cash - closing.value, "restocking")
                    )
                quarter.has_restocked = (closing.value < 0 <= cash) if stops else not (is_unchanged and cash < 0)
                quarter.adds_up = quarter.has_restocked or is_unchanged
                if quarter.has_restocked:
                    found = quarter.printed.find(bill := cash - closing.value, "restocking")
                    split.amounts["restocking"] = Amount(
                        bill, found and found.line, "printed" if found else "cash", not stops
                    )
                return split
        if stops and not (closing.value < 0 and bought_at and may_have_restocked):
            return None
        if split := reader.split(opening, closing.value, has_restocked=True):
            quarter.adds_up = quarter.has_restocked = True
            quarter.supplies = split.supplies if not split.is_exact or len(split.amounts) < len(PARTS) else None
        return split

    def _cash_before_restocking(
        self, closing: float, bought_at: int | None, *, may_be_closing: bool
    ) -> Iterator[tuple[float, bool]]:
        """Yield the figures that may be the cash just before restocking, each with whether it must add up exactly."""
        stored_at, sales_end = (
            self._quarter.printed.last_line("storage", before=bought_at),
            self._quarter.printed.sales_end,
        )
        # Storage is the first cost with pence, so such a figure comes after it even if it is not printed.
        earlier = [
            it
            for it in self._cash
            if max(stored_at, sales_end) <= it.line <= (bought_at or 0) and (it.value % 1 or stored_at)
        ]
        if may_be_closing:
            yield closing, True
        if earlier:
            yield from ((earlier[-1].signed, only_exact) for only_exact in (True, False))
        if may_be_closing and (bought_at is None or not self._quarter.stops_paying):
            yield closing, False

    def _revenue(self, sales: Sales) -> Items:
        return tuple(each.sold * self._prices[each.species] for each in sales.orders if each.sold)

    def _is_borne_out(self, sales: Sales) -> bool:
        """Whether the revenue of these sales is printed or shows in the cash, or a cost of supplies after them does."""
        quarter, items = self._quarter, self._revenue(sales)
        printed, revenue = quarter.printed, sum(items)
        if "revenue" in self._corrections.amounts:
            return is_near(revenue, self._corrections.amounts["revenue"])
        if any(is_near(each.value, revenue) for each in printed.candidates("revenue")[:1]) or self._has_its_costs(
            sales
        ):
            return True
        if sales.unlikeliness <= 1 and len(items) > 1 and any(it.has_currency for it in printed.figures_near(revenue)):
            return True
        if not quarter.opening:
            return False
        after_sales = quarter.opening.value + revenue
        after_pay = after_sales - float(
            self._config.staff.wage * len(quarter.decisions.staff) + self._config.fixed_cost
        )
        storage, bills = self._costs_of_supplies(sales)
        balances = [*([after_sales] if revenue else []), *([] if sales.unlikeliness else [after_pay])]
        ends = [after_pay - sum(storage) - sum(bill) for bill in ((), *bills)]
        cash = [each.signed for each in self._cash] + ([quarter.closing.value] if quarter.closing else [])
        is_printed = any(round(end, 2) % 1 and printed.figures_near(end) for end in ends)
        return is_printed or any(is_near(each, end, self._tolerance) for each in cash for end in (*balances, *ends))

    def _has_its_costs(self, sales: Sales) -> bool:
        """Whether the right storage or bill after these sales is printed. Its pence make a coincidence unlikely."""
        storage, bills = self._costs_of_supplies(sales)
        costs = [("storage", sum(storage)), *(("restocking", sum(bill)) for bill in bills)]
        printed = self._quarter.printed
        return any(
            round(cost, 2) % 1 and any(is_near(cost, it.value) for it in printed.candidates(part)[:4])
            for part, cost in costs
        )

    def _has_its_items(self, sales: Sales) -> bool:
        """Whether the revenue of each of these sales is printed."""
        items = self._revenue(sales)
        is_more_than_a_price = any(each > max(self._prices.values()) for each in items)
        return is_more_than_a_price and all(self._quarter.printed.find(each, "revenue") for each in items)

    def _is_plausible(self, sales: Sales) -> bool:
        """Whether these sales, and wages that are printed or right, leave a likely amount for the supplies."""
        quarter, config = self._quarter, self._config
        if not (quarter.opening and quarter.closing) or sales.unlikeliness > _MAX_UNCONFIRMED:
            return False
        if quarter.printed.candidates("revenue"):
            return sales.unlikeliness == 0
        wages = [each.value for each in quarter.printed.candidates("wages")[:3]]
        wages.append(float(config.staff.wage * len(quarter.decisions.staff)))
        rest = quarter.opening.value + sum(self._revenue(sales)) - float(config.fixed_cost) - quarter.closing.value
        return any(0 <= rest - each <= self._full_storage * 2 for each in wages)

    def _as_the_rules_sell(self, asked: dict[str, int], *, sells_some: bool = False) -> Sales:
        """What a right program sells of these orders, in their order. With `sells_some`, it cuts those that don't fit."""
        config, specialties = self._config, [each or "" for each in self._quarter.decisions.staff.values()]
        shop, orders = Shop(_RIGHT, config, self._quarter.number, specialties, starting_state(config).stocks), []
        for species in sorted(
            (it for it in config.species if asked.get(it.name)),
            key=lambda it: [*asked].index(it.name) if sells_some else 0,
        ):
            most = shop.most_that_fit(species, units := asked[species.name])
            shop.sell(species, sold := most if sells_some or most == units else 0)
            orders.append(Order(species.name, units, sold, None))
        return Sales(tuple(orders))

    def _ignoring_the_words(self, sales: Sales) -> Iterator[Sales]:
        """Yield two readings for refusals in words that we don't know: the rules decide, or every last order is sold."""
        config, specialties = self._config, [each or "" for each in self._quarter.decisions.staff.values()]
        shop, orders = Shop(_RIGHT, config, self._quarter.number, specialties, starting_state(config).stocks), []
        for order in (each for each in sales.orders if not each.is_implied):
            species = next(each for each in config.species if each.name == order.species)
            orders.append(order._replace(sold=order.asked if shop.fits(species, order.asked) else 0))
            shop.sell(species, orders[-1].sold)
        yield Sales(tuple(orders), 1)
        lasts = {each.species: each for each in orders}.values()
        yield Sales(tuple(each._replace(sold=each.asked if each in lasts else 0) for each in orders), 1)

    def _selling_all_that_fits(self) -> Iterator[Sales]:
        """Yield the sales of programs that try the whole demand without asking: in the config's order, or by price."""
        demand = {each.name: int(in_quarter(each.demand, self._quarter.number)) for each in self._config.species}
        yield self._as_the_rules_sell(demand)
        yield self._as_the_rules_sell(demand, sells_some=True)
        yield self._as_the_rules_sell(
            dict(sorted(demand.items(), key=lambda it: -self._prices[it[0]])), sells_some=True
        )

    def _costs_of_supplies(self, sales: Sales) -> tuple[Items, list[Items]]:
        """The right storage after these sales, and the right bills: the chosen supplier's, and then each supplier's."""
        config, sold, chosen = self._config, sales.sold, self._quarter.decisions.suppliers
        left: Stocks = {}
        for supply in config.supplies:
            used = sum(
                (each.needs[supply.name] * sold[each.name] for each in config.species if each.name in sold), Fraction(0)
            )
            left[supply.name] = Stock.full(supply).without(min(used, supply.capacity))
        kept = _RIGHT.after_losses(config, left)
        choices = [*([chosen] if chosen else []), *([each.name] * len(left) for each in config.suppliers)]
        bills = [_RIGHT.restocking_costs(config, self._quarter.number, each, kept) for each in choices]
        return _items(_RIGHT.storage_costs(config, left, kept)), list(map(_items, bills))

    def _guesses(self) -> dict[str, Guess]:
        """What each part is likely to be, given the quarter's decisions."""
        quarter, staff, fixed_cost = self._quarter, self._config.staff, float(self._config.fixed_cost)
        hired = [len(quarter.decisions.staff)] if quarter.decisions.staff else range(1, staff.most + 1)
        wage, weeks = float(staff.wage), (staff.working_weeks, staff.paid_weeks + 1, 1)
        other_wages = [(float(each * staff.weekly_wage),) * size for each in weeks for size in hired]
        other_staffs = [(wage,) * size for size in range(1, staff.most + 2)]
        guesses = dict.fromkeys(PARTS, Guess([])) | {
            "wages": Guess([(wage,) * size for size in hired], [*other_wages, *other_staffs]),
            "fixed_cost": Guess([(fixed_cost,)], [(fixed_cost * size,) for size in hired]),
        }
        if sales := quarter.sales:
            storage, bills = self._costs_of_supplies(sales)
            with_refused = tuple(
                each.asked * self._prices[each.species] for each in sales.orders if not each.is_implied
            )
            guesses["revenue"] = Guess([self._revenue(sales)], [with_refused, self._revenue(sales)[-1:]])
            guesses["storage"] = Guess([storage])
            guesses["restocking"] = Guess(bills[:1], bills[1:]) if quarter.decisions.suppliers else Guess(bills)
        return guesses


def _items(costs: list[Stock]) -> Items:
    return tuple(float(each) for stock in costs for each in stock)
