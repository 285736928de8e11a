"""Mistakes in one number of the config, as when a student types a price wrongly into the program."""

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
NUMBER_MISTAKES = SPECIES, SUPPLY, SUPPLIER, STAFF, MONEY

_STAFF_NUMBERS = {
    "weekly_wage": "the weekly wage",
    "paid_weeks": "the number of weeks paid",
    "working_weeks": "the number of weeks worked",
    "days_a_week": "the number of days a week",
    "specialist_time": "a specialist’s share of the time",
}
_SUPPLY_NUMBERS = {
    "main": "the main warehouse’s capacity for {}",
    "auxiliary": "the auxiliary warehouse’s capacity for {}",
    "loss_percent": "the percentage of {} that is lost",
    "storage": "the cost of storing {}",
}


class ConfigNumber(NamedTuple):
    """One number of the config, with its path in the config and the mistake of getting it wrong."""

    mistake: Mistake
    name: str
    path: tuple[str | int, ...]
    value: Fraction
    beside: tuple[Fraction, ...] = ()  # the same figure of the other species, supplies or suppliers

    @property
    def is_money(self) -> bool:
        """Whether this number is an amount of money, so that the cash depends on it linearly."""
        return bool({"cash", "fixed_cost", "weekly_wage", "price", "prices", "storage"} & {*self.path})

    def as_variant(self, value: Fraction) -> Variant:
        """Make the variant of the mistake in which the program uses `value` for this number."""
        detail = f"It is as if {self.name} were {quantity(value)}, and not {quantity(self.value)}."
        return self.mistake.variant_from_output(detail, config_used=partial(_replace_at, self.path, value))

    def likely_typos(self) -> list[Fraction]:
        """List likely wrong values: one more or less, ten times more or less, zero, the negative, or a neighbour's."""
        value = self.value
        off_by_one = [value + 1, value - 1] if value.denominator == 1 else []
        found = [*off_by_one, value * 10, value / 10, Fraction(0), -value, *self.beside]
        if "specialist_time" in self.path:
            found = [Fraction(top, bottom) for top in range(1, 5) for bottom in range(1, 5)]
        return [each for each in dict.fromkeys(found) if each != value]


def list_config_numbers(config: Config) -> Iterator[ConfigNumber]:
    """Yield each number of the config that a student may have copied wrongly."""
    numbers = list(_all_numbers(config))
    for number in numbers:
        same_column = [it for it in numbers if it.path[0] == number.path[0] and it.path[2:] == number.path[2:] != ()]
        yield number._replace(beside=tuple(each.value for each in same_column))


def _all_numbers(config: Config) -> Iterator[ConfigNumber]:
    yield ConfigNumber(MONEY, "the fixed cost", ("fixed_cost",), config.fixed_cost)
    yield ConfigNumber(MONEY, "the cash at the start", ("cash",), config.cash)
    for key, name in _STAFF_NUMBERS.items():
        yield ConfigNumber(STAFF, name, ("staff", key), getattr(config.staff, key))
    for index, supply in enumerate(config.supplies):
        for key, name in _SUPPLY_NUMBERS.items():
            yield ConfigNumber(SUPPLY, name.format(supply.name.lower()), ("supplies", index, key), getattr(supply, key))
    for index, supplier in enumerate(config.suppliers):
        for name, prices in supplier.prices.items():
            what = f"the price of {name.lower()} at {supplier.name}"
            yield ConfigNumber(SUPPLIER, what, ("suppliers", index, "prices", name, 0), prices[0])
    for index, species in enumerate(config.species):
        at = "species", index
        yield ConfigNumber(SPECIES, f"the price of {species.name}", (*at, "price", 0), species.price[0])
        yield ConfigNumber(SPECIES, f"the demand for {species.name}", (*at, "demand", 0), species.demand[0])
        yield ConfigNumber(SPECIES, f"the days for one {species.name}", (*at, "days"), species.days)
        for name, need in species.needs.items():
            yield ConfigNumber(SPECIES, f"the {name.lower()} for one {species.name}", (*at, "needs", name), need)


def _replace_at(path: tuple[Any, ...], value: Fraction, container: Any) -> Any:
    """Return a copy of nested models, tuples and dicts in which the item at `path` is `value`."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(container, tuple):
        return (*container[:key], _replace_at(rest, value, container[key]), *container[key + 1 :])
    if isinstance(container, dict):
        return container | {key: _replace_at(rest, value, container[key])}
    return container.model_copy(update={key: _replace_at(rest, value, getattr(container, key))})
