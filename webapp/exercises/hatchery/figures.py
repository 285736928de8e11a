"""Mistakes in one figure of the config, as when it is mistyped into the program."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from webapp.checking.mistakes import Mistake, Variant
from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Config

_COMPARE = "Compare the figures in your program with those of the assignment."
SPECIES = Mistake("species-figure", "figures", "A figure of one species is wrong", _COMPARE)
SUPPLY = Mistake("warehouse-figure", "figures", "A figure of one supply is wrong", _COMPARE)
SUPPLIER = Mistake("supplier-figure", "figures", "A supplier’s price is wrong", _COMPARE)
STAFF = Mistake("staff-figure", "figures", "A figure of the staff is wrong", _COMPARE)
MONEY = Mistake("money-figure", "figures", "The starting cash or the fixed cost is wrong", _COMPARE)
FIGURE_MISTAKES = SPECIES, SUPPLY, SUPPLIER, STAFF, MONEY

_OF_THE_STAFF = {
    "weekly_wage": "the weekly wage",
    "paid_weeks": "the number of weeks paid",
    "working_weeks": "the number of weeks worked",
    "days_a_week": "the number of days a week",
    "specialist_time": "a specialist’s share of the time",
}
_OF_A_SUPPLY = {
    "main": "the main warehouse’s capacity for {}",
    "auxiliary": "the auxiliary warehouse’s capacity for {}",
    "loss_percent": "the percentage of {} that is lost",
    "storage": "the cost of storing {}",
}


class Figure(NamedTuple):
    mistake: Mistake
    name: str
    path: tuple[str | int, ...]
    value: Fraction

    @property
    def is_money(self) -> bool:
        """The cash then changes in step with it."""
        return bool({"cash", "fixed_cost", "weekly_wage", "price", "prices", "storage"} & {*self.path})

    def as_variant(self, value: Fraction) -> Variant:
        detail = f"It is as if {self.name} were {quantity(value)}, and not {quantity(self.value)}."
        return self.mistake.variant_from_output(detail, figures=partial(_with, self.path, value))

    def slips(self) -> list[Fraction]:
        """One more or less, the point in the wrong place, none, or a sign."""
        value = self.value
        found = [value + 1, value - 1] * (value.denominator == 1) + [value * 10, value / 10, value * 0, -value]
        if "specialist_time" in self.path:
            found = [Fraction(top, bottom) for top in range(1, 5) for bottom in range(1, 5)]
        return [each for each in dict.fromkeys(found) if each != value]


def figures_of(config: Config) -> Iterator[Figure]:
    yield Figure(MONEY, "the fixed cost", ("fixed_cost",), config.fixed_cost)
    yield Figure(MONEY, "the cash at the start", ("cash",), config.cash)
    for key, name in _OF_THE_STAFF.items():
        yield Figure(STAFF, name, ("staff", key), getattr(config.staff, key))
    for place, supply in enumerate(config.supplies):
        for key, name in _OF_A_SUPPLY.items():
            yield Figure(SUPPLY, name.format(supply.name.lower()), ("supplies", place, key), getattr(supply, key))
    for place, supplier in enumerate(config.suppliers):
        for name, prices in supplier.prices.items():
            what = f"the price of {name.lower()} at {supplier.name}"
            yield Figure(SUPPLIER, what, ("suppliers", place, "prices", name, 0), prices[0])
    for place, species in enumerate(config.species):
        at = "species", place
        yield Figure(SPECIES, f"the price of {species.name}", (*at, "price", 0), species.price[0])
        yield Figure(SPECIES, f"the demand for {species.name}", (*at, "demand", 0), species.demand[0])
        yield Figure(SPECIES, f"the days for one {species.name}", (*at, "days"), species.days)
        for name, need in species.needs.items():
            yield Figure(SPECIES, f"the {name.lower()} for one {species.name}", (*at, "needs", name), need)


def _with(path: tuple[Any, ...], value: Fraction, whole: Any) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(whole, tuple):
        return (*whole[:key], _with(rest, value, whole[key]), *whole[key + 1 :])
    if isinstance(whole, dict):
        return whole | {key: _with(rest, value, whole[key])}
    return whole.model_copy(update={key: _with(rest, value, getattr(whole, key))})
