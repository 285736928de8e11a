"""Makes the test plans: the decisions that a student types into their program.

Together, the plans reveal every common mistake that has an effect with the given config.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import NamedTuple

from webapp.checking.mistakes import Variant
from webapp.exercises.hatchery.mistakes import COMMON, MISTAKES
from webapp.exercises.hatchery.model import HatcheryModel, QuarterEnd, Shop, starting_state
from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing
from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan, Technician, unused_name

PLAN_PURPOSES = {
    "trade": "Sales, wages, storage, losses and restocking",
    "limits": "Specialists, and orders that don’t fit",
    "restocking": "Too little cash to restock",
    "wages": "Too little cash for the wages",
}
_TRIES_OF_TRADE = 8  # random plans for each quarter
_MAX_QUARTERS = 4
_RIGHT = HatcheryModel()
# Right programs with floats must pass, so no result of a plan may depend on a rounding error.
_EPSILON, _TENTH_OF_A_PENNY = Fraction(1, 10**9), Fraction(1, 1000)
_MODELS_WITH_FLOAT_ERRORS = [
    HatcheryModel(take_supply=lambda held, used: held.without(used - _EPSILON if used % 1 else used)),
    HatcheryModel(**MISTAKES["loss-misrounded"].variants[-1].rules),
    HatcheryModel(tested_stock=lambda _, held: sum(held) - _EPSILON),
]


RandomPlan = Callable[[list[Plan], QuarterEnd], Plan]


class Decisions(NamedTuple):
    """What a student types in one quarter, in the form in which it is shown."""

    staff: str
    orders: list[tuple[str, int, bool]]  # the species, the units, and whether the program must refuse the order
    supplier: str
    is_after_the_end: bool


def play_plans(config: Config, plans: Sequence[Plan]) -> Game:
    """Play the plans in the real simulation, leaving out the orders that do not fit.

    Raises a Refusal if a plan has too few or too many technicians.
    """
    game = Game(config.model_copy(update={"quarters": len(plans)}))
    for plan, outcome in zip(plans, _RIGHT.play(config, plans), strict=False):
        try:
            game = game.after(plan.model_copy(update={"sell": outcome.sold}))
        except Refusal as refusal:
            raise Refusal.because(f"Quarter {len(game.quarters) + 1}. {refusal}") from None
    return game


def decisions_to_type(config: Config, plans: Sequence[Plan]) -> Iterator[Decisions]:
    """Yield, for each quarter's plan, the staff changes, orders and supplier that a student must type."""
    played, before = play_plans(config, plans).quarters, tuple[Technician, ...]()
    for index, plan in enumerate(plans):
        gone = [each.name for each in before if each not in plan.technicians]
        new = [
            f"{each.name} ({f'specialist in {each.specialty}' if each.specialty else 'no specialty'})"
            for each in plan.technicians
            if each not in before
        ]
        changes = {f"Let {len(gone)} go": gone, f"Hire {len(new)}": new}
        staff = [f"{change}: {listing(names)}" for change, names in changes.items() if names]
        sold = played[index].plan.sell if index < len(played) else plan.sell
        orders = [(it.name, n := plan.sell.get(it.name, 0), n > sold.get(it.name, 0)) for it in config.species]
        yield Decisions(". ".join(staff) or "No change", orders, plan.supplier, index >= len(played))
        before = plan.technicians


def format_instructions(config: Config, plans: Sequence[Plan]) -> Iterator[str]:
    """Yield the text that tells a student what to type in each quarter."""
    yield f"Run your program for {count(len(plans), 'quarter')}. If it refuses an order and asks again, type 0.\n"
    for number, each in enumerate(decisions_to_type(config, plans), 1):
        remark = " (only if your program goes on)" if each.is_after_the_end else ""
        yield f"\nQuarter {number}{remark}\n  {each.staff}\n"
        for name, units, is_refused in each.orders:
            yield f"  Sell {units:,} {name}{' (too many)' if is_refused else ''}\n"
        yield f"  Restock from {each.supplier}\n"


def make_test_plans(config: Config, seed: int = 1) -> dict[str, list[Plan]]:
    """Make the test plans for a config, keyed as in `PLAN_PURPOSES`. Students type those of the default seed.

    A plan is left out if the config does not allow it, such as a bankruptcy where the cash cannot run out.
    """
    maker = _PlanMaker(config, seed)
    of_limits = [variant for variant in COMMON if variant.mistake.family in ("specialists", "selling")]
    of_trade = [variant for variant in COMMON if variant not in of_limits and "if_unpaid" not in variant.rules]
    species = {it.name for it in config.species}
    plans = {
        "trade": maker.plans_that_reveal(of_trade, maker.random_plan_that_fits, _TRIES_OF_TRADE, species),
        "limits": maker.plans_that_reveal(of_limits, maker.random_plan_at_limits, 24, set()),
        "restocking": maker.bankrupt_on_restocking(),
        "wages": maker.bankrupt_on_wages(),
    }
    return {key: each for key, each in plans.items() if each}


def has_a_first_quarter(config: Config) -> bool:
    """Whether `make_test_plans` finds the plan "trade". It tries the same first quarters, but no mistakes."""
    maker = _PlanMaker(config, seed=1)
    return bool(maker.plans_that_reveal([], maker.random_plan_that_fits, _TRIES_OF_TRADE, set()))


def plan_beyond_the_demand(config: Config, plan: Plan) -> Plan | None:
    """Change a first quarter's plan, so that it has one order that only the demand forbids. None if there is none."""
    staff = plan.technicians
    for size in range(max(1, config.staff.fewest), len(staff) + 1):
        shop = Shop(_RIGHT, config, 1, [each.specialty for each in staff[:size]], starting_state(config).stocks)
        for species in config.species:
            units = int(in_quarter(species.demand, 1)) + 1
            if [kind for kind, limit in shop.limits(species, units) if limit.is_exceeded] == ["demand"]:
                return plan.model_copy(update={"technicians": staff[:size], "sell": {species.name: units}})
    return None


class _PlanMaker:
    """Builds test plans for one config. The same seed always gives the same plans."""

    def __init__(self, config: Config, seed: int) -> None:
        self._config, self._chance, self._names = config, Chance(seed), list[str]()
        while len(self._names) < config.staff.most:
            self._names.append(unused_name(self._names))
        self._sizes = range(max(1, config.staff.fewest), config.staff.most + 1)
        self._specialty = max(config.species, key=lambda it: it.days * it.demand[0] / (1 + sum(it.needs.values())))

    def _make_plan(self, size: int, sell: dict[str, int], supplier: int = 0, specialty: str = "") -> Plan:
        """Make a plan with `size` technicians, of whom the first has the specialty. `supplier` is an index."""
        staff = [Technician(name=name, specialty="" if n else specialty) for n, name in enumerate(self._names[:size])]
        chosen = self._config.suppliers[supplier % len(self._config.suppliers)]
        return Plan(technicians=tuple(staff), sell={name: n for name, n in sell.items() if n}, supplier=chosen.name)

    def _outcome_of(
        self, plans: Sequence[Plan], model: HatcheryModel = _RIGHT, before: QuarterEnd | None = None
    ) -> QuarterEnd:
        """Return the outcome after the last plan. If the outcome `before` it is given, play only that last plan."""
        if before is None:
            return [starting_state(self._config), *model.play(self._config, plans)][-1]
        return model.play_quarter(model.config_used(self._config), plans, before)

    def _is_safe_from_rounding(self, plans: Sequence[Plan], before: QuarterEnd, right: QuarterEnd) -> bool:
        """Whether the last plan still has the `right` outcome in a program with small floating-point errors."""
        staff = self._config.staff
        less = self._config.model_copy(
            update={"staff": staff.model_copy(update={"days_a_week": staff.days_a_week - _EPSILON})}
        )
        return _RIGHT.play_quarter(less, plans, before).sold == right.sold and all(
            abs(self._outcome_of(plans, model, before).cash - right.cash) < _TENTH_OF_A_PENNY
            for model in _MODELS_WITH_FLOAT_ERRORS
        )

    def plans_that_reveal(
        self, variants: list[Variant], random_plan: RandomPlan, tries: int, unsold: set[str]
    ) -> list[Plan]:
        """Choose plans under which each of the variants gives wrong cash, and each `unsold` species is sold.

        For each quarter, make `tries` random plans, and keep the one that reveals the most of the remaining variants.
        """
        plans, before = list[Plan](), starting_state(self._config)
        hidden = [HatcheryModel(**variant.rules) for variant in variants]
        for _ in range(_MAX_QUARTERS):
            ranked = []
            for longer in ([*plans, random_plan(plans, before)] for _ in range(tries)):
                if not (right := self._outcome_of(longer, before=before)).is_bankrupt:
                    errors = [abs(self._outcome_of(longer, model, before).cash - right.cash) for model in hidden]
                    still_hidden = [model for model, error in zip(hidden, errors, strict=True) if error * 100 < 5]
                    rank = len(still_hidden), len(unsold - right.sold.keys()), -right.cash
                    ranked.append((rank, longer, still_hidden, right))
            ranked.sort(key=lambda each: each[0])
            safe = (each for each in ranked if self._is_safe_from_rounding(each[1], before, each[3]))
            if not (best := next(safe, None)):
                break
            _, plans, hidden, before = best
            unsold = unsold - before.sold.keys()
            if not hidden and not unsold and len(plans) > 1:
                break
        return plans

    def _random_orders(self, quarter_index: int, eighths: int) -> dict[str, int]:
        """Make random orders within the demand. Each species is ordered with a chance of `eighths` in 8."""
        between, species = self._chance.between, self._config.species
        return {
            it.name: between(0, int(in_quarter(it.demand, quarter_index + 1)))
            for it in species
            if between(1, 8) <= eighths
        }

    def _staff_size(self, extra: int) -> int:
        """Return the smallest allowed number of technicians plus `extra`, but at most the largest allowed."""
        return self._sizes[min(len(self._sizes) - 1, extra)]

    def random_plan_that_fits(self, plans: list[Plan], before: QuarterEnd) -> Plan:
        """Make a random plan for the next quarter in which every order fits. The staff and supplier vary by quarter."""
        index = len(plans)
        asked = self._make_plan(self._staff_size((1, 2, 1, 0)[index]), self._random_orders(index, 6), index)
        return asked.model_copy(update={"sell": dict(self._outcome_of([*plans, asked], before=before).sold)})

    def random_plan_at_limits(self, plans: list[Plan], before: QuarterEnd) -> Plan:
        """Make a random plan for the next quarter, with a specialist and with orders that may not fit.

        It orders either much of every species, or about as many of the specialist's species as can be sold.
        """
        between, index, specialty = self._chance.between, len(plans), self._specialty
        if between(0, 2) == 0:
            return self._make_plan(self._staff_size(2), self._random_orders(index, 8), index, specialty.name)
        demand = int(in_quarter(specialty.demand, index + 1))
        orders = self._random_orders(index, between(0, 3)) | {specialty.name: demand}
        asked = self._make_plan(self._staff_size(1), orders, index, specialty.name)
        max_sold = self._outcome_of([*plans, asked], HatcheryModel(after_a_refusal="sell some"), before).sold
        units = max(0, min(demand, max_sold[specialty.name] + between(-1, 1)))
        return self._make_plan(self._staff_size(1), orders | {specialty.name: units}, index, specialty.name)

    def _sell_nothing_until_bankrupt(self) -> list[Plan]:
        """Make plans without sales, until the wages cannot be paid. Return none if that takes too many quarters.

        The last plan has the smallest staff that causes the bankruptcy.
        """
        plans: list[Plan] = []
        for _ in range(_MAX_QUARTERS):
            for size in self._sizes:
                outcome = self._outcome_of(longer := [*plans, self._make_plan(size, {})])
                if outcome.is_bankrupt and not outcome.unpaid:
                    return longer
            plans.append(self._make_plan(self._sizes[-1], {}))
        return []

    def bankrupt_on_wages(self) -> list[Plan]:
        """Make plans in which the wages cannot be paid, plus one quarter to reveal a program that continues."""
        plans = self._sell_nothing_until_bankrupt()
        return plans and [*plans, plans[-1]]

    def bankrupt_on_restocking(self) -> list[Plan]:
        """Make plans in which the wages can be paid but not the restocking.

        One more quarter follows, to reveal a program that continues.
        """
        if not (plans := self._sell_nothing_until_bankrupt()):
            return []
        *earlier, last = plans
        before, size = self._outcome_of(earlier), len(last.technicians)

        def plans_selling(others: dict[str, int], name: str, units: int) -> list[Plan]:
            """Return the plans in which the last quarter sells the `others`, and `units` of the named species."""
            return [*earlier, self._make_plan(size, others | {name: units}, -1)]

        def sells_enough(others: dict[str, int], name: str, units: int) -> bool:
            """Whether these sales pay the wages, or are already more than can be sold."""
            outcome = self._outcome_of(plans_selling(others, name, units), before=before)
            return bool(outcome.unpaid) or not outcome.is_bankrupt or outcome.sold[name] < units

        species = self._config.species
        for it, other in list(permutations(species, 2))[:30] or [(species[0], species[0])]:
            for others in ({other.name: units} for units in range(4)):
                demand = range(int(in_quarter(it.demand, len(plans))) + 1)
                fewest = bisect(demand, False, key=partial(sells_enough, others, it.name))
                outcome = self._outcome_of(found := plans_selling(others, it.name, fewest), before=before)
                if outcome.unpaid and min(outcome.unpaid[0], -outcome.cash) >= 1:
                    return [*found, found[-1]]
        return []
