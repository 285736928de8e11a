"""A quarter calculated plainly, fish by fish and technician by technician. It shares no code with the rules."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import ceil

from hypothesis import strategies as st

from webapp.simulations.hatchery.config import make_config


def now(figures, quarter):
    return (list(figures) * quarter)[quarter - 1]


def takings_and_bill(config, quarter, specialties, sell, supplier):
    """The sales less wages, the fixed cost and storage, and then the supplier's bill. None if the plan doesn't fit."""
    free_days = [config.staff.working_weeks * config.staff.days_a_week for _ in specialties]
    ordinary_work = cash = bill = 0
    stock = {supply.name: [supply.main, supply.auxiliary] for supply in config.supplies}
    for species in config.species:
        units = sell.get(species.name, 0)
        if units > now(species.demand, quarter):
            return None
        work = units * species.days
        for technician, specialty in enumerate(specialties):
            if specialty == species.name:
                spent = min(free_days[technician], work * config.staff.specialist_time)
                free_days[technician] -= spent
                work -= spent / config.staff.specialist_time
        ordinary_work += work
        for _ in range(units):
            cash += now(species.price, quarter)
            for name, held in stock.items():
                from_main = min(held[0], species.needs[name])
                held[:] = held[0] - from_main, held[1] - (species.needs[name] - from_main)
    if ordinary_work > sum(free_days) or any(held[1] < 0 for held in stock.values()):
        return None
    cash -= len(specialties) * config.staff.weekly_wage * config.staff.paid_weeks + config.fixed_cost
    for supply in config.supplies:
        for held, capacity in zip(stock[supply.name], (supply.main, supply.auxiliary), strict=True):
            kept = max(0, held - ceil(held * supply.loss_percent / 100))
            cash -= held * supply.storage
            bill += (capacity - kept) * now(supplier.prices[supply.name], quarter)
    return cash, bill


def closing_cash(cash, takings, bill):
    cash += takings
    if cash < 0:
        return cash
    return cash - bill


def best_profit(config, quarter):
    names = [species.name for species in config.species]
    sizes = range(config.staff.fewest, config.staff.most + 1)
    staffs = [staff for size in sizes for staff in combinations_with_replacement(["", *names], size)]
    sales = product(*[range(int(now(species.demand, quarter)) + 1) for species in config.species])
    outcomes = (
        takings_and_bill(config, quarter, staff, dict(zip(names, sell, strict=True)), supplier)
        for sell, staff, supplier in product(sales, staffs, config.suppliers)
    )
    return max(takings - bill for takings, bill in filter(None, outcomes))


@st.composite
def hatcheries(draw):
    """Small, with dear supplies and fractional stock, so that the rounding of losses decides plans."""

    def tenths(high, low=0):
        return Fraction(draw(st.integers(low * 10, high * 10)), 10)

    supplies = ["Feed", "Salt"][: draw(st.integers(1, 2))]
    loss = st.sampled_from([0, 10, 35, 90, 100])
    return make_config(
        {
            "quarters": 2,
            "cash": draw(st.sampled_from([0, 100, 10_000])),
            "fixed_cost": tenths(20),
            "staff": {
                "fewest": draw(st.integers(0, 1)),
                "most": draw(st.integers(1, 2)),
                "weekly_wage": tenths(3),
                "working_weeks": 1,
                "specialist_time": draw(st.sampled_from(["2/3", "1/2", 1])),
            },
            "supplies": [
                {
                    "name": name,
                    "main": tenths(6),
                    "auxiliary": tenths(4),
                    "loss_percent": draw(loss),
                    "storage": tenths(3),
                }
                for name in supplies
            ],
            "suppliers": [
                {"name": name, "prices": {supply: [tenths(20), tenths(20)] for supply in supplies}} for name in "AB"
            ],
            "species": [
                {
                    "name": name,
                    "needs": {supply: tenths(2) for supply in supplies},
                    "days": tenths(4),
                    "demand": [draw(st.integers(0, 4)), 3],
                    "price": tenths(60, low=5),
                }
                for name in ["Cod", "Bass", "Brim"][: draw(st.integers(1, 3))]
            ],
        }
    )
