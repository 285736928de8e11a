"""A run in plain words: what happened today, and why each dwarf and pot stands as it does."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from webapp.formats.words import agree, count, listing, shorten
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, Mission, PotIndex, Team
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
    kind: Literal["return", "leave", "wait", "note"]
    text: str


def pot_name(config: Config, pot: PotIndex) -> str:
    """A pot as named inside a sentence."""
    name = config.pots[pot].name
    return f"pot {pot} ({name})" if name else f"pot {pot}"


def team_names(config: Config, team: Team, most: int = NAMES_IN_A_SENTENCE) -> str:
    return listing([config.dwarves[dwarf] for dwarf in team[:most]], len(team))


def team_caption(config: Config, team: Team) -> str:
    """The first names of a team, short enough to stand under it on the map."""
    shown = team[:NAMES_IN_A_SENTENCE]
    return ", ".join([shorten(config.dwarves[dwarf], 32 // len(shown)) for dwarf in shown])


def company(config: Config) -> str:
    return f"{count(len(config.dwarves), 'dwarf')}, {count(len(config.pots), 'pot')}"


def rules(config: Config, by_manager: bool = True) -> str:
    parts = [f"teams of {config.team_size:,}", count(config.rest_days, "rest day") if config.rest_days else "no rest"]
    if not by_manager:
        parts.append("following a plan")
    elif config.pot_order != "listed":
        parts.append(POT_ORDER_WORDS[config.pot_order])
    if config.crew == "fair":
        parts.append("fair crews")
    return ", ".join(parts)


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
    told += [Event("leave", _set_out(now, schedule[index])) for index in now.departures[:EVENTS_OF_A_KIND]]
    if (untold := len(now.departures) - EVENTS_OF_A_KIND) > 0:
        told.append(Event("leave", f"{count(untold, 'more team')} left."))
    if now.pots_waiting:
        first = [pot_name(now.config, pot) for pot in islice(now.waiting_pots(), NAMES_IN_A_SENTENCE)]
        who = capitalised(listing(first, now.pots_waiting))
        told.append(Event("wait", f"{who} {agree(now.pots_waiting, 'waits', 'wait')}: {_why_pots_wait(now)}."))
    if now.is_over:
        told.append(Event("note", "The last coin is in the vault." if schedule else "There is no gold to fetch."))
    elif not now.returns and not now.departures:
        walking = f" {count(now.teams_out, 'team')} walked on." if now.teams_out else ""
        told.append(Event("note", f"Nobody left or came back.{walking}"))
    return told


def waiting_sign(now: Snapshot) -> str:
    """Why pots wait today, short enough for the map."""
    if now.holds_a_team_back:
        return "the plan holds a team back"
    return f"needs {count(now.config.team_size, 'dwarf')}, {now.ready or 'none'} ready"


def dwarf_today(now: Snapshot, dwarf: DwarfState) -> str:
    config, latest = now.config, dwarf.latest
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
    plan = f"Leaves on day {dwarf.upcoming.left}." if dwarf.upcoming else "Is not picked on any later day."
    return f"Ready, but {_why_not_sent(now)}. {plan}"


def _why_not_sent(now: Snapshot) -> str:
    if now.pots_waiting:
        return _why_pots_wait(now)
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
    if pot.upcoming is None:
        return f"Empty: its last coin came in on day {latest.returned}." if latest else "Empty, so never visited."
    if pot.state == "untouched":
        return held
    first = [pot_name(config, now.schedule.pots[index]) for index in now.departures[:NAMES_IN_A_SENTENCE]]
    rule = POT_ORDER_WORDS[config.pot_order] if now.schedule.by_manager else "as planned"
    order = f" Pots are served {rule}, so {listing(first, len(now.departures))} came first." if first else ""
    since: Day = latest.returned if latest else 0
    return f"{held} Waiting since day {since}: {_why_pots_wait(now)}.{order} It gets a team on day {pot.upcoming.left}."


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
        return "the plan holds a team back for a later trip"
    ready = f"only {now.ready:,} {agree(now.ready, 'is', 'are')} ready" if now.ready else "nobody is ready"
    others = [f"{number:,} {doing}" for number, doing in ((now.away, "away"), (now.resting, "resting")) if number]
    return f"a team needs {count(now.config.team_size, 'dwarf')} and {ready} ({', '.join(others)})"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
