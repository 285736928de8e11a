"""Explain in words why the best plan beats the manager's run, and why no plan is faster."""

from webapp.formats.words import agree, count
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.gold.schedule import Day, PotIndex, Schedule
from webapp.simulations.gold.story import capitalised

_NUMBERS = "no one two three four five six seven eight nine ten".split()


def why_not_sooner(config: Config, position: Position, bound: Day, since: Day = 0) -> str:
    """Explain why no plan ends before day `bound`, starting from this position on day `since`."""
    if not any(position.trips):
        return ""
    if bound in (ends := position.pot_ends()):
        trips, days = position.trips[pot := ends.index(bound)], position.days[pot]
        first = position.pot_start(pot)
        start, lost = f"day {first} + " if first else "", bound - first - trips * days
        days_off = f" + {count(lost, 'day')} off on which its next team can’t leave" if lost else ""
        needs = _needs(config, pot, trips, "still needs" if since else "needs")
        why = f"{needs}, and has one team at a time ({start}{trips:,} × {days:,}{days_off} = day {bound})."
    elif position.teams_bound() == bound:
        why = _shared_work(position, bound)
    elif position.busy_until == bound:
        why = "a team that is out already comes back only then."
    elif position.workload_bound() == bound:
        days_off = " if none leaves on a day off" if position.day_off_every else ""
        why = f"the teams can’t fit the trips, and the rest between them, into fewer days{days_off}."
    else:
        why = f"a search has ruled out every schedule that would end on day {bound - 1}."
    return f"{f'As this run stood on day {since}, nothing' if since else 'Nothing'} ends before day {bound}: {why}"


def _shared_work(position: Position, bound: Day) -> str:
    """Explain a lower bound by the days of work that the teams must share, and show the sum.

    A team's last rest is not counted, and is taken to be one of the longest. The days until a team is first ready are
    counted. Days off are not.
    """
    teams, since, missions = len(position.teams_ready), position.teams_ready[0], sum(position.trips)
    rests = [(trips, rest) for trips, rest in zip(position.trips, position.rests, strict=True) if trips]
    all_rest = sum(trips * rest for trips, rest in rests)
    at_least = "at least " if len({rest for _, rest in rests}) > 1 else ""
    parts = {
        "of trips": position.team_days() - all_rest,
        "of rest between them": all_rest - sum(position.last_rests()),
        "until all are ready": sum(day - since for day in position.teams_ready),
    }
    total, shares = sum(parts.values()), " + ".join(f"{days:,} {what}" for what, days in parts.items() if days)
    if missions < teams or -(-total // teams) != bound - since:  # some team is ready too late to help
        return "the teams that are ready in time can’t fit the trips into fewer days."
    who = f"{f'from day {since} ' if since else ''}{'the team has' if teams == 1 else f'the {teams:,} teams share'}"
    each = f" {total:,} ÷ {teams:,}{', rounded up,' if total % teams else ''} is {bound - since:,}."
    return f"{who} {at_least}{count(total, 'day')} of work ({shares}).{each if teams > 1 else ''}"


def where_days_were_lost(slower: Schedule, best: Schedule, *, who: str = "The manager") -> str:
    """Explain how the `slower` run lost days against the `best`, by comparing how they serve the pot it finishes last.

    Returns an empty string if it is not slower. `who` names the slower run.
    """
    if slower.last_day <= best.last_day:
        return ""
    pot = slower.finished_on.index(slower.last_day)
    needs = capitalised(_needs(slower.config, pot, len(slower.by_pot[pot])))
    starts = [each.left[each.by_pot[pot][0]] for each in (slower, best)]
    if starts[0] - starts[1] >= slower.last_day - best.last_day:
        return f"{needs}. {who} starts it on day {starts[0]}, the plan on day {starts[1]}."
    waits = [each.days_open(pot) - len(each.by_pot[pot]) * each.config.pots[pot].days for each in (slower, best)]
    return f"{needs}. {who} keeps it waiting for {count(waits[0], 'day')} in all, the plan for {waits[1] or 'none'}."


def _needs(config: Config, pot: PotIndex, trips: int, verb: str = "needs") -> str:
    """A phrase for a pot's trips, such as "pot 2 needs two 3-day trips"."""
    number = _NUMBERS[trips] if trips < len(_NUMBERS) else f"{trips:,}"
    return f"{config.pot_name(pot)} {verb} {number} {config.pots[pot].days:,}-day {agree(trips, 'trip', 'trips')}"
