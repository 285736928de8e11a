"""The most profitable plan. A search proposes the sales, and the real rules say what they earn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from webapp.formats.amounts import quantity
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.game import Game
from webapp.simulations.hatchery.plan import Plan, Technician, fresh_name
from webapp.simulations.hatchery.rules import Quarter
from webapp.simulations.time_limit import SecondsLeft, within


class Advice(NamedTuple):
    """`proven` says that no plan earns more after all its dues. If this one goes bankrupt, then all do."""

    quarter: Quarter
    proven: bool


class BestPlay(NamedTuple):
    game: Game
    proven: bool


def advise(game: Game, staff: Sequence[Technician], seconds_left: SecondsLeft) -> Advice:
    """For the coming quarter, keeping as many of `staff` as it can."""
    # These are slow to load, and replaying a plan needs neither.
    from webapp.simulations.hatchery.integer_program import quarter_program
    from webapp.simulations.hatchery.search import maximize

    config = game.config
    names = [each.name for each in config.species]

    def forecast(place: int, units: Sequence[int]) -> Quarter:
        sell = {name: sold for name, sold in zip(names, units, strict=True) if sold}
        technicians = _staffed(_fewest_staff(config, sell), staff)
        return game.forecast(Plan(technicians=technicians, sell=sell, supplier=config.suppliers[place].name))

    def profit(place: int, units: Sequence[int]) -> Fraction | None:
        quarter = forecast(place, units)
        return None if quarter.shortfalls else quarter.profit_after_all_dues

    programs = [quarter_program(config, len(game.quarters) + 1, supplier) for supplier in config.suppliers]
    best = maximize(programs, profit, seconds_left)
    return Advice(forecast(best.place, best.decisions), best.proven)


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


def _fewest_staff(config: Config, sell: Mapping[str, int]) -> list[str]:
    """The specialties of the smallest staff that can raise these fish, or else of the largest allowed.

    Each takes the species with the most work left, as that saves the most days.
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
