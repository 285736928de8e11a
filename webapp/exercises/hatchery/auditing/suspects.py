"""Sort the known mistakes by the step of a quarter that they change, so that each step can be explained alone."""

from collections import defaultdict
from functools import lru_cache

from webapp.checking.mistakes import Variant, Variants, replaced_rules
from webapp.exercises.hatchery.mistakes import COMMON, RARER
from webapp.exercises.hatchery.mistakes.numbers import list_config_numbers
from webapp.exercises.hatchery.model import HatcheryModel
from webapp.simulations.hatchery.config import Config

# Each step, with the model's rules and the config's fields that belong to it.
_STEPS = {
    "selling": "staff specialists_for labour_used workers limits tested_stock demand "
    "working_weeks days_a_week specialist_time days",
    "revenue": "sales price",
    "wages": "wages staff weekly_wage paid_weeks",
    "fixed_cost": "fixed_cost",
    "use": "take_supply needs",
    "opening": "refilled main auxiliary",
    "loss": "lost kept loss_percent",
    "storage": "storage stored",
    "bill": "bought restocking supplier auxiliary_supplier prices",
}


class Suspects:
    """The variants of mistakes for one config. By step, `listed` has the catalogue's, and `typos` wrong figures."""

    def __init__(self, config: Config) -> None:
        self.config, self.listed, self.typos = (
            config,
            defaultdict[str, list[Variant]](list),
            defaultdict[str, list[Variant]](list),
        )
        for variant in (*COMMON, *RARER):
            changed = set(variant.rules) - {"config_used"}
            if change := variant.rules.get("config_used"):
                changed |= _changed_fields(config, change(config))
            for step in _steps_with(changed):
                self.listed[step].append(variant)
        self.numbers = list(list_config_numbers(config))
        for number in self.numbers:
            field = number.path[2] if len(number.path) > 2 else number.path[-1]
            for step in _steps_with({str(field)}):
                self.typos[step] += [number.as_variant(value) for value in number.likely_typos() if value >= 0]
        self.model, self.model_with_floats = lru_cache(5_000)(self._model), lru_cache(5_000)(self._model_with_floats)

    def _model(self, variants: Variants) -> tuple[HatcheryModel, Config]:
        """Make the model that has these variants, and the config as that model knows it."""
        config = self.config
        for variant in variants:
            config = variant.rules.get("config_used", lambda config: config)(config)
        return HatcheryModel(**replaced_rules(variants)), config

    def _model_with_floats(self, variants: Variants) -> tuple[HatcheryModel, Config]:
        """Like `model`, but the capacities, the costs of storage and the suppliers' prices are floats, for speed."""
        model, config = self.model(variants)
        supplies = [
            it.model_copy(update={key: float(getattr(it, key)) for key in ("main", "auxiliary", "storage")})
            for it in config.supplies
        ]
        suppliers = [
            it.model_copy(update={"prices": {name: tuple(map(float, its)) for name, its in it.prices.items()}})
            for it in config.suppliers
        ]
        return model, config.model_copy(update={"supplies": supplies, "suppliers": suppliers})


def likeliest(variants: list[Variant]) -> Variants:
    """Keep one variant of each mistake. Those that are unlikely are kept only if all are."""
    likely = [each for each in variants if not each.is_unlikely]
    return one_of_each_mistake(likely or variants)


def one_of_each_mistake(variants: list[Variant]) -> Variants:
    """Keep only the first variant of each mistake."""
    return tuple({each.mistake: each for each in reversed(variants)}.values())[::-1]


def _steps_with(changed: set[str]) -> list[str]:
    """List the steps that these rules and fields all belong to."""
    return [step for step, names in _STEPS.items() if changed and changed <= set(names.split())]


def _changed_fields(config: Config, other: Config) -> set[str]:
    """The names of the fields that differ between the parts of two configs."""
    parts = [(each.staff, *each.supplies, *each.suppliers, *each.species) for each in (config, other)]
    return {name for one, two in zip(*parts, strict=True) for name, value in one if getattr(two, name) != value}
