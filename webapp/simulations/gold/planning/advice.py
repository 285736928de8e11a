"""Advice for a run that is played by hand: a hint for today, and a review when the run has ended."""

from typing import NamedTuple

from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing
from webapp.simulations.gold.engine import SendOrder, carry_out_orders
from webapp.simulations.gold.manual_play import Past, replay_past
from webapp.simulations.gold.planning.best import Best, best_from
from webapp.simulations.gold.planning.position import Position, refuse_a_dragon
from webapp.simulations.gold.planning.reasons import where_days_were_lost, why_not_sooner
from webapp.simulations.gold.schedule import Day, PotIndex, Schedule
from webapp.simulations.time_limit import SecondsLeft, within


class Hint(NamedTuple):
    """The pots to send teams to today, and the advice in words."""

    pots: list[PotIndex]  # for today's teams
    words: str


class Review(NamedTuple):
    """A finished run compared with the best plan for it."""

    best: Best
    since: Day  # the day of the last change, or 0. The solvers can't plan across a change, so `best` starts there.
    planned: Schedule
    reasons: list[str]
    lost_on: Day | None  # the first day whose orders put the best out of reach, if that is known


def _position_on(schedule: Schedule, day: Day) -> Position:
    """The position of a run on the morning of a day, before that day's teams leave."""
    return Position.of(schedule, day, schedule.leaving(day).start)


def _half_of(seconds_left: SecondsLeft) -> SecondsLeft:
    """A countdown that ends when half of the remaining time has passed."""
    return within(seconds_left() / 2, seconds_left)


def hint_baseline(schedule: Schedule) -> Position:
    """The position whose best day a hint compares with: the start of the run, or the morning of its last change.

    Raises a Refusal if that change is still to come, or if the run has a dragon.
    """
    refuse_a_dragon(schedule.calendar.start, "A hint")
    last_change = schedule.calendar.last_day
    if schedule.last_day < last_change:
        raise Refusal.because(
            f"A hint can’t plan across a change that is still to come. Ask again on day {last_change}."
        )
    return _position_on(schedule, last_change)


def hint(schedule: Schedule, best: Best, seconds_left: SecondsLeft) -> Hint:
    """Find today's orders in the best plan from here, and say whether the best day is still in reach.

    `best` is the best plan from the run's `hint_baseline`. One such plan serves all the hints of a run.
    """
    today, last_change = schedule.last_day, schedule.calendar.last_day
    here = best_from(Position.of(schedule, today, len(schedule)), seconds_left, best, best.lower_bound)
    pots = [pot for pot, day in zip(*here.plan, strict=True) if day == today]
    if pots:
        names = listing([schedule.config.pot_name(pot) for pot in pots[:8]], len(pots))
        orders = f"Send {'a team' if len(pots) == 1 else 'teams'} to {names}, and then end the day."
    else:
        later = f": the next team leaves on day {here.plan.left[0]}" if here.plan.left else ""
        day_off = ", a day off" if schedule.calendar.rules_on(today).is_day_off(today) else ""
        orders = f"Send nobody{' else' if schedule.leaving(today) else ''} today{day_off}{later}."
    return Hint(pots, f"{orders} {_outlook(here, best, last_change)}")


def _outlook(here: Best, best: Best, since: Day) -> str:
    """Say on which day the player can finish from `here`, and whether that is as early as the run's `best`."""
    the_best = f"the best from where this run stood on day {since}" if since else "the best possible"
    if here.last_day == best.lower_bound:
        return f"You can still finish on day {here.last_day}, {the_best}."
    if here.lower_bound > best.last_day:
        lost = f"Day {best.last_day}{f', {the_best},' if best.proven else ''} is out of reach now."
        if here.proven:
            return f"{lost} From here the best is day {here.last_day}."
        return f"{lost} This leads to day {here.last_day}, which is not proven to be the best from here."
    if here.proven:
        return (
            f"From here the best is day {here.last_day}. It is not proven whether another start could have beaten it."
        )
    gap = count(here.last_day - here.lower_bound, "day")
    return f"This leads to day {here.last_day}. That is not proven to be the best: up to {gap} might be saved."


def review(played: Schedule, manager: Schedule, seconds_left: SecondsLeft, known: Best | None = None) -> Review:
    """Compare a finished run with the best plan, explain the difference, and find the day on which time was lost.

    The best plan is never slower than the run itself or than the `known` plan. Raises a Refusal if the run has a
    dragon.
    """
    refuse_a_dragon(played.calendar.start, "Best possible")
    since = played.calendar.last_day
    best = best_from(start := _position_on(played, since), _half_of(seconds_left), known)
    if played.last_day < best.last_day:  # the player has beaten a search that ran out of time
        best, planned = Best(best.plan, played.last_day, best.lower_bound), played
    else:
        company, missions = replay_past(played.calendar.start, Past.of(played, manager, since))
        missions += carry_out_orders(company, zip(best.plan.left, map(SendOrder, best.plan.pots), strict=True))
        planned = Schedule.of(played.calendar.start, missions, by_manager=False)
    reasons = [why_not_sooner(played.calendar.rules_on(since), start, best.lower_bound, since)]
    if not since:  # or the two runs' pots may not have the same trips
        reasons += [where_days_were_lost(played, planned, who="This run") or where_days_were_lost(manager, planned)]
    lost_on = _first_day_lost(played, since, best, seconds_left) if played.last_day > best.last_day else None
    return Review(best, since, planned, [reason for reason in reasons if reason], lost_on)


def _first_day_lost(played: Schedule, in_reach: Day, found: Best, seconds_left: SecondsLeft) -> Day | None:
    """Find, by binary search, the day whose orders made it impossible to finish as early as the `found` plan.

    That was still possible on the morning of day `in_reach`. Returns None if the answer can't be proven in the time.
    """
    out_of_reach, goal = played.last_day, found.last_day
    while out_of_reach - in_reach > 1:
        position = _position_on(played, day := (in_reach + out_of_reach) // 2)
        best = None if position.lower_bound() > goal else best_from(position, seconds_left, found)
        if best and best.last_day <= goal:
            in_reach = day
        elif best is None or best.lower_bound > goal:
            out_of_reach = day
        else:
            return None
    return in_reach
