"""Mistakes in writing the CSV report."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations, product

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_printing import Cells, RowParts
from webapp.exercises.gold.explaining.beginner_program import DayState, State
from webapp.exercises.gold.mistakes.loops import BOUNDS, SOME
from webapp.simulations.gold.schedule import PotIndex, Team

_ORDER = "A row has the day, then true or false for each pot, then each pot’s team, and last the vault."
_WORDS = {"day": "the day", "flags": "true and false", "teams": "the teams", "vault": "the vault"}
_KINDS_OF_CELL: dict[str, tuple[str, Callable[[str], bool]]] = {
    **{words: (part, lambda cell: True) for part, words in _WORDS.items()},
    "each true": ("flags", lambda cell: cell == "true"),
    "each false": ("flags", lambda cell: cell == "false"),
    "each name": ("teams", bool),
}


def came_back(day: DayState, pot: PotIndex) -> bool:
    return any(its_pot == pot for its_pot, _, _ in day.returns)


def _left(day: DayState, pot: PotIndex) -> bool:
    return any(its_pot == pot and has_left for its_pot, _, has_left in day.assignments)


def team_sent(day: DayState, pot: PotIndex) -> Team | None:
    """Even if the pot has lost it again by the evening."""
    return next((team for its_pot, team, has_left in day.assignments if its_pot == pot and has_left), None)


def _dwarves_found(day: DayState, pot: PotIndex) -> Team | None:
    return next((team for its_pot, team, _ in day.assignments if its_pot == pot), None)


def _in_order(row: RowParts, parts: Iterable[str]) -> Cells:
    return [cell for part in parts for cell in getattr(row, part)]


def _pot_by_pot(row: RowParts) -> Cells:
    size = len(row.teams) // max(1, len(row.flags))
    pots = [[flag, *row.teams[pot * size :][:size]] for pot, flag in enumerate(row.flags)]
    return [*row.day, *[cell for cells in pots for cell in cells], *row.vault]


def _without(row: RowParts, part: str, fits: Callable[[str], bool]) -> Cells:
    return _in_order(row._replace(**{part: [cell for cell in getattr(row, part) if not fits(cell)]}), RowParts._fields)


def _begun_again(row: RowParts, part: str, fits: Callable[[str], bool], before: Cells) -> Cells:
    """As from = where += was meant."""
    cells = [(name, cell) for name in RowParts._fields for cell in getattr(row, name)]
    starts = [place for place, (name, cell) in enumerate(cells) if name == part and fits(cell)]
    return [*before * bool(starts), *[cell for _, cell in cells[max(starts, default=0) :]]]


def _part_begun_again(row: RowParts, part: str, fits: Callable[[str], bool]) -> Cells:
    cells = getattr(row, part)
    start = max((place for place, cell in enumerate(cells) if fits(cell)), default=0)
    return _in_order(row._replace(**{part: cells[start:]}), RowParts._fields)


def _joined(row: RowParts, part: str, with_next: bool, fits: Callable[[str], bool] = lambda cell: True) -> Cells:
    """Without the commas that go with one part's cells."""
    cells: Cells = []
    is_open = False
    for name in RowParts._fields:
        for cell in getattr(row, name):
            if cells and (is_open or (name == part and fits(cell) and not with_next)):
                cells[-1] += cell
            else:
                cells.append(cell)
            is_open = name == part and fits(cell) and with_next
    return cells


def _with_one_more_team(row: RowParts, *, first: bool) -> Cells:
    empty = [""] * (len(row.teams) // max(1, len(row.flags)))
    return _in_order(row._replace(teams=[*empty, *row.teams] if first else [*row.teams, *empty]), RowParts._fields)


def _bracketed(cells: Cells, quote: str) -> Cells:
    return f"[{','.join(quote + cell + quote for cell in cells)}]".split(",")


def _broken_after(row: RowParts, part: str, *, each_cell: bool) -> Cells:
    cells = getattr(row, part)
    kept = 0 if each_cell else len(cells) - 1
    return _in_order(row._replace(**{part: [*cells[:kept], *[f"{cell}\n" for cell in cells[kept:]]]}), RowParts._fields)


def _with_a_gap(row: RowParts, before: str) -> Cells:
    return _in_order(row._replace(**{before: ["", *getattr(row, before)]}), RowParts._fields)


def _placed(row: RowParts, cell_of: Callable[[int, int, int, int], int]) -> Cells:
    pots, cells = len(row.flags), [""] * len(row.teams)
    size = len(cells) // max(1, pots) or 1
    for right, name in enumerate(row.teams):
        if name and (cell := cell_of(*divmod(right, size), size, pots)) < len(cells):
            cells[cell] = name
    return _in_order(row._replace(teams=cells), RowParts._fields)


def _never_cleared_for(day: DayState, pot: PotIndex, pots: slice) -> bool:
    return day.was_back[pot] if pot in range(len(day.coins))[pots] else came_back(day, pot)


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
        _ORDER,
        *[
            Variant(f"Yours has {', then '.join(map(_WORDS.__getitem__, parts))}.", row=partial(_in_order, parts=parts))
            for parts in list(permutations(RowParts._fields))[1:]
        ],
        Variant("Yours has each pot’s team straight after its true or false. Use two loops.", row=_pot_by_pot),
    ),
    Mistake(
        "columns-missing",
        "printing",
        "Cells are missing from the rows",
        _ORDER,
        *[
            Variant(f"Yours leaves out {what}.", row=partial(_without, part=part, fits=fits))
            for what, (part, fits) in _KINDS_OF_CELL.items()
        ],
        *[
            Unlikely(f"Of the pots, {which} get a true or false. {BOUNDS}", pots_flagged=some)
            for which, some in SOME.items()
        ],
        *[
            Unlikely(f"Of the pots, {which} get a team’s cells. {BOUNDS}", pots_listed=some)
            for which, some in SOME.items()
        ],
        *[
            Variant(
                f"Yours loses all that stands before {what}: look for = where you need +=.",
                row=partial(_begun_again, part=part, fits=fits, before=before),
            )
            for (what, (part, fits)), before in product(_CELLS.items(), ([], [""]))
            if part != "day"
        ],
        *[
            Variant(
                f"Yours loses the earlier cells at {what}: look for = where you need +=.",
                row=partial(_part_begun_again, part=part, fits=fits),
            )
            for what, (part, fits) in _CELLS.items()
            if part in ("flags", "teams")
        ],
    ),
    Mistake(
        "pot-too-many",
        "printing",
        "A row has cells for a pot that isn’t there",
        BOUNDS,
        Variant(row=lambda row: _in_order(row._replace(flags=[*row.flags, "false"]), RowParts._fields)),
        Variant(row=lambda row: _in_order(row._replace(flags=["false", *row.flags]), RowParts._fields)),
        *[Variant(row=partial(_with_one_more_team, first=first)) for first in (False, True)],
    ),
    Mistake(
        "empty-cells",
        "printing",
        "A pot has the wrong number of cells for its team",
        "Every pot gets one cell for each place in a team, on every day. When no team leaves, write that many empty "
        "cells: a comma for each, in a loop.",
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
            for some in SOME.values()
        ],
    ),
    Mistake(
        "names-misplaced",
        "printing",
        "Names are in the wrong cells",
        "Counted from the first cell for names, a dwarf’s is pot * the team size + the dwarf’s place in the team.",
        *[Variant(f"Yours is {words}.", row=partial(_placed, cell_of=cell)) for words, cell in _WRONG_CELLS.items()],
    ),
    Mistake(
        "commas",
        "printing",
        "A comma is missing or too many",
        "Put exactly one comma between any two cells, also between the names of a team.",
        *[
            Variant(f"Look where you write {what}.", row=partial(_joined, part=part, with_next=with_next, fits=fits))
            for (what, (part, fits)), with_next in product(_KINDS_OF_CELL.items(), (True, False))
            if part != ("vault" if with_next else "day")
        ],
        *[Variant(f"Look before {words}.", row=partial(_with_a_gap, before=part)) for part, words in _WORDS.items()],
        *[
            Variant(
                "A team’s names are in one cell.",
                team_cells=lambda names, cells, between=between: [between.join(names)],
                no_team_cells=empty,
            )
            for between, empty in product(("", ";"), (lambda cells: [""], lambda cells: [""] * cells))
        ],
        Variant("Your rows have none.", row=lambda row: ["".join(_in_order(row, RowParts._fields))]),
        Variant(
            "The vault’s digits are cells of their own.",
            row=lambda row: [*_in_order(row, RowParts._fields[:3]), *row.vault[0]],
        ),
        Variant(
            "In Java, day + ',' with single quotes adds 44 to the day. Use double quotes.",
            day_number=lambda day: day + ord(","),
            row=partial(_joined, part="day", with_next=True),
        ),
    ),
    Mistake(
        "null-cells",
        "printing",
        "Empty cells have a word in them",
        "A place in a new array holds null, and that is printed as a word. Test for it, and write nothing instead.",
        *[Variant(no_team_cells=lambda cells, word=word: [word] * cells) for word in ("null", "none", "-", "0")],
        *[Variant(no_team_cells=lambda cells, word=word: [word]) for word in ("null", "none")],
    ),
    Mistake(
        "list-printed",
        "printing",
        "A list is written with its brackets",
        "That is how a whole list or array prints. Loop over it, and write each item.",
        *[
            Variant(row=lambda row, quote=quote: _bracketed(_in_order(row, RowParts._fields), quote))
            for quote in ("", "'")
        ],
        Variant(row=lambda row: _in_order(row._replace(flags=_bracketed(row.flags, "")), RowParts._fields)),
        *[
            Variant(
                team_cells=lambda names, cells, quote=quote: _bracketed(names, quote),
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
            "It is listed for as long as it is away.", team=lambda day, pot: day.teams[pot] if day.is_out[pot] else None
        ),
        Variant("It is listed until the pot’s next team.", team=lambda day, pot: day.teams[pot]),
        Variant(
            "It is listed when it comes back.",
            team=lambda day, pot: next((team for its_pot, team, _ in day.returns if its_pot == pot), None),
        ),
        Variant(
            "It is listed until it is back, and on that day too.",
            team=lambda day, pot: day.teams[pot] if day.is_out[pot] or came_back(day, pot) else None,
        ),
        Variant("A team that was too small is listed too.", team=_dwarves_found),
    ),
    Mistake(
        "names-never-listed",
        "printing",
        "The teams that leave are not listed",
        "Note each team when it leaves, and write the row before that note is cleared.",
        Variant(team=lambda day, pot: None),
        Variant("Only those of day 0 are.", team=lambda day, pot: None if day.number else day.teams[pot]),
    ),
    Mistake(
        "flag-cleared",
        "printing",
        "A return is written as false",
        "The flag that a team came back today is never set, or is cleared before the row is written. Keep one for the "
        "report alone: set it at the return, and clear it at the start of the next day.",
        Variant(flag=lambda day, pot: False),
        Variant(
            "It happens when a new team leaves on the same day.",
            flag=lambda day, pot: came_back(day, pot) and not _left(day, pot),
        ),
    ),
    Mistake(
        "flag-wrong",
        "printing",
        "True and false don’t say whether a team came back today",
        "A pot’s cell is true only on a day when a team comes back from it. Set every flag to false at the start of "
        "the code for one day.",
        Variant("Once true, yours stays true.", flag=lambda day, pot: day.was_back[pot]),
        Variant(
            "Yours stays true until a new team leaves.", flag=lambda day, pot: day.was_back[pot] and not day.is_out[pot]
        ),
        *[
            Unlikely(
                f"For the {which} pot yours stays true. {BOUNDS}",
                flag=partial(_never_cleared_for, pots=SOME[f"only the {which}"]),
            )
            for which in ("first", "last")
        ],
        *[
            Unlikely(f"Yours is in the {which} pot’s cell.", flag=lambda day, pot, by=by: came_back(day, pot + by))
            for which, by in (("next", -1), ("previous", 1))
        ],
        Unlikely("Yours is always in the first pot’s cell.", flag=lambda day, pot: bool(day.returns) and not pot),
        Variant("Yours is the wrong way round.", flag=lambda day, pot: not came_back(day, pot)),
        Variant("Yours is always true.", flag=lambda day, pot: True),
        Variant("Yours says whether a team is out.", flag=lambda day, pot: day.is_out[pot]),
        Variant("Yours says whether no team is out.", flag=lambda day, pot: not day.is_out[pot]),
        Variant("Yours says whether a team left.", flag=_left),
        Variant("Yours says whether the pot is empty.", flag=lambda day, pot: day.coins[pot] <= 0),
        Variant(
            "Once one pot’s is true, so are the rest: set it to false inside the loop.",
            flag=lambda day, pot: any(earlier <= pot for earlier, _, _ in day.returns),
        ),
        Variant(
            "Yours says whether a team is on the road.", flag=lambda day, pot: day.is_out[pot] and not _left(day, pot)
        ),
        Variant(
            "Yours says whether a team was out in the morning.",
            flag=lambda day, pot: came_back(day, pot) or (day.is_out[pot] and not _left(day, pot)),
        ),
        Variant("Yours is true for all pots if any team came back.", flag=lambda day, pot: bool(day.returns)),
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
        "End each row: use println, or add “\\n”.",
        Variant(row_end=""),
        Variant(
            "The vault, which would end the row, is missing.",
            row=lambda row: [*row.day, *row.flags, *row.teams, ""],
            row_end="",
        ),
        *[Variant(f"Yours end in {end}.", row_end=end) for end in ("/n", "\\n")],
    ),
    Mistake(
        "row-broken",
        "printing",
        "A row is spread over several lines",
        "Use print inside a row, and println only at its end.",
        *[
            Variant(f"It breaks after {_WORDS[part]}.", row=partial(_broken_after, part=part, each_cell=each))
            for part, each in product(RowParts._fields[:3], (False, True))
        ],
    ),
)
