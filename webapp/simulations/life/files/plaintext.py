"""Reads the plain-text pattern formats: .cells, Life 1.05 and Life 1.06."""

import re

import numpy as np

from webapp.formats.problems import Refusal, as_refusal, expected
from webapp.simulations.life.files.pattern import Pattern, cells_from_rows, refuse_if_too_large
from webapp.simulations.life.grid import Cells
from webapp.simulations.life.rule import CONWAY, read_rule

PICTURE_ROW = re.compile(r"[.oO*xX ]*")
POINT = re.compile(r"([+-]?[0-9]{1,18})[\s,;]+([+-]?[0-9]{1,18})")
MAX_BLOCKS = 50_000


def read_cells(lines: list[str]) -> Pattern:
    """Read the lines of a .cells file, which draws each row with . for dead cells and O for live cells."""
    drawn = [
        (number, line.rstrip()) for number, line in enumerate(lines, 1) if not line.lstrip().startswith(("!", "#"))
    ]
    filled = [index for index, (_, line) in enumerate(drawn) if line] or [0]
    drawn = drawn[filled[0] : filled[-1] + 1]
    refuse_if_too_large(0, len(drawn))
    return Pattern(cells_from_rows({y: _parse_row(line, number) for y, (number, line) in enumerate(drawn)}))


def read_life_105(lines: list[str]) -> Pattern:
    """Read the lines of a Life 1.05 file, which has blocks of drawn rows, each positioned by a #P line."""
    rule, x, y = None, 0, 0
    placed: list[tuple[int, int, Cells]] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line[:2] == "#N" and not line[2:]:
            rule = CONWAY
        elif line[:2] == "#R":
            with as_refusal(number):
                rule = read_rule(line[2:])
        elif line[:2] == "#P":
            x, y = _parse_point(line[2:].strip() or "0 0", number)
        elif line and line[0] != "#":
            placed.append((x, y, _parse_row(line, number)))
            y += 1
            if len(placed) > MAX_BLOCKS:
                raise Refusal.because(f"The file has more than {MAX_BLOCKS:,} rows. Save it as RLE.", number)
    left, top = min((x for x, _, _ in placed), default=0), min((y for _, y, _ in placed), default=0)
    width = max((x + len(row) for x, _, row in placed), default=1) - left
    height = max((y + 1 for _, y, _ in placed), default=1) - top
    refuse_if_too_large(width, height)
    cells = np.zeros((height, width), bool)
    for x, y, row in placed:
        cells[y - top, x - left : x - left + len(row)] |= row
    return Pattern(cells, rule=rule)


def read_life_106(lines: list[str]) -> Pattern:
    """Read the lines of a Life 1.06 file, which has the x and y of one live cell on each line."""
    stripped = enumerate(map(str.strip, lines), 1)
    points = np.array([_parse_point(line, number) for number, line in stripped if line and line[0] != "#"], np.int64)
    if not len(points):
        return Pattern(cells_from_rows({}))
    points -= points.min(axis=0)
    width, height = (points.max(axis=0) + 1).tolist()
    refuse_if_too_large(width, height)
    cells = np.zeros((height, width), bool)
    cells[points[:, 1], points[:, 0]] = True
    return Pattern(cells)


def _parse_point(line: str, line_number: int) -> tuple[int, int]:
    """Parse an x and a y, such as "3 -1", or raise a Refusal."""
    if not (point := POINT.fullmatch(line)):
        raise Refusal.because(expected('a position such as "3 -1"', line), line_number)
    return int(point[1]), int(point[2])


def _parse_row(line: str, line_number: int) -> Cells:
    """Parse a drawn row of cells, such as "..O.O", or raise a Refusal."""
    refuse_if_too_large(len(line), 0, line_number)
    if not PICTURE_ROW.fullmatch(line):
        raise Refusal.because(expected("a row of . for dead cells and O or * for live ones", line), line_number)
    return np.frombuffer(line.replace(" ", ".").encode(), np.uint8) != ord(".")  # type: ignore[no-any-return]
