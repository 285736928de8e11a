"""Judge each quarter's storage and restocking, on the stocks that the program itself had."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.exercises.hatchery.auditing.explanation import Explanation, seen_in
from webapp.exercises.hatchery.auditing.findings import Finding
from webapp.exercises.hatchery.auditing.stories import Seen, Story
from webapp.exercises.hatchery.auditing.suspects import likeliest
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.model import Stocks
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import Amount, LedgerQuarter
from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Config

_PRINT_STOCK = "Print what is left of each supply after the sales, and again after the losses."
_PRINT_BOTH = "The cash shows only storage and restocking together. Print the cost of each."


class _Lines(NamedTuple):
    """A quarter's lines about supplies. One about a stock is unseen unless it is wrong."""

    opening: Finding
    left: Finding
    storage: Finding
    kept: Finding
    bill: Finding


class SuppliesAudit:
    """Judges one quarter's lines about supplies."""

    def __init__(self, config: Config, explanation: Explanation, quarter: LedgerQuarter, tolerance: float) -> None:
        self._config, self._explanation, self._quarter, self._tolerance = config, explanation, quarter, tolerance
        self._stories, self._index = explanation.stories, quarter.number - 1

    def findings(self) -> list[Finding]:
        """Judge the lines by each story that was found. A line on which the stories disagree is unclear."""
        if self._quarter not in self._explanation.quarters:
            return list(map(self._unjudged, ("storage", "restocking")))
        versions = list(map(self._lines, self._explanation.found))
        lines = _Lines(*map(_merged, zip(*versions, strict=True)))
        is_either_wrong = all("wrong" in (each.kept.status, each.bill.status) for each in versions)
        if is_either_wrong and lines.kept.status == lines.bill.status == "unclear":
            remark, causes = (
                f"Either the losses or the bill is wrong. {_PRINT_STOCK}",
                lines.kept.causes + lines.bill.causes,
            )
            bill = lines.bill._replace(status="wrong", causes=causes, remark=remark)
            lines = lines._replace(kept=lines.kept._replace(status="unseen"), bill=bill)
        shown = [each for each in lines if each.status != "unseen" or each in (lines.storage, lines.bill)]
        return [*shown, *self._finding_on_both(shown)]

    def _unjudged(self, part: str) -> Finding:
        remark = "It can’t be judged, as the stock that it depends on is not known."
        finding = Finding(self._quarter.number, part, part.title(), "unclear", remark=remark)
        return finding.with_amounts(self._quarter.amounts.get(part), None)

    def _finding_on_both(self, others: list[Finding]) -> Iterator[Finding]:
        """If the costs are surely wrong, but no one line is, yield a finding on their sum."""
        quarter, index, sure = self._quarter, self._index, seen_in(self._quarter)
        is_right = self._stories.gives(Story(), [*[Seen()] * index, sure])
        if is_right or quarter.follows_a_shortfall or any(each.status == "wrong" for each in others):
            return
        storage, bill = self._stories.storage(Story(), index), self._stories.bills(Story(), index)[0]
        yours = sure.both
        if yours is None:
            yours = (storage if sure.storage is None else sure.storage) + (bill if sure.bill is None else sure.bill)
        finding = Finding(quarter.number, "", "Storage and restocking", "wrong", suspected=("storage", "restocking"))
        yield finding.with_amounts(Amount(yours, None, "cash"), storage + bill)._replace(
            remark=_PRINT_STOCK if sure.both is None else _PRINT_BOTH,
            causes=likeliest([cause for each in others for cause in each.causes]),
        )

    def _lines(self, story: Story) -> _Lines:
        """Judge the lines, if this story is the true one."""
        stories, index, number = self._stories, self._index, self._quarter.number
        own, fair, (storage, bill) = (
            stories.stocks(story, index),
            story._replace(storage=(), bill=()),
            self._amounts(story),
        )

        def stock(aspect: str, label: str, step: str, moment: str) -> Finding:
            right = stories.stocks(story._replace(**{step: ()}), index)
            finding = Finding(number, aspect, label, "wrong", causes=getattr(story, step))
            return self._stock_finding(finding, getattr(own, moment), getattr(right, moment))

        kept = stock("restocking", "Left after the losses", "loss", "kept")
        storage_line = Finding(number, "storage", "Storage", "right", causes=story.storage)
        bill_line = Finding(number, "restocking", "Restocking", "right", causes=story.bill)
        return _Lines(
            stock("restocking", "Opening stock", "opening", "opening"),
            stock("sales", "Left after the sales", "use", "left"),
            self._cost_finding(storage_line, storage, [stories.storage(fair, index)], [stories.storage(story, index)]),
            kept if self._quarter.reaches_the_losses else kept._replace(status="unseen"),
            self._cost_finding(bill_line, bill, stories.bills(fair, index), stories.bills(story, index)),
        )

    def _amounts(self, story: Story) -> tuple[Amount | None, Amount | None]:
        """The program's storage and bill. Where the cash shows only their sum, a story that gives it splits that."""
        both, (storage, bill) = self._quarter.supplies, map(self._quarter.amounts.get, ("storage", "restocking"))
        if both is None or not self._stories.gives(story, [*[Seen()] * self._index, Seen(both=both)]):
            return storage, bill
        value = self._stories.storage(story, self._index)
        if not (storage and is_near(storage.value, value)):
            storage, bill = Amount(value, None, "cash"), None
        return storage, bill or Amount(both - value, None, "cash")

    def _stock_finding(self, finding: Finding, own: Stocks, right: Stocks) -> Finding:
        """Show the supplies whose stock is not the right one, with the amount in each warehouse."""
        if not (wrong := [each for each in self._config.supplies if own[each.name] != right[each.name]]):
            return finding._replace(status="unseen", causes=())

        def in_words(stocks: Stocks) -> str:
            amounts = (" + ".join(quantity(each) or "0" for each in stocks[supply.name]) for supply in wrong)
            return "; ".join(f"{it.name.lower()} {its} {it.unit}" for it, its in zip(wrong, amounts, strict=True))

        remark = "Each sum is the main warehouse + the auxiliary one. Yours is the stock that fits your figures."
        return finding._replace(yours=in_words(own), right=in_words(right), remark=remark)

    def _cost_finding(self, finding: Finding, yours: Amount | None, right: list[float], told: list[float]) -> Finding:
        """Judge a cost. `right` has the right amounts for the program's own stocks, and `told` the story's amounts."""
        if not yours:
            return self._missing(finding.with_amounts(None, right[0])._replace(causes=()))
        nearest = min(right, key=lambda each: abs(each - yours.value))
        explained = finding.with_amounts(yours, nearest)
        finding = explained._replace(causes=())
        if is_near(nearest, yours.value, self._tolerance):
            return finding
        closing = self._quarter.closing
        if finding.aspect == "restocking" and is_near(yours.value, 0) and closing and 0 <= closing.value < nearest:
            causes = (*explained.causes, MISTAKES["goes-on-unpaid"].make_variant())
            remark = "Either it never pays for restocking, or it skips a restocking that it can’t pay for."
            return finding._replace(
                status="wrong", aspect="", suspected=("restocking", "ending"), causes=causes, remark=remark
            )
        if any(is_near(each, yours.value, self._tolerance) for each in told):
            return explained._replace(status="wrong")
        if not yours.is_sure and finding.aspect == "restocking" and self._prints_an_item_of_the_bill():
            return finding._replace(status="unseen", yours="", line=None)  # it has stopped in the middle of buying
        remark = f"It may come from a wrong stock. {_PRINT_STOCK}"
        if not yours.is_sure or self._is_oversold():
            return finding._replace(status="unclear", remark=remark)
        if self._explanation.knows_what_is_left(self._quarter):
            return finding._replace(status="wrong")
        return finding._replace(status="wrong", aspect="", suspected=("sales", "storage", "restocking"), remark=remark)

    def _missing(self, finding: Finding) -> Finding:
        """Say what to print for a cost that is not known, unless the program needn't have got as far as that."""
        quarter = self._quarter
        if quarter.supplies is not None:
            return finding._replace(status="unclear", remark=_PRINT_BOTH)
        if quarter.stops_paying or (quarter.closing and quarter.closing.value < 0):
            return finding._replace(status="unseen")
        remark = f"Print the cost of {finding.label.lower()}, and the cash after it."
        return finding._replace(status="unclear", remark=remark)

    def _prints_an_item_of_the_bill(self) -> bool:
        """Whether the right cost of some supply is printed, for one warehouse or for both."""
        for _, items in self._explanation.own_costs(self._quarter):
            by_supply = map(sum, zip(items[::2], items[1::2], strict=False))
            figures = (it for cost in (*items, *by_supply) if cost for it in self._quarter.printed.figures_near(cost))
            if any(each.has_currency or "." in each.digits for each in figures):
                return True
        return False

    def _is_oversold(self) -> bool:
        """Whether the sales need more of a supply than there is. What a program has left then is anybody's guess."""
        sold, species = self._quarter.sales.sold if self._quarter.sales else {}, self._config.species
        used = (
            (it, sum(each.needs[it.name] * sold.get(each.name, 0) for each in species)) for it in self._config.supplies
        )
        return any(amount > supply.capacity for supply, amount in used)


def _merged(versions: Sequence[Finding]) -> Finding:
    """Join the findings that several stories give for one line."""
    first = next((each for each in versions if each.status == "wrong"), versions[0])
    first = first._replace(causes=likeliest([cause for each in versions for cause in each.causes]))
    if all(each.status == first.status for each in versions):
        return first
    return first._replace(status="unclear", remark=f"This or another line is wrong. {_PRINT_STOCK}")
