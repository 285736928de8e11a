"""A class's folder of marks. Each student's record is stored at once, and the pages are made from the records."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from webapp.cli.files import write_output
from webapp.exercises.gold.auditing.patterns import ASPECT_WORDS
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.formats.whole_files import DRAFTS
from webapp.marking.gradebooks import Entered
from webapp.marking.marks import STATUSES, Scheme, Tested
from webapp.templating import report_environment

FORMAT = 2  # 1 had no `options`, `left_out`, `seconds` or .unmarked files
UNMARKED = "unmarked"
_ANY_STEM = "*-" + "[0-9a-f]" * 8
Stored = TypeVar("Stored", bound=BaseModel)


class Work(BaseModel):
    """Whose work is tested, and how."""

    student: str
    id: str
    work: str = ""  # a digest of what was handed in
    tests: str = ""  # and of the configs and options
    seconds: float | None = None  # the time limit

    @property
    def key(self) -> str:
        return self.id or self.student

    @property
    def stem(self) -> str:
        return stem_for(self.student, self.id)


class Record(Work):
    tested: Tested


class TestOptions(BaseModel):
    flags: dict[str, str | bool | int | float] = {}  # those that the teacher has given
    configs: dict[str, str] = {}  # the text of each --config, by its name


class Settings(BaseModel):
    """What a rerun takes over."""

    format: int = FORMAT
    seed: int
    points: Decimal = Decimal(100)
    weights: str | None = None
    column: str | None = None
    entered: Entered = Entered()
    options: TestOptions | None = None
    left_out: list[str] = []  # the teacher's own files in a folder of submissions


class Mark(NamedTuple):
    """A row of the class's table. A record itself is too large to keep one for each student."""

    student: str
    id: str
    score: Decimal
    extra_credit: Decimal
    status: str
    diagnosis: str
    codes: list[str]
    page: str
    comment: str  # for the gradebook


def stem_for(student: str, its_id: str) -> str:
    """A file's name that is safe anywhere, and differs for two students even where letter case doesn't count."""
    digest = hashlib.sha256((its_id or student).encode(errors="replace")).hexdigest()[:8]
    name = re.sub(r"[\W_]+", "-", student)[:40].strip("-")
    return f"{name or 'student'}-{digest}"


@contextmanager
def opened(path: Path) -> Iterator["MarksFolder"]:
    """The folder, for this command alone. If it is new and nothing gets written, it is removed again."""
    new = [each for each in (path, *path.parents) if not each.exists()]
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
            for each in new:
                each.rmdir()


class MarksFolder:
    """Get one from `opened`. Each file is written whole, and only if it changes."""

    def __init__(self, path: Path) -> None:
        self.path, self._records, self._feedback = path, path / "records", path / "feedback"
        self.gradebook = self._records / "gradebook as given.csv"
        self._pages = report_environment()
        self._pages.globals.update(mistakes=MISTAKES, statuses=STATUSES, aspect_words=ASPECT_WORDS)
        if not self._records.exists() and any((path / name).exists() for name in ("index.html", "marks.csv")):
            raise BadInput(f"{path}: Its index.html or marks.csv would be overwritten. Give a new folder as --out.")
        self.settings = _read(self._records / "settings", Settings)
        if self.settings and self.settings.format > FORMAT:
            raise BadInput(f"{self.path}: A newer Gold Fetchers made these marks. Upgrade to add to them.")
        self.marked: dict[str, Work] = {}  # by key
        self._read_records()

    def unmarked(self) -> dict[str, Work]:
        """By key, the work that an earlier run set out to test, and did not."""
        noted = (_read(path, Work) for path in _files_in(self._records, f"{_ANY_STEM}.{UNMARKED}"))
        return {work.key: work for work in noted if work and self.marked.get(work.key) != work}

    def note_unmarked(self, unmarked: Iterable[Work]) -> None:
        """Keep a file for each of these, and no other. Then no interruption makes a student look absent."""
        files = {self._records / f"{work.stem}.{UNMARKED}": work for work in unmarked}
        for path, work in files.items():
            self.write(path, work.model_dump_json().encode())
        _remove_all_but(files, self._records, UNMARKED)

    def begin(self) -> None:
        """Make the folders, and remove what a killed run was writing."""
        for folder in (self.path, self._records, self._feedback):
            folder.mkdir(exist_ok=True)
            for draft in _files_in(folder, DRAFTS):
                draft.unlink()

    def remember(self, settings: Settings) -> None:
        self.settings = settings.model_copy(update={"format": FORMAT})
        self.settings.entered.marks = dict(sorted(settings.entered.marks.items()))  # the same bytes in any order
        self.write(self._records / "settings", self.settings.model_dump_json().encode())

    def record_of(self, key: str) -> Record | None:
        return _read(self._path_of(self.marked[key]), Record) if key in self.marked else None

    def store(self, record: Record) -> None:
        """Store it in place of the student's earlier record, even if their name has changed."""
        if (earlier := self.marked.get(record.key)) and earlier.stem != record.stem:
            self._path_of(earlier).replace(self._path_of(record))
            self.marked[record.key] = earlier.model_copy(update={"student": record.student, "id": record.id})
        self.write(self._path_of(record), record.model_dump_json(exclude_defaults=True).encode())
        self.marked[record.key] = _work_of(record)

    def _path_of(self, work: Work) -> Path:
        return self._records / f"{work.stem}.json"

    def _read_records(self) -> None:
        """Fill in `marked`. A record under another name, as an interruption or format 1 can leave, is moved."""
        misfiled = {}
        for path in _files_in(self._records, f"{_ANY_STEM}.json"):
            if record := _read(path, Record):
                if self._path_of(record).exists() and path.samefile(self._path_of(record)):
                    self.marked[record.key] = _work_of(record)
                else:
                    misfiled[path] = record
        for record in misfiled.values():
            if record.key not in self.marked:
                self.store(record)
        for path in misfiled.keys() - set(map(self._path_of, self.marked.values())):
            path.unlink()

    def write_feedback(self, record: Record, scheme: Scheme, seed: int) -> Mark:
        tested, page = record.tested, f"feedback/{record.stem}.html"
        score, extra_credit = scheme.score(tested), scheme.extra_credit(tested)
        comment = " ".join([tested.status_in_words, *(f"{MISTAKES[code].title}." for code in tested.diagnosis[:3])])
        found = tested.status, tested.diagnosis_in_codes, tested.diagnosis
        mark = Mark(record.student, record.id, score, extra_credit, *found, page, comment)
        self._write_page(
            page, "marks/feedback.html", title=record.student, mark=mark, tested=tested, scheme=scheme, seed=seed
        )
        return mark

    def write_tables(self, marks: list[Mark], unmarked: list[Work], scheme: Scheme, seed: int) -> None:
        """Write marks.csv and index.html, and remove the feedback pages that they no longer list."""
        marks, unmarked = sorted(marks, key=_by_name), sorted(unmarked, key=_by_name)
        rows: list[tuple[Any, ...]] = [mark[:6] for mark in marks]
        rows += [(work.student, work.id, "", "", UNMARKED, "") for work in unmarked]
        self.write(self.path / "marks.csv", b"".join(utf8_chunks(csv_lines([Mark._fields[:6], *rows]))))
        common = Counter(code for mark in marks for code in mark.codes).most_common()
        tally = Counter(mark.status for mark in marks).most_common()
        about = {"marks": marks, "unmarked": unmarked, "common": common, "tally": tally, "scheme": scheme, "seed": seed}
        self._write_page("index.html", "marks/class.html", title="The class", **about)
        _remove_all_but((Path(mark.page) for mark in marks), self._feedback, "html")

    def _write_page(self, name: str, template: str, **values: Any) -> None:
        self.write(self.path / name, self._pages.get_template(template).render(values).encode(errors="replace"))

    def write(self, path: Path, data: bytes) -> None:
        with refusing(str(path.parent)):
            if not path.exists() or path.read_bytes() != data:
                write_output([data], str(path))


def _by_name(row: Mark | Work) -> tuple[str, str, str]:
    return row.student.casefold(), row.id, row.student


def _work_of(record: Record) -> Work:
    return Work(**record.model_dump(exclude={"tested"}))


def _remove_all_but(kept: Iterable[Path], folder: Path, extension: str) -> None:
    """Remove the other students' files of that kind."""
    names = set(map(_plain_name, kept))
    for path in _files_in(folder, f"{_ANY_STEM}.{extension}"):
        if _plain_name(path) not in names:
            path.unlink()


def _plain_name(path: Path) -> str:
    """A file's name, whichever case and Unicode form its file system gives back."""
    return unicodedata.normalize("NFD", path.name).casefold()


def _files_in(folder: Path, pattern: str) -> list[Path]:
    """Unlike `glob`, this raises an error for a folder that can't be listed."""
    return sorted(path for path in folder.iterdir() if path.match(pattern)) if folder.exists() else []


def _read(path: Path, kind: type[Stored]) -> Stored | None:
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise BadInput(f"{path}: This record is damaged. Delete it, and grade that work again.") from None
