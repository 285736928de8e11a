"""The result of testing one program, and the status of each of its runs."""

from typing import Any

from pydantic import BaseModel

from webapp.checking.exercise import RunnableExercise
from webapp.checking.fault_lines import LineSearch
from webapp.checking.runs import CaseResult, Outcome, ProgramSummary
from webapp.checking.verdicts import Result
from webapp.formats.words import listing, printable, shorten

UNCLEAR = "unclear"
STATUSES = {
    "pass": "Every config passes.",
    "fail": "Its output is wrong.",
    UNCLEAR: "We can’t tell from its output whether some parts are right. A person must mark those.",
    "crash": "It crashes.",
    "missing": "There is no program.",
    "unreadable": "What was handed in can’t be opened.",
    "no-main": "There is nothing to start.",
    "ambiguous": "There are several programs.",
    "no-compile": "It doesn’t compile.",
    "no-output": "It writes no output that we can read.",
    "missing-output": "It lacks an output that the assignment asks for.",
    "missing-files": "The program passes, but a file that the assignment asks for is missing.",
    "ignores-config": "It writes the same for every config. Use the arguments that it is given.",
    "pasted": "It prints output that was pasted into it.",
    "starter": "It is still the starter.",
    "timeout": "It was still running at the time limit. Look for a loop whose test never changes.",
    "too-much-output": "It went on writing until it was stopped. Look at the test that ends your main loop.",
    "out-of-memory": "It ran out of memory. Look for a loop that adds to a list or a string and never stops.",
    "folder-full": "It went on filling its folder until it was stopped.",
    "too-many-processes": "It went on starting processes until it was stopped.",
    "left-processes": "It left processes running when it ended.",
    "waits-for-input": "It waits for someone to type. Take the names of its files from the arguments instead.",
    "outside-folder": "It uses a file outside its own folder. Take the names of its files from the arguments.",
}
NO_WORK_OF_ITS_OWN = {  # the statuses that earn nothing, each as the subject of a sentence
    "starter": "The starter",
    "pasted": "Pasted output",
    "ignores-config": "A program that writes the same for every config",
}
NOTHING_TO_RUN = "missing", "no-main", "ambiguous", "unreadable"


def status_messages(exercise: RunnableExercise[Any]) -> dict[str, str]:
    """The sentence for each status, in the exercise's own words where it has any."""
    return {**STATUSES, **exercise.status_messages}


class ProgramResult(BaseModel, frozen=True):
    """How a program did on all its cases. It is stored in marks folders, so a new field needs a default."""

    status: str
    detail: str = ""  # such as the compiler's errors
    command: str = ""
    cases: list[CaseResult] = []
    smallest: CaseResult | None = None  # the failing case that is shown as evidence
    has_extra_credit: bool = False
    summary: ProgramSummary | None = None
    only: str = ""  # the part that was checked, if it is not the whole assignment
    warnings: list[str] = []  # about the work as a whole, such as that a file or an output is missing
    cases_not_run: int = 0  # after time-outs
    line_search: LineSearch | None = None  # None if the line at fault was not searched for
    broken_rules: dict[str, list[str]] = {}  # see `Examiner.broken_rules`

    @property
    def passes(self) -> bool:
        """Whether the program passed every case."""
        return self.status == "pass"

    @property
    def has_timed_out(self) -> bool:
        """Whether the program ran out of time on any case."""
        return any(case.status == "timeout" for case in self.cases)

    def describe_status(self, exercise: RunnableExercise[Any]) -> str:
        """Say what the status means, in a sentence for the student."""
        if self.only and self.passes:
            return f"Only {self.only} was checked, which is not the whole assignment."
        return status_messages(exercise)[self.status]

    @property
    def main_result(self) -> Result | None:
        """The result that says what is wrong: the summary or, in an older record, that of the smallest case."""
        return self.summary or (self.smallest.result if self.smallest else None)

    @property
    def has_only_a_clue(self) -> bool:
        """Whether no mistake fits every case, but there is something to say about the smallest failing one."""
        if not (self.summary and self.smallest) or self.summary.explanations:
            return False
        return bool(self.smallest.result.explanations or self.smallest.result.patterns)

    @property
    def diagnosis(self) -> list[str]:
        """The codes of the mistakes that were found."""
        return self.main_result.diagnosis if self.main_result else []

    @property
    def diagnosis_in_codes(self) -> str:
        """The codes of the mistakes as one text, joined by "and" or by "or"."""
        return self.main_result.diagnosis_in_codes if self.main_result else ""

    def is_right_in(self, aspect: str) -> bool:
        """Whether the program ran, and got this aspect right in every case."""
        return bool(self.cases) and all(case.is_right_in(aspect) for case in self.cases)

    @property
    def doubts(self) -> list[str]:
        """The aspects that earn no points only because we can't read them in some case."""
        doubted = dict.fromkeys(aspect for case in self.cases for aspect in case.doubts)
        return [it for it in doubted if all(case.is_right_in(it) or it in case.doubts for case in self.cases)]

    def as_json(self, exercise: RunnableExercise[Any]) -> dict[str, Any]:
        """This result as `test --json` prints it."""
        smallest = self.smallest and {"config": self.smallest.config, "result": self.smallest.result.as_json()}
        return {
            "verdict": "pass" if self.passes else "fail",
            "status": self.status,
            "message": f"{self.describe_status(exercise)}\n{self.detail}".strip(),
            "stage": exercise.stages[0 if self.only else -1] if exercise.stages else None,
            "diagnosis": self.diagnosis,
            "pair": bool(self.main_result and self.main_result.is_pair),
            "summary": self.main_result.whole_message if self.main_result else "",
            "warnings": self.warnings,
            "command": self.command,
            "configs": [case.as_json() for case in self.cases],
            "smallest": smallest,
        }


def status_of_run(outcome: Outcome, result: Result) -> str:
    """Choose the status of one run, such as "pass" or "crash", from how it ended and the verdict on its output."""
    if outcome.limit_exceeded or result.passes:
        return outcome.limit_exceeded or "pass"
    if outcome.error_kind not in ("", "crash") or "crashed" in result.headline:
        return outcome.error_kind or "crash"
    if result.verdict == "unreadable":
        return outcome.error_kind or (UNCLEAR if result.doubts else "no-output" if outcome.written is None else "fail")
    return "fail"


def add_how_it_ended(result: Result, outcome: Outcome, status: str, status_message: str, output_file: str) -> Result:
    """Reword the result of a run that crashed, was stopped or wrote nothing, so that it says this first."""
    changes = {}
    if result.verdict == "unreadable":
        sentences = [result.message if (outcome.written or outcome.printed).strip() else "It wrote nothing."]
        if status == "no-output" and outcome.other_files and output_file:
            sentences.append(f"It made {listing(outcome.other_files)}, but was asked for {output_file}.")
        if errors := " ".join(outcome.errors[:1_000].decode(errors="replace").split()):
            sentences.append(f"It said: {shorten(errors, 300)}")
        changes["message"] = printable(" ".join(sentences))
    elif result.passes:
        changes |= {"verdict": "mismatch", "message": "Its output was right by then."}
    if status != "crash" or not result.headline:
        changes["headline"] = f"{status_message} {result.headline}" if "crashed" in result.headline else status_message
    return result.model_copy(update=changes)
