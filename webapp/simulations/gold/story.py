"""Describe a run in words: its rules, what happened today, and the reason for each dwarf's and pot's state."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.calendar import Calendar
from webapp.simulations.gold.config import NAMES_IN_A_SENTENCE, Change, Config
from webapp.simulations.gold.rules import CREW_WORDS, DEFAULT_RULES, POT_ORDER_WORDS, RULES
from webapp.simulations.gold.schedule import Day, Mission, Schedule
from webapp.simulations.gold.snapshot import DwarfState, PotState, Snapshot

EVENTS_OF_A_KIND = 3


@dataclass(frozen=True, slots=True)
class Event:
    """One sentence in the list of a day's events. `kind` selects its icon."""

    kind: Literal["return", "leave", "wait", "note", "edit", "day-off", "theft"]
    text: str


def company_size(config: Config) -> str:
    """The numbers of dwarves and pots in words, such as "7 dwarves, 3 pots"."""
    return f"{count(len(config.dwarves), 'dwarf')}, {count(len(config.pots), 'pot')}"


def describe_rules(config: Config) -> str:
    """The rules that a company starts with, in words, such as "teams of 3, 1 rest day"."""
    parts = [_describe_rule(name, value) for name, value in config.rule_values().items()]
    parts.append(count(len(config.changes), "change") if config.changes else "")
    return ", ".join(filter(None, parts))


def describe_run_rules(schedule: Schedule) -> str:
    """A run's rules in words, and who gives its orders. A rule that changes has its last value, and since when."""
    calendar = schedule.calendar
    rules = {name: _describe_latest_value(calendar, name) for name in RULES}
    if schedule.by_hand:
        rules["pot_order"] = "orders given by hand"
    elif not schedule.by_manager and schedule.manager_from is None:
        rules["pot_order"] = "following a plan"
    elif not schedule.by_manager:
        manager = f"with the manager from day {schedule.manager_from}"
        rules["pot_order"] = ", ".join(filter(None, [manager, rules["pot_order"]]))
    changes = count(len(calendar.changes), "change") if calendar.changes else ""
    return ", ".join(filter(None, [*rules.values(), changes]))


def _describe_rule(name: str, value: object) -> str:
    """One rule's value in words. Empty for a default that is not worth mentioning."""
    rule = RULES[name]
    return rule.describe(value) if rule.is_always_described or value != DEFAULT_RULES[name] else ""


def _describe_latest_value(calendar: Calendar, name: str) -> str:
    """The value that a rule has at the end of a run, in words, with the day of its last change if it has one."""
    latest = getattr(calendar.rules_on(calendar.last_day), name)
    for day in reversed(calendar.days):
        if getattr(calendar.rules_on(day - 1), name) != latest:
            return f"{RULES[name].describe(latest)} from day {day}"
    return _describe_rule(name, latest)


def describe_change(change: Change) -> str:
    """All that a change does, in words, such as "teams are of 3; Ori is hired"."""
    parts = [RULES[name].describe_change(value) for name, value in change.rules.items()]
    for names, verb in ((change.hire, "hired"), (change.let_go, "let go")):
        if names:
            parts.append(f"{listing(names[:NAMES_IN_A_SENTENCE], len(names))} {agree(len(names), 'is', 'are')} {verb}")
    if change.pots:
        parts.append(f"{count(len(change.pots), 'new pot')} {agree(len(change.pots), 'is', 'are')} found")
    return "; ".join(parts)


def status(now: Snapshot) -> str:
    """The status line of a day, such as "Day 3: 6 of 10 coins in the vault"."""
    coins = count(now.schedule.total_coins, "coin")
    if not now.has_started:
        return f"Ready to start: {coins} to fetch."
    if now.is_over:
        saved = f"{now.vault:,} of {coins}" if now.hoard else coins
        return f"Day {now.day}: completed, {saved} in the vault."
    return f"Day {now.day}: {now.vault:,} of {coins} in the vault."


def events(now: Snapshot) -> list[Event]:
    """List a day's events as sentences: returns, changes, departures, waiting pots and the dragon's visit."""
    if not now.has_started:
        return []
    schedule = now.schedule
    found = [Event("return", _describe_return(now, schedule[index])) for index in now.returns[:EVENTS_OF_A_KIND]]
    if (unlisted := len(now.returns) - EVENTS_OF_A_KIND) > 0:
        found.append(Event("return", f"{count(unlisted, 'more team')} came back."))
    found += [
        Event("edit", f"From today: {describe_change(change)}.") for change in schedule.calendar.changes_on(now.day)
    ]
    if now.is_day_off:
        found.append(Event("day-off", "Today is a day off, so no team leaves."))
    found += [Event("leave", _describe_departure(now, schedule[index])) for index in now.departures[:EVENTS_OF_A_KIND]]
    if (unlisted := len(now.departures) - EVENTS_OF_A_KIND) > 0:
        found.append(Event("leave", f"{count(unlisted, 'more team')} left."))
    if now.pots_waiting:
        first = [now.config.pot_name(pot) for pot in islice(now.waiting_pots(), NAMES_IN_A_SENTENCE)]
        who = capitalised(listing(first, now.pots_waiting))
        found.append(Event("wait", f"{who} {agree(now.pots_waiting, 'waits', 'wait')}: {_why_pots_wait(now)}."))
    if now.raid_day is not None:
        found.insert(len(found) if now.raid_day == now.day else 0, Event("theft", _describe_raid(now, now.raid_day)))
    if now.awaits_orders and now.config.is_dragon_day(now.day):
        found.append(Event("theft", "The dragon comes this evening, to each pot that has coins and no team."))
    if now.is_over and now.hoard:
        found.append(Event("note", f"The pots are empty. The dragon keeps {count(now.hoard, 'coin')}."))
    elif now.is_over:
        found.append(Event("note", "The last coin is in the vault." if schedule else "There is no gold to fetch."))
    elif not (now.returns or now.departures or now.is_day_off or (now.awaits_orders and now.holds_a_team_back)):
        walking = f" {count(now.teams_out, 'team')} walked on." if now.teams_out else ""
        found.append(Event("note", f"Nobody left or came back.{walking}"))
    return found


def waiting_sign(now: Snapshot) -> str:
    """The short text on the map that says why pots are waiting today."""
    if now.is_day_off:
        return "a day off"
    if now.holds_a_team_back:
        return _holding_back(now)
    return f"needs {count(now.config.team_size, 'dwarf')}, {now.ready or 'none'} ready"


def dwarf_today(now: Snapshot, dwarf: DwarfState) -> str:
    """Describe what a dwarf is doing today, and why."""
    config, latest = now.config, dwarf.latest
    if dwarf.state == "coming":
        return f"Is hired on day {dwarf.ready_on}."
    if dwarf.state == "gone":
        return f"Was let go on day {now.schedule.let_go[dwarf.index].told_on}."
    if latest and dwarf.state == "away":
        pot = config.pot_name(latest.pot)
        coins = latest.coins_of(dwarf.index)
        load = {0: "empty hands, as the pot ran short", 1: "a coin"}.get(coins, count(coins, "coin"))
        where = f"Walking home from {pot} with {load}" if latest.has_turned(now.day) else f"Walking to {pot}"
        return f"{where}. Left on day {latest.left}, due back on day {latest.returned}."
    if latest and dwarf.state == "resting":
        return f"Back on day {latest.returned}, rests until day {dwarf.ready_on}: {_why_rest(now, latest)}."
    if not now.has_started:
        return "Ready for day 0."
    if now.is_over:
        return "The work is done." if latest else f"Never worked: {_why_never_sent(now)}."
    if now.awaits_orders:
        return "Ready, but today is a day off." if now.is_day_off else "Ready for orders."
    never = "Is not picked on any later day." if now.schedule.today is None else "Has not been sent since."
    return f"Ready, but {_why_not_sent(now)}. {f'Leaves on day {dwarf.upcoming.left}.' if dwarf.upcoming else never}"


def _why_rest(now: Snapshot, mission: Mission) -> str:
    """A phrase that says how long the rest after a mission is, and how much of it the trip's length has earned."""
    demand = f"the union demands {count(mission.ready_on - mission.returned - 1, 'full day')} off"
    trip_days = mission.returned - mission.left
    extra = now.schedule.calendar.rules_on(mission.left).extra_rest(trip_days)
    return f"{demand}, including {extra:,} extra for a trip of {count(trip_days, 'day')}" if extra else demand


def _why_never_sent(now: Snapshot) -> str:
    """A phrase that says why a dwarf made no trip in the whole run."""
    return "the dragon took every coin" if now.hoard and not now.vault else "other dwarves were always picked first"


def _why_not_sent(now: Snapshot) -> str:
    """A phrase that says why a ready dwarf was not sent today."""
    if now.pots_waiting or now.thefts or now.is_day_off:
        return _why_pots_wait(now)
    if now.departures and now.schedule.by_hand:
        return "others were sent today"
    if now.departures:
        return f"teams are picked {CREW_WORDS[now.config.crew]}, and others filled today’s"
    return "no pot needs a team today"


def pot_today(now: Snapshot, pot: PotState) -> str:
    """Describe a pot today: its coins, and which team is on its way or why it has none."""
    config, latest = now.config, pot.latest
    held = f"Holds {pot.coins:,} of its {count(config.pots[pot.index].coins, 'coin')}."
    stolen = now.schedule.thefts.taken_from(pot.index, now.day)
    loss = f" The dragon has taken {count(stolen, 'coin')}." if stolen else ""
    held += loss
    if latest and pot.state == "busy":
        return (
            f"{held} {config.team_names(latest.team)} left for it on day {latest.left}, due back on day "
            f"{latest.returned}. A pot has one team at a time."
        )
    opens_on = now.schedule.calendar.opens_on.get(pot.index, 0)
    if pot.state == "coming":
        return f"{held} It is found on day {opens_on}."
    if pot.state == "empty" and now.schedule.is_emptied_by_dragon(pot.index):
        day = now.schedule.finished_on[pot.index]
        return f"Empty: the dragon took its last coin on day {day}, and {count(stolen, 'coin')} in all."
    if pot.state == "empty":
        return f"Empty: its last coin came in on day {latest.returned}.{loss}" if latest else "Empty, so never visited."
    if pot.state == "untouched":
        return held
    first = [config.pot_name(now.schedule.pots[index]) for index in now.departures[:NAMES_IN_A_SENTENCE]]
    if now.schedule.is_managed_on(now.day):
        rule = POT_ORDER_WORDS[config.pot_order]
    else:
        rule = "as ordered" if now.schedule.by_hand else "as planned"
    order = f" Pots are served {rule}, so {listing(first, len(now.departures))} came first." if first else ""
    since: Day = latest.returned if latest else opens_on
    served = f" It gets a team on day {pot.upcoming.left}." if pot.upcoming else ""
    return f"{held} Waiting since day {since}: {_why_pots_wait(now)}.{order}{served}"


def _describe_return(now: Snapshot, mission: Mission) -> str:
    """Describe a team's return: who brought how many coins from which pot, and until when they rest."""
    config = now.config
    names, pot = config.team_names(mission.team), config.pot_name(mission.pot)
    text = f"{names} brought {count(mission.coins, 'coin')} from {pot}"
    if now.schedule.finished_on[mission.pot] == now.day and mission.pot not in now.thefts:
        text += ", which is now empty"
    if mission.ready_on > now.day and not now.is_over:
        return f"{text}. Resting until day {mission.ready_on}."
    return f"{text}."


def _describe_departure(now: Snapshot, mission: Mission) -> str:
    """Describe a team's departure: who left for which pot, and when they are due back."""
    names, pot = now.config.team_names(mission.team), now.config.pot_name(mission.pot)
    return f"{names} left for {pot}, due back on day {mission.returned}."


def _describe_raid(now: Snapshot, day: Day) -> str:
    """Describe the dragon's visit on `day`, which is today or yesterday: the pots that it robbed, if any."""
    dragon, robbed = "The dragon" if day == now.day else "Last evening the dragon", now.schedule.thefts.on(day)
    if not robbed:
        return f"{dragon} came, but took nothing: no pot had coins and no team."
    pots = listing([now.config.pot_name(pot) for pot in robbed[:NAMES_IN_A_SENTENCE]], len(robbed))
    return f"{dragon} took a coin from {'each of ' if len(robbed) > 1 else ''}{pots}, which had no team."


def _why_pots_wait(now: Snapshot) -> str:
    """A phrase that says why pots wait today: it is a day off, a team is held back, or too few dwarves are ready."""
    if now.is_day_off:
        return "it is a day off"
    if now.holds_a_team_back:
        return _holding_back(now) + ("" if now.schedule.by_hand else " for a later trip")
    ready = f"only {now.ready:,} {agree(now.ready, 'is', 'are')} ready" if now.ready else "nobody is ready"
    others = [f"{number:,} {doing}" for number, doing in ((now.away, "away"), (now.resting, "resting")) if number]
    return f"a team needs {count(now.config.team_size, 'dwarf')} and {ready} ({', '.join(others)})"


def _holding_back(now: Snapshot) -> str:
    """A phrase that says that a ready team has not been sent, worded for a player or for a plan."""
    if now.awaits_orders:
        return "a team is ready for orders"
    return "a team is held back" if now.schedule.by_hand else "the plan holds a team back"


def capitalised(text: str) -> str:
    """The text with its first letter in upper case, and the rest unchanged."""
    return text[:1].upper() + text[1:]
