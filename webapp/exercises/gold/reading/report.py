"""Read the CSV report, as a program writes it or as a spreadsheet saves it again."""

import csv
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import ClassVar

from webapp.checking.verdicts import ExcerptRow
from webapp.exercises.gold.reading.output_format import CELL_BREAK, Keys, WrittenDay, loose_key
from webapp.formats.problems import describe
from webapp.formats.spreadsheet import TRUE_BY_FALSE
from webapp.formats.words import count
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import course_csv
from webapp.simulations.gold.schedule import Entry

_FIRST_ROW = re.compile(r'\s*"?-?\d[\d.]{0,18}"?(?:\s*([,;])|\ *(\t))\s*"?(\w+)')
_ROW = re.compile(rf"-?\d[\d.]*{CELL_BREAK}")
_LIKE_A_ROW = re.compile(
    rf"^\W*+\d++\W?(?:{CELL_BREAK}|$|true|false)|{CELL_BREAK}-?\d++$|(?:^|{CELL_BREAK})(?:true|false)(?:{CELL_BREAK}|$)"
)
_FORMULA_ESCAPE = re.compile(rf"(?<={CELL_BREAK})'(?=[=+@-])")


@dataclass(frozen=True)
class ReportFormat:
    """The `OutputFormat` of the report, which has a row for each day. `false` is the file's word for false."""

    pot_count: int
    team_size: int
    separator: str = ","
    false: str = "false"

    name: ClassVar[str] = "report"
    ending: ClassVar[str] = ""

    @classmethod
    def detect(cls, lines: Sequence[str], config: Config) -> "ReportFormat | None":
        """Detect the separator and the language from the first line that looks like a row. None if no line does."""
        for line in lines:
            if row := _FIRST_ROW.match(line):
                separator, second = row[1] or row[2], loose_key(row[3])
                if second in ("true", "false") or line.count(separator) >= 3 or not config.pots:
                    false = second if second in TRUE_BY_FALSE else "false"
                    return cls(len(config.pots), config.team_size, separator, false)
        return None

    def day_writer(self, config: Config) -> Callable[[Entry], str]:
        """Return a function that writes one day of a run as the row of a right report."""
        return course_csv.day_writer(config)

    def standard_form(self) -> "ReportFormat":
        """Return this format with commas, and with the English words true and false."""
        return replace(self, separator=",", false="false")

    def line_keys(self, lines: Sequence[str]) -> list[str]:
        """Make each line's loose comparison key, with CELL_BREAK between cells and no empty cells at the end."""
        text = "\n".join(lines)
        if '"' in text or self.false != "false":
            text = "\n".join([CELL_BREAK.join(self._split_cells(line)) for line in lines])
        else:
            text = text.replace(self.separator, CELL_BREAK)
        keys = loose_key(text).split("\n")
        return [(_FORMULA_ESCAPE.sub("", key) if "'" in key else key).rstrip(CELL_BREAK) for key in keys]

    def _split_cells(self, line: str) -> list[str]:
        """Split a line into its cells, and translate a spreadsheet's words for true and false into English."""
        cells = line.split(self.separator)
        if '"' in line:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        if self.false != "false":
            english = {self.false: "false", **dict.fromkeys(TRUE_BY_FALSE[self.false], "true")}
            flags = slice(1, 1 + self.pot_count)
            cells[flags] = [english.get(cell.strip().lower(), cell) for cell in cells[flags]]
        return cells

    def find_days(self, keys: Sequence[str]) -> tuple[list[int], int, int]:
        """Find the index of each day's row, and the index after the last row (twice, as a report has no ending)."""
        rows = [index for index, key in enumerate(keys) if _ROW.match(key)] or [0]
        starts = [index for index in range(rows[0], rows[-1] + 1) if keys[index]] or [0]
        return starts, rows[-1] + 1, rows[-1] + 1

    def dwarf_names(self, keys: Sequence[str]) -> set[str]:
        """Collect the names in the team cells of these rows, as comparison keys."""
        return set(chain.from_iterable(key.split(CELL_BREAK)[1 + self.pot_count : -1] for key in keys)) - {""}

    def is_output_line(self, key: str) -> bool:
        """Tell whether a line looks like a row of the report, even a wrong one."""
        return _LIKE_A_ROW.search(key) is not None

    def read_day(self, keys: Keys) -> WrittenDay:
        """Parse one day's row into its number, returns, departures and vault, or say why it can't be read."""
        cells, size = keys[0].split(CELL_BREAK) if keys else [], self.team_size
        flags, names = cells[1 : 1 + self.pot_count], cells[1 + self.pot_count : -1]
        if problem := self._describe_problem(cells, flags):
            return WrittenDay(problem=problem, is_readable=False)
        teams = [list(filter(None, names[pot * size : (pot + 1) * size])) for pot in range(self.pot_count)]
        return WrittenDay(
            day=_parse_number(cells[0]),
            returns=[pot for pot, flag in enumerate(flags) if flag == "true"],
            departures=[(pot, team) for pot, team in enumerate(teams) if team],
            vault=_parse_number(cells[-1]),
        )

    def _describe_problem(self, cells: list[str], flags: list[str]) -> str:
        """Say in a sentence why these cells are not a well-formed row. The text is empty if they are one."""
        if not _ROW.match(CELL_BREAK.join(cells[:2])):
            return "A line between the rows doesn’t begin with a day. The report holds only its rows."
        if len(cells) != self._width:
            return (
                f"The row has {count(len(cells), 'cell')} where it needs {self._width:,}: the day, {self.pot_count:,} "
                f"of true or false, {self.team_size:,} for each pot’s team (perhaps empty), and the vault."
            )
        if odd := [flag for flag in flags if flag not in ("true", "false")]:
            return f"Each pot needs true or false, for whether a team came back, not {describe(odd[0])}."
        return ""

    @property
    def _width(self) -> int:
        """The number of cells in a right row."""
        return 2 + self.pot_count * (1 + self.team_size)

    def side_by_side(self, expected: Sequence[str], actual: Sequence[str], first_line: int) -> list[ExcerptRow]:
        """Pair a day's expected row with its actual one for display: first whole, and then part by part."""
        ours, theirs = "\n".join(expected), "\n".join(actual).strip("\n")
        whole = ExcerptRow(f"Line {first_line}", ours, theirs, differs=True)
        left, right = self.standard_form()._labelled_parts(ours), self._labelled_parts(theirs)
        if not left or not right:
            return [whole]
        rows = [
            ExcerptRow(label, left[label], right[label], loose_key(left[label]) != loose_key(right[label]))
            for label in left
        ]
        shown = [row for row in rows if row.expected or row.actual]
        return [whole._replace(differs=not any(row.differs for row in shown)), *shown]

    def _labelled_parts(self, line: str) -> dict[str, str]:
        """Split a row into parts with labels, such as "Day" and "Vault". A row of the wrong width has none."""
        cells, size = [cell.strip() for cell in self._split_cells(line)], self.team_size
        if len(cells) != self._width:
            return {}
        back = [f"pot {pot}" for pot in range(self.pot_count) if cells[1 + pot].lower() == "true"]
        starts = range(1 + self.pot_count, len(cells) - 1, size)
        teams = {f"Left for pot {pot}": ", ".join(filter(None, cells[at : at + size])) for pot, at in enumerate(starts)}
        return {"Day": cells[0], "Back from": ", ".join(back), **teams, "Vault": cells[-1]}


def _parse_number(cell: str) -> int | None:
    """Parse a cell as a whole number, or return None if it is not one."""
    return int(cell) if re.fullmatch(r"-?\d{1,18}", cell) else None
