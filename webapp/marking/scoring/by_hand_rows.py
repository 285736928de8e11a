"""Find whose a row of by_hand.csv is, after names have changed or a spreadsheet has rewritten them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from webapp.formats.words import list_names
from webapp.marking.intake.student_names import plain_form
from webapp.marking.scoring.by_hand_file import plain_text
from webapp.marking.scoring.class_list import Student

_NUMBER = re.compile(r"\d{1,40}(?:[.,]\d{1,40})?(?:[eE]\+?\d{1,2})?")
_GROUPED = re.compile(r"\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+")
_DIGITS_IN_EXCEL = 15


def whose_row(name: str, its_id: str, students: Sequence[Student]) -> Student:
    """Find the one student that a row's name and id stand for. Raises ValueError, which says why, if there is none."""
    if exact := [each for each in students if (plain_text(each.name), plain_text(each.id)) == (name, its_id)]:
        return _only_one(exact)
    named = [each for each in students if any(may_stand_for(name, known) for known, _ in _labels(each))]
    numbered = [each for each in students if any(may_stand_for(its_id, known) for _, known in _labels(each))]
    if both := [each for each in named if each in numbered]:
        own = [each for each in both if may_stand_for(name, each.name)]  # a group's members share their work's name
        return _only_one(own or both)
    if named and numbered:
        raise ValueError(f"The name is that of {_names(named)}, but the id is that of {_names(numbered)}.")
    if named and its_id and any(each.id for each in named):
        raise ValueError(f"The name is that of {_names(named)}, but the id is another.")
    if named:
        return _only_one([each for each in named if (name, "") in _labels(each)] or named)
    return _only_one([each for each in numbered if any(_is_same(its_id, known) for _, known in _labels(each))])


def may_stand_for(cell: str, text: str) -> bool:
    """Whether a spreadsheet may have saved a name or an id as this cell: with digits rounded off, or ? for a letter."""
    if not (cell and text):
        return False
    if _is_same(cell, text):
        return True
    if "?" in cell:
        return bool(re.fullmatch(re.escape(cell).replace(r"\?", r"[^ -~]"), text))
    if not (_NUMBER.fullmatch(cell) and _NUMBER.fullmatch(text)):
        return False
    shown, true = _value(cell), _value(text)
    digits = len(shown.as_tuple().digits) if "e" in cell.lower() else _DIGITS_IN_EXCEL
    return abs(shown - true) < Decimal(10) ** (shown.adjusted() + 1 - digits)


def _is_same(cell: str, text: str) -> bool:
    """Whether a cell has all of a name or an id, though perhaps in another letter case, or as 7.0 for 007."""
    if text.isdecimal() and _GROUPED.fullmatch(cell):
        cell = re.sub(r"\D", "", cell)
    if text.isdecimal() and (whole := re.fullmatch(r"'?(\d+)(?:[.,]0+)?", cell)):
        return whole[1].lstrip("0") == text.lstrip("0")
    return plain_form(cell) == plain_form(plain_text(text))


def _value(number: str) -> Decimal:
    """The value of a number that has a decimal point or comma."""
    return Decimal(number.replace(",", "."))


def _labels(student: Student) -> list[tuple[str, str]]:
    """List each name and id that the student has had: now, in the download, and in the gradebook."""
    return [(student.name, student.id), *((each.student, each.id) for each in (student.work, student.row) if each)]


def _only_one(students: Sequence[Student]) -> Student:
    """The only one of these students. Raises ValueError if there are none or several."""
    if not students:
        raise ValueError("It fits nobody in the class.")
    if len(students) > 1:
        raise ValueError(f"It fits each of {_names(students)}.")
    return students[0]


def _names(students: Sequence[Student]) -> str:
    """List students for a message, with their ids."""
    return list_names(f"{each.name} (id {each.id})" if each.id else each.name for each in students)
