"""Variants made from what one output says, for when no listed variant gives it. The search still tests them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from webapp.checking.mistakes import Variant
from webapp.exercises.gold.auditing.audit import Trip
from webapp.exercises.gold.explaining.beginner_program import Logic, State, play
from webapp.exercises.gold.mistakes import HARMLESS
from webapp.exercises.gold.mistakes.reading import OTHER_NAMES
from webapp.exercises.gold.mistakes.trips import OTHER_LENGTHS
from webapp.exercises.gold.reading.output_format import Keys
from webapp.formats.problems import describe
from webapp.formats.words import count
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import DwarfIndex, PotIndex

TeamsByDay = tuple[tuple[tuple[PotIndex, Keys], ...], ...]
"""The teams that an output sends on each day: each team's pot, and the comparison keys of its names."""


@lru_cache(maxsize=64)  # so that outputs with the same teams share their runs
def variant_for_own_teams(names: Keys, teams_by_day: TeamsByDay, *, by_pot: bool, any_order: bool) -> Variant:
    """Make a harmless variant that picks the same dwarves as the output did, whenever they are free.

    With `by_pot`, the output's teams are looked up by their pot, and otherwise by their order on the day. With
    `any_order`, only the pots that the output served are served.
    """

    def teams(state: State) -> tuple[tuple[PotIndex, Keys], ...]:
        """Return the teams that the output sends on the program's current day."""
        return teams_by_day[state.today] if state.today < len(teams_by_day) else ()

    def order_free(state: State, pot: PotIndex, free: list[DwarfIndex]) -> list[DwarfIndex]:
        """Reorder the free dwarves so that those whom the output sends to this pot come first."""
        if not free:
            return free
        if by_pot:
            team = next((team for its_pot, team in teams(state) if its_pot == pot), ())
        else:
            sent = [has_left for _, _, has_left in state.assignments].count(True)
            team = teams(state)[sent][1] if sent < len(teams(state)) else ()
        others, picked = list(free), []
        for name in team:
            for dwarf in others:
                if names[dwarf] == name:
                    others.remove(dwarf)
                    picked.append(dwarf)
                    break
        return picked + others

    variant = HARMLESS.make_variant(order_free=order_free)
    if any_order:
        variant.rules["pots_served"] = lambda state: [pot for pot, _ in teams(state) if pot in state.pots]
        variant.rules["assignments"] = lambda day: [each for each in day.assignments if each[2]]
    return variant


def variants_for_other_names(config: Config, names: Keys, teams_by_day: TeamsByDay) -> Iterator[Variant]:
    """Yield a variant that prints the output's names for the dwarves, if some of them are not in the config."""
    called = [name for teams in teams_by_day for _, team in teams for name in team]
    if set(called) <= set(names):
        return
    days = islice(play(config, Logic()), len(teams_by_day))
    sent = (dwarf for day in days for _, team, has_left in day.assignments if has_left for dwarf in team)
    renamed = dict(reversed(list(zip(sent, called, strict=False))))
    if changed := [dwarf for dwarf in sorted(renamed) if renamed[dwarf] != names[dwarf]]:
        yield OTHER_NAMES.make_variant(
            f"{config.dwarves[changed[0]]} is written as {describe(renamed[changed[0]])}.",
            names=lambda usual: [renamed.get(dwarf, name) for dwarf, name in enumerate(usual)],
        )


def variants_for_other_trip_lengths(config: Config, trips: Sequence[Trip]) -> Iterator[Variant]:
    """Yield a variant with the output's trip lengths, if each pot has one length and some differ from the config."""
    lengths = {(trip.pot, trip.returned - trip.left) for trip in trips if trip.returned is not None}
    wrong = sorted((pot, days) for pot, days in lengths if days != config.pots[pot].days)
    if wrong and len(taken := dict(lengths)) == len(lengths):
        pot, days = wrong[0]
        yield OTHER_LENGTHS.make_variant(
            f"Trips to pot {pot} take {count(days, 'day')}, and not {config.pots[pot].days:,}.",
            read_setup=lambda setup: setup._replace(days=[taken.get(pot, days) for pot, days in enumerate(setup.days)]),
        )
