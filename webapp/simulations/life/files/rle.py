"""Reads and writes run-length encoded (RLE) patterns, the format of Golly and of the pattern collections."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_letters, digits, whitespace

import numpy as np

from webapp.formats.problems import Refusal, as_refusal, describe, expected
from webapp.formats.words import count
from webapp.simulations.life.files.pattern import Pattern, Size, cells_from_rows, refuse_if_too_large
from webapp.simulations.life.grid import MAX_SIDE, Cells
from webapp.simulations.life.rule import Rule, read_rule
from webapp.simulations.life.world import World

HEADER = re.compile(r"x\s*=", re.IGNORECASE)
_HEADER = re.compile(r"x\s*=\s*(\d{1,30})[\s,;]*y\s*=\s*(\d{1,30})[\s,;]*(?:rule\s*=\s*(.*?)[\s,;]*)?", re.IGNORECASE)
_POSITION = re.compile(r"#CXRLE.*Pos\s*=\s*(-?\d{1,9}),(-?\d{1,9})")
_COMMENT = re.compile("#.*")
_WORDS = re.compile(r"[a-z]{4}|[a-zA-Z] +[a-zA-Z]")
_USUAL_MARKS = f"boxyzBO{digits}$.*{whitespace}".encode()
_DIGITS_AS_ZEROS = bytes.maketrans(digits.encode(), b"0" * 10)
_LINE_BREAKS = re.compile(r".{0,69}[bo$!]")


def read_rle(header_lines: list[str], body: str) -> Pattern:
    """Read an RLE pattern from its comment and header lines, and from the `body` of runs below them."""
    stated: Size | None = None
    rule = size = looping = corner = None
    for number, line in enumerate(header_lines, 1):
        if HEADER.match(line):
            if not (header := _HEADER.fullmatch(line[:1_000])):
                raise Refusal.because(expected('a header such as "x = 3, y = 3, rule = B3/S23"', line), number)
            stated = int(header[1]), int(header[2])
            if header[3]:
                rule, size, looping = parse_rule_and_grid(header[3], number)
            refuse_if_too_large(*stated, number)
        elif line.startswith("#r"):
            rule, size, looping = parse_rule_and_grid(line[2:], number)
        elif position := _POSITION.match(line[:200]):
            corner = int(position[1]), int(position[2])
    body, closing, _ = (_COMMENT.sub("", body) if "#" in body else body).replace("\xa0", " ").partition("!")
    first_line = len(header_lines) + 1
    _refuse_words(body, first_line)
    runs = _clean_runs(body, first_line)
    rows = dict(_decode_rows(runs.rstrip(digits + "$")))
    cells = cells_from_rows(rows, *stated or (0, 0))
    # A header that gives the whole grid counts margins that the runs leave out.
    has_margins = stated == size
    notices = []
    if not closing:
        with as_refusal(len(header_lines) + body.rstrip().count("\n") + bool(runs)):
            notices += _check_unclosed(runs, rows, stated, has_margins=has_margins)
    if stated:
        notices += _size_notices(rows, stated, has_margins=has_margins)
    return Pattern(cells, size, rule, looping, corner if size else None, notices)


def _refuse_words(body: str, first_line: int) -> None:
    """Raise a Refusal if a line of the body looks like ordinary words, which would otherwise be read as live cells."""

    def has_odd_letters(text: str) -> bool:
        """Whether the text has at least two different characters that are unusual in RLE."""
        odd = text.encode().translate(None, _USUAL_MARKS)
        return bool(odd.strip(odd[:1]))

    if has_odd_letters(body):
        for number, line in enumerate(body.split("\n"), first_line):
            if "$" not in line and has_odd_letters(line) and _WORDS.search(line):
                raise Refusal.because(expected('the pattern’s cells, such as "bo$2bo$3o!"', line.strip()), number)


def _check_unclosed(runs: str, rows: dict[int, Cells], stated: Size | None, *, has_margins: bool) -> list[str]:
    """Check a pattern that lacks its closing "!", and return notices. Raise a ValueError if it is clearly cut short."""
    if runs[-1:].isdigit():
        raise ValueError("The pattern is cut short: it ends in the middle of a run.")
    if not stated or not all(stated):
        return []
    if not runs:
        raise ValueError(f"The header says {stated[0]}x{stated[1]}, but no cells follow it.")
    last = max(rows, default=0)
    row_ends = runs[len(runs.rstrip(digits + "$")) :].split("$", MAX_SIDE)[:-1]
    reached = last + max(1, sum(int(times or 1) for times in row_ends))
    if reached < stated[1] and (row_ends or not has_margins):
        raise ValueError(
            f"The pattern is cut short: the header says {count(stated[1], 'row')}, but it stops after {reached:,}, "
            "with no closing !."
        )
    if reached < stated[1] or (not row_ends and len(rows[last]) < stated[0]):
        return ["The pattern has no closing !, so its end may be missing."]
    return []


def _size_notices(rows: dict[int, Cells], stated: Size, *, has_margins: bool) -> list[str]:
    """Return a notice if the pattern is larger than its header says, or seems to lack rows."""
    width, height = max(map(len, rows.values()), default=0), max(rows, default=-1) + 1
    both = f"The header says {stated[0]}x{stated[1]}, but the pattern is {width}x{height}."
    if width > stated[0] or height > stated[1]:
        return [f"{both} All of it is loaded."]
    return [f"{both} Some rows may be missing."] if height < stated[1] and not has_margins else []


def _clean_runs(body: str, first_line: int) -> str:
    """Return the body without whitespace. Raise a Refusal for an invalid character or a run that is too long.

    This uses translation tables, because regular expressions are slow on a large file.
    """
    runs = body.encode().translate(None, whitespace.encode())
    if odd := runs.translate(None, f"{ascii_letters}{digits}$.*".encode()):
        mark = odd[:4].decode(errors="ignore")[0]
        line = first_line + body.count("\n", 0, body.index(mark))
        raise Refusal.because(expected("counts, b, o, $ or ! in an RLE pattern", mark), line)
    if (at := runs.translate(_DIGITS_AS_ZEROS).find(b"00000")) >= 0:
        raise Refusal.because(expected(f"a run of at most {MAX_SIDE:,} cells", runs[at : at + 20].decode()))
    return runs.decode()


def parse_rule_and_grid(text: str, line_number: int) -> tuple[Rule, Size | None, bool | None]:
    """Parse a Golly rule such as "B3/S23:T100,80". Return the rule, the grid's size, and whether the border loops.

    The last two are None if the text gives no grid.
    """
    name, _, grid = text.partition(":")
    with as_refusal(line_number):
        rule = read_rule(name, may_name_a_table=True)
    if not grid:
        return rule, None, None
    bounded = re.fullmatch(r"([TP])([1-9]\d{0,29})(?:,([1-9]\d{0,29}))?", "".join(grid.upper().split()))
    if not bounded:
        kinds = "a plane such as :P100,80 or a torus such as :T100,80"
        raise Refusal.because(f"The grid {describe(':' + grid)} doesn’t run here. Use {kinds}.", line_number)
    size = int(bounded[2]), int(bounded[3] or bounded[2])
    refuse_if_too_large(*size, line_number)
    return rule, size, bounded[1] == "T"


def _decode_rows(body: str) -> Iterator[tuple[int, Cells]]:
    """Yield the y and the cells of each row that has runs."""
    y = 0
    for text in body.split("$", MAX_SIDE + 1):
        runs = text.rstrip(digits)
        if runs:
            refuse_if_too_large(len(runs) // 5, y + 1)
            yield y, _decode_row(runs)
        y += max(1, int(text[len(runs) :] or 1))


def _decode_row(runs: str) -> Cells:
    """Expand one row's runs, such as "2b3o", into an array of cells."""
    codes = np.frombuffer(runs.encode(), np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    tags = np.flatnonzero(~is_digit)
    places = np.diff(tags, prepend=-1) - 1
    lengths = (places == 0).astype(np.int64)
    for place in range(places.max()):
        lengths += (places > place) * (codes[np.maximum(tags - place - 1, 0)].astype(np.int64) - ord("0")) * 10**place
    refuse_if_too_large(int(lengths.sum()), 0)
    tag = codes[tags]
    return np.repeat((tag != ord("b")) & (tag != ord("B")) & (tag != ord(".")), lengths)


def write_rle(world: World) -> Iterator[str]:
    """Yield the text of an RLE file for a world. It includes the dead margins, so every cell keeps its position."""
    width, height = world.grid.width, world.grid.height
    yield f"x = {width}, y = {height}, rule = {world.rule}:{'T' if world.looping else 'P'}{width},{height}\n"
    cells, pending, written = world.grid.cells(), "", 0
    for y in np.flatnonzero(cells.any(axis=1)).tolist():
        # Runs alternate, dead first; the dead end of a row is left out.
        lengths = np.diff(np.flatnonzero(np.diff(cells[y], prepend=False, append=False)), prepend=0)
        lengths[1::2] += MAX_SIDE + 1
        pending += _format_run(y - written, "$") + "".join(_run_texts()[lengths].tolist())
        *lines, pending = _wrap_lines(pending)
        yield "".join(f"{line}\n" for line in lines)
        written = y
    yield "\n".join(_wrap_lines(pending + "!")) + "\n"


def _format_run(length: int, tag: str) -> str:
    """Format one run: "3o" for three, "o" for one, and nothing for zero."""
    return f"{length}{tag}" if length > 1 else tag * length


@cache
def _run_texts() -> np.ndarray:
    """Return a table of the text of every possible run: first all dead runs by length, then all live runs."""
    return np.array([_format_run(length, tag) for tag in "bo" for length in range(MAX_SIDE + 1)], object)


def _wrap_lines(text: str) -> list[str]:
    """Split RLE text into lines of at most 70 characters, without splitting a run."""
    return _LINE_BREAKS.findall(text) if len(text) > 70 else [text]
