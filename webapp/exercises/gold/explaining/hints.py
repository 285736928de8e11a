"""Adapt a hint to the config's rules, and to the names in a student's own program.

The catalogue's hints name no variable and no rule's number, so they are true for every program and config.
"""

from collections.abc import Callable

from webapp.checking.mistakes import Mistake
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
    """Add a sentence with this config's rule to a hint, if the mistake is about rest or the order of pots."""
    if mistake.family == "rest":
        days = count(config.rest_days, "rest day") if config.rest_days else "no rest days"
        return f"{hint} With {days}, a dwarf who is back on day 1 can leave on day {1 + config.turnaround}."
    if mistake.code == "pots-backwards":
        return f"{hint} Pots are served {POT_ORDER_WORDS[config.pot_order]}."
    return hint


def add_names_to_hint(hint: str, has_name: Callable[[str], bool]) -> str:
    """Add names from the course's starter to a hint, such as "(canWork)", if `has_name` finds them in the program."""
    for words, spellings in COURSE_NAMES.items():
        if (start := hint.lower().find(words)) >= 0 and (name := next(filter(has_name, spellings), None)):
            end = start + len(words)
            hint = f"{hint[:end]} ({name}){hint[end:]}"
    return hint
