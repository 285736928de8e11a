"""Judge each order that a program accepted or refused, given its staff, its stocks and what it had sold before."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import ge

from webapp.checking.mistakes import Variant, Variants
from webapp.checking.search import keep_lowest
from webapp.exercises.hatchery.auditing.findings import Finding
from webapp.exercises.hatchery.auditing.suspects import Suspects, one_of_each_mistake
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.model import Shop, Stocks, starting_state
from webapp.exercises.hatchery.reading.ledger import LedgerQuarter
from webapp.exercises.hatchery.reading.orders import Order
from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Species
from webapp.simulations.hatchery.plan import Plan, Technician
from webapp.simulations.hatchery.rules import ZERO, Limit

_MAX_QUARTERS_EXPLAINED = 8
_STOPS_AFTER_A_REFUSAL = MISTAKES["stops-after-refusal"].variants


class SalesAudit:
    """Judges a ledger's orders. `openings` has each quarter's opening stocks, or None where they are not known."""

    def __init__(
        self, suspects: Suspects, quarters: Sequence[LedgerQuarter], openings: Sequence[Stocks | None]
    ) -> None:
        self._suspects, self._quarters, self._openings = suspects, quarters, openings
        self._species = {each.name: each for each in suspects.config.species}
        self._agreements = cache(self._compare)

    def findings(self, quarter: LedgerQuarter) -> Iterator[Finding]:
        """Yield a finding for each of a quarter's orders."""
        if not quarter.sales:
            remark = "Print the number that is sold of each species, beside its name."
            yield Finding(quarter.number, "sales", "Sold", "unclear", remark=remark)
            return
        shops = [self._shop((), quarter, specialties) for specialties in self._possible_staffs(quarter)]
        for position, order in enumerate(quarter.sales.orders):
            done = f"sold {quarter.sales.sold[order.species]:,}" if order.is_implied else _in_words(order)
            finding = Finding(quarter.number, "sales", order.species, "right", done, done, order.line)
            verdicts = {_is_right(shop, order, self._species) for shop in shops}
            if verdicts != {True}:
                yield self._fault(finding, quarter, position, order, shops[0], depends_on_staff=len(verdicts) > 1)
            elif not order.is_implied:
                yield finding
            for shop in shops:
                shop.sell(self._species[order.species], order.sold)

    def _fault(
        self,
        finding: Finding,
        quarter: LedgerQuarter,
        position: int,
        order: Order,
        shop: Shop,
        *,
        depends_on_staff: bool,
    ) -> Finding:
        """Say what is wrong with an order. It is unclear if that depends on something that is not known."""
        species = self._species[order.species]
        units = order.sold if order.sold and not shop.fits(species, order.sold) else order.asked
        limits = [limit for _, limit in shop.limits(species, units)]
        exceeded = [each for each in limits if each.is_exceeded]
        if exceeded:
            right, remark = f"refused {units:,}", f"It needs {self._describe(exceeded)}."
        elif order.is_implied:
            right, remark = "sold more", f"At the end, one more still fits. It needs {self._describe(limits)}."
        else:
            right, remark = f"sold {units:,}", f"It fits. It needs {self._describe(limits)}."
        depends_on_staff |= not quarter.decisions.is_staff_sure and all(each.name == "labour" for each in exceeded)
        if not quarter.are_sales_sure or quarter.are_sales_far_fetched:
            remark = "We may have misread what was sold. Print the revenue."
        elif depends_on_staff:
            remark = "It depends on the staff. Print each technician’s name and specialty when they are hired or leave."
        elif not exceeded and self._openings[quarter.number - 1] is None:
            remark = "It depends on the stock at the start of the quarter, which is not known."
        else:
            return finding._replace(status="wrong", right=right, remark=remark, causes=self._causes(quarter, position))
        return finding._replace(status="unclear", right=right, remark=remark)

    def _possible_staffs(self, quarter: LedgerQuarter) -> list[list[str]]:
        """List the specialties that the staff may have. One that was not read may be none, or any one species."""
        staff, wages, read = self._suspects.config.staff, quarter.amounts.get("wages"), len(quarter.decisions.staff)
        paid = wages.value / float(staff.wage) if wages and staff.wage else float(read or staff.most)
        if not read or (paid.is_integer() and paid != read and not quarter.decisions.is_staff_sure):
            return [[name] * min(max(round(paid), 1), staff.most) for name in ("", *self._species)]
        unknown = ("", *self._species) if None in quarter.decisions.staff.values() else ("",)
        return [[name if each is None else each for each in quarter.decisions.staff.values()] for name in unknown]

    def _shop(self, variants: Variants, quarter: LedgerQuarter, specialties: list[str]) -> Shop:
        model, config = self._suspects.model(variants)
        if any("staff" in each.rules for each in variants):
            specialties = model.staff(staff_as_plans(self._quarters[: quarter.number]))
        opening = self._openings[quarter.number - 1] or starting_state(config).stocks
        return Shop(model, config, quarter.number, specialties, opening)

    def _compare(self, variants: Variants, quarter: LedgerQuarter) -> list[bool]:
        """For each of a quarter's orders, say whether a program with these variants does as the student's did."""
        species, agreements = {each.name: each for each in self._suspects.model(variants)[1].species}, []
        shop, has_stopped = self._shop(variants, quarter, self._possible_staffs(quarter)[0]), False
        for order in quarter.sales.orders if quarter.sales and quarter.are_sales_sure else ():
            agreements.append(not order.sold if has_stopped else _is_right(shop, order, species))
            shop.sell(species[order.species], order.sold)
            has_stopped |= variants == _STOPS_AFTER_A_REFUSAL and not order.sold
        return agreements

    def _causes(self, quarter: LedgerQuarter, position: int) -> Variants:
        """Find the mistakes that give one wrong decision, and would have changed none of the right ones."""
        quarters, agreements = self._quarters[:_MAX_QUARTERS_EXPLAINED], self._agreements
        if quarter not in quarters:
            return ()

        def fits(variant: Variant) -> bool:
            keeps = (all(map(ge, agreements((variant,), each), agreements((), each))) for each in quarters)
            return agreements((variant,), quarter)[position] and all(keeps)

        listed = [*self._suspects.listed["selling"], *_STOPS_AFTER_A_REFUSAL]
        found = list(filter(fits, listed)) or list(filter(fits, self._suspects.typos["selling"]))
        best = keep_lowest(found, key=lambda variant: -sum(sum(agreements((variant,), each)) for each in quarters))
        return one_of_each_mistake(best)

    def _describe(self, limits: list[Limit]) -> str:
        """Say how much an order needs of each of these, and how much is left."""
        names = {each.name: f"{each.unit} of {each.name.lower()}" for each in self._suspects.config.supplies}
        names |= {"labour": "days of work", "demand": "of the demand"}
        amounts = [(it.name, quantity(it.needed, 2) or 0, quantity(max(it.available, ZERO), 2) or 0) for it in limits]
        return "; ".join(f"{needed} {names[name]}, with {left} left" for name, needed, left in amounts)


def _in_words(order: Order) -> str:
    if not order.sold:
        return f"refused {order.asked:,}"
    return f"sold {order.sold:,}" if order.sold >= order.asked else f"sold {order.sold:,} of {order.asked:,}"


def staff_as_plans(quarters: Sequence[LedgerQuarter]) -> list[Plan]:
    """Make plans that hold only each quarter's staff, for the mistakes that depend on who was hired before."""
    staffs = (quarter.decisions.staff.items() for quarter in quarters)
    hired = ([Technician.model_construct(name=name, specialty=its or "") for name, its in staff] for staff in staffs)
    return [Plan.model_construct(technicians=tuple(each), sell={}, supplier="") for each in hired]


def _is_right(shop: Shop, order: Order, species: dict[str, Species]) -> bool:
    """Whether what was sold fits, and the order was cut or refused only if it doesn't fit."""
    its = species[order.species]
    return (not order.sold or shop.fits(its, order.sold)) and (
        order.sold >= order.asked or not shop.fits(its, order.asked)
    )
