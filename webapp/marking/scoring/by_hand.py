"""The teacher's part of the marks: read what by_hand.csv says, and add new students and lateness to it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, RootModel, ValidationError

from webapp.checking.marks_table import FIRST_COLUMNS, LAST_COLUMNS, Marks, heading_key
from webapp.formats import values
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.problems import Problem, Refusal, describe, expected
from webapp.formats.whole_files import write_whole
from webapp.formats.words import list_names, listing
from webapp.marking.marks_folder import MarksFolder
from webapp.marking.scoring.by_hand_file import Table
from webapp.marking.scoring.by_hand_rows import may_stand_for, whose_row
from webapp.marking.scoring.class_list import Student
from webapp.marking.scoring.scheme import round_mark

FILE_NAME = "by_hand.csv"
_WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods", ".numbers"
_MAX_DAYS = 999
Label = tuple[str, str]  # a student's name and id


class Entry(NamedTuple):
    """What one student's row says. An empty cell is None, or is left out of `points`."""

    points: Mapping[str, Decimal] = {}  # for each item that is marked by hand
    days_late: int | None = None
    adjust: Decimal | None = None
    mark: Decimal | None = None
    reason: str = ""
    is_for_earlier_work: bool = False  # whether new work has come since the teacher last changed the row

    def decision(self) -> str:
        """What the teacher has decided about the work, as text to compare. It is empty if they have given no points."""
        if self.points or self.adjust or self.mark is not None:
            return " ".join(map(str, [*self.points.values(), self.adjust, self.mark, self.reason]))
        return ""

    def filled_columns(self) -> list[str]:
        """The headings of the cells that hold a figure."""
        return [*self.points, *(name for name in ("days_late", "adjust", "mark") if getattr(self, name) is not None)]


class _Seen(BaseModel):
    """What the last run knew of one student."""

    work: str = ""  # the hash of their work
    decision: str = ""
    decided_on: str = ""  # the hash of the work that the decision was about
    our_days: int | None = None  # the days_late that we filled in; any other figure is the teacher's
    out_of: dict[str, Decimal] = {}  # the most that is allowed in each column where the teacher had typed a figure


_Memory = RootModel[dict[str, _Seen]]


class Sheet:
    """The by_hand.csv of a marks folder, as it is on disk now."""

    def __init__(self, folder: MarksFolder, marks: Marks, students: Sequence[Student]) -> None:
        """Read the file, if there is one. Raises BadInput that lists each row whose meaning is not certain."""
        self._folder, self._marks, self._students, self._path = folder, marks, students, folder.path / FILE_NAME
        self._rows: dict[Label, int] = {}
        self._entries: dict[int, Entry] = {}
        self._limits = {**marks.by_hand, "days_late": Decimal(_MAX_DAYS), "adjust": marks.points, "mark": marks.points}
        self._memory_path = folder.records / "by hand"
        self._earlier = _read_memory(self._memory_path)
        self._warnings: list[str] = []
        self._warned: dict[str, list[str]] = defaultdict(list)  # the names of those whom each warning is about
        with refusing(str(self._path)):
            self._check_for_workbooks()
            data = self._path.read_bytes() if self._path.exists() else b""
            self._table = Table(data, [*FIRST_COLUMNS, *marks.by_hand, *LAST_COLUMNS])
            self._check_for_lost_columns()
            self._read_rows()

    def _check_for_workbooks(self) -> None:
        """Raise BadInput if the teacher last saved the sheet in a spreadsheet's own format. Warn of an older one."""
        for path in (path for path in map(self._path.with_suffix, _WORKBOOKS) if path.exists()):
            if not self._path.exists() or path.stat().st_mtime > self._path.stat().st_mtime:
                raise BadInput(
                    f"{path}: It is newer than {FILE_NAME}, and only that file is read. "
                    f"Save it as CSV under the name {FILE_NAME}, or move it out of the folder."
                )
            self._warnings.append(f"{path.name} is not read. Only {FILE_NAME} counts.")

    def _check_for_lost_columns(self) -> None:
        """Raise a Refusal if a column that held the teacher's figures has been renamed or deleted."""
        were_filled = {heading_key(name) for seen in self._earlier.values() for name in seen.out_of}
        if lost := [f"“{name}”" for name in self._table.added_columns if heading_key(name) in were_filled]:
            raise Refusal.because(
                f"No column is headed {listing(lost)} now, but you had typed figures there. Put each heading back. "
                "To take your figures back, leave its cells empty."
            )

    def _read_rows(self) -> None:
        """Read each row, and find its student. A row with nothing filled in can't be wrong, and is never refused."""
        problems = []
        for number in self._table.row_numbers():
            name, its_id = (self._table.get(number, column) for column in FIRST_COLUMNS)
            try:
                self._entries[number] = self._read_entry(number)
                self._assign(number, name, its_id)
            except ValueError as error:
                problems.append(Problem(f"Row {number} ({describe(name or its_id)}): {error}"))
        if problems:
            raise Refusal(problems)

    def _assign(self, number: int, name: str, its_id: str) -> None:
        """Note whose a row is. Raises ValueError if it is filled in, and is nobody's or is somebody's second."""
        is_filled = self._entries[number] != Entry()
        try:
            student = whose_row(name, its_id, self._students)
        except ValueError as error:
            if is_filled:
                raise ValueError(f"{error} Correct the name and the id, or delete the row.") from None
            if name or its_id:
                self._warnings.append(f"row {number} of {FILE_NAME} ({describe(name)}) is not used. {error}")
            return
        first = self._rows.setdefault((student.name, student.id), number)
        if first != number:
            if is_filled and self._entries[first] != Entry():
                raise ValueError(f"Row {first} is for {student.name} too. Keep one of them.")
            self._rows[student.name, student.id], empty = (number, first) if is_filled else (first, number)
            self._warnings.append(f"{student.name} has two rows in {FILE_NAME}. Row {empty} is empty, and is not used.")

    def _read_entry(self, number: int) -> Entry:
        """Read the cells of a row. Raises ValueError for the first bad one."""
        points = {
            column: _read_points(cell, column, -most if column == "adjust" else Decimal(0), most)
            for column, most in self._limits.items()
            if column != "days_late" and (cell := self._table.get(number, column))
        }
        adjust, mark = points.pop("adjust", None), points.pop("mark", None)
        days, reason = self._table.get(number, "days_late"), self._table.get(number, "reason")
        if re.fullmatch(r"#[^\W\d]+[?!]|Err:\d+", reason):
            raise ValueError(
                f"The spreadsheet took the reason for a formula, and saved {reason}. Start it with a word."
            )
        days_late = values.whole_number(days, "days_late", 0, _MAX_DAYS) if days else None
        return Entry(points, days_late, adjust, mark, reason)

    def update(self, show: Callable[[str], None]) -> dict[Label, Entry]:
        """Give each student a row, with their present name and lateness, and save the file. Returns their entries."""
        entries = {}
        memory: dict[str, _Seen] = {}
        for student in self._students:
            keys = [f"row {student.row.id}"] if student.row else []
            if student.work:
                keys.append(f"member {student.id} {student.name}" if student.is_member else f"work {student.work.key}")
            seen = next((self._earlier[key] for key in keys if key in self._earlier), None)
            entries[student.name, student.id], now = self._update_row(student, seen)
            memory |= dict.fromkeys(keys, now)
        self._save()
        self._folder.write(self._memory_path, _Memory(memory).model_dump_json(exclude_defaults=True).encode())
        if self._table.added_columns:
            show(f"Added to {self._path}: {listing(self._table.added_columns)}.")
        for warning in self._warnings:
            show(f"Warning: {warning}")
        for warning, names in self._warned.items():
            show(f"Warning for {list_names(names)}: {warning}")
        return entries

    def _update_row(self, student: Student, seen: _Seen | None) -> tuple[Entry, _Seen]:
        """Bring one student's row up to date. Returns their entry, and what the next run must know."""
        table, work = self._table, student.work.work if student.work else ""
        if seen and seen.decision and (student.name, student.id) not in self._rows:
            self._warnings.append(f"the row that you filled in for {student.name} has gone from {FILE_NAME}.")
        number = self._rows.get((student.name, student.id)) or table.add_row()
        entry, seen = self._entries.get(number, Entry()), seen or _Seen(work=work)
        for column, text in zip(FIRST_COLUMNS, (student.name, student.id), strict=True):
            if text:  # a rounded id is no reason to write the file, which the spreadsheet may still have open
                table.is_changed |= not may_stand_for(table.get(number, column), text)
                table.put(number, column, text)
        our_days = None
        if entry.days_late in (None, seen.our_days):
            our_days = min(student.days_late or 0, _MAX_DAYS) or None
            if our_days and seen.our_days and entry.days_late is None:
                self._warned["Their empty days_late is filled in again. To excuse them, type 0."].append(student.name)
            table.is_changed |= our_days != entry.days_late
            table.put(number, "days_late", str(our_days or ""))
            entry = entry._replace(days_late=our_days)
        decision = entry.decision()
        decided_on = seen.decided_on if decision and decision == seen.decision else seen.work
        entry = entry._replace(is_for_earlier_work=bool(decision) and decided_on != work)
        for warning in self._what_changed(entry, seen):
            self._warned[warning].append(student.name)
        now = _Seen(work=work, decision=decision, decided_on=decided_on if decision else "", our_days=our_days)
        typed = entry._replace(days_late=None) if our_days else entry
        now.out_of = {name: self._limits[name] for name in typed.filled_columns()}
        return entry, now

    def _what_changed(self, entry: Entry, seen: _Seen) -> Iterator[str]:
        """Say what has changed since the teacher filled in a row, so that its figures may no longer be right."""
        if entry.is_for_earlier_work:
            yield f"New work came after you filled in their row of {FILE_NAME}. Check your figures: they still count."
        items = {heading_key(name): most for name, most in self._limits.items()}
        for name, before in seen.out_of.items():
            if (most := items.get(heading_key(name))) is None:
                yield f"The assignment no longer has “{name}”, so your points in that column don’t count."
            elif most != before:
                yield (
                    f"“{name}” was out of {round_mark(before)}, and is now out of {round_mark(most)}. "
                    f"Your points are not scaled, so check them in {FILE_NAME}."
                )

    def _save(self) -> None:
        """Write the file if something had to change in it."""
        if self._table.is_changed:
            with refusing(str(self._path)):
                try:
                    write_whole(self._path, [self._table.as_bytes()])
                except PermissionError:
                    raise BadInput(
                        f"{self._path}: It can’t be written. If Excel has it open, save and close it. Then run "
                        f"grade again; no test results are lost."
                    ) from None


def _read_memory(path: Path) -> dict[str, _Seen]:
    """Read what the last run knew of each student. Raises BadInput if the file is damaged."""
    try:
        return _Memory.model_validate_json(path.read_bytes()).root if path.exists() else {}
    except ValidationError:
        raise BadInput(f"{path}: This record is damaged. Delete it, and run grade again.") from None


def _read_points(cell: str, column: str, low: Decimal, high: Decimal) -> Decimal:
    """Read a cell as points, with a decimal point or comma. Raises ValueError if they are unclear or out of range."""
    text = re.sub(r"^([+-])\s+", r"\1", re.sub("[−–]", "-", cell)).replace(",", ".")
    if "%" in text:
        raise ValueError(expected(f"{column} in points, not in percent", cell))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", text) and low <= Decimal(text) * 1000 <= high:
        raise ValueError(expected(f"{column} without a separator for thousands, and with at most two decimals", cell))
    if not (re.fullmatch(r"[+-]?(?:\d{1,9}\.?\d*|\.\d+)(?:[eE][+-]?\d\d?)?", text) and low <= Decimal(text) <= high):
        raise ValueError(expected(f"{column} (a number from {round_mark(low)} to {round_mark(high)})", cell))
    return round_mark(Decimal(text)) + 0  # adding 0 turns -0 into 0
