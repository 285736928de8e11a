"""Check a plan that comes from outside."""

from heapq import heapreplace
from typing import Annotated

from pydantic import BaseModel, Field

from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.rules import last_day
from webapp.simulations.gold.schedule import Plan

_Numbers = list[Annotated[int, Field(strict=True, ge=0)]]


class _Stored(BaseModel, extra="forbid"):
    pots: _Numbers
    left: _Numbers


def read_plan(config: Config, stored: object) -> Plan:
    """It must keep the rules and, as any plan that we find does, end no later than the manager's."""
    plan = _Stored.model_validate(stored)
    teams_ready, pots_free, trips_left = [0] * config.team_count, [0] * len(config.pots), config.trips()
    keeps_the_rules = plan.left == sorted(plan.left)
    for pot, day in zip(plan.pots, plan.left, strict=True):
        keeps_the_rules &= day >= max(teams_ready[0], pots_free[pot])
        pots_free[pot] = day + config.pots[pot].days
        trips_left[pot] -= 1
        heapreplace(teams_ready, pots_free[pot] + config.turnaround)
    if not keeps_the_rules or any(trips_left) or max(pots_free, default=0) > last_day(config):
        raise Refusal.because("The file is damaged: its plan breaks the rules.")
    return Plan(plan.pots, plan.left)
