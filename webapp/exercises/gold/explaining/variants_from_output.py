"""Logic that are read off an output, for when no listed mistake gives it. The search still has to reproduce it."""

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

Choices = tuple[tuple[tuple[PotIndex, Keys], ...], ...]
"""Each day's teams, by their names."""


@lru_cache(maxsize=64)  # so that outputs with the same choices share their runs
def variant_for_own_teams(names: Keys, choices: Choices, *, by_pot: bool, any_order: bool) -> Variant:
    """Dwarves whom the output sent are picked before others, if the program's rules let them go."""

    def teams(run: State) -> tuple[tuple[PotIndex, Keys], ...]:
        return choices[run.today] if run.today < len(choices) else ()

    def prefer(run: State, pot: PotIndex, free: list[DwarfIndex]) -> list[DwarfIndex]:
        sent = sum(has_left for _, _, has_left in run.visits)
        named = (
            [team for its_pot, team in teams(run) if its_pot == pot] if by_pot else [t for _, t in teams(run)[sent:]]
        )
        others, picked = list(free), []
        for name in named[0] if named else ():
            if (dwarf := next((each for each in others if names[each] == name), None)) is not None:
                others.remove(dwarf)
                picked.append(dwarf)
        return picked + others

    variant = Variant(prefer=prefer)
    if any_order:
        variant.rules["pots_served"] = lambda run: [pot for pot, _ in teams(run) if pot in run.pots]
        variant.rules["visits"] = lambda day: [visit for visit in day.visits if visit[2]]
    variant.mistake = HARMLESS
    return variant


def variants_for_other_names(config: Config, names: Keys, choices: Choices) -> Iterator[Variant]:
    """If the output calls dwarves by names that the config doesn't have."""
    called = [name for teams in choices for _, team in teams for name in team]
    if set(called) <= set(names):
        return
    days = islice(play(config, Logic()), len(choices))
    sent = (dwarf for day in days for _, team, has_left in day.visits if has_left for dwarf in team)
    renamed = dict(reversed(list(zip(sent, called, strict=False))))
    if changed := [dwarf for dwarf in sorted(renamed) if renamed[dwarf] != names[dwarf]]:
        variant = Variant(
            f"{config.dwarves[changed[0]]} is written as {describe(renamed[changed[0]])}.",
            names=lambda usual: [renamed.get(dwarf, name) for dwarf, name in enumerate(usual)],
        )
        variant.mistake = OTHER_NAMES
        yield variant


def variants_for_other_trip_lengths(config: Config, trips: Sequence[Trip]) -> Iterator[Variant]:
    """If each pot's trips are of one length, but not all of the config's."""
    lengths = {(trip.pot, trip.returned - trip.left) for trip in trips if trip.returned is not None}
    wrong = sorted((pot, days) for pot, days in lengths if days != config.pots[pot].days)
    if wrong and len(taken := dict(lengths)) == len(lengths):
        pot, days = wrong[0]
        variant = Variant(
            f"Those to pot {pot} take {count(days, 'day')}, and not {config.pots[pot].days:,}.",
            read=lambda setup: setup._replace(days=[taken.get(pot, days) for pot, days in enumerate(setup.days)]),
        )
        variant.mistake = OTHER_LENGTHS
        yield variant
