"""What a right program, or one with a common slip, would pay in a quarter. A reader looks for these amounts first."""

from functools import cache

from webapp.exercises.hatchery.model import HatcheryModel, Shop, starting_state
from webapp.exercises.hatchery.reading.ledger import PARTS, Decisions
from webapp.exercises.hatchery.reading.money import Guess, Items
from webapp.exercises.hatchery.reading.orders import Sales
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.rules import Stock, total

_RIGHT = HatcheryModel()


class Expectations:
    """The amounts for one quarter's staff and supplier, if the warehouses start full."""

    def __init__(self, config: Config, number: int, decisions: Decisions) -> None:
        self.config, self._number, self._decisions = config, number, decisions
        self.prices = {each.name: float(in_quarter(each.price, number)) for each in config.species}
        self.demand = {each.name: int(in_quarter(each.demand, number)) for each in config.species}
        self.wages, self.fixed_cost = float(config.staff.wage) * len(decisions.staff), float(config.fixed_cost)
        self.wages_for_weeks_worked = float(config.staff.weekly_wage * config.staff.working_weeks) * len(
            decisions.staff
        )
        self.full_storage = float(sum(each.capacity * each.storage for each in config.supplies))
        self.costs_of_supplies = cache(self._costs_of_supplies)

    def new_shop(self) -> Shop:
        """A right program's selling, before its first order."""
        specialties = [each or "" for each in self._decisions.staff.values()]
        return Shop(_RIGHT, self.config, self._number, specialties, starting_state(self.config).stocks)

    def revenue(self, sales: Sales) -> Items:
        """The revenue of each order that is sold."""
        return tuple(each.sold * self.prices[each.species] for each in sales.orders if each.sold)

    def _costs_of_supplies(self, sales: Sales) -> tuple[Items, list[Items]]:
        """The storage after these sales, and the bills: the chosen supplier's if there is one, and then everyone's."""
        config, sold, left = self.config, sales.sold, {}
        for supply in config.supplies:
            used = total(each.needs[supply.name] * sold[each.name] for each in config.species if each.name in sold)
            left[supply.name] = Stock.full(supply).without(min(used, supply.capacity))
        kept = _RIGHT.after_losses(config, left)
        choices = [self._decisions.suppliers, *([each.name] * len(left) for each in config.suppliers)]
        bills = [_RIGHT.restocking_costs(config, self._number, each, kept) for each in choices if each]
        return _items(_RIGHT.storage_costs(config, left, kept)), list(map(_items, bills))

    def guesses(self, sales: Sales | None) -> dict[str, Guess]:
        """What each part of the ledger is likely to be after these sales."""
        staff = self.config.staff
        sizes = [len(self._decisions.staff)] if self._decisions.staff else range(1, staff.most + 1)
        wage, other_weeks = float(staff.wage), (staff.working_weeks, staff.paid_weeks + 1, 1)
        other_wages = [(float(weeks * staff.weekly_wage),) * size for weeks in other_weeks for size in sizes]
        other_staffs = [(wage,) * size for size in range(1, staff.most + 2)]
        guesses = dict.fromkeys(PARTS, Guess([])) | {
            "wages": Guess([(wage,) * size for size in sizes], [*other_wages, *other_staffs]),
            "fixed_cost": Guess([(self.fixed_cost,)], [(self.fixed_cost * size,) for size in sizes]),
        }
        if sales:
            revenue, (storage, bills) = self.revenue(sales), self.costs_of_supplies(sales)
            with_refused = tuple(it.asked * self.prices[it.species] for it in sales.orders if not it.is_implied)
            guesses["revenue"] = Guess([revenue], [with_refused, revenue[-1:]])
            guesses["storage"] = Guess([storage])
            guesses["restocking"] = Guess(bills[:1], bills[1:]) if self._decisions.suppliers else Guess(bills)
        return guesses


def _items(costs: list[Stock]) -> Items:
    return tuple(float(each) for stock in costs for each in stock)
