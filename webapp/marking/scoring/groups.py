"""Who is in which group, as the teacher's groups.csv or Moodle's worksheet says."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from webapp.formats.bad_input import refusing
from webapp.formats.problems import Refusal, describe
from webapp.formats.words import printable
from webapp.marking.gradebooks.entering import Gradebook
from webapp.marking.gradebooks.rows import StudentRow, is_name_of, normalize, parse_id, read_table

GROUPS_FILE = "groups.csv"
# Our own headings, and those of Canvas's export of a group set.
_HEADINGS = ("group", "groupname"), ("student", "name"), ("id", "canvasuserid")


class Member(NamedTuple):
    """One student in a group."""

    name: str
    id: str
    row: StudentRow | None


class Groups:
    """The groups of a class. What groups.csv says of a group counts before what the gradebook says."""

    def __init__(self, folder: Path, book: Gradebook | None) -> None:
        """Read the groups. Raises BadInput if the marks folder has a groups.csv that can't be used."""
        self._members: dict[str, list[Member]] = defaultdict(list)
        if (path := folder / GROUPS_FILE).exists():
            with refusing(str(path)):
                self._read(path.read_bytes(), book)
        listed = set(map(normalize, self._members))
        for row in book.students if book else ():
            if row.group and normalize(row.group) not in listed:
                self._members[row.group].append(Member(row.student, row.id, row))

    def named(self, name: str) -> tuple[str, list[Member]] | None:
        """Find the one group that has this name in a download, and its members."""
        alike = [group for group in self._members if normalize(group) == normalize(name)]
        found = [name] if name in alike else alike
        return (found[0], self._members[found[0]]) if len(found) == 1 else None

    def _read(self, data: bytes, book: Gradebook | None) -> None:
        """Add the members that groups.csv lists. Lines without a group are skipped."""
        (header, *rows), _ = read_table(data)
        places = [next((at for at, cell in enumerate(header) if normalize(cell) in names), None) for names in _HEADINGS]
        if places[0] is None or places[1:] == [None, None]:
            raise Refusal.because("Expected the headings group,student,id, or Canvas’s export of a group set.")
        for row in rows:
            if any(map(str.strip, row[len(header) :])):
                raise Refusal.because(
                    f"The line {describe(','.join(row))} has too many cells. Put a name with a comma in quotes."
                )
            group, name, its_id = ["" if place is None else printable(" ".join(row[place].split())) for place in places]
            if group and (name or its_id):
                group = next((each for each in self._members if each.casefold() == group.casefold()), group)
                if (member := _find_member(name, parse_id(its_id), book)) not in self._members[group]:
                    self._members[group].append(member)


def _find_member(name: str, its_id: str, book: Gradebook | None) -> Member:
    """Find a member's row by their id, or else by their name. Raises a Refusal if the two disagree."""
    if not book:
        return Member(name or its_id, its_id, None)
    by_id = next((row for row in book.students if row.id == its_id), None)
    by_name = book.find_by_name(name)
    if by_id and by_name and by_name is not by_id and not is_name_of(by_id, name):
        raise Refusal.because(
            f"In the gradebook, the id {its_id} belongs to {describe(by_id.student)}, not to {describe(name)}."
        )
    row = by_id or book.find_by_name(its_id or name)
    return Member(row.student, row.id, row) if row else Member(name or its_id, its_id, None)
