"""A model of a student's hatchery program, in which a mistake can replace each rule.

With no rule replaced, the model is a right program; a test compares it with the simulation. It handles the orders one
by one. An order that does not fit is refused completely, and the next order is still tried.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from webapp.simulations.hatchery.config import Config, Species, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import ZERO, Limit, Stock, total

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
    workers: Callable[[list[str]], Fraction | int] = len  # how many technicians' days count, by their specialties
    demand: Callable[[Fraction], Fraction] = lambda demand: demand
    limits: frozenset[str] = frozenset({"demand", "labour", "supplies"})
    tested_stock: Callable[[Stock, Stock], Fraction] = lambda _opening, held: total(held)
    after_a_refusal: str = "go on"  # or "stop", or "sell some"
    take_supply: Callable[[Stock, Fraction], Stock] = Stock.without
    lost: Callable[[Fraction, Fraction], Fraction] = lambda held, share: Fraction(ceil(held * share))
    kept: Callable[["HatcheryModel", Supply, Stock], Stock] | None = None  # None: subtract_losses
    stored: Callable[[Supply, Stock, Stock], Stock] = lambda _supply, left, _kept: left  # what storage is paid on
    wages: Callable[[list[Fraction]], list[Fraction]] = lambda wages: wages
    sales: Callable[[list[Fraction]], list[Fraction]] = lambda sales: sales
    fixed_cost: Callable[[Fraction, int, int], Fraction] = lambda cost, _quarter, _technicians: cost
    storage: Callable[[list[Stock]], list[Stock]] = lambda costs: costs
    charged: Callable[[Fraction, Bill], Fraction] = lambda cash, bill: cash + total(bill.sales) - bill.costs
    supplier: Callable[[Sequence[Supplier], int], Supplier] = lambda suppliers, chosen: suppliers[chosen]
    auxiliary_supplier: int | None = None  # the position of the one whose prices the auxiliary warehouse always gets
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
        kept = self.after_losses(config, left)
        bill = Bill(
            self.sales([sold[it.name] * in_quarter(it.price, number) for it in config.species if sold[it.name]]),
            self.wages([config.staff.wage] * len(specialties)),
            self.fixed_cost(config.fixed_cost, number, len(specialties)),
            self.storage_costs(config, left, kept),
        )
        if (cash := self.charged(before.cash, bill)) < 0 and self.in_debt != "restock":
            return QuarterEnd(cash, sold, left, is_bankrupt=self.in_debt == "stop")
        costs = self.restocking_costs(config, number, [plans[-1].supplier] * len(supplies), kept)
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

    def after_losses(self, config: Config, left: Stocks) -> Stocks:
        """The stocks that are kept after the losses."""
        return {
            it.name: (self.kept or HatcheryModel.subtract_losses)(self, it, left[it.name]) for it in config.supplies
        }

    def storage_costs(self, config: Config, left: Stocks, kept: Stocks) -> list[Stock]:
        """The cost of storing each supply in each warehouse."""
        stored = [(self.stored(it, left[it.name], kept[it.name]), it.storage) for it in config.supplies]
        return self.storage([Stock(main * rate, auxiliary * rate) for (main, auxiliary), rate in stored])

    def restocking_costs(self, config: Config, number: int, chosen: Sequence[str], kept: Stocks) -> list[Stock]:
        """The cost of restocking each supply in each warehouse. `chosen` names the supplier of each supply."""
        costs, names = [], [each.name for each in config.suppliers]
        for supply, name in zip(config.supplies, chosen, strict=True):
            supplier = other = self.supplier(config.suppliers, names.index(name))
            if self.auxiliary_supplier is not None:
                other = config.suppliers[self.auxiliary_supplier]
            main, auxiliary = self.bought(supply, kept[supply.name])
            main *= in_quarter(supplier.prices[supply.name], number)
            costs.append(Stock(main, auxiliary * in_quarter(other.prices[supply.name], number)))
        return self.restocking(costs)

    def subtract_losses(self, supply: Supply, left: Stock) -> Stock:
        """Return what remains of a supply after each warehouse has lost its percentage."""
        return Stock(*[held - min(held, self.lost(held, supply.loss_percent / 100)) for held in left])

    def _sell(
        self, config: Config, plans: Sequence[Plan], specialties: list[str], opening: Stocks
    ) -> tuple[Counter[str], Stocks]:
        """Accept or refuse each order of the last plan. Return the units sold by species, and the stocks left."""
        shop = Shop(self, config, len(plans), specialties, opening)
        for species in config.species:
            if (units := plans[-1].sell.get(species.name, 0)) and not shop.fits(species, units):
                if self.after_a_refusal == "stop":
                    break
                if self.after_a_refusal == "go on":
                    continue
                units = shop.most_that_fit(species, units)
            if units:
                shop.sell(species, units)
        return shop.sold, shop.held


class Shop:
    """One quarter's selling in a model: what has been sold so far, and the supplies and working days that are left."""

    def __init__(
        self, model: HatcheryModel, config: Config, number: int, specialties: list[str], opening: Stocks
    ) -> None:
        self._model, self._staff, self._number, self._specialties = model, config.staff, number, specialties
        self._opening, self.held, self.sold = opening, dict(opening), Counter[str]()
        self._days_left = config.staff.days * model.workers(specialties)

    def limits(self, species: Species, units: int) -> Iterator[tuple[str, Limit]]:
        """Yield what an order needs and what is available, each with its kind: demand, labour or supplies."""
        demand = self._model.demand(in_quarter(species.demand, self._number)) - self.sold[species.name]
        yield "demand", Limit("demand", "", Fraction(units), demand)
        yield "labour", Limit("labour", "days", self._days_needed(species, units), self._days_left)
        for name, need in species.needs.items():
            available = self._model.tested_stock(self._opening[name], self.held[name])
            yield "supplies", Limit(name, "", need * units, available)

    def fits(self, species: Species, units: int) -> bool:
        """Whether an order is within all the limits that the model tests."""
        return not any(kind in self._model.limits and limit.is_exceeded for kind, limit in self.limits(species, units))

    def most_that_fit(self, species: Species, asked: int) -> int:
        """The largest order that fits, up to the one `asked`."""
        return bisect(range(1, asked + 1), False, key=lambda units: not self.fits(species, units))

    def sell(self, species: Species, units: int) -> None:
        """Accept an order, whether it fits or not."""
        self._days_left -= self._days_needed(species, units) if self._model.labour_used else 0
        self.sold[species.name] += units
        take = self._model.take_supply
        self.held = {name: take(self.held[name], need * units) for name, need in species.needs.items()}

    def _days_needed(self, species: Species, units: int) -> Fraction:
        """The further days of work for an order, allowing for the specialists' speed."""
        if not (specialists := self._model.specialists_for(species.name, self._specialties)):
            return species.days * units
        share, before = self._staff.specialist_time, species.days * self.sold[species.name]
        quick = min(species.days * units, max(ZERO, specialists * self._staff.days / share - before))
        return species.days * units - quick * (1 - share)


def starting_state(config: Config) -> QuarterEnd:
    """Return the state before the first quarter: the starting cash and full warehouses."""
    return QuarterEnd(config.cash, Counter(), {it.name: Stock.full(it) for it in config.supplies}, is_bankrupt=False)
