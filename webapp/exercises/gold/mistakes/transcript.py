"""Mistakes in printing the transcript."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from webapp.checking.mistakes import Mistake, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import DayState
from webapp.exercises.gold.mistakes.loops import BOUNDS, NONE, SOME
from webapp.exercises.gold.mistakes.teams import by_departure
from webapp.simulations.gold.schedule import PotIndex, Team

OWN_WORDING = Mistake(
    "own-wording",
    "printing",
    "Some lines are worded differently",
    "Copy each line from the assignment, with its punctuation.",
)
EXTRA_LINES = Mistake(
    "extra-lines",
    "printing",
    "It has lines that the assignment doesn’t ask for",
    "Take out what you print for debugging, or print it with System.err.",
)
LINES = {
    "day": "“Simulating day”",
    "work": "“One more day of work!”",
    "checking": "“Checking if any dwarf is back”",
    "returned": "“returned from its mission”",
    "collected": "“collected … gold coin(s)”",
    "doing": "“Doing job assignments”",
    "assigning": "“Assigning”",
    "assigned": "“Assigned … to pot”",
    "waiting": "“No dwarfs available!”",
    "vault": "“Glad to report”",
    "end": "“Simulation was completed!”",
}
_WORDS = {**LINES, "RETURNS": "the returns", "ASSIGNMENTS": "the assignments", "NAMES": "the “Assigning” lines"}
_RIGHT = Printing()
_PARTS = {name: lines for name, lines in _RIGHT._asdict().items() if name.endswith("_lines")}


def _left_out() -> Iterator[Variant]:
    for part, lines in _PARTS.items():
        for line in lines:
            if line not in ("NAMES", "end"):  # without its last line, an output has merely stopped
                yield Variant(
                    f"It never prints {_WORDS[line]}.", **{part: tuple(each for each in lines if each != line)}
                )
    yield Variant("It prints nothing of a day but its number.", day_lines=("day",))


def _moved() -> Iterator[Variant]:
    for part, lines in _PARTS.items():
        for old, new in permutations(range(len(lines)), 2):
            if new != old - 1:  # the same as moving the line before it
                others = lines[:old] + lines[old + 1 :]
                where = f"{'after' if new > old else 'before'} {_WORDS[lines[new]]}"
                yield Variant(
                    f"It prints {_WORDS[lines[old]]} {where}.", **{part: (*others[:new], lines[old], *others[new:])}
                )


def _doubled() -> Iterator[Variant]:
    for part, lines in _PARTS.items():
        for place, line in enumerate(lines):
            if line in LINES:
                yield Variant(f"It prints {LINES[line]} twice.", **{part: lines[: place + 1] + lines[place:]})


def _day_with(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(" ".join(_RIGHT.day_lines).replace(" ".join(old), " ".join(new)).split())


def _reworded(its_kind: str, line: str, *, kind: str, old: str, new: str) -> str:
    return line.replace(old, new) if its_kind == kind else line


def _also_waiting(day: DayState, *, if_out: bool, if_empty: bool, if_short: bool) -> list[tuple[PotIndex, Team, bool]]:
    assignments = {visit[0]: visit for visit in day.assignments}
    return [
        assignments.get(pot, (pot, (), False))
        for pot, is_out in enumerate(day.is_out)
        if (assignments[pot][2] or if_short if pot in assignments else if_out if is_out else if_empty)
    ]


def _up_to_the_first_wait(day: DayState) -> Iterator[tuple[PotIndex, Team, bool]]:
    for visit in day.assignments:
        yield visit
        if not visit[2]:
            return


_POT_LINES = "returned", "assigned", "waiting"

MISTAKES = (
    Mistake(
        "pots-from-one",
        "printing",
        "Pots are numbered from 1",
        "The first pot is pot 0. Print its index as it is, without + 1.",
        Variant(pot_number=lambda kind, day, pot: pot + 1),
        *[
            Variant(f"It happens in {LINES[line]}.", pot_number=lambda kind, day, pot, line=line: pot + (kind == line))
            for line in _POT_LINES
        ],
    ),
    Mistake(
        "wrong-number-printed",
        "printing",
        "A line has the wrong number in it",
        "Check which variable you print there, and that it hasn’t been changed or cleared just before.",
        Variant("Every pot is called pot 0.", pot_number=lambda kind, day, pot: 0),
        *[
            Variant(
                f"{LINES[line]} always has pot 0.", pot_number=lambda kind, day, pot, line=line: pot * (kind != line)
            )
            for line in _POT_LINES
        ],
        Variant(f"{LINES['collected']} always has 0.", coins=lambda day, pot, coins: 0),
        Variant(f"{LINES['collected']} always has 1.", coins=lambda day, pot, coins: 1),
        Variant(f"{LINES['collected']} has the team’s size.", coins=lambda day, pot, coins: day.cells),
        Variant(f"{LINES['collected']} has the pot’s coins.", coins=lambda day, pot, coins: day.coins[pot]),
        Variant(
            f"{LINES['collected']} has the vault.",
            coins=lambda day, pot, coins: day.vault - sum(load for later, _, load in day.returns if later > pot),
        ),
    ),
    Mistake(
        "assigning-too-early",
        "printing",
        "“Assigning” is printed for dwarves who don’t leave",
        "The code that picks a team prints each name as it finds the dwarf. Print the names afterwards, once the "
        "team is complete.",
        Variant(wait_lines=("NAMES", "waiting")),
    ),
    Mistake(
        "line-missing",
        "printing",
        "A line is never printed",
        "Compare one day with the expected one, and add the println.",
        *_left_out(),
    ),
    Mistake(
        "lines-out-of-order",
        "printing",
        "Lines are printed in the wrong order",
        "Compare one day with the expected one, and move the println.",
        *_moved(),
        Variant("Teams that are back on the same day go by their pot, from pot 0.", pots_checked=by_departure),
        Variant(
            "Teams that are back on the same day go by their pot, from pot 0.",
            pots_checked=lambda state: state.pots[::-1],
        ),
        *[
            Variant(
                "It takes each pot’s return and assignment together. Use two loops.",
                day_lines=lines,
                pot_lines=("POT_RETURN", "POT_ASSIGNMENT"),
            )
            for lines in (
                _day_with(("RETURNS", "doing", "ASSIGNMENTS"), new) for new in (("doing", "POTS"), ("POTS", "doing"))
            )
        ],
    ),
    Mistake(
        "line-misplaced",
        "printing",
        "A line is printed too often or too seldom",
        "Its println is inside the wrong loop or if. Check the braces, or the indentation.",
        *_doubled(),
        *[
            Variant(f"It prints {LINES[line]} for each pot.", day_lines=_day_with(old, ("POTS",)), pot_lines=new)
            for line, old, new in (
                ("checking", ("checking", "RETURNS"), ("checking", "POT_RETURN")),
                ("doing", ("doing", "ASSIGNMENTS"), ("doing", "POT_ASSIGNMENT")),
                ("vault", ("ASSIGNMENTS", "vault"), ("POT_ASSIGNMENT", "vault")),
            )
        ],
        *[
            Variant(f"It prints {LINES['end']} every day.", day_lines=(*_RIGHT.day_lines, "end"), end_lines=end)
            for end in ((), ("end",))
        ],
        Variant(
            f"It prints {LINES['vault']} only at the end.", day_lines=_RIGHT.day_lines[:-1], end_lines=("vault", "end")
        ),
        Variant(
            f"It prints {LINES['assigned']} for each dwarf.",
            name_lines=("assigning", "assigned"),
            departure_lines=("NAMES",),
        ),
        Variant(f"It prints {LINES['assigned']} also when no team leaves.", wait_lines=("waiting", "assigned")),
        Variant(
            f"It prints {LINES['waiting']} also when a team leaves.", departure_lines=("NAMES", "assigned", "waiting")
        ),
        Variant(f"It prints {LINES['waiting']} only for the first pot that waits.", assignments=_up_to_the_first_wait),
        Variant(
            f"It prints {LINES['waiting']} for each dwarf who can’t work.",
            wait_lines=("PASSED_OVER",),
            departure_lines=("PASSED_OVER", "NAMES", "assigned"),
        ),
        *[
            Variant(
                f"It prints {LINES['waiting']} also for a pot that needs no team.",
                assignments=partial(_also_waiting, if_out=if_out, if_empty=if_empty, if_short=if_short),
            )
            for (if_out, if_empty), if_short in product(((True, True), (True, False), (False, True)), (True, False))
        ],
    ),
    Mistake(
        "line-ends",
        "printing",
        "A line doesn’t end where it should",
        "print goes on in the same line, and println ends it.",
        *[
            Variant(f"{words} has no line end.", reword=partial(_reworded, kind=kind, old="\n", new=""))
            for kind, words in LINES.items()
        ],
        Variant("Each name of a team ends its line.", reword=partial(_reworded, kind="member", old=",", new=",\n")),
        Variant("“Team:” ends its line.", reword=partial(_reworded, kind="collected", old=":", new=":\n")),
        Variant("The names end their line.", reword=partial(_reworded, kind="collected", old="{team}", new="{team}\n")),
    ),
    Mistake(
        "team-line",
        "printing",
        "The line about a team’s coins is put together wrongly",
        "Compare it with the expected line: in a team, each name has a comma after it, also the last. Build the line "
        "with +=, and print it before the code that frees a team empties the team.",
        Variant("It has no names.", returning_listed=lambda team: ()),
        Variant("It has no comma after the last name.", edit_name_list=lambda names: names.rstrip(", ")),
        *[
            Variant(
                "It prints the whole list, with its brackets.",
                edit_name_list=lambda names, end=end: f"[{names.rstrip(', ')}]{end}",
            )
            for end in ("", ",")
        ],
        Variant("It has no commas.", reword=partial(_reworded, kind="member", old=",", new="")),
        Variant("It lacks “Team:”.", reword=partial(_reworded, kind="collected", old="Team:", new="")),
        *[
            Variant(f"Of the names it has {which}. {BOUNDS}", returning_listed=lambda team, some=some: team[some])
            for which, some in SOME.items()
        ],
        Variant("It has the first name each time.", returning_listed=lambda team: team[:1] * len(team)),
        *[
            Variant(
                "It loses its beginning: look for = where you need +=.",
                returning_listed=lambda team, some=some: team[some],
                reword=partial(_reworded, kind="collected", old="Team:", new=""),
            )
            for some in (slice(-1, None), NONE)
        ],
        Variant(
            "It stops after the names.",
            reword=lambda kind, line: line.partition("  collected")[0].partition(" collected")[0],
        ),
    ),
)
