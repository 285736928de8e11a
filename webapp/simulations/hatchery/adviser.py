"""The most profitable plan. HiGHS proposes it, and the real rules confirm it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Config, Supplier
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan, Technician, fresh_name
from webapp.simulations.hatchery.rules import Quarter, total
from webapp.simulations.time_limit import SecondsLeft, within

_TOLERANCE = 0.001  # pounds between the solver's floats and the exact profit


class Advice(NamedTuple):
    quarter: Quarter
    proven: bool


class BestPlay(NamedTuple):
    game: Game
    proven: bool


def advise(game: Game, staff: Sequence[Technician], seconds_left: SecondsLeft) -> Advice:
    """For the coming quarter, keeping as many of `staff` as it can."""
    from webapp.simulations.hatchery.integer_program import solve  # slow to load, and replaying a plan needs none

    config, number = game.config, len(game.quarters) + 1
    suppliers = _cheapest_first(config, number)
    candidates: list[Quarter] = []
    bounds = []
    for supplier in suppliers:
        to_beat = max((float(quarter.profit) for quarter in candidates), default=-inf)
        solution = solve(config, number, supplier, seconds_left() / (1 if supplier is suppliers[-1] else 1.5), to_beat)
        plan = Plan(technicians=_staffed(solution.specialties, staff), sell=solution.sell, supplier=supplier.name)
        candidates.append(_fitted(game.forecast(plan)))
        bounds.append(solution.most_profit)
    best = max(candidates, key=lambda quarter: quarter.profit)
    return Advice(best, proven=abs(max(bounds) - float(best.profit)) <= _TOLERANCE)


def best_play(config: Config, seconds_left: SecondsLeft) -> BestPlay:
    """Only cash carries over, and more never hurts, so the best game is the best of each quarter."""
    game = Game(config)
    by_market: dict[object, Advice] = {}
    markets = [_market(config, number) for number in range(1, config.quarters + 1)]
    for market in markets:
        if game.is_over:
            break
        if market not in by_market:
            share = seconds_left() / (len(set(markets)) - len(by_market))
            by_market[market] = advise(game, (), within(share, seconds_left))
        game = game.after(by_market[market].quarter.plan)
    return BestPlay(game, all(advice.proven for advice in by_market.values()))


def binding_limits(quarter: Quarter) -> list[str]:
    """What stops the plan from selling one more of something."""
    plan, in_the_way = quarter.plan, set()
    for sale in quarter.sales:
        if sale.units < sale.demand:
            one_more = replace(
                quarter, plan=plan.model_copy(update={"sell": plan.sell | {sale.species: sale.units + 1}})
            )
            in_the_way |= {place for place, limit in enumerate(one_more.resources) if limit.is_passed}
    limits = [quarter.resources[place] for place in sorted(in_the_way)]
    words = [
        f"{each.name} ({quantity(each.needed, 2)} of {quantity(each.available, 2)} {each.unit})" for each in limits
    ]
    if quarter.labour in limits and len(plan.technicians) == quarter.config.staff.most:
        words.append(f"the most staff allowed ({len(plan.technicians)})")
    return words + [f"the demand for {sale.species}" for sale in quarter.sales if 0 < sale.units == sale.demand]


def _market(config: Config, number: int) -> tuple[object, ...]:
    lists = [figures for each in config.species for figures in (each.demand, each.price)]
    lists += [figures for each in config.suppliers for figures in each.prices.values()]
    return tuple(in_quarter(figures, number) for figures in lists)


def _cheapest_first(config: Config, number: int) -> list[Supplier]:
    """By the price of a full restock. Once the likeliest is solved, the others are soon ruled out."""

    def full_restock(supplier: Supplier) -> Fraction:
        return total(each.capacity * in_quarter(supplier.prices[each.name], number) for each in config.supplies)

    return sorted(config.suppliers, key=full_restock)


def _staffed(specialties: list[str], staff: Sequence[Technician]) -> tuple[Technician, ...]:
    """The last hired go first, and those who stay keep their specialty if it is wanted."""
    names = [each.name for each in staff[: len(specialties)]]
    unfilled, kept = list(specialties), {}
    for each in staff[: len(specialties)]:
        if each.specialty in unfilled:
            unfilled.remove(each.specialty)
            kept[each.name] = each.specialty
    while len(names) < len(specialties):
        names.append(fresh_name(names))
    return tuple(Technician(name=name, specialty=kept[name] if name in kept else unfilled.pop(0)) for name in names)


def _fitted(quarter: Quarter) -> Quarter:
    """The solver may pass a limit by a hair. Then sell less of the cheapest fish until the rules agree."""
    while quarter.shortfalls:
        sale = min((sale for sale in quarter.sales if sale.units), key=lambda sale: sale.price)
        sell = quarter.plan.sell | {sale.species: sale.units - 1}
        quarter = replace(quarter, plan=quarter.plan.model_copy(update={"sell": sell}))
    return quarter
