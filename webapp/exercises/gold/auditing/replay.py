"""Convert the run that a student's output describes to the form that the map draws."""

from bisect import bisect_right

from webapp.exercises.gold.auditing.audit import Fault
from webapp.exercises.gold.auditing.own_run import OwnRun
from webapp.formats.words import count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Day, Mission, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.story import EVENTS_OF_A_KIND, Event
from webapp.simulations.gold.thefts import Thefts

_MAX_COINS = 10**9


def schedule_of(config: Config, own: OwnRun) -> Schedule:
    """Build a schedule from an output's own run. A team that never comes back is still on its road at the end."""
    missions = []
    for pot, team, left, returned, coins in own.trips:
        back = own.last_day + config.pots[pot].days + 1 if returned is None else returned
        missions.append(Mission(pot, team, left, back, max(0, min(coins, _MAX_COINS)), config.ready_on(left, back)))
    schedule = Schedule.of(config, missions, by_manager=False)
    schedule.last_day, schedule.by_hand = own.last_day, True
    schedule.thefts = Thefts([day for day, _ in own.thefts], [pot for _, pot in own.thefts])
    return schedule


class OwnSnapshot(Snapshot):
    """One day of an output's own run. The vault is as the output says, and a dwarf in two teams counts once."""

    def __init__(self, schedule: Schedule, own: OwnRun, day: Day) -> None:
        super().__init__(schedule, day)
        self._own = own
        self.vault, self.vault_before = self._vault_on(day), self._vault_on(day - 1)
        # A mistaken program can take more from a pot than it holds.
        self.in_pots = sum(self.pot(pot).coins for pot in range(len(self.config.pots)))
        states = [self.dwarf(dwarf).state for dwarf in {dwarf for team in schedule.teams for dwarf in team}]
        self.away, self.resting = states.count("away"), states.count("resting")
        self.ready = len(self.config.dwarves) - self.away - self.resting
        self.faults: list[Fault] = [fault for fault in own.faults if fault.day == day]

    def _vault_on(self, day: Day) -> int:
        """The number of coins in the vault on a day, according to the output."""
        changes = bisect_right(self._own.vaults, day, key=lambda change: change[0])
        return self._own.vaults[changes - 1][1] if changes else 0

    @property
    def holds_a_team_back(self) -> bool:
        """Whether enough dwarves are ready to form a team, on a day when it may leave."""
        return self.ready >= self.config.team_size and not self.is_day_off

    def events(self) -> list[Event]:
        """List in sentences the returns, departures and thefts that the output has on this day."""

        def names(mission: Mission) -> str:
            """The names of a mission's team, or "Nobody" for an empty team."""
            return self.config.team_names(mission.team) or "Nobody"

        found = []
        for mission in map(self.schedule.__getitem__, self.returns[:EVENTS_OF_A_KIND]):
            brought = f"brought {count(mission.coins, 'coin')} from {self.config.pot_name(mission.pot)}"
            found.append(Event("return", f"{names(mission)} {brought}."))
        for mission in map(self.schedule.__getitem__, self.departures[:EVENTS_OF_A_KIND]):
            found.append(Event("leave", f"{names(mission)} left for {self.config.pot_name(mission.pot)}."))
        if (unlisted := len(self.returns) + len(self.departures) - len(found)) > 0:
            found.append(Event("note", f"{count(unlisted, 'more team')} left or came back."))
        if self.has_started and not found:
            found.append(Event("note", "Nobody left or came back."))
        if self.thefts:
            pots = listing([self.config.pot_name(pot) for pot in self.thefts[:EVENTS_OF_A_KIND]], len(self.thefts))
            found.append(Event("theft", f"The dragon took a coin from {pots}."))
        if self.is_over:
            found.append(
                Event("note", "Your run ends here." if self._own.is_whole else "Only this much of it was kept.")
            )
        return found
