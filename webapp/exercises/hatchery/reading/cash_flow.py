"""Follow one quarter's cash from its opening to its closing, to learn what the program really paid."""

from collections.abc import Iterator, Sequence
from math import copysign

from webapp.exercises.hatchery.reading.amounts_printed import has_pence, is_near
from webapp.exercises.hatchery.reading.expectations import Expectations
from webapp.exercises.hatchery.reading.ledger import PARTS, SMALL_CHANGE, Amount, Corrections, LedgerQuarter
from webapp.exercises.hatchery.reading.lines import Figure
from webapp.exercises.hatchery.reading.money import MoneyReader, Split


class CashFlow:
    """Fills in the amounts of a quarter whose sales have been chosen.

    `cash` has its cash figures, without the opening cash. `bought_at` is the line where the supplier is chosen, or None
    if nothing is said about restocking.
    """

    def __init__(
        self,
        quarter: LedgerQuarter,
        expected: Expectations,
        corrections: Corrections,
        cash: Sequence[Figure],
        bought_at: int | None,
        tolerance: float,
    ) -> None:
        self._quarter, self._cash, self._bought_at, self._tolerance = quarter, cash, bought_at, tolerance
        self._guesses, self._is_closing_corrected = expected.guesses(quarter.sales), "cash" in corrections.amounts
        self._right_bills = list(map(sum, self._guesses["restocking"].right))
        self._lowest_bill = min(self._right_bills, default=0)
        self._reader = MoneyReader(quarter, self._guesses, corrections.amounts, expected.full_storage, tolerance)

    def fill_in(self) -> None:
        """Find the quarter's amounts: from its cash where possible, and otherwise as they are printed."""
        quarter, split = self._quarter, None
        if quarter.opening and not self._is_closing_corrected:
            opening = quarter.opening.value
            quarter.closing = self._closing_that_adds_up(opening) or quarter.closing or self._unnamed_closing(opening)
        if quarter.opening and quarter.closing:
            split = self._split(quarter.opening.value, quarter.closing)
        amounts = quarter.amounts = dict(split.amounts) if split else {}
        has_tried_to_restock = self._bought_at and (quarter.decisions.supplier_line or quarter.cannot_restock)
        missing = [
            *(() if split else PARTS[:4]),
            *(PARTS[4:] if has_tried_to_restock and not quarter.has_restocked else ()),
        ]
        amounts |= {part: amount for part in missing if (amount := self._reader.as_printed(part))}
        if quarter.follows_a_shortfall or quarter.are_sales_far_fetched:
            amounts |= {part: amounts[part]._replace(is_sure=False) for part in PARTS[3:] if part in amounts}
        if "revenue" in amounts and any(
            is_near(amounts["revenue"].value, sum(it)) for it in self._guesses["revenue"].right
        ):
            quarter.are_sales_sure = True

    def _closing_that_adds_up(self, opening: float) -> Amount | None:
        """Find the figure that the likeliest amounts lead to, if the words have pointed to another closing cash."""
        quarter, ends, tolerance = self._quarter, list[float](), self._tolerance
        closing = quarter.closing.value if quarter.closing else float("nan")
        for before, after in self._reader.likely_balances(opening):
            if quarter.stops_paying and after - tolerance <= closing <= before + tolerance:
                return None  # it may have bought a part
            ends += [before] if before < 0 else [after]
            ends += [before] if after < 0 <= before and quarter.stops_paying else []
        if any(is_near(closing, each, tolerance) for each in ends):
            return None
        for end in ends:
            figures = [each for each in quarter.printed.figures_near(end) if each.line >= quarter.printed.sales_end]
            if figures and (has_pence(end) or end < 0) and abs(end) >= SMALL_CHANGE:
                return Amount(copysign(figures[-1].value, end), figures[-1].line)
        return None

    def _unnamed_closing(self, opening: float) -> Amount | None:
        """Find a closing cash that no word points to: the last figure that some amounts lead to exactly."""
        for figure in self._quarter.printed.possible_balances():
            ways = (True, False) if self._quarter.stops_paying else (True,)
            if any(self._reader.split(opening, figure.signed, has_restocked=it, only_exact=True) for it in ways):
                return Amount(figure.signed, figure.line)
        return None

    def _split(self, opening: float, closing: Amount) -> Split | None:
        """Split the change in the cash into its parts, and note how far the closing cash has got."""
        quarter, bought_at = self._quarter, self._bought_at
        may_have_restocked = not (closing.line and bought_at and closing.line < bought_at)
        if whole := self._split_exactly(opening, closing.value):
            quarter.adds_up = quarter.has_restocked = True
            quarter.cannot_restock &= closing.value < 0
            return whole
        stops = quarter.stops_paying or not may_have_restocked
        may_have_given_up = quarter.may_give_up and 0 <= closing.value < self._lowest_bill
        for cash, only_exact in self._cash_before_restocking(closing.value, may_be_closing=stops or may_have_given_up):
            if split := self._reader.split(opening, cash, has_restocked=False, only_exact=only_exact):
                return None if self._stops_before_storage(split) else self._with_bill(split, cash, closing.value, stops)
        is_in_debt_for_the_bill = closing.value < 0 and bought_at and may_have_restocked
        if (is_in_debt_for_the_bill or not stops) and (
            split := self._reader.split(opening, closing.value, has_restocked=True)
        ):
            quarter.adds_up = quarter.has_restocked = True
            quarter.supplies = split.supplies if not split.is_exact or len(split.amounts) < len(PARTS) else None
            return split
        return None

    def _split_exactly(self, opening: float, closing: float) -> Split | None:
        """Split the whole change without a gap, if that shows every part and a whole bill."""
        quarter, reader = self._quarter, self._reader
        if quarter.stops_paying and reader.split(opening, closing, has_restocked=False, only_exact=True):
            return None
        whole = reader.split(opening, closing, has_restocked=True, only_exact=True)
        if not whole or len(whole.amounts) < len(PARTS) or (bill := whole.amounts["restocking"].value) <= 0:
            return None
        may_be_a_part = quarter.cannot_restock or 0 <= closing < SMALL_CHANGE
        return whole if not may_be_a_part or any(is_near(bill, each) for each in self._right_bills) else None

    def _stops_before_storage(self, split: Split) -> bool:
        """Whether a split only lacks the storage because the program was bankrupt before it came to that."""
        is_missing = "storage" in split.amounts and split.amounts["storage"].value == 0
        return bool(is_missing and self._quarter.bankruptcy_line and not self._quarter.printed.last_line("storage"))

    def _with_bill(self, split: Split, before: float, closing: float, stops: bool) -> Split:
        """Add the bill to a split of the cash `before` restocking, if what was spent after that is the whole bill."""
        quarter, spent = self._quarter, before - closing
        found, has_spent_all = quarter.printed.find(spent, "restocking"), closing < SMALL_CHANGE
        is_short = 0 <= closing <= before < self._lowest_bill
        if not stops and is_short and (quarter.may_give_up or has_spent_all):
            stops = quarter.cannot_restock = is_near(spent, 0) or has_spent_all or not found
        quarter.has_restocked = (closing < 0 <= before) if stops else not (is_near(spent, 0) and before < 0)
        quarter.adds_up = quarter.has_restocked or is_near(spent, 0)
        if not quarter.has_restocked:
            return split
        bill = Amount(spent, found and found.line, "printed" if found else "cash", is_sure=not stops)
        return split._replace(amounts=split.amounts | {"restocking": bill})

    def _cash_before_restocking(self, closing: float, *, may_be_closing: bool) -> Iterator[tuple[float, bool]]:
        """Yield the figures that may be the cash just before restocking, each with whether it must add up exactly."""
        printed, bought_at = self._quarter.printed, self._bought_at
        stored_at = printed.last_line("storage", before=bought_at)
        between = [each for each in self._cash if max(stored_at, printed.sales_end) <= each.line <= (bought_at or 0)]
        # Storage is the first cost with pence, so such a figure comes after it even if it is not printed.
        earlier = [each.signed for each in between if stored_at or has_pence(each.value)]
        if may_be_closing:
            yield closing, True
        if earlier:
            yield earlier[-1], True
            yield earlier[-1], False
        if may_be_closing and bought_at is None:
            yield closing, False
