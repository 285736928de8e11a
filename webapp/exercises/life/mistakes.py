"""The mistakes that Life programs are known to have."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations, product

import numpy as np

from webapp.checking.mistakes import Mistake, Unlikely, Variant, catalogue
from webapp.exercises.life.model import NEIGHBOUR_OFFSETS, Edge, Indexes, LifeInput, closed_edge, wrapped_edge
from webapp.formats.words import listing
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.rule import CONWAY, Rule

_SIDES = "top row", "bottom row", "left column", "right column"
_WITHOUT_A_SIDE: Sequence[slice | tuple[slice, slice]] = np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1]
_DIRECTIONS = "above left", "above", "above right", "left", "right", "below left", "below", "below right"
_NEIGHBOURS = dict(zip(_DIRECTIONS, NEIGHBOUR_OFFSETS, strict=True))


def _opposite_edge(task: LifeInput) -> Edge:
    """Return the wrong border rule: closed for a looping world, and looping for a closed one."""
    return closed_edge if task.looping else wrapped_edge


def _edge_variants(detail: str, edge: Callable[[LifeInput], Edge]) -> list[Variant]:
    """Make three variants with this border rule: on both axes, on x only, and on y only."""
    return [
        Variant(detail, edge_x=edge, edge_y=edge),
        Variant(f"{detail} That is so for x only.", edge_x=edge),
        Variant(f"{detail} That is so for y only.", edge_y=edge),
    ]


def _always(edge: Edge) -> Callable[[LifeInput], Edge]:
    """Make a rule that uses this border rule for every input."""
    return lambda _: edge


def _ignoring_line(index_for_length: Callable[[int], int]) -> Callable[[LifeInput], Edge]:
    """Make a border rule that treats one row or column as dead. The argument gives its index from the length."""

    def edge_for_input(task: LifeInput) -> Edge:
        def to_indexes(positions: Indexes, length: int) -> Indexes:
            """Map positions to indexes as the right border does, but map the ignored line to a dead cell."""
            found = task.edge(positions, length)
            return np.where(found == index_for_length(length), length, found)

        return to_indexes

    return edge_for_input


def _wrapping_to(before: int, after: int) -> Callable[[LifeInput], Edge]:
    """Make a looping border rule that wraps -1 to the index `before`, and one past the end to the index `after`."""

    def wrap_wrongly(positions: Indexes, length: int) -> Indexes:
        """Map the positions outside the grid to the wrong indexes, `before` and `after`."""
        return np.where(positions < 0, before, np.where(positions >= length, after, positions)) % length

    return lambda task: wrap_wrongly if task.looping else closed_edge


def _keep_only(part: slice | tuple[slice, slice], cells: Cells) -> Cells:
    """Return a copy of the cells in which all cells outside `part` are dead."""
    kept = np.zeros_like(cells)
    kept[part] = cells[part]
    return kept


def _join_rows(cells: Cells) -> Cells:
    """Return the cells as they are read from a file that was saved without line ends.

    The last value of each row and the first value of the next row become one value.
    """
    rest = cells[:, 1:].copy()
    rest[:-1, -1:] |= cells[1:, :1]
    return np.concatenate([cells[:1, :1].ravel(), rest.ravel()])[np.newaxis]


def _counting_only(detail: str, is_counted: Callable[[int, int], object]) -> Variant:
    """Make a variant that counts only the neighbours for which `is_counted(dx, dy)` is true."""
    return Variant(detail, neighbours=tuple(place for place in NEIGHBOUR_OFFSETS if is_counted(*place)))


def _counting_offsets(detail: str, x_offsets: Sequence[int], y_offsets: Sequence[int]) -> Variant:
    """Make a variant that counts the cells at every pair of these offsets, except the cell itself."""
    return Variant(detail, neighbours=tuple(place for place in product(x_offsets, y_offsets) if any(place)))


def _all_but(missed: tuple[int, int], *added: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    """Return the offsets of a cell's neighbours without the `missed` one, and with the `added` ones."""
    return (*[place for place in NEIGHBOUR_OFFSETS if place != missed], *added)


def _one_side(side: int) -> tuple[int, ...]:
    """Return four flags for top, bottom, left and right, in which only the flag at index `side` is 1."""
    return tuple(int(each == side) for each in range(4))


IN_PLACE = Mistake(
    "in-place",
    "update",
    "Cells are updated in place",
    "Each cell is changed as soon as it is counted, so later cells see neighbours of the next step. Write the new "
    "cells into a second grid, and swap the two afterwards. new = old makes no copy, and neither does copying only "
    "the outer list.",
    Variant(in_place="rows"),
    Variant(in_place="columns"),
)
COUNTS_ITSELF = Mistake(
    "counts-itself",
    "neighbours",
    "A cell counts itself as a neighbour",
    "Two loops from -1 to 1 visit nine cells. Skip the one where both offsets are 0.",
    Variant(neighbours=(*NEIGHBOUR_OFFSETS, (0, 0))),
)
OTHER_BORDER = Mistake(
    "other-border",
    "border",
    "It uses the other border",
    "Outside a closed border all is dead, and a looping one wraps round. See that the setting reaches the count.",
    Variant(edge_x=_opposite_edge, edge_y=_opposite_edge),
)
WRAPS_ONE_WAY = Mistake(
    "wraps-one-way",
    "border",
    "The border wraps one way only",
    "Treat all four edges alike: on a looping border (x + dx + width) % width, and the same for y with the height. "
    "On a closed one, check both ends of both.",
    Variant("Left and right are treated as the other border.", edge_x=_opposite_edge),
    Variant("Top and bottom are treated as the other border.", edge_y=_opposite_edge),
    *_edge_variants(
        "An index of -1 wraps, as it does by itself in Python, but one past the end doesn’t.",
        _always(lambda places, length: np.where(places < length, places % length, length)),
    ),
    *_edge_variants(
        "An index past the end wraps, but -1 doesn’t. In Java, -1 % n is -1.",
        _always(lambda places, length: np.where(places >= 0, places % length, length)),
    ),
)
EDGES_NOT_UPDATED = Mistake(
    "edges-not-updated",
    "border",
    "Edge cells are never updated",
    "The loops over the cells must run from 0 to the last row and column. It is the count that must mind the border.",
    *[
        Variant(f"{what} {fate}.", skipped=skipped, skipped_die=dies)
        for what, skipped in [
            ("The whole rim", (1, 1, 1, 1)),
            *[(f"The {name}", _one_side(side)) for side, name in enumerate(_SIDES)],
            ("The first row, with the first column,", (1, 0, 1, 0)),
            ("The last row, with the last column,", (0, 1, 0, 1)),
        ]
        for fate, dies in [("stays as it was", False), ("is left dead", True)]
    ],
)
AXES_SWAPPED = Mistake(
    "x-y-swapped",
    "files",
    "x and y are swapped",
    "The world is mirrored along its diagonal. A line of the file is one y, so grid[y][x] must mean the same when you "
    "load and when you save.",
    Variant(saved=np.transpose),
)
RULE_SWAPPED = Mistake(
    "birth-survival-swapped",
    "rule",
    "Birth and survival are swapped",
    "Birth is for dead cells and survival for live ones. A rule file has the survival counts on its first line.",
    Variant(rule=lambda rule: Rule(rule.survival, rule.birth)),
)
TOO_MANY_STEPS = Mistake(
    "step-too-many",
    "steps",
    "It takes a step too many",
    "Look for a <= in the loop of steps, or a step before the loop.",
    Variant(steps=lambda asked: asked + 1),
)
TOO_FEW_STEPS = Mistake(
    "step-too-few",
    "steps",
    "It takes a step too few",
    "Look for a loop that starts at 1, or a save before the last new grid has taken the old one’s place.",
    Variant(steps=lambda asked: max(0, asked - 1)),
)
OTHER_RULE = Mistake(
    "other-rule",
    "rule",
    "It follows another rule",
    "Look at the comparisons that decide on birth and survival, and see that the count starts at 0 for each cell.",
    Variant("It follows Conway’s rule, B3/S23, and not the one that it was given.", rule=lambda _: CONWAY),
)
ROWS_MISWRITTEN = Mistake(
    "rows-miswritten",
    "files",
    "The rows are not set out as they should be",
    "Rows and columns count from 0. Write a ; between the values of a row, and a line end after it.",
    Variant("No row ends its line.", saved=_join_rows),
    Variant("Each row begins with a ; or a 0 too many.", saved=lambda cells: np.pad(cells, ((0, 0), (1, 0)))),
    Variant("The rows are counted from 1.", loaded=lambda cells: np.pad(cells, ((1, 0), (0, 0)))),
    Variant("A dead rim is saved around the world.", saved=lambda cells: np.pad(cells, 1)),
)
_OTHERS = [
    Mistake(
        "steps-lost",
        "steps",
        "The steps don’t build on each other",
        "After each step, the new grid must take the old one’s place, and that is the one to save.",
        Variant("The world is saved as it was loaded.", steps=lambda _: 0),
        Variant("The world has moved on by one step only.", steps=lambda _: 1),
    ),
    Mistake(
        "neighbours-missed",
        "neighbours",
        "It counts the wrong neighbours",
        "There are eight: x - 1 to x + 1 by y - 1 to y + 1, both ends included, less the one where both offsets are 0.",
        _counting_only("Only the four at the sides count.", lambda dx, dy: not (dx and dy)),
        _counting_only("Only the corners count, as when “and” and “or” are mixed up.", lambda dx, dy: dx and dy),
        _counting_only(
            "Those to the right and below are missed, as with range(-1, 1).", lambda dx, dy: max(dx, dy) < 1
        ),
        _counting_only("Those where the two offsets are equal are missed.", lambda dx, dy: dx != dy),
        _counting_only("Those to the left are missed.", lambda dx, _: dx >= 0),
        _counting_only("Those to the right are missed.", lambda dx, _: dx <= 0),
        _counting_only("Those above are missed.", lambda _, dy: dy >= 0),
        _counting_only("Those below are missed.", lambda _, dy: dy <= 0),
        _counting_only("Only the row below counts.", lambda _, dy: dy > 0),
        _counting_only("Only the column to the right counts.", lambda dx, _: dx > 0),
        Variant(
            "The cell itself counts, and those beside it don’t.",
            neighbours=(*[at for at in NEIGHBOUR_OFFSETS if at[1]], (0, 0)),
        ),
        Variant(
            "The cell itself counts, and those over and under it don’t.",
            neighbours=(*[at for at in NEIGHBOUR_OFFSETS if at[0]], (0, 0)),
        ),
        _counting_offsets("It looks two cells to the left.", range(-2, 2), range(-1, 2)),
        _counting_offsets("It looks two cells to the right.", range(-1, 3), range(-1, 2)),
        _counting_offsets("It looks two cells up.", range(-1, 2), range(-2, 2)),
        _counting_offsets("It looks two cells down.", range(-1, 2), range(-1, 3)),
        *[
            _counting_offsets(
                f"The offsets of {axis} are {listing(list(map(str, offsets)))}.", *(offsets, (-1, 0, 1))[::order]
            )
            for offsets in ((1, 0, 1), (0, 0, 1), (-2, 0, 1), (-1, 0, -1), (-1, 0, 0), (-1, 0, 2))
            for axis, order in (("x", 1), ("y", -1))
        ],
        *[
            Unlikely(f"The cell itself counts, and the one {name} doesn’t.", neighbours=_all_but(place, (0, 0)))
            for name, place in _NEIGHBOURS.items()
        ],
        *[Variant(f"The one {name} is missed.", neighbours=_all_but(place)) for name, place in _NEIGHBOURS.items()],
        *[
            Unlikely(f"The one {name} is missed, and the one {other} counts twice.", neighbours=_all_but(a, b))
            for (name, a), (other, b) in permutations(_NEIGHBOURS.items(), 2)
            if a[0] == b[0] or a[1] == b[1]
        ],
        *[
            Unlikely(f"The one {name} is looked for two cells away.", neighbours=_all_but((dx, dy), far))
            for name, (dx, dy) in _NEIGHBOURS.items()
            for far in [(2 * dx, dy), (dx, 2 * dy)]
            if far != (dx, dy)
        ],
    ),
    Mistake(
        "edge-neighbours",
        "border",
        "Neighbours at the edge are counted wrongly",
        "A place is inside the grid if it is >= 0 and < the size. Outside a closed border, nothing counts.",
        *_edge_variants(
            "Cells at index 0 are never counted: look for a > that should be a >=.", _ignoring_line(lambda _: 0)
        ),
        *_edge_variants("Cells at the last index are never counted.", _ignoring_line(lambda length: length - 1)),
        *_edge_variants(
            "A place outside is moved to the nearest inside, which then counts twice.",
            _always(lambda places, length: places.clip(0, length - 1)),
        ),
        *_edge_variants("A place before the first wraps to the last but one.", _wrapping_to(-2, 0)),
        *_edge_variants("A place after the last wraps to index 1, and not 0.", _wrapping_to(-1, 1)),
    ),
    Mistake(
        "lives-outside",
        "border",
        "Cells live on outside the border",
        "Nothing is born outside a closed border. Check both ends of x and of y before you keep a new cell.",
        Variant("That is so on every side.", open_sides=(1, 1, 1, 1)),
        *[Variant(f"That is so beyond the {name}.", open_sides=_one_side(side)) for side, name in enumerate(_SIDES)],
        *[
            Variant(f"One more line lives beyond the {name}.", open_sides=_one_side(side), lines_outside=1)
            for side, name in enumerate(_SIDES)
        ],
    ),
    Mistake(
        "line-lost",
        "files",
        "A row or a column is lost",
        "Look at where the loops that load and save begin and end. The file has no header.",
        *[
            Variant(f"The {name} is not {done}.", **{done: lambda cells, part=part: cells[part]})
            for name, part in zip(_SIDES, _WITHOUT_A_SIDE, strict=True)
            for done in ("saved", "loaded")
        ],
        *[
            Variant(f"The {name} is loaded as dead.", loaded=partial(_keep_only, part))
            for name, part in zip(_SIDES, _WITHOUT_A_SIDE, strict=True)
        ],
    ),
    ROWS_MISWRITTEN,
    Mistake(
        "mirrored",
        "files",
        "The world is mirrored",
        "The first line of the file is the top row, and its first value the left column.",
        Variant("It is upside down.", saved=np.flipud),
        Variant("Left and right are swapped.", saved=np.fliplr),
    ),
    Mistake(
        "cells-misread",
        "files",
        "Live and dead are mixed up in a file",
        '1 is alive and 0 is dead. A file holds text: "1" is not 1, and Java compares it with equals.',
        Variant("They are swapped on saving.", saved=np.invert),
        Variant("They are swapped on loading.", loaded=np.invert),
        Variant("Every cell is loaded as dead.", loaded=np.zeros_like),
        Variant("Every cell is loaded as alive.", loaded=np.ones_like),
    ),
]

_COMMON = [IN_PLACE, COUNTS_ITSELF, OTHER_BORDER, AXES_SWAPPED, RULE_SWAPPED, TOO_MANY_STEPS, TOO_FEW_STEPS]
COMMON = [variant for mistake in _COMMON for variant in mistake.variants]
MISTAKES = catalogue([*_COMMON, WRAPS_ONE_WAY, EDGES_NOT_UPDATED, *_OTHERS, OTHER_RULE])
RARER = [variant for mistake in MISTAKES.values() if mistake not in _COMMON for variant in mistake.variants]
