"""Runs that are stepped from some day on: those that change, and those that someone plays by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from webapp.formats.problems import Problem, Refusal
from webapp.formats.validation import LineFinder, no_line
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.engine import Company, SendOrder, carry_out_orders, run_manager
from webapp.simulations.gold.schedule import Day, DwarfIndex, Mission, PotIndex, Schedule
from webapp.simulations.gold.story import capitalised

Move = str
"""`send POT` with any picked dwarves after it, `next`, `skip` or `finish`.

`skip` goes on to the next return, end of a rest or change after which a team can leave.
"""

_Number = Annotated[int, Field(strict=True, ge=0, lt=2**62)]


class Sent(NamedTuple):
    day: _Number
    pot: _Number
    team: tuple[_Number, ...]


class Past(BaseModel, frozen=True, extra="forbid"):
    """What was done before a `day`: the manager's days, and then these missions."""

    day: _Number
    manager_until: _Number
    sent: list[Sent] = []

    @classmethod
    def of(cls, schedule: Schedule, manager: Schedule, day: Day) -> "Past":
        count = schedule.leaving(day).start
        same = count if schedule is manager else _missions_in_common(schedule, manager, count)
        until = min(day, *(each.left[same] for each in (schedule, manager) if same < len(each)), day)
        missions = map(schedule.__getitem__, range(schedule.leaving(until).start, count))
        return cls(day=day, manager_until=until, sent=[Sent(each.left, each.pot, each.team) for each in missions])


def _missions_in_common(one: Schedule, other: Schedule, most: int) -> int:
    most = min(most, len(other))
    return next((number for number in range(most) if one[number] != other[number]), most)


def replay_past(config: Config, past: Past | Day) -> tuple[Company, list[Mission]]:
    """On the morning of a day, before its orders, and the missions until then. A bare day follows the manager's."""
    past = past if isinstance(past, Past) else Past(day=past, manager_until=past)
    (company := Company(config)).go_to(0)
    missions = run_manager(company, past.manager_until)
    missions += carry_out_orders(company, [(day, SendOrder(pot, team)) for day, pot, team in past.sent])
    if company.today > past.day:
        raise Refusal.because(f"The orders go on after day {past.day}.")
    company.go_to(past.day)
    return company, missions


def finish_with_manager(config: Config, past: Past | None = None) -> Schedule:
    company, missions = replay_past(config, past or 0)
    schedule = Schedule.of(config, missions + run_manager(company), by_manager=past is None)
    schedule.let_go, schedule.manager_from = company.let_go, past.day if past else None
    return schedule


def refuse_if_dismissed_while_away(company: Company, line_of: LineFinder = no_line, since: Day = 0) -> None:
    problems = []
    for dwarf, (day, back_on, _) in company.let_go.items():
        if since <= day < back_on:
            name, changes = company.let_go_as[dwarf], company.calendar.start.changes
            place = next(place for place, change in enumerate(changes) if change.day == day and name in change.let_go)
            path = ("changes", place, "let_go", changes[place].let_go.index(name))
            message = f"{name} is away on day {day}, and only a dwarf who is home can be let go. Try day {back_on}."
            problems.append(Problem(message, line_of(path), path))
    if problems:
        raise Refusal(problems)


@dataclass(frozen=True, slots=True)
class Play:
    """A run in the player's hands. A move gives a new one, and leaves this one as it is."""

    company: Company
    schedule: Schedule

    @classmethod
    def taken_over(cls, config: Config, past: Past) -> "Play":
        return cls._recorded(*replay_past(config, past))

    @classmethod
    def _recorded(cls, company: Company, missions: Sequence[Mission]) -> "Play":
        schedule = Schedule.of(company.calendar.start, missions, by_manager=False)
        schedule.by_hand = True
        return cls._standing(company, schedule)

    @classmethod
    def _standing(cls, company: Company, schedule: Schedule) -> "Play":
        return cls(company, schedule.as_of(company.let_go, None if company.is_done else company.today, company.coins))

    @property
    def is_over(self) -> bool:
        return self.company.is_done

    def after(self, move: Move) -> "Play":
        """Raises a Refusal for one that breaks a rule."""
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
        return self._standing(company, schedule)

    def _order(self, pot: PotIndex, picked: list[DwarfIndex]) -> SendOrder:
        """The first ready dwarves fill up the team. The engine's refusals tell of a past, so these tell of today."""
        company, config = self.company, self.company.config
        if pot >= len(config.pots) or any(dwarf >= len(config.dwarves) for dwarf in picked):
            raise Refusal.because("This company has no such pot or dwarf.")
        name, size, ready = capitalised(config.pot_name(pot)), config.team_size, company.ready()
        busy = [config.dwarves[dwarf] for dwarf in sorted(set(picked) - set(ready))]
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
        return SendOrder(
            pot, sorted([*team, *[dwarf for dwarf in ready[: 2 * size] if dwarf not in team][: size - len(team)]])
        )
