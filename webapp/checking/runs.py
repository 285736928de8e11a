"""The records of testing a program: how it is called, what it did, and the result for each case."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from webapp.checking.crashes import Crash, without_trace
from webapp.checking.verdicts import Result

Case = TypeVar("Case", bound=BaseModel)
"""One input that a program is run on, in the form of its exercise's settings. Users call it a config."""

_BYTES_JUDGED_OF_ENDLESS_OUTPUT = 200_000
_OUTSIDE_FOLDER_ERROR = re.compile(
    rb"Read-only file system"
    rb"|(?:FileNotFound|NoSuchFile|AccessDenied|Permission)\w+: .{0,60}?(?<![\w.])(?:/|\.\./|[A-Z]:\\)"
)
# Ways to read the keyboard, each with the errors that follow when there is no input.
_ERRORS_WITHOUT_INPUT = {
    r"System\.in\b|\binput\(|sys\.stdin": (
        rb"EOFError|NoSuchElementException|NullPointerException.{0,300}\s+at (?:java\.base/)?java\.io\.File"
    ),
    r"\bIO\.readln\b": (  # it returns null
        rb"Cannot parse null string"
        rb'|NullPointerException(?:: Cannot invoke "String\.|.{0,300}\s+at java\.base/java\.(?:io|nio|util\.Objects))'
    ),
}


class Call(NamedTuple):
    """What a program is given when it is run on one case."""

    arguments: Mapping[str, str]  # in order; each is under the name that stands for it in --run, such as {config}
    files: Mapping[str, str] = {}  # the text of each file to put in the program's folder, by its name
    output_file: str = ""  # the file that it should write; without this file, what it prints is judged
    right_output_size: int = 0  # in bytes; a large right output raises the limit on writing
    stdin: str = ""  # the text on its standard input

    @property
    def input_text(self) -> str:
        """The input as a student sees it in the feedback: the files and `stdin`, or else the arguments."""
        return "".join([*self.files.values(), self.stdin]) or " ".join(self.arguments.values())


class RightOutput(NamedTuple):
    """What a right program writes or prints for one case, as the kit hands it out."""

    file_name: str  # how its file's name ends in the kit, such as "report.csv"
    text: str
    is_printed: bool = True  # or else it belongs in the output file
    # Where the wording is free, the kit's runners look for these in their order, and don't compare the text.
    # Each is a sentence's subject, such as "the cash after quarter 2", and a pattern that Java and Python read alike.
    facts: Sequence[tuple[str, str]] = ()


class Outputs(NamedTuple):
    """The two outputs of an exercise's programs. Each is named as its judge names it in `Result.format`."""

    written: str = ""  # it belongs in the output file
    printed: str = ""
    aspect: str = ""  # what a program loses if a required output is missing or wrong

    @property
    def names(self) -> list[str]:
        """The names of the outputs, the written one first. Empty if the exercise names none."""
        return [name for name in (self.written, self.printed) if name]


class Outcome(NamedTuple):
    """What a program did when it was run once."""

    limit_exceeded: str  # such as "timeout"; empty if it kept within the limits
    error_kind: str  # such as "crash"; it counts against the program only if the output is wrong
    written: bytes | None  # its output file, if it made one
    printed: bytes
    errors: bytes
    other_files: list[str]  # the names of up to three files that it made
    judges_printed: bool = False  # whether what it printed is judged, even if it made its output file

    @property
    def error_text(self) -> str:
        """The start of what the program wrote to standard error, as text."""
        return self.errors[:20_000].decode(errors="replace")

    def find_crash(self) -> Crash | None:
        """Read the stack trace in the program's error messages. None if there is no trace."""
        return without_trace(self.error_text, self.error_text.split("\n"))[0]

    def output_to_judge(self) -> bytes:
        """Choose what is judged: the output file, or else what was printed. After a crash, the trace is added."""
        was_cut_short = self.limit_exceeded or self.error_kind  # then a file may be empty because it was never closed
        written = None if self.judges_printed else self.written
        data = self.printed if written is None or (was_cut_short and not written) else written
        if self.limit_exceeded:
            return data[:_BYTES_JUDGED_OF_ENDLESS_OUTPUT] if self.limit_exceeded == "too-much-output" else data
        has_crashed = self.find_crash() and (self.error_kind or not data.strip())
        return data + self.error_text.encode() if has_crashed else data


def classify_errors(errors: bytes, printed: bytes, source_matches: Callable[[str], bool], *, has_failed: bool) -> str:
    """Name the kind of failure that a program's error messages show, such as "crash". Empty if there is none."""
    errors += printed[-2_000:]
    if re.search(rb"OutOfMemoryError|MemoryError", errors):
        return "out-of-memory"
    if _OUTSIDE_FOLDER_ERROR.search(errors[:20_000]):
        return "outside-folder"
    if any(source_matches(way) and re.search(error, errors) for way, error in _ERRORS_WITHOUT_INPUT.items()):
        return "waits-for-input"
    return "crash" if has_failed else ""


class JudgedRun(NamedTuple, Generic[Case]):
    """One run of a program. Its `result` is about the output alone, even if the program crashed or was stopped."""

    case: Case
    outcome: Outcome
    result: Result


class CaseResult(BaseModel, frozen=True):
    """How a program did on one case. It is stored in marks folders, so a new field needs a default."""

    config: str  # the program's input, as text
    status: str
    result: Result  # its `file` is the name of the case
    meaning: str = ""  # explains the input, where it is shown as evidence
    aspect_of_missing_output: str = ""  # the aspect that is lost because a required output is missing

    @property
    def passes(self) -> bool:
        """Whether the program wrote a right output for this case, within the limits."""
        return self.status == "pass"

    def is_right_in(self, aspect: str) -> bool:
        """Whether the output shows that the program gets this aspect right."""
        return self.passes or bool(self.result.aspects.get(aspect))

    @property
    def doubts(self) -> list[str]:
        """The aspects that we can't read in the output. A run that crashed or was stopped leaves no such doubt."""
        return self.result.doubts if self.status in ("fail", "unclear") else []

    def as_json(self) -> dict[str, Any]:
        """This result as an entry of "configs" in the output of `test --json`."""
        return self.result.as_json() | {"status": self.status, "config": self.config}


class ProgramSummary(Result, frozen=True):
    """What is wrong with a program over all its cases. Each explanation fits all of them, the passing ones too."""

    @property
    def has_diagnosis_lead(self) -> bool:
        """Whether to show `diagnosis_lead`. It is left out where a headline says all that we know."""
        return bool(self.explanations or not self.headline)

    def _how_the_mistakes_fit(self) -> str:
        """Say whether one mistake, several or none fit every config."""
        if self.is_pair:
            others = " Others do too, so the configs leave some doubt." if self.explanations[1:] else ""
            return f"These mistakes together fit every config.{others}"
        if self.explanations[1:]:
            return "Each of these mistakes fits every config; the configs can’t tell them apart."
        if self.explanations:
            return "This mistake fits every config."
        return "No known mistake, alone or with others, fits every config."
