"""Choose the stories that explain a ledger's costs of supplies, and so learn which stocks the program had."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from webapp.exercises.hatchery.auditing.stories import Seen, Stories, Story
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.model import Stocks
from webapp.exercises.hatchery.reading.ledger import Ledger, LedgerQuarter
from webapp.simulations.hatchery.rules import total

_MAX_STORIES = 12
_SMALL_NUMBER = 30  # any console has most whole numbers up to this


class OwnCosts(NamedTuple):
    """A quarter's storage, and the items of its bill for restocking."""

    storage: float
    bill: list[float]


class Explanation:
    """Finds the stories that explain a ledger's costs, or as much of them as can be explained.

    It covers only the first `quarters`, whose sales are all known.
    """

    def __init__(self, suspects: Suspects, ledger: Ledger) -> None:
        self._suspects = suspects
        self.quarters = list(takewhile(lambda each: each.sales and each.are_sales_sure, ledger.quarters))
        self.stories = Stories(suspects, self.quarters, ledger.tolerance)
        # The quarters in which the stories are sure to have the program's own stocks after its sales.
        self._left_known_in = {quarter.number for quarter in self.quarters}
        self.found = self._explain()[:_MAX_STORIES]

    def opening_stocks(self, quarter: LedgerQuarter) -> Stocks | None:
        """The stocks that the program had at the start of a quarter. None if they can't be told."""
        if (
            quarter not in self.quarters
            or quarter.number not in {1, *self._left_known_in}
            or quarter.follows_a_shortfall
        ):
            return None
        first, *others = (self.stories.stocks(story, quarter.number - 1).opening for story in self.found)
        return first if all(each == first for each in others) else None

    def own_costs(self, quarter: LedgerQuarter) -> list[OwnCosts]:
        """List the costs that the program may have calculated in a quarter, with its own mistakes."""
        index, stories = quarter.number - 1, self.stories
        return [
            OwnCosts(stories.storage(story, index), items)
            for story in (self.found if quarter in self.quarters else ())
            for items in stories.bill_items(story, index)
        ]

    def _explain(self) -> list[Story]:
        """Explain all amounts if possible. Failing that, trust fewer of them, and then explain one cost alone."""
        stories, quarters = self.stories, self.quarters
        printed, sure = [seen_in(each, even_unsure=True) for each in quarters], [seen_in(each) for each in quarters]
        sums = [
            Seen(both=each.supplies) if each.supplies is not None else seen
            for each, seen in zip(quarters, sure, strict=True)
        ]
        for seen in dict.fromkeys(map(tuple, (printed, sure, sums))):
            if found := self._not_disproved(stories.explain(seen)):
                return (self._shown_by_stocks(seen) if found == [Story()] else []) or found
        for one in ([Seen(each.storage) for each in sure], [Seen(bill=each.bill) for each in sure]):
            shown_in = {number for number, each in enumerate(one, 1) if each != Seen()}
            may_be_chance = len(shown_in) <= 1 and stories.count_wrong_amounts(one) == len(shown_in)
            if not may_be_chance and (found := self._not_disproved(stories.explain(one))):
                self._left_known_in = shown_in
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
        return [each for each in stories if self._is_printed_instead(each, Story()) and self.stories.gives(each, seen)]

    def _is_printed_instead(self, story: Story, other: Story) -> bool:
        """Whether the console has quantities that only one story gives, and none that only the other gives."""
        ours, theirs = self._telling_quantities(story, other), self._telling_quantities(other, story)
        shown = [value for quarter, value in ours if _has_stock(quarter, value)]
        return len(shown) >= max(2, len(ours) / 2) and not any(_has_stock(*each) for each in theirs)

    def _telling_quantities(self, story: Story, other: Story) -> list[tuple[LedgerQuarter, float]]:
        """List the stocks in the first quarters that one story gives and another doesn't, if chance wouldn't either."""
        found = []
        for index, quarter in enumerate(self.quarters[:2]):
            steps = 3 if quarter.reaches_the_losses else 2
            ours, theirs = (
                {
                    each
                    for stocks in self.stories.stocks(its, index)[:steps]
                    for it in stocks.values()
                    for each in (*it, total(it))
                }
                for its in (story, other)
            )
            found += [
                (quarter, float(each)) for each in ours - theirs if each % 1 or (each > _SMALL_NUMBER and each % 50)
            ]
        return found

    def knows_what_is_left(self, quarter: LedgerQuarter) -> bool:
        """Whether the stories are sure to have the program's own stocks after a quarter's sales."""
        opening, left, _ = self.stories.stocks(Story(), quarter.number - 1)
        return quarter.number in self._left_known_in or all(
            (stock == opening[name] and quarter.number == 1)
            or _has_stock(quarter, float(total(stock)))
            or all(_has_stock(quarter, float(each)) for each in stock)
            for name, stock in left.items()
        )


def seen_in(quarter: LedgerQuarter, *, even_unsure: bool = False) -> Seen:
    """What a quarter shows of its costs."""
    storage, bill = (
        each.value if each and (each.is_sure or even_unsure) else None
        for each in map(quarter.amounts.get, ("storage", "restocking"))
    )
    return Seen(storage, bill, quarter.supplies if None in (storage, bill) else None)


def _has_stock(quarter: LedgerQuarter, value: float) -> bool:
    """Whether a quarter prints this quantity, in its unit or in thousandths of it."""
    return bool(quarter.printed.figures_near(value) or (value and quarter.printed.figures_near(value * 1_000)))
