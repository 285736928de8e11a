"""A run's saved form: its `company`, and the `plan` that it follows or the `past` that it keeps, if any.

The manager's schedule follows from the company. A searched plan is saved whole, as another search might find another.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import Annotated, Any

from pydantic import BaseModel, Field

from webapp.formats.problems import Refusal
from webapp.simulations.gold import engine
from webapp.simulations.gold.config import Config, engine_size_problem, refuse_if_it_changes
from webapp.simulations.gold.crews import assign_teams
from webapp.simulations.gold.manual_play import Move, Past, Play, finish_with_manager
from webapp.simulations.gold.schedule import Day, Plan, Schedule
from webapp.simulations.gold.shortcut import last_day, simulate

ENGINE_LIMIT = 20_000  # missions x team size. The engine moves every dwarf, so a larger plan takes the shortcut.

_Numbers = list[Annotated[int, Field(strict=True, ge=0)]]


class _SavedPlan(BaseModel, extra="forbid"):
    pots: _Numbers
    left: _Numbers


def saved_form(config: Config, plan: Plan | None = None, past: Past | None = None) -> dict[str, Any]:
    more = {"plan": plan._asdict()} if plan else {"past": past.model_dump()} if past else {}
    return {"company": config.model_dump(), **more}


def managers_run(config: Config) -> Schedule:
    return finish_with_manager(config) if config.changes else simulate(config)


def load_schedules(saved: dict[str, Any]) -> tuple[Schedule, Schedule]:
    """The run's own, and the manager's. They are one unless the run has a plan or a past."""
    manager = managers_run(config := Config.model_validate(saved["company"]))
    if "past" in saved:
        return finish_with_manager(config, Past.model_validate(saved["past"])), manager
    return planned_run(config, Plan(**saved["plan"])) if "plan" in saved else manager, manager


def replay_manual_run(saved: dict[str, Any], moves: Iterable[Move] = ()) -> Play:
    start = Play.taken_over(Config.model_validate(saved["company"]), Past.model_validate(saved["past"]))
    return reduce(Play.after, moves, start)


def planned_run(config: Config, plan: Plan) -> Schedule:
    """For a plan that we found, or have checked."""
    is_large = len(plan.pots) * config.team_size > ENGINE_LIMIT
    return assign_teams(config, plan, by_manager=False) if is_large else engine.follow(config, plan)


def checked_past(config: Config, saved: object) -> Past:
    """Its missions are checked when they are played."""
    if too_large := engine_size_problem(config):
        raise Refusal.because(too_large)
    return Past.model_validate(saved)


def check_plan(config: Config, saved: object) -> tuple[Plan, Day]:
    """Gives it with its last day. It must keep the rules and, as any that we find, end no later than the manager's."""
    refuse_if_it_changes(config, "A plan")
    plan = Plan(**dict(_SavedPlan.model_validate(saved)))
    # Who is in a team changes no day, so one dwarf stands for each team, and each pot holds one load for each trip.
    loads = [trips * config.capacity(1) for trips in config.trips()]
    pots = [pot.model_copy(update={"coins": coins}) for pot, coins in zip(config.pots, loads, strict=True)]
    small = config.model_copy(update={"team_size": 1, "dwarves": config.dwarves[: config.team_count], "pots": pots})
    with suppress(Refusal):
        if (end := engine.follow(small, plan).last_day) <= last_day(config):
            return plan, end
    raise Refusal.because("The file is damaged: its plan breaks the rules.")
