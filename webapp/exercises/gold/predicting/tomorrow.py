"""What happens on the day after a snapshot: in the run itself, or in a beginner's program that takes over from there.

A program that made its mistake from day 0 would soon be in another state than the map shows. So it starts from the map.
"""

from typing import NamedTuple

from webapp.exercises.gold.explaining.beginner_program import Logic, State
from webapp.simulations.gold.schedule import NOT_YET, Day, DwarfIndex, PotIndex
from webapp.simulations.gold.snapshot import Snapshot


class Tomorrow(NamedTuple):
    """The facts of a day that a question can be about."""

    leavers: tuple[DwarfIndex, ...]
    served: tuple[PotIndex, ...]
    vault: int
    ready_on: dict[DwarfIndex, Day]  # for each dwarf who comes back


def in_the_run(today: Snapshot) -> Tomorrow:
    """What really happens. The schedule must reach tomorrow."""
    schedule, day = today.schedule, today.day + 1
    leaving, returning = ([schedule[it] for it in numbers(day)] for numbers in (schedule.leaving, schedule.returning))
    return Tomorrow(
        tuple(sorted(dwarf for mission in leaving for dwarf in mission.team)),
        tuple(sorted(mission.pot for mission in leaving)),
        schedule.vault.total_on(day),
        {dwarf: mission.ready_on for mission in returning for dwarf in mission.team},
    )


class Morning:
    """The state of a run on the morning after a snapshot, from which beginners' programs can go on."""

    def __init__(self, today: Snapshot) -> None:
        self._today, self._day = today, today.day + 1
        self._config = today.schedule.calendar.rules_on(self._day)
        self._dwarves = [today.dwarf(index) for index in range(len(self._config.dwarves))]
        self._pots = [today.pot(index) for index in range(len(self._config.pots))]

    def played_by(self, logic: Logic) -> Tomorrow:
        """What a program with this logic does on that day."""
        state = self._state_of(logic)
        for step in logic.steps:
            step(state)
        sent = [(pot, team) for pot, team, leaves in state.day.assignments if leaves]
        return Tomorrow(
            tuple(sorted(dwarf for _, team in sent for dwarf in team)),
            tuple(sorted(pot for pot, _ in sent)),
            state.day.vault,
            self._ends_of_rest(logic),
        )

    def _ends_of_rest(self, logic: Logic) -> dict[DwarfIndex, Day]:
        """For each dwarf who comes back, the first day on which the program would let it leave again."""
        state, ready_on = self._state_of(logic), dict[DwarfIndex, Day]()
        state.handle_returns()
        for _, team, _ in state.returns:
            day = self._day
            while not logic.who_can_work(state, team[:1]):
                state.idle[team[0]] += 1
                day += 1
            ready_on |= dict.fromkeys(team, day)
        return ready_on

    def _state_of(self, logic: Logic) -> State:
        """Set a program's variables as it would have them, if all had gone as in the run until now."""
        state, schedule, day = State(self._config, logic), self._today.schedule, self._day
        state.today, state.vault = day, self._today.vault
        for dwarf in self._dwarves:
            index, trip, dismissal = dwarf.index, dwarf.latest, schedule.let_go.get(dwarf.index)
            is_absent = schedule.calendar.hired_on.get(index, 0) > day or (dismissal and dismissal.gone_on <= day)
            state.busy[index] = dwarf.state == "away" or bool(is_absent)
            state.trips[index] = schedule.count_started(schedule.by_dwarf[index], day - 1)
            if trip and dwarf.state != "away":
                right_wait = self._config.turnaround_after(trip.returned - trip.left)
                shortfall = right_wait - state.rest_needed - state.longer_wait[trip.pot]  # if it lacks the extra rest
                state.idle[index] = state.rest_needed + day - trip.ready_on + logic.idle_on_return + shortfall
        for pot in self._pots:
            index, trip = pot.index, pot.latest
            state.coins[index] = pot.coins
            if schedule.calendar.opens_on.get(index, 0) > day:  # it isn't found yet, so no mistake may send a team
                state.coins[index], state.is_out[index], state.days_out[index] = 0, True, -NOT_YET
            elif trip and pot.state == "busy":
                state.teams[index], state.is_out[index], state.days_out[index] = trip.team, True, day - 1 - trip.left
                state.coins[index] += trip.coins if trip.has_turned(day - 1) else 0  # a program takes them at home
        return state
