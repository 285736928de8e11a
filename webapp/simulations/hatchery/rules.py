"""The rules of one quarter, in exact fractions.

The warehouses are refilled every quarter, so only cash carries over.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

from webapp.formats.amounts import quantity
from webapp.formats.problems import Problem
from webapp.simulations.hatchery.config import Config, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan

ZERO = Fraction(0)


def total(amounts: Iterable[Fraction]) -> Fraction:
    """Add up fractions. The sum of none is the fraction 0."""
    return sum(amounts, ZERO)


def loss(supply: Supply, held: Fraction) -> Fraction:
    """Return what a warehouse loses in a quarter: the supply's percentage rounded up, but at most what it holds."""
    return min(held, Fraction(ceil(held * supply.loss_percent / 100)))


class Stock(NamedTuple):
    """One amount for each of a supply's two warehouses."""

    main: Fraction
    auxiliary: Fraction

    @classmethod
    def full(cls, supply: Supply) -> "Stock":
        """The stock of a supply when both of its warehouses are full."""
        return cls(supply.main, supply.auxiliary)

    def without(self, used: Fraction) -> "Stock":
        """The stock that is left after `used` is taken, from the main warehouse first."""
        return Stock(max(ZERO, self.main - used), min(self.auxiliary, self.main + self.auxiliary - used))


class Limit(NamedTuple):
    """How much of a resource, such as labour or feed, a plan needs, and how much is available."""

    name: str
    unit: str
    needed: Fraction
    available: Fraction

    @property
    def is_exceeded(self) -> bool:
        """Whether the plan needs more than is available."""
        return self.needed > self.available


class Sale(NamedTuple):
    """The units of one species that a plan sells, with that quarter's demand and price."""

    species: str
    units: int
    demand: int
    price: Fraction


class Payment(NamedTuple):
    """One amount that the hatchery must pay in a quarter."""

    kind: Literal["wage", "fixed cost", "storage", "restocking"]
    label: str
    amount: Fraction


class Bankruptcy(NamedTuple):
    """The payment that the hatchery could not make, and how much was missing."""

    label: str  # what could not be paid
    due: Fraction
    short_by: Fraction


@dataclass(frozen=True)
class SupplyFlow:
    """The amounts of one supply that are used, left, lost and bought in a quarter."""

    supply: Supply
    used: Fraction

    @cached_property
    def left(self) -> Stock:
        """The stock after the sales. The main warehouse is used first."""
        return Stock.full(self.supply).without(min(self.used, self.supply.capacity))

    @cached_property
    def kept(self) -> Stock:
        """The stock after the sales and the losses."""
        return Stock(*[held - loss(self.supply, held) for held in self.left])

    @property
    def lost(self) -> Fraction:
        """The amount that both warehouses lose together."""
        return total(self.left) - total(self.kept)

    @property
    def bought(self) -> Fraction:
        """The amount needed to fill both warehouses again."""
        return self.supply.capacity - total(self.kept)


@dataclass(frozen=True)
class Quarter:
    """The results of playing a plan in one quarter. The amounts of money are valid only if `shortfalls` is empty."""

    config: Config
    number: int
    opening_cash: Fraction
    plan: Plan

    @cached_property
    def sales(self) -> list[Sale]:
        """One sale for each species in the config, also for a species of which none are sold."""
        sales = []
        for species in self.config.species:
            demand, price = int(in_quarter(species.demand, self.number)), in_quarter(species.price, self.number)
            sales.append(Sale(species.name, self.plan.sell.get(species.name, 0), demand, price))
        return sales

    @cached_property
    def flows(self) -> list[SupplyFlow]:
        """What happens to each supply in this quarter."""
        sold = [(each, self.plan.sell.get(each.name, 0)) for each in self.config.species]
        return [
            SupplyFlow(supply, total(each.needs[supply.name] * units for each, units in sold if units))
            for supply in self.config.supplies
        ]

    @cached_property
    def labour(self) -> Limit:
        """The days of work that the plan needs and that its staff has. Specialists need less time for their species."""
        staff, specialists = self.config.staff, Counter(each.specialty for each in self.plan.technicians)
        days = ZERO
        for species in self.config.species:
            work = species.days * self.plan.sell.get(species.name, 0)
            covered = min(work, specialists[species.name] * staff.days / staff.specialist_time)
            days += covered * staff.specialist_time + work - covered
        return Limit("Labour", "days", days, staff.days * len(self.plan.technicians))

    @cached_property
    def resources(self) -> list[Limit]:
        """The needed and available amounts of labour and of each supply."""
        supplies = [Limit(flow.supply.name, flow.supply.unit, flow.used, flow.supply.capacity) for flow in self.flows]
        return [self.labour, *supplies]

    @cached_property
    def shortfalls(self) -> list[Problem]:
        """The reasons why the plan cannot be played: the staff's size, or too little demand, labour or supplies."""
        staff, hired = self.config.staff, len(self.plan.technicians)
        problems = [
            Problem(f"{name}: the plan sells {units:,}, but the demand is {demand:,}.", path=("sell", name))
            for name, units, demand, _ in self.sales
            if units > demand
        ]
        problems += [
            Problem(f"{name}: {quantity(needed)} {unit} needed, {quantity(available)} available.", path=("sell",))
            for name, unit, needed, available in self.resources
            if needed > available
        ]
        if not staff.fewest <= hired <= staff.most:
            message = f"Staff: expected {staff.fewest} to {staff.most} technicians, found {hired}."
            problems.insert(0, Problem(message, path=("technicians",)))
        return problems

    def restocking_cost(self, supplier: Supplier) -> Fraction:
        """Return what it would cost to fill all warehouses from this supplier."""
        return total(flow.bought * in_quarter(supplier.prices[flow.supply.name], self.number) for flow in self.flows)

    @cached_property
    def revenue(self) -> Fraction:
        """The income from all sales."""
        return total(sale.units * sale.price for sale in self.sales)

    @cached_property
    def dues(self) -> list[Payment]:
        """All the payments of the quarter, in the order they are paid. Restocking is the last."""
        supplier = next(each for each in self.config.suppliers if each.name == self.plan.supplier)
        return [
            *[Payment("wage", f"{each.name}’s wage", self.config.staff.wage) for each in self.plan.technicians],
            Payment("fixed cost", "The fixed cost", self.config.fixed_cost),
            Payment("storage", "Storage", total(total(flow.left) * flow.supply.storage for flow in self.flows)),
            Payment("restocking", f"Restocking from {supplier.name}", self.restocking_cost(supplier)),
        ]

    @cached_property
    def profit_after_all_dues(self) -> Fraction:
        """The revenue minus all payments, including a restocking that a bankruptcy prevents.

        The adviser ranks plans by this number. It is never shown.
        """
        return self.revenue - total(due.amount for due in self.dues)

    @cached_property
    def ledger(self) -> list[tuple[Payment, Fraction]]:
        """Each payment that is charged, with the cash after it.

        Restocking is left out if the cash is already negative.
        """
        balances = accumulate((-due.amount for due in self.dues), initial=self.opening_cash + self.revenue)
        *running_costs, restocking = zip(self.dues, list(balances)[1:], strict=True)
        _, cash = running_costs[-1]
        return running_costs if cash < 0 else [*running_costs, restocking]

    @property
    def closing_cash(self) -> Fraction:
        """The cash at the end of the quarter. After a bankruptcy it is negative, by the amount that was missing."""
        return self.ledger[-1][1]

    @property
    def profit(self) -> Fraction:
        """The revenue minus the payments in the ledger."""
        return self.closing_cash - self.opening_cash

    @property
    def bankruptcy(self) -> Bankruptcy | None:
        """The payment that could not be made, or None if the hatchery paid everything."""
        if self.closing_cash >= 0:
            return None
        *running_costs, restocking = self.dues
        if self.reaches_restocking:
            return Bankruptcy(restocking.label, restocking.amount, -self.closing_cash)
        due = total(payment.amount for payment in running_costs)
        return Bankruptcy("Wages, the fixed cost and storage", due, -self.closing_cash)

    @property
    def reaches_restocking(self) -> bool:
        """Whether the wages, fixed cost and storage could be paid, so that losses and restocking followed."""
        return len(self.ledger) == len(self.dues)

    def closing_stock(self, flow: SupplyFlow) -> Stock:
        """Return a supply's stock at the end of the quarter: full, unless the hatchery went bankrupt."""
        if not self.bankruptcy:
            return Stock.full(flow.supply)
        return flow.kept if self.reaches_restocking else flow.left

    def paid(self, kind: str) -> Fraction:
        """Return the sum of the ledger's payments of one kind, such as "wage"."""
        return total(payment.amount for payment, _ in self.ledger if payment.kind == kind)
