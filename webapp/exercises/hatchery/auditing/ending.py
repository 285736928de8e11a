"""Judge each quarter's closing cash, and whether the program goes on or is bankrupt when its own cash says so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.checking.mistakes import Variants
from webapp.exercises.hatchery.auditing.explanation import OwnCosts
from webapp.exercises.hatchery.auditing.findings import Finding, money
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.reading.amounts_printed import has_pence, is_near
from webapp.exercises.hatchery.reading.ledger import PARTS, SMALL_CHANGE, Amount, Ledger, LedgerQuarter
from webapp.formats.words import count

_GOES_ON, _BANKRUPT = "goes on", "bankrupt"


class _Way(NamedTuple):
    """One way in which a quarter's cash may have gone: the cash before restocking, and the items of the bill."""

    before: float
    bill: list[float]

    @property
    def after(self) -> float:
        """The cash after all that is due."""
        return self.before if self.before < 0 else self.before - sum(self.bill)


class EndingAudit:
    """Judges the end of one quarter.

    `parts` has its revenue, wages and fixed cost: the program's own, or else the right ones. `costs` has each storage
    and bill that it may have calculated.
    """

    def __init__(
        self, ledger: Ledger, quarter: LedgerQuarter, parts: Sequence[float | None], costs: Sequence[OwnCosts]
    ) -> None:
        self._ledger, self._quarter = ledger, quarter
        self._ways: list[_Way] = []
        self._steps: list[float] = []  # the balances on the way, before storage is paid
        revenue, wages, fixed_cost = parts
        if quarter.opening and revenue is not None and wages is not None and fixed_cost is not None:
            after_sales, hired = quarter.opening.value + revenue, len(quarter.decisions.staff) or 1
            self._steps = [after_sales - wages * paid / hired for paid in range(hired + 1)]
            self._steps += [after_sales - fixed_cost, after_sales - wages - fixed_cost]
            if (quarter.are_sales_sure and quarter.opening.is_sure) or quarter.adds_up:
                self._ways = list(self._possible_ways(self._steps[-1], costs))

    def findings(self) -> Iterator[Finding]:
        """Yield the findings on the closing cash and on the end of the quarter."""
        yield (cash := self._cash_finding())
        yield self._end_finding(self._ways if cash.status != "unclear" or not self._quarter.closing else [])

    def _possible_ways(self, after_pay: float, costs: Sequence[OwnCosts]) -> Iterator[_Way]:
        """An amount that is sure counts before the one that the program's mistakes would give."""
        storage, bill = map(self._quarter.amounts.get, ("storage", "restocking"))
        for own in costs or ([OwnCosts(storage.value, [bill.value] if bill else [])] if storage else []):
            is_other_bill = bill and bill.is_sure and not is_near(bill.value, sum(own.bill))
            before = after_pay - (storage.value if storage and storage.is_sure else own.storage)
            yield _Way(before, [bill.value] if bill and is_other_bill else own.bill)

    def _cash_finding(self) -> Finding:
        """Judge whether the closing cash follows from the lines above it."""
        quarter, closing, ways = self._quarter, self._quarter.closing, self._ways
        finding = Finding(quarter.number, "", "Closing cash", "right").with_amounts(
            closing, ways[0].after if ways else None
        )
        if not closing:
            remark = "" if quarter.stops_paying else "Print the cash at the end of each quarter."
            return finding._replace(status="unclear" if remark else "unseen", remark=remark)
        bill = quarter.amounts.get("restocking")
        if quarter.has_restocked and quarter.bankruptcy_line and bill and bill.line and closing.value + bill.value < -1:
            remark = "It is bankrupt after the payments, so it must not go on to restock."
            before = money(closing.value + bill.value)
            return finding._replace(aspect="ending", status="wrong", right=before, remark=remark)
        if self._may_restock_in_debt(closing):
            remark = "A larger debt follows it, as if the program restocked. Print the closing cash last."
            return finding._replace(status="unclear", remark=remark)
        if quarter.adds_up or any(self._may_leave(way, closing.value) for way in ways):
            return finding._replace(right=finding.yours)
        is_a_step = any(is_near(closing.value, each) for each in self._steps)
        if quarter.bankruptcy_line and is_a_step:
            if closing.value >= 0 and (closing.line or 0) < quarter.bankruptcy_line:
                return finding._replace(status="unseen", yours="", line=None)  # it is only the cash on the way
            if ways and ways[0].before < 0:
                return finding._replace(aspect="ending", status="wrong", causes=_cause("bankrupt-too-soon"))
        is_before_a_payment = is_a_step and (closing.line or 0) < quarter.printed.last_line("storage")
        if is_before_a_payment or not (
            ways
            and quarter.are_sales_sure
            and quarter.decisions.is_staff_sure
            and quarter.opening
            and quarter.opening.is_sure
        ):
            remark = "We can’t tell how it came about. Print each payment, and the cash after it."
            return finding._replace(status="unclear", remark=remark)
        if ways[0].after < closing.value < ways[0].before and quarter.stops_paying:
            if quarter.follows_a_shortfall:
                return finding._replace(right=finding.yours)
            remark = "No part of the right bill leaves this much."
            aspect = "restocking" if "storage" in quarter.amounts else ""
            return finding._replace(
                status="wrong",
                aspect=aspect,
                suspected=("storage", "restocking"),
                right=money(ways[0].before),
                remark=remark,
            )
        remark = "It doesn’t follow from the lines above. Print the cash after each payment."
        return finding._replace(status="wrong", remark=remark)

    def _may_restock_in_debt(self, closing: Amount) -> bool:
        """Whether the right debt, which we took for the closing cash, is followed by the debt after a restocking."""
        return any(
            figure.signed < 0 and has_pence(figure.value) and figure.line > (closing.line or 0)
            for way in self._ways
            if way.before < 0 and is_near(closing.value, way.before) and not is_near(sum(way.bill), 0)
            for figure in self._quarter.printed.figures_near(way.before - sum(way.bill))
        )

    def _may_leave(self, way: _Way, cash: float) -> bool:
        """Whether a right program may end with this cash. If it can't pay the bill, it may buy any of its items."""
        if way.before < 0 or way.after >= 0:
            return is_near(cash, way.after, self._ledger.tolerance)
        balances = [way.before]
        for item in way.bill:
            balances += [each - item for each in balances]
        return 0 <= cash < SMALL_CHANGE or any(is_near(cash, each, self._ledger.tolerance) for each in balances)

    def _shows_each_payment(self) -> bool:
        """Whether the revenue and the payments before restocking are all surely known."""
        return all(part in self._quarter.amounts and self._quarter.amounts[part].is_sure for part in PARTS[:4])

    def _end_finding(self, ways: list[_Way]) -> Finding:
        """Judge whether the program goes on, stops or is bankrupt."""
        ledger, quarter, closing = self._ledger, self._quarter, self._quarter.closing
        is_last, is_early = quarter is ledger.quarters[-1], quarter.number < (ledger.quarters_asked or 0)
        yours = _BANKRUPT if quarter.bankruptcy_line else "stops" if is_last else _GOES_ON
        finding = Finding(
            quarter.number, "ending", "The end of the quarter", "right", yours, yours, quarter.bankruptcy_line
        )
        ends = (
            [closing.value] if closing and (quarter.has_restocked or closing.value < 0) else [way.after for way in ways]
        )
        if len(cannot_pay := {each < -ledger.tolerance for each in ends}) != 1:
            return finding._replace(status="unclear", right="", remark="It depends on the cash, which is not known.")
        if cannot_pay == {True}:
            if quarter.bankruptcy_line or (is_last and is_early):
                return finding
            if is_last and quarter.may_give_up:
                return finding._replace(status="unclear", right=_BANKRUPT, remark="If it is bankrupt, print that word.")
            code = "never-bankrupt" if ways and all(way.before < 0 for way in ways) else "goes-on-unpaid"
            return finding._replace(status="wrong", right=_BANKRUPT, causes=_cause(code))
        if quarter.bankruptcy_line and not (quarter.adds_up or self._shows_each_payment()):
            return finding._replace(status="unclear", right="", remark="Print each payment, and the cash after it.")
        if quarter.bankruptcy_line:
            remark = f"It can pay for everything, with {money(min(ends))} left."
            return finding._replace(status="wrong", right=_GOES_ON, remark=remark)
        if is_last and is_early:
            remark = f"It was asked for {count(ledger.quarters_asked or 0, 'quarter')}."
            return finding._replace(status="wrong", right=_GOES_ON, remark=remark, causes=_cause("stops-early"))
        return finding


def _cause(code: str) -> Variants:
    """The mistake with this code as a cause, in no particular form."""
    return (MISTAKES[code].make_variant(),)
