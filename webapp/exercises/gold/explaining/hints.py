"""Adapt a hint to the config's rules, and to the names in a student's own program.

The catalogue's hints name no variable and no rule's number, so they are true for every program and config.
"""

from collections.abc import Callable

from webapp.checking.mistakes import Mistake
from webapp.exercises.gold.mistakes.further_rules import RULE_OF
from webapp.formats.words import count
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.rules import POT_ORDER_WORDS

# What the hints call a part of a program, and how the course's starter names it, in Java's spelling and Python's.
COURSE_NAMES = {
    "the condition for who can work": ("canWork", "can_work"),
    "the rest counter": ("idleDays", "idle_days"),
    "the code that picks a team": ("assembleTeam", "assemble_team"),
    "the code that frees a team": ("disassembleTeam", "disassemble_team"),
    "the code for one day": ("dayOfWork", "day_of_work"),
    "the manager’s class": ("DwarfManager",),
    "the pot’s class": ("PotOfGoldCoins",),
}


def add_rule_to_hint(hint: str, mistake: Mistake, config: Config) -> str:
    """Add a sentence with this config's rule to a hint, if the mistake is about a rule that can be set."""
    if rule := RULE_OF.get(mistake):
        return f"{hint} {_state_further_rule(rule, config)}"
    if mistake.family == "coins" and config.carry > 1:
        return f"{hint} {_state_further_rule('carry', config)}"
    if mistake.family == "rest":
        days = count(config.rest_days, "rest day") if config.rest_days else "no rest days"
        unless = ", unless a further rule delays that" if config.extra_rest_every or config.day_off_every else ""
        return f"{hint} With {days}, a dwarf who is back on day 1 can leave on day {1 + config.turnaround}{unless}."
    if mistake.code in ("pots-backwards", "lacks-pot-order"):
        return f"{hint} Pots are served {POT_ORDER_WORDS[config.pot_order]}."
    return hint


def _state_further_rule(rule: str, config: Config) -> str:
    """State a further rule in a sentence, with this config's setting."""
    setting = getattr(config, rule)
    days = f"days {setting - 1}, {2 * setting - 1}, {3 * setting - 1} and so on"
    return {
        "carry": f"Here, each dwarf carries up to {count(setting, 'coin')}.",
        "extra_rest_every": f"Here, a trip earns one more rest day for each full {count(setting, 'day')} of it.",
        "day_off_every": f"Here, no team leaves on {days}.",
        "dragon_every": f"Here, on {days}, the dragon takes a coin from each pot that has coins and no team.",
    }[rule]


def add_names_to_hint(hint: str, has_name: Callable[[str], bool]) -> str:
    """Add names from the course's starter to a hint, such as "(canWork)", if `has_name` finds them in the program."""
    for words, spellings in COURSE_NAMES.items():
        if (start := hint.lower().find(words)) >= 0 and (name := next(filter(has_name, spellings), None)):
            end = start + len(words)
            hint = f"{hint[:end]} ({name}){hint[end:]}"
    return hint
