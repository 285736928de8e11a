"""The interface that each exercise fills in. The commands and the check pages know an exercise only through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from webapp.checking.examiner import Examiner
from webapp.checking.mistakes import Catalogue
from webapp.checking.runs import Call, Outputs, RightOutput
from webapp.checking.verdicts import Judge, Result
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.resources import TEMPLATES

_PLAIN_STARTERS = "java/Main.java", "python/main.py"

Settings = TypeVar("Settings", bound=BaseModel)
Flags = Mapping[str, str | bool | int | float]

Countdown = Callable[[float], Callable[[], float]]
"""A clock, as an exercise has none of its own. It takes seconds, and returns a function that gives the seconds left."""


class Exercise(ABC, Generic[Settings]):
    """A programming task whose outputs can be checked.

    Its settings hold all that one output is judged against, such as the config. They are a frozen model that can be
    stored as JSON, so a job can compute a check later.
    """

    name: str
    settings_type: type[Settings]
    mistakes: Catalogue
    aspects: Mapping[str, str] = {}  # the parts of an output that earn marks, each with its description
    public_details: Sequence[str] = ()  # the keys of `Result.details` that JSON shows; tables show the first
    figure_title = "Day"  # the heading of the column that holds `figure`

    @abstractmethod
    def judge(self, settings: Settings, countdown: Countdown) -> Judge:
        """Make a judge for outputs with these settings. Use one for a whole class, as it remembers its searches."""

    def evidence(self, result: Result) -> Iterable[str]:
        """Extra lines for a terminal that show where an output is wrong."""
        return ()

    def figure(self, result: Result) -> int | None:
        """The one number that a table shows for a result, such as the first wrong day."""
        return result.details.get(self.public_details[0]) if self.public_details else result.first_day

    def as_json(self, result: Result) -> dict[str, Any]:
        """A result as `--json` prints it. Public details take the place of the keys about days."""
        whole = result.as_json()
        if not self.public_details:
            return whole
        details = {key: result.details.get(key) for key in self.public_details}
        common = {key: whole[key] for key in ("diagnosis", "pair", "message", "patterns", "notes", "student")}
        aspects = {"aspects": whole["aspects"]} if self.aspects else {}
        return {"file": result.file, "verdict": result.verdict} | details | common | aspects

    def table_rows(self, results: Sequence[Result], unchecked: Sequence[str] = ()) -> Iterator[Sequence[str | int]]:
        """The rows of a spreadsheet of verdicts: a header, one row for each result, and one for each unchecked file."""
        yield "file", "verdict", next(iter(self.public_details), "first_day"), "diagnosis", "message", "student"
        for result in results:
            figure = self.figure(result)
            cells = "" if figure is None else figure, result.diagnosis_in_codes, result.whole_message
            yield result.file, result.verdict, *cells, result.student or ""
        yield from ((name, "unchecked", "", "", "The check has not come to this file.", "") for name in unchecked)


class RunnableExercise(Exercise[Settings]):
    """An exercise whose programs `test` and `grade` can run. Each case that they are run on is a `Settings`.

    A subclass needs `aspects`, `cases` and `call`. The other members have defaults.
    """

    stages: Sequence[str] = ()  # what --stage calls the first part and the whole, if the assignment has a first part
    outputs = Outputs()  # name them if a program both writes a file and prints, so an assignment can require each
    aspects_have_own_cases = False  # if so, one that is wrong on two cases counts as a rule that is left out
    status_messages: Mapping[str, str] = {}  # its own sentences, in place of those in `marking.results.STATUSES`
    extra_credit_task = ""  # what a program does to earn the extra credit, as a sentence without its full stop
    title_pattern = ""  # a regular expression for the titles that a gradebook may give to the assignment
    title = ""  # of a handout whose assignment has no title
    example_file_names: Mapping[str, str] = {}  # how the names of a call's files end in the kit, if not as in the call

    @abstractmethod
    def cases(self, seed: int) -> Mapping[str, Settings]:
        """Make the cases that a program is run on, by their names. The same seed must give the same cases."""

    @abstractmethod
    def call(self, case: Settings) -> Call:
        """Say which arguments and files a program gets for this case."""

    def smaller(self, case: Settings) -> Iterable[Settings]:
        """Yield simpler forms of a case, the simplest first. They are tried when a program fails on this one."""
        return ()

    def size(self, case: Settings) -> int:
        """Measure how large a case is. A smaller failing case is preferred as evidence."""
        return len(self.call(case).input_text)

    def describe(self, case: Settings) -> str:
        """Explain a case's input to a student. It is shown below the evidence."""
        return ""

    def handout(self, outputs: Sequence[str]) -> str:
        """Write the task as Markdown: the story, the rules, the formats and a worked example. Headings start at ##.

        `outputs` are those that the assignment requires. The kit adds how to test, what to hand in, and the marks.
        """
        return ""

    def starters(self) -> Mapping[str, str]:
        """The text of each starter file, by a path that begins with java/ or python/. By default, two plain ones."""
        return {path: (TEMPLATES / "kit/starter" / path).read_text(encoding="utf-8") for path in _PLAIN_STARTERS}

    def right_outputs(self, case: Settings) -> Sequence[RightOutput]:
        """What a right program writes and prints for this case. Without them, the kit has only the inputs."""
        return ()

    def untested_rules(self, cases: Sequence[Settings]) -> Sequence[str]:
        """The keys of those of its rules that a program can leave out, and still pass these cases."""
        return ()

    def read_case(self, text: str, warn: Callable[[str], None]) -> Settings:
        """Read a case from the text of a --config file, or raise a Refusal. `warn` takes a note for the user."""
        raise Refusal.because("This exercise can’t be tested on your own configs.")

    def read_settings(self, text: str, warn: Callable[[str], None]) -> Settings:
        """Read the CONFIG of the command `check`, or raise a Refusal. By default it is a case."""
        return self.read_case(text, warn)

    def read_pack(self, files: Sequence[File]) -> Mapping[str, Settings]:
        """Read the tests of a test pack among these files, by their numbers. Empty if there are none."""
        return {}

    def with_rules(self, table: Mapping[str, object]) -> Self:
        """Return this exercise under the [rules] of an assignment file. By default it has none.

        Raises a Refusal for a bad table. Give each problem its `path` in the table, as `validate` does, and the user
        is told its line.
        """
        if table:
            raise Refusal.because("This exercise has no rules to set. Leave [rules] out.")
        return self

    def refuse_if_it_has_no_cases(self) -> None:
        """Raise a Refusal, as `with_rules` does, if no case can be made under its rules.

        It is called whenever an assignment file with rules is read. Give it a quicker test if `cases` is slow.
        """
        self.cases(1)

    def with_flags(self, flags: Flags) -> Self:
        """Return this exercise as varied by its own flags, which go before its assignment. By default it has none."""
        if flags:
            raise Refusal.because(f"This exercise has no option called {next(iter(flags))}.")
        return self

    def case_key(self, case: Settings) -> object:
        """Return plain data that identifies a case. Marks folders store a hash of its repr, so it must not change."""
        return self.name, case.model_dump(mode="json")

    def flags_key(self) -> Sequence[object]:
        """Return plain data, stored as `case_key` is, for those of its flags that don't show in the cases."""
        return ()

    def examiner(self, countdown: Countdown) -> Examiner[Settings]:
        """Make the object that judges and explains programs' runs. Use one for a whole class."""
        return Examiner(
            lambda case: self.judge(case, countdown), self.aspects, aspects_have_own_cases=self.aspects_have_own_cases
        )
