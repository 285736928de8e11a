"""Read Canvas's gradebook export, and choose the column for our marks."""

import re
from decimal import Decimal
from typing import NamedTuple

from webapp.formats.problems import Refusal, describe
from webapp.formats.words import listing
from webapp.marking.gradebooks.rows import Layout, StudentRow, name_forms, normalize, parse_id, parse_number

NEW_COLUMN = "Gold Fetchers"
_ASSIGNMENT = re.compile(r"(?P<title>.*)\s\((?P<id>\d+)\)", re.DOTALL)
_NOT_A_MARK = {"", "ex", "na"}


class ColumnClues(NamedTuple):
    """All that tells which column is the assignment's."""

    named: str | None  # by the teacher
    earlier: str  # the heading of the column that we filled in before
    title: str  # the assignment's
    title_pattern: str  # the exercise's


def is_canvas(header: list[str]) -> bool:
    """Whether these are the headings of Canvas's export."""
    headings = list(map(normalize, header))
    return headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]


def read_canvas(header: list[str], rows: list[list[str]], clues: ColumnClues, points: Decimal) -> Layout:
    """Find the students and the column for our marks. If no column is certain, one for `points` is added."""
    headings = list(map(normalize, header))
    id_at, logins = headings.index("id"), [place for place, name in enumerate(headings) if name.startswith("sis")]
    students = []
    for row in rows:
        if its_id := parse_id(row[id_at]):
            name = ", ".join(filter(None, map(str.strip, row[:id_at])))
            students.append(StudentRow(name, its_id, row, name_forms([name, *(row[place] for place in logins)])))
    maxima = next((row for row in rows if "pointspossible" in normalize("".join(row[:id_at]))), None)
    column = _choose_column(header, students, clues)
    if column is None:
        column = len(header)
        for row in (header, *rows):
            row.insert(column, NEW_COLUMN if row is header else str(points) if row is maxima else "")
    maximum = maxima[column].strip() if maxima else ""
    if maximum and parse_number(maximum) is None:
        raise Refusal.because(f"The Points Possible of {describe(header[column])} is no number: {describe(maximum)}.")
    return Layout(students, column, maximum)


def is_same_column(earlier: str, heading: str) -> bool:
    """Whether a column is the one that had an `earlier` heading. It may be renamed, or have got an id from Canvas."""
    before, now = _ASSIGNMENT.fullmatch(earlier), _ASSIGNMENT.fullmatch(heading)
    return before["id"] == now["id"] if before and now else earlier == _title_in(heading)


def _choose_column(header: list[str], students: list[StudentRow], clues: ColumnClues) -> int | None:
    """Find the column that is certainly the assignment's, or None. Raises a Refusal if a named one isn't there."""
    headings = {
        place: name
        for place, name in enumerate(map(str.strip, header))
        if _ASSIGNMENT.fullmatch(name) or name == NEW_COLUMN
    }

    def headed(title: str) -> list[int]:
        return [
            place for place, name in headings.items() if normalize(title) in map(normalize, [name, _title_in(name)])
        ]

    if clues.named:
        if len(named := headed(clues.named)) != 1:
            others = listing(list(headings.values())) or "none"
            raise Refusal.because(f"No one column is headed {describe(clues.named)}. It has {others}.")
        return named[0]
    if len(as_before := [place for place, name in headings.items() if is_same_column(clues.earlier, name)]) == 1:
        return as_before[0]
    likely = (clues.title and headed(clues.title)) or _only_the_exercises(headings, clues.title_pattern)
    if len(likely) == 1 and all(normalize(each.cells[likely[0]]) in _NOT_A_MARK for each in students):
        return likely[0]
    return None


def _only_the_exercises(headings: dict[int, str], title_pattern: str) -> list[int]:
    """List the columns whose titles mention the exercise. Empty if one says more, as “Project 3 quiz” does."""
    pattern = re.compile(title_pattern, re.IGNORECASE)
    titles = {
        place: _title_in(name) for place, name in headings.items() if title_pattern and pattern.search(_title_in(name))
    }
    return [] if any(normalize(pattern.sub("", title)) for title in titles.values()) else list(titles)


def _title_in(heading: str) -> str:
    """A column's heading without the assignment's id."""
    return found["title"] if (found := _ASSIGNMENT.fullmatch(heading)) else heading
