"""The mistakes that a person can make when they predict a day, with the words that a class hears about each."""

from typing import NamedTuple

from webapp.exercises.gold.explaining.beginner_program import Logic
from webapp.exercises.gold.mistakes import COMMONEST, MISTAKES


class Misunderstanding(NamedTuple):
    """One of the catalogue's mistakes. `belief` completes "11 of you …", and `rule` says what is right."""

    code: str
    belief: str
    rule: str

    @property
    def logic(self) -> Logic:
        """The beginner's program with the likeliest form of this mistake."""
        return Logic(**MISTAKES[self.code].variants[0].rules)

    @property
    def is_common(self) -> bool:
        """Whether it is one of the commonest mistakes, or leaves out a whole rule."""
        return self.code in COMMONEST or self.code.startswith("lacks-")


_RETURN_DAY = "A team is back on the day that it left, plus the days of its trip."

# Where several give the same answer, the first ones are named.
MISUNDERSTANDINGS = [
    Misunderstanding(*words)
    for words in (
        ("lacks-day-off", "forgot the day off", "No team leaves on a day off."),
        ("lacks-extra-rest", "forgot the extra rest of {dwarf}", "A long trip earns more rest days."),
        ("lacks-carry", "let each dwarf carry only one coin", "Under these rules, a dwarf carries several coins."),
        ("lacks-pot-order", "served the pots as they are listed", "These rules have their own order of pots."),
        ("rest-short", "let {dwarf} leave a day early", "The day of the return is not a rest day."),
        ("no-rest", "gave {dwarf} no rest", "Dwarves rest after every trip, before they leave again."),
        ("rest-long", "kept {dwarf} home a day too long", "A dwarf can leave on the first day after the rest."),
        ("full-load", "took a full load from a pot that had less", "A team brings only what is left in the pot."),
        ("one-coin", "counted one coin for a whole team", "Every dwarf of a team carries coins."),
        ("incomplete-team", "sent a team that is too small", "A pot waits until a whole team is ready."),
        ("no-same-day", "let a pot wait after its team was back", "A pot can get a new team on the day of a return."),
        ("trip-long", "brought a team home a day late", _RETURN_DAY),
        ("trip-doubled", "doubled the days of a trip", "A pot’s days are for the whole trip, there and back."),
        ("trip-short", "brought a team home a day early", _RETURN_DAY),
        ("one-team-a-day", "sent only one team in a day", "Every waiting pot gets a team, while enough are ready."),
        ("empty-pot-served", "sent a team to an empty pot", "No team leaves for a pot that has no coins."),
        ("taken-pot-served", "sent a second team to a pot", "A pot has one team at a time."),
        ("daily-vault", "counted only that day’s coins", "The vault keeps the coins of all earlier days."),
    )
]
