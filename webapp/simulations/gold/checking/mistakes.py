"""The mistakes that students make: their words, and the field of `Rules` that each replaces."""

from webapp.checking.mistakes import STOPS_EARLY, Mistake

# fmt: off
CATALOGUE = (
    Mistake(
        "no-rest", "Dwarves leave again on the day they return",
        "Note the day on which each dwarf came back, and skip those who are still resting when you form a team.",
        "dwarves_pause", [lambda _: lambda config: 0],
    ),
    Mistake(
        "rest-short", "Dwarves leave a day too early",
        "The day of the return is not a rest day. With one rest day, a dwarf back on day 1 can leave on day 3. "
        "Look for a >= that should be a >, or a counter that already goes down on the day of the return.",
        "dwarves_pause", [lambda usual: lambda config: max(0, usual(config) - 1)],
    ),
    Mistake(
        "rest-long", "Dwarves leave a day too late",
        "A dwarf can leave as soon as its rest days are over. Look for a > that should be a >=, or a counter "
        "that goes down only after the day’s teams are formed.",
        "dwarves_pause", [lambda usual: lambda config: usual(config) + 1],
    ),
    Mistake(
        "full-load", "The last trip brings a full load from a pot that had less",
        "A team brings the smaller of its size and the coins that are left in the pot.",
        "load", [lambda _: lambda capacity, coins: capacity],
    ),
    Mistake(
        "one-coin", "A team brings one coin, not one for each dwarf",
        "Take a coin from the pot for every dwarf in the team, for as long as the pot has any.",
        "load", [lambda _: lambda capacity, coins: 1],
    ),
    Mistake(
        "incomplete-team", "Teams leave short-handed",
        "Count the ready dwarves before you assign any. If there are too few, the pot waits and they stay ready.",
        "capacity", [lambda _: lambda config, few: few, lambda _: lambda config, few: few and config.team_size],
    ),
    Mistake(
        "no-same-day", "A pot gets no new team on the day that one returns from it",
        "Handle all of the day’s returns first, and then all assignments. An else between the two causes this.",
        "pot_pause", [lambda _: 1],
    ),
    Mistake(
        "trip-doubled", "Trips take twice as long as they should",
        "The config’s days are the whole round trip, there and back. Don’t double them.",
        "trip_days", [lambda usual: lambda config, pot: 2 * usual(config, pot)], stacks=True,
    ),
    Mistake(
        "trip-long", "Trips take a day too long",
        "A team that leaves on day 0 for a 2-day trip is back on day 2. Count down before you test for the return.",
        "trip_days", [lambda usual: lambda config, pot: usual(config, pot) + 1], stacks=True,
    ),
    Mistake(
        "days-from-one", "Days count from 1",
        "The first day is day 0. Start the counter at 0, and add to it at the end of the day.",
        "first_day", [lambda _: 1],
    ),
    Mistake(
        STOPS_EARLY, "The output ends too soon",
        "Go on until the last coin is in the vault, which is later than the last pot is empty, and write that day "
        "too. Close the file at the end, or its last lines may never be written.",
    ),
)
# fmt: on
MISTAKES = {mistake.code: mistake for mistake in CATALOGUE}
