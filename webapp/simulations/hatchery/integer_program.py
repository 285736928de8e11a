"""The most profitable quarter with one supplier, as an integer program for HiGHS."""

from fractions import Fraction
from math import ceil, inf
from typing import Any, NamedTuple

from highspy import HighsModelStatus

from webapp.simulations.hatchery.config import Config, Supplier, Supply
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.solver import new_solver

Expression = Any


class Solution(NamedTuple):
    sell: dict[str, int]
    specialties: list[str]  # one for each technician, empty for none
    most_profit: float  # what no plan can beat


def solve(config: Config, number: int, supplier: Supplier, seconds: float, to_beat: float) -> Solution:
    """It gives up on plans that can't beat `to_beat`, and may then find none."""
    highs = new_solver(max(0.05, seconds), mip_rel_gap=0.0, mip_feasibility_tolerance=1e-9)
    staff, species = config.staff, config.species
    sold = [highs.addIntegral(0, int(in_quarter(each.demand, number))) for each in species]
    technicians = highs.addIntegral(staff.fewest, staff.most)
    specialists = [highs.addIntegral(0, staff.most) for _ in species]
    highs.addConstr(highs.qsum(specialists) <= technicians)

    labour = []
    for each, units, experts in zip(species, sold, specialists, strict=True):
        work, covered = float(each.days) * units, highs.addVariable(0)
        highs.addConstrs(covered <= work, covered <= float(staff.days / staff.specialist_time) * experts)
        labour.append(work - float(1 - staff.specialist_time) * covered)
    highs.addConstr(highs.qsum(labour) <= float(staff.days) * technicians)

    profit = highs.qsum(
        float(in_quarter(each.price, number)) * units for each, units in zip(species, sold, strict=True)
    )
    profit -= float(staff.wage) * technicians + float(config.fixed_cost)
    for supply in config.supplies:
        used = highs.qsum(float(each.needs[supply.name]) * units for each, units in zip(species, sold, strict=True))
        profit -= _cost(highs, supply, used, float(in_quarter(supplier.prices[supply.name], number)))
    if to_beat > -inf:
        highs.addConstr(profit >= to_beat)
    highs.maximize(profit)

    bounds = {
        HighsModelStatus.kOptimal: highs.getInfo().objective_function_value,
        HighsModelStatus.kInfeasible: to_beat,
    }
    bound = bounds.get(highs.getModelStatus(), inf)
    if not highs.getSolution().value_valid:
        return Solution({}, [""] * staff.fewest, bound)
    experts = [each.name for each, n in zip(species, highs.vals(specialists), strict=True) for _ in range(round(n))]
    sell = {each.name: round(units) for each, units in zip(species, highs.vals(sold), strict=True) if round(units)}
    return Solution(sell, experts + [""] * (round(highs.val(technicians)) - len(experts)), bound)


def _cost(highs: Any, supply: Supply, used: Expression, price: float) -> Expression:
    """Storage on what is left, and restocking what was used or lost."""
    main, auxiliary = highs.addVariable(0, float(supply.main)), highs.addVariable(0, float(supply.auxiliary))
    highs.addConstr(main + auxiliary + used == float(supply.capacity))
    cost = float(supply.storage) * (main + auxiliary) + price * used
    if supply.loss_percent:
        main_has_some = highs.addBinary()  # then the auxiliary warehouse is untouched
        highs.addConstr(main <= float(supply.main) * main_has_some)
        highs.addConstr(auxiliary >= float(supply.auxiliary) * main_has_some)
        for left, capacity in ((main, supply.main), (auxiliary, supply.auxiliary)):
            cost += price * _loss(highs, left, capacity, supply.loss_percent / 100)
    return cost


def _loss(highs: Any, left: Expression, capacity: Fraction, rate: Fraction) -> Expression:
    """The rate rounded up to a whole unit, or all that is left if that is less. The two differ by under a unit."""
    rounded_up, loses_all, loss = highs.addIntegral(0, ceil(capacity)), highs.addBinary(), highs.addVariable(0)
    highs.addConstr(rounded_up >= float(rate) * left)
    highs.addConstr(loss >= rounded_up - loses_all)
    highs.addConstr(loss >= left - float(capacity) * (1 - loses_all))
    return loss
