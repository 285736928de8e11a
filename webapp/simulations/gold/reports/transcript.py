"""The transcript: the log that the course's program prints.

Its wording, spacing and spelling are the course's, and must not be corrected.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.calendar import Calendar
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.entries import daily_entries
from webapp.simulations.gold.reports.size import name_bytes, refuse_if_larger
from webapp.simulations.gold.schedule import Entry, Schedule
from webapp.simulations.gold.snapshot import Snapshot

MORNING = "Simulating day {day}\nOne more day of work!\nChecking if any dwarf is back...\n"
NOON = "Doing job assignments for the day...\n"
EVENING = "Glad to report our vaults contain {vault} gold coins so far.\n\n"
ASSIGNING = "Assigning {name}\n"
DAY_OFF = "Today is a day off. No team leaves.\n"  # in place of the day's assignments
THEFT = "The dragon took a coin from pot: {pot}\n"  # after the day's assignments
_NO_DWARVES = "No dwarfs available! "
END = "Simulation was completed!\n"


@dataclass(frozen=True, slots=True)
class Wording:
    """The templates of the transcript's lines that differ between teams and single dwarves."""

    member: str
    returned: str
    assigned: str
    waiting: str


_TEAMS = Wording(
    member="{}, ",
    returned="Team returned from its mission to gold pot: {pot}\nTeam: {team} collected {coins} gold coin(s) today.\n",
    assigned="Assigned a team to pot: {pot}\n",
    waiting=_NO_DWARVES + "No team was assigned to pot: {pot}\n",
)
PRE_UNION = Wording(
    member="{}",
    returned=(
        "Dwarf returned from its mission to gold pot: {pot}\nDwarf {team} has returned!\n"
        "{team} collected {coins} gold coin(s) today.\n"
    ),
    assigned="Assigned a dwarf to pot: {pot}\n",
    waiting=_NO_DWARVES + "No one was assigned to pot: {pot}\n",
)
_WORDINGS = _TEAMS, PRE_UNION


def has_starter_rules(config: Config) -> bool:
    """Whether dwarves go alone and never rest, as in the starter code that the course hands out."""
    return config.team_size == 1 and config.rest_days == 0


def wording_for(config: Config) -> Wording:
    """The transcript's wording for a company: for single dwarves if they go alone without rest, or else for teams."""
    return PRE_UNION if has_starter_rules(config) else _TEAMS


def write(schedule: Schedule, _title: str) -> Iterator[bytes]:
    """Write the transcript as chunks of bytes, or raise a Refusal if it would be too large."""
    refuse_if_larger(size(schedule))
    return utf8_chunks(lines(schedule))


def size(schedule: Schedule) -> int:
    """Estimate the transcript's size in bytes. The estimate is never too low."""
    config, wording, calendar = schedule.config, wording_for(schedule.config), schedule.calendar
    day = (MORNING + NOON + EVENING).format(day=schedule.last_day, vault=schedule.total_coins)
    if calendar.has_days_off:
        day += DAY_OFF
    load = calendar.largest_load
    mission = (wording.returned + wording.assigned).format(pot=len(config.pots), team="", coins=load)
    members = name_bytes(schedule, config.dwarves, len(wording.member.format("")))
    return (
        (schedule.last_day + 1) * len(day)
        + len(schedule) * len(mission)
        + members * wording.returned.count("{team}")
        + name_bytes(schedule, config.dwarves, len(ASSIGNING.format(name="")))
        + schedule.days_waited * len(wording.waiting.format(pot=len(config.pots)))
        + len(schedule.thefts) * len(THEFT.format(pot=len(config.pots)))
        + len(END)
    )


def lines(schedule: Schedule) -> Iterator[str]:
    """Yield the transcript's text for each day, and then its closing line if the run has ended."""
    write_day = day_writer(schedule.config, schedule.calendar)
    for entry in daily_entries(schedule):
        by_choice = entry.waiting and not schedule.by_manager and Snapshot(schedule, entry.day).holds_a_team_back
        yield write_day(entry).replace("\n" + _NO_DWARVES, "\n") if by_choice else write_day(entry)
    if schedule.today is None:
        yield END


def day_writer(config: Config, calendar: Calendar | None = None) -> Callable[[Entry], str]:
    """Make a function that formats one day of this company as the transcript's text.

    If the `calendar` has changes, each mission is worded by the rules of the day on which it left.
    """
    usual = wording_for(config)

    def wording_on(day: int) -> Wording:
        """The transcript's wording under the rules in force on this day."""
        return wording_for(calendar.rules_on(day)) if calendar and calendar.days else usual

    assigning = [ASSIGNING.format(name=name) for name in config.dwarves]
    no_team = {each.waiting: [each.waiting.format(pot=pot) for pot in range(len(config.pots))] for each in _WORDINGS}

    def write_day(entry: Entry) -> str:
        """Format one day as the transcript's text."""
        pieces = [MORNING.format(day=entry.day)]
        for pot, team, left, _, coins, _ in entry.returns:
            wording = wording_on(left)
            names = "".join([wording.member.format(config.dwarves[dwarf]) for dwarf in team])
            pieces.append(wording.returned.format(pot=pot, team=names, coins=coins))
        pieces.append(NOON)
        wording = wording_on(entry.day)
        for pot, team, *_ in entry.departures:
            pieces += [*[assigning[dwarf] for dwarf in team], wording.assigned.format(pot=pot)]
        pieces += [DAY_OFF] if entry.is_day_off else map(no_team[wording.waiting].__getitem__, entry.waiting)
        for pot in entry.thefts:
            pieces.append(THEFT.format(pot=pot))
        return "".join(pieces) + EVENING.format(vault=entry.vault)

    return write_day
