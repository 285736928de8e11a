"""A class's folder of marks. Each student's record is stored at once, and the pages are made from the records."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from webapp.checking.gradebooks import Entered
from webapp.checking.marks import STATUSES, Scheme, Tested
from webapp.cli.files import BadInput, write_output
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold.checking.mistakes import MISTAKES
from webapp.simulations.gold.checking.patterns import ASPECT_WORDS
from webapp.templating import report_environment

FORMAT = 1
Stored = TypeVar("Stored", bound=BaseModel)


class Settings(BaseModel):
    """What a rerun takes over, unless it is given again."""

    format: int = FORMAT
    seed: int
    points: Decimal = Decimal(100)
    weights: str | None = None
    column: str | None = None
    entered: Entered = Entered()


class Record(BaseModel):
    student: str
    id: str
    work: str = ""  # a digest of what was handed in
    tests: str = ""  # and of the configs and options
    tested: Tested

    @property
    def stem(self) -> str:
        return stem_for(self.student, self.id)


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

    @property
    def comment(self) -> str:
        return " ".join([STATUSES[self.status], *(f"{MISTAKES[code].title}." for code in self.codes[:3])])


def stem_for(student: str, its_id: str) -> str:
    """A file's name that is safe anywhere, and differs for two students even where letter case doesn't count."""
    digest = hashlib.sha256((its_id or student).encode(errors="replace")).hexdigest()[:8]
    name = re.sub(r"[\W_]+", "-", student)[:40].strip("-")
    return f"{name or 'student'}-{digest}"


class MarksFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._records = path, path / "records"
        self.gradebook = self._records / "gradebook as given.csv"
        self._pages = report_environment()
        self._pages.globals.update(mistakes=MISTAKES, statuses=STATUSES, aspect_words=ASPECT_WORDS)
        if not self._records.exists() and any((path / name).exists() for name in ("index.html", "marks.csv")):
            raise BadInput(f"{path}: Its index.html or marks.csv would be overwritten. Give a new folder as --out.")

    def settings(self) -> Settings | None:
        settings = _read(self._records / "settings", Settings)
        if settings and settings.format > FORMAT:
            raise BadInput(f"{self.path}: A newer Gold Fetchers made these marks. Upgrade to add to them.")
        return settings

    def begin(self, settings: Settings) -> None:
        for folder in (self._records, self.path / "feedback"):
            folder.mkdir(parents=True, exist_ok=True)
        write_output([settings.model_dump_json().encode()], str(self._records / "settings"))

    def records(self) -> Iterator[Record]:
        return filter(None, (_read(path, Record) for path in sorted(self._records.glob("*.json"))))

    def store(self, record: Record) -> None:
        """In place of the student's earlier one, even if their name has changed."""
        path = self._records / f"{record.stem}.json"
        write_output([record.model_dump_json(exclude_defaults=True).encode()], str(path))
        for earlier in set(self._records.glob(f"*-{record.stem[-8:]}.json")) - {path}:
            earlier.unlink()
            (self.path / "feedback" / f"{earlier.stem}.html").unlink(missing_ok=True)

    def write_feedback(self, record: Record, scheme: Scheme, seed: int) -> Mark:
        tested, page = record.tested, f"feedback/{record.stem}.html"
        score = scheme.score(tested), scheme.extra_credit(tested)
        mark = Mark(record.student, record.id, *score, tested.status, tested.diagnosis_in_codes, tested.diagnosis, page)
        self._write(
            page, "marks/feedback.html", title=record.student, mark=mark, tested=tested, scheme=scheme, seed=seed
        )
        return mark

    def write_tables(self, marks: list[Mark], scheme: Scheme, seed: int) -> None:
        marks = sorted(marks, key=lambda mark: (mark.student.casefold(), mark.id))
        rows = [Mark._fields[:6], *(mark[:6] for mark in marks)]
        write_output(utf8_chunks(csv_lines(rows)), str(self.path / "marks.csv"))
        common = Counter(code for mark in marks for code in mark.codes).most_common()
        tally = Counter(mark.status for mark in marks).most_common()
        about = {"marks": marks, "common": common, "tally": tally, "scheme": scheme, "seed": seed}
        self._write("index.html", "marks/class.html", title="The class", **about)

    def _write(self, name: str, template: str, **values: Any) -> None:
        page = self._pages.get_template(template).render(values).encode(errors="replace")
        if not (path := self.path / name).exists() or path.read_bytes() != page:
            write_output([page], str(path))


def _read(path: Path, kind: type[Stored]) -> Stored | None:
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise BadInput(f"{path}: This record is damaged. Delete it, and grade that work again.") from None
