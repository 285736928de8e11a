"""The mistakes that hatchery programs have most often."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.hatchery.model import HatcheryModel
from webapp.simulations.hatchery.config import Config, Supply
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import ZERO, Stock, total

_EMPTY = Stock(ZERO, ZERO)

ROUNDING_HINT = "Each warehouse loses its share, rounded up to a whole unit: math.ceil(amount * rate)."


def _subtract_loss_from_total(model: HatcheryModel, supply: Supply, left: Stock) -> Stock:
    """Compute one loss from the sum of both warehouses, and return the stock that remains."""
    return left.without(min(total(left), model.lost(total(left), supply.loss_percent / 100)))


def _changing_supplies(change: Callable[[Supply], dict[str, Fraction]]) -> Callable[[Config], Config]:
    """Make a function that updates each supply of a config with the fields that `change` returns for it."""
    return lambda it: it.model_copy(update={"supplies": [each.model_copy(update=change(each)) for each in it.supplies]})


def _scaling_prices(unit: str, factor: Fraction) -> Callable[[Config], Config]:
    """Make a function that multiplies a config's supplier prices by `factor`, for the supplies in this unit."""

    def with_scaled_prices(config: Config) -> Config:
        scaled = {supply.name for supply in config.supplies if supply.unit.lower() == unit}
        prices = [
            {name: [price * factor for price in its] if name in scaled else its for name, its in each.prices.items()}
            for each in config.suppliers
        ]
        suppliers = [it.model_copy(update={"prices": its}) for it, its in zip(config.suppliers, prices, strict=True)]
        return config.model_copy(update={"suppliers": suppliers})

    return with_scaled_prices


def _scaling_storage(unit: str, factor: Fraction) -> Callable[[Config], Config]:
    """Make a function that multiplies a config's storage costs by `factor`, for the supplies in this unit."""
    return _changing_supplies(lambda it: {"storage": it.storage * (factor if it.unit.lower() == unit else 1)})


def _mixing_up_staff_fields(**taken_from: str) -> Callable[[Config], Config]:
    """Make a function that sets each named field of a config's staff to the value of another field."""

    def with_wrong_staff_fields(config: Config) -> Config:
        figures = {key: getattr(config.staff, other) for key, other in taken_from.items()}
        return config.model_copy(update={"staff": config.staff.model_copy(update=figures)})

    return with_wrong_staff_fields


def paying_for_one_week(config: Config) -> Config:
    """Change a config so that a technician gets one week's wage for the quarter."""
    return config.model_copy(update={"staff": config.staff.model_copy(update={"paid_weeks": Fraction(1)})})


def _rounding_litres_to_millilitres(model: HatcheryModel, supply: Supply, left: Stock) -> Stock:
    """Return the stock after its loss, in a program that keeps litres as millilitres and rounds the loss in those."""
    scale = 1_000 if supply.unit.lower() == "l" else 1
    return Stock(*[held / scale for held in model.subtract_losses(supply, Stock(*[held * scale for held in left]))])


def _inherited_specialties(plans: Sequence[Plan]) -> list[str]:
    """List the staff's specialties if each new technician without one gets that of the previous hire."""
    given, last = dict[str, str](), ""
    for each in (technician for plan in plans for technician in plan.technicians):
        if each.name not in given:
            given[each.name] = last = each.specialty or last
    return [given[each.name] for each in plans[-1].technicians]


def counting_only(warehouse: str) -> Callable[[list[Stock]], list[Stock]]:
    """Make a rule that keeps the costs of this warehouse, "main" or "auxiliary", and drops the other's."""
    return lambda costs: [_EMPTY._replace(**{warehouse: getattr(each, warehouse)}) for each in costs]


COMMON_MISTAKES = [
    Mistake(
        "loss-not-rounded", "losses", "Losses are not rounded", ROUNDING_HINT, Variant(lost=lambda held, it: held * it)
    ),
    Mistake(
        "loss-in-millilitres",
        "losses",
        "Fertiliser’s loss is rounded to a millilitre",
        "The loss is rounded up to a whole litre. If you keep millilitres, divide by 1,000 before you round.",
        Unlikely(kept=_rounding_litres_to_millilitres),
    ),
    Mistake(
        "rest-rounded-down",
        "losses",
        "What is left is rounded down",
        f"It is the loss that is rounded, and what is left may be a fraction. {ROUNDING_HINT}",
        Variant(lost=lambda held, share: held - floor(held * (1 - share))),
    ),
    Mistake(
        "rest-rounded-up",
        "losses",
        "What is left is rounded up",
        f"It is the loss that is rounded up, and not what is left. {ROUNDING_HINT}",
        Variant(lost=lambda held, share: held - ceil(held * (1 - share))),
    ),
    Mistake(
        "losses-pooled",
        "losses",
        "Both warehouses are added up before the loss",
        "Calculate the loss for each warehouse separately, as each is rounded up by itself.",
        Variant(kept=_subtract_loss_from_total),
    ),
    Mistake(
        "salt-spoils",
        "losses",
        "Salt loses 10%",
        "Salt keeps: its rate is 0. Look for one rate that is used for both feed and salt.",
        Variant(config_used=_changing_supplies(lambda it: {"loss_percent": it.loss_percent or Fraction(10)})),
    ),
    Mistake(
        "main-restocked-only",
        "restocking",
        "Only the main warehouse is paid for",
        "Both warehouses are filled, and both are paid for. See that the loop covers both, and that the cost adds up.",
        Variant(restocking=counting_only("main")),
        Variant(
            "The auxiliary one is not filled either.",
            restocking=counting_only("main"),
            refilled=lambda supply, kept: kept._replace(main=supply.main),
        ),
    ),
    Mistake(
        "restocking-free",
        "restocking",
        "Restocking is never paid",
        "Take the supplier’s bill from the cash. Or it is paid, but the cash is printed before that.",
        Variant(restocking=lambda _: []),
        Variant("The warehouses are not filled either.", restocking=lambda _: [], refilled=lambda _, kept: kept),
    ),
    Mistake(
        "goes-on-unpaid",
        "restocking",
        "The game goes on when restocking can’t be paid",
        "That is bankruptcy too. Check the cash again after restocking, and leave the loop of quarters.",
        *[Variant(if_unpaid=then) for then in ("pay", "skip", "skip and refill")],
    ),
    Mistake(
        "wages-for-weeks-worked",
        "pay",
        "Wages are paid for the weeks worked only",
        "A technician is paid for every week of the quarter (12 in the course), and works for fewer (9).",
        Variant(config_used=_mixing_up_staff_fields(paid_weeks="working_weeks")),
    ),
    Mistake(
        "priced-by-the-gram",
        "pay",
        "Feed and salt are priced by the gram",
        "Keep amounts and prices in one unit. Our prices, and the cost of storage, are for a kilogram.",
        Variant("Restocking them costs 1,000 times too much.", config_used=_scaling_prices("kg", Fraction(1_000))),
        Variant("Restocking them costs 1,000 times too little.", config_used=_scaling_prices("kg", Fraction(1, 1_000))),
        Variant("Storing them costs 1,000 times too much.", config_used=_scaling_storage("kg", Fraction(1_000))),
        Variant("Storing them costs 1,000 times too little.", config_used=_scaling_storage("kg", Fraction(1, 1_000))),
    ),
    Mistake(
        "priced-by-the-millilitre",
        "pay",
        "Fertiliser is priced by the millilitre",
        "Keep amounts and prices in one unit. Our prices, and the cost of storage, are for a litre.",
        Unlikely("Restocking it costs 1,000 times too much.", config_used=_scaling_prices("l", Fraction(1_000))),
        Unlikely("Restocking it costs 1,000 times too little.", config_used=_scaling_prices("l", Fraction(1, 1_000))),
        Unlikely("Storing it costs 1,000 times too much.", config_used=_scaling_storage("l", Fraction(1_000))),
        Unlikely("Storing it costs 1,000 times too little.", config_used=_scaling_storage("l", Fraction(1, 1_000))),
    ),
    Mistake(
        "weeks-paid-are-worked",
        "selling",
        "Technicians work for every week that they are paid",
        "A technician is paid for every week of the quarter (12 in the course), but works for fewer (9).",
        Unlikely(config_used=_mixing_up_staff_fields(working_weeks="paid_weeks")),
    ),
    Mistake(
        "specialist-works-less",
        "specialists",
        "A specialist has fewer days",
        "A specialist works as many days as anyone. It is the time for one fish of their species that is shorter.",
        Unlikely(specialists_for=lambda *_: 0, workers=lambda staff: sum(Fraction(2, 3) if it else 1 for it in staff)),
    ),
    Mistake(
        "no-speed-up",
        "specialists",
        "A specialist is no quicker",
        "A specialist raises their own species in less time (2/3 in the course). See that the specialty is kept, "
        "and that it is compared with the species in the same form: a name with a name, or a number with a number.",
        Variant(specialists_for=lambda *_: 0),
    ),
    Mistake(
        "everyone-speeds-up",
        "specialists",
        "One specialist speeds up everybody",
        "Only the specialist’s own days are quicker, and only for their species. The rest takes the usual time.",
        Variant(
            "All work on that species is quick.",
            specialists_for=lambda species, staff: 1_000 if species in staff else 0,
        ),
        Variant("All work on every species is quick.", specialists_for=lambda _, staff: 1_000 if any(staff) else 0),
        Unlikely("They are quick with every species.", specialists_for=lambda _, staff: sum(map(bool, staff))),
        Unlikely("It is the others who are quick.", specialists_for=lambda it, staff: len(staff) - staff.count(it)),
    ),
    Mistake(
        "specialty-inherited",
        "specialists",
        "The next hire inherits the specialty",
        "The variable for the specialty still holds the last answer. Set it anew for each technician.",
        Variant(staff=_inherited_specialties),
    ),
    Mistake(
        "opening-stock",
        "selling",
        "Each species is checked against the quarter’s opening stock",
        "Take the supplies out as each order is accepted, so that the next is checked against what is left.",
        Variant(tested_stock=lambda opening, _: total(opening)),
        Variant(
            tested_stock=lambda opening, _: total(opening),
            take_supply=lambda held, used: held.without(min(used, total(held))),
        ),
    ),
    Mistake(
        "stops-after-refusal",
        "selling",
        "Nothing is sold after one refusal",
        "A later, smaller order may still fit. Look for a break or a return where there should be a continue.",
        Variant(after_a_refusal="stop"),
    ),
]
