"""Judge each order that a program accepted or refused, given its staff, its stocks and what it had sold before."""

from collections.abc import Iterator, Sequence

from webapp.checking.mistakes import Variants
from webapp.exercises.hatchery.auditing.findings import Finding
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.model import Shop, Stocks, starting_state
from webapp.exercises.hatchery.reading.ledger import LedgerQuarter
from webapp.exercises.hatchery.reading.orders import Order
from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Species
from webapp.simulations.hatchery.plan import Plan, Technician
from webapp.simulations.hatchery.rules import Limit

_MAX_QUARTERS_EXPLAINED = 8
_STOPS_AFTER_A_REFUSAL = MISTAKES["stops-after-refusal"].variants


class SalesAudit:
    """Judges a ledger's orders. `openings` has each quarter's opening stocks, or None where they are not known."""

    def __init__(
        self, suspects: Suspects, quarters: Sequence[LedgerQuarter], openings: Sequence[Stocks | None]
    ) -> None:
        self._suspects, self._quarters, self._openings = suspects, quarters, openings
        self._species = {each.name: each for each in suspects.config.species}
        self._decisions: dict[Variants, dict[tuple[int, int], bool]] = {}

    def findings(self, quarter: LedgerQuarter) -> Iterator[Finding]:
        """Yield a finding for each of a quarter's orders."""
        if not quarter.sales:
            remark = "Print the number that is sold of each species, beside its name."
            yield Finding(quarter.number, "sales", "Sold", "unclear", remark=remark)
            return
        staffs = self._possible_staffs(quarter)
        shops = [self._shop((), quarter, specialties) for specialties in staffs]
        for position, order in enumerate(quarter.sales.orders):
            species, units = self._species[order.species], order.sold or order.asked
            fits = {_is_right(shop, order, self._species) for shop in shops}
            yours = (
                f"sold {order.sold:,}"
                if order.sold == order.asked
                else f"sold {order.sold:,} of {order.asked:,}"
                if order.sold
                else f"refused {order.asked:,}"
            )
            finding = Finding(quarter.number, "sales", order.species, "right", yours, yours, order.line)
            if fits != {True}:
                limits = [
                    limit
                    for _, limit in shops[0].limits(
                        species, units if not shops[0].fits(species, units) else order.asked
                    )
                ]
                right = f"refused {units:,}" if any(each.is_exceeded for each in limits) else f"sold {order.asked:,}"
                finding = finding._replace(right=right, remark=self._describe(limits))
                finding = self._doubted(finding, quarter, limits, len(fits) > 1) or finding._replace(
                    status="wrong", causes=self._causes(quarter, position)
                )
            if order.is_implied:
                sold = quarter.sales.sold[order.species]
                finding = (
                    finding._replace(
                        yours=f"sold {sold:,}",
                        right=f"sold more than {sold:,}",
                        remark=f"At the end, one more would still fit. {self._describe(limits)}",
                    )
                    if fits != {True}
                    else finding
                )
            if not order.is_implied or finding.status != "right":
                yield finding
            for shop in shops:
                shop.sell(species, order.sold)

    def _doubted(
        self, finding: Finding, quarter: LedgerQuarter, limits: list[Limit], depends_on_staff: bool
    ) -> Finding | None:
        """Return the finding as unclear, if the order only seems wrong because of something that is not known."""
        exceeded = {each.name for each in limits if each.is_exceeded}
        is_far_fetched = quarter.sales and quarter.sales.unlikeliness > 1 and not quarter.has_costs_of_its_sales
        if not quarter.are_sales_sure or is_far_fetched:
            remark = "We may have misread what was sold. Print the revenue."
        elif depends_on_staff or (not quarter.decisions.is_staff_sure and exceeded <= {"labour"}):
            remark = "It depends on the staff. Print each technician’s name and specialty when they are hired or leave."
        elif not exceeded and self._openings[quarter.number - 1] is None:
            remark = "It depends on the stock at the start of the quarter, which is not known."
        else:
            return None
        return finding._replace(status="unclear", remark=remark)

    def _possible_staffs(self, quarter: LedgerQuarter) -> list[list[str]]:
        """List the specialties that the staff may have. One that was not read may be none, or any one species."""
        staff = self._suspects.config.staff
        if not quarter.decisions.staff:
            wages = quarter.amounts.get("wages")
            hired = round(wages.value / float(staff.wage)) if wages and staff.wage else staff.most
            return [[name] * min(max(hired, 1), staff.most) for name in ("", *self._species)]
        unknown = ("", *self._species) if None in quarter.decisions.staff.values() else ("",)
        return [[name if each is None else each for each in quarter.decisions.staff.values()] for name in unknown]

    def _shop(self, variants: Variants, quarter: LedgerQuarter, specialties: list[str]) -> Shop:
        model, config = self._suspects.model(variants)
        if any("staff" in each.rules for each in variants):
            specialties = model.staff(staff_as_plans(self._quarters[: quarter.number]))
        opening = self._openings[quarter.number - 1] or starting_state(config).stocks
        return Shop(model, config, quarter.number, specialties, opening)

    def _agreements(self, variants: Variants) -> dict[tuple[int, int], bool]:
        """For each order, by its quarter and position: whether a program with these variants does as the student's."""
        if variants not in self._decisions:
            species, agrees = {each.name: each for each in self._suspects.model(variants)[1].species}, {}
            for quarter in self._quarters[:_MAX_QUARTERS_EXPLAINED]:
                shop, has_stopped = self._shop(variants, quarter, self._possible_staffs(quarter)[0]), False
                for position, order in enumerate(
                    quarter.sales.orders if quarter.sales and quarter.are_sales_sure else ()
                ):
                    agrees[quarter.number, position] = (
                        not order.sold if has_stopped else _is_right(shop, order, species)
                    )
                    shop.sell(species[order.species], order.sold)
                    has_stopped |= variants == _STOPS_AFTER_A_REFUSAL and not order.sold
            self._decisions[variants] = agrees
        return self._decisions[variants]

    def _causes(self, quarter: LedgerQuarter, position: int) -> Variants:
        """Find the mistakes that give one wrong decision, and would have changed none of the right ones."""
        if (key := (quarter.number, position)) not in (right := self._agreements(())):
            return ()
        needed = [key, *(each for each, is_right in right.items() if is_right)]
        listed = [*self._suspects.listed["selling"], *_STOPS_AFTER_A_REFUSAL]
        for variants in (listed, self._suspects.typos["selling"]):
            if found := [each for each in variants if all(map(self._agreements((each,)).get, needed))]:
                best = max(sum(self._agreements((each,)).values()) for each in found)
                found = [each for each in found if sum(self._agreements((each,)).values()) == best]
                return tuple({each.mistake: each for each in reversed(found)}.values())[::-1]
        return ()

    def _describe(self, limits: list[Limit]) -> str:
        """Say which limits an order exceeds, or else that it is within them all."""
        units = {each.name: f"{each.unit} of {each.name.lower()}" for each in self._suspects.config.supplies}
        units |= {"labour": "days of work", "demand": "of the demand"}
        exceeded = [each for each in limits if each.is_exceeded]
        parts = [
            f"{quantity(each.needed, 2) or 0} {units[each.name]}, with {quantity(max(0 * each.available, each.available), 2) or 0} left"
            for each in exceeded or limits
        ]
        return f"It {'needs' if exceeded else 'fits. It needs'} {'; '.join(parts)}."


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
