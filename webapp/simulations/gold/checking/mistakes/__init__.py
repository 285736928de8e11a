"""The mistakes that students make: their words, and the fields of `Rules` and `Printing` that each replaces."""

from operator import eq

from webapp.checking.mistakes import Mistake, Unlikely, Way, catalogue
from webapp.simulations.gold.checking.mistakes import coins, order, reading, report, rest, teams, transcript, trips
from webapp.simulations.gold.checking.mistakes.loops import BOUNDS, SOME

CRASH = Mistake(
    "crash",
    "crash",
    "It crashes",
    "Read the trace from the exception’s name to the first line that names a file of yours, and look at that line.",
)
OBJECT_PRINTED = Mistake(
    "object-printed",
    "printing",
    "A dwarf is printed as an object, and not by name",
    "Something like Dwarf@1b6d3586 is how an object prints. Print getName(), or give Dwarf a toString().",
    Way(names=lambda names: ["@"] * len(names)),
)

# fmt: off
_IN_BOTH_OUTPUTS = (
    OBJECT_PRINTED,
    Mistake(
        "team-misprinted", "printing", "A team that leaves is not listed in full",
        f"Look at the loop that writes its names. {BOUNDS}",
        *[Unlikely(f"It lists {which}.", leaving_listed=lambda team, some=some: team[some]) for which, some in SOME.items()],
        *[
            Unlikely(f"It lists {which}.", team_cells=lambda names, cells, some=some: names[some])
            for which, some in SOME.items()
        ],
        Way("It lists the first in every place.", leaving_listed=lambda team: team[:1] * len(team)),
        Way("It lists the first of the roster, whoever left.", leaving_listed=lambda team: tuple(range(len(team)))),
        Way("It lists the last in every place.", leaving_listed=lambda team: team[-1:] * len(team)),
    ),
    Mistake(
        "vault-a-day-late", "printing", "The vault is printed as it was in the morning",
        "Print the vault at the end of dayOfWork, after the teams have handed in their coins.",
        Way(vault=lambda day: day.vault_before),
        Way(vault=lambda day: day.vault_before, of_a_day=("day", "vault", "work", "checking", "RETURNS", "doing", "VISITS")),
        Way(vault=lambda day: day.vault_before, of_a_day=("vault", "day", "work", "checking", "RETURNS", "doing", "VISITS")),
    ),
)

# Programs that are right differ in these too. They show only beside a mistake, and are never named.
HABIT = Mistake(
    "", "", "", "",
    Way(is_done=lambda run: max(run.coins, default=0) <= 0),
    Way(is_done=lambda run: not any(run.coins)),
    Way(is_done=lambda run: not any(run.coins) and not any(run.is_out)),
    Way(is_done=lambda run: run.vault >= run.config.total_coins),
    Way(is_done=lambda run: run.vault == run.config.total_coins),
    Way(is_done=lambda run: not any(run.is_out) and not any(run.rules.needs_team(run, pot) for pot in run.pots)),
    Way(needs_team=lambda run, pot: run.coins[pot] != 0 and not run.is_out[pot]),
    Way(is_back=eq),
    Way(clock_on_leaving=int, clock_on_return=lambda _: 0),
    Way(clock_on_leaving=lambda _: 0, clock_on_return=int),
    Way(load=min),
    Way(carriers=lambda dwarves, size: size),
    Way(count_idle=lambda busy, idle: idle + 1),
    Way(after_leaving=rest.rest_from_leaving),
)
# fmt: on

# These are tried first, and where one of them gives an output, no other is named beside it.
COMMONEST = (
    "no-rest rest-short rest-long full-load one-coin incomplete-team no-same-day trip-doubled trip-long "
    "days-from-one stops-early"
).split()

_OF_THE_RUN = (*rest.MISTAKES, *teams.MISTAKES, *trips.MISTAKES, *coins.MISTAKES, *order.MISTAKES, *reading.MISTAKES)
_WITHOUT_WAYS = (
    order.STOPS_EARLY,
    CRASH,
    report.FILE_EMPTY,
    trips.OTHER_LENGTHS,
    reading.OTHER_NAMES,
    transcript.OWN_WORDING,
    transcript.EXTRA_LINES,
)
_ALL = catalogue((*_OF_THE_RUN, *_IN_BOTH_OUTPUTS, *report.MISTAKES, *transcript.MISTAKES, *_WITHOUT_WAYS))
MISTAKES = {code: _ALL[code] for code in (*COMMONEST, *_ALL)}

COMMONEST_WAYS = [way for code in COMMONEST for way in MISTAKES[code].ways if not way.is_unlikely]

_ONLY_IN = {"report": set(report.MISTAKES), "transcript": set(transcript.MISTAKES)}
WAYS_IN = {
    layout: [way for mistake in MISTAKES.values() if mistake not in _ONLY_IN[other] for way in mistake.ways]
    for layout, other in (("report", "transcript"), ("transcript", "report"))
}
