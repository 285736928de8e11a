"""Audit a whole ledger: one finding for each line of each quarter."""

from collections.abc import Iterator

from webapp.exercises.hatchery.auditing.ending import EndingAudit
from webapp.exercises.hatchery.auditing.explanation import Explanation
from webapp.exercises.hatchery.auditing.findings import Finding, money
from webapp.exercises.hatchery.auditing.revenue_and_pay import PayAudit
from webapp.exercises.hatchery.auditing.sales import SalesAudit
from webapp.exercises.hatchery.auditing.storage_and_restocking import SuppliesAudit
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.reading.ledger import PARTS, Ledger, LedgerQuarter


def audit(suspects: Suspects, ledger: Ledger) -> Iterator[Finding]:
    """Yield the findings on a ledger, in the order of the rules."""
    explanation, pay = Explanation(suspects, ledger), PayAudit(suspects, ledger)
    sales = SalesAudit(suspects, ledger.quarters, list(map(explanation.opening_stocks, ledger.quarters)))
    for quarter in ledger.quarters:
        opening = money(quarter.opening.value) if quarter.opening else ""
        yield Finding(quarter.number, "", "Opening cash", "unseen", opening, opening)
        yield from sales.findings(quarter)
        amounts = [pay.finding(quarter, part) for part in PARTS[:3]]
        amounts += SuppliesAudit(suspects.config, explanation, quarter, ledger.tolerance).findings()
        yield from map(_unless_explained, amounts) if _seems_misread(quarter) else amounts
        own = [quarter.amounts[it].value if it in quarter.amounts else pay.amount(quarter, it) for it in PARTS[:3]]
        yield from EndingAudit(ledger, quarter, own, explanation.own_costs(quarter)).findings()


def _seems_misread(quarter: LedgerQuarter) -> bool:
    """Whether a quarter as we read it is unlike any program's: a payment brings money in, or the sales are a guess."""
    is_absurd = any(each.value < 0 and not each.line for each in quarter.amounts.values())
    return is_absurd or quarter.are_sales_far_fetched or not (quarter.are_sales_sure or quarter.adds_up)


def _unless_explained(finding: Finding) -> Finding:
    """Make a wrong line unclear, unless a known mistake gives it."""
    if finding.status != "wrong" or finding.causes:
        return finding
    return finding._replace(status="unclear", remark="We may have misread this quarter. Print one amount to a line.")
