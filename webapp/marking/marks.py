"""What came of testing one program, and its mark."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from pydantic import BaseModel

from webapp.checking.verdicts import Result
from webapp.formats.problems import Refusal, expected
from webapp.formats.words import listing

EXTRA_CREDIT = Decimal("0.1")

STATUSES = {
    "pass": "Every config passes.",
    "fail": "Its output is wrong.",
    "crash": "It crashes.",
    "missing": "There is no program.",
    "unreadable": "What was handed in can’t be opened.",
    "no-main": "There is nothing to start.",
    "ambiguous": "There are several programs.",
    "no-compile": "It doesn’t compile.",
    "no-output": "It writes neither the report nor the transcript.",
    "ignores-config": "It writes the same for every config. Read the file that the first argument names.",
    "pasted": "It prints output that was pasted into it, and doesn’t work the days out.",
    "timeout": "It was still running at the time limit. Look for a loop whose test never changes.",
    "too-much-output": "It went on writing until it was stopped. Look at the test that ends your loop of days.",
    "out-of-memory": "It ran out of memory. Look for a loop that adds to a list or a string and never stops.",
    "folder-full": "It went on filling its folder until it was stopped.",
    "too-many-processes": "It went on starting processes until it was stopped.",
    "left-processes": "It left processes running when it ended.",
    "waits-for-input": "It waits for someone to type. Take the names of its files from the arguments instead.",
    "outside-folder": "It uses a file outside its own folder. Take the names of its files from the arguments.",
}


class Case(BaseModel, frozen=True):
    """One config, and how the program did on it. Its result's `file` names the config."""

    config: str
    status: str
    result: Result
    meaning: str = ""  # of the config's numbers, where it is shown as evidence

    @property
    def passes(self) -> bool:
        return self.status == "pass"

    def holds(self, aspect: str) -> bool:
        return self.passes or bool(self.result.aspects.get(aspect))

    def as_json(self) -> dict[str, Any]:
        return self.result.as_json() | {"status": self.status, "config": self.config}


class Summary(Result, frozen=True):
    """What is wrong with a program over all its configs. Each explanation fits all of them, the passing ones too."""

    @property
    def has_diagnosis_lead(self) -> bool:
        return bool(self.explanations or not self.headline)

    @property
    def diagnosis_lead(self) -> str:
        if self.diagnosis == ["crash"]:
            return "Nothing that it wrote before the crash is wrong."
        if self.is_pair:
            others = " Others do too, so the configs leave some doubt." if self.explanations[1:] else ""
            return f"These mistakes together fit every config.{others}"
        if self.explanations[1:]:
            return "Each of these mistakes fits every config; the configs can’t tell them apart."
        if self.explanations:
            return "This mistake fits every config."
        return "No known mistake, alone or with others, fits every config."


class Tested(BaseModel, frozen=True):
    """It is kept in a class's folder of marks, so a new field needs a default."""

    status: str
    detail: str = ""  # such as the compiler's errors
    command: str = ""
    cases: list[Case] = []
    smallest: Case | None = None
    has_extra_credit: bool = False
    summary: Summary | None = None
    only: str = ""  # the part that was checked, if it is not the whole assignment

    @property
    def passes(self) -> bool:
        return self.status == "pass"

    @property
    def status_in_words(self) -> str:
        if self.only and self.passes:
            return f"Only {self.only} was checked, which is not the whole assignment."
        return STATUSES[self.status]

    @property
    def found(self) -> Result | None:
        """What is wrong with the program. An older record has no summary, so its smallest config speaks."""
        return self.summary or (self.smallest.result if self.smallest else None)

    @property
    def has_only_a_clue(self) -> bool:
        """Whether nothing fits every config, but there is something to say about the smallest."""
        if not (self.summary and self.smallest) or self.summary.explanations:
            return False
        return bool(self.smallest.result.explanations or self.smallest.result.patterns)

    @property
    def diagnosis(self) -> list[str]:
        return self.found.diagnosis if self.found else []

    @property
    def diagnosis_in_codes(self) -> str:
        return self.found.diagnosis_in_codes if self.found else ""

    def holds(self, aspect: str) -> bool:
        return bool(self.cases) and all(case.holds(aspect) for case in self.cases)

    def as_json(self) -> dict[str, Any]:
        smallest = self.smallest and {"config": self.smallest.config, "result": self.smallest.result.as_json()}
        return {
            "verdict": "pass" if self.passes else "fail",
            "status": self.status,
            "message": f"{self.status_in_words}\n{self.detail}".strip(),
            "stage": "teams" if self.only else "files",
            "diagnosis": self.diagnosis,
            "pair": bool(self.found and self.found.is_pair),
            "summary": self.found.whole_message if self.found else "",
            "command": self.command,
            "configs": [case.as_json() for case in self.cases],
            "smallest": smallest,
        }


def likeliest_explanations(cases: Sequence[Case]) -> list[tuple[str, ...]]:
    """Those that fit the most configs. One config may not tell two mistakes apart, where another does."""
    fits = Counter(codes for case in cases for codes in case.result.explanations)
    return [codes for codes, times in fits.items() if times == max(fits.values())]


class Scheme(NamedTuple):
    points: Decimal
    weights: Mapping[str, Decimal]  # by aspect

    def worth(self, *aspects: str) -> Decimal:
        return rounded(self.points * sum(map(self.weights.__getitem__, aspects)) / sum(self.weights.values()))

    def score(self, tested: Tested) -> Decimal:
        return self.worth(*filter(tested.holds, self.weights))

    def extra_credit(self, tested: Tested) -> Decimal:
        return rounded(self.points * EXTRA_CREDIT * tested.has_extra_credit)


def rounded(mark: Decimal) -> Decimal:
    """To two decimals at most, so that 100 prints as 100."""
    return Decimal(f"{mark.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}")


def read_weights(text: str | None, aspects: Sequence[str]) -> dict[str, Decimal]:
    """A number for each aspect in turn, or some as aspect=number, with 1 for the others."""
    weights, items = dict.fromkeys(aspects, Decimal(1)), re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", text or ""))
    if items and not any("=" in item for item in items):
        if len(items) != len(aspects):
            raise Refusal.because(f"Expected a weight each for {listing(aspects)}, found {len(items)}.")
        items = [f"{aspect}={item}" for aspect, item in zip(aspects, items, strict=True)]
    for item in items:
        aspect, _, weight = item.lower().partition("=")
        if aspect not in aspects or not re.fullmatch(r"\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}", weight):
            raise Refusal.because(expected(f"a weight such as rest=2, for one of {listing(aspects)}", item))
        weights[aspect] = Decimal(weight)
    if not any(weights.values()):
        raise Refusal.because("At least one weight must be more than 0.")
    return weights
