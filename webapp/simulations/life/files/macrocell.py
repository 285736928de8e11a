"""Reads Golly's macrocell files, which store a pattern as a quadtree in which equal squares are written once."""

import re
from typing import NamedTuple

import numpy as np

from webapp.formats.problems import Refusal, expected
from webapp.simulations.life.files import rle
from webapp.simulations.life.files.pattern import Pattern, cells_from_rows, refuse_if_too_large
from webapp.simulations.life.grid import Cells

OPENING = "[M2]"
MAX_SQUARES = 400_000  # a full grid of the largest size needs 350,000

_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,8}[.*]{0,8}")
_BRANCH = re.compile(r"([1-9]\d{0,2})\s+(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})")
_BITS = str.maketrans(".*", "\0\1")


class _Square(NamedTuple):
    """A node of the quadtree, 2 ** level cells wide. `left`, `top`, `right` and `bottom` enclose its live cells."""

    level: int
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    parts: tuple[tuple[int, int, "_Square"], ...] = ()
    leaf: bytes = b""  # eight rows of eight


_LIVE_CELL = _Square(0, 0, 0, 1, 1, leaf=b"\1".ljust(64, b"\0"))


def read_macrocell(lines: list[str]) -> Pattern:
    """Read the lines of a macrocell file. A pattern that is too large is refused before its cells are built."""
    if len(lines) > MAX_SQUARES:
        raise Refusal.because(f"The file has more than {MAX_SQUARES:,} lines, which no pattern that fits here needs.")
    squares, rule, size, looping = [_Square(0)], None, None, None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#R"):
            rule, size, looping = rle.parse_rule_and_grid(line[2:], number)
        elif line and not line.startswith(("#", OPENING)):
            square = _parse_leaf(line) if _LEAF.fullmatch(line) else _parse_branch(line, squares, number)
            squares.append(square)
            refuse_if_too_large(min(square.right - square.left, 10**12), min(square.bottom - square.top, 10**12))
    if not (root := squares[-1]).right:
        return Pattern(cells_from_rows({}), size, rule, looping)
    if len(squares) - 1 > len(_descendant_ids(root)) + sum(not square.right for square in squares[1:]):
        raise Refusal.because("The file is cut short or has several frames: its last square doesn’t hold the others.")
    half = 1 << root.level >> 1
    corner = root.left - half, root.top - half + 1  # where Golly puts it
    return Pattern(_cells_of(root, {}), size, rule, looping, corner if size else None)


def _parse_leaf(line: str) -> _Square:
    """Parse a line that draws a square of 8x8 cells, such as "$..*$.*$"."""
    rows = [row.rstrip(".") for row in line.split("$")[:8]]
    if not (filled := [y for y, row in enumerate(rows) if row]):
        return _Square(3)
    left, bits = min(rows[y].index("*") for y in filled), "".join(row.ljust(8, ".") for row in rows).ljust(64, ".")
    return _Square(3, left, filled[0], max(map(len, rows)), filled[-1] + 1, leaf=bits.translate(_BITS).encode())


def _parse_branch(line: str, squares: list[_Square], line_number: int) -> _Square:
    """Parse a line that builds a square from four earlier `squares`, such as "4 0 1 0 2"."""
    if not (found := _BRANCH.fullmatch(line)):
        raise Refusal.because(expected('a square such as "4 0 1 0 2" or "$..*$.*$"', line), line_number)
    level, *quarters = map(int, found.groups())
    if level == 1 and max(quarters) > 1:
        raise Refusal.because("The pattern has more than two states.", line_number)
    known, half = [squares[0], _LIVE_CELL] if level == 1 else squares, 1 << level >> 1
    if any(each >= len(known) or (each and known[each].level != level - 1) for each in quarters):
        raise Refusal.because(
            "The file is damaged: this square is not made of earlier ones of half its size.", line_number
        )
    placed = [(half * (index % 2), half * (index // 2), known[each]) for index, each in enumerate(quarters)]
    if not (parts := tuple(part for part in placed if part[2].right)):
        return _Square(level)
    lefts, tops, rights, bottoms = zip(
        *[(x + s.left, y + s.top, x + s.right, y + s.bottom) for x, y, s in parts], strict=True
    )
    return _Square(level, min(lefts), min(tops), max(rights), max(bottoms), parts)


def _descendant_ids(root: _Square) -> set[int]:
    """Return the `id` of this square and of every square that it is built from."""
    used, waiting = set(), [root]
    while waiting:
        if id(square := waiting.pop()) not in used and square is not _LIVE_CELL:
            used.add(id(square))
            waiting += [part for _, _, part in square.parts]
    return used


def _cells_of(square: _Square, cache: dict[int, Cells]) -> Cells:
    """Build the array of a square's cells, cropped to its live cells. `cache` holds small squares that were built."""
    while len(square.parts) == 1:
        square = square.parts[0][2]
    if square.leaf:
        return np.frombuffer(square.leaf, bool).reshape(8, 8)[square.top : square.bottom, square.left : square.right]
    if id(square) in cache:
        return cache[id(square)]
    cells = np.zeros((square.bottom - square.top, square.right - square.left), bool)
    for x, y, part in square.parts:
        left, top = x + part.left - square.left, y + part.top - square.top
        cells[top : top + part.bottom - part.top, left : left + part.right - part.left] = _cells_of(part, cache)
    if square.level <= 5:
        cache[id(square)] = cells
    return cells
