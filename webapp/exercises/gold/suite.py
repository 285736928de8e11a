"""The configs that a program is run on, and smaller ones for when it fails."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from webapp.exercises.gold import pack
from webapp.formats.problems import Refusal
from webapp.formats.words import count
from webapp.resources import SAMPLES
from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config, with_rules
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.shortcut import simulate

EXAMPLE = "the course’s example"
SINGLE_DWARVES = {"team_size": "1", "rest_days": "0"}


def example() -> Config:
    return read_config((SAMPLES / "gold" / "seven_dwarves.txt").read_text(encoding="utf-8"))


def in_words(config: Config) -> str:
    """What each line of the config means, when it is written in the course's format."""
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
    """By name. Besides a pack's, one has numbers of two digits and one has teams of one."""
    chance = Chance(seed)
    found = {EXAMPLE: example()} | {f"test {number}": each for number, each in enumerate(pack.cases(seed), 1)}
    found["a larger company"] = _company(chance, team_size=5, dwarves=chance.between(16, 19), pots=11, most=12)
    singles = _company(chance, team_size=1, dwarves=3, pots=3, most=3)
    # Its first pot is the last to be emptied, or a program could ask only the last pot whether the run is over.
    found["teams of one"] = with_rules(
        singles, pots=[{"coins": 7, "days": 3}, *(it.model_dump() for it in singles.pots)]
    )
    ruled = {}
    for name, config in found.items():
        with suppress(Refusal):  # its company may be too small for the team size
            ruled[name] = with_rules(config, **rules)
    return ruled or {EXAMPLE: with_rules(example(), **rules)}


def _company(chance: Chance, team_size: int, dwarves: int, pots: int, most: int) -> Config:
    drawn = [{"coins": chance.between(1, most), "days": chance.between(1, most)} for _ in range(pots - 1)]
    last = {"coins": most, "days": most}
    return make_config({"team_size": team_size, "dwarves": chance.shuffled(NAMES)[:dwarves], "pots": [*drawn, last]})


def leaves_one_idle(config: Config) -> bool:
    """Under the course's manager, which is where the extra credit shows."""
    return not all(simulate(config).by_dwarf)


def smaller(config: Config, *, keeps_team_size: bool) -> Iterator[Config]:
    """The boldest first. Each keeps a team, a pot, a coin and a day, as the course promises those."""
    for change in _changes(config, keeps_team_size):
        with suppress(Refusal):
            yield with_rules(config, **change)


def _changes(config: Config, keeps_team_size: bool) -> Iterator[dict[str, Any]]:
    size, dwarves, pots = config.team_size, config.dwarves, [pot.model_dump() for pot in config.pots]
    for its_size in [size] if keeps_team_size else sorted({1, min(2, size), size}):
        for coins in sorted({1, its_size + 1}):
            tiny = {"team_size": its_size, "dwarves": dwarves[:its_size], "pots": [{"coins": coins, "days": 1}]}
            if its_size + coins + 2 <= bulk(config) - 1 - its_size:
                yield tiny
    for part in (pots[: len(pots) // 2], pots[len(pots) // 2 :]) if len(pots) > 2 else ():
        yield {"pots": part}
    if len(pots) > 1:
        yield from ({"pots": pots[:place] + pots[place + 1 :]} for place in range(len(pots)))
    yield from ({"dwarves": dwarves[:fewer]} for fewer in _below(len(dwarves), size))
    if not keeps_team_size and size > 1:
        yield {"team_size": size - 1, "dwarves": dwarves[: len(dwarves) - len(dwarves) // size]}
        yield {"team_size": size - 1}
    for place, pot in enumerate(pots):
        for key in ("coins", "days"):
            yield from (
                {"pots": [*pots[:place], pot | {key: less}, *pots[place + 1 :]]} for less in _below(pot[key], 1)
            )


def _below(number: int, least: int) -> list[int]:
    return sorted({each for each in (least, (least + number) // 2, number - 1) if least <= each < number})


def bulk(config: Config) -> int:
    return config.team_size + len(config.dwarves) + sum(1 + pot.coins + pot.days for pot in config.pots)
