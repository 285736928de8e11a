"""Mistakes in writing the CSV report."""

from collections.abc import Callable
from functools import partial
from itertools import permutations, product

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import RowParts
from webapp.exercises.gold.explaining.beginner_program import DayState, State
from webapp.exercises.gold.mistakes import rows
from webapp.exercises.gold.mistakes.loops import LOOP_HINT, LOOP_PARTS
from webapp.simulations.gold.schedule import PotIndex, Team

_COLUMN_ORDER = "A row has the day, then true or false for each pot, then each pot’s team, and last the vault."
_WORDS = {"day": "the day", "flags": "true and false", "teams": "the teams", "vault": "the vault"}
_KINDS_OF_CELL: dict[str, tuple[str, Callable[[str], bool]]] = {
    **{words: (part, lambda cell: True) for part, words in _WORDS.items()},
    "each true": ("flags", lambda cell: cell == "true"),
    "each false": ("flags", lambda cell: cell == "false"),
    "each name": ("teams", bool),
}


def team_came_back(day: DayState, pot: PotIndex) -> bool:
    """Tell whether a team came back from this pot on this day."""
    return any(its_pot == pot for its_pot, _, _ in day.returns)


def _team_left(day: DayState, pot: PotIndex) -> bool:
    """Tell whether a team left for this pot on this day."""
    return any(its_pot == pot and has_left for its_pot, _, has_left in day.assignments)


def team_sent(day: DayState, pot: PotIndex) -> Team | None:
    """Return the team that left for this pot on this day, or None if none did."""
    return next((team for its_pot, team, has_left in day.assignments if its_pot == pot and has_left), None)


def _dwarves_found(day: DayState, pot: PotIndex) -> Team | None:
    """Return the dwarves who were picked for this pot on this day, even if they were too few to leave."""
    return next((team for its_pot, team, _ in day.assignments if its_pot == pot), None)


def _flag_that_stays_true(day: DayState, pot: PotIndex, pots: slice) -> bool:
    """Tell whether a team came back from this pot today or, if the pot is among `pots`, on any day so far."""
    return day.was_back[pot] if pot in range(len(day.coins))[pots] else team_came_back(day, pot)


_WRONG_CELLS: dict[str, Callable[[int, int, int, int], int]] = {
    "pot + place": lambda pot, place, size, pots: pot + place,
    "the place alone": lambda pot, place, size, pots: place,
    "the pot alone": lambda pot, place, size, pots: pot,
    "pot * the team size": lambda pot, place, size, pots: pot * size,
    "pot * place": lambda pot, place, size, pots: pot * place,
    "pot * the number of pots + place": lambda pot, place, size, pots: pot * pots + place,
    "place * the number of pots + pot": lambda pot, place, size, pots: place * pots + pot,
}
_CELLS = {**_KINDS_OF_CELL, "each empty cell": ("teams", lambda cell: not cell)}

MISTAKES = (
    Mistake(
        "columns-swapped",
        "printing",
        "The columns are in the wrong order",
        _COLUMN_ORDER,
        *[
            Variant(
                f"Your rows have {', then '.join(map(_WORDS.__getitem__, parts))}.",
                row=partial(rows.cells_in_order, parts=parts),
            )
            for parts in list(permutations(RowParts._fields))[1:]
        ],
        Variant(
            "Your rows have each pot’s team straight after its true or false. Use two loops.", row=rows.cells_pot_by_pot
        ),
    ),
    Mistake(
        "columns-missing",
        "printing",
        "Cells are missing from the rows",
        _COLUMN_ORDER,
        *[
            Variant(f"Your rows leave out {what}.", row=partial(rows.cells_without, part=part, matches=matches))
            for what, (part, matches) in _KINDS_OF_CELL.items()
        ],
        *[
            Unlikely(f"Of the pots, a true or false is written for {which}. {LOOP_HINT}", pots_flagged=some)
            for which, some in LOOP_PARTS.items()
        ],
        *[
            Unlikely(f"Of the pots, a team’s cells are written for {which}. {LOOP_HINT}", pots_listed=some)
            for which, some in LOOP_PARTS.items()
        ],
        *[
            Variant(
                f"Your rows lose everything before {what}: look for = where you need +=.",
                row=partial(rows.cells_from_last_match, part=part, matches=matches, before=before),
            )
            for (what, (part, matches)), before in product(_CELLS.items(), ([], [""]))
            if part != "day"
        ],
        *[
            Variant(
                f"Your rows lose the earlier cells at {what}: look for = where you need +=.",
                row=partial(rows.part_from_last_match, part=part, matches=matches),
            )
            for what, (part, matches) in _CELLS.items()
            if part in ("flags", "teams")
        ],
    ),
    Mistake(
        "pot-too-many",
        "printing",
        "A row has cells for a pot that isn’t there",
        LOOP_HINT,
        Variant(row=lambda row: rows.all_cells(row._replace(flags=[*row.flags, "false"]))),
        Variant(row=lambda row: rows.all_cells(row._replace(flags=["false", *row.flags]))),
        *[Variant(row=partial(rows.cells_with_extra_team, first=first)) for first in (False, True)],
    ),
    Mistake(
        "empty-cells",
        "printing",
        "A pot has the wrong number of cells for its team",
        "Every pot gets one cell for each place in a team, on every day. When no team leaves, write that many empty "
        "cells: one comma for each, in a loop.",
        *[Variant(no_team_cells=lambda cells, n=n: [""] * n) for n in range(5)],
        *[Variant(no_team_cells=lambda cells, n=n: [""] * (cells + n)) for n in (-1, 1)],
        Variant(team_cells=lambda names, cells: [*names, ""]),
        Variant(team_cells=lambda names, cells: [*names, ""], no_team_cells=lambda cells: [""] * (cells + 1)),
        Variant(team_cells=lambda names, cells: [*names, *[""] * cells]),
        *[
            Variant(
                team_cells=lambda names, cells, some=some: names[some],
                no_team_cells=lambda cells, some=some: ([""] * cells)[some],
            )
            for some in LOOP_PARTS.values()
        ],
    ),
    Mistake(
        "names-misplaced",
        "printing",
        "Names are in the wrong cells",
        "Count from the first cell for names. The index of a dwarf’s cell is then pot * the team size + the dwarf’s "
        "place in the team.",
        *[
            Variant(f"Your index is {words}.", row=partial(rows.cells_with_names_moved, cell_of=cell))
            for words, cell in _WRONG_CELLS.items()
        ],
    ),
    Mistake(
        "commas",
        "printing",
        "A comma is missing or too many",
        "Put exactly one comma between any two cells, also between the names of a team.",
        *[
            Variant(
                f"Look where you write {what}.",
                row=partial(rows.cells_without_commas, part=part, with_next=with_next, matches=matches),
            )
            for (what, (part, matches)), with_next in product(_KINDS_OF_CELL.items(), (True, False))
            if part != ("vault" if with_next else "day")
        ],
        *[
            Variant(f"Look before {words}.", row=partial(rows.cells_with_gap, before=part))
            for part, words in _WORDS.items()
        ],
        *[
            Variant(
                "A team’s names are in one cell.",
                team_cells=lambda names, cells, between=between: [between.join(names)],
                no_team_cells=empty,
            )
            for between, empty in product(("", ";"), (lambda cells: [""], lambda cells: [""] * cells))
        ],
        Variant("Your rows have no commas.", row=lambda row: ["".join(rows.all_cells(row))]),
        Variant(
            "The vault’s digits are cells of their own.",
            row=lambda row: [*rows.cells_in_order(row, RowParts._fields[:3]), *row.vault[0]],
        ),
        Variant(
            "In Java, day + ',' with single quotes adds 44 to the day. Use double quotes.",
            day_number=lambda day: day + ord(","),
            row=partial(rows.cells_without_commas, part="day", with_next=True),
        ),
    ),
    Mistake(
        "null-cells",
        "printing",
        "Empty cells have a word in them",
        "An empty place that holds null or None is printed as a word. Check for it, and write an empty cell instead.",
        *[Variant(no_team_cells=lambda cells, word=word: [word] * cells) for word in ("null", "none", "-", "0")],
        *[Variant(no_team_cells=lambda cells, word=word: [word]) for word in ("null", "none")],
    ),
    Mistake(
        "list-printed",
        "printing",
        "A list is written with its brackets",
        "The brackets appear when you print a whole list or array. Loop over it, and write each item.",
        *[
            Variant(row=lambda row, quote=quote: rows.as_printed_list(rows.all_cells(row), quote))
            for quote in ("", "'")
        ],
        Variant(row=lambda row: rows.all_cells(row._replace(flags=rows.as_printed_list(row.flags, "")))),
        *[
            Variant(
                team_cells=lambda names, cells, quote=quote: rows.as_printed_list(names, quote),
                no_team_cells=empty,
            )
            for quote, empty in product(("", "'"), (lambda cells: ["[]"], lambda cells: [""] * cells))
        ],
    ),
    Mistake(
        "names-every-day",
        "printing",
        "A team is listed on days when it doesn’t leave",
        "The names go only in the row of the day on which the team leaves. Note who left today, and clear that note "
        "at the start of the code for one day.",
        Variant(
            "The team is listed for as long as it is away.",
            team=lambda day, pot: day.teams[pot] if day.is_out[pot] else None,
        ),
        Variant("The team is listed until the pot’s next team.", team=lambda day, pot: day.teams[pot]),
        Variant(
            "The team is listed when it comes back.",
            team=lambda day, pot: next((team for its_pot, team, _ in day.returns if its_pot == pot), None),
        ),
        Variant(
            "The team is listed until it is back, and on that day too.",
            team=lambda day, pot: day.teams[pot] if day.is_out[pot] or team_came_back(day, pot) else None,
        ),
        Variant("A team that was too small is listed too.", team=_dwarves_found),
    ),
    Mistake(
        "names-never-listed",
        "printing",
        "The teams that leave are not listed",
        "Note each team when it leaves, and write the row before that note is cleared.",
        Variant(team=lambda day, pot: None),
        Variant("Only the teams of day 0 are listed.", team=lambda day, pot: None if day.number else day.teams[pot]),
    ),
    Mistake(
        "flag-cleared",
        "printing",
        "A return is written as false",
        "The flag that says that a team came back today is never set, or is cleared before the row is written. Keep a "
        "flag only for the report: set it at the return, and clear it at the start of the next day.",
        Variant(flag=lambda day, pot: False),
        Variant(
            "It happens when a new team leaves on the same day.",
            flag=lambda day, pot: team_came_back(day, pot) and not _team_left(day, pot),
        ),
    ),
    Mistake(
        "flag-wrong",
        "printing",
        "True and false don’t say whether a team came back today",
        "A pot’s cell is true only on a day when a team comes back from it. Set every flag to false at the start of "
        "the code for one day.",
        Variant("Once true, your cell stays true.", flag=lambda day, pot: day.was_back[pot]),
        Variant(
            "Your cell stays true until a new team leaves.",
            flag=lambda day, pot: day.was_back[pot] and not day.is_out[pot],
        ),
        *[
            Unlikely(
                f"For the {which} pot your cell stays true. {LOOP_HINT}",
                flag=partial(_flag_that_stays_true, pots=LOOP_PARTS[f"only the {which}"]),
            )
            for which in ("first", "last")
        ],
        *[
            Unlikely(
                f"Your true is in the {which} pot’s cell.", flag=lambda day, pot, by=by: team_came_back(day, pot + by)
            )
            for which, by in (("next", -1), ("previous", 1))
        ],
        Unlikely("Your true is always in the first pot’s cell.", flag=lambda day, pot: bool(day.returns) and not pot),
        Variant("Your true and false are swapped.", flag=lambda day, pot: not team_came_back(day, pot)),
        Variant("Your cell is always true.", flag=lambda day, pot: True),
        Variant("Your cell says whether a team is out.", flag=lambda day, pot: day.is_out[pot]),
        Variant("Your cell says whether no team is out.", flag=lambda day, pot: not day.is_out[pot]),
        Variant("Your cell says whether a team left.", flag=_team_left),
        Variant("Your cell says whether the pot is empty.", flag=lambda day, pot: day.coins[pot] <= 0),
        Variant(
            "After one true, the rest are true too: set the flag to false inside the loop.",
            flag=lambda day, pot: any(earlier <= pot for earlier, _, _ in day.returns),
        ),
        Variant(
            "Your cell says whether a team is on the road.",
            flag=lambda day, pot: day.is_out[pot] and not _team_left(day, pot),
        ),
        Variant(
            "Your cell says whether a team was out in the morning.",
            flag=lambda day, pot: team_came_back(day, pot) or (day.is_out[pot] and not _team_left(day, pot)),
        ),
        Variant("Your cell is true for all pots if any team came back.", flag=lambda day, pot: bool(day.returns)),
        Variant("Write the words, and not 0 and 1.", flag_words=("0", "1")),
    ),
    Mistake(
        "row-too-soon",
        "printing",
        "A row is written before its day is over",
        "Write the row at the end of the code for one day, after the returns and the assignments.",
        Variant(steps=(State.record_day, State.handle_returns, State.send_teams, State.count_rest)),
        Variant(steps=(State.handle_returns, State.record_day, State.send_teams, State.count_rest)),
    ),
    Mistake(
        "rows-joined",
        "printing",
        "All rows are on one line",
        "End each row with a line end: add “\\n”, or use println in Java.",
        Variant(row_end=""),
        Variant(
            "The vault, which would end the row, is missing.",
            row=lambda row: [*row.day, *row.flags, *row.teams, ""],
            row_end="",
        ),
        *[Variant(f"Your rows end in {end}.", row_end=end) for end in ("/n", "\\n")],
    ),
    Mistake(
        "row-broken",
        "printing",
        "A row is spread over several lines",
        "Write a line end only after a row’s last cell. Java’s println and Python’s print add one each time, so build "
        "the whole row first, and then write it.",
        *[
            Variant(
                f"The row breaks after {_WORDS[part]}.",
                row=partial(rows.cells_with_line_break, part=part, each_cell=each),
            )
            for part, each in product(RowParts._fields[:3], (False, True))
        ],
    ),
)
