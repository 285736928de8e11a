"""Read Moodle's grading worksheet, whose headings are in the teacher's language."""

import re

from webapp.formats.problems import Refusal
from webapp.marking.gradebooks.rows import Layout, StudentRow, is_name_of, name_forms, normalize, parse_number

_GROUP_HEADINGS = {"group", "groupe", "gruppe", "gruppo", "grupo", "grupa", "grupp", "groep"}


def read_moodle(header: list[str], rows: list[list[str]]) -> Layout:
    """Find the students and the columns for our marks and comments. Raises a Refusal if this is no worksheet.

    If the headings are not in English, the maximum is the rightmost column that has the same number in every row.
    """
    ids = [re.fullmatch(r"(\D+)(\d+)", row[0].strip()) for row in rows]
    headings = list(map(normalize, header))
    shared = [place for place in range(2, len(headings)) if len({parse_number(row[place]) for row in rows}) == 1]
    maxima = [place for place in shared if parse_number(rows[0][place])]
    if not (ids and all(ids) and maxima):
        raise Refusal.because(
            "This is neither Canvas’s gradebook export (which begins Student,ID or LastName,FirstName,ID) nor "
            "Moodle’s grading worksheet for an assignment that is marked in points."
        )
    most = headings.index("maximumgrade") if "maximumgrade" in headings else maxima[-1]
    column = headings.index("grade") if "grade" in headings else most - 1
    comments = headings.index("feedbackcomments") if "feedbackcomments" in headings else None
    if not comments and "grade" not in headings and len(headings) > most + 4 and not all(row[-1] for row in rows):
        comments = len(headings) - 1
    group = next((place for place in range(column) if headings[place] in _GROUP_HEADINGS), None)
    status = next((place for place in range(column) if headings[place].startswith("stat")), None)
    known_by = [place for place in range(1, column) if place not in (group, status)]
    students = [
        StudentRow(
            student=row[1 if 1 in known_by else 0].strip(),  # anonymous marking hides the names
            id=found[2],
            cells=row,
            names=name_forms(row[place] for place in known_by),
            group=row[group].strip() if group else "",
            status=row[status] if status else "",
        )
        for row, found in zip(rows, ids, strict=True)
        if found
    ]
    return Layout(students, column, rows[0][most], comments)


def is_participant(row: StudentRow, name: str) -> bool:
    """Whether a folder with a row's id is that participant's, and not that of a group with the same id.

    Moodle may put a group's name before the participant's, and writes only “Participant” if marking is anonymous.
    """
    endings = [name[dash.end() :] for dash in re.finditer("-", name)]
    is_anonymous = normalize(name + row.id) == normalize(row.cells[0])
    return is_anonymous or any(is_name_of(row, each) for each in (name, *endings))
