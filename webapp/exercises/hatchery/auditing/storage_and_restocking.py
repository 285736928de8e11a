"""Judge each quarter's storage and restocking, on the stocks that the program itself had."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from webapp.checking.mistakes import Variants
from webapp.exercises.hatchery.auditing.findings import Finding, Status
from webapp.exercises.hatchery.auditing.supplies import Seen, Stories, Story
from webapp.exercises.hatchery.auditing.suspects import Suspects, likeliest
from webapp.exercises.hatchery.model import Stocks
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import Amount, Ledger, LedgerQuarter
from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.rules import total

_MAX_STORIES = 12
_SMALL_NUMBER = 30  # any console has most whole numbers up to this
_PRINT_STOCK = "Print what is left of each supply after the sales, and again after the losses."
_PRINT_BOTH = "The cash shows only storage and restocking together. Print the cost of each."


class OwnCosts(NamedTuple):
    """A quarter's storage, and the items of its bill for restocking."""

    storage: float
    bill: list[float]


class SuppliesAudit:
    """Finds the stories that explain a ledger's costs, or as much of them as can be explained."""

    def __init__(self, suspects: Suspects, ledger: Ledger) -> None:
        self._suspects, self._ledger = suspects, ledger
        self._quarters = list(takewhile(lambda each: each.sales and each.are_sales_sure, ledger.quarters))
        self._stories = Stories(suspects, self._quarters, ledger.tolerance)
        # The quarters in which the stories are sure to have the program's own stocks after its sales.
        self._left_known_in = {quarter.number for quarter in self._quarters}
        self.stories = self._explain()[:_MAX_STORIES]

    def opening_stocks(self, quarter: LedgerQuarter) -> Stocks | None:
        """The stocks that the program had at the start of a quarter. None if they can't be told."""
        if (
            quarter not in self._quarters
            or quarter.number not in {1, *self._left_known_in}
            or quarter.follows_a_shortfall
        ):
            return None
        first, *others = (self._stories.stocks(story, quarter.number - 1).opening for story in self.stories)
        return first if all(each == first for each in others) else None

    def own_costs(self, quarter: LedgerQuarter) -> list[OwnCosts]:
        """List the costs that the program may have calculated in a quarter, with its own mistakes."""
        index, stories = quarter.number - 1, self._stories
        return [
            OwnCosts(stories.storage(story, index), items)
            for story in (self.stories if quarter in self._quarters else ())
            for items in stories.bill_items(story, index)
        ]

    def _explain(self) -> list[Story]:
        """Explain all amounts if possible. Failing that, trust fewer of them, and then explain one cost alone."""
        stories, quarters = self._stories, self._quarters
        printed, sure = [_seen(each, even_unsure=True) for each in quarters], [_seen(each) for each in quarters]
        sums = [
            Seen(both=each.supplies) if each.supplies is not None else seen
            for each, seen in zip(quarters, sure, strict=True)
        ]
        for seen in dict.fromkeys(map(tuple, (printed, sure, sums))):
            if found := self._not_disproved(stories.explain(seen)):
                return (self._shown_by_stocks(seen) if found == [Story()] else []) or found
        for seen in ([Seen(each.storage) for each in sure], [Seen(bill=each.bill) for each in sure]):
            found = self._not_disproved(stories.explain(seen)) if any(each != Seen() for each in seen) else []
            if found and (stories.count_wrong_amounts(seen) != 1 or sum(each != Seen() for each in seen) > 1):
                self._left_known_in = {number for number, each in enumerate(seen, 1) if each != Seen()}
                return found
        self._left_known_in = set()
        return [Story()]

    def _not_disproved(self, stories: list[Story]) -> list[Story]:
        """Drop each story in which the sales use the wrong supplies, if the console prints the right stocks instead."""
        return [it for it in stories if not (it.use and self._is_printed_instead(it._replace(use=()), it))]

    def _shown_by_stocks(self, seen: Sequence[Seen]) -> list[Story]:
        """Find the mistakes in the stocks that change no cost in this run, but show in the stocks that are printed."""
        listed = self._suspects.listed
        stories = [*(Story(use=(each,)) for each in listed["use"]), *(Story(loss=(each,)) for each in listed["loss"])]
        return [each for each in stories if self._is_printed_instead(each, Story()) and self._stories.gives(each, seen)]

    def _is_printed_instead(self, story: Story, other: Story) -> bool:
        """Whether the console has quantities that only one story gives, and none that only the other gives."""
        ours, theirs = self._telling_quantities(story, other), self._telling_quantities(other, story)
        shown = [value for quarter, value in ours if _has_stock(quarter, value)]
        return len(shown) >= max(2, len(ours) / 3) and not any(_has_stock(*each) for each in theirs)

    def _telling_quantities(self, story: Story, other: Story) -> list[tuple[LedgerQuarter, float]]:
        """List the stocks in the first quarters that one story gives and another doesn't, if chance wouldn't either."""
        found = []
        for index, quarter in enumerate(self._quarters[:2]):
            steps = 3 if _reaches_the_losses(quarter) else 2
            ours, theirs = (
                {
                    each
                    for stocks in self._stories.stocks(its, index)[:steps]
                    for it in stocks.values()
                    for each in (*it, total(it))
                }
                for its in (story, other)
            )
            found += [
                (quarter, float(each)) for each in ours - theirs if each % 1 or (each > _SMALL_NUMBER and each % 50)
            ]
        return found

    def findings(self, quarter: LedgerQuarter) -> list[Finding]:
        """Judge a quarter's lines about supplies. A line on which the stories disagree is unclear."""
        if quarter not in self._quarters:
            return list(_unjudged(quarter))
        versions = [list(self._findings(story, quarter)) for story in self.stories]
        found = [_merged(each) for each in zip(*versions, strict=True)]
        *_, loss, bill = found
        if loss.status == bill.status == "unclear" and all(
            "wrong" in (its[-2].status, its[-1].status) for its in versions
        ):
            remark = f"Either the losses or the bill is wrong. {_PRINT_STOCK}"
            found[-2:] = [bill._replace(status="wrong", causes=loss.causes + bill.causes, remark=remark)]
        found += self._finding_on_both(quarter, found)
        return [each for each in found if each.status != "unseen" or each.label in ("Storage", "Restocking")]

    def _finding_on_both(self, quarter: LedgerQuarter, found: list[Finding]) -> Iterator[Finding]:
        """If both costs together are surely wrong, but no one line is, yield a finding that says so."""
        sure, index = _seen(quarter), quarter.number - 1
        both = sure.both if sure.both is not None else sum(each or 0 for each in sure)
        is_right = self._stories.gives(Story(), [*[Seen()] * index, sure])
        if not (is_right or quarter.follows_a_shortfall or any(each.status == "wrong" for each in found)):
            right = self._stories.storage(Story(), index) * (sure.storage is not None or sure.both is not None)
            right += self._stories.bills(Story(), index)[0] * (sure.bill is not None or sure.both is not None)
            finding = Finding(quarter.number, "", "Supplies in all", "wrong", suspected=("storage", "restocking"))
            remark = _PRINT_STOCK if sure.both is None else _PRINT_BOTH
            yield finding.with_amounts(Amount(both, None, "cash"), right)._replace(
                remark=remark, causes=likeliest([it for each in found for it in each.causes])
            )

    def _findings(self, story: Story, quarter: LedgerQuarter) -> Iterator[Finding]:
        """Judge a quarter's lines about supplies, if this story is the true one."""
        stories, index, number = self._stories, quarter.number - 1, quarter.number
        own, fair = stories.stocks(story, index), story._replace(storage=(), bill=())
        steps = [
            ("restocking", "Opening stock", 0, story.opening, story._replace(opening=())),
            ("sales", "Left after the sales", 1, story.use, story._replace(use=())),
            ("restocking", "Left after the losses", 2, story.loss, story._replace(loss=())),
        ]
        opening, left, kept = (
            self._stock_finding(
                Finding(number, aspect, label, "wrong", causes=causes), own[at], stories.stocks(without, index)[at]
            )
            for aspect, label, at, causes, without in steps
        )
        storage, bill = self._amounts(story, quarter)
        yield opening
        yield left
        finding = Finding(number, "storage", "Storage", "right", causes=story.storage)
        yield self._cost_finding(
            finding, quarter, storage, [stories.storage(fair, index)], [stories.storage(story, index)]
        )
        yield kept if _reaches_the_losses(quarter) else kept._replace(status="unseen")
        finding = Finding(number, "restocking", "Restocking", "right", causes=story.bill)
        yield self._cost_finding(finding, quarter, bill, stories.bills(fair, index), stories.bills(story, index))

    def _amounts(self, story: Story, quarter: LedgerQuarter) -> tuple[Amount | None, Amount | None]:
        """The program's storage and bill. Where the cash shows only their sum, a story that gives it tells them apart."""
        storage, bill, index = quarter.amounts.get("storage"), quarter.amounts.get("restocking"), quarter.number - 1
        if quarter.supplies is None:
            return storage, bill
        if self._stories.gives(story, [*[Seen()] * index, Seen(both=quarter.supplies)]):
            value = self._stories.storage(story, index)
            if not (storage and is_near(storage.value, value)):
                storage, bill = Amount(value, None, "cash"), None
            return storage, bill or Amount(quarter.supplies - value, None, "cash")
        return storage, bill

    def _stock_finding(self, finding: Finding, own: Stocks, right: Stocks) -> Finding:
        """Show the supplies whose stock is not the right one."""
        wrong = [each for each in self._suspects.config.supplies if own[each.name] != right[each.name]]
        yours, should = (
            "; ".join(
                f"{it.name.lower()} {' + '.join(quantity(each) or '0' for each in stocks[it.name])} {it.unit}"
                for it in wrong
            )
            for stocks in (own, right)
        )
        return (
            finding._replace(yours=yours, right=should, is_from_cash=True)
            if wrong
            else finding._replace(status="unseen", causes=())
        )

    def _cost_finding(
        self, finding: Finding, quarter: LedgerQuarter, yours: Amount | None, right: list[float], told: list[float]
    ) -> Finding:
        """Judge a cost. `right` has the right amount for the program's own stocks, and `told` the story's amount."""
        if not yours:
            remark = (
                _PRINT_BOTH
                if quarter.supplies is not None
                else f"Print the cost of {finding.label.lower()}, and the cash after it."
            )
            is_needed = quarter.supplies is not None or not (
                quarter.stops_paying or (quarter.closing and quarter.closing.value < 0)
            )
            return finding.with_amounts(None, right[0])._replace(
                status="unclear" if is_needed else "unseen", remark=remark if is_needed else "", causes=()
            )
        nearest, tolerance = min(right, key=lambda each: abs(each - yours.value)), self._ledger.tolerance
        finding = finding.with_amounts(yours, nearest)
        if is_near(nearest, yours.value, tolerance):
            return finding._replace(causes=())
        if any(is_near(each, yours.value, tolerance) for each in told):
            return finding._replace(status="wrong")
        if not yours.is_sure and self._is_part_of_a_bill(quarter, finding):
            return finding._replace(status="unseen", yours="", line=None, causes=())
        if (
            yours.is_sure
            and (quarter.number in self._left_known_in or self._prints_the_right_stock(quarter))
            and not self._is_oversold(quarter)
        ):
            return finding._replace(status="wrong", causes=())
        finding = finding._replace(remark=f"It may come from a wrong stock. {_PRINT_STOCK}", causes=())
        if yours.is_sure and not self._is_oversold(quarter):
            return finding._replace(status="wrong", aspect="", suspected=("sales", "storage", "restocking"))
        return finding._replace(status="unclear")

    def _is_part_of_a_bill(self, quarter: LedgerQuarter, finding: Finding) -> bool:
        """Whether the program stops in the middle of restocking, and has printed the right cost of some item."""
        items = [
            item
            for each in self.own_costs(quarter)
            for item in (*each.bill, *map(sum, zip(each.bill[::2], each.bill[1::2], strict=False)))
        ]
        return finding.aspect == "restocking" and any(item and quarter.printed.figures_near(item) for item in items)

    def _is_oversold(self, quarter: LedgerQuarter) -> bool:
        config, sold = self._suspects.config, quarter.sales.sold if quarter.sales else {}
        return any(
            sum(it.needs[supply.name] * sold.get(it.name, 0) for it in config.species) > supply.capacity
            for supply in config.supplies
        )

    def _prints_the_right_stock(self, quarter: LedgerQuarter) -> bool:
        """Whether a quarter shows the right stock of each supply after its sales, or has used none."""
        opening, left, _ = self._stories.stocks(Story(), quarter.number - 1)
        return all(
            (stock == opening[name] and quarter.number == 1)
            or _has_stock(quarter, float(total(stock)))
            or all(_has_stock(quarter, float(each)) for each in stock)
            for name, stock in left.items()
        )


def _reaches_the_losses(quarter: LedgerQuarter) -> bool:
    return bool(quarter.has_restocked or quarter.cannot_restock or quarter.decisions.supplier_line)


def _seen(quarter: LedgerQuarter, *, even_unsure: bool = False) -> Seen:
    """What a quarter shows of its costs."""
    storage, bill = (
        each.value if each and (each.is_sure or even_unsure) else None
        for each in map(quarter.amounts.get, ("storage", "restocking"))
    )
    return Seen(storage, bill, quarter.supplies if None in (storage, bill) else None)


def _has_stock(quarter: LedgerQuarter, value: float) -> bool:
    """Whether a quarter prints this quantity, in its unit or in thousandths of it."""
    return bool(quarter.printed.figures_near(value) or (value and quarter.printed.figures_near(value * 1_000)))


def _unjudged(quarter: LedgerQuarter) -> Iterator[Finding]:
    """Yield a quarter's costs where its stocks are not known."""
    for aspect in ("storage", "restocking"):
        remark = "It can’t be judged, as the stock that it depends on is not known."
        yield Finding(quarter.number, aspect, aspect.title(), "unclear", remark=remark).with_amounts(
            quarter.amounts.get(aspect), None
        )


def _merged(versions: Sequence[Finding]) -> Finding:
    """Join the findings that several stories give for one line."""
    statuses: set[Status] = {each.status for each in versions}
    first = next((each for each in versions if each.status == "wrong"), versions[0])
    causes: Variants = likeliest([cause for each in versions for cause in each.causes])
    if len(statuses) == 1:
        return first._replace(causes=causes)
    return first._replace(status="unclear", causes=causes, remark=f"This or another line is wrong. {_PRINT_STOCK}")
