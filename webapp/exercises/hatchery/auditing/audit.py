"""Audit a whole ledger: one finding for each line of each quarter."""

from collections.abc import Iterator

from webapp.exercises.hatchery.auditing.ending import EndingAudit
from webapp.exercises.hatchery.auditing.explanation import Explanation
from webapp.exercises.hatchery.auditing.findings import Finding, money
from webapp.exercises.hatchery.auditing.revenue_and_pay import PayAudit
from webapp.exercises.hatchery.auditing.sales import SalesAudit
from webapp.exercises.hatchery.auditing.storage_and_restocking import SuppliesAudit
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.reading.ledger import PARTS, Ledger


def audit(suspects: Suspects, ledger: Ledger) -> Iterator[Finding]:
    """Yield the findings on a ledger, in the order of the rules."""
    explanation, pay = Explanation(suspects, ledger), PayAudit(suspects, ledger)
    sales = SalesAudit(suspects, ledger.quarters, list(map(explanation.opening_stocks, ledger.quarters)))
    for quarter in ledger.quarters:
        opening = money(quarter.opening.value) if quarter.opening else ""
        yield Finding(quarter.number, "", "Opening cash", "unseen", opening, opening)
        yield from sales.findings(quarter)
        yield from (pay.finding(quarter, part) for part in PARTS[:3])
        yield from SuppliesAudit(suspects.config, explanation, quarter, ledger.tolerance).findings()
        own = [quarter.amounts[it].value if it in quarter.amounts else pay.amount(quarter, it) for it in PARTS[:3]]
        yield from EndingAudit(ledger, quarter, own, explanation.own_costs(quarter)).findings()
