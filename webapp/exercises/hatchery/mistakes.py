"""The mistakes that hatchery programs are known to have. Those in one figure are in `figures`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor

from webapp.checking.mistakes import Mistake, Unlikely, Variant, catalogue
from webapp.exercises.hatchery.figures import FIGURE_MISTAKES
from webapp.exercises.hatchery.program import NOTHING, Bill, Program
from webapp.simulations.hatchery.config import Config, Supply
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import Stock, total

_EMPTY = Stock(NOTHING, NOTHING)
_LIMITS = Program().limits


def _pooled(program: Program, supply: Supply, left: Stock) -> Stock:
    return Program().taken(left, min(total(left), program.lost(total(left), supply.loss_percent / 100)))


def _one_loses(which: str) -> Callable[[Program, Supply, Stock], Stock]:
    def kept(program: Program, supply: Supply, left: Stock) -> Stock:
        held = getattr(left, which)
        return left._replace(**{which: held - min(held, program.lost(held, supply.loss_percent / 100))})

    return kept


def _supplies(change: Callable[[Supply], dict[str, Fraction]]) -> Callable[[Config], Config]:
    return lambda it: it.model_copy(update={"supplies": [each.model_copy(update=change(each)) for each in it.supplies]})


def _by_the_gram(times: Fraction) -> Callable[[Config], Config]:
    def changed(config: Config) -> Config:
        weighed = {supply.name for supply in config.supplies if supply.unit.lower() == "kg"}
        prices = [
            {name: [price * times for price in its] if name in weighed else its for name, its in each.prices.items()}
            for each in config.suppliers
        ]
        suppliers = [it.model_copy(update={"prices": its}) for it, its in zip(config.suppliers, prices, strict=True)]
        return config.model_copy(update={"suppliers": suppliers})

    return changed


def _staff(**taken_from: str) -> Callable[[Config], Config]:
    def changed(config: Config) -> Config:
        figures = {key: getattr(config.staff, other) for key, other in taken_from.items()}
        return config.model_copy(update={"staff": config.staff.model_copy(update=figures)})

    return changed


def _inherited(plans: Sequence[Plan]) -> list[str]:
    given, last = dict[str, str](), ""
    for each in (technician for plan in plans for technician in plan.technicians):
        if each.name not in given:
            given[each.name] = last = each.specialty or last
    return [given[each.name] for each in plans[-1].technicians]


def _until_in_debt(steps: Callable[[Bill], list[Fraction]]) -> Callable[[Fraction, Bill], Fraction]:
    def charged(cash: Fraction, bill: Bill) -> Fraction:
        balances = list(accumulate((-due for due in steps(bill)), initial=cash + total(bill.sales)))
        return next((balance for balance in balances if balance < 0), balances[-1])

    return charged


def _stored(bill: Bill) -> Fraction:
    return total(map(total, bill.storage))


def _only(part: str) -> Callable[[list[Stock]], list[Stock]]:
    return lambda costs: [_EMPTY._replace(**{part: getattr(each, part)}) for each in costs]


def _of_some(rule: str) -> list[Variant]:
    """What comes of a sum that is set and not added to, or of a loop that misses an end."""
    parts = [
        ("Only the last supply counts.", lambda costs: costs[-1:]),
        ("Only the last supply of one warehouse counts.", lambda costs: _only("auxiliary")(costs[-1:])),
        ("The first supply is left out.", lambda costs: costs[1:]),
        ("The last supply is left out.", lambda costs: costs[:-1]),
        ("Only the auxiliary warehouse counts.", _only("auxiliary")),
        ("It is added to the cash.", lambda costs: [Stock(-each.main, -each.auxiliary) for each in costs]),
        ("It is charged twice.", lambda costs: costs * 2),
    ]
    return [Variant(detail, **{rule: part}) for detail, part in parts]


_ROUNDING = "Each warehouse loses its share, rounded up to a whole unit: math.ceil(amount * rate)."

_COMMON = [
    Mistake(
        "loss-not-rounded", "losses", "Losses are not rounded", _ROUNDING, Variant(lost=lambda held, it: held * it)
    ),
    Mistake(
        "rest-rounded-down",
        "losses",
        "What is left is rounded down",
        f"It is the loss that is rounded, and what is left may be a fraction. {_ROUNDING}",
        Variant(lost=lambda held, share: held - floor(held * (1 - share))),
    ),
    Mistake(
        "rest-rounded-up",
        "losses",
        "What is left is rounded up",
        f"It is the loss that is rounded up, and not what is left. {_ROUNDING}",
        Variant(lost=lambda held, share: held - ceil(held * (1 - share))),
    ),
    Mistake(
        "losses-pooled",
        "losses",
        "Both warehouses are added up before the loss",
        "Work the loss out for each warehouse apart, as each is rounded up by itself.",
        Variant(kept=_pooled),
    ),
    Mistake(
        "salt-spoils",
        "losses",
        "Salt loses 10%",
        "Salt keeps: its rate is 0. Look for one rate that is used for both feed and salt.",
        Variant(figures=_supplies(lambda it: {"loss_percent": it.loss_percent or Fraction(10)})),
    ),
    Mistake(
        "main-restocked-only",
        "restocking",
        "Only the main warehouse is paid for",
        "Both warehouses are filled, and both are paid for. See that the loop covers both, and that the cost adds up.",
        Variant(restocking=_only("main")),
        Variant(
            "The auxiliary one is not filled either.",
            restocking=_only("main"),
            refilled=lambda supply, kept: kept._replace(main=supply.main),
        ),
    ),
    Mistake(
        "restocking-free",
        "restocking",
        "Restocking is never paid",
        "Take the supplier’s bill from the cash. Or it is paid, but the cash is printed before that.",
        Variant(restocking=lambda _: []),
        Unlikely("The warehouses are not filled either.", restocking=lambda _: [], refilled=lambda _, kept: kept),
    ),
    Mistake(
        "goes-on-unpaid",
        "restocking",
        "The game goes on when restocking can’t be paid",
        "That is bankruptcy too. Test the cash again after restocking, and leave the loop of quarters.",
        *[Variant(if_unpaid=then) for then in ("pay", "skip", "skip and refill")],
    ),
    Mistake(
        "wages-for-weeks-worked",
        "pay",
        "Wages are paid for the weeks worked only",
        "A technician is paid for every week of the quarter (12 in the course), and works for fewer (9).",
        Variant(figures=_staff(paid_weeks="working_weeks")),
    ),
    Mistake(
        "priced-by-the-gram",
        "pay",
        "Feed and salt are priced by the gram",
        "Keep amounts and prices in one unit. Our prices, and the cost of storage, are for a kilogram.",
        Variant("Restocking them costs 1,000 times too much.", figures=_by_the_gram(Fraction(1_000))),
        Variant("Restocking them costs 1,000 times too little.", figures=_by_the_gram(Fraction(1, 1_000))),
        *[
            Variant(
                f"Storing them costs 1,000 times too {much}.",
                figures=_supplies(lambda it, by=by: {"storage": it.storage * (by if it.unit.lower() == "kg" else 1)}),  # type: ignore[misc]
            )
            for much, by in (("much", 1_000), ("little", Fraction(1, 1_000)))
        ],
    ),
    Mistake(
        "no-speed-up",
        "specialists",
        "A specialist is no quicker",
        "A specialist raises their own species in less time (2/3 in the course). See that the specialty is kept, "
        "and that it is compared with the species in the same form: a name with a name, or a number with a number.",
        Variant(speeds_up=lambda *_: 0),
    ),
    Mistake(
        "everyone-speeds-up",
        "specialists",
        "One specialist speeds up everybody",
        "Only the specialist’s own days are quicker, and only for their species. The rest takes the usual time.",
        Variant("All work on that species is quick.", speeds_up=lambda species, staff: 1_000 * (species in staff)),
        Variant("All work on every species is quick.", speeds_up=lambda _, staff: 1_000 * any(staff)),
        Unlikely("They are quick with every species.", speeds_up=lambda _, staff: sum(map(bool, staff))),
        Unlikely("It is the others who are quick.", speeds_up=lambda it, staff: len(staff) - staff.count(it)),
    ),
    Mistake(
        "specialty-inherited",
        "specialists",
        "The next hire inherits the specialty",
        "The variable for the specialty still holds the last answer. Set it anew for each technician.",
        Variant(staff=_inherited),
    ),
    Mistake(
        "opening-stock",
        "selling",
        "Each species is checked against the quarter’s opening stock",
        "Take the supplies out as each order is accepted, so that the next is checked against what is left.",
        Variant(tested_stock=lambda opening, _: total(opening)),
        Variant(
            tested_stock=lambda opening, _: total(opening),
            taken=lambda held, used: Program().taken(held, min(used, total(held))),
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

STOPS_EARLY = Mistake(
    "stops-early",
    "ending",
    "It stops too soon",
    "It is right as far as it goes. See that you gave every quarter, and look at the loop of quarters and at the test "
    "for bankruptcy.",
)
CRASH = Mistake("crash", "ending", "The program crashes", "Look at the line that the error names.")

_RARER = [
    Mistake(
        "loss-misrounded",
        "losses",
        "Losses are rounded the wrong way",
        _ROUNDING,
        Variant("They are rounded down.", lost=lambda held, share: Fraction(floor(held * share))),
        Variant("They are rounded to the nearest.", lost=lambda held, share: Fraction(round(held * share))),
        Variant(
            "With floats, 70 * 0.1 is 7.000000000000001, which rounds up to 8. Round to a few decimals first.",
            lost=lambda held, share: Fraction(ceil(float(held) * float(share))),
        ),
    ),
    Mistake(
        "losses-misapplied",
        "losses",
        "Losses are not taken as they should be",
        "After storage is paid, take each loss from its warehouse. Only then work out what is to be bought.",
        Variant("Nothing is lost before the restocking.", kept=lambda _program, _supply, left: left),
        Variant("Only the main warehouse loses any.", kept=_one_loses("main")),
        Variant("Only the auxiliary warehouse loses any.", kept=_one_loses("auxiliary")),
        Unlikely(
            "Some is lost again after the restocking.",
            refilled=lambda it, _: Program().each_loses(it, Stock(it.main, it.auxiliary)),
        ),
        Variant("The loss is added.", lost=lambda held, share: Fraction(-ceil(held * share))),
        Variant("The loss is what is kept.", lost=lambda held, share: held - ceil(held * share)),
    ),
    Mistake(
        "storage-wrong",
        "pay",
        "Storage is charged wrongly",
        "It is paid on every supply that is left in both warehouses, after the sales and before the losses.",
        Variant("It is never paid.", storage=lambda _: []),
        Variant("Only the main warehouse counts.", storage=_only("main")),
        Variant("It is paid after the losses.", stored=lambda _supply, _left, kept: kept),
        Variant("It is paid on full warehouses.", stored=lambda supply, *_: Stock(supply.main, supply.auxiliary)),
        *_of_some("storage"),
    ),
    Mistake(
        "restocking-wrong",
        "restocking",
        "The restocking is worked out wrongly",
        "For each supply in each warehouse, buy the capacity less what is there, pay for it, and set it to full.",
        Variant("The whole capacity is paid for.", bought=lambda supply, _: Stock(supply.main, supply.auxiliary)),
        Variant("What is there is paid for.", bought=lambda _, kept: kept),
        Variant(
            "What is there is added to the capacity.",
            bought=lambda supply, kept: Stock(supply.main + kept.main, supply.auxiliary + kept.auxiliary),
        ),
        Variant("It is paid for, but the warehouses are not filled.", refilled=lambda _, kept: kept),
        *_of_some("restocking"),
    ),
    Mistake(
        "wrong-supplier",
        "restocking",
        "It buys from the wrong supplier",
        "The menu counts from 1, and a list from 0.",
        Variant("It is always the first.", supplier=lambda suppliers, _: suppliers[0]),
        Variant("It is always the last.", supplier=lambda suppliers, _: suppliers[-1]),
        Variant("It is the one beside the chosen one.", supplier=lambda suppliers, chosen: suppliers[chosen - 1]),
    ),
    Mistake(
        "wages-wrong",
        "pay",
        "The wages are charged wrongly",
        "Each technician on the staff is paid once a quarter, from the cash.",
        Variant("They are never paid.", wages=lambda _: []),
        Variant("Only one is paid.", wages=lambda wages: wages[:1]),
        Variant("One is left out.", wages=lambda wages: wages[1:]),
        Variant("They are added to the cash.", wages=lambda wages: [-wage for wage in wages]),
        Variant("They are paid twice.", wages=lambda wages: wages * 2),
    ),
    Mistake(
        "staff-wrong",
        "pay",
        "The staff is not as it was typed",
        "Add each new technician to the list, remove one for each who is to go, and add up the days of them all.",
        Variant(
            "Those who are let go stay on.",
            staff=lambda plans: [*{it.name: it.specialty for plan in plans for it in plan.technicians}.values()],
        ),
        Variant("Nobody is ever hired.", staff=lambda _: []),
        Variant("Only one technician’s days count.", workers=lambda _: 1),
    ),
    Mistake(
        "fixed-cost-wrong",
        "pay",
        "The fixed cost is charged wrongly",
        "It comes out of the cash once in every quarter.",
        Variant("It is never paid.", fixed_cost=lambda *_: NOTHING),
        Variant("It is paid in the first quarter only.", fixed_cost=lambda cost, quarter: cost * (quarter == 1)),
        Variant("It is added to the cash.", fixed_cost=lambda cost, _: -cost),
        Variant("Neither it, nor wages, nor storage is paid.", charged=lambda cash, bill: cash + total(bill.sales)),
        Variant("It is paid twice.", fixed_cost=lambda cost, _: 2 * cost),
    ),
    Mistake(
        "sales-wrong",
        "selling",
        "The sales don’t reach the cash as they should",
        "Add the number sold times the price, for each order that is accepted.",
        Variant("They bring nothing.", sales=lambda _: []),
        Variant("Only the last order counts.", sales=lambda sales: sales[-1:]),
        Variant("They are taken from the cash.", sales=lambda sales: [-sale for sale in sales]),
        Variant("Every order is refused.", tested_stock=lambda *_: Fraction(-1)),
    ),
    Mistake(
        "pence-lost",
        "pay",
        "The cash is in whole pounds",
        "Look for an int() or a round() around the cash, and print it with two decimals.",
        Variant("The pence are cut off when it is printed.", printed=lambda cash: Fraction(int(cash))),
        Variant("It is rounded when it is printed.", printed=lambda cash: Fraction(round(cash))),
        Variant("The pence are cut off in each quarter.", paid=lambda cash, cost: Fraction(int(cash - cost))),
        Variant("It is rounded in each quarter.", paid=lambda cash, cost: Fraction(round(cash - cost))),
    ),
    Mistake(
        "cash-overwritten",
        "pay",
        "The cash is set, and not changed",
        "Look for an = that should be += or -=.",
        Variant(
            "It becomes the last sale.",
            charged=lambda cash, it: Program().charged(NOTHING if it.sales else cash, it._replace(sales=it.sales[-1:])),
        ),
        Variant("It becomes the sales.", charged=lambda _, bill: Program().charged(NOTHING, bill)),
        Variant("It becomes a wage.", charged=lambda _, bill: total(bill.wages[:1]) - bill.fixed_cost - _stored(bill)),
        Variant("It becomes the wages.", charged=lambda _, bill: total(bill.wages) - bill.fixed_cost - _stored(bill)),
        Variant("It becomes the fixed cost.", charged=lambda _, bill: bill.fixed_cost - _stored(bill)),
        Variant(
            "It becomes the fixed cost.", charged=lambda _, bill: bill.fixed_cost - total(bill.wages) - _stored(bill)
        ),
        Variant("It becomes the cost of storage.", charged=lambda _, bill: _stored(bill)),
        Variant("It becomes the cost of storage.", charged=lambda _, bill: total(it.auxiliary for it in bill.storage)),
        Variant("It becomes the supplier’s bill.", paid=lambda _, cost: cost),
    ),
    Mistake(
        "limit-ignored",
        "selling",
        "An order is accepted that doesn’t fit",
        "An order must be within the demand, the days that are left, and what is left of every supply.",
        *[Variant(f"There is no test of the {limit}.", limits=_LIMITS - {limit}) for limit in sorted(_LIMITS)],
        Variant("Nothing is tested.", limits=frozenset()),
        Variant("The days that an order takes are never used up.", labour_used=False),
        Variant("As many as fit are sold. For this check, an order is refused whole.", after_a_refusal="sell some"),
    ),
    Mistake(
        "supplies-misused",
        "selling",
        "Supplies are taken out wrongly",
        "An order takes what it needs from the main warehouse, and the rest from the auxiliary one.",
        Variant("Nothing is taken.", taken=lambda held, _: held),
        Variant(
            "The auxiliary one is used first.",
            taken=lambda held, used: Stock(*Program().taken(Stock(*held[::-1]), used)[::-1]),
        ),
        Variant(
            "The auxiliary one is never used.",
            taken=lambda held, used: held._replace(main=max(NOTHING, held.main - used)),
        ),
        Variant("The main one goes below zero.", taken=lambda held, used: held._replace(main=held.main - used)),
        Variant("It is added to the main one.", taken=lambda held, used: held._replace(main=held.main + used)),
        Variant("Orders are checked against the main one only.", tested_stock=lambda _, held: held.main),
    ),
    Mistake(
        "bankrupt-too-soon",
        "ending",
        "It stops at the first payment that it can’t make",
        "Wages, the fixed cost and storage are all charged, and only then is the cash tested.",
        Variant(charged=_until_in_debt(lambda bill: [*bill.wages, bill.fixed_cost, _stored(bill)])),
        Variant(charged=_until_in_debt(lambda bill: [total(bill.wages), bill.fixed_cost, _stored(bill)])),
        Variant(charged=_until_in_debt(lambda bill: [total(bill.wages) + bill.fixed_cost, _stored(bill)])),
    ),
    Mistake(
        "never-bankrupt",
        "ending",
        "It goes on in debt",
        "Once wages, the fixed cost and storage are charged, cash below zero ends the game, with no restocking.",
        Variant(in_debt="restock"),
        Variant(in_debt="go on"),
        Variant("It still restocks, and stops only then.", in_debt="restock", if_unpaid="stop late"),
    ),
]

COMMON = [variant for mistake in _COMMON for variant in mistake.variants if not variant.is_unlikely]
RARER = [variant for mistake in (*_COMMON, *_RARER) for variant in mistake.variants if variant not in COMMON]
MISTAKES = catalogue([*_COMMON, *_RARER, *FIGURE_MISTAKES, STOPS_EARLY, CRASH])
