"""A check as it is kept: a table with a row for each student, and the changes that were made to it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from webapp.checking.verdicts import Result


class Identity(BaseModel, frozen=True):
    """All that we know about whose work something is. Without a `student`, only its `location` identifies it."""

    student: str | None = None
    id: str = ""  # the course system's id for the student
    location: str = ""  # the path of the work in its download
    # These are set if `student` is only a guess from the folders around the work.
    possible_names: list[str] | None = None  # those folders' names that may be a person's
    paths: list[str] = []  # of the first few files in the work

    @property
    def name(self) -> str:
        """The student's name, or else the location of the work."""
        return self.student or self.location


class Row(BaseModel, frozen=True):
    """One student's work in a check, or one loose file. It has no results until it has been judged."""

    number: int  # gives the rows their order, and stays the same when a row is renamed or replaced
    who: Identity
    results: list[Result] = []

    @property
    def passes(self) -> bool:
        """Whether the row has been judged, and all its outputs pass."""
        return bool(self.results) and all(result.passes for result in self.results)


class Edit(NamedTuple):
    """A change to a class's table that has not been stored yet."""

    description: str
    written: Sequence[Row] = ()  # each replaces the row with its number, or is added
    removed: Sequence[int] = ()  # the numbers of rows
    adds_late_work: bool = False


class TableChange(NamedTuple):
    """A stored change to a class's table. It can be undone."""

    revision: int
    description: str


@dataclass(frozen=True, slots=True)
class Check:
    """The check that a run keeps: of one person's outputs, or of a class's."""

    revision: int
    options: dict[str, Any]  # what was chosen in the form; each exercise's check page has a model for it
    is_class: bool
    has_students: bool  # or else the first upload was only loose files
    rows: list[Row]
    late_rows: list[Row]  # late work that is not in the table yet
    last_change: TableChange | None
    changed_rows: Collection[int]  # the numbers of the rows that the last change wrote


def with_student(results: Iterable[Result], student: str | None, student_id: str) -> list[Result]:
    """Copy the results, with this student named in each."""
    return [result.model_copy(update={"student": student, "student_id": student_id}) for result in results]
