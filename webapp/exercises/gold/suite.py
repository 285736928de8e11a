"""The configs that a program is run on, and smaller ones for when it fails."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from webapp.exercises.gold import pack, rule_configs
from webapp.exercises.gold.mistakes import further_rules_in
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.resources import read_sample
from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config, with_rules
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.shortcut import simulate

EXAMPLE = "the course’s example"
SINGLE_DWARVES = {"team_size": "1", "rest_days": "0"}
DWARVES_OF_EVERY_SEED = 16  # the larger company has at least so many


def example() -> Config:
    """The config of the course's example, with its seven dwarves."""
    return read_config(read_sample("gold", "seven_dwarves.txt"))


def describe_config(config: Config) -> str:
    """Explain what each line of the config means, when it is written in the course's format."""
    words = (
        f"Line 1 is the team size ({config.team_size}). "
        f"Line 2 is the number of dwarves ({len(config.dwarves)}), and their names follow. "
        f"Line {len(config.dwarves) + 3} is the number of pots ({len(config.pots)})."
    )
    if not config.pots:
        return words
    coins, days = config.pots[0].coins, config.pots[0].days
    first = f"“{coins} {days}” means {count(coins, 'coin')} and a round trip of {count(days, 'day')}"
    return f"{words} Each line after it is a pot: {first}."


def configs(seed: int, rules: Mapping[str, str]) -> dict[str, Config]:
    """Make the configs for testing a program, by their names, and apply the `rules` to them.

    They are the course's example, a test pack, a company with numbers of two digits, and one with teams of one. Each
    further rule that is in force adds a config that shows it.
    """
    chance = Chance(seed)
    found = {EXAMPLE: example()} | {f"test {number}": each for number, each in enumerate(pack.configs(seed), 1)}
    dwarves = chance.between(DWARVES_OF_EVERY_SEED, DWARVES_OF_EVERY_SEED + 3)
    found["a larger company"] = _random_company(chance, team_size=5, dwarves=dwarves, pots=11, most=12)
    singles = _random_company(chance, team_size=1, dwarves=3, pots=3, most=3)
    # Its first pot is the last to be emptied, or a program could ask only the last pot whether the run is over.
    found["teams of one"] = with_rules(
        singles, pots=[{"coins": 7, "days": 3}, *(it.model_dump() for it in singles.pots)]
    )
    allowed = {}
    for name, config in found.items():
        with suppress(Refusal):  # its company may be too small for the team size
            allowed[name] = with_rules(config, **rules)
            if name != EXAMPLE:
                allowed[name] = _with_as_many_loads(allowed[name])
    base = next(iter(allowed.values())) if allowed else with_rules(example(), **rules)
    for rule in further_rules_in(base):
        if showing := rule_configs.config_showing(rule, base, chance):
            allowed[rule_configs.NAMES_OF_CONFIGS[rule]] = showing
    return allowed


def _with_as_many_loads(config: Config) -> Config:
    """Add coins, so that each pot takes as many trips as under the course's rules.

    In some pots, the last dwarf gets less than a full load.
    """
    if config.carry == 1:
        return config
    pots = [{"coins": pot.coins * config.carry - place % 2, "days": pot.days} for place, pot in enumerate(config.pots)]
    return with_rules(config, pots=pots)


def _random_company(chance: Chance, team_size: int, dwarves: int, pots: int, most: int) -> Config:
    """Draw a company of this size. No pot has more coins or days than `most`, and the last has just so many."""
    drawn = [{"coins": chance.between(1, most), "days": chance.between(1, most)} for _ in range(pots - 1)]
    last = {"coins": most, "days": most}
    return make_config({"team_size": team_size, "dwarves": chance.shuffled(NAMES)[:dwarves], "pots": [*drawn, last]})


def leaves_a_dwarf_idle(config: Config) -> bool:
    """Whether the course's manager never sends one of this company's dwarves on a trip."""
    return not all(simulate(config).by_dwarf)


def smaller_configs(config: Config, *, keeps_team_size: bool) -> Iterator[Config]:
    """Yield smaller configs, the smallest first. Each keeps a team, a pot, a coin and a day, as the course promises."""
    for change in _smaller_values(config, keeps_team_size):
        with suppress(Refusal):
            yield with_rules(config, **change)


def _smaller_values(config: Config, keeps_team_size: bool) -> Iterator[dict[str, Any]]:
    """Yield sets of new values for a config's fields, each of which makes the config smaller."""
    size, dwarves, pots = config.team_size, config.dwarves, [pot.model_dump() for pot in config.pots]
    for new_size in [size] if keeps_team_size else sorted({1, min(2, size), size}):
        for coins in sorted({1, new_size + 1}):
            tiny = {"team_size": new_size, "dwarves": dwarves[:new_size], "pots": [{"coins": coins, "days": 1}]}
            if new_size + coins + 2 <= config_size(config) - 1 - new_size:
                yield tiny
    for part in (pots[: len(pots) // 2], pots[len(pots) // 2 :]) if len(pots) > 2 else ():
        yield {"pots": part}
    if len(pots) > 1:
        yield from ({"pots": pots[:place] + pots[place + 1 :]} for place in range(len(pots)))
    yield from ({"dwarves": dwarves[:fewer]} for fewer in _numbers_below(len(dwarves), size))
    if not keeps_team_size and size > 1:
        yield {"team_size": size - 1, "dwarves": dwarves[: len(dwarves) - len(dwarves) // size]}
        yield {"team_size": size - 1}
    for place, pot in enumerate(pots):
        for key in ("coins", "days"):
            yield from (
                {"pots": [*pots[:place], pot | {key: less}, *pots[place + 1 :]]} for less in _numbers_below(pot[key], 1)
            )


def _numbers_below(number: int, least: int) -> list[int]:
    """Choose up to three numbers below `number` to try: `least`, one halfway up, and the next one down."""
    return sorted({each for each in (least, (least + number) // 2, number - 1) if least <= each < number})


def config_size(config: Config) -> int:
    """Measure a config by adding up its team size, dwarves, pots, coins and days."""
    return config.team_size + len(config.dwarves) + sum(1 + pot.coins + pot.days for pot in config.pots)
