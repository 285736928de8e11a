"""Finds the most profitable plan. A search proposes the sales, and the real rules compute their profit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan, Technician, unused_name
from webapp.simulations.hatchery.rules import Quarter
from webapp.simulations.time_limit import SecondsLeft, within


class Advice(NamedTuple):
    """The best quarter that the search found. `proven` says that no plan has a higher profit after all payments.

    If a proven plan goes bankrupt, then every plan does.
    """

    quarter: Quarter
    proven: bool


class BestPlay(NamedTuple):
    """A whole game played with the best plans found. `proven` says that no game ends with more cash."""

    game: Game
    proven: bool


def advise(game: Game, staff: Sequence[Technician], seconds_left: SecondsLeft) -> Advice:
    """Find the most profitable plan for the next quarter, keeping as many of the current `staff` as possible."""
    # These are slow to load, and replaying a plan needs neither.
    from webapp.simulations.hatchery.integer_program import quarter_program
    from webapp.simulations.hatchery.search import maximize

    config = game.config
    names = [each.name for each in config.species]

    def forecast(supplier_index: int, units: Sequence[int]) -> Quarter:
        """Compute the next quarter with this supplier, these units sold of each species, and the smallest staff."""
        sell = {name: sold for name, sold in zip(names, units, strict=True) if sold}
        technicians = _assign_technicians(_smallest_staff(config, sell), staff)
        return game.forecast(Plan(technicians=technicians, sell=sell, supplier=config.suppliers[supplier_index].name))

    def profit(supplier_index: int, units: Sequence[int]) -> Fraction | None:
        """Return the profit after all payments for this supplier and these sales, or None if they do not fit."""
        quarter = forecast(supplier_index, units)
        return None if quarter.shortfalls else quarter.profit_after_all_dues

    programs = [quarter_program(config, len(game.quarters) + 1, supplier) for supplier in config.suppliers]
    best = maximize(programs, profit, seconds_left)
    return Advice(forecast(best.program_index, best.decisions), best.proven)


def best_play(config: Config, seconds_left: SecondsLeft) -> BestPlay:
    """Play a whole game with the most profitable plan in each quarter.

    This gives the best game, because only cash carries over and more cash is never worse.
    """
    game = Game(config)
    advice_by_market: dict[object, Advice] = {}
    markets = [_demands_and_prices(config, number) for number in range(1, config.quarters + 1)]
    for market in markets:
        if game.is_over:
            break
        if market not in advice_by_market:
            share = seconds_left() / (len(set(markets)) - len(advice_by_market))
            advice_by_market[market] = advise(game, (), within(share, seconds_left))
        game = game.after(advice_by_market[market].quarter.plan)
    return BestPlay(game, all(advice.proven for advice in advice_by_market.values()))


def binding_limits(quarter: Quarter) -> list[str]:
    """List, in words, the limits that stop the plan from selling one more fish: labour, supplies, staff or demand."""
    plan, exceeded = quarter.plan, set()
    for sale in quarter.sales:
        if sale.units < sale.demand:
            one_more = replace(
                quarter, plan=plan.model_copy(update={"sell": plan.sell | {sale.species: sale.units + 1}})
            )
            exceeded |= {index for index, limit in enumerate(one_more.resources) if limit.is_exceeded}
    limits = [quarter.resources[index] for index in sorted(exceeded)]
    words = [
        f"{each.name} ({quantity(each.needed, 2)} of {quantity(each.available, 2)} {each.unit})" for each in limits
    ]
    if quarter.labour in limits and len(plan.technicians) == quarter.config.staff.most:
        words.append(f"the most staff allowed ({len(plan.technicians)})")
    return words + [f"the demand for {sale.species}" for sale in quarter.sales if 0 < sale.units == sale.demand]


def _demands_and_prices(config: Config, number: int) -> tuple[object, ...]:
    """Return all demands and prices of the quarter with this number. Quarters in which they are equal share a plan."""
    lists = [figures for each in config.species for figures in (each.demand, each.price)]
    lists += [figures for each in config.suppliers for figures in each.prices.values()]
    return tuple(in_quarter(figures, number) for figures in lists)


def _smallest_staff(config: Config, sell: Mapping[str, int]) -> list[str]:
    """Return the specialties of the smallest staff that can raise these fish, or else of the largest allowed staff.

    Each technician specializes in the species with the most work left, because that saves the most days.
    """
    staff = config.staff
    work = {each.name: each.days * sell.get(each.name, 0) for each in config.species}
    specialties: list[str] = []
    spare_days = Fraction(0)
    while len(specialties) < staff.fewest or (len(specialties) < staff.most and sum(work.values()) > spare_days):
        busiest = max(work, key=work.__getitem__)
        covered = min(work[busiest], staff.days / staff.specialist_time)
        work[busiest] -= covered
        spare_days += staff.days - covered * staff.specialist_time
        specialties.append(busiest if covered else "")
    return specialties


def _assign_technicians(specialties: list[str], staff: Sequence[Technician]) -> tuple[Technician, ...]:
    """Make one technician for each specialty, reusing the current `staff` where possible.

    The last hired are let go first. A technician who stays keeps their specialty if it is still needed.
    """
    names = [each.name for each in staff[: len(specialties)]]
    unfilled, kept = list(specialties), {}
    for each in staff[: len(specialties)]:
        if each.specialty in unfilled:
            unfilled.remove(each.specialty)
            kept[each.name] = each.specialty
    while len(names) < len(specialties):
        names.append(unused_name(names))
    return tuple(Technician(name=name, specialty=kept[name] if name in kept else unfilled.pop(0)) for name in names)
