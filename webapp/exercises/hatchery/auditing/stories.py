"""Explain the costs of storage and restocking together, as both depend on stocks that a console may not show.

A story is a set of mistakes. It gives the stocks and both costs for every quarter, from what the program really sold.
The stories with the fewest mistakes that give all the student's amounts are the explanation.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product, takewhile
from typing import Any, NamedTuple

from webapp.checking.mistakes import Variants, can_combine
from webapp.checking.search import keep_lowest
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.model import Stocks, starting_state
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import LedgerQuarter
from webapp.simulations.hatchery.rules import Stock, total

_MAX_MISTAKES = 4
# A search is limited by its work and not by time, so that no result depends on the machine. One cost is one unit.
_MAX_WORK, _MAX_WORK_OF_ALL_SEARCHES, _WORK_OF_STOCKS = 16_000, 24_000, 4
_BELOW_ZERO = MISTAKES["limit-ignored"].make_variant("The stock goes below zero.", take_supply=Stock.without)
_AT_MOST_ALL = MISTAKES["limit-ignored"].make_variant(
    take_supply=lambda held, used: held.without(min(used, total(held)))
)


class Story(NamedTuple):
    """The mistakes that a program has in each step that concerns its supplies."""

    use: Variants = ()
    opening: Variants = ()
    loss: Variants = ()
    storage: Variants = ()
    bill: Variants = ()

    @property
    def size(self) -> int:
        return sum(map(len, self))


class Seen(NamedTuple):
    """What one quarter shows of its costs: each of them, or only their sum."""

    storage: float | None = None
    bill: float | None = None
    both: float | None = None


class QuarterStocks(NamedTuple):
    """A quarter's stocks at its start, after its sales, and after its losses."""

    opening: Stocks
    left: Stocks
    kept: Stocks


class Stories:
    """Calculates what any story gives for a ledger's first `quarters`, whose sales must all be known."""

    def __init__(self, suspects: Suspects, quarters: Sequence[LedgerQuarter], tolerance: float) -> None:
        self._suspects, self._quarters, self._tolerance, self._work = suspects, quarters, tolerance, 0
        self._stocks, self._left, self._rough = cache(self._play), cache(self._sell), cache(self._as_floats)
        self._storage, self._bills = cache(self._store), cache(self._restock)

    def stocks(self, story: Story, index: int) -> QuarterStocks:
        """The stocks of the quarter at `index`."""
        return self._stocks(story.use, story.opening, story.loss, index)

    def storage(self, story: Story, index: int) -> float:
        """The cost of storage in the quarter at `index`."""
        loss = story.loss if _is_stored_after_losses(story) or self._starts_short(story.opening, index) else ()
        return self._storage(story.use, story.opening, loss, story.storage, index)

    def bills(self, story: Story, index: int) -> list[float]:
        """The bill for restocking: from the chosen supplier, or from each supplier if the choice is not known."""
        return self._bills(story.use, story.opening, story.loss, story.bill, index)

    def bill_items(self, story: Story, index: int) -> Iterator[list[float]]:
        """Yield the cost of each supply for each warehouse, for each of the `bills`."""
        model, config = self._suspects.model_with_floats((*story.opening, *story.bill))
        quarter, (*_, kept) = self._quarters[index], self._rough(story.use, story.opening, story.loss, index)
        chosen = quarter.decisions.suppliers
        for suppliers in [chosen] if chosen else [[each.name] * len(kept) for each in config.suppliers]:
            yield [
                float(cost) for its in model.restocking_costs(config, quarter.number, suppliers, kept) for cost in its
            ]

    def gives(self, story: Story, seen: Sequence[Seen]) -> bool:
        """Whether a story gives all that was seen."""
        for index, (storage, bill, both) in enumerate(seen):
            if storage is not None and not is_near(storage, self.storage(story, index), self._tolerance):
                return False
            if both is not None:
                bill = both - self.storage(story, index)
            if bill is not None and not any(is_near(bill, each, self._tolerance) for each in self.bills(story, index)):
                return False
        return True

    def explain(self, seen: Sequence[Seen]) -> list[Story]:
        """Find the smallest stories that give all that was seen. The list is empty if there are none.

        Enough mistakes give almost any one amount by chance. So a single wrong amount gets only one listed mistake.
        """
        wrong = self.count_wrong_amounts(seen)
        limit = self._work + max(min(_MAX_WORK, _MAX_WORK_OF_ALL_SEARCHES - self._work), _MAX_WORK // 8)
        for size in range(min(_MAX_MISTAKES, wrong + (wrong > 1)) + 1):
            found = []
            for story in takewhile(lambda _: self._work < limit, self._candidates(size, seen, with_typos=wrong > 1)):
                self._work += 1
                if self.gives(story, seen):
                    found.append(story)
            if found:
                return keep_lowest(found, key=lambda story: sum(it.is_unlikely for step in story for it in step))
        return []

    def count_wrong_amounts(self, seen: Sequence[Seen]) -> int:
        """Count the different errors in what was seen. The same error in every quarter says no more than once."""
        errors = set()
        for index, (storage, bill, both) in enumerate(seen):
            right_storage, right_bills = self.storage(Story(), index), self.bills(Story(), index)
            for value, rights in (
                (storage, [right_storage]),
                (bill, right_bills),
                (both, [right_storage + it for it in right_bills]),
            ):
                if value is not None and (error := min(abs(value - each) for each in rights)) > self._tolerance:
                    errors.add(round(error, 1))
        return len(errors)

    def _candidates(self, size: int, seen: Sequence[Seen], *, with_typos: bool) -> Iterator[Story]:
        """Yield the stories of this size that are worth trying, the likeliest first. At most one figure is mistyped."""
        only_storage = [Seen(each.storage) for each in seen]
        shows_storage = any(each.storage is not None for each in seen)
        shows_bill = any(each.bill is not None or each.both is not None for each in seen)
        steps = Story._fields if size == 1 or shows_storage else ("bill",)
        for mistyped in ("", *(steps if with_typos else ())):
            uses, openings, losses, storages, bills = (self._choices(step, mistyped) for step in Story._fields)
            if mistyped in (
                "use",
                "opening",
            ):  # there are too many of these to try with much else; the first choice is none
                uses, openings = (uses, openings[:1]) if mistyped == "use" else (uses[:1], openings)
                storages = storages[:1]
            starts = sorted((Story(use, opening) for use, opening in product(uses, openings)), key=lambda it: it.size)
            for start, storage in product(starts, storages):
                story = start._replace(storage=storage)
                if story.size > size or (len(storage) > 1 and (start.size or not shows_storage)):
                    continue
                if not self.gives(story, only_storage[: 0 if _is_stored_after_losses(story) else 1]):
                    continue
                for longer in (story._replace(loss=loss) for loss in losses if story.size + len(loss) <= size):
                    if self.gives(longer, only_storage):
                        its_bills = (
                            bill for bill in bills if longer.size + len(bill) == size and (shows_bill or not bill)
                        )
                        yield from (Story(*longer[:-1], bill) for bill in its_bills)

    def _choices(self, step: str, mistyped: str) -> list[Variants]:
        """List the sets of mistakes to try in one step. In the `mistyped` step, each is a wrong figure."""
        listed = [*self._suspects.listed[step], *([_BELOW_ZERO] if step == "use" else [])]
        if step == mistyped:
            return list(zip(self._suspects.typos[step]))
        pairs = combinations(listed, 2) if step in ("storage", "bill") and not mistyped else ()
        return [(), *zip(listed), *filter(can_combine, pairs)]

    def _starts_short(self, opening: Variants, index: int) -> bool:
        """Whether a quarter's opening stock depends on what the quarter before it kept."""
        return index > 0 and (self._quarters[index - 1].cannot_restock or any("refilled" in it.rules for it in opening))

    def _play(self, use: Variants, opening: Variants, loss: Variants, index: int) -> QuarterStocks:
        self._work += _WORK_OF_STOCKS
        held, left = self._left(use, opening, loss if self._starts_short(opening, index) else (), index)
        model, config = self._suspects.model((*opening, *loss))
        return QuarterStocks(held, left, model.after_losses(config, left))

    def _sell(self, use: Variants, opening: Variants, loss: Variants, index: int) -> tuple[Stocks, Stocks]:
        """The stocks at the start of a quarter and after its sales."""
        self._work += _WORK_OF_STOCKS
        model, config = self._suspects.model((_AT_MOST_ALL, *use, *opening))
        held = starting_state(config).stocks
        if self._starts_short(opening, index):
            kept = self._stocks(use, opening, loss, index - 1).kept
            refilled = {each.name: model.refilled(each, kept[each.name]) for each in config.supplies}
            held = kept if self._quarters[index - 1].cannot_restock else refilled
        left, sales, needs = held, self._quarters[index].sales, {each.name: each.needs for each in config.species}
        for order in sales.orders if sales else ():
            if order.sold:
                used = {name: need * order.sold for name, need in needs[order.species].items()}
                left = {name: model.take_supply(left[name], used[name]) for name in left}
        return held, left

    def _as_floats(self, use: Variants, opening: Variants, loss: Variants, index: int) -> list[Any]:
        """A quarter's stocks as floats. Costs are calculated thousands of times, and need not be exact."""
        stocks = self._stocks(use, opening, loss, index)
        return [{name: Stock._make(map(float, stock)) for name, stock in each.items()} for each in stocks]

    def _store(self, use: Variants, opening: Variants, loss: Variants, storage: Variants, index: int) -> float:
        self._work += 1
        model, config = self._suspects.model_with_floats((*opening, *storage))
        _, left, kept = self._rough(use, opening, loss, index)
        return float(sum(map(sum, model.storage_costs(config, left, kept))))

    def _restock(self, use: Variants, opening: Variants, loss: Variants, bill: Variants, index: int) -> list[float]:
        self._work += 1
        return list(map(sum, self.bill_items(Story(use, opening, loss, (), bill), index)))


def _is_stored_after_losses(story: Story) -> bool:
    return any("stored" in each.rules for each in story.storage)
