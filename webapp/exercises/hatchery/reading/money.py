"""Find what a program really received and paid in a quarter: the amounts that lead from one cash figure to the next.

Each part of the ledger has several options, such as the right amount, a printed one, or nothing at all. Each option has
a doubt. The options with the least doubt that add up to the change in the cash are taken.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from webapp.exercises.hatchery.reading.amounts_printed import Printed, is_near
from webapp.exercises.hatchery.reading.ledger import PARTS, Amount, LedgerQuarter

Items = tuple[float, ...]  # the items of one part, such as each technician's wage

_PRINTED, _OTHER_PRINTED, _NOT_PRINTED, _PRINTED_SLIP, _UNLABELLED, _SLIP, _FROM_GAP = 0.2, 1, 1, 1.5, 2.5, 3, 4
_ROOM_FOR_ERRORS = 4  # a cost of supplies that is not printed may be this many times the full storage
_TOO_CLOSE = 0.6  # two readings whose doubts differ by less are equally good
_MAX_DOUBT, _MAX_OPTIONS = 10.5, 14


class Guess(NamedTuple):
    """What one part of the ledger is likely to be: a `right` amount, or one of those that common `slips` give."""

    right: Sequence[Items]
    slips: Sequence[Items] = ()


class Split(NamedTuple):
    """A change in the cash, split into its parts. A part that can't be told from the others is missing."""

    amounts: dict[str, Amount]
    supplies: float | None  # storage and restocking together
    is_exact: bool  # or else some part is only what was left of the change


class _Option(NamedTuple):
    amount: Amount
    doubt: float


class _Solution(NamedTuple):
    doubt: float
    amounts: tuple[Amount, ...]  # in the order of PARTS
    is_exact: bool


class MoneyReader:
    """Splits the changes of one quarter's cash. `full_storage` is the cost of storing full warehouses."""

    def __init__(
        self,
        quarter: LedgerQuarter,
        guesses: Mapping[str, Guess],
        corrected: Mapping[str, float],
        full_storage: float,
        tolerance: float,
    ) -> None:
        self._printed, self._guesses, self._corrected = quarter.printed, guesses, corrected
        self._are_sales_sure = quarter.are_sales_sure
        self._most, self._tolerance = _ROOM_FOR_ERRORS * full_storage, tolerance
        self._full_storage = full_storage
        self._options = {part: self._list_options(part) for part in PARTS}

    def as_printed(self, part: str) -> Amount | None:
        """The amount that the lines give for a part, for when no cash shows what was really paid."""
        best = next(iter(self._options[part]), None)
        if not best or best.amount.source == "cash":
            printed = [
                each for each in self._options[part] if each.amount.source != "cash" and each.doubt < _UNLABELLED
            ]
            best = printed[0] if printed and self._printed.candidates(part) else None
        return best and best.amount._replace(is_sure=best.doubt <= 0)

    def likely_balances(self, opening: float) -> Iterator[tuple[float, float]]:
        """Yield the cash before and after restocking, for each choice of amounts that are right or plainly printed."""
        likely = [[it.amount.value for it in self._options[part] if it.doubt <= _NOT_PRINTED][:3] for part in PARTS]
        for revenue, wages, fixed_cost, storage, bill in product(*likely):
            if max(storage, bill) <= self._most:
                before = opening + revenue - wages - fixed_cost - storage
                yield before, before - bill

    def split(self, opening: float, cash: float, *, has_restocked: bool, only_exact: bool = False) -> Split | None:
        """Split the change from the opening cash to a later `cash`. None if no options add up to it."""
        found = self._solutions(opening, cash, has_restocked, only_exact)
        solutions = sorted((each for each in found if each.doubt <= _MAX_DOUBT), key=lambda each: each.doubt)
        if not solutions:
            return None
        best = solutions[0]
        rivals = [each.amounts for each in solutions if each.doubt < best.doubt + _TOO_CLOSE]
        amounts = {
            part: amount
            for position, (part, amount) in enumerate(zip(PARTS, best.amounts, strict=True))
            if all(is_near(each[position].value, amount.value, 2 * self._tolerance) for each in rivals)
        }
        is_guessed = all(each.source == "cash" for each in best.amounts[3:])
        if has_restocked and is_guessed and not all(map(self._is_right, PARTS[3:], best.amounts[3:])):
            amounts = {part: amount for part, amount in amounts.items() if part in PARTS[:3]}
        if not has_restocked:
            amounts.pop("restocking", None)
        is_rest_known = all(part in amounts for part in PARTS[:3])
        return Split(amounts, sum(each.value for each in best.amounts[3:]) if is_rest_known else None, best.is_exact)

    def _is_right(self, part: str, amount: Amount) -> bool:
        return any(is_near(sum(items), amount.value) for items in self._guesses[part].right)

    def _list_options(self, part: str) -> list[_Option]:
        """List the amounts that a part may have, with the least doubt first."""
        if part in self._corrected:
            return [_Option(Amount(self._corrected[part], None, "corrected"), -1)]
        guess, labelled, options = self._guesses[part], self._labelled(part), []
        for items in guess.right:
            value, found = sum(items), self._find(items, part)
            doubt = 0 if found or not (value or labelled) else _NOT_PRINTED
            options.append(_Option(Amount(value, found and found.line, "printed" if found else "cash"), doubt))
        for rank, each in enumerate(labelled[:_MAX_OPTIONS]):
            options.append(_Option(Amount(each.value, each.line), _OTHER_PRINTED + 0.3 if rank else _PRINTED))
        is_right_printed = any(each.doubt == 0 for each in options)
        multiples = [(factor * it.amount.value,) for it in sorted(options, key=_doubt)[:1] for factor in (0, 2, -1)]
        for items in (*guess.slips, *multiples):
            found = self._find(items, part) if (value := sum(items)) > 0 and not is_right_printed else None
            if found or self._are_sales_sure:  # or a misread order could pass for a slip
                options.append(
                    _Option(
                        Amount(value, found and found.line, "cash"),
                        _PRINTED_SLIP
                        if found
                        else _SLIP + 2 * (value < 0) + (is_right_printed and items not in multiples),
                    )
                )
        is_free = any(each.doubt == each.amount.value == 0 for each in options)  # then the other cost could pass for it
        if part in PARTS[3:] and not is_free:
            options += [_Option(Amount(*each), _UNLABELLED) for each in self._printed.with_pence()]
        distinct: dict[int, _Option] = {}
        for option in sorted(options, key=_doubt):
            distinct.setdefault(round(option.amount.value * 100), option)
        return list(distinct.values())

    def _find(self, items: Items, part: str) -> Printed | None:
        """Find an amount in the quarter's lines: as a sum, or item by item."""
        found = next((each for each in self._labelled(part) if is_near(each.value, sum(items))), None)
        return found or self._printed.find_items(items, part)

    def _labelled(self, part: str) -> list[Printed]:
        """List the amounts that the lines give for a part. One figure may be several parts together."""
        wages, fixed_costs = self._printed.candidates("wages"), self._printed.candidates("fixed_cost")
        fixed_cost = sum(self._guesses["fixed_cost"].right[0])
        if part in ("wages", "fixed_cost") and wages and wages[:1] == fixed_costs[:1]:
            return [wages[0]._replace(value=wages[0].value - fixed_cost if part == "wages" else fixed_cost)]
        if (lump := self._printed.running_costs) and not (wages or fixed_costs or self._printed.candidates("storage")):
            # Storage is small beside one wage, so the size of the sum shows what the wages are.
            for paid in map(sum, (*self._guesses["wages"].right, *self._guesses["wages"].slips)):
                parts = {"wages": paid, "fixed_cost": fixed_cost, "storage": lump.value - paid - fixed_cost}
                if part in parts and 0 <= parts["storage"] <= self._full_storage + self._tolerance:
                    return [lump._replace(value=parts[part])]
        return self._printed.candidates(part)

    def _solutions(self, opening: float, cash: float, has_restocked: bool, only_exact: bool) -> Iterator[_Solution]:
        """Yield each choice of options that leads to the cash. One part may be whatever is left of the change."""
        bills = self._options["restocking"] if has_restocked else [_Option(Amount(0), 0)]
        step = 2 * self._tolerance
        by_sum = defaultdict(list)
        for storage, bill in product(self._options["storage"], bills):
            by_sum[round((storage.amount.value + bill.amount.value) / step)].append((storage, bill))

        def exact(rest: float) -> Iterator[tuple[_Option, _Option]]:
            nearby = (pair for key in (-1, 0, 1) for pair in by_sum.get(round(rest / step) + key, ()))
            return (
                pair for pair in nearby if is_near(pair[0].amount.value + pair[1].amount.value, rest, self._tolerance)
            )

        for first in product(*(self._options[part][:_MAX_OPTIONS] for part in PARTS[:3])):
            revenue, wages, fixed_cost = (each.amount.value for each in first)
            doubt = sum(map(_doubt, first)) - self._support(opening, revenue, wages, fixed_cost)
            rest = opening + revenue - wages - fixed_cost - cash
            pairs = [(pair, True) for pair in exact(rest)]
            if not only_exact and (first[0].doubt <= _NOT_PRINTED or self._printed.figures_near(opening + revenue)):
                pairs += [(pair, False) for pair in self._with_a_gap(rest, bills, first[0], has_restocked)]
            for pair, is_exact in pairs:
                if _is_credible(first, pair):
                    yield _Solution(
                        doubt + sum(map(_doubt, pair)), tuple(each.amount for each in (*first, *pair)), is_exact
                    )
        if self._are_sales_sure and not only_exact:
            yield from self._with_a_gap_in_whole_pounds(opening, cash, bills)

    def _support(self, opening: float, revenue: float, wages: float, fixed_cost: float) -> int:
        """Count the balances that these amounts give on the way, and that the program printed."""
        after_sales = opening + revenue
        balances = {after_sales, after_sales - wages, after_sales - fixed_cost, after_sales - wages - fixed_cost}
        return sum(bool(self._printed.figures_near(each)) for each in balances - {opening})

    def _with_a_gap(
        self, rest: float, bills: Sequence[_Option], revenue: _Option, has_restocked: bool
    ) -> Iterator[tuple[_Option, _Option]]:
        """Yield the ways in which storage or restocking is what the other leaves of `rest`."""

        def gap(part: str, value: float) -> Iterator[_Option]:
            right = self._guesses[part].right
            # A misread order is out by whole pounds, and must not be charged to the supplies.
            may_be_a_sale = revenue.doubt > 0 and any(_is_like_a_price(abs(value - sum(each))) for each in right)
            if -self._tolerance <= value <= self._most and not may_be_a_sale and part not in self._corrected:
                is_right_printed = any(each.doubt == 0 and each.amount.line for each in self._options[part])
                yield _Option(Amount(value, None, "cash", is_sure=not is_right_printed), _FROM_GAP)

        nothing = [_Option(Amount(0, None, "cash"), _NOT_PRINTED)]
        for bill in _likeliest(bills) or nothing:
            yield from ((storage, bill) for storage in gap("storage", rest - bill.amount.value))
        for storage in (_likeliest(self._options["storage"]) or nothing) if has_restocked else ():
            yield from ((storage, bill) for bill in gap("restocking", rest - storage.amount.value))
        if has_restocked and 0 <= rest <= self._most and not self._corrected.keys() & set(PARTS[3:]):
            unknown, none = (_Option(Amount(each, None, "cash"), _FROM_GAP - 0.5) for each in (rest, 0))
            yield from ((unknown, none), (none, unknown))  # they disagree, so only their sum is known

    def _with_a_gap_in_whole_pounds(self, opening: float, cash: float, bills: Sequence[_Option]) -> Iterator[_Solution]:
        """Yield the ways in which revenue, wages or the fixed cost is what all other parts leave of the change."""
        likely = [_likeliest(self._options[part]) for part in PARTS[:4]] + [_likeliest(bills)]
        for position, part in enumerate(PARTS[:3]):
            unknown = [] if part in self._corrected else [_Option(Amount(0), _FROM_GAP + 1)]
            for options in product(*likely[:position], unknown, *likely[position + 1 :]):
                amounts = [each.amount for each in options]
                gap = opening + amounts[0].value - sum(each.value for each in amounts[1:]) - cash
                if is_near(gap, round(gap), self._tolerance) and (value := round(gap if position else -gap)) >= 0:
                    found = self._printed.find(value, part)
                    amounts[position] = Amount(value, found and found.line, "printed" if found else "cash")
                    doubt = sum(map(_doubt, options)) - self._support(opening, *(each.value for each in amounts[:3]))
                    doubt -= _FROM_GAP - _PRINTED_SLIP if found else 0
                    yield _Solution(doubt, tuple(amounts), False)


def _is_credible(first: Sequence[_Option], supplies: Sequence[_Option]) -> bool:
    """Whether at most one thing is unusual about some options. With more, almost any change would add up."""
    unusual = [each for each in first if each.doubt > _NOT_PRINTED and each.doubt != _PRINTED_SLIP]
    return len(unusual) + any(each.doubt > _NOT_PRINTED for each in supplies) <= 1


def _is_like_a_price(amount: float) -> bool:
    return amount > 200 and is_near((amount + 25) % 50, 25)


def _likeliest(options: Sequence[_Option]) -> list[_Option]:
    """The options with the least doubt. Only those are good enough to be paired with an amount that is a mere gap."""
    return [each for each in options if each.doubt <= options[0].doubt]


def _doubt(option: _Option) -> float:
    return option.doubt
