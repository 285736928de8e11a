"""Seeded configs of awkward kinds, and their best profit by trying every plan in whole numbers.

It shares no code with the rules or the adviser.
"""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import lcm

import numpy as np

from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.config import make_config

FINE = 10_000  # every figure is a whole number of these parts
TINY = Fraction(1, FINE)


def fine(figure):
    return int(figure * FINE)


def best_profit(config):
    """Of the first quarter. Money and days are in Python's integers, which can't overflow."""
    sales = np.indices([int(each.demand[0]) + 1 for each in config.species]).reshape(len(config.species), -1)
    for supply in config.supplies:
        sales = sales[:, used(config, supply, sales) <= fine(supply.main + supply.auxiliary)]
    hired = fewest_technicians(config, sales)
    sales, hired = sales[:, hired >= 0], hired[hired >= 0]

    wage = fine(config.staff.weekly_wage) * fine(config.staff.paid_weeks)
    cash = -hired.astype(object) * wage - fine(config.fixed_cost) * FINE
    for each, units in zip(config.species, sales, strict=True):
        cash += units.astype(object) * (fine(each.price[0]) * FINE)
    bills = [0] * len(config.suppliers)
    for supply in config.supplies:
        taken, main, auxiliary = used(config, supply, sales), fine(supply.main), fine(supply.auxiliary)
        left = np.maximum(main - taken, 0), auxiliary - np.maximum(taken - main, 0)
        lost = [-(-held * fine(supply.loss_percent) // (100 * FINE * FINE)) * FINE for held in left]
        kept = sum(np.maximum(held - gone, 0) for held, gone in zip(left, lost, strict=True))
        cash -= sum(left).astype(object) * fine(supply.storage)
        bought = (main + auxiliary - kept).astype(object)
        for place, supplier in enumerate(config.suppliers):
            bills[place] = bills[place] + bought * fine(supplier.prices[supply.name][0])
    return Fraction(max((cash - bill).max() for bill in bills), FINE * FINE)


def used(config, supply, sales):
    return np.array([fine(each.needs[supply.name]) for each in config.species]) @ sales


def fewest_technicians(config, sales):
    """For each column of sales, or -1 if no staff can raise it. A specialty never hurts, so everybody has one."""
    staff = config.staff
    quick, days = staff.specialist_time, staff.working_weeks * staff.days_a_week
    parts = lcm((days / quick).denominator, days.denominator, FINE)
    work = [units.astype(object) * int(each.days * parts) for each, units in zip(config.species, sales, strict=True)]
    all_work = sum(work)
    hired = np.full(sales.shape[1], -1)
    for size in range(staff.fewest, staff.most + 1):
        hopeful = (hired < 0) & (all_work * quick.numerator <= int(size * days * parts) * quick.denominator)
        for specialties in combinations_with_replacement(range(len(work)), size):
            columns = np.flatnonzero(hopeful & (hired < 0))
            reach = {each: int(specialties.count(each) * days / quick * parts) for each in specialties}
            covered = sum(np.minimum(work[each][columns], most, dtype=object) for each, most in reach.items())
            needed = (all_work[columns] - covered) * quick.denominator + covered * quick.numerator
            hired[columns[needed <= int(size * days * parts) * quick.denominator]] = size
    return hired


class Dice(Chance):
    def pick(self, *choices):
        return choices[self.between(0, len(choices) - 1)]

    def figure(self, low, high, decimals=4):
        return Fraction(self.between(int(low * 10**decimals), int(high * 10**decimals)), 10**decimals)

    def any_size(self, high):
        """As likely tiny as huge, and sometimes at a limit."""
        spread = Fraction(int((high * FINE) ** self.fraction()), FINE)
        return self.pick(0, TINY, high, *[spread] * 9)


def hatchery(dice, demands, *, supplies, stock, loss, cost, need, days, price, staff=None):
    """Each figure is drawn by calling the argument of its name."""
    names = [f"s{place}" for place in range(supplies)]
    return {
        "quarters": 1,
        "cash": 1_000_000_000,
        "staff": staff or {"fewest": dice.between(0, 1), "most": dice.between(1, 5)},
        "supplies": [
            {"name": name, "main": stock(), "auxiliary": stock(), "loss_percent": loss(), "storage": cost()}
            for name in names
        ],
        "suppliers": [
            {"name": f"v{place}", "prices": {name: cost() for name in names}} for place in range(dice.between(1, 4))
        ],
        "species": [
            {"name": f"f{place}", "needs": {n: need() for n in names}, "days": days(), "demand": most, "price": price()}
            for place, most in enumerate(demands)
        ],
    }


def ordinary(dice, demands=None):
    """Like the course's figures."""
    return hatchery(
        dice,
        demands or [dice.between(3, 25) for _ in range(3)],
        supplies=3,
        stock=lambda: dice.between(10, 400),
        loss=lambda: dice.pick(0, 5, 10, 40),
        cost=lambda: dice.figure(0, 2, 2),
        need=lambda: dice.figure(0, 12, 1),
        days=lambda: dice.figure(0.5, 4, 1),
        price=lambda: dice.between(200, 600),
    )


def large(dice):
    """Thousands of fish, and millions of pounds."""
    return hatchery(
        dice,
        [dice.between(1_000, 6_000), dice.between(1, 8)],
        supplies=2,
        stock=lambda: 100 * dice.between(10, 900),
        loss=lambda: dice.pick(5, 10, 33),
        cost=lambda: dice.figure(0, 2, 2),
        need=lambda: dice.figure(1, 30, 2),
        days=lambda: dice.figure(0.001, 0.06, 3),
        price=lambda: dice.between(100, 900),
    )


def fractional(dice):
    """Four decimals everywhere, and supplies so dear that the rounding of losses decides."""
    return hatchery(
        dice,
        [dice.between(5, 90) for _ in range(2)],
        supplies=dice.between(1, 4),
        stock=lambda: dice.figure(0, 30),
        loss=lambda: dice.figure(0, 100),
        cost=lambda: dice.figure(0, dice.pick(10, 100_000)),
        need=lambda: dice.figure(0, 1),
        days=lambda: dice.figure(0, 3),
        price=lambda: dice.figure(0, dice.pick(1_000, 100_000)),
    )


def tiny_beside_huge(dice, demands=None, most=4):
    """Every figure anywhere within its limits."""
    staff = {
        "fewest": dice.between(0, 1),
        "most": dice.between(1, most),
        "weekly_wage": dice.any_size(100_000),
        "paid_weeks": dice.any_size(53),
        "working_weeks": dice.figure(0, 53),
        "days_a_week": dice.figure(0, 7),
        "specialist_time": dice.pick("2/3", "1/99999", "99998/99999", 1, dice.figure(0.01, 1)),
    }
    draft = hatchery(
        dice,
        demands or dice.pick([2_000], [60, 60], [15, 15, 15], [900, 4]),
        supplies=dice.between(1, 6),
        stock=lambda: dice.pick(dice.any_size(1_000_000), dice.figure(0, 1_000_000)),
        loss=lambda: dice.pick(dice.any_size(100), 100 - dice.any_size(100)),
        cost=lambda: dice.any_size(100_000),
        need=lambda: dice.any_size(dice.pick(10, 1_000, 1_000_000)),
        days=lambda: dice.any_size(dice.pick(10, 1_000)),
        price=lambda: dice.any_size(100_000),
        staff=staff,
    )
    return draft | {"fixed_cost": dice.any_size(1_000_000_000)}


def greatest_demand(dice):
    return tiny_beside_huge(dice, [100_000, dice.between(0, 1)], most=2)


def many_species(dice):
    return dice.pick(ordinary, tiny_beside_huge)(dice, [1] * dice.between(8, 12)) | {"staff": {"most": 2}}


def many_technicians(dice):
    draft = ordinary(dice, [dice.between(20, 60), dice.between(20, 60)])
    staff = {"most": 20, "weekly_wage": dice.figure(0, 150), "working_weeks": dice.figure(0.5, 3)}
    return draft | {"staff": staff | {"specialist_time": dice.figure(0.1, 1)}}


def near_ties(dice):
    """Species that are the same, or a ten-thousandth apart."""
    draft = dice.pick(ordinary, tiny_beside_huge)(dice, [dice.between(20, 90)])
    first = draft["species"][0]

    def nudged(figure):
        return max(0, figure - dice.pick(0, TINY))

    needs = {name: nudged(need) for name, need in first["needs"].items()}
    return draft | {"species": [first, first | {"name": "twin", "needs": needs, "price": nudged(first["price"])}]}


def by_a_hair(dice):
    """Warehouses that hold just what some sales need, or a ten-thousandth more or less."""
    draft = tiny_beside_huge(dice, [70, 70])
    for supply in draft["supplies"]:
        for side in ("main", "auxiliary"):
            needed = sum(each["needs"][supply["name"]] * dice.between(0, 30) for each in draft["species"])
            supply[side] = min(max(0, needed + dice.pick(-TINY, 0, TINY)), 1_000_000)
    return draft


KINDS = [
    ordinary,
    large,
    fractional,
    tiny_beside_huge,
    greatest_demand,
    many_species,
    many_technicians,
    near_ties,
    by_a_hair,
]


def seeded(kind, seed):
    return make_config(kind(Dice(seed)))
