"""A quarter with one supplier, as an integer program in exact fractions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, lcm

from webapp.simulations.hatchery.config import Config, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.rules import loss

Number = Fraction | int
Terms = Mapping[int, Number]
"""A sum of variables, as the factor of each by its index."""


@dataclass
class Program:
    """Maximize `constant` plus each variable times its gain. The first `decisions` variables settle the others."""

    decisions: int
    step: Fraction  # any two values, here or in a rival program, differ by a multiple of this
    constant: Fraction = Fraction(0)
    gains: list[Fraction] = field(default_factory=list)
    highest: list[int] = field(default_factory=list)
    whole: list[int] = field(default_factory=list)
    rows: list[tuple[Terms, Number]] = field(default_factory=list)

    def variable(self, highest: Number, *, gain: Number = 0, whole: bool = True) -> int:
        """A new variable from 0 up, by its index."""
        index = len(self.gains)
        self.gains.append(Fraction(gain))
        self.highest.append(ceil(highest))
        if whole:
            self.whole.append(index)
        return index

    def at_most(self, terms: Terms, limit: Number) -> None:
        self.rows.append(({index: factor for index, factor in terms.items() if factor}, limit))


def quarter_program(config: Config, number: int, supplier: Supplier) -> Program:
    """Its decisions are the fish to sell of each species, and its objective is the profit after all dues."""
    program = Program(len(config.species), _profit_step(config, number), -config.fixed_cost)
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


def _add_labour(program: Program, config: Config) -> None:
    staff = config.staff
    technicians = program.variable(staff.most, gain=-staff.wage)
    program.at_most({technicians: -1}, -staff.fewest)
    labour: dict[int, Number] = {technicians: -staff.days}
    posts = {technicians: -1}
    reach = staff.days / staff.specialist_time  # the ordinary days of work that one specialist covers
    for sold, each in enumerate(config.species):
        labour[sold] = each.days
        most_work = each.days * program.highest[sold]
        if most_work and staff.specialist_time < 1:
            busy, rest = divmod(most_work, reach)
            specialists = program.variable(ceil(most_work / reach))
            covered = program.variable(most_work, whole=False)
            program.at_most({covered: 1, sold: -each.days}, 0)
            program.at_most({covered: 1, specialists: -reach}, 0)
            if rest:  # the last specialist has only the rest to do; saying so shortens the search
                program.at_most({covered: 1, specialists: -rest}, busy * (reach - rest))
            labour[covered], posts[specialists] = staff.specialist_time - 1, 1
    program.at_most(labour, 0)
    program.at_most(posts, 0)


def _add_supply(program: Program, supply: Supply, used: Terms, price: Fraction) -> None:
    """Storage on what is left, and restocking what was used or lost."""
    program.at_most(used, supply.capacity)
    program.constant -= supply.storage * supply.capacity
    for sold, need in used.items():
        program.gains[sold] += (supply.storage - price) * need
    if price and supply.loss_percent:
        _add_loss(program, supply, used, price)


def _add_loss(program: Program, supply: Supply, used: Terms, price: Fraction) -> None:
    """Only one warehouse is ever part used: the main one beside a full auxiliary, or the auxiliary by itself."""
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
    """With any supplier, profits differ only by whole fish, whole wages, and stock times what it costs."""
    denominators = [config.staff.wage.denominator]
    denominators += [in_quarter(each.price, number).denominator for each in config.species]
    for supply in config.supplies:
        stock = [supply.main, supply.auxiliary, *[each.needs[supply.name] for each in config.species]]
        prices = [in_quarter(supplier.prices[supply.name], number) for supplier in config.suppliers]
        costs = lcm(*[cost.denominator for cost in (supply.storage, *prices)])
        denominators += [costs * amount.denominator for amount in stock]
    return Fraction(1, lcm(*denominators))
