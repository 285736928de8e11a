"""Plan the changes to a class's table: adding late work, and renaming or removing a row. Nothing is stored here."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from webapp.checking.records import Check, Edit, Identity, Row
from webapp.formats import values
from webapp.formats.archives import MAX_FILES
from webapp.formats.problems import Problem, Refusal, as_refusal
from webapp.formats.words import listing, shorten
from webapp.marking.same_student import match_students
from webapp.marking.student_names import name_in_path, personal_words

ADD, LEAVE_OUT = "add", "leave out"

_MOST_NAMES, _LONGEST_NAME = 5, 40  # in the description of a change


class Answer(NamedTuple):
    """What to do with one piece of late work."""

    choice: str  # ADD, LEAVE_OUT, the number of the row to replace, or "" if nobody has chosen
    name: str  # for the new row, if it is added


class Proposal(NamedTuple):
    """One piece of late work, and the rows of the table that it may replace."""

    late: Row
    is_sure: bool
    candidates: list[Row]

    @property
    def default(self) -> Answer:
        """The answer that we suggest. Its choice is empty if we can't tell whose the work is."""
        who = self.late.who
        name = name_in_path(who.location) if who.student is None else who.student
        if not self.is_sure:
            return Answer("", name if personal_words(name) else "")
        return Answer(str(self.candidates[0].number) if self.candidates else ADD, name)

    @property
    def makes_it_worse(self) -> bool:
        """Whether the first candidate's work passes, and the late work does not."""
        return any(row.passes for row in self.candidates[:1]) and not self.late.passes


def proposals(check: Check) -> list[Proposal]:
    """Match the late work with the table's rows. Late work that was never judged is left out."""
    matches = match_students([row.who for row in check.late_rows], [row.who for row in check.rows])
    return [
        Proposal(late, match.is_sure, [check.rows[position] for position in match.candidates])
        for late, match in zip(check.late_rows, matches, strict=True)
        if late.results
    ]


def add_late_work(check: Check, answers: Mapping[int, Answer]) -> Edit:
    """Make the edit that puts the late work into the table. `answers` are by the numbers of the late rows.

    Late work without an answer gets the default. Pieces that are given to the same row share it.
    Raises a Refusal that lists each answer that is missing or can't be used.
    """
    existing = {str(row.number): row for row in check.rows}
    free_numbers = count(max((row.number for row in check.rows), default=-1) + 1)
    replaced: dict[int, Row] = {}
    added: list[Row] = []
    problems = []
    for proposal in proposals(check):
        late, answer = proposal.late, answers.get(proposal.late.number, proposal.default)
        try:
            if old := existing.get(answer.choice):
                earlier = replaced[old.number].results if old.number in replaced else []
                who = _combined(old.who, late.who, check.rows)
                replaced[old.number] = Row(number=old.number, who=who, results=[*earlier, *late.results])
            elif answer.choice == ADD:
                who = _new_student(proposal, answer.name, [*check.rows, *added])
                added.append(Row(number=next(free_numbers), who=who, results=late.results))
            elif answer.choice != LEAVE_OUT:
                raise Refusal.because("Choose whose work this is, or leave it out.")
        except Refusal as refusal:
            problems.append(Problem(f"{shorten(late.who.location, 100)}: {refusal}"))
    if problems:
        raise Refusal(problems)
    if not replaced and not added:
        raise Refusal.because("All the late work is left out, so there is nothing to add. You can discard it.")
    if len(check.rows) + len(added) > MAX_FILES:
        raise Refusal.because(f"A table holds at most {MAX_FILES:,} files or students. Start a new one.")
    done = [f"{verb} {_names(rows)}" for verb, rows in (("replaced", [*replaced.values()]), ("added", added)) if rows]
    return Edit(f"Late work {', and '.join(done)}.", written=[*replaced.values(), *added], adds_late_work=True)


def rename(check: Check, row: Row, name: str) -> Edit:
    """Make the edit that gives a row another student's name. Raises a Refusal if the name is empty or taken."""
    who = _named(row.who, name, [other for other in check.rows if other.number != row.number])
    renamed = row.model_copy(update={"who": who})
    return Edit(f"Renamed {_names([row])} to {_names([renamed])}.", written=[renamed])


def remove(row: Row) -> Edit:
    """Make the edit that takes a row out of the table."""
    return Edit(f"Removed {_names([row])}.", removed=[row.number])


def _new_student(proposal: Proposal, name: str, others: Sequence[Row]) -> Identity:
    """The identity for late work that gets a new row under this name."""
    who = proposal.late.who.model_copy(update={"possible_names": None, "paths": []})
    if proposal.default == Answer(ADD, name):
        return who
    return _named(who.model_copy(update={"id": _id_if_free(who, others)}), name, others)


def _combined(old: Identity, late: Identity, rows: Sequence[Row]) -> Identity:
    """The identity for a row that late work replaces. The row keeps its name, and gains an id if it had none."""
    if not late.id or late.id != (old.id or _id_if_free(late, rows)):
        return old
    return old.model_copy(update={"id": late.id, "student": old.student or late.student})


def _id_if_free(who: Identity, rows: Sequence[Row]) -> str:
    """The student's id, or "" if one of these rows has that id already."""
    return "" if any(row.who.id == who.id for row in rows) else who.id


def _named(who: Identity, name: str, others: Sequence[Row]) -> Identity:
    """Copy an identity with a name that the teacher typed. Two rows may share a name only if both have ids."""
    with as_refusal():
        name = values.name(name, "the student’s name")
    if any(row.who.student == name and not (row.who.id and who.id) for row in others):
        raise Refusal.because(f"Another row has the name “{name}”. Type a different name.")
    return who.model_copy(update={"student": name})


def _names(rows: Sequence[Row]) -> str:
    """List the names of the first few rows in words."""
    return listing([f"“{shorten(row.who.name, _LONGEST_NAME)}”" for row in rows[:_MOST_NAMES]], len(rows))
