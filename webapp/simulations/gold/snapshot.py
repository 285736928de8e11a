"""The state of a run at the end of one day."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.simulations.gold.schedule import (
    BEFORE_START,
    Day,
    DwarfIndex,
    Mission,
    MissionIndex,
    PotIndex,
    Schedule,
)


@dataclass(slots=True)
class PotState:
    """A pot on one day: its state, its coins, its latest mission and its next one."""

    index: PotIndex
    state: Literal["untouched", "busy", "waiting", "empty", "coming"]
    coins: int
    latest: Mission | None
    upcoming: Mission | None


@dataclass(slots=True)
class DwarfState:
    """A dwarf on one day: its state, the day on which it is ready, its latest mission and its next one."""

    index: DwarfIndex
    state: Literal["ready", "away", "resting", "coming", "gone"]
    ready_on: Day
    latest: Mission | None
    upcoming: Mission | None

    def changed_on(self, day: Day) -> bool:
        """Whether the dwarf left, came back or ended its rest on this day."""
        return self.latest is not None and day in (self.latest.left, self.latest.returned, self.latest.ready_on)


class Snapshot:
    """The state of a run at the end of one day.

    Creating one is quick for any company: the totals are looked up, and a pot or dwarf is calculated on request.
    """

    def __init__(self, schedule: Schedule, day: Day) -> None:
        self.schedule, self.day = schedule, day
        self.config = config = schedule.calendar.rules_on(day)
        self.returns = schedule.returning(day)
        self.departures = schedule.leaving(day)

        self.vault, self.vault_before = schedule.vault.total_on(day), schedule.vault.total_on(day - 1)
        self.in_hand = schedule.taken.total_on(day) - self.vault
        self.hoard, self.thefts = schedule.thefts.hoard_on(day), schedule.thefts.on(day)
        self.in_pots = schedule.total_coins - self.in_hand - self.vault - self.hoard

        self.teams_out = bisect_right(schedule.left, day) - bisect_right(schedule.vault.days, day)
        left, back, rested = (headcount.total_on(day) for headcount in schedule.headcounts)
        gone = [days.rested_on for days in schedule.let_go.values() if days.gone_on <= day]
        coming = sum(hired_on > day for hired_on in schedule.calendar.hired_on.values())
        self.away, self.resting = left - back, back - rested - sum(rested_on > day for rested_on in gone)
        self.ready = len(config.dwarves) - coming - len(gone) - self.away - self.resting

        unfinished = len(schedule.emptied_on) - bisect_right(schedule.emptied_on, day)
        unfinished -= sum(on > day and config.pots[pot].coins > 0 for pot, on in schedule.calendar.opens_on.items())
        self.pots_waiting = unfinished - self.teams_out if self.has_started else 0

    @property
    def has_started(self) -> bool:
        """Whether this is day 0 or later."""
        return self.day > BEFORE_START

    @property
    def is_over(self) -> bool:
        """Whether the run has ended by this day."""
        return self.day >= self.schedule.last_day and self.schedule.today is None

    @property
    def awaits_orders(self) -> bool:
        """Whether this is the day for which the player must give the next orders."""
        return self.day == self.schedule.today

    @property
    def is_day_off(self) -> bool:
        """Whether no team may leave on this day."""
        return self.config.is_day_off(self.day)

    @property
    def raid_day(self) -> Day | None:
        """The day of the dragon's visit that this day shows, or None.

        That is today. While the player gives orders it is yesterday, as the dragon comes only when a day ends.
        """
        day = self.day - 1 if self.awaits_orders else self.day
        return day if self.schedule.calendar.rules_on(day).is_dragon_day(day) else None

    @property
    def holds_a_team_back(self) -> bool:
        """Whether a pot waits although a team could leave. The manager never does that."""
        has_waited = self.pots_waiting > 0 or bool(self.thefts)
        return has_waited and self.ready >= self.config.team_size and not self.is_day_off

    def pot(self, index: PotIndex) -> PotState:
        """Calculate the state of one pot on this day."""
        started, latest, upcoming = self._latest_and_next(self.schedule.by_pot[index])
        loads = started - (latest is not None and not latest.has_turned(self.day))
        taken = self.schedule.coins_taken_from(index, loads) + self.schedule.thefts.taken_from(index, self.day)
        coins = max(0, self.config.pots[index].coins - taken)
        if self._is_coming(self.schedule.calendar.opens_on, index):
            return PotState(index, "coming", coins, latest, upcoming)
        if latest and latest.returned > self.day:
            return PotState(index, "busy", coins, latest, upcoming)
        if not coins:
            return PotState(index, "empty", coins, latest, upcoming)
        return PotState(index, "waiting" if self.has_started else "untouched", coins, latest, upcoming)

    def dwarf(self, index: DwarfIndex) -> DwarfState:
        """Return whether this dwarf is ready, away, resting or not in the company, with its last and next mission."""
        _, latest, upcoming = self._latest_and_next(self.schedule.by_dwarf[index])
        ready_on = latest.ready_on if latest else 0
        if self._is_coming(self.schedule.calendar.hired_on, index):
            return DwarfState(index, "coming", self.schedule.calendar.hired_on[index], latest, upcoming)
        if index in self.schedule.let_go and self.schedule.let_go[index].gone_on <= self.day:
            return DwarfState(index, "gone", ready_on, latest, upcoming)
        if latest is None or ready_on <= self.day:
            return DwarfState(index, "ready", ready_on, latest, upcoming)
        return DwarfState(index, "away" if latest.returned > self.day else "resting", ready_on, latest, upcoming)

    def waiting_pots(self) -> Iterator[PotIndex]:
        """Yield the pots that have coins but no team at the end of this day."""
        schedule = self.schedule
        unfinished = (pot for pot, day in enumerate(schedule.finished_on) if day > self.day)
        for pot in unfinished if self.pots_waiting else ():
            started = schedule.count_started(schedule.by_pot[pot], self.day)
            free_on = schedule.returned[schedule.by_pot[pot][started - 1]] if started else 0
            if free_on <= self.day and not self._is_coming(schedule.calendar.opens_on, pot):
                yield pot

    def _is_coming(self, comes_on: dict[int, Day], index: int) -> bool:
        """Whether this dwarf or pot joins the company only after this day.

        `comes_on` has the day for each that joins.
        """
        return comes_on.get(index, BEFORE_START) > self.day

    def _latest_and_next(self, missions: Sequence[MissionIndex]) -> tuple[int, Mission | None, Mission | None]:
        """Return how many of these missions have left by this day, the latest that has left, and the next to leave."""
        started = self.schedule.count_started(missions, self.day)
        latest = self.schedule[missions[started - 1]] if started else None
        return started, latest, self.schedule[missions[started]] if started < len(missions) else None
