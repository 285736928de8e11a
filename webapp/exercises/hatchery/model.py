"""A model of a student's hatchery program, in which a mistake can replace each rule.

With no rule replaced, the model is a right program; a test compares it with the simulation. It handles the orders one
by one. An order that does not fit is refused completely, and the next order is still tried.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from webapp.simulations.hatchery.config import Config, Species, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import ZERO, Stock, total

Stocks = dict[str, Stock]


class Bill(NamedTuple):
    """The income and the costs of a quarter, without the restocking."""

    sales: list[Fraction]
    wages: list[Fraction]
    fixed_cost: Fraction
    storage: list[Stock]

    @property
    def storage_cost(self) -> Fraction:
        """The cost of storing all supplies, in both warehouses."""
        return total(map(total, self.storage))

    @property
    def costs(self) -> Fraction:
        """The wages, the fixed cost and the cost of storage together."""
        return total(self.wages) + self.fixed_cost + self.storage_cost


class QuarterEnd(NamedTuple):
    """The state of a hatchery at the end of a quarter."""

    cash: Fraction
    sold: Counter[str]  # the units of each species that was sold
    stocks: Stocks
    is_bankrupt: bool
    unpaid: Sequence[Fraction] = ()  # if restocking can't be paid: the cash before and after each purchase


def _current_specialties(plans: Sequence[Plan]) -> list[str]:
    """List the specialty of each technician in the last plan. It is empty for a technician who has none."""
    return [each.specialty for each in plans[-1].technicians]


class HatcheryModel(NamedTuple):
    """A hatchery program with one field for each rule. The defaults are the right rules."""

    config_used: Callable[[Config], Config] = lambda config: config
    staff: Callable[[Sequence[Plan]], list[str]] = _current_specialties
    specialists_for: Callable[[str, list[str]], int] = lambda species, specialties: specialties.count(species)
    labour_used: bool = True
    workers: Callable[[int], int] = lambda hired: hired  # how many technicians' days count
    limits: frozenset[str] = frozenset({"demand", "labour", "supplies"})
    tested_stock: Callable[[Stock, Stock], Fraction] = lambda _opening, held: total(held)
    after_a_refusal: str = "go on"  # or "stop", or "sell some"
    take_supply: Callable[[Stock, Fraction], Stock] = Stock.without
    lost: Callable[[Fraction, Fraction], Fraction] = lambda held, share: Fraction(ceil(held * share))
    kept: Callable[["HatcheryModel", Supply, Stock], Stock] | None = None  # None: subtract_losses
    stored: Callable[[Supply, Stock, Stock], Stock] = lambda _supply, left, _kept: left  # what storage is paid on
    wages: Callable[[list[Fraction]], list[Fraction]] = lambda wages: wages
    sales: Callable[[list[Fraction]], list[Fraction]] = lambda sales: sales
    fixed_cost: Callable[[Fraction, int], Fraction] = lambda cost, _quarter: cost
    storage: Callable[[list[Stock]], list[Stock]] = lambda costs: costs
    charged: Callable[[Fraction, Bill], Fraction] = lambda cash, bill: cash + total(bill.sales) - bill.costs
    supplier: Callable[[Sequence[Supplier], int], Supplier] = lambda suppliers, chosen: suppliers[chosen]
    bought: Callable[[Supply, Stock], Stock] = lambda it, kept: Stock(
        it.main - kept.main, it.auxiliary - kept.auxiliary
    )
    restocking: Callable[[list[Stock]], list[Stock]] = lambda costs: costs
    refilled: Callable[[Supply, Stock], Stock] = lambda supply, _kept: Stock.full(supply)
    paid: Callable[[Fraction, Fraction], Fraction] = lambda cash, cost: cash - cost
    printed: Callable[[Fraction], Fraction] = lambda cash: cash
    if_unpaid: str = "stop"  # when restocking can't be paid; or "pay", "skip", "skip and refill" or "stop late"
    in_debt: str = "stop"  # when the cash is negative before restocking; or "go on", or "restock"

    def play(self, config: Config, plans: Sequence[Plan]) -> Iterator[QuarterEnd]:
        """Play the plans in order and yield each quarter's outcome, until the hatchery is bankrupt."""
        config = self.config_used(config)
        last = starting_state(config)
        for played in range(1, len(plans) + 1):
            last = self.play_quarter(config, plans[:played], last)
            yield last._replace(cash=self.printed(last.cash))
            if last.is_bankrupt:
                return

    def play_quarter(self, config: Config, plans: Sequence[Plan], before: QuarterEnd) -> QuarterEnd:
        """Play the last of the plans, starting from the outcome of the quarter `before` it."""
        number, specialties, supplies = len(plans), self.staff(plans), config.supplies
        sold, left = self._sell(config, plans, specialties, before.stocks)
        kept = {it.name: (self.kept or HatcheryModel.subtract_losses)(self, it, left[it.name]) for it in supplies}
        bill = Bill(
            self.sales([sold[it.name] * in_quarter(it.price, number) for it in config.species if sold[it.name]]),
            self.wages([config.staff.wage] * len(specialties)),
            self.fixed_cost(config.fixed_cost, number),
            self.storage([_multiply(self.stored(it, left[it.name], kept[it.name]), it.storage) for it in supplies]),
        )
        if (cash := self.charged(before.cash, bill)) < 0 and self.in_debt != "restock":
            return QuarterEnd(cash, sold, left, is_bankrupt=self.in_debt == "stop")
        prices = self.supplier(config.suppliers, [it.name for it in config.suppliers].index(plans[-1].supplier)).prices
        costs = self.restocking(
            [_multiply(self.bought(it, kept[it.name]), in_quarter(prices[it.name], number)) for it in supplies]
        )
        cost, full = total(map(total, costs)), {it.name: self.refilled(it, kept[it.name]) for it in supplies}
        if cost <= cash or self.if_unpaid == "pay" or self.in_debt == "restock":
            return QuarterEnd(
                self.paid(cash, cost), sold, full, is_bankrupt=self.if_unpaid == "stop late" and cost > cash
            )
        if self.if_unpaid != "stop":
            return QuarterEnd(cash, sold, kept if self.if_unpaid == "skip" else full, is_bankrupt=False)
        orders = [part for each in costs for part in each], [part for each in zip(*costs, strict=True) for part in each]
        stops = [cash - spent for order in orders for spent in accumulate(order, initial=ZERO)]
        return QuarterEnd(cash - cost, sold, kept, is_bankrupt=True, unpaid=stops)

    def subtract_losses(self, supply: Supply, left: Stock) -> Stock:
        """Return what remains of a supply after each warehouse has lost its percentage."""
        return Stock(*[held - min(held, self.lost(held, supply.loss_percent / 100)) for held in left])

    def _sell(
        self, config: Config, plans: Sequence[Plan], specialties: list[str], opening: Stocks
    ) -> tuple[Counter[str], Stocks]:
        """Accept or refuse each order of the last plan. Return the units sold by species, and the stocks left."""
        staff, held, sold = config.staff, dict(opening), Counter[str]()
        days_left = staff.days * self.workers(len(specialties))

        def days_needed(species: Species, units: int) -> Fraction:
            """Return the days of work for this order, allowing for the specialists' speed."""
            work, specialists = species.days * units, self.specialists_for(species.name, specialties)
            quick = min(work, specialists * staff.days / staff.specialist_time) if specialists else ZERO
            return work - quick * (1 - staff.specialist_time)

        def fits(species: Species, units: int) -> bool:
            """Whether this order is within the limits that the program tests: demand, labour and supplies."""
            broken = {
                "demand": units > in_quarter(species.demand, len(plans)),
                "labour": days_needed(species, units) > days_left,
                "supplies": any(
                    need * units > self.tested_stock(opening[name], held[name]) for name, need in species.needs.items()
                ),
            }
            return not any(broken[limit] for limit in self.limits)

        for species in config.species:
            if (units := plans[-1].sell.get(species.name, 0)) and not fits(species, units):
                if self.after_a_refusal == "stop":
                    break
                if self.after_a_refusal == "go on":
                    continue
                units = _largest_order_that_fits(partial(fits, species), units)
            if units:
                sold[species.name] = units
                days_left -= days_needed(species, units) if self.labour_used else 0
                held = {name: self.take_supply(held[name], need * units) for name, need in species.needs.items()}
        return sold, held


def starting_state(config: Config) -> QuarterEnd:
    """Return the state before the first quarter: the starting cash and full warehouses."""
    return QuarterEnd(config.cash, Counter(), {it.name: Stock.full(it) for it in config.supplies}, is_bankrupt=False)


def _multiply(amounts: Stock, price: Fraction) -> Stock:
    """Multiply the amount in each warehouse by a price."""
    return Stock(amounts.main * price, amounts.auxiliary * price)


def _largest_order_that_fits(fits: Callable[[int], bool], asked: int) -> int:
    """Return the largest number of units, from 0 to `asked`, for which `fits` is true."""
    return bisect(range(1, asked + 1), False, key=lambda units: not fits(units))
