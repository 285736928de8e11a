"""Audit a whole ledger: one finding for each line of each quarter."""

from collections.abc import Iterator

from webapp.exercises.hatchery.auditing.ending import EndingAudit
from webapp.exercises.hatchery.auditing.findings import Finding
from webapp.exercises.hatchery.auditing.revenue_and_pay import PayAudit
from webapp.exercises.hatchery.auditing.sales import SalesAudit
from webapp.exercises.hatchery.auditing.storage_and_restocking import SuppliesAudit
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.reading.ledger import PARTS, Ledger


def audit(suspects: Suspects, ledger: Ledger) -> Iterator[Finding]:
    """Yield the findings on a ledger, in the order of the rules."""
    supplies, pay = SuppliesAudit(suspects, ledger), PayAudit(suspects, ledger)
    sales = SalesAudit(suspects, ledger.quarters, [supplies.opening_stocks(each) for each in ledger.quarters])
    for quarter in ledger.quarters:
        yield (
            Finding(quarter.number, "", "Opening cash", "unseen")
            .with_amounts(quarter.opening, quarter.opening and quarter.opening.value)
            ._replace(is_from_cash=False)
        )
        yield from sales.findings(quarter)
        yield from (pay.finding(quarter, part) for part in PARTS[:3])
        yield from supplies.findings(quarter)
        own = [
            quarter.amounts[part].value if part in quarter.amounts else pay.amount(quarter, part) for part in PARTS[:3]
        ]
        yield from EndingAudit(ledger, quarter, own, supplies.own_costs(quarter)).findings()
