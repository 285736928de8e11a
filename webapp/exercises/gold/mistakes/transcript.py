"""Mistakes in printing the transcript."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from webapp.checking.mistakes import Mistake, Variant
from webapp.exercises.gold.explaining.beginner_printing import Printing
from webapp.exercises.gold.explaining.beginner_program import Assignment, DayState
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS, NO_ITEMS
from webapp.exercises.gold.mistakes.skipping import pots_by_departure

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
    "Remove what you print for debugging, or print it to the error stream: System.err in Java, sys.stderr in Python.",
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


def _variants_with_a_line_missing() -> Iterator[Variant]:
    """Yield a variant for each line of the transcript that a program can forget to print."""
    for part, lines in _PARTS.items():
        for line in lines:
            if line not in ("NAMES", "end"):  # without its last line, an output has merely stopped
                yield Variant(
                    f"Your program never prints {_WORDS[line]}.",
                    **{part: tuple(each for each in lines if each != line)},
                )
    yield Variant("Your program prints nothing of a day but its number.", day_lines=("day",))


def _variants_with_a_line_moved() -> Iterator[Variant]:
    """Yield a variant for each way of moving one line of the transcript to another place among its neighbours."""
    for part, lines in _PARTS.items():
        for old, new in permutations(range(len(lines)), 2):
            if new != old - 1:  # the same as moving the line before it
                others = lines[:old] + lines[old + 1 :]
                where = f"{'after' if new > old else 'before'} {_WORDS[lines[new]]}"
                yield Variant(
                    f"Your program prints {_WORDS[lines[old]]} {where}.",
                    **{part: (*others[:new], lines[old], *others[new:])},
                )


def _variants_with_a_line_twice() -> Iterator[Variant]:
    """Yield a variant for each line of the transcript that a program can print twice."""
    for part, lines in _PARTS.items():
        for place, line in enumerate(lines):
            if line in LINES:
                yield Variant(f"Your program prints {LINES[line]} twice.", **{part: lines[: place + 1] + lines[place:]})


def _day_lines_replacing(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    """Return the kinds of line of a right day, with the sequence `old` replaced by `new`."""
    return tuple(" ".join(_RIGHT.day_lines).replace(" ".join(old), " ".join(new)).split())


def _replace_in_line(its_kind: str, line: str, *, kind: str, old: str, new: str) -> str:
    """Replace `old` by `new` in a line's template, but only if the line is of the given `kind`."""
    return line.replace(old, new) if its_kind == kind else line


def _assignments_with_extra_waits(
    day: DayState, *, if_out: bool, if_empty: bool, if_short: bool
) -> Iterator[Assignment]:
    """Yield a day's assignments, with a wrong "no team" for each pot that is taken (`if_out`) or empty (`if_empty`).

    A pot that really got no team is included only with `if_short`.
    """
    real = {assignment[0]: assignment for assignment in day.assignments}
    for pot, is_out in enumerate(day.is_out):
        if pot in real:
            if real[pot][2] or if_short:
                yield real[pot]
        elif if_out if is_out else if_empty:
            yield pot, (), False


def _assignments_up_to_first_wait(day: DayState) -> Iterator[Assignment]:
    """Yield a day's assignments up to and including the first pot that gets no team."""
    for assignment in day.assignments:
        yield assignment
        if not assignment[2]:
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
            Variant(
                f"It happens in {LINES[line]}.",
                pot_number=lambda kind, day, pot, line=line: pot + 1 if kind == line else pot,
            )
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
                f"{LINES[line]} always has pot 0.",
                pot_number=lambda kind, day, pot, line=line: 0 if kind == line else pot,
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
        "Compare one day with the expected one, and add the missing print statement.",
        *_variants_with_a_line_missing(),
    ),
    Mistake(
        "lines-out-of-order",
        "printing",
        "Lines are printed in the wrong order",
        "Compare one day with the expected one, and move the print statement.",
        *_variants_with_a_line_moved(),
        Variant(
            "Teams that are back on the same day must be in the order of their pots.", pots_checked=pots_by_departure
        ),
        Variant(
            "Teams that are back on the same day must be in the order of their pots.",
            pots_checked=lambda state: state.pots[::-1],
        ),
        *[
            Variant(
                "Your program handles each pot’s return and assignment together. Use two loops.",
                day_lines=lines,
                pot_lines=("POT_RETURN", "POT_ASSIGNMENT"),
            )
            for lines in (
                _day_lines_replacing(("RETURNS", "doing", "ASSIGNMENTS"), new)
                for new in (("doing", "POTS"), ("POTS", "doing"))
            )
        ],
    ),
    Mistake(
        "line-misplaced",
        "printing",
        "A line is printed too often or too seldom",
        "The line’s print statement is inside the wrong loop or if. Check the braces, or the indentation.",
        *_variants_with_a_line_twice(),
        *[
            Variant(
                f"Your program prints {LINES[line]} for each pot.",
                day_lines=_day_lines_replacing(old, ("POTS",)),
                pot_lines=new,
            )
            for line, old, new in (
                ("checking", ("checking", "RETURNS"), ("checking", "POT_RETURN")),
                ("doing", ("doing", "ASSIGNMENTS"), ("doing", "POT_ASSIGNMENT")),
                ("vault", ("ASSIGNMENTS", "vault"), ("POT_ASSIGNMENT", "vault")),
            )
        ],
        *[
            Variant(
                f"Your program prints {LINES['end']} every day.", day_lines=(*_RIGHT.day_lines, "end"), end_lines=end
            )
            for end in ((), ("end",))
        ],
        Variant(
            f"Your program prints {LINES['vault']} only at the end.",
            day_lines=_RIGHT.day_lines[:-1],
            end_lines=("vault", "end"),
        ),
        Variant(
            f"Your program prints {LINES['assigned']} for each dwarf.",
            name_lines=("assigning", "assigned"),
            departure_lines=("NAMES",),
        ),
        Variant(
            f"Your program prints {LINES['assigned']} also when no team leaves.", wait_lines=("waiting", "assigned")
        ),
        Variant(
            f"Your program prints {LINES['waiting']} also when a team leaves.",
            departure_lines=("NAMES", "assigned", "waiting"),
        ),
        Variant(
            f"Your program prints {LINES['waiting']} only for the first pot that waits.",
            assignments=_assignments_up_to_first_wait,
        ),
        Variant(
            f"Your program prints {LINES['waiting']} for each dwarf who can’t work.",
            wait_lines=("PASSED_OVER",),
            departure_lines=("PASSED_OVER", "NAMES", "assigned"),
        ),
        *[
            Variant(
                f"Your program prints {LINES['waiting']} also for a pot that needs no team.",
                assignments=partial(_assignments_with_extra_waits, if_out=if_out, if_empty=if_empty, if_short=if_short),
            )
            for (if_out, if_empty), if_short in product(((True, True), (True, False), (False, True)), (True, False))
        ],
    ),
    Mistake(
        "line-ends",
        "printing",
        "A line doesn’t end where it should",
        "In Java, println ends the line and print doesn’t. In Python, print ends the line unless you give it end=''.",
        *[
            Variant(f"{words} has no line end.", reword=partial(_replace_in_line, kind=kind, old="\n", new=""))
            for kind, words in LINES.items()
        ],
        Variant(
            "Each name of a team ends its line.", reword=partial(_replace_in_line, kind="member", old=",", new=",\n")
        ),
        Variant("“Team:” ends its line.", reword=partial(_replace_in_line, kind="collected", old=":", new=":\n")),
        Variant(
            "The names end their line.",
            reword=partial(_replace_in_line, kind="collected", old="{team}", new="{team}\n"),
        ),
    ),
    Mistake(
        "team-line",
        "printing",
        "The line about a team’s coins is put together wrongly",
        "Compare it with the expected line: each name has a comma after it, even the last name. Build the line with "
        "+=, and print it before the code that frees a team empties the team.",
        Variant("Your line has no names.", returning_listed=lambda team: ()),
        Variant("Your line has no comma after the last name.", edit_name_list=lambda names: names.rstrip(", ")),
        *[
            Variant(
                "Your program prints the whole list, with its brackets.",
                edit_name_list=lambda names, end=end: f"[{names.rstrip(', ')}]{end}",
            )
            for end in ("", ",")
        ],
        Variant("Your line has no commas.", reword=partial(_replace_in_line, kind="member", old=",", new="")),
        Variant("Your line lacks “Team:”.", reword=partial(_replace_in_line, kind="collected", old="Team:", new="")),
        *[
            Variant(
                f"Of the names, your line has {which}. {LOOP_HINT}", returning_listed=lambda team, part=part: team[part]
            )
            for which, part in LOOP_PARTS.items()
        ],
        Variant("Your line has the first name each time.", returning_listed=lambda team: team[:1] * len(team)),
        *[
            Variant(
                "Your line loses its beginning: look for = where you need +=.",
                returning_listed=lambda team, part=part: team[part],
                reword=partial(_replace_in_line, kind="collected", old="Team:", new=""),
            )
            for part in (slice(-1, None), NO_ITEMS)
        ],
        Variant(
            "Your line stops after the names.",
            reword=lambda kind, line: line.partition("  collected")[0].partition(" collected")[0],
        ),
    ),
)
