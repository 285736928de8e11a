"""A run in plain words: what happened today, and why each dwarf and pot stands as it does."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.calendar import Calendar
from webapp.simulations.gold.config import Change, Config
from webapp.simulations.gold.schedule import Day, Mission, PotIndex, Schedule, Team
from webapp.simulations.gold.snapshot import DwarfState, PotState, Snapshot

EVENTS_OF_A_KIND = 3
NAMES_IN_A_SENTENCE = 4

POT_ORDER_WORDS = {
    "listed": "as listed",
    "nearest": "nearest first",
    "farthest": "farthest first",
    "most-work": "most work first",
}
CREW_WORDS = {"roster": "in roster order", "fair": "fewest missions first"}


@dataclass(frozen=True, slots=True)
class Event:
    kind: Literal["return", "leave", "wait", "note", "edit"]
    text: str


def pot_name(config: Config, pot: PotIndex) -> str:
    """A pot as named inside a sentence."""
    name = config.pots[pot].name
    return f"pot {pot} ({name})" if name else f"pot {pot}"


def team_names(config: Config, team: Team, most: int = NAMES_IN_A_SENTENCE) -> str:
    return listing([config.dwarves[dwarf] for dwarf in team[:most]], len(team))


def company(config: Config) -> str:
    return f"{count(len(config.dwarves), 'dwarf')}, {count(len(config.pots), 'pot')}"


def rules(config: Config) -> str:
    """The rules that a company starts with."""
    parts = [f"teams of {config.team_size:,}", _rest(config.rest_days)]
    if config.pot_order != "listed":
        parts.append(POT_ORDER_WORDS[config.pot_order])
    if config.crew == "fair":
        parts.append("fair crews")
    if config.changes:
        parts.append(count(len(config.changes), "change"))
    return ", ".join(parts)


def rules_of(schedule: Schedule) -> str:
    """A run's rules, and who gives its orders. A rule that changes is given as it ends, with the day of its change."""
    calendar = schedule.calendar
    parts = [
        _latest_rule(calendar, lambda config: f"teams of {config.team_size:,}"),
        _latest_rule(calendar, lambda config: _rest(config.rest_days)),
    ]
    if schedule.by_hand:
        parts.append("orders given by hand")
    elif schedule.by_manager or schedule.manager_from is not None:
        parts.append("" if schedule.by_manager else f"with the manager from day {schedule.manager_from}")
        parts.append(_latest_rule(calendar, lambda config: POT_ORDER_WORDS[config.pot_order], usual="as listed"))
    else:
        parts.append("following a plan")
    parts.append(_latest_rule(calendar, lambda config: f"{config.crew} crews", usual="roster crews"))
    parts.append(count(len(calendar.changes), "change") if calendar.changes else "")
    return ", ".join(filter(None, parts))


def _latest_rule(calendar: Calendar, words_for: Callable[[Config], str], usual: str = "") -> str:
    """One rule in words. Nothing if it is the `usual` one all along."""
    latest = words_for(calendar.rules_on(calendar.last_day))
    for day in reversed(calendar.days):
        if words_for(calendar.rules_on(day - 1)) != latest:
            return f"{latest} from day {day}"
    return "" if latest == usual else latest


def _rest(days: int) -> str:
    return count(days, "rest day") if days else "no rest"


def changed(change: Change) -> str:
    def names(some: tuple[str, ...]) -> str:
        return listing(some[:NAMES_IN_A_SENTENCE], len(some))

    parts = {
        f"teams are of {change.team_size}": change.team_size,
        f"dwarves get {_rest(change.rest_days or 0)}": change.rest_days is not None,
        f"pots are served {POT_ORDER_WORDS[change.pot_order or 'listed']}": change.pot_order,
        f"dwarves are picked {CREW_WORDS[change.crew or 'roster']}": change.crew,
        f"{names(change.hire)} {agree(len(change.hire), 'is', 'are')} hired": change.hire,
        f"{names(change.let_go)} {agree(len(change.let_go), 'is', 'are')} let go": change.let_go,
        f"{count(len(change.pots), 'new pot')} {agree(len(change.pots), 'is', 'are')} found": change.pots,
    }
    return "; ".join([words for words, applies in parts.items() if applies])


def status(now: Snapshot) -> str:
    coins = count(now.schedule.total_coins, "coin")
    if not now.has_started:
        return f"Ready to start: {coins} to fetch."
    if now.is_over:
        return f"Day {now.day}: completed, {coins} in the vault."
    return f"Day {now.day}: {now.vault:,} of {coins} in the vault."


def events(now: Snapshot) -> list[Event]:
    if not now.has_started:
        return []
    schedule = now.schedule
    told = [Event("return", _came_back(now, schedule[index])) for index in now.returns[:EVENTS_OF_A_KIND]]
    if (untold := len(now.returns) - EVENTS_OF_A_KIND) > 0:
        told.append(Event("return", f"{count(untold, 'more team')} came back."))
    told += [Event("edit", f"From today: {changed(change)}.") for change in schedule.calendar.changes_on(now.day)]
    told += [Event("leave", _set_out(now, schedule[index])) for index in now.departures[:EVENTS_OF_A_KIND]]
    if (untold := len(now.departures) - EVENTS_OF_A_KIND) > 0:
        told.append(Event("leave", f"{count(untold, 'more team')} left."))
    if now.pots_waiting:
        first = [pot_name(now.config, pot) for pot in islice(now.waiting_pots(), NAMES_IN_A_SENTENCE)]
        who = capitalised(listing(first, now.pots_waiting))
        told.append(Event("wait", f"{who} {agree(now.pots_waiting, 'waits', 'wait')}: {_why_pots_wait(now)}."))
    if now.is_over:
        told.append(Event("note", "The last coin is in the vault." if schedule else "There is no gold to fetch."))
    elif not now.returns and not now.departures and not (now.awaits_orders and now.holds_a_team_back):
        walking = f" {count(now.teams_out, 'team')} walked on." if now.teams_out else ""
        told.append(Event("note", f"Nobody left or came back.{walking}"))
    return told


def waiting_sign(now: Snapshot) -> str:
    """Why pots wait today, short enough for the map."""
    if now.holds_a_team_back:
        return _holding_back(now)
    return f"needs {count(now.config.team_size, 'dwarf')}, {now.ready or 'none'} ready"


def dwarf_today(now: Snapshot, dwarf: DwarfState) -> str:
    config, latest = now.config, dwarf.latest
    if dwarf.state == "coming":
        return f"Is hired on day {dwarf.ready_on}."
    if dwarf.state == "gone":
        return f"Was let go on day {now.schedule.let_go[dwarf.index].told_on}."
    if latest and dwarf.state == "away":
        pot = pot_name(config, latest.pot)
        load = "a coin" if latest.coins_of(dwarf.index) else "empty hands, as the pot ran short"
        where = f"Walking home from {pot} with {load}" if latest.has_turned(now.day) else f"Walking to {pot}"
        return f"{where}. Left on day {latest.left}, due back on day {latest.returned}."
    if latest and dwarf.state == "resting":
        return (
            f"Back on day {latest.returned}, rests until day {dwarf.ready_on}: "
            f"the union demands {count(latest.ready_on - latest.returned - 1, 'full day')} off."
        )
    if not now.has_started:
        return "Ready for day 0."
    if now.is_over:
        return "The work is done." if latest else "Never worked: other dwarves were always picked first."
    if now.awaits_orders:
        return "Ready for orders."
    never = "Is not picked on any later day." if now.schedule.today is None else "Has not been sent since."
    return f"Ready, but {_why_not_sent(now)}. {f'Leaves on day {dwarf.upcoming.left}.' if dwarf.upcoming else never}"


def _why_not_sent(now: Snapshot) -> str:
    if now.pots_waiting:
        return _why_pots_wait(now)
    if now.departures and now.schedule.by_hand:
        return "others were sent today"
    if now.departures:
        return f"teams are picked {CREW_WORDS[now.config.crew]}, and others filled today’s"
    return "no pot needs a team today"


def pot_today(now: Snapshot, pot: PotState) -> str:
    config, latest = now.config, pot.latest
    held = f"Holds {pot.coins:,} of its {count(config.pots[pot.index].coins, 'coin')}."
    if latest and pot.state == "busy":
        return (
            f"{held} {team_names(config, latest.team)} left for it on day {latest.left}, due back on day "
            f"{latest.returned}. A pot has one team at a time."
        )
    opens_on = now.schedule.calendar.opens_on.get(pot.index, 0)
    if pot.state == "coming":
        return f"{held} It is found on day {opens_on}."
    if pot.state == "empty":
        return f"Empty: its last coin came in on day {latest.returned}." if latest else "Empty, so never visited."
    if pot.state == "untouched":
        return held
    first = [pot_name(config, now.schedule.pots[index]) for index in now.departures[:NAMES_IN_A_SENTENCE]]
    rule = (
        POT_ORDER_WORDS[config.pot_order]
        if now.schedule.is_managed_on(now.day)
        else "as ordered"
        if now.schedule.by_hand
        else "as planned"
    )
    order = f" Pots are served {rule}, so {listing(first, len(now.departures))} came first." if first else ""
    since: Day = latest.returned if latest else opens_on
    served = f" It gets a team on day {pot.upcoming.left}." if pot.upcoming else ""
    return f"{held} Waiting since day {since}: {_why_pots_wait(now)}.{order}{served}"


def _came_back(now: Snapshot, mission: Mission) -> str:
    config = now.config
    names, pot = team_names(config, mission.team), pot_name(config, mission.pot)
    text = f"{names} brought {count(mission.coins, 'coin')} from {pot}"
    if now.schedule.finished_on[mission.pot] == now.day:
        text += ", which is now empty"
    if mission.ready_on > now.day and not now.is_over:
        return f"{text}. Resting until day {mission.ready_on}."
    return f"{text}."


def _set_out(now: Snapshot, mission: Mission) -> str:
    names, pot = team_names(now.config, mission.team), pot_name(now.config, mission.pot)
    return f"{names} left for {pot}, due back on day {mission.returned}."


def _why_pots_wait(now: Snapshot) -> str:
    if now.holds_a_team_back:
        return _holding_back(now) + ("" if now.schedule.by_hand else " for a later trip")
    ready = f"only {now.ready:,} {agree(now.ready, 'is', 'are')} ready" if now.ready else "nobody is ready"
    others = [f"{number:,} {doing}" for number, doing in ((now.away, "away"), (now.resting, "resting")) if number]
    return f"a team needs {count(now.config.team_size, 'dwarf')} and {ready} ({', '.join(others)})"


def _holding_back(now: Snapshot) -> str:
    if now.awaits_orders:
        return "a team is ready for orders"
    return "a team is held back" if now.schedule.by_hand else "the plan holds a team back"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
