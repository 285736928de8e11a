"""The mistakes that students make, in words."""

from typing import NamedTuple


class Mistake(NamedTuple):
    title: str
    hint: str


STOPS_EARLY = "stops-early"

MISTAKES = {
    "no-rest": Mistake(
        "Dwarves leave again on the day they return",
        "Note the day on which each dwarf came back, and skip those who are still resting when you form a team.",
    ),
    "rest-short": Mistake(
        "Dwarves leave a day too early",
        "The day of the return is not a rest day. With one rest day, a dwarf back on day 1 can leave on day 3. "
        "Look for a >= that should be a >, or a counter that already goes down on the day of the return.",
    ),
    "rest-long": Mistake(
        "Dwarves leave a day too late",
        "A dwarf can leave as soon as its rest days are over. Look for a > that should be a >=, or a counter "
        "that goes down only after the day’s teams are formed.",
    ),
    "full-load": Mistake(
        "The last trip brings a full load from a pot that had less",
        "A team brings the smaller of its size and the coins that are left in the pot.",
    ),
    "one-coin": Mistake(
        "A team brings one coin, not one for each dwarf",
        "Take a coin from the pot for every dwarf in the team, for as long as the pot has any.",
    ),
    "incomplete-team": Mistake(
        "Teams leave short-handed",
        "Count the ready dwarves before you assign any. If there are too few, the pot waits and they stay ready.",
    ),
    "no-same-day": Mistake(
        "A pot gets no new team on the day that one returns from it",
        "Handle all of the day’s returns first, and then all assignments. An else between the two causes this.",
    ),
    "trip-doubled": Mistake(
        "Trips take twice as long as they should",
        "The config’s days are the whole round trip, there and back. Don’t double them.",
    ),
    "trip-long": Mistake(
        "Trips take a day too long",
        "A team that leaves on day 0 for a 2-day trip is back on day 2. Count down before you test for the return.",
    ),
    "days-from-one": Mistake(
        "Days count from 1",
        "The first day is day 0. Start the counter at 0, and add to it at the end of the day.",
    ),
    STOPS_EARLY: Mistake(
        "The output ends too soon",
        "Go on until the last coin is in the vault, which is later than the last pot is empty, and write that day "
        "too. Close the file at the end, or its last lines may never be written.",
    ),
}
