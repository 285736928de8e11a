"""The verdict on one output, and on a class's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel

from webapp.checking.mistakes import Catalogue
from webapp.formats.archives import File
from webapp.formats.kinds import OfAnother
from webapp.formats.problems import Refusal
from webapp.formats.words import printable, shorten

Verdict = Literal["match", "valid", "mismatch", "unreadable"]


class Row(NamedTuple):
    """A part of a day, as expected and as found."""

    label: str
    expected: str
    actual: str
    differs: bool


class Excerpt(BaseModel, frozen=True):
    day: int
    rows: list[Row]


class Result(BaseModel, frozen=True):
    """It is stored with its run, so a new field needs a default."""

    file: str = ""
    student: str | None = None
    student_id: str = ""
    verdict: Verdict
    message: str
    format: str | None = None
    first_day: int | None = None
    explanations: list[tuple[str, ...]] = []  # mistakes alone or together, each of which gives this very output
    never_worked: list[str] | None = None
    notes: list[str] = []
    excerpts: list[Excerpt] = []
    headline: str = ""  # what is said before all else
    hints: dict[str, str] = {}  # by code, where they say more than the mistake's own
    patterns: list[str] = []  # what holds across an output that nothing explains
    fault_day: int | None = None
    aspects: dict[str, bool | None] = {}
    own_run: dict[str, Any] | None = None  # its simulation's record of what the program did
    details: dict[str, Any] = {}  # what else its simulation has found
    belongs_to: str = ""  # the simulation that an unreadable file is of, if it is another's

    @property
    def passes(self) -> bool:
        return self.verdict in ("match", "valid")

    @property
    def is_pair(self) -> bool:
        return any(len(codes) > 1 for codes in self.explanations)

    @property
    def diagnosis(self) -> list[str]:
        return list(self.explanations[0]) if self.is_pair else [code for (code,) in self.explanations]

    @property
    def diagnosis_in_codes(self) -> str:
        return (" and " if self.is_pair else " or ").join(self.diagnosis)

    @property
    def has_diagnosis_lead(self) -> bool:
        """A program that was stopped has only its headline."""
        return self.verdict == "mismatch" and bool(self.explanations or self.patterns or not self.headline)

    @property
    def diagnosis_lead(self) -> str:
        if self.diagnosis == ["crash"]:
            return "Nothing that it wrote before the crash is wrong."
        if self.is_pair:
            others = " Others do too, so try another test to be sure." if self.explanations[1:] else ""
            return f"These mistakes together give exactly this output.{others}"
        if self.explanations[1:]:
            return "Each of these mistakes gives exactly this output; this test can’t tell them apart."
        if self.explanations:
            return "This mistake gives exactly this output."
        holds = " This holds across all of it:" if self.patterns else ""
        return f"No known mistake, alone or with others, gives exactly this output.{holds}"

    @property
    def whole_message(self) -> str:
        return f"{self.headline} {self.message}".strip()

    def findings(self, mistakes: Catalogue) -> list[tuple[str, str, str]]:
        """The code, the title and the hint of each mistake in the diagnosis."""
        return [(code, mistakes[code].title, self.hints.get(code, mistakes[code].hint)) for code in self.diagnosis]

    def as_json(self) -> dict[str, Any]:
        head = {"file": self.file, "verdict": self.verdict, "first_day": self.first_day, "diagnosis": self.diagnosis}
        more = self.model_dump(include={"format", "never_worked", "notes", "fault_day", "aspects", "patterns"})
        return head | {"pair": self.is_pair, "message": self.whole_message} | more | {"student": self.student}


class Judge(Protocol):
    """Judges outputs against one config. Get one from `Exercise.judge`."""

    aspects: Sequence[str]

    def judge(self, data: bytes) -> Result:
        """The verdict on one output. Raises a Refusal if it can't be read as one."""

    def together(self, results: list[Result]) -> list[Result]:
        """What one student's outputs say about each other. It may leave out a student's files that are no outputs."""


def check(judge: Judge, file: File) -> Result:
    try:
        result = judge.judge(file.read())
    except Refusal as refusal:
        result = Result(verdict="unreadable", message=str(refusal), aspects=dict.fromkeys(judge.aspects))
        if isinstance(refusal, OfAnother):
            result = result.model_copy(update={"belongs_to": refusal.found.assignment})
    return result.model_copy(update={"file": shorten(printable(file.name), 1_000)})


def worst_verdict(results: Iterable[Result]) -> Verdict:
    """What a student counts as."""
    return min((result.verdict for result in results), key=("mismatch", "unreadable", "valid", "match").index)


def common_mistakes(students: Iterable[Sequence[Result]]) -> list[tuple[str, int]]:
    """Each mistake with the number of students whose outputs it is diagnosed in, the commonest first."""
    codes = (dict.fromkeys(code for result in results for code in result.diagnosis) for results in students)
    return Counter(code for each in codes for code in each).most_common()
