"""The verdict on one output, and on a class's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from webapp.formats.spreadsheet import text_cell
from webapp.simulations.gold.checking.layout import Row

Verdict = Literal["match", "valid", "mismatch", "unreadable"]


class Excerpt(BaseModel, frozen=True):
    day: int
    rows: list[Row]


class Result(BaseModel, frozen=True):
    """It is stored with its run, so a new field needs a default."""

    file: str
    verdict: Verdict
    message: str
    format: str | None = None
    first_day: int | None = None
    explanations: list[tuple[str, ...]] = []  # single mistakes or pairs, each of which gives this very output
    never_worked: list[str] | None = None
    notes: list[str] = []
    excerpts: list[Excerpt] = []

    @property
    def passes(self) -> bool:
        return self.verdict in ("match", "valid")

    @property
    def is_pair(self) -> bool:
        return any(len(codes) == 2 for codes in self.explanations)

    @property
    def diagnosis(self) -> list[str]:
        return list(self.explanations[0]) if self.is_pair else [code for (code,) in self.explanations]

    @property
    def diagnosis_lead(self) -> str:
        if self.is_pair:
            others = " Other pairs do too, so try a test pack to be sure." if self.explanations[1:] else ""
            return f"These two mistakes together give exactly this output.{others}"
        if self.explanations[1:]:
            return "Each of these mistakes gives exactly this output; this config can’t tell them apart."
        if self.explanations:
            return "This mistake gives exactly this output."
        return "No known mistake, alone or with another, gives exactly this output."

    def as_json(self) -> dict[str, Any]:
        head = {"file": self.file, "verdict": self.verdict, "first_day": self.first_day, "diagnosis": self.diagnosis}
        return head | {"pair": self.is_pair} | self.model_dump(include={"message", "format", "never_worked", "notes"})


def common_mistakes(results: Sequence[Result]) -> list[tuple[str, int]]:
    """Each mistake with the number of outputs that it is diagnosed in, the commonest first."""
    return Counter(code for result in results for code in result.diagnosis).most_common()


def csv_lines(results: Sequence[Result], unchecked: Sequence[str] = ()) -> Iterator[str]:
    yield "file,verdict,first_day,diagnosis,message\n"
    for result in results:
        day = "" if result.first_day is None else result.first_day
        diagnosis = (" and " if result.is_pair else " or ").join(result.diagnosis)
        yield f"{text_cell(result.file)},{result.verdict},{day},{diagnosis},{text_cell(result.message)}\n"
    for name in unchecked:
        yield f"{text_cell(name)},unchecked,,,The check has not come to this file.\n"
