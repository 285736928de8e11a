"""Describes one quarter with one supplier as an integer program, in exact fractions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, lcm

from webapp.simulations.hatchery.config import Config, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.rules import loss

Number = Fraction | int
Terms = Mapping[int, Number]
"""A linear sum of variables. It maps each variable's index to its factor."""


@dataclass
class IntegerProgram:
    """An optimization problem: maximize `constant` plus the sum of each variable times its gain.

    Each of the `rows` is a constraint. The first `decisions` variables determine the best values of the others.
    """

    decisions: int
    step: Fraction  # any two objective values, also of another supplier's program, differ by a multiple of this
    constant: Fraction = Fraction(0)
    gains: list[Fraction] = field(default_factory=list)
    highest: list[int] = field(default_factory=list)
    whole: list[int] = field(default_factory=list)
    rows: list[tuple[Terms, Number]] = field(default_factory=list)

    def variable(self, highest: Number, *, gain: Number = 0, whole: bool = True) -> int:
        """Add a variable that ranges from 0 to `highest`, and return its index."""
        index = len(self.gains)
        self.gains.append(Fraction(gain))
        self.highest.append(ceil(highest))
        if whole:
            self.whole.append(index)
        return index

    def at_most(self, terms: Terms, limit: Number) -> None:
        """Add the constraint that the sum of the terms is at most `limit`."""
        self.rows.append(({index: factor for index, factor in terms.items() if factor}, limit))


def quarter_program(config: Config, number: int, supplier: Supplier) -> IntegerProgram:
    """Build the integer program for the quarter with this number and one supplier.

    Its decisions are how many fish of each species to sell. Its objective is the profit after all payments.
    """
    program = IntegerProgram(len(config.species), _profit_step(config, number), -config.fixed_cost)
    staff = config.staff
    for each in config.species:
        limits = [(supply.capacity, each.needs[supply.name]) for supply in config.supplies]
        limits += [(staff.days * staff.most, each.days * staff.specialist_time)]
        most = min([int(in_quarter(each.demand, number)), *[available // need for available, need in limits if need]])
        program.variable(most, gain=in_quarter(each.price, number))
    _add_labour(program, config)
    for supply in config.supplies:
        used = {sold: each.needs[supply.name] for sold, each in enumerate(config.species)}
        _add_supply(program, supply, used, in_quarter(supplier.prices[supply.name], number))
    return program


def _add_labour(program: IntegerProgram, config: Config) -> None:
    """Add the variables and constraints for technicians, specialists, wages and days of work."""
    staff = config.staff
    technicians = program.variable(staff.most, gain=-staff.wage)
    program.at_most({technicians: -1}, -staff.fewest)
    labour: dict[int, Number] = {technicians: -staff.days}
    posts = {technicians: -1}
    reach = staff.days / staff.specialist_time  # the ordinary days of work that one specialist covers
    for sold, each in enumerate(config.species):
        labour[sold] = each.days
        max_work = each.days * program.highest[sold]
        if max_work and staff.specialist_time < 1:
            busy, rest = divmod(max_work, reach)
            specialists = program.variable(ceil(max_work / reach))
            covered = program.variable(max_work, whole=False)
            program.at_most({covered: 1, sold: -each.days}, 0)
            program.at_most({covered: 1, specialists: -reach}, 0)
            if rest:  # the last specialist has only the rest to do; saying so shortens the search
                program.at_most({covered: 1, specialists: -rest}, busy * (reach - rest))
            labour[covered], posts[specialists] = staff.specialist_time - 1, 1
    program.at_most(labour, 0)
    program.at_most(posts, 0)


def _add_supply(program: IntegerProgram, supply: Supply, used: Terms, price: Fraction) -> None:
    """Add one supply's capacity limit, its storage cost, and the cost of buying what was used or lost."""
    program.at_most(used, supply.capacity)
    program.constant -= supply.storage * supply.capacity
    for sold, need in used.items():
        program.gains[sold] += (supply.storage - price) * need
    if price and supply.loss_percent:
        _add_loss(program, supply, used, price)


def _add_loss(program: IntegerProgram, supply: Supply, used: Terms, price: Fraction) -> None:
    """Add the cost of buying back what one supply loses in a quarter.

    Only one warehouse is ever partly used: the main one while the auxiliary is full, or else the auxiliary.
    """
    main, auxiliary, rate = supply.main, supply.auxiliary, supply.loss_percent / 100
    larger = max(main, auxiliary)
    loss_when_full = price * loss(supply, auxiliary)
    program.constant -= loss_when_full
    main_is_empty = program.variable(1, gain=loss_when_full)
    # The part-used warehouse holds `main` plus these terms.
    held = {main_is_empty: auxiliary} | {sold: -need for sold, need in used.items()}
    program.at_most({index: -factor for index, factor in held.items()}, main)
    program.at_most(held | {main_is_empty: main}, 0)

    # It loses its share rounded up, or all that it holds if that is less. The two then differ by under a unit.
    lost = program.variable(larger, gain=-price, whole=False)
    program.at_most(held | {lost: -1 / rate}, -main)
    if rate < 1:
        rounded_up, loses_all = program.variable(larger * rate), program.variable(1)
        program.at_most(held | {rounded_up: -1 / rate}, -main)
        program.at_most({rounded_up: 1, loses_all: -1, lost: -1}, 0)
        program.at_most(held | {loses_all: larger, lost: -1}, larger - main)


def _profit_step(config: Config, number: int) -> Fraction:
    """Return a fraction such that any two profits of this quarter, with any suppliers, differ by a multiple of it."""
    denominators = [config.staff.wage.denominator]
    denominators += [in_quarter(each.price, number).denominator for each in config.species]
    for supply in config.supplies:
        stock = [supply.main, supply.auxiliary, *[each.needs[supply.name] for each in config.species]]
        prices = [in_quarter(supplier.prices[supply.name], number) for supplier in config.suppliers]
        costs = lcm(*[cost.denominator for cost in (supply.storage, *prices)])
        denominators += [costs * amount.denominator for amount in stock]
    return Fraction(1, lcm(*denominators))
