"""Runs that need the engine from some day on: those with changes, and those that someone plays by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from webapp.formats.problems import Refusal
from webapp.formats.validation import Fault, LineFinder, no_line, refuse_if_any
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.engine import Company, SendOrder, carry_out_orders, run_manager
from webapp.simulations.gold.schedule import Day, DwarfIndex, Mission, PotIndex, Schedule
from webapp.simulations.gold.story import capitalised

Move = str
"""A player's move: `send POT` (optionally followed by dwarves' numbers), `next`, `skip` or `finish`.

`skip` goes on to the next return, end of a rest or of a day off, or change after which a team can leave.
"""

_Number = Annotated[int, Field(strict=True, ge=0, lt=2**62)]


class Sent(NamedTuple):
    """A stored departure: the day, the pot and the dwarves."""

    day: _Number
    pot: _Number
    team: tuple[_Number, ...]


class Past(BaseModel, frozen=True, extra="forbid"):
    """The history that a new run keeps from an earlier run, up to the morning of `day`.

    The manager gave the orders before day `manager_until`. The departures after that are listed in `sent`.
    """

    day: _Number
    manager_until: _Number
    sent: list[Sent] = []

    @classmethod
    def of(cls, schedule: Schedule, manager: Schedule, day: Day) -> "Past":
        """Record a schedule's history before `day`. Its first days are not listed if they equal the `manager`'s run."""
        count = schedule.leaving(day).start
        same = count if schedule is manager else _missions_in_common(schedule, manager, count)
        until = min([day, *(each.left[same] for each in (schedule, manager) if same < len(each))])
        missions = map(schedule.__getitem__, range(schedule.leaving(until).start, count))
        return cls(day=day, manager_until=until, sent=[Sent(each.left, each.pot, each.team) for each in missions])


def _missions_in_common(one: Schedule, other: Schedule, most: int) -> int:
    """Count how many missions at the start of two schedules are equal, up to `most`."""
    most = min(most, len(other))
    return next((number for number in range(most) if one[number] != other[number]), most)


def replay_past(config: Config, past: Past | Day) -> tuple[Company, list[Mission]]:
    """Replay a past, and return the company on the morning of its last day, with the missions sent before then.

    If `past` is just a day, the manager gives all orders before that day.
    """
    past = past if isinstance(past, Past) else Past(day=past, manager_until=past)
    (company := Company(config)).go_to(0)
    missions = run_manager(company, past.manager_until)
    missions += carry_out_orders(company, [(day, SendOrder(pot, team)) for day, pot, team in past.sent])
    if company.today > past.day:
        raise Refusal.because(f"The orders go on after day {past.day}.")
    company.go_to(past.day)
    return company, missions


def finish_with_manager(config: Config, past: Past | None = None) -> Schedule:
    """Replay the past, if there is one, and let the manager run the company to its end. Returns the whole schedule."""
    company, missions = replay_past(config, past or 0)
    is_all_past = company.is_done and not config.changes  # then the manager never takes over
    schedule = company.record(missions + run_manager(company), by_manager=past is None)
    schedule.manager_from = past.day if past and not is_all_past else None
    return schedule


def refuse_if_dismissed_while_away(company: Company, line_of: LineFinder = no_line, since: Day = 0) -> None:
    """Raise a Refusal if a change on or after day `since` lets go of a dwarf who is on a trip."""
    faults: list[Fault] = []
    for dwarf, (day, back_on, _) in company.let_go.items():
        if since <= day < back_on:
            name, changes = company.let_go_as[dwarf], company.calendar.start.changes
            place = next(place for place, change in enumerate(changes) if change.day == day and name in change.let_go)
            path = ("changes", place, "let_go", changes[place].let_go.index(name))
            message = f"{name} is away on day {day}, and only a dwarf who is home can be let go. Try day {back_on}."
            faults.append((path, message))
    refuse_if_any(faults, line_of)


@dataclass(frozen=True, slots=True)
class Play:
    """The state of a run that is played by hand. A move returns a new Play and leaves this one unchanged."""

    company: Company
    schedule: Schedule

    @classmethod
    def taken_over(cls, config: Config, past: Past) -> "Play":
        """Start playing by hand on the day on which `past` ends."""
        return cls._recorded(*replay_past(config, past))

    @classmethod
    def _recorded(cls, company: Company, missions: Sequence[Mission]) -> "Play":
        """Build a Play from a company and all the missions that it has sent."""
        schedule = company.record(missions, by_manager=False)
        schedule.by_hand = True
        return cls._up_to_date(company, schedule)

    @classmethod
    def _up_to_date(cls, company: Company, schedule: Schedule) -> "Play":
        """Build a Play from a company and its schedule, and bring the schedule up to the company's current day."""
        today = None if company.is_done else company.today
        return cls(company, schedule.as_of(company.let_go, today, company.coins, company.thefts))

    @property
    def is_over(self) -> bool:
        """Whether the run has ended."""
        return self.company.is_done

    def after(self, move: Move) -> "Play":
        """Make a move and return the new state. Raises a Refusal if the move is unknown or breaks a rule."""
        company, schedule = self.company.copy(), self.schedule
        match move.split():
            case ["send", *numbers] if numbers and all(each.isdecimal() and len(each) < 7 for each in numbers):
                pot, *picked = map(int, numbers)
                schedule = schedule.plus(company.send(self._order(pot, picked)))
            case ["next"]:
                company.go_to(company.today + 1)
            case ["skip"]:
                company.go_to(company.next_event())
                while not company.can_send and not company.is_done:
                    company.go_to(company.next_event())
            case ["finish"]:
                return self._recorded(company, [*schedule, *run_manager(company)])
            case _:
                raise Refusal.because("A move is one of send, next, skip and finish.")
        return self._up_to_date(company, schedule)

    def _order(self, pot: PotIndex, picked: list[DwarfIndex]) -> SendOrder:
        """Build the order to send the `picked` dwarves to a pot. The first ready dwarves fill any free places.

        Raises a Refusal if the team can't leave. Its message is worded for a player, in the present tense.
        """
        company, config = self.company, self.company.config
        if pot >= len(config.pots) or any(dwarf >= len(config.dwarves) for dwarf in picked):
            raise Refusal.because("This company has no such pot or dwarf.")
        name, size, ready = capitalised(config.pot_name(pot)), config.team_size, company.ready()
        busy = [config.dwarves[dwarf] for dwarf in sorted(set(picked) - set(ready))]
        if config.is_day_off(company.today):
            raise Refusal.because(f"Day {company.today} is a day off, so no team leaves.")
        if pot in company.out:
            raise Refusal.because(
                f"{name} has a team until day {company.out[pot].returned}. A pot has one team at a time."
            )
        if not company.coins[pot]:
            raise Refusal.because(f"{name} is empty, so no team leaves for it.")
        if (opens_on := company.calendar.opens_on.get(pot, 0)) > company.today:
            raise Refusal.because(f"{name} is found only on day {opens_on}.")
        if busy:
            who = f"{listing(busy[:4], len(busy))} {agree(len(busy), 'is', 'are')}"
            raise Refusal.because(f"{who} not ready. Only a dwarf who is home and has rested can leave.")
        if len(team := dict.fromkeys(picked)) > size:
            raise Refusal.because(f"A team is always {count(size, 'dwarf')}, and you have picked {len(team):,}.")
        if len(ready) < size:
            few = f"only {len(ready):,} {agree(len(ready), 'is', 'are')}" if ready else "nobody is"
            raise Refusal.because(f"A team is always {count(size, 'dwarf')}, and {few} ready.")
        others = [dwarf for dwarf in ready[: 2 * size] if dwarf not in team]
        return SendOrder(pot, sorted([*team, *others][:size]))
