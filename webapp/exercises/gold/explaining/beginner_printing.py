"""How a program prints its days, with a rule for each thing that beginners print wrongly.

It writes in the form in which outputs are compared, as turning every line into that would take longer than the run.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from webapp.exercises.gold.explaining.beginner_program import EVERY, DayState
from webapp.exercises.gold.reading.output_format import CELL_BREAK, loose_key, strict_key
from webapp.formats.spreadsheet import csv_lines
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.schedule import PotIndex, Team

Cells = list[str]
Lines = tuple[str, ...]


class Row(NamedTuple):
    day: Cells
    flags: Cells
    teams: Cells
    vault: Cells


class Printing(NamedTuple):
    """The defaults are right. In a transcript's lines, a word in capitals stands for several."""

    days_kept: Callable[[Iterable[Any]], Iterable[Any]] = iter
    day_number: Callable[[int], int] = int
    names: Callable[[list[str]], list[str]] = list
    vault: Callable[[DayState], float] = lambda day: day.vault
    leaving_listed: Callable[[Team], Team] = tuple
    # The report
    pots_shown: Callable[[DayState], Sequence[PotIndex]] = lambda day: range(len(day.coins))
    flag: Callable[[DayState, PotIndex], bool] | None = None  # if it is not whether a team came back
    flag_words: tuple[str, str] = ("false", "true")
    pots_flagged: slice = EVERY
    team: Callable[[DayState, PotIndex], Team | None] | None = None  # if it is not the one that left
    pots_listed: slice = EVERY
    team_cells: Callable[[Cells, int], Cells] = lambda names, cells: names + [""] * (cells - len(names))
    no_team_cells: Callable[[int], Cells] = lambda cells: [""] * cells
    row: Callable[[Row], Cells] = lambda row: [*row.day, *row.flags, *row.teams, *row.vault]
    row_end: str = "\n"
    # The transcript
    of_a_day: Lines = ("day", "work", "checking", "RETURNS", "doing", "VISITS", "vault")
    of_a_pot: Lines = ()  # for each of the POTS
    of_a_return: Lines = ("returned", "collected")
    of_a_departure: Lines = ("NAMES", "assigned")
    of_a_name: Lines = ("assigning",)
    of_a_wait: Lines = ("waiting",)
    of_the_end: Lines = ("end",)
    pot_number: Callable[[str, DayState, PotIndex], int] = lambda kind, day, pot: pot
    coins: Callable[[DayState, PotIndex, int], float] = lambda day, pot, coins: coins
    names_back: Callable[[list[str]], list[str]] | None = None  # if they are not the `names`
    returning_listed: Callable[[Team], Team] = tuple
    joined: Callable[[str], str] = str
    visits: Callable[[DayState], Iterable[tuple[PotIndex, Team, bool]]] = lambda day: day.visits
    reword: Callable[[str, str], str] = lambda kind, line: line


class ReportPrinter:
    def __init__(self, config: Config, rules: Printing, *, strict: bool) -> None:
        names = rules.names(list(config.dwarves))
        self._names = (
            [strict_key(line[:-1]) for line in csv_lines(zip(names))] if strict else list(map(loose_key, names))
        )
        self._rules, self._strict = rules, strict

    def day(self, day: DayState) -> str:
        rules, pots, names = self._rules, self._rules.pots_shown(day), self._names
        back = {pot for pot, _, _ in day.returns}
        sent = {pot: day.teams[pot] for pot, _, has_left in day.visits if has_left}
        flags = [
            rules.flag_words[rules.flag(day, pot) if rules.flag else pot in back] for pot in pots[rules.pots_flagged]
        ]
        teams, nobody = [], rules.no_team_cells(day.cells)
        for pot in pots[rules.pots_listed]:
            team = rules.team(day, pot) if rules.team else sent.get(pot)
            if team is None:
                teams += nobody
            else:
                teams += rules.team_cells([names[dwarf] for dwarf in rules.leaving_listed(team)], day.cells)
        cells = rules.row(Row([str(rules.day_number(day.number))], flags, teams, [str(rules.vault(day))]))
        line = ",".join(cells) if self._strict else CELL_BREAK.join(cells)
        line = line.rstrip(CELL_BREAK) if rules.row_end == "\n" else line
        if "\n" in line:
            line = "\n".join(filter(None, [part.rstrip(CELL_BREAK) for part in line.split("\n")]))
        return line and line + rules.row_end

    def ending(self, _last: DayState) -> str:
        return ""


class TranscriptPrinter:
    def __init__(self, config: Config, rules: Printing, *, strict: bool) -> None:
        key, wording = strict_key if strict else loose_key, transcript.wording_for(config)
        self._strict, self._lines = strict, _worded(wording, rules.reword, key)
        self._rules, self._names = rules, list(map(key, rules.names(list(config.dwarves))))
        self._names_back = list(map(key, (rules.names_back or rules.names)(list(config.dwarves))))
        self._member = key(rules.reword("member", wording.member)).format

    def day(self, day: DayState) -> str:
        text = self._printed(self._rules.of_a_day, day)
        return text if self._strict else text.replace("\n\n", "\n")

    def ending(self, last: DayState) -> str:
        text = self._printed(self._rules.of_the_end, last)
        return text if self._strict else text.replace("\n\n", "\n")

    def _printed(self, kinds: Lines, day: DayState, pot: PotIndex = 0, team: Team = (), coins: int = 0) -> str:
        rules, names, text = self._rules, self._names, ""
        for kind in kinds:
            line = self._lines.get(kind, "")
            match kind:
                case "work" | "checking" | "doing" | "end":
                    text += line
                case "day":
                    text += line.format(day=rules.day_number(day.number))
                case "vault":
                    text += line.format(vault=rules.vault(day))
                case "returned" | "assigned" | "waiting":
                    text += line.format(pot=rules.pot_number(kind, day, pot))
                case "collected":
                    listed = "".join([self._member(self._names_back[dwarf]) for dwarf in rules.returning_listed(team)])
                    text += line.format(team=rules.joined(listed), coins=rules.coins(day, pot, coins))
                case "assigning":
                    text += line.format(name=names[team[0]])
                case _:
                    text += "".join(
                        [self._printed(lines, day, *about) for lines, about in self._loop(kind, day, pot, team)]
                    )
        return text

    def _loop(self, kind: str, day: DayState, pot: PotIndex, team: Team) -> list[tuple[Lines, tuple[Any, ...]]]:
        rules = self._rules
        match kind:
            case "RETURNS" | "ITS_RETURN":
                return [(rules.of_a_return, each) for each in day.returns if kind == "RETURNS" or each[0] == pot]
            case "VISITS" | "ITS_VISIT":
                return [
                    (rules.of_a_departure if has_left else rules.of_a_wait, (its_pot, its_team))
                    for its_pot, its_team, has_left in rules.visits(day)
                    if kind == "VISITS" or its_pot == pot
                ]
            case "NAMES":
                return [(rules.of_a_name, (pot, (dwarf,))) for dwarf in rules.leaving_listed(team)]
            case "PASSED_OVER":
                asked = max(team) + 1 if len(team) == day.cells else len(self._names)
                return [(("waiting",), (pot,))] * (asked - len(team))
        return [(rules.of_a_pot, (each,)) for each in range(len(day.coins))]


@cache
def _worded(
    wording: transcript.Wording, reword: Callable[[str, str], str], key: Callable[[str], str]
) -> dict[str, str]:
    return {kind: key(reword(kind, line)) for kind, line in kinds_of_line(wording).items()}


def kinds_of_line(wording: transcript.Wording) -> dict[str, str]:
    day, work, checking = transcript.MORNING.splitlines(keepends=True)
    returned, *collected = wording.returned.splitlines(keepends=True)
    return {
        "day": day,
        "work": work,
        "checking": checking,
        "returned": returned,
        "collected": "".join(collected),
        "doing": transcript.NOON,
        "assigning": transcript.ASSIGNING,
        "assigned": wording.assigned,
        "waiting": wording.waiting,
        "vault": transcript.EVENING,
        "end": transcript.END,
    }
