"""The wrong ways of putting a report's row together, for the mistakes in `report`."""

from collections.abc import Callable, Iterable

from webapp.exercises.gold.explaining.beginner_printing import Cells, RowParts


def cells_in_order(row: RowParts, parts: Iterable[str]) -> Cells:
    """List the cells of the named parts of a row, such as "day" and "flags", in the given order."""
    return [cell for part in parts for cell in getattr(row, part)]


def all_cells(row: RowParts) -> Cells:
    """List a row's cells in the right order."""
    return [*row.day, *row.flags, *row.teams, *row.vault]


def cells_pot_by_pot(row: RowParts) -> Cells:
    """List a row's cells wrongly, with each pot's team straight after that pot's true or false."""
    size = len(row.teams) // max(1, len(row.flags))
    pots = [[flag, *row.teams[pot * size :][:size]] for pot, flag in enumerate(row.flags)]
    return [*row.day, *[cell for cells in pots for cell in cells], *row.vault]


def cells_without(row: RowParts, part: str, matches: Callable[[str], bool]) -> Cells:
    """List a row's cells, but leave out those in the named part that pass the test `matches`."""
    return all_cells(row._replace(**{part: [cell for cell in getattr(row, part) if not matches(cell)]}))


def cells_from_last_match(row: RowParts, part: str, matches: Callable[[str], bool], before: Cells) -> Cells:
    """List a row's cells from the last one in `part` that `matches`, as when = is written for +=. `before` is first."""
    cells = [(name, cell) for name in RowParts._fields for cell in getattr(row, name)]
    starts = [place for place, (name, cell) in enumerate(cells) if name == part and matches(cell)]
    return [*(before if starts else []), *[cell for _, cell in cells[max(starts, default=0) :]]]


def part_from_last_match(row: RowParts, part: str, matches: Callable[[str], bool]) -> Cells:
    """List a row's cells, but in the named part drop those before the last one that `matches`."""
    cells = getattr(row, part)
    start = max((place for place, cell in enumerate(cells) if matches(cell)), default=0)
    return all_cells(row._replace(**{part: cells[start:]}))


def cells_without_commas(
    row: RowParts, part: str, with_next: bool, matches: Callable[[str], bool] = lambda cell: True
) -> Cells:
    """List a row's cells, but join each matching cell of `part` to the next or the previous cell."""
    cells: Cells = []
    is_open = False
    for name in RowParts._fields:
        for cell in getattr(row, name):
            if cells and (is_open or (name == part and matches(cell) and not with_next)):
                cells[-1] += cell
            else:
                cells.append(cell)
            is_open = name == part and matches(cell) and with_next
    return cells


def cells_with_extra_team(row: RowParts, *, first: bool) -> Cells:
    """List a row's cells with empty cells for one more team, before or after the real teams."""
    empty = [""] * (len(row.teams) // max(1, len(row.flags)))
    return all_cells(row._replace(teams=[*empty, *row.teams] if first else [*row.teams, *empty]))


def as_printed_list(cells: Cells, quote: str) -> Cells:
    """Add brackets around these cells and `quote` around each, as when a whole list is printed."""
    return f"[{','.join(quote + cell + quote for cell in cells)}]".split(",")


def cells_with_line_break(row: RowParts, part: str, *, each_cell: bool) -> Cells:
    """List a row's cells with a line end after the named part or, with `each_cell`, after each of its cells."""
    cells = getattr(row, part)
    kept = 0 if each_cell else len(cells) - 1
    return all_cells(row._replace(**{part: [*cells[:kept], *[f"{cell}\n" for cell in cells[kept:]]]}))


def cells_with_gap(row: RowParts, before: str) -> Cells:
    """List a row's cells with an extra empty cell before the named part."""
    return all_cells(row._replace(**{before: ["", *getattr(row, before)]}))


def cells_with_names_moved(row: RowParts, cell_of: Callable[[int, int, int, int], int]) -> Cells:
    """List a row's cells with each name at the index `cell_of(pot, place in the team, team size, number of pots)`."""
    pots, cells = len(row.flags), [""] * len(row.teams)
    size = len(cells) // max(1, pots) or 1
    for right, name in enumerate(row.teams):
        if name and (cell := cell_of(*divmod(right, size), size, pots)) < len(cells):
            cells[cell] = name
    return all_cells(row._replace(teams=cells))
