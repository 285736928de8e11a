"""One quarter, in exact fractions. Warehouses are refilled each time, so only cash carries over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

from webapp.formats.amounts import quantity
from webapp.formats.problems import FieldPath, Problem
from webapp.simulations.hatchery.config import Config, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan


def total(amounts: Iterable[Fraction]) -> Fraction:
    return sum(amounts, Fraction(0))


def loss(supply: Supply, held: Fraction) -> Fraction:
    """What one warehouse loses in a quarter: a share rounded up to a whole unit, but no more than it holds."""
    return min(held, Fraction(ceil(held * supply.loss_percent / 100)))


class Stock(NamedTuple):
    main: Fraction
    auxiliary: Fraction


class Limit(NamedTuple):
    """Something that a plan can run short of."""

    name: str
    unit: str
    needed: Fraction
    available: Fraction
    path: FieldPath = ("sell",)

    @property
    def is_passed(self) -> bool:
        return self.needed > self.available


class Sale(NamedTuple):
    species: str
    units: int
    demand: int
    price: Fraction


class Payment(NamedTuple):
    kind: Literal["wage", "fixed cost", "storage", "restocking"]
    label: str
    amount: Fraction


class Bankruptcy(NamedTuple):
    label: str  # what could not be paid
    due: Fraction
    short_by: Fraction


@dataclass(frozen=True)
class Flow:
    """One supply's way through a quarter."""

    supply: Supply
    used: Fraction

    @cached_property
    def left(self) -> Stock:
        main, auxiliary = self.supply.main, self.supply.auxiliary
        return Stock(max(Fraction(0), main - self.used), max(Fraction(0), min(auxiliary, main + auxiliary - self.used)))

    @cached_property
    def kept(self) -> Stock:
        return Stock(*[held - loss(self.supply, held) for held in self.left])

    @property
    def lost(self) -> Fraction:
        return total(self.left) - total(self.kept)

    @property
    def bought(self) -> Fraction:
        return self.supply.capacity - total(self.kept)


@dataclass(frozen=True)
class Quarter:
    """What a plan makes of a quarter. Its money means something only if it has no `shortfalls`."""

    config: Config
    number: int
    opening_cash: Fraction
    plan: Plan

    @cached_property
    def sales(self) -> list[Sale]:
        return [
            Sale(
                each.name,
                self.plan.sell.get(each.name, 0),
                int(in_quarter(each.demand, self.number)),
                in_quarter(each.price, self.number),
            )
            for each in self.config.species
        ]

    @cached_property
    def flows(self) -> list[Flow]:
        sold = [(each, self.plan.sell.get(each.name, 0)) for each in self.config.species]
        return [
            Flow(supply, total(each.needs[supply.name] * units for each, units in sold if units))
            for supply in self.config.supplies
        ]

    @cached_property
    def labour(self) -> Limit:
        staff, specialists = self.config.staff, Counter(each.specialty for each in self.plan.technicians)
        days = Fraction(0)
        for species in self.config.species:
            work = species.days * self.plan.sell.get(species.name, 0)
            covered = min(work, specialists[species.name] * staff.days / staff.specialist_time)
            days += covered * staff.specialist_time + work - covered
        return Limit("Labour", "days", days, staff.days * len(self.plan.technicians))

    @cached_property
    def resources(self) -> list[Limit]:
        supplies = [Limit(flow.supply.name, flow.supply.unit, flow.used, flow.supply.capacity) for flow in self.flows]
        return [self.labour, *supplies]

    @cached_property
    def shortfalls(self) -> list[Problem]:
        staff, hired = self.config.staff, len(self.plan.technicians)
        problems = [
            Problem(f"{name}: the plan sells {units:,}, but the demand is {demand:,}.", path=("sell", name))
            for name, units, demand, _ in self.sales
            if units > demand
        ]
        problems += [
            Problem(f"{name}: {quantity(needed)} {unit} needed, {quantity(available)} available.", path=path)
            for name, unit, needed, available, path in self.resources
            if needed > available
        ]
        if not staff.fewest <= hired <= staff.most:
            message = f"Staff: expected {staff.fewest} to {staff.most} technicians, found {hired}."
            problems.insert(0, Problem(message, path=("technicians",)))
        return problems

    def bill(self, supplier: Supplier) -> Fraction:
        return total(flow.bought * in_quarter(supplier.prices[flow.supply.name], self.number) for flow in self.flows)

    @cached_property
    def revenue(self) -> Fraction:
        return total(sale.units * sale.price for sale in self.sales)

    @cached_property
    def dues(self) -> list[Payment]:
        """In the order they are paid."""
        supplier = next(each for each in self.config.suppliers if each.name == self.plan.supplier)
        return [
            *[Payment("wage", f"{each.name}’s wage", self.config.staff.wage) for each in self.plan.technicians],
            Payment("fixed cost", "The fixed cost", self.config.fixed_cost),
            Payment("storage", "Storage", total(total(flow.left) * flow.supply.storage for flow in self.flows)),
            Payment("restocking", f"Restocking from {supplier.name}", self.bill(supplier)),
        ]

    @cached_property
    def profit_after_all_dues(self) -> Fraction:
        """What plans are ranked by. It counts the restocking even if bankruptcy comes first, so it is never shown."""
        return self.revenue - total(due.amount for due in self.dues)

    @cached_property
    def ledger(self) -> list[tuple[Payment, Fraction]]:
        """Each payment with the cash after it. All but restocking are charged whatever the cash."""
        balances = accumulate((-due.amount for due in self.dues), initial=self.opening_cash + self.revenue)
        *running_costs, restocking = zip(self.dues, list(balances)[1:], strict=True)
        _, cash = running_costs[-1]
        return running_costs if cash < 0 else [*running_costs, restocking]

    @property
    def closing_cash(self) -> Fraction:
        """Below zero, by what was missing, after a bankruptcy."""
        return self.ledger[-1][1]

    @property
    def profit(self) -> Fraction:
        """As booked: the sales less the ledger's payments."""
        return self.closing_cash - self.opening_cash

    @property
    def bankruptcy(self) -> Bankruptcy | None:
        if self.closing_cash >= 0:
            return None
        *running_costs, restocking = self.dues
        if self.reaches_restocking:
            return Bankruptcy(restocking.label, restocking.amount, -self.closing_cash)
        due = total(payment.amount for payment in running_costs)
        return Bankruptcy("Wages, the fixed cost and storage", due, -self.closing_cash)

    @property
    def reaches_restocking(self) -> bool:
        """Whether step 3 was paid, so that the losses were taken."""
        return len(self.ledger) == len(self.dues)

    def closing_stock(self, flow: Flow) -> Stock:
        if not self.bankruptcy:
            return Stock(flow.supply.main, flow.supply.auxiliary)
        return flow.kept if self.reaches_restocking else flow.left

    def paid(self, kind: str) -> Fraction:
        return total(payment.amount for payment, _ in self.ledger if payment.kind == kind)
