"""Reads and writes the course's three CSV files: a world, a rule and agents."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

import numpy as np

from webapp.formats import kinds, values
from webapp.formats.problems import Refusal, as_refusal, describe, expected
from webapp.formats.spreadsheet import line_writer
from webapp.formats.validation import validate
from webapp.formats.words import count
from webapp.simulations.life.animals import KINDS, MAX_AGENTS, SHEEP, WOLF, Agent, Habits
from webapp.simulations.life.files.pattern import Pattern, cells_from_rows, refuse_if_too_large
from webapp.simulations.life.grid import Cells, Grid
from webapp.simulations.life.rule import Rule, read_rule, rule_of
from webapp.simulations.life.world import World

_PADDING = values.SPACES + ';,"'
_ZERO = re.compile(r"[+-]?0*[.,]?0*(e[+-]?\d+)?|false", re.IGNORECASE)
_ONE = re.compile(r"\+?0*1([.,]0*)?(e[+-]?0+)?|true", re.IGNORECASE)
COMMENT = re.compile(r"\s*(sep=|#(?![A-Z/0]+[!?]|N/A))")  # but not a spreadsheet's error, such as #REF!
_WORD = re.compile(r"(?!#|(true|false)$).*[^\W\d_]{2}", re.IGNORECASE)
_AS_BITS = bytes.maketrans(b"01", b"\0\1")
_KIND_BY_WORD = {"sheep": SHEEP, "wolf": WOLF, "wolves": WOLF}
_NO_ITEMS = re.compile("^[;,]", re.MULTILINE)
_SETTINGS = re.compile(r'#[ \t\xa0;,"]{0,9}settings[ \xa0]?:(.*)', re.IGNORECASE)


def read_world(lines: list[str], *, skips_blank_lines: bool = False) -> Pattern:
    """Read the lines of a world's CSV file, which has a value for each cell: 0 for dead and 1 for alive."""
    rows = [(number, line) for number, line in enumerate(lines, 1) if not COMMENT.match(line)]
    filled = [index for index, (_, line) in enumerate(rows) if line.strip(_PADDING)] or [0]
    rows = rows[filled[0] : filled[-1] + 1]
    if skips_blank_lines:
        rows = [(number, line) for number, line in rows if line.strip()]
    elif not any(line.strip() for _, line in rows[1::2]):  # doubled line ends
        rows = rows[::2]
    if not rows:
        raise Refusal.because("The file holds only comments and blank lines.")
    refuse_if_too_large(0, len(rows))
    separator = next((mark for mark in ";\t, " if mark in rows[0][1].strip(" ")), ";")
    states: dict[str, bool] = {}
    cells = {y: _parse_row(number, line, separator, states) for y, (number, line) in enumerate(rows)}
    whole = cells_from_rows(cells)
    notices = []
    if odd := [value for value, alive in states.items() if alive and not _ONE.fullmatch(_unquote(value))]:
        notices.append(f"Some cells have other values than 0 and 1, such as {describe(min(odd))}. They count as alive.")
    if short := sum(len(row) < whole.shape[1] for row in cells.values()):
        notices.append(f"Dead cells were added to {count(short, 'short row')}.")
    return Pattern(whole, size=(whole.shape[1], whole.shape[0]), notices=notices, has_short_rows=short > 0)


def _parse_row(line_number: int, line: str, separator: str, states: dict[str, bool]) -> Cells:
    """Parse one CSV line into cells. `states` caches, for each value seen so far, whether it means alive."""
    line = line.rstrip(values.SPACES + separator)
    refuse_if_too_large(line.count(separator) + 1, 0)
    # A row of only 0 and 1 is parsed without NumPy: thousands of short NumPy calls would delay other threads.
    digits = line[::2].encode()
    if not digits.translate(None, b"01") and line[1::2] == separator * (len(line) // 2):
        return np.frombuffer(digits.translate(_AS_BITS), bool)
    listed = line.split(separator)
    for value in sorted(set(listed) - states.keys(), key=line.index):
        if len(states) > 10_000 or len(value) > 30 or re.search(r"[;\t]|,.*,|\d\s+\d", _unquote(value)):
            raise Refusal.because(
                expected(f"single values with {describe(separator)} between them", value), line_number
            )
        if _WORD.match(_unquote(value)):
            raise Refusal.because(expected("a cell of a world, such as 0 or 1", _unquote(value)), line_number)
        states[value] = not _ZERO.fullmatch(_unquote(value))
    return np.fromiter(map(states.__getitem__, listed), bool, len(listed))


def _unquote(value: str) -> str:
    """Remove the spaces and double quotes around a value."""
    return value.strip(values.SPACES + '"')


def write_world(world: World) -> Iterator[str]:
    """Yield the lines of a world's CSV file, with 0 or 1 for each cell and semicolons between them."""
    line = np.full(2 * world.grid.width, ord(";"), np.uint8)
    line[-1] = ord("\n")
    for row in world.grid.cells():
        line[::2] = row.view(np.uint8) + ord("0")
        yield line.tobytes().decode()


def read_rule_file(text: str) -> Rule:
    """Parse a rule file: survival counts on line 1 and birth counts on line 2, or one rule such as B3/S23."""
    with kinds.expecting(kinds.RULE, text):
        lines = _read_two_lines(text, "the survival counts, then the birth counts")
        (first_number, first), (second_number, second) = lines
        if not second and re.search(r"[a-zA-Z/]", first):
            with as_refusal(first_number):
                return read_rule(first)
        survival, birth = _parse_counts(first, first_number), _parse_counts(second, second_number)
        if not survival and not birth:  # an agents file without agents looks the same
            raise Refusal.because(
                "The file has no counts of neighbours. For a rule under which every cell dies, write B/S."
            )
        return rule_of(birth, survival)


def _parse_counts(line: str, line_number: int) -> list[int]:
    """Parse the counts of neighbours on one line of a rule file, or raise a Refusal."""
    with as_refusal(line_number):
        return [values.whole_number(item, "a count of neighbours", 0, 8) for item in _split_items(line[:1_000])]


def write_rule(rule: Rule) -> str:
    """Format a rule as a rule file, with the survival counts on line 1 and the birth counts on line 2."""
    if not any(rule):
        return f"{rule}\n"
    return _write_two_lines(*[[str(number) for number in sorted(counts)] for counts in (rule.survival, rule.birth)])


def read_agents(text: str, grid: Grid) -> tuple[Agent, ...]:
    """Parse an agents file: sheep on line 1 and wolves on line 2, or one agent with its kind on each line."""
    with kinds.expecting(kinds.AGENTS, text):
        _, first = next(_content_lines(text), (1, ""))
        read = _agents_one_per_line if re.search("[a-zA-Z]", first) else _agents_in_two_lines
        entries = list(islice(read(text), MAX_AGENTS + 1))
        if len(entries) > MAX_AGENTS:
            raise Refusal.because(f"The file has more than the limit of {MAX_AGENTS:,} agents.")
        return tuple(_parse_agent(grid, *entry) for entry in entries)


def _parse_agent(grid: Grid, line_number: int, kind: int, x: str, y: str) -> Agent:
    """Make an agent from its coordinates as text. Raise a Refusal unless they name a cell of the grid."""
    with as_refusal(line_number):
        agent = Agent(kind, *[values.whole_number(at, "a coordinate", -(10**9), 10**9) for at in (x, y)])
    if not (0 <= agent.x < grid.width and 0 <= agent.y < grid.height):
        where = f"the grid, which runs from 0,0 to {grid.width - 1},{grid.height - 1}"
        raise Refusal.because(f"The {KINDS[kind]} at {agent.x},{agent.y} is outside {where}.", line_number)
    return agent


def _agents_in_two_lines(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Yield each agent's line number, kind, x and y from a file with sheep on line 1 and wolves on line 2."""
    for kind, (number, line) in enumerate(_read_two_lines(text, "the sheep, then the wolves, each as x,y;x,y")):
        for pair in re.split(";", line, maxsplit=2 * MAX_AGENTS) if ";" in line else re.split(r'","|\t', line):
            if len(items := _split_items(pair[:200])) == 2:
                yield number, kind, items[0], items[1]
            elif items:
                raise Refusal.because(expected('a position such as "12,30"', pair.strip()), number)


def _agents_one_per_line(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Yield each agent's line number, kind, x and y from a file with lines such as "Sheep,12,30"."""
    x, y, widest = 1, 2, 3
    is_alone = len(list(islice(_content_lines(text), 2))) == 1
    for index, (number, line) in enumerate(_content_lines(text)):
        items = [item.lower() for item in _split_items(line[:200])]
        named = [_KIND_BY_WORD[item] for item in items if item in _KIND_BY_WORD]
        has_axes = {"x", "y"} <= set(items)
        may_be_header = index == 0 and len(items) >= 3 and not named and not any(map(str.isdigit, line[:200]))
        if may_be_header and (has_axes or not is_alone):  # else any single sentence would pass as a header
            if has_axes:
                x, y, widest = items.index("x"), items.index("y"), len(items)
        elif named and max(x, y, 2) < len(items) <= widest:
            yield number, named[0], items[x], items[y]
        else:
            raise Refusal.because(expected('an agent such as "Sheep,12,30" or "Wolf,4,7"', line), number)


def write_agents(world: World) -> str:
    """Format a world's agents as an agents file, with sheep on line 1 and wolves on line 2."""
    return _write_two_lines(*[[f"{a.x},{a.y}" for a in world.agents if a.kind == kind] for kind in (SHEEP, WOLF)])


def write_agents_and_habits(world: World) -> str:
    """Format an agents file with a last comment line that holds the settings for sheep and wolves."""
    return f"{write_agents(world)}# settings: {' '.join(f'{key}={value}' for key, value in world.habits)}\n"


def load_agents_into(world: World, text: str) -> tuple[World, list[str]]:
    """Return the world with the agents and settings from an agents file's text, and notices for the user."""
    agents, habits = read_agents(text, world.grid), read_habits(text)
    notices = []
    if habits is None and world.habits != Habits():
        notices.append("The file has no settings for sheep and wolves, so this world keeps its own.")
    elif habits is not None and habits != world.habits:
        notices.append("The file’s settings for sheep and wolves now apply.")
    return replace(world, agents=agents, habits=habits or world.habits), notices


def read_habits(text: str) -> Habits | None:
    """Read the `# settings:` line of an agents file, or return None if it has none. Missing settings get defaults."""
    if not (comment := _SETTINGS.search(text)):
        return None
    number = text.count("\n", 0, comment.start()) + 1
    settings_text = comment[1][:1_000].lower()
    keys = re.findall(r"(\w+)\s*(?:=|\s\d)", settings_text)
    if not any(get_close_matches(key, Habits.model_fields, cutoff=0.75) for key in keys):  # an ordinary comment
        return None
    # A comma before a digit belongs to the value: 1,000 must not be read as 1.
    items = re.findall(rf"(?:[^{_PADDING}]|,(?=\d))+", re.sub(r"\s*=\s*", "=", settings_text))
    draft: dict[str, str] = {}
    for item in items:
        key, equals, value = item.partition("=")
        if not equals or key in draft:
            raise Refusal.because(expected('each setting once, such as "sight=10"', item), number)
        draft[key] = value
    return validate(Habits, draft, lambda _: number)


def _split_items(line: str) -> list[str]:
    """Split a line into its values, at spaces, commas, semicolons and quotes."""
    return re.findall(f"[^{_PADDING}]+", line)


def _content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is not empty, a comment or only separators."""
    number, counted = 1, 0
    for line in re.finditer(rf"[^{_PADDING}].*", text):
        number += text.count("\n", counted, line.start())
        counted = line.start()
        if not COMMENT.match(line[0]):
            yield number, line[0]


def _read_two_lines(text: str, what: str) -> list[tuple[int, str]]:
    """Return the number and text of a file's two content lines. A missing line is empty; a third raises a Refusal.

    A single line counts as the second if an empty line is just above it. `what` describes the lines in the error.
    """
    filled = list(islice(_content_lines(text), 3))
    if not filled and text.lstrip().startswith("#") and not _NO_ITEMS.search(text) and not _SETTINGS.search(text):
        raise Refusal.because("The file holds only comments and blank lines.")
    if len(filled) > 2:
        raise Refusal.because(f"Expected two lines ({what}), found a third.", filled[2][0])
    if len(filled) == 1 and filled[0][0] > 1 and not text.split("\n", filled[0][0])[filled[0][0] - 2].strip(_PADDING):
        return [(1, ""), filled[0]]
    return [*filled, (2, ""), (2, "")][:2]


def _write_two_lines(first: list[str], second: list[str]) -> str:
    """Format two lists as two CSV lines. Two empty lists become lines with only ";", as an empty file is refused."""
    return "".join(map(line_writer(";"), (first, second))) if first or second else ";\n;\n"
