"""The folder that holds a class's marks. It stores each student's record at once, so a rerun can go on from there."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.generated import GeneratedFolder
from webapp.formats.whole_files import DRAFTS, write_whole
from webapp.marking.gradebooks.entering import EnteredMarks, export_hash
from webapp.marking.intake.submissions import Submission, key_for
from webapp.marking.testing.options import Options
from webapp.marking.testing.results import ProgramResult

# Format 2 had no `formula`, groups, lateness or by_hand.csv. 1 had no `options`, `left_out`, `seconds` or .unmarked.
FORMAT = 3
UNMARKED = "unmarked"
_ANY_STEM = "*-" + "[0-9a-f]" * 8
_HOW_HANDED_IN = "group", "is_late", "handed_in_at", "upload"
Stored = TypeVar("Stored", bound=BaseModel)


class Work(BaseModel):
    """Identifies one student's work, and the tests that it is marked with."""

    student: str
    id: str
    work: str = ""  # a hash of the files that were handed in
    tests: str = ""  # a hash of the configs and options
    seconds: float | None = None  # the time limit
    shares_id: bool = False  # this and the next four are as in `Submission`
    group: str = ""
    is_late: bool = False
    handed_in_at: str = ""
    upload: int = 0
    older_worksheet: str = ""  # a hash of the gradebook that the folder had when this replaced other work

    @staticmethod
    def of(submission: Submission, tests: str, seconds: float) -> "Work":
        """Describe a submission, but for the hash of its files."""
        facts = {name: getattr(submission, name) for name in ("id", "shares_id", *_HOW_HANDED_IN)}
        return Work(student=submission.student or "", tests=tests, seconds=seconds, **facts)

    @property
    def key(self) -> str:
        """What identifies the student in the folder."""
        return key_for(self.student, self.id, shares_id=self.shares_id)

    @property
    def file_stem(self) -> str:
        """The name of the student's files, without an extension. It is safe and unique on any file system."""
        digest = hashlib.sha256(self.key.encode(errors="replace")).hexdigest()[:8]
        name = re.sub(r"[\W_]+", "-", self.student)[:40].strip("-")
        return f"{name or 'student'}-{digest}"

    def is_newer_than(self, other: "Work | Submission") -> bool:
        """Whether the course system shows that this was handed in after the other work."""
        with suppress(ValueError, TypeError):  # one has no time stamp, or only one has a time zone
            return datetime.fromisoformat(self.handed_in_at) > datetime.fromisoformat(other.handed_in_at)
        return self.upload > other.upload > 0


class Record(Work):
    """One student's work, with the result of testing it."""

    tested: ProgramResult

    def without_result(self) -> Work:
        """Copy this record without its large test result."""
        return Work(**self.model_dump(exclude={"tested"}))


class FolderSettings(BaseModel):
    """The settings that a marks folder remembers for the next run of `grade`."""

    format: int = FORMAT
    seed: int
    points: Decimal = Decimal(100)
    weights: str | None = None
    column: str | None = None
    entered: EnteredMarks = EnteredMarks()
    options: Options | None = None
    formula: int = 1  # which formula gives the marks; a folder keeps its own, as its marks may be published
    left_out: list[str] = []  # the teacher's own files in a folder of submissions


@contextmanager
def open_marks_folder(path: Path) -> Iterator["MarksFolder"]:
    """Open or create a marks folder, and lock it against other commands. A new one that stays empty is removed."""
    new_folders = [each for each in (path, *path.parents) if not each.exists()]
    lock = FileLock(path / ".goldfetchers.lock", blocking=False)
    with refusing(str(path)):
        path.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise BadInput(f"{path}: Another grade is writing to this folder. Wait until it ends.") from None
    try:
        with refusing(str(path)):
            folder = MarksFolder(path)
        yield folder
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()  # while we hold it; filelock notices a lock whose file has gone
        lock.release()
        with suppress(OSError):
            for each in new_folders:
                each.rmdir()


class MarksFolder:
    """Reads and writes the files of a marks folder. Get one from `open_marks_folder`."""

    def __init__(self, path: Path) -> None:
        self.path, self.records, self.feedback = path, path / "records", path / "feedback"
        self.review = path / "review"
        self.gradebook = self.records / "gradebook as given.csv"
        if not self.records.exists() and any((path / name).exists() for name in ("index.html", "marks.csv")):
            raise BadInput(f"{path}: Its index.html or marks.csv would be overwritten. Give a new folder as --out.")
        self.settings = _read_json(self.records / "settings", FolderSettings)
        if self.settings and self.settings.format > FORMAT:
            raise BadInput(f"{self.path}: A newer Gold Fetchers made these marks. Upgrade to add to them.")
        self.marked: dict[str, Work] = {}  # by `Work.key`
        self.generated = GeneratedFolder(path, "records/generated")  # the files that people may edit by mistake
        self._remove_drafts()
        self._index_records()

    def read_unmarked(self) -> dict[str, Work]:
        """Read the work that an earlier run set out to test but did not finish, by `Work.key`."""
        noted = (_read_json(path, Work) for path in _list_files(self.records, f"{_ANY_STEM}.{UNMARKED}"))
        return {work.key: work for work in noted if work and self.marked.get(work.key) != work}

    def gradebook_hash(self) -> str:
        """Hash the folder's copy of the gradebook. Empty if it has none."""
        with refusing(str(self.gradebook)):
            return export_hash(self.gradebook.read_bytes()) if self.gradebook.exists() else ""

    def store_unmarked(self, unmarked: Iterable[Work]) -> None:
        """Replace the stored list of work that is still to be tested, so that an interruption loses no student."""
        files = {self.records / f"{work.file_stem}.{UNMARKED}": work for work in unmarked}
        for path, work in files.items():
            self.write(path, work.model_dump_json().encode())
        remove_other_students_files(self.records, UNMARKED, kept=files)

    def make_subfolders(self) -> None:
        """Make the folders for the records and the feedback pages, if they are missing."""
        for folder in (self.records, self.feedback):
            folder.mkdir(exist_ok=True)

    def store_settings(self, settings: FolderSettings) -> None:
        """Store the settings for the next run, in the present format."""
        self.settings = settings.model_copy(update={"format": FORMAT})
        self.settings.entered.marks = dict(sorted(settings.entered.marks.items()))  # the same bytes in any order
        self.write(self.records / "settings", self.settings.model_dump_json().encode())

    def read_record(self, key: str) -> Record | None:
        """Read the record of the student with this `Work.key`. None if they have not been marked."""
        return _read_json(self._record_path(self.marked[key]), Record) if key in self.marked else None

    def store(self, record: Record) -> None:
        """Store a record in place of the student's earlier one, even if their name has changed."""
        if (earlier := self.marked.get(record.key)) and earlier.file_stem != record.file_stem:
            self._record_path(earlier).replace(self._record_path(record))
            self.marked[record.key] = earlier.model_copy(update={"student": record.student, "id": record.id})
        self.write(self._record_path(record), record.model_dump_json(exclude_defaults=True).encode())
        self.marked[record.key] = record.without_result()

    def update_hand_in(self, record: Record, work: Work) -> None:
        """Store how the same files were handed in this time, if that differs from what their record says."""
        updated = record.model_copy(update={name: getattr(work, name) for name in _HOW_HANDED_IN})
        if updated != record:
            self.store(updated)

    def write(self, path: Path, data: bytes) -> None:
        """Write a file so that it appears whole or not at all. A file that has these bytes already is left alone."""
        with refusing(str(path.parent)):
            if self.records not in path.parents:
                self.generated.replace(path, data)
            elif not path.exists() or path.read_bytes() != data:
                write_whole(path, [data])

    def _record_path(self, work: Work) -> Path:
        """The path of the file that stores this student's record."""
        return self.records / f"{work.file_stem}.json"

    def _remove_drafts(self) -> None:
        """Remove the half-written files of a run that was killed."""
        for folder in (self.path, self.records, self.feedback, self.review):
            for draft in _list_files(folder, DRAFTS):
                draft.unlink()

    def _index_records(self) -> None:
        """Fill in `marked` from the stored records, and rename any record whose file has another student's name.

        An interruption can leave such a file, and so could format 1.
        """
        misfiled = {}
        for path in _list_files(self.records, f"{_ANY_STEM}.json"):
            if record := _read_json(path, Record):
                if self._record_path(record).exists() and path.samefile(self._record_path(record)):
                    self.marked[record.key] = record.without_result()
                else:
                    misfiled[path] = record
        for record in misfiled.values():
            if record.key not in self.marked:
                self.store(record)
        for path in misfiled.keys() - set(map(self._record_path, self.marked.values())):
            path.unlink()


def remove_other_students_files(folder: Path, extension: str, kept: Iterable[Path]) -> None:
    """Remove the students' files in a folder that have this extension, except for those that are to be `kept`."""
    names = set(map(_comparable_name, kept))
    for path in _list_files(folder, f"{_ANY_STEM}.{extension}"):
        if _comparable_name(path) not in names:
            path.unlink()


def _comparable_name(path: Path) -> str:
    """A file's name without differences of letter case or Unicode form, which some file systems change."""
    return unicodedata.normalize("NFD", path.name).casefold()


def _list_files(folder: Path, pattern: str) -> list[Path]:
    """List the files in a folder that match a pattern. Unlike `glob`, this raises an error if it can't be read."""
    return sorted(path for path in folder.iterdir() if path.match(pattern)) if folder.exists() else []


def _read_json(path: Path, model: type[Stored]) -> Stored | None:
    """Read a stored model from a JSON file. Returns None if there is no file, and raises BadInput if it is damaged."""
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise BadInput(f"{path}: This record is damaged. Delete it, and grade that work again.") from None
