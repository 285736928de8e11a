"""How a beginner's program prints its days, with a rule for each thing that can be printed wrongly.

The printers write comparison keys (see `output_format`) directly. To convert each line afterwards would be much slower.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from webapp.exercises.gold.explaining.beginner_program import EVERY, Assignment, DayState
from webapp.exercises.gold.reading.output_format import CELL_BREAK, loose_key, strict_key
from webapp.exercises.gold.reading.transcript import FURTHER_LINES, lines_by_kind
from webapp.formats.spreadsheet import csv_lines
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.schedule import PotIndex, Team

Cells = list[str]
LineKinds = tuple[str, ...]
"""The kinds of line to print, in order. A word in capitals stands for a loop that prints several lines."""
EditNames = Callable[[list[str]], list[str]]


class RowParts(NamedTuple):
    """The cells of one row of the report, in four groups."""

    day: Cells
    flags: Cells
    teams: Cells
    vault: Cells


class Printing(NamedTuple):
    """The rules by which a program prints. The defaults are right, and a mistake replaces some of them."""

    days_written: Callable[[Iterable[Any]], Iterable[Any]] = iter
    day_number: Callable[[int], int] = int
    names: EditNames = list
    vault: Callable[[DayState], float] = lambda day: day.vault
    leaving_listed: Callable[[Team], Team] = tuple
    # The report
    pots_shown: Callable[[DayState], Sequence[PotIndex]] = lambda day: range(len(day.coins))
    flag: Callable[[DayState, PotIndex], bool] | None = None  # instead of whether a team came back
    flag_words: tuple[str, str] = ("false", "true")
    pots_flagged: slice = EVERY
    team: Callable[[DayState, PotIndex], Team | None] | None = None  # instead of the team that left
    pots_listed: slice = EVERY
    team_cells: Callable[[Cells, int], Cells] = lambda names, cells: names + [""] * (cells - len(names))
    no_team_cells: Callable[[int], Cells] = lambda cells: [""] * cells
    row: Callable[[RowParts], Cells] = lambda row: [*row.day, *row.flags, *row.teams, *row.vault]
    row_end: str = "\n"
    # The transcript
    day_lines: LineKinds = ("day", "work", "checking", "RETURNS", "doing", "ASSIGNMENTS", "vault")
    pot_lines: LineKinds = ()  # for the loop POTS
    return_lines: LineKinds = ("returned", "collected")
    departure_lines: LineKinds = ("NAMES", "assigned")
    name_lines: LineKinds = ("assigning",)
    wait_lines: LineKinds = ("waiting",)
    end_lines: LineKinds = ("end",)
    on_day_off: LineKinds = ("day_off",)
    after_assignments: LineKinds = ("THEFTS",)  # on a day with thefts
    pot_number: Callable[[str, DayState, PotIndex], int] = lambda kind, day, pot: pot
    coins: Callable[[DayState, PotIndex, int], float] = lambda day, pot, coins: coins
    names_back: EditNames | None = None  # instead of `names`, for a team that comes back
    returning_listed: Callable[[Team], Team] = tuple
    edit_name_list: Callable[[str], str] = str
    assignments: Callable[[DayState], Iterable[Assignment]] = lambda day: day.assignments
    reword: Callable[[str, str], str] = lambda kind, line: line


class ReportPrinter:
    """Prints days as rows of the CSV report."""

    def __init__(self, config: Config, printing: Printing, *, strict: bool) -> None:
        self._names = _name_keys(config.dwarves, printing.names, _strict_cell_key if strict else loose_key)
        self.printing, self._strict = printing, strict

    def print_day(self, day: DayState) -> str:
        """Return the day's row, as a comparison key with its line end."""
        printing, pots, names = self.printing, self.printing.pots_shown(day), self._names
        back = {pot for pot, _, _ in day.returns}
        sent = {pot: day.teams[pot] for pot, _, has_left in day.assignments if has_left}
        flag, words = printing.flag, printing.flag_words
        flags = [words[flag(day, pot) if flag else pot in back] for pot in pots[printing.pots_flagged]]
        teams, nobody = [], printing.no_team_cells(day.cells)
        for pot in pots[printing.pots_listed]:
            team = printing.team(day, pot) if printing.team else sent.get(pot)
            if team is None:
                teams += nobody
            else:
                teams += printing.team_cells([names[dwarf] for dwarf in printing.leaving_listed(team)], day.cells)
        cells = printing.row(RowParts([str(printing.day_number(day.number))], flags, teams, [str(printing.vault(day))]))
        line = ",".join(cells) if self._strict else CELL_BREAK.join(cells)
        line = line.rstrip(CELL_BREAK) if printing.row_end == "\n" else line
        if "\n" in line:
            line = "\n".join(filter(None, [part.rstrip(CELL_BREAK) for part in line.split("\n")]))
        return line + printing.row_end if line else ""

    def print_ending(self, _last_day: DayState) -> str:
        """Return an empty text, because nothing follows a report's last row."""
        return ""


class TranscriptPrinter:
    """Prints days as the transcript."""

    def __init__(self, config: Config, printing: Printing, *, strict: bool) -> None:
        key = strict_key if strict else loose_key
        self.printing, self._strict = printing, strict
        self._templates = _line_templates(transcript.wording_for(config), printing.reword, key)
        self._names = _name_keys(config.dwarves, printing.names, key)
        self._names_back = _name_keys(config.dwarves, printing.names_back or printing.names, key)

    def print_day(self, day: DayState) -> str:
        """Return the day's lines, as comparison keys with their line ends."""
        text = self._print_lines(self.printing.day_lines, day)
        return text if self._strict else text.replace("\n\n", "\n")

    def print_ending(self, last_day: DayState) -> str:
        """Return the lines that follow the last day, as comparison keys with their line ends."""
        text = self._print_lines(self.printing.end_lines, last_day)
        return text if self._strict else text.replace("\n\n", "\n")

    def _print_lines(self, kinds: LineKinds, day: DayState, pot: PotIndex = 0, team: Team = (), coins: int = 0) -> str:
        """Return the lines of these kinds, filled in with the given day, pot, team and coins."""
        printing, text = self.printing, ""
        for kind in kinds:
            if (line := self._templates.get(kind)) is None:
                text += "".join(self._print_loop(kind, day, pot, team))
                continue
            match kind:
                case "assigning":
                    line = line.replace("{name}", self._names[team[0]])
                case "returned" | "assigned" | "waiting" | "theft":
                    line = line.replace("{pot}", str(printing.pot_number(kind, day, pot)))
                case "day":
                    line = line.replace("{day}", str(printing.day_number(day.number)))
                case "vault":
                    line = line.replace("{vault}", str(printing.vault(day)))
                case "collected":
                    member = self._templates["member"].format
                    listed = "".join([member(self._names_back[dwarf]) for dwarf in printing.returning_listed(team)])
                    line = line.format(team=printing.edit_name_list(listed), coins=printing.coins(day, pot, coins))
            text += line
        return text

    def _print_loop(self, loop: str, day: DayState, pot: PotIndex, team: Team) -> list[str]:
        """Return the text of each round of a loop, such as the loop over the day's returns."""
        printing, print_lines = self.printing, self._print_lines
        match loop:
            case "NAMES":
                return [print_lines(printing.name_lines, day, pot, (dwarf,)) for dwarf in printing.leaving_listed(team)]
            case "RETURNS" | "POT_RETURN":
                return [
                    print_lines(printing.return_lines, day, *each)
                    for each in day.returns
                    if loop == "RETURNS" or each[0] == pot
                ]
            case "ASSIGNMENTS" | "POT_ASSIGNMENT":
                texts = [
                    print_lines(printing.departure_lines if has_left else printing.wait_lines, day, its_pot, its_team)
                    for its_pot, its_team, has_left in printing.assignments(day)
                    if loop == "ASSIGNMENTS" or its_pot == pot
                ]
                if day.is_day_off and loop == "ASSIGNMENTS":
                    texts.append(print_lines(printing.on_day_off, day))
                if day.thefts and loop == "ASSIGNMENTS":
                    texts.append(print_lines(printing.after_assignments, day))
                return texts
            case "THEFTS":
                return [print_lines(("theft",), day, each) for each in day.thefts]
            case "PASSED_OVER":
                asked = max(team) + 1 if len(team) == day.cells else len(self._names)
                return [print_lines(("waiting",), day, pot)] * (asked - len(team))
        return [print_lines(printing.pot_lines, day, each) for each in range(len(day.coins))]


Printer = ReportPrinter | TranscriptPrinter


def _strict_cell_key(text: str) -> str:
    """Return the strict comparison key of a CSV cell, with quotes if the cell needs them."""
    (line,) = csv_lines([(text,)])
    return strict_key(line[:-1])


@lru_cache(maxsize=32)
def _name_keys(names: tuple[str, ...], edit: EditNames, key: Callable[[str], str]) -> list[str]:
    """Return the comparison key of each dwarf's name, after `edit` has made its mistakes in the names."""
    return list(map(key, edit(list(names))))


@cache
def _line_templates(
    wording: transcript.Wording, reword: Callable[[str, str], str], key: Callable[[str], str]
) -> dict[str, str]:
    """Return the template of each kind of transcript line as a comparison key, after `reword` has changed it."""
    lines = lines_by_kind(wording, FURTHER_LINES) | {"member": wording.member}
    return {kind: key(reword(kind, line)) for kind, line in lines.items()}
