"""The course's config format: team size, dwarf count, names, pot count, then `coins days` for each pot."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from webapp.formats import values
from webapp.formats.problems import FieldPath, Problem, Refusal, expected
from webapp.formats.spreadsheet import quoted
from webapp.formats.words import count, shorten
from webapp.simulations.gold.config import MAX_DWARVES, MAX_POTS, Config, make_config

MAX_TITLE_LINES = 5
MAX_LINES = 50_000
_LONGEST_ITEM = 1_000  # far past any valid item; cutting here keeps the patterns below quick

_PADDING = values.SPACES + ",;"
_FILLED_LINE = re.compile(rf"[^{_PADDING}][^\n]*")
_EMPTY_CELLS = re.compile(r'(?<![^,;\t])""(?![^,;\t])')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_NUMBER = re.compile(r"[+-]?\d+(\.\d*|,0+)?")
_CELL = re.compile(r'"([^"]*)"|([^\s,"]+)')


class Line(NamedTuple):
    number: int
    text: str

    @property
    def value(self) -> str:
        """The line as a single cell."""
        match = _QUOTED.fullmatch(self.text)
        return match[1].replace('""', '"').strip(values.SPACES) if match else self.text

    @property
    def figure(self) -> str:
        """The line as a single number, which a comment may follow."""
        return Line(self.number, self.text.partition("#")[0].strip(_PADDING)).value

    @property
    def cells(self) -> list[str]:
        text = self.text.partition("#")[0].strip(_PADDING)
        for separator in ";\t":  # beside these a comma is a decimal mark
            if separator in text:
                return [cell.strip(values.SPACES + '"') for cell in text.split(separator) if cell.strip()]
        return [inside or bare for inside, bare in _CELL.findall(Line(self.number, text).value)]

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.figure) is not None

    @property
    def is_pair(self) -> bool:
        cells = self.cells
        return len(cells) == 2 and all(map(_NUMBER.fullmatch, cells))


def content_lines(text: str, most: int = MAX_LINES) -> list[Line]:
    """The first `most` lines that say something, without a spreadsheet's padding."""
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
    first = _QUOTED.match(item)
    head = first[0] if first and first[1] else ""
    return (head + _EMPTY_CELLS.sub("", item[len(head) :])).strip(_PADDING)


def read_course_format(text: str, rules: Mapping[str, object]) -> Config:
    lines = content_lines(text)
    if not lines:
        raise Refusal.because("The file holds only comments and blank lines.")
    start = next((index for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]) if line.is_number), 0)
    # "three" above "7" and a name is a mistyped team size, not a title.
    if start and not any(line.is_number for line in lines[start + 1 : start + 2]) and _is_roster(lines[start:]):
        start -= 1
    title = next((line.value for line in lines[:start] if not line.value.lower().startswith("sep=")), "")
    return _read(shorten(" ".join(title.split()), values.MAX_NAME_LENGTH), lines[start:], rules)


def _is_roster(lines: list[Line]) -> bool:
    """Whether these lines begin with a count, that many names, and another count."""
    size = _count(lines[0], "", MAX_DWARVES, [])
    return size is not None and any(line.is_number for line in lines[size + 1 : size + 2])


def _read(title: str, lines: list[Line], rules: Mapping[str, object]) -> Config:
    team, *rest = lines
    if not rest:
        wanted = "the number of dwarves after the team size" if team.is_number else "the team size"
        raise Refusal.because(expected(wanted, None if team.is_number else team.value), team.number)
    roster, *rest = rest
    problems: list[Problem] = []
    dwarf_count = _count(roster, "the number of dwarves", MAX_DWARVES, problems)
    names, pot_count, pots = _split(rest, dwarf_count)
    _check_count(roster, dwarf_count, names, "name", problems)
    if pot_count:
        _check_count(pot_count, _count(pot_count, "the number of pots", MAX_POTS, problems), pots, "pot", problems)
    elif pots:
        problems.append(Problem(expected("the number of pots", pots[0].value), pots[0].number))
    else:
        problems.append(Problem("Expected the number of pots next, found the end of the file.", lines[-1].number))

    drafts = [_pot(line, problems) for line in islice(pots, MAX_POTS)]
    # The counts above already refuse anything that is cut off here.
    dwarves = [line.value for line in islice(names, MAX_DWARVES)]

    def line_of(path: FieldPath) -> int | None:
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
        raise Refusal(problems + refusal.problems, refusal.unlisted) from None
    if problems:
        raise Refusal(problems)
    return config


def _count(line: Line, what: str, most: int, problems: list[Problem]) -> int | None:
    try:
        return values.whole_number(line.figure, what, 0, most)
    except ValueError as error:
        problems.append(Problem(str(error), line.number))
        return None


def _check_count(line: Line, stated: int | None, items: list[Line], noun: str, problems: list[Problem]) -> None:
    if stated is not None and stated != len(items):
        where = f" (lines {items[0].number} to {items[-1].number})" if len(items) > 1 else ""
        message = f"Expected {count(stated, noun)}, as this line says, found {len(items):,}{where}."
        problems.append(Problem(message, line.number))


def _split(lines: list[Line], dwarf_count: int | None) -> tuple[list[Line], Line | None, list[Line]]:
    """The names, the pot count and the pots. A name may look like a number, so the count is tried first."""
    if dwarf_count is not None and dwarf_count < len(lines) and lines[dwarf_count].is_number:
        return lines[:dwarf_count], lines[dwarf_count], lines[dwarf_count + 1 :]
    searched = lines[: MAX_DWARVES + 2]
    first_pot = next((index for index, line in enumerate(searched) if line.is_pair), len(lines))
    for index in reversed(range(min(first_pot, len(searched)))):
        if lines[index].is_number:
            return lines[:index], lines[index], lines[index + 1 :]
    if first_pot - 1 == dwarf_count:  # a word where the count should be
        return lines[: first_pot - 1], lines[first_pot - 1], lines[first_pot:]
    return lines[:first_pot], None, lines[first_pot:]


def _pot(line: Line, problems: list[Problem]) -> dict[str, object]:
    cells = line.cells
    if len(cells) == 2:
        return {"coins": cells[0], "days": cells[1]}
    problems.append(Problem(expected('a pot\'s coins and days, such as "3 2"', line.value), line.number))
    return {"coins": 0, "days": 1}  # a stand-in, so that the other pots are still checked


def write_course_format(config: Config) -> str:
    names = [name if _reads_back(name) else quoted(" " * name.startswith("#") + name) for name in config.dwarves]
    pots = [f"{pot.coins} {pot.days}" for pot in config.pots]
    return "".join(f"{item}\n" for item in (config.team_size, len(names), *names, len(pots), *pots))


def _reads_back(name: str) -> bool:
    return [line.value for line in content_lines(name)] == [name]


def left_out_of_course_format(config: Config) -> list[str]:
    """What this config says that the course's format can't."""
    extras = {
        f"{count(config.rest_days, 'rest day')} (it always means 1)": config.rest_days != 1,
        f"the pot order “{config.pot_order}”": config.pot_order != "listed",
        "fair crews": config.crew != "roster",
        "the pots’ names": any(pot.name for pot in config.pots),
        "the title": bool(config.title),
    }
    return [extra for extra, present in extras.items() if present]
