"""Read and write the course's config format.

Its lines are the team size, the number of dwarves, their names, the number of pots, and `coins days` for each pot.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, islice
from typing import NamedTuple

from webapp.formats import values
from webapp.formats.problems import FieldPath, Problem, Refusal, expected
from webapp.formats.words import count, shorten
from webapp.simulations.gold.config import MAX_POTS, Config, make_config
from webapp.simulations.gold.rules import DEFAULT_RULES, MAX_DWARVES, RULES

MAX_TITLE_LINES = 5
MAX_LINES = 50_000
_LONGEST_ITEM = 1_000  # far past any valid item; cutting here keeps the patterns below quick

_PADDING = values.SPACES + ",;"
_FILLED_LINE = re.compile(rf"[^{_PADDING}][^\n]*")
_EMPTY_CELLS = re.compile(r'(?<![^,;\t])""(?![^,;\t])')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_NUMBER = re.compile(r"[+-]?\d+(\.\d*|,0+)?")
_CELL = re.compile(r'"([^"]*)"|([^\s,"]+)')
_MEANT_AS_NUMBER = re.compile(
    r"[+-]?\d|(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty)$", re.IGNORECASE
)

# The cost of assuming a mistake in a file. A faulty file is read in the way that has the lowest total cost.
_LIKELY, _UNLIKELY, _VERY_UNLIKELY = 2, 3, 4


class Line(NamedTuple):
    """A line of a config file, with its line number."""

    number: int
    text: str

    @property
    def value(self) -> str:
        """The line's text, without the quotes that a spreadsheet may have put around it."""
        match = _QUOTED.fullmatch(self.text)
        return match[1].replace('""', '"').strip(values.SPACES) if match else self.text

    @property
    def figure(self) -> str:
        """The line's text without quotes and without a trailing comment, for reading it as a number."""
        return Line(self.number, self.text.partition("#")[0].strip(_PADDING)).value

    @property
    def cells(self) -> list[str]:
        """The line split into values, at semicolons or tabs if it has any, or else at commas and spaces."""
        text = self.text.partition("#")[0].strip(_PADDING)
        for separator in ";\t":  # beside these a comma is a decimal mark
            if separator in text:
                return [cell.strip(values.SPACES + '"') for cell in text.split(separator) if cell.strip()]
        return [inside or bare for inside, bare in _CELL.findall(Line(self.number, text).value)]

    @property
    def is_number(self) -> bool:
        """Whether the line holds one number and nothing else but a comment."""
        return _NUMBER.fullmatch(self.figure) is not None

    @property
    def is_pair(self) -> bool:
        """Whether the line holds exactly two numbers, as a pot's line does."""
        cells = self.cells
        return len(cells) == 2 and all(map(_NUMBER.fullmatch, cells))

    @property
    def is_meant_as_number(self) -> bool:
        """Whether the line looks like an attempt to write a number, such as "3", "3x" or "three"."""
        return _MEANT_AS_NUMBER.match(self.figure) is not None

    @property
    def stated(self) -> int | None:
        """The count that this line states, or None if it is not a valid count."""
        return _count(self, "", MAX_LINES, [])


class Parts(NamedTuple):
    """The indexes of the lines with the team size, the number of pots, and the first pot.

    If the file has no line with the number of pots, the last two are equal.
    """

    team_size: int
    pot_count: int
    pots: int


def content_lines(text: str, most: int = MAX_LINES) -> list[Line]:
    """The first `most` lines of the text that are not blank or comments, without a spreadsheet's empty cells."""
    lines: list[Line] = []
    number, counted = 1, 0
    for seen, match in enumerate(_FILLED_LINE.finditer(text)):
        number += text.count("\n", counted, match.start())
        counted = match.start()
        if seen == MAX_LINES:
            raise Refusal.because(f"The file has more than {MAX_LINES:,} lines of text.", number)
        item = match[0].rstrip(_PADDING)[:_LONGEST_ITEM]
        if '""' in item and not _QUOTED.fullmatch(item):
            item = _without_empty_cells(item)
        if item and not item.startswith(("#", '"# ')):
            if len(lines) == most:
                break
            lines.append(Line(number, item))
    return lines


def _without_empty_cells(item: str) -> str:
    """Remove the empty quoted cells that a spreadsheet has added to a line."""
    first = _QUOTED.match(item)
    head = first[0] if first and first[1] else ""
    return (head + _EMPTY_CELLS.sub("", item[len(head) :])).strip(_PADDING)


def read_course_format(text: str, rules: Mapping[str, object]) -> Config:
    """Parse a config in the course's format, or raise a Refusal. The values in `rules` override the file's."""
    lines = content_lines(text)
    if not lines:
        raise Refusal.because("The file holds only comments and blank lines.")
    if len(lines) == 1:
        [only] = lines
        wanted = "the number of dwarves after the team size" if only.is_number else "the team size"
        raise Refusal.because(expected(wanted, None if only.is_number else only.value), only.number)
    start = next((index for index, line in enumerate(lines[:MAX_TITLE_LINES]) if line.is_number), MAX_TITLE_LINES)
    parts = _split_by_counts(lines, start)
    # "three" above "7" and a name is a mistyped team size, not a title.
    if not parts and start and not any(line.is_number for line in lines[start + 1 : start + 2]):
        parts = _split_by_counts(lines, start - 1)
    if not parts:
        parts = min(_possible_splits(lines, start))[1]
        if not lines[parts.team_size].is_number:  # a guess must end in a refusal, even under another team size
            rules = {rule: value for rule, value in rules.items() if rule != "team_size"}
    return _read(lines, parts, rules)


def _split_by_counts(lines: list[Line], start: int) -> Parts | None:
    """Find a file's parts from its counts of dwarves and pots. Returns None if either count is wrong.

    This is tried before any guessing, as a name may look like a number or a pot.
    """
    names = lines[start + 1].stated if start + 1 < len(lines) else None
    if names is not None and (at := start + 2 + names) < len(lines) and lines[at].stated == len(lines) - at - 1:
        return Parts(start, at, at + 1)
    return None


def _possible_splits(lines: list[Line], first_number: int) -> Iterator[tuple[int, Parts]]:
    """Yield each way to split a faulty file into its parts, with a cost. The lowest cost is the likeliest split."""
    end = len(lines)
    is_number = [line.is_number for line in lines]
    is_pair = [line.is_pair for line in lines]
    stated = [line.stated if is_number[at] else None for at, line in enumerate(lines)]
    as_typo = [_cost_of_mistyping(line) for line in lines]
    # Running totals, so that the time to calculate a split's cost doesn't grow with the file.
    numbers = [0, *accumulate(cost == _LIKELY for cost in as_typo)]
    pairs = [0, *accumulate(is_pair)]
    as_pots = [0, *accumulate(0 if fits else cost for fits, cost in zip(is_pair, as_typo, strict=True))]

    def as_count(at: int, found: int) -> int:
        """The cost of reading line `at` as the count of `found` items."""
        if not is_number[at]:
            return as_typo[at]
        return 0 if stated[at] == found else _LIKELY

    for start in range(min(first_number, end - 2) + 1):
        above = _UNLIKELY * numbers[start] + (0 if is_number[start] else as_typo[start])
        first_name = start + 2
        for at in range(first_name, end + 1):
            names = at - first_name
            cost = above + as_count(start + 1, names) + _VERY_UNLIKELY * (pairs[at] - pairs[first_name])
            if (stated[start] or 0) > (stated[start + 1] or names):  # the team is larger than the roster
                cost += _LIKELY
            if numbers[at] > numbers[first_name]:  # dwarves may all be numbered, so many cost no more than one
                cost += _UNLIKELY
            yield cost + _UNLIKELY + as_pots[end] - as_pots[at], Parts(start, at, at)
            if at < end and not is_pair[at]:
                yield cost + as_count(at, end - at - 1) + as_pots[end] - as_pots[at + 1], Parts(start, at, at + 1)


def _cost_of_mistyping(line: Line) -> int:
    """The cost of assuming that this line is a mistyped count or pot. The less likely that is, the higher the cost."""
    if line.is_meant_as_number:
        return _LIKELY
    return _UNLIKELY if re.search(r"\d", line.text) else _VERY_UNLIKELY


def _read(lines: list[Line], parts: Parts, rules: Mapping[str, object]) -> Config:
    """Build a Config from lines that have been split into `parts`, or raise a Refusal that lists each problem."""
    title = next((line.value for line in lines[: parts.team_size] if not line.value.lower().startswith("sep=")), "")
    title = shorten(" ".join(title.split()), values.MAX_NAME_LENGTH)
    team, roster, *names = lines[parts.team_size : parts.pot_count]
    pot_count, pots = lines[parts.pot_count] if parts.pots > parts.pot_count else None, lines[parts.pots :]
    problems: list[Problem] = []
    if roster.is_meant_as_number:
        meant = _count(roster, "the number of dwarves", MAX_DWARVES, problems)
        _check_count(roster, meant, names, "name", problems)
    else:  # perhaps the first name, and either of the numbers above it is missing
        meant = len(names) + 1
        order = "Two numbers come before the names: the team size, then how many dwarves."
        problems.append(Problem(f"{expected('the number of dwarves', roster.value)} {order}", roster.number))
    if pot_count and not pot_count.is_meant_as_number:
        doubt = f"If that is a dwarf, count it on line {roster.number} and add the number of pots below it."
        problems.append(Problem(f"{expected('the number of pots', pot_count.value)} {doubt}", pot_count.number))
    elif pot_count:
        _check_count(pot_count, _count(pot_count, "the number of pots", MAX_POTS, problems), pots, "pot", problems)
    elif pots:
        problems.append(Problem(expected("the number of pots", pots[0].value), pots[0].number))
    else:
        problems.append(Problem("Expected the number of pots next, found the end of the file.", lines[-1].number))

    drafts = [_pot(line, problems) for line in islice(pots, MAX_POTS)]
    # The counts above already refuse anything that is cut off here.
    dwarves = [line.value for line in islice(names, MAX_DWARVES)]

    def line_of(path: FieldPath) -> int | None:
        """The number of the line that a field was read from, or None."""
        match path:
            case ("dwarves", int(index)):
                return names[index].number
            case ("pots", int(index), *_):
                return pots[index].number
        return team.number if path == ("team_size",) and "team_size" not in rules else None

    draft = {"title": title, "team_size": team.figure, "dwarves": dwarves, "pots": drafts, **rules}
    try:
        config = make_config(draft, line_of)
    except Refusal as refusal:
        # A team that fits the roster once its missing names are back is no mistake.
        fits = problems and "team_size" not in rules and 0 < (team.stated or 0) <= min(meant or 0, MAX_DWARVES)
        others = [problem for problem in refusal.problems if not (fits and problem.path == ("team_size",))]
        raise Refusal(problems + others, refusal.unlisted) from None
    if problems:
        raise Refusal(problems)
    return config


def _count(line: Line, what: str, most: int, problems: list[Problem]) -> int | None:
    """Parse a line as a whole number from 0 to `most`. If it isn't one, add to `problems` and return None."""
    try:
        return values.whole_number(line.figure, what, 0, most)
    except ValueError as error:
        problems.append(Problem(str(error), line.number))
        return None


def _check_count(line: Line, stated: int | None, items: list[Line], noun: str, problems: list[Problem]) -> None:
    """Add to `problems` if the count that a line states differs from the number of items that follow it."""
    if stated is not None and stated != len(items):
        where = f" (lines {items[0].number} to {items[-1].number})" if len(items) > 1 else ""
        message = f"Expected {count(stated, noun)}, as this line says, found {len(items):,}{where}."
        problems.append(Problem(message, line.number))


def _pot(line: Line, problems: list[Problem]) -> dict[str, object]:
    """Split a pot's line into its coins and days.

    If the line does not have exactly two values, add to `problems` and return a dummy pot.
    """
    cells = line.cells
    if len(cells) == 2:
        return {"coins": cells[0], "days": cells[1]}
    problems.append(Problem(expected('a pot\'s coins and days, such as "3 2"', line.value), line.number))
    return {"coins": 0, "days": 1}  # a placeholder, so that the other pots are still checked


def write_course_format(config: Config) -> str:
    """Format a config as text in the course's format. That leaves out what the format can't hold."""
    names = [
        name if _needs_no_quotes(name) else _quoted(f" {name}" if name.startswith("#") else name)
        for name in config.dwarves
    ]
    pots = [f"{pot.coins} {pot.days}" for pot in config.pots]
    return "".join(f"{item}\n" for item in (config.team_size, len(names), *names, len(pots), *pots))


def _quoted(name: str) -> str:
    """Put a name in double quotes, as CSV does."""
    return '"' + name.replace('"', '""') + '"'


def _needs_no_quotes(name: str) -> bool:
    """Whether a name is read back unchanged if it is written without quotes."""
    return [line.value for line in content_lines(name)] == [name]


def left_out_of_course_format(config: Config) -> list[str]:
    """List in words the settings of this config that the course's format can't hold."""
    rules = [
        (RULES[name].describe_loss or RULES[name].describe)(getattr(config, name))
        for name, default in DEFAULT_RULES.items()
        if getattr(config, name) != default
    ]
    extras = {
        "the pots’ names": any(pot.name for pot in config.pots),
        "the changes": bool(config.changes),
        "the title": bool(config.title),
    }
    return rules + [extra for extra, present in extras.items() if present]
