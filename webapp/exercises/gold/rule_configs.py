"""Draw test configs on which a further rule makes a difference, whatever its setting and the other rules."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

from webapp.checking.mistakes import Variant
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache
from webapp.exercises.gold.mistakes.further_rules import BY_RULE, LACKS
from webapp.formats.problems import Refusal
from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import MAX_TRIP_DAYS, Config, with_rules
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.shortcut import last_day

NAMES_OF_CONFIGS = {
    "carry": "bigger loads",
    "extra_rest_every": "long trips",
    "day_off_every": "days off",
    "dragon_every": "the dragon",
}
_DRAWS = 12
_LONG_RUN = 1_000  # days; to try more configs of this length would be slow
_LONG_TRIP = 100  # days; several such trips, one after the other, make a long run


def config_showing(rule: str, base: Config, chance: Chance) -> Config | None:
    """Draw a config with the rules of `base`, whose report shows a lack of `rule`, and most mistakes in that rule.

    Returns None if no config can be made, as for a team that is larger than our list of names.
    """
    variants = [variant for mistake in BY_RULE[rule] if mistake.family != "printing" for variant in mistake.variants]
    best, best_score = None, (False, 0)
    for config in _companies(rule, base, chance):
        shown = _shown_by(config, variants)
        if (score := (LACKS[rule] in shown, len(shown))) > best_score:
            best, best_score = config, score
        if len(shown) == len(variants) or (LACKS[rule] in shown and last_day(config) > _LONG_RUN):
            break
    return best


def _companies(rule: str, base: Config, chance: Chance) -> Iterator[Config]:
    """Yield companies with more pots than teams, and trips or a run long enough for the rule to apply twice."""
    size, setting, full_load = base.team_size, getattr(base, rule), base.capacity(base.team_size)
    if rule == "extra_rest_every" and setting > _LONG_TRIP and not base.dragon_every:
        with suppress(Refusal):
            yield _with_long_trips_side_by_side(base, chance)
    if rule == "day_off_every" and setting > _LONG_RUN:  # a drawn company would seldom meet so rare a day
        with suppress(Refusal):
            yield _with_a_return_on_a_day_off(base)
    for _ in range(_DRAWS):
        teams = chance.between(1, 2)
        days = [chance.between(1, 4) for _ in range(teams + 2)]
        loads = [chance.between(2, 4) for _ in days]
        if rule == "extra_rest_every":
            days[:3] = chance.shuffled([max(1, setting - 1), setting, min(2 * setting + 1, MAX_TRIP_DAYS)])
        elif rule != "carry":  # the first pots keep the teams busy, while the others wait
            days[:teams] = [each + chance.between(0, setting // 4) for each in days[:teams]]
            loads = [each + 2 * setting // (days[0] * len(days)) for each in loads]
        coins = [full_load * each - chance.between(0, full_load - 1) for each in loads]
        if base.dragon_every:  # or the dragon would empty the pots that wait
            coins = [each + 2 * max(days) // base.dragon_every for each in coins]
        pots = [{"coins": its_coins, "days": its_days} for its_coins, its_days in zip(coins, days, strict=True)]
        with suppress(Refusal):
            yield with_rules(base, dwarves=chance.shuffled(NAMES)[: teams * size + chance.between(0, 1)], pots=pots)
    if rule == "day_off_every" and setting <= _LONG_RUN:  # for rests that always end on working days
        with suppress(Refusal):
            yield _with_a_return_on_a_day_off(base)


def _with_a_return_on_a_day_off(base: Config) -> Config:
    """Make a company whose first team is back on the first day off, while a spare team is ready to leave."""
    pot = {"coins": 3 * base.capacity(base.team_size), "days": base.day_off_every - 1}
    return with_rules(base, dwarves=NAMES[: 2 * base.team_size], pots=[pot])


def _with_long_trips_side_by_side(base: Config, chance: Chance) -> Config:
    """Make a company whose run is little longer than its longest trip. Each team makes a second trip after its rest."""
    every = base.extra_rest_every
    first = [days for days in (every - 1, every, 2 * every + 1) if days <= MAX_TRIP_DAYS]
    second = [first[-1] - days + chance.between(4, 6) for days in first]  # it is still away when the others leave
    pots = [{"coins": base.capacity(base.team_size), "days": days} for days in first + second]
    return with_rules(base, dwarves=chance.shuffled(NAMES)[: len(first) * base.team_size], pots=pots)


def _shown_by(config: Config, variants: list[Variant]) -> list[Variant]:
    """Select the variants of mistakes that change the report for this config."""
    programs, days = MistakenOutputs(RunCache(config), config, "report", strict=False), last_day(config) + 2
    right = list(programs.day_texts((), days))
    return [
        variant
        for variant in variants
        if any(ours != theirs for ours, theirs in zip_longest(right, programs.day_texts((variant,), days)))
    ]
