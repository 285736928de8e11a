"""The decisions that a student is given to type. Between them they show every common mistake that a config can."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import NamedTuple

from webapp.checking.mistakes import Variant
from webapp.exercises.hatchery.mistakes import COMMON, MISTAKES
from webapp.exercises.hatchery.program import Outcome, Program, opening
from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing
from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan, Technician, fresh_name

SHOWS = {
    "trade": "Sales, wages, storage, losses and restocking",
    "limits": "Specialists, and orders that don’t fit",
    "restocking": "Too little cash to restock",
    "wages": "Too little cash for the wages",
}
_MOST_QUARTERS = 4
_RIGHT = Program()
# Right programs with floats must pass, so nothing may hang on the last digit of one.
_HAIR = Fraction(1, 10**6)
_FLOATS = [
    Program(lost=lambda held, share: _RIGHT.lost(held + _HAIR * (held % 1 > 0), share)),
    Program(**MISTAKES["loss-misrounded"].variants[-1].rules),
    Program(tested_stock=lambda _, held: sum(held) - _HAIR),
]


Draw = Callable[[list[Plan], Outcome], Plan]


class Decisions(NamedTuple):
    """One quarter, as it is typed."""

    staff: str
    orders: list[tuple[str, int, bool]]  # each species, its number, and whether it is to be refused
    supplier: str
    is_after_the_end: bool


def as_played(config: Config, plans: Sequence[Plan]) -> Game:
    """By the real rules, without the orders that don't fit. Raises a Refusal for a staff of the wrong size."""
    game = Game(config.model_copy(update={"quarters": len(plans)}))
    for plan, outcome in zip(plans, _RIGHT.play(config, plans), strict=False):
        try:
            game = game.after(plan.model_copy(update={"sell": outcome.sold}))
        except Refusal as refusal:
            raise Refusal.because(f"Quarter {len(game.quarters) + 1}. {refusal}") from None
    return game


def decisions(config: Config, plans: Sequence[Plan]) -> Iterator[Decisions]:
    played, before = as_played(config, plans).quarters, tuple[Technician, ...]()
    for place, plan in enumerate(plans):
        gone = [each.name for each in before if each not in plan.technicians]
        new = [
            f"{each.name} ({f'specialist in {each.specialty}' if each.specialty else 'no specialty'})"
            for each in plan.technicians
            if each not in before
        ]
        staff = [f"Let {len(gone)} go: {listing(gone)}"] * bool(gone) + [f"Hire {len(new)}: {listing(new)}"] * bool(new)
        sold = played[place].plan.sell if place < len(played) else plan.sell
        orders = [(it.name, n := plan.sell.get(it.name, 0), n > sold.get(it.name, 0)) for it in config.species]
        yield Decisions(". ".join(staff) or "No change", orders, plan.supplier, place >= len(played))
        before = plan.technicians


def decisions_in_words(config: Config, plans: Sequence[Plan]) -> Iterator[str]:
    yield f"Run your program for {count(len(plans), 'quarter')}. If it refuses an order and asks again, type 0.\n"
    for number, each in enumerate(decisions(config, plans), 1):
        yield f"\nQuarter {number}{' (only if your program goes on)' * each.is_after_the_end}\n  {each.staff}\n"
        yield from (f"  Sell {units:,} {name}{' (too many)' * refused}\n" for name, units, refused in each.orders)
        yield f"  Restock from {each.supplier}\n"


def offered(config: Config) -> dict[str, list[Plan]]:
    """By their keys in SHOWS. A config that has no such plan, as it can't run out of cash, goes without."""
    drawing = _Drawing(config)
    of_limits = [variant for variant in COMMON if variant.mistake.family in ("specialists", "selling")]
    of_trade = [variant for variant in COMMON if variant not in of_limits and "if_unpaid" not in variant.rules]
    plans = {
        "trade": drawing.showing(of_trade, drawing.ordinary, 8, {it.name for it in config.species}),
        "limits": drawing.showing(of_limits, drawing.at_the_limits, 24, set()),
        "restocking": drawing.short_for_restocking(),
        "wages": drawing.short_for_wages(),
    }
    return {key: each for key, each in plans.items() if each}


class _Drawing:
    def __init__(self, config: Config) -> None:
        self._config, self._chance, self._names = config, Chance(1), list[str]()
        while len(self._names) < config.staff.most:
            self._names.append(fresh_name(self._names))
        self._sizes = range(max(1, config.staff.fewest), config.staff.most + 1)
        self._specialty = max(config.species, key=lambda it: it.days * it.demand[0] / (1 + sum(it.needs.values())))

    def _plan(self, size: int, sell: dict[str, int], supplier: int = 0, specialty: str = "") -> Plan:
        staff = [Technician(name=name, specialty=specialty * (not n)) for n, name in enumerate(self._names[:size])]
        chosen = self._config.suppliers[supplier % len(self._config.suppliers)]
        return Plan(technicians=tuple(staff), sell={name: n for name, n in sell.items() if n}, supplier=chosen.name)

    def _after(self, plans: Sequence[Plan], program: Program = _RIGHT, before: Outcome | None = None) -> Outcome:
        if before is None:
            return [opening(self._config), *program.play(self._config, plans)][-1]
        return program.quarter(program.figures(self._config), plans, before)

    def _is_firm(self, plans: Sequence[Plan], before: Outcome, right: Outcome) -> bool:
        staff = self._config.staff
        less = self._config.model_copy(
            update={"staff": staff.model_copy(update={"days_a_week": staff.days_a_week - _HAIR})}
        )
        return _RIGHT.quarter(less, plans, before).sold == right.sold and all(
            self._after(plans, program, before).cash == right.cash for program in _FLOATS
        )

    def showing(self, variants: list[Variant], draw: Draw, draws: int, unsold: set[str]) -> list[Plan]:
        """Each quarter is the draw that shows the most of what is still hidden: mistakes, and then species."""
        plans, hidden, before = list[Plan](), [Program(**variant.rules) for variant in variants], opening(self._config)
        for _ in range(_MOST_QUARTERS):
            ranked = []
            for longer in ([*plans, draw(plans, before)] for _ in range(draws)):
                if not (right := self._after(longer, before=before)).is_bankrupt:
                    left = [it for it in hidden if abs(self._after(longer, it, before).cash - right.cash) * 100 < 5]
                    ranked.append((len(left), len(unsold - _sold(right).keys()), -right.cash, longer, left, right))
            ranked.sort(key=lambda each: each[:3])
            if not (best := next((each for each in ranked if self._is_firm(each[3], before, each[5])), None)):
                break
            *_, plans, hidden, before = best
            unsold = unsold - _sold(before).keys()
            if not hidden and not unsold and len(plans) > 1:
                break
        return plans

    def _orders(self, place: int, eighths: int) -> dict[str, int]:
        """Of about this share of the species."""
        between, species = self._chance.between, self._config.species
        return {
            it.name: between(0, int(in_quarter(it.demand, place + 1))) for it in species if between(1, 8) <= eighths
        }

    def _size(self, place: int) -> int:
        return self._sizes[min(len(self._sizes) - 1, place)]

    def ordinary(self, plans: list[Plan], before: Outcome) -> Plan:
        """Every order fits. Staff rise and then fall, and suppliers take turns."""
        asked = self._plan(self._size((1, 2, 1, 0)[len(plans)]), self._orders(len(plans), 6), len(plans))
        return asked.model_copy(update={"sell": _sold(self._after([*plans, asked], before=before))})

    def at_the_limits(self, plans: list[Plan], before: Outcome) -> Plan:
        """Either it asks for much of everything, or for just under or over the most of the specialist's species."""
        between, place, specialty = self._chance.between, len(plans), self._specialty
        if between(0, 2) == 0:
            return self._plan(self._size(2), self._orders(place, 8), place, specialty.name)
        orders = self._orders(place, between(0, 3)) | {specialty.name: int(in_quarter(specialty.demand, place + 1))}
        asked = self._plan(self._size(1), orders, place, specialty.name)
        most = self._after([*plans, asked], Program(after_a_refusal="sell some"), before).sold[specialty.name]
        units = max(0, min(orders[specialty.name], most + between(-1, 1)))
        return self._plan(self._size(1), orders | {specialty.name: units}, place, specialty.name)

    def _idle_until_ruin(self) -> list[Plan]:
        """The last of them can't pay its staff. It has the fewest who bring that about."""
        plans: list[Plan] = []
        for _ in range(_MOST_QUARTERS):
            for size in self._sizes:
                if (
                    outcome := self._after(longer := [*plans, self._plan(size, {})])
                ).is_bankrupt and not outcome.unpaid:
                    return longer
            plans.append(self._plan(self._sizes[-1], {}))
        return []

    def short_for_wages(self) -> list[Plan]:
        plans = self._idle_until_ruin()
        return plans and [*plans, plans[-1]]

    def short_for_restocking(self) -> list[Plan]:
        """It sells just enough to pay the staff. A further quarter shows a program that goes on."""
        if not (plans := self._idle_until_ruin()):
            return []
        *earlier, last = plans
        before, size = self._after(earlier), len(last.technicians)

        def selling(others: dict[str, int], name: str, units: int) -> list[Plan]:
            return [*earlier, self._plan(size, others | {name: units}, -1)]

        def pays_its_staff(others: dict[str, int], name: str, units: int) -> bool:
            outcome = self._after(selling(others, name, units), before=before)
            return bool(outcome.unpaid) or not outcome.is_bankrupt or outcome.sold[name] < units

        species = self._config.species
        for it, other in list(permutations(species, 2))[:30] or [(species[0], species[0])]:
            for others in ({other.name: units} for units in range(4)):
                demand = range(int(in_quarter(it.demand, len(plans))) + 1)
                found = selling(others, it.name, bisect(demand, False, key=partial(pays_its_staff, others, it.name)))
                if (outcome := self._after(found, before=before)).unpaid and min(outcome.unpaid[0], -outcome.cash) >= 1:
                    return [*found, found[-1]]
        return []


def _sold(outcome: Outcome) -> dict[str, int]:
    return {name: units for name, units in outcome.sold.items() if units}
