"""Judge each quarter's revenue, wages and fixed cost, on what the program sold and whom it employed."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from webapp.checking.mistakes import Variant, Variants
from webapp.checking.search import keep_lowest
from webapp.exercises.hatchery.auditing.findings import Finding
from webapp.exercises.hatchery.auditing.sales import staff_as_plans
from webapp.exercises.hatchery.auditing.suspects import Suspects, likeliest
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import Ledger, LedgerQuarter
from webapp.formats.words import count
from webapp.simulations.hatchery.figures import in_quarter

_MAX_QUARTERS_COMPARED = 8
_LINES = {"revenue": ("sales", "Revenue"), "wages": ("pay", "Wages"), "fixed_cost": ("pay", "The fixed cost")}


class PayAudit:
    """Judges the three parts of a ledger that don't depend on the stocks."""

    def __init__(self, suspects: Suspects, ledger: Ledger) -> None:
        self._suspects, self._ledger = suspects, ledger
        self._gives = cache(self._gives_amount)

    def finding(self, quarter: LedgerQuarter, part: str) -> Finding:
        """Judge one part of a quarter: "revenue", "wages" or "fixed_cost"."""
        yours, right, (aspect, label) = quarter.amounts.get(part), self.amount(quarter, part), _LINES[part]
        if part == "wages" and quarter.decisions.staff:
            label = f"Wages for {count(len(quarter.decisions.staff), 'technician')}"
        finding = Finding(quarter.number, aspect, label, "right").with_amounts(yours, right)
        if not yours:
            is_needed = not quarter.bankruptcy_line or quarter.adds_up
            remark = f"Print {_LINES[part][1].lower()}, and the cash after it." if is_needed else ""
            return finding._replace(status="unclear" if is_needed else "unseen", remark=remark)
        if right is None:
            return finding._replace(status="unclear", remark="It can’t be judged, as the sales are not known.")
        if is_near(yours.value, right, self._ledger.tolerance):
            return finding
        causes = self._causes(quarter, part)
        if doubt := self._doubt(quarter, part, has_causes=bool(causes)):
            return finding._replace(status="unclear", remark=doubt)
        return finding._replace(status="wrong", causes=causes)

    def amount(self, quarter: LedgerQuarter, part: str, variants: Variants = ()) -> float | None:
        """The amount of a part in a program with these variants. None if what it depends on is not known."""
        model, config = self._suspects.model(variants)
        hired = self._hired(quarter)
        if any("staff" in each.rules for each in variants):
            hired = len(model.staff(staff_as_plans(self._ledger.quarters[: quarter.number])))
        if part == "wages":
            return float(sum(model.wages([config.staff.wage] * hired)))
        if part == "fixed_cost":
            return float(model.fixed_cost(config.fixed_cost, quarter.number, hired))
        if not quarter.sales:
            return None
        prices = {each.name: in_quarter(each.price, quarter.number) for each in config.species}
        return float(sum(model.sales([each.sold * prices[each.species] for each in quarter.sales.orders if each.sold])))

    def _hired(self, quarter: LedgerQuarter) -> int:
        """The number of technicians. If the console doesn't show the staff, it is the number that the wages suggest."""
        staff, wages = self._suspects.config.staff, quarter.amounts.get("wages")
        if quarter.decisions.staff or not (wages and staff.wage):
            return len(quarter.decisions.staff)
        return min(max(round(wages.value / float(staff.wage)), staff.fewest), staff.most)

    def _gives_amount(self, variant: Variant, quarter: LedgerQuarter, part: str) -> bool:
        yours, theirs = quarter.amounts.get(part), self.amount(quarter, part, (variant,))
        return not yours or theirs is None or is_near(yours.value, theirs, self._ledger.tolerance)

    def _causes(self, quarter: LedgerQuarter, part: str) -> Variants:
        """Find the variants that give a quarter's wrong amount, and of those the ones that fit the most quarters."""
        suspects, quarters = self._suspects, self._ledger.quarters[:_MAX_QUARTERS_COMPARED]
        variants = [
            *suspects.listed[part],
            *suspects.typos[part],
            *(self._other_prices(quarter) if part == "revenue" else ()),
        ]
        variants = [each for each in variants if self._gives(each, quarter, part)]
        return likeliest(keep_lowest(variants, key=lambda it: -sum(self._gives(it, each, part) for each in quarters)))

    def _other_prices(self, quarter: LedgerQuarter) -> Iterator[Variant]:
        """Yield a variant for each species whose price would give the revenue, if its sale is printed at that price."""
        error, sold = (
            quarter.amounts["revenue"].value - (self.amount(quarter, "revenue") or 0),
            quarter.sales.sold if quarter.sales else {},
        )
        prices = (number for number in self._suspects.numbers if "price" in number.path)
        for number, species in zip(prices, self._suspects.config.species, strict=True):
            if units := sold.get(species.name):
                price = number.value + Fraction(round(100 * error / units), 100)
                yield from [number.as_variant(price)] if quarter.printed.figures_near(float(price * units)) else ()

    def _doubt(self, quarter: LedgerQuarter, part: str, *, has_causes: bool) -> str:
        """Say why an amount that seems wrong may be right after all. Empty if it is surely wrong."""
        if not (quarter.amounts[part].is_sure or has_causes):
            return "We may have misread it. Print the cash after it."
        if part == "wages" and self._may_be_another_staff(quarter):
            return "It depends on the staff. Print each technician’s name when they are hired or leave."
        if part == "revenue" and not (quarter.has_costs_of_its_sales or (quarter.are_sales_sure and has_causes)):
            return "We may have misread what was sold. Print the number and the revenue for each species."
        return ""

    def _may_be_another_staff(self, quarter: LedgerQuarter) -> bool:
        """Whether the wages are right for another number of technicians, and we may have miscounted them."""
        staff = self._suspects.config.staff
        paid = quarter.amounts["wages"].value / float(staff.wage or 1)
        if paid < 1 or not paid.is_integer():
            return False
        has_their_days = paid < len(quarter.decisions.staff) and quarter.printed.figures_near(paid * float(staff.days))
        return bool(has_their_days) or not quarter.decisions.is_staff_sure
