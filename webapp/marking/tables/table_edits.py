"""Plan the changes to a class's table: adding late work, and renaming or removing a row. Nothing is stored here."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from webapp.checking.records import Check, Edit, Identity, Row
from webapp.checking.verdicts import Result
from webapp.formats import values
from webapp.formats.archives import MAX_FILES
from webapp.formats.problems import Problem, Refusal, as_refusal
from webapp.formats.words import listing, shorten
from webapp.marking.intake.same_student import match_students
from webapp.marking.intake.student_names import name_in_path, personal_words

ADD, LEAVE_OUT = "add", "leave out"

_MAX_NAMES, _LONGEST_NAME = 5, 40  # in the description of a change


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

    Late work without an answer gets the default. Pieces that are given to one row, or to one new name, share a row.
    Raises a Refusal that lists each answer that is missing or can't be used.
    """
    existing = {str(row.number): row for row in check.rows}
    free_numbers = count(max((row.number for row in check.rows), default=-1) + 1)
    replaced: dict[int, Row] = {}
    added: dict[int, Row] = {}
    problems = []
    for proposal in proposals(check):
        late, answer = proposal.late, answers.get(proposal.late.number, proposal.default)
        rows = [*check.rows, *replaced.values(), *added.values()]
        try:
            if old := existing.get(answer.choice):
                row = replaced.get(old.number) or Row(number=old.number, who=old.who)
                replaced[row.number] = _with_work(row, late, rows)
            elif answer.choice == ADD:
                who = _new_student(proposal, answer.name, check.rows)
                row = _row_of(who, added.values()) or Row(number=next(free_numbers), who=_without_taken_id(who, rows))
                added[row.number] = _with_work(row, late, rows)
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
    changes = {"replaced": list(replaced.values()), "added": list(added.values())}
    done = ", and ".join(f"{verb} {_names(rows)}" for verb, rows in changes.items() if rows)
    return Edit(f"Late work {done}.", written=[*replaced.values(), *added.values()], adds_late_work=True)


def rename(check: Check, row: Row, name: str) -> Edit:
    """Make the edit that gives a row another student's name. Raises a Refusal if the name is empty or taken."""
    who = _named(row.who, name, [other for other in check.rows if other.number != row.number])
    renamed = row.model_copy(update={"who": who})
    return Edit(f"Renamed {_names([row])} to {_names([renamed])}.", written=[renamed])


def remove(row: Row) -> Edit:
    """Make the edit that takes a row out of the table."""
    return Edit(f"Removed {_names([row])}.", removed=[row.number])


def _new_student(proposal: Proposal, name: str, others: Sequence[Row]) -> Identity:
    """Make the identity for late work that gets a new row. Raises a Refusal if the name is empty or taken."""
    who = proposal.late.who.model_copy(update={"possible_names": None, "paths": []})
    if proposal.default == Answer(ADD, name):
        return who
    return _named(_without_taken_id(who, others), name, others)


def _row_of(who: Identity, rows: Iterable[Row]) -> Row | None:
    """Find the row with this student's name. Different ids mean different students."""
    namesakes = (row for row in rows if who.student is not None and row.who.student == who.student)
    return next((row for row in namesakes if not (row.who.id and who.id) or row.who.id == who.id), None)


def _with_work(row: Row, late: Row, rows: Sequence[Row]) -> Row:
    """Copy a row, and add the late work's results. A row without an id gets the late work's, if no other row has it."""
    who = row.who
    if late.who.id and late.who.id == (who.id or _without_taken_id(late.who, rows).id):
        who = who.model_copy(update={"id": late.who.id, "student": who.student or late.who.student})
    return Row(number=row.number, who=who, results=[*row.results, *late.results])


def _without_taken_id(who: Identity, rows: Sequence[Row]) -> Identity:
    """Copy an identity, without its id if one of these rows has that id already."""
    return who.model_copy(update={"id": ""}) if any(row.who.id == who.id for row in rows) else who


def _named(who: Identity, name: str, others: Sequence[Row]) -> Identity:
    """Copy an identity with a name that the teacher typed. Two rows may share a name only if both have ids."""
    with as_refusal():
        name = values.name(name, "the student’s name")
    if any(row.who.student == name and not (row.who.id and who.id) for row in others):
        raise Refusal.because(f"Another row has the name “{name}”. Type a different name.")
    return who.model_copy(update={"student": name})


def _names(rows: Sequence[Row]) -> str:
    """List the names of the first few rows in words."""
    return listing([f"“{shorten(row.who.name, _LONGEST_NAME)}”" for row in rows[:_MAX_NAMES]], len(rows))


def replace_result(row: Row, position: int, result: Result) -> Edit:
    """The change that puts a corrected result in the place of a row's result at this position."""
    results = list(row.results)
    results[position] = result.model_copy(update={"file": results[position].file})
    return Edit(f"Corrected figures of {row.who.name}.", written=[row.model_copy(update={"results": results})])
