"""The less common mistakes of hatchery programs."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.hatchery.mistakes.common import ROUNDING_HINT, counting_only, paying_for_one_week
from webapp.exercises.hatchery.model import Bill, HatcheryModel
from webapp.simulations.hatchery.config import Supply
from webapp.simulations.hatchery.rules import ZERO, Stock, total

_LIMITS = HatcheryModel().limits


def _loss_only_in(warehouse: str) -> Callable[[HatcheryModel, Supply, Stock], Stock]:
    """Make a `kept` rule in which only this warehouse, "main" or "auxiliary", loses anything."""

    def stock_after_loss(model: HatcheryModel, supply: Supply, left: Stock) -> Stock:
        """Return the stock after only the chosen warehouse has lost its percentage."""
        held = getattr(left, warehouse)
        return left._replace(**{warehouse: held - min(held, model.lost(held, supply.loss_percent / 100))})

    return stock_after_loss


def _taking_twice(held: Stock, used: Fraction) -> Stock:
    """Empty the main warehouse if it has too little, and then take all that is needed from the auxiliary one too."""
    return held.without(used) if used <= held.main else Stock(ZERO, max(ZERO, held.auxiliary - used))


def _taking_from_one(held: Stock, used: Fraction) -> Stock:
    """Take all that is needed from the auxiliary warehouse if the main one has too little."""
    return held.without(used) if used <= held.main else held._replace(auxiliary=held.auxiliary - used)


def _paying_until_in_debt(payments: Callable[[Bill], list[Fraction]]) -> Callable[[Fraction, Bill], Fraction]:
    """Make a `charged` rule that makes the payments in order, and stops as soon as the cash is negative."""

    def cash_after_payments(cash: Fraction, bill: Bill) -> Fraction:
        """Return the first negative balance while the bill is paid, or else the last balance."""
        balances = list(accumulate((-due for due in payments(bill)), initial=cash + total(bill.sales)))
        return next((balance for balance in balances if balance < 0), balances[-1])

    return cash_after_payments


def _wrong_sums(rule: str) -> list[Variant]:
    """List variants in which the costs of `rule`, "storage" or "restocking", are added up wrongly."""
    parts = [
        ("Only the last supply counts.", lambda costs: costs[-1:]),
        ("Only the last supply of one warehouse counts.", lambda costs: counting_only("auxiliary")(costs[-1:])),
        ("The first supply is left out.", lambda costs: costs[1:]),
        ("The last supply is left out.", lambda costs: costs[:-1]),
        ("Only the auxiliary warehouse counts.", counting_only("auxiliary")),
        ("It is added to the cash.", lambda costs: [Stock(-each.main, -each.auxiliary) for each in costs]),
        ("It is charged twice.", lambda costs: costs * 2),
    ]
    return [Variant(detail, **{rule: part}) for detail, part in parts]


RARER_MISTAKES = [
    Mistake(
        "loss-misrounded",
        "losses",
        "Losses are rounded the wrong way",
        ROUNDING_HINT,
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
        "After storage is paid, take each loss from its warehouse. Only then calculate what is to be bought.",
        Variant("Nothing is lost before the restocking.", kept=lambda _program, _supply, left: left),
        Variant("Only the main warehouse loses any.", kept=_loss_only_in("main")),
        Variant("Only the auxiliary warehouse loses any.", kept=_loss_only_in("auxiliary")),
        Unlikely(
            "Some is lost again after the restocking.",
            refilled=lambda it, _: HatcheryModel().subtract_losses(it, Stock.full(it)),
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
        Variant("Only the main warehouse counts.", storage=counting_only("main")),
        Variant("It is paid after the losses.", stored=lambda _supply, _left, kept: kept),
        Variant("It is paid on full warehouses.", stored=lambda supply, *_: Stock.full(supply)),
        *_wrong_sums("storage"),
    ),
    Mistake(
        "restocking-wrong",
        "restocking",
        "The restocking is calculated wrongly",
        "For each supply in each warehouse, buy the capacity less what is there, pay for it, and set it to full.",
        Variant("The whole capacity is paid for.", bought=lambda supply, _: Stock.full(supply)),
        Variant("What is there is paid for.", bought=lambda _, kept: kept),
        Variant(
            "What is there is added to the capacity.",
            bought=lambda supply, kept: Stock(supply.main + kept.main, supply.auxiliary + kept.auxiliary),
        ),
        Variant(
            "The auxiliary warehouse is filled to the main one’s capacity.",
            bought=lambda supply, kept: Stock(supply.main - kept.main, supply.main - kept.auxiliary),
        ),
        Variant("It is paid for, but the warehouses are not filled.", refilled=lambda _, kept: kept),
        Unlikely(
            "The auxiliary warehouse is not filled.", refilled=lambda supply, kept: kept._replace(main=supply.main)
        ),
        *_wrong_sums("restocking"),
    ),
    Mistake(
        "wrong-supplier",
        "restocking",
        "It buys from the wrong supplier",
        "The menu counts from 1, and a list from 0.",
        Variant("It is always the first.", supplier=lambda suppliers, _: suppliers[0]),
        Variant("It is always the last.", supplier=lambda suppliers, _: suppliers[-1]),
        Variant("It is the one beside the chosen one.", supplier=lambda suppliers, chosen: suppliers[chosen - 1]),
        Variant("The auxiliary warehouse is always filled at the first one’s prices.", auxiliary_supplier=0),
        Variant("The auxiliary warehouse is always filled at the last one’s prices.", auxiliary_supplier=-1),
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
        Variant("One week’s wage is paid for the whole quarter.", config_used=paying_for_one_week),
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
        Unlikely("A specialist’s days count only for their species.", workers=lambda staff: staff.count("")),
    ),
    Mistake(
        "fixed-cost-wrong",
        "pay",
        "The fixed cost is charged wrongly",
        "It comes out of the cash once in every quarter.",
        Variant("It is never paid.", fixed_cost=lambda *_: ZERO),
        Variant(
            "It is paid in the first quarter only.", fixed_cost=lambda cost, quarter, _: cost if quarter == 1 else ZERO
        ),
        Variant("It is added to the cash.", fixed_cost=lambda cost, *_: -cost),
        Variant("Neither it, nor wages, nor storage is paid.", charged=lambda cash, bill: cash + total(bill.sales)),
        Variant("It is paid twice.", fixed_cost=lambda cost, *_: 2 * cost),
        Variant("It is paid once for each technician.", fixed_cost=lambda cost, _, technicians: technicians * cost),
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
            charged=lambda cash, bill: (bill.sales[-1] if bill.sales else cash) - bill.costs,
        ),
        Variant("It becomes the sales.", charged=lambda _, bill: total(bill.sales) - bill.costs),
        Variant(
            "It becomes a wage.", charged=lambda _, bill: total(bill.wages[:1]) - bill.fixed_cost - bill.storage_cost
        ),
        Variant(
            "It becomes the wages.", charged=lambda _, bill: total(bill.wages) - bill.fixed_cost - bill.storage_cost
        ),
        Variant("It becomes the fixed cost.", charged=lambda _, bill: bill.fixed_cost - bill.storage_cost),
        Variant(
            "It becomes the fixed cost.",
            charged=lambda _, bill: bill.fixed_cost - total(bill.wages) - bill.storage_cost,
        ),
        Variant("It becomes the cost of storage.", charged=lambda _, bill: bill.storage_cost),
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
        "order-refused",
        "selling",
        "An order is refused that fits",
        "An order fits if it needs no more than the demand, the days and the supplies that are left. Equal is enough.",
        Variant("An order for the whole demand is refused.", demand=lambda demand: demand - 1),
    ),
    Mistake(
        "supplies-misused",
        "selling",
        "Supplies are taken out wrongly",
        "An order takes what it needs from the main warehouse, and the rest from the auxiliary one.",
        Variant("Nothing is taken.", take_supply=lambda held, _: held),
        Variant(
            "The auxiliary one is used first.",
            take_supply=lambda held, used: Stock(*Stock(*held[::-1]).without(used)[::-1]),
        ),
        Variant(
            "The auxiliary one is never used.",
            take_supply=lambda held, used: held._replace(main=max(ZERO, held.main - used)),
        ),
        Variant("The main one goes below zero.", take_supply=lambda held, used: held._replace(main=held.main - used)),
        Variant("It is added to the main one.", take_supply=lambda held, used: held._replace(main=held.main + used)),
        Variant("When the main one runs short, the auxiliary one gives the whole amount.", take_supply=_taking_twice),
        Unlikely(
            "When the main one runs short, the auxiliary one gives the whole amount, and may go below zero.",
            take_supply=lambda held, used: _taking_from_one(held, used)._replace(main=max(ZERO, held.main - used)),
        ),
        Variant("An order is taken from one warehouse only, never from both.", take_supply=_taking_from_one),
        Unlikely(
            "Both give the whole amount.", take_supply=lambda held, used: Stock(*[max(ZERO, it - used) for it in held])
        ),
        Variant("Orders are checked against the main one only.", tested_stock=lambda _, held: held.main),
    ),
    Mistake(
        "bankrupt-too-soon",
        "ending",
        "It stops at the first payment that it can’t make",
        "Wages, the fixed cost and storage are all charged, and only then is the cash tested.",
        Variant(charged=_paying_until_in_debt(lambda bill: [*bill.wages, bill.fixed_cost, bill.storage_cost])),
        Variant(charged=_paying_until_in_debt(lambda bill: [total(bill.wages), bill.fixed_cost, bill.storage_cost])),
        Variant(charged=_paying_until_in_debt(lambda bill: [total(bill.wages) + bill.fixed_cost, bill.storage_cost])),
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
