"""Judge each quarter's closing cash, and whether the program goes on or is bankrupt when its own cash says so."""

from collections.abc import Iterator, Sequence

from webapp.checking.mistakes import Mistake
from webapp.exercises.hatchery.auditing.findings import Finding, money
from webapp.exercises.hatchery.mistakes import MISTAKES, STOPS_EARLY
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import Ledger, LedgerQuarter
from webapp.formats.words import count

_GOES_ON, _BANKRUPT = "goes on", "bankrupt"


def ending_findings(
    ledger: Ledger, quarter: LedgerQuarter, parts: Sequence[float | None], supplies: Sequence[tuple[float, float]]
) -> Iterator[Finding]:
    """Yield the findings on a quarter's closing cash and on its end.

    `parts` has its revenue, wages and fixed cost: the program's own, or else the right ones. `supplies` has each
    storage and bill that it may have calculated.
    """
    storage, bill = quarter.amounts.get("storage"), quarter.amounts.get("restocking")
    supplies = [
        (storage.value if storage and storage.is_sure else its_storage, bill.value if bill and (bill.is_sure or quarter.cannot_restock and not supplies) else its_bill)
        for its_storage, its_bill in supplies or ([(storage.value, bill.value if bill else 0)] if storage else [])
    ]
    revenue, wages, fixed_cost = parts
    ends = []
    if quarter.opening and revenue is not None and wages is not None and fixed_cost is not None:
        after_pay = quarter.opening.value + revenue - wages - fixed_cost
        ends = [(after_pay - its_storage, after_pay - its_storage - its_bill) for its_storage, its_bill in supplies]
        steps = [quarter.opening.value + revenue, after_pay + fixed_cost, after_pay + wages, after_pay]
        steps += [steps[0] - wages * paid / len(quarter.decisions.staff) for paid in range(len(quarter.decisions.staff))] if quarter.decisions.staff else []
    else:
        steps = []
    cash = _cash_finding(ledger, quarter, ends, steps)
    yield cash
    yield _end_finding(ledger, quarter, ends if cash.status != "unclear" or not quarter.closing else [])


def _cause(mistake: Mistake) -> tuple:
    return (mistake.make_variant(),)


def _cash_finding(ledger: Ledger, quarter: LedgerQuarter, ends: list[tuple[float, float]], steps: list[float]) -> Finding:
    """Judge whether the closing cash follows from the lines above it. `ends` has the cash before and after restocking."""
    closing, stops = quarter.closing, quarter.bankruptcy_line or quarter.cannot_restock
    right = (ends[0][0] if ends[0][0] < 0 else ends[0][1]) if ends else None
    finding = Finding(quarter.number, "", "Closing cash", "right").with_amounts(closing, right)
    if not closing:
        remark = "" if stops else "Print the cash at the end of each quarter."
        return finding._replace(status="unseen" if stops else "unclear", remark=remark)
    if quarter.adds_up:
        return finding._replace(right=finding.yours)
    for before, after in ends:
        is_partly_restocked = after < 0 <= before and after - ledger.tolerance <= closing.value <= before + ledger.tolerance
        if is_partly_restocked or is_near(closing.value, before if before < 0 else after, ledger.tolerance):
            return finding._replace(right=finding.yours)
    if quarter.bankruptcy_line and any(is_near(closing.value, each) for each in steps):
        if closing.value >= 0 and (closing.line or 0) < quarter.bankruptcy_line:
            return finding._replace(status="unseen", yours="", line=None)  # it is the cash on the way
        if ends and ends[0][0] < 0:
            return finding._replace(aspect="ending", status="wrong", causes=_cause(MISTAKES["bankrupt-too-soon"]))
    if ends and quarter.are_sales_sure and quarter.decisions.is_staff_sure and quarter.opening and quarter.opening.is_sure:
        return finding._replace(status="wrong", remark="It doesn’t follow from the lines above. Print the cash after each payment.")
    return finding._replace(status="unclear", remark="We can’t tell how it came about. Print each payment, and the cash after it.")


def _end_finding(ledger: Ledger, quarter: LedgerQuarter, ends: list[tuple[float, float]]) -> Finding:
    is_last, closing = quarter is ledger.quarters[-1], quarter.closing
    is_early = ledger.quarters_asked is not None and quarter.number < ledger.quarters_asked
    is_in_debt = bool(closing and closing.value < 0)
    could_not = {after < -ledger.tolerance for _, after in ends}
    if quarter.has_restocked and closing:
        could_not = {is_in_debt}
    elif is_in_debt:
        could_not = {True}
    yours = _BANKRUPT if quarter.bankruptcy_line else "stops" if is_last else _GOES_ON
    finding = Finding(quarter.number, "ending", "The end of the quarter", "right", yours, yours, quarter.bankruptcy_line)
    if len(could_not) != 1:
        return finding._replace(status="unclear", right="", remark="It depends on the cash, which is not known.")
    if could_not == {True}:
        if quarter.bankruptcy_line or (is_last and (is_early or (quarter.cannot_restock and ledger.quarters_asked is None))):
            return finding
        is_before_restocking = all(before < 0 for before, _ in ends) and bool(ends)
        cause = MISTAKES["never-bankrupt" if is_before_restocking else "goes-on-unpaid"]
        return finding._replace(status="wrong", right=_BANKRUPT, causes=_cause(cause))
    if quarter.bankruptcy_line:
        left = closing.value if closing and quarter.has_restocked else min(after for _, after in ends)
        return finding._replace(status="wrong", right=_GOES_ON, remark=f"It can pay for everything, with {money(left)} left.")
    if is_last and is_early:
        remark = f"It was asked for {count(ledger.quarters_asked or 0, 'quarter')}."
        return finding._replace(status="wrong", right=_GOES_ON, remark=remark, causes=_cause(STOPS_EARLY))
    return finding
