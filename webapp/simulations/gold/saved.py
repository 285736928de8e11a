"""Convert between a run and its saved form: its `company`, and the `plan` that it follows or the `past` that it keeps.

The manager's schedule is not saved, as it follows from the company. A plan is saved whole, as a second search might
find a different one.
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
    """The form that an imported plan must have."""

    pots: _Numbers
    left: _Numbers


def saved_form(config: Config, plan: Plan | None = None, past: Past | None = None) -> dict[str, Any]:
    """Build the JSON data that is stored for a run: its company, and its plan or past if it has one."""
    more = {"plan": plan._asdict()} if plan else {"past": past.model_dump()} if past else {}
    return {"company": config.model_dump(), **more}


def managers_run(config: Config) -> Schedule:
    """Calculate the schedule of a company whose orders are all given by the manager."""
    return finish_with_manager(config) if config.changes else simulate(config)


def load_schedules(saved: dict[str, Any]) -> tuple[Schedule, Schedule]:
    """Calculate a saved run's own schedule and the manager's. They are the same object if it has no plan or past."""
    manager = managers_run(config := Config.model_validate(saved["company"]))
    if "past" in saved:
        return finish_with_manager(config, Past.model_validate(saved["past"])), manager
    return planned_run(config, Plan(**saved["plan"])) if "plan" in saved else manager, manager


def replay_manual_run(saved: dict[str, Any], moves: Iterable[Move] = ()) -> Play:
    """Rebuild a run that is played by hand from its saved form and its moves."""
    start = Play.taken_over(Config.model_validate(saved["company"]), Past.model_validate(saved["past"]))
    return reduce(Play.after, moves, start)


def planned_run(config: Config, plan: Plan) -> Schedule:
    """Calculate the schedule that a plan gives. The plan must be valid, as a large one is not checked."""
    is_large = len(plan.pots) * config.team_size > ENGINE_LIMIT
    return assign_teams(config, plan, by_manager=False) if is_large else engine.follow(config, plan)


def checked_past(config: Config, saved: object) -> Past:
    """Validate the form of an imported past, and refuse a company that is too large for the engine.

    Whether the past's missions keep the rules is checked when they are replayed.
    """
    if too_large := engine_size_problem(config):
        raise Refusal.because(too_large)
    return Past.model_validate(saved)


def check_plan(config: Config, saved: object) -> tuple[Plan, Day]:
    """Validate an imported plan, and return it with its last day.

    Raises a Refusal if the plan breaks a rule, or ends later than the manager's run, which no search of ours does.
    """
    refuse_if_it_changes(config, "A plan")
    if config.dragon_every:
        raise Refusal.because("The file is damaged: a company with a dragon can’t follow a plan.")
    plan = Plan(**dict(_SavedPlan.model_validate(saved)))
    # Who is in a team changes no day, so one dwarf stands for each team, and each pot holds one load for each trip.
    loads = [trips * config.capacity(1) for trips in config.trips()]
    pots = [pot.model_copy(update={"coins": coins}) for pot, coins in zip(config.pots, loads, strict=True)]
    small = config.model_copy(update={"team_size": 1, "dwarves": config.dwarves[: config.team_count], "pots": pots})
    with suppress(Refusal):
        if (end := engine.follow(small, plan).last_day) <= last_day(config):
            return plan, end
    raise Refusal.because("The file is damaged: its plan breaks the rules.")
