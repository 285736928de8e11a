"""Explain the costs of storage and restocking together, as both depend on stocks that a console may not show.

A story is a set of mistakes. It gives the stocks and both costs for every quarter, from what the program really sold.
The stories with the fewest mistakes that give all the student's amounts are the explanation.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from webapp.checking.mistakes import Variants, can_combine
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.mistakes import MISTAKES
from webapp.exercises.hatchery.model import Stocks, starting_state
from webapp.exercises.hatchery.reading.amounts_printed import is_near
from webapp.exercises.hatchery.reading.ledger import LedgerQuarter
from webapp.simulations.hatchery.rules import Stock, total

_MAX_MISTAKES = 4
_MAX_WORK = 9_000  # costs calculated for one console, so that no result depends on the machine's speed
_BELOW_ZERO = MISTAKES["limit-ignored"].make_variant("The stock goes below zero.", take_supply=Stock.without)
_AT_MOST_ALL = MISTAKES["limit-ignored"].make_variant(take_supply=lambda held, used: held.without(min(used, total(held))))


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
        self._stocks, self._storage, self._bills = cache(self._play), cache(self._store), cache(self._restock)

    def stocks(self, story: Story, index: int) -> QuarterStocks:
        """The stocks of the quarter at `index`."""
        return self._stocks(story.use, story.opening, story.loss, index)

    def storage(self, story: Story, index: int) -> float:
        """The cost of storage in the quarter at `index`."""
        needs_loss = story.opening or any("stored" in each.rules for each in story.storage)
        return self._storage(story._replace(loss=story.loss if needs_loss else (), bill=()), index)

    def bills(self, story: Story, index: int) -> list[float]:
        """The bill for restocking: from the chosen supplier, or from each supplier if the choice is not known."""
        return self._bills(story._replace(storage=()), index)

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
        """Find the smallest stories that give all that was seen.

        Enough mistakes together give almost any amount by chance, so a story may have only as many as there are amounts.
        """
        amounts = {round(each, 2) for quarter in seen for each in quarter if each is not None}
        limit = self._work + _MAX_WORK
        for size in range(min(_MAX_MISTAKES, len(amounts)) + 1):
            found = []
            for story in self._candidates(size, seen):
                if self._work > limit:
                    break
                if self.gives(story, seen):
                    found.append(story)
            if found:
                return found
        return []

    def _candidates(self, size: int, seen: Sequence[Seen]) -> Iterator[Story]:
        """Yield the stories of this size that are worth trying. A mistyped figure is tried with few other mistakes."""
        shows_storage = any(each.storage is not None for each in seen)
        shows_bill = any(each.bill is not None or each.both is not None for each in seen)
        only_storage = [Seen(each.storage) for each in seen]
        is_widely_tried = size == 1 or shows_storage
        listed, typos = self._suspects.listed, self._suspects.typos

        def choices(step: str, *, with_typos: bool, with_pairs: bool = False) -> list[Variants]:
            singles = [*listed[step], *(typos[step] if with_typos else ())]
            pairs = [pair for pair in combinations(listed[step], 2) if can_combine(pair)] if with_pairs else []
            return [(), *zip(singles), *pairs]

        uses, openings = [*choices("use", with_typos=False), (_BELOW_ZERO,)], choices("opening", with_typos=False)
        starts = [Story(use, opening) for use, opening in product(uses, openings)]
        if is_widely_tried:
            starts += [Story(use=(each,)) for each in typos["use"]] + [Story(opening=(each,)) for each in typos["opening"]]
        losses = choices("loss", with_typos=is_widely_tried)
        storages = choices("storage", with_typos=is_widely_tried, with_pairs=shows_storage)
        bills = choices("bill", with_typos=size <= 2 or shows_storage, with_pairs=True) if shows_bill else [()]
        for start in sorted(starts, key=lambda each: each.size):
            is_a_typo = any(each.mistake.family == "figures" for each in (*start.use, *start.opening))
            for storage in storages[: 1 if is_a_typo else None]:
                if start.size + len(storage) > size or (start.size and len(storage) > 1):
                    continue
                for loss in losses:
                    story = start._replace(storage=storage, loss=loss)
                    if story.size <= size and self.gives(story, only_storage):
                        yield from (story._replace(bill=bill) for bill in bills if story.size + len(bill) == size)

    def _play(self, use: Variants, opening: Variants, loss: Variants, index: int) -> QuarterStocks:
        self._work += 3
        model, config = self._suspects.model((_AT_MOST_ALL, *use, *opening, *loss))
        held = starting_state(config).stocks
        if index and any("refilled" in each.rules for each in opening):
            kept = self._stocks(use, opening, loss, index - 1).kept
            held = {each.name: model.refilled(each, kept[each.name]) for each in config.supplies}
        at_start, sales, needs = held, self._quarters[index].sales, {each.name: each.needs for each in config.species}
        for order in sales.orders if sales else ():
            if order.sold:
                held = {name: model.take_supply(held[name], need * order.sold) for name, need in needs[order.species].items()}
        return QuarterStocks(at_start, held, model.after_losses(config, held))

    def _store(self, story: Story, index: int) -> float:
        self._work += 1
        model, config = self._suspects.model((*story.opening, *story.storage))
        _, left, kept = self.stocks(story, index)
        return sum(float(each) for costs in model.storage_costs(config, left, kept) for each in costs)

    def _restock(self, story: Story, index: int) -> list[float]:
        self._work += 1
        model, config = self._suspects.model((*story.opening, *story.bill))
        quarter, kept = self._quarters[index], self.stocks(story, index).kept
        choices = [quarter.decisions.suppliers] if quarter.decisions.suppliers else [[it.name] * len(kept) for it in config.suppliers]
        bills = (model.restocking_costs(config, quarter.number, chosen, kept) for chosen in choices)
        return [sum(float(each) for costs in bill for each in costs) for bill in bills]
