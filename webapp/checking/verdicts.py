"""The result of judging one output, and summaries of many results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel

from webapp.checking.mistakes import Catalogue
from webapp.formats.archives import File
from webapp.formats.kinds import NotAnOutput
from webapp.formats.problems import Refusal
from webapp.formats.words import printable, shorten

Verdict = Literal["match", "valid", "mismatch", "unreadable"]


class ExcerptRow(NamedTuple):
    """One part of a day's output, as expected and as found."""

    label: str
    expected: str
    actual: str
    differs: bool


class Excerpt(BaseModel, frozen=True):
    """One day of a wrong output, side by side with the expected one."""

    day: int
    rows: list[ExcerptRow]


class Result(BaseModel, frozen=True):
    """The verdict on one output, with its diagnosis and evidence. It is stored, so a new field needs a default."""

    file: str = ""
    student: str | None = None
    student_id: str = ""
    verdict: Verdict
    message: str
    format: str | None = None
    first_day: int | None = None  # the first day that differs from the expected output
    explanations: list[tuple[str, ...]] = []  # each is a set of mistakes' codes that gives exactly this output
    never_worked: list[str] | None = None
    notes: list[str] = []
    excerpts: list[Excerpt] = []
    headline: str = ""  # a sentence to show before the message
    lead: str = ""  # how sure the diagnosis is, if its mistakes explain single lines and not the whole output
    hints: dict[str, str] = {}  # by code, where they say more than the mistake's own
    patterns: list[str] = []  # what is true of the whole output, if no known mistake explains it
    fault_day: int | None = None  # the first day on which a rule is broken
    aspects: dict[str, bool | None] = {}  # whether each is right; None if the output doesn't show it
    doubts: list[str] = []  # the aspects that may be right, but that we can't read; a person must mark them
    own_run: dict[str, Any] | None = None  # the exercise's record of what the program did
    details: dict[str, Any] = {}  # anything else that the exercise has found
    belongs_to: str = ""  # the name of another exercise, if an unreadable file is meant for that one

    @property
    def passes(self) -> bool:
        """Whether the output is the expected one, or another that keeps every rule."""
        return self.verdict in ("match", "valid")

    @property
    def is_pair(self) -> bool:
        """Whether the diagnosis is several mistakes together, and not a choice of single ones."""
        return any(len(codes) > 1 for codes in self.explanations)

    @property
    def diagnosis(self) -> list[str]:
        """The codes of the mistakes to show: those that give the output together, or each that gives it alone."""
        return list(self.explanations[0]) if self.is_pair else [code for (code,) in self.explanations]

    @property
    def diagnosis_in_codes(self) -> str:
        """The codes of the diagnosis as one text, joined by "and" or by "or"."""
        return (" and " if self.is_pair else " or ").join(self.diagnosis)

    @property
    def has_diagnosis_lead(self) -> bool:
        """Whether to show `diagnosis_lead`. It is left out unless the output is wrong and the headline is not all."""
        return self.verdict == "mismatch" and bool(self.explanations or self.patterns or not self.headline)

    @property
    def diagnosis_lead(self) -> str:
        """The sentence that introduces the diagnosis, and says how sure it is."""
        if self.lead:
            return self.lead
        if self.diagnosis == ["crash"]:
            return "Nothing that it wrote before the crash is wrong."
        return self._how_the_mistakes_fit()

    def _how_the_mistakes_fit(self) -> str:
        """Say whether one mistake, several or none give this output."""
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
        """The headline followed by the message."""
        return f"{self.headline} {self.message}".strip()

    def findings(self, mistakes: Catalogue) -> list[tuple[str, str, str]]:
        """The code, the title and the hint of each mistake in the diagnosis."""
        return [(code, mistakes[code].title, self.hints.get(code, mistakes[code].hint)) for code in self.diagnosis]

    def as_json(self) -> dict[str, Any]:
        """The public fields of this result, as `check --json` prints them."""
        head = {"file": self.file, "verdict": self.verdict, "first_day": self.first_day, "diagnosis": self.diagnosis}
        more = self.model_dump(include={"format", "never_worked", "notes", "fault_day", "aspects", "patterns"})
        return head | {"pair": self.is_pair, "message": self.whole_message} | more | {"student": self.student}


class Judge(Protocol):
    """Judges outputs against one config. Get one from `Exercise.judge`."""

    aspects: Sequence[str]

    def judge(self, data: bytes) -> Result:
        """Judge the bytes of one output. Raises a Refusal if they can't be read as an output."""

    def together(self, results: list[Result]) -> list[Result]:
        """Revise one student's results by comparing them with each other. Files that are no outputs may be dropped."""


def check(judge: Judge, file: File) -> Result:
    """Read and judge one file. A file that can't be read as an output gets the verdict "unreadable"."""
    try:
        result = judge.judge(file.read())
    except Refusal as refusal:
        result = Result(verdict="unreadable", message=str(refusal), aspects=dict.fromkeys(judge.aspects))
        if isinstance(refusal, NotAnOutput):
            result = result.model_copy(update={"belongs_to": refusal.found.exercise})
    return result.model_copy(update={"file": shorten(printable(file.name), 1_000)})


def worst_verdict(results: Iterable[Result]) -> Verdict:
    """The worst verdict among a student's results."""
    return min((result.verdict for result in results), key=("mismatch", "unreadable", "valid", "match").index)


def common_mistakes(students: Iterable[Sequence[Result]]) -> list[tuple[str, int]]:
    """Count the students who made each mistake, and list its code with that count, the commonest first."""
    codes = (dict.fromkeys(code for result in results for code in result.diagnosis) for results in students)
    return Counter(code for each in codes for code in each).most_common()
